import path from 'node:path';
import type { HookCallbackMatcher } from '@anthropic-ai/claude-agent-sdk/core';
import { hideKeys } from '../system/environment';
import { actionOf } from './tool-calls';

export interface AfterTools {
  /** Takes the project's secrets out of what a tool returns, before the model sees it. */
  redact: ((text: string) => string) | undefined;
  onRead(file: string): void;
  /** Called once all the tools of one answer have ended, and before the model is asked again. */
  onIdle?: () => Promise<void>;
  /** Resolves to what the model should be told about its edit. */
  onEdit(file: string): Promise<string | undefined>;
}

export function afterToolsHook(after: AfterTools): HookCallbackMatcher {
  return {
    hooks: [
      async (input) => {
        if (input.hook_event_name !== 'PostToolUse') return {};
        const action = actionOf(input.tool_name, input.tool_input);
        if (input.tool_name === 'Read' && action.kind === 'read') after.onRead(path.resolve(input.cwd, action.path));
        const additionalContext =
          action.kind === 'write' ? await after.onEdit(path.resolve(input.cwd, action.path)) : undefined;
        const hide = (_: string, value: unknown): unknown =>
          typeof value === 'string' ? hideKeys(after.redact?.(value) ?? value) : value;
        const output =
          action.kind === 'read' || action.kind === 'command' ? JSON.stringify(input.tool_response) : undefined;
        const updatedToolOutput: unknown =
          output && (after.redact || hideKeys(output) !== output) ? JSON.parse(output, hide) : undefined;
        return { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext, updatedToolOutput } };
      },
    ],
  };
}
