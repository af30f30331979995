import { homedir } from 'node:os';
import path from 'node:path';
import type { HookInput, Options } from '@anthropic-ai/claude-agent-sdk/core';
import type { Action, Ruling } from '../core/guard';
import { isInside } from '../system/files';
import { actionOf, REPORT_TOOL } from './tool-calls';

export interface Permissions {
  judge(action: Action): Promise<Ruling>;
  /** Settles an action that needs a person's yes. Resolves to the reason for refusing it, if it is refused. */
  confirm(action: Action, reason: string, always?: string[]): Promise<string | undefined>;
}

/** Long enough for a command to wait while the worktree's packages are installed. */
const HOOK_TIMEOUT_SECONDS = 3600;

/**
 * The hook sees every call, so no allow rule in the user's Claude settings can go round the guard. It hands
 * questions on to `canUseTool`, which has no time limit.
 */
export function permissionOptions(permissions: Permissions): Pick<Options, 'permissionMode' | 'hooks' | 'canUseTool'> {
  const asked = new Map<string, Ruling>();
  return {
    permissionMode: 'default',
    hooks: {
      PreToolUse: [
        {
          onFailure: 'block',
          timeout: HOOK_TIMEOUT_SECONDS,
          hooks: [
            async (input) => {
              if (input.hook_event_name !== 'PreToolUse' || input.tool_name === REPORT_TOOL) return {};
              const action = expandHome(actionOf(input.tool_name, input.tool_input));
              if (readsOwnOutput(action, input)) return {};
              const ruling = await permissions.judge(action);
              const { decision, reason } = ruling;
              if (decision === 'ask') asked.set(input.tool_use_id, ruling);
              return {
                hookSpecificOutput: {
                  hookEventName: 'PreToolUse',
                  permissionDecision: decision,
                  permissionDecisionReason: reason,
                },
              };
            },
          ],
        },
      ],
    },
    canUseTool: async (tool, input, { toolUseID, decisionReason }) => {
      const { reason = decisionReason ?? 'Claude Code asks for a confirmation.', always } = asked.get(toolUseID) ?? {};
      const refusal = await permissions.confirm(actionOf(tool, input), reason, always);
      return refusal === undefined
        ? { behavior: 'allow', updatedInput: input }
        : { behavior: 'deny', message: refusal };
    },
  };
}

/** Claude Code's file tools trim a path and take `~` as the home folder. */
function expandHome(action: Action): Action {
  return 'path' in action ? { ...action, path: action.path.trim().replace(/^~(?=[\\/]|$)/, () => homedir()) } : action;
}

/** Claude Code stores a long tool result beside the transcript, and tells the model to read it there. */
function readsOwnOutput(action: Action, { transcript_path: transcript, session_id: id }: HookInput): boolean {
  return (
    action.kind === 'read' &&
    path.isAbsolute(action.path) &&
    isInside(path.join(path.dirname(transcript), id), action.path)
  );
}
