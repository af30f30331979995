import type { SDKMessage } from '@anthropic-ai/claude-agent-sdk/core';
import type { LiveEvent } from '../core/front-end';
import { REPORT_TOOL, subjectOf } from './tool-calls';

/** What a person watching the session should see of a message. */
export function liveEventsOf(message: SDKMessage, cwd: string): LiveEvent[] {
  if (message.type === 'assistant' && message.error === undefined) {
    return message.message.content.flatMap((block): LiveEvent[] => {
      if (block.type === 'text' && block.text.trim() !== '') return [{ type: 'said', text: block.text }];
      if (block.type !== 'tool_use' || block.name === REPORT_TOOL) return [];
      return [{ type: 'tool', name: block.name, subject: subjectOf(block.input, cwd) }];
    });
  }
  if (message.type === 'user' && Array.isArray(message.message.content)) {
    return message.message.content.flatMap((block): LiveEvent[] =>
      block.type === 'tool_result' && block.is_error && typeof block.content === 'string'
        ? [
            {
              type: 'tool-failed',
              message: block.content.replace(/<\/?tool_use_error>|^PreToolUse:\w+ hook error: /g, ''),
            },
          ]
        : [],
    );
  }
  if (message.type === 'system' && message.subtype === 'api_retry' && message.error !== 'authentication_failed') {
    return [
      {
        type: 'note',
        text: `The API did not answer (${message.error}). Try ${message.attempt} of ${message.max_retries}.`,
      },
    ];
  }
  return [];
}
