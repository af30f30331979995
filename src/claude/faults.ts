import type { SDKAssistantMessageError } from '@anthropic-ai/claude-agent-sdk/core';
import { MplError } from '../core/errors';
import { oneLine } from '../core/text';

/** Words a failure of Claude Code or its API. None of them is the task's fault, so none uses up an attempt. */
export function claudeFault(kind: SDKAssistantMessageError | undefined, detail: string): MplError {
  const said = oneLine(detail, 400).replace(/\.$/, '');
  switch (kind) {
    case 'authentication_failed':
      return new MplError(
        'environment',
        'Claude Code is signed out, or its key was refused.',
        'Run "claude" in a terminal and sign in, then resume the task.',
      );
    case 'billing_error':
      return new MplError(
        'environment',
        `Claude's account cannot be billed: ${said}.`,
        'Add credit, then resume the task.',
      );
    case 'rate_limit':
      return new MplError(
        'environment',
        `Claude's usage limit was reached: ${said}.`,
        'Resume the task when it has reset.',
      );
    default:
      return new MplError(
        'environment',
        `Claude Code stopped: ${said}.`,
        'Check that "claude" works in a terminal, then resume the task.',
      );
  }
}

export function apiFault(detail: string): MplError {
  return new MplError(
    'environment',
    `Anthropic's API refused a call on your API key: ${oneLine(detail, 400)}`,
    'Correct or remove the key (MPL: Set API Key, or ANTHROPIC_API_KEY), then resume the task.',
  );
}
