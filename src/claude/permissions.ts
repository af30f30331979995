import { homedir } from 'node:os';
import path from 'node:path';
import type { HookCallback, HookInput, Options } from '@anthropic-ai/claude-agent-sdk/core';
import type { Action, Ruling } from '../core/guard';
import { MODEL_VARIABLE } from '../system/environment';
import { isInside } from '../system/files';
import type { Confines } from './sandbox';
import { actionOf, REPORT_TOOL } from './tool-calls';

type ToolInput = Record<string, unknown>;

export interface Permissions {
  /** For a session that runs commands. */
  confines?: Confines;
  judge(action: Action): Promise<Ruling>;
  /** Settles an action that needs a person's yes. Resolves to the reason for refusing it, if it is refused. */
  confirm(action: Action, reason: string, always?: string[]): Promise<string | undefined>;
}

/** Long enough for a command to wait while the worktree's packages are installed. */
const HOOK_TIMEOUT_SECONDS = 3600;
/** PowerShell does not run media/session-shell.sh, so each of its commands starts with this. */
const WITHOUT_KEYS = `Get-ChildItem Env: | Where-Object { $_.Name -match '${MODEL_VARIABLE.source}' -or "$env:MPL_UNSET".Split(' ') -contains $_.Name } | Remove-Item`;

/**
 * The hook sees every call, so no allow rule in the user's Claude settings can go round the guard. It hands
 * questions on to `canUseTool`, which has no time limit.
 */
export function permissionOptions(
  permissions: Permissions,
  hasSandbox: boolean,
): Pick<Options, 'permissionMode' | 'hooks' | 'canUseTool'> {
  const asked = new Map<string, Ruling>();
  const readCall = (tool: string, input: unknown): Action => {
    const action = actionOf(tool, input);
    return action.kind === 'command' && !hasSandbox ? { ...action, leavesSandbox: false } : action;
  };
  const judgeCall: HookCallback = async (input) => {
    if (input.hook_event_name !== 'PreToolUse' || input.tool_name === REPORT_TOOL) return {};
    const action = expandHome(readCall(input.tool_name, input.tool_input));
    if (readsOwnOutput(action, input)) return {};
    const ruling = await permissions.judge(action);
    if (ruling.decision === 'ask' || (hasSandbox && ruling.isUnconfined)) asked.set(input.tool_use_id, ruling);
    return {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: ruling.decision,
        permissionDecisionReason: ruling.reason,
        updatedInput:
          ruling.decision === 'allow' ? prepared(input.tool_name, input.tool_input as ToolInput, ruling) : undefined,
      },
    };
  };
  const prepared = (tool: string, input: ToolInput, ruling: Ruling | undefined): ToolInput => ({
    ...input,
    ...(hasSandbox && ruling?.isUnconfined && { dangerouslyDisableSandbox: true }),
    ...(tool === 'PowerShell' && { command: `${WITHOUT_KEYS}\n${String(input.command)}` }),
  });
  return {
    permissionMode: 'default',
    hooks: { PreToolUse: [{ onFailure: 'block', timeout: HOOK_TIMEOUT_SECONDS, hooks: [judgeCall] }] },
    canUseTool: async (tool, input, { toolUseID, decisionReason }) => {
      const ruling = asked.get(toolUseID);
      // Claude Code wants a second yes for leaving the sandbox.
      if (ruling?.decision === 'allow') return { behavior: 'allow', updatedInput: input };
      const reason = ruling?.reason ?? decisionReason ?? 'Claude Code asks for a confirmation.';
      const refusal = await permissions.confirm(readCall(tool, input), reason, ruling?.always);
      return refusal === undefined
        ? { behavior: 'allow', updatedInput: prepared(tool, input, ruling) }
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
