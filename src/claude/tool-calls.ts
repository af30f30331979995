import path from 'node:path';
import * as z from 'zod';
import type { Action } from '../core/guard';

export type ToolName = 'Read' | 'Edit' | 'Write' | 'Bash' | 'Grep' | 'Glob';

export const READING_TOOLS: ToolName[] = ['Read', 'Grep', 'Glob'];

/** The tool through which a session hands in its report. */
export const REPORT_TOOL = 'StructuredOutput';

const text = z.string().catch('');
const inputSchema = z.object({
  file_path: text,
  path: text,
  pattern: text,
  command: text,
  dangerouslyDisableSandbox: z.unknown().optional(),
});

/** What a call to one of Claude Code's tools would do. */
export function actionOf(tool: string, rawInput: unknown): Action {
  const input = inputSchema.parse(rawInput);
  switch (tool) {
    case 'Read':
      return { kind: 'read', path: input.file_path };
    case 'Edit':
    case 'Write':
      return { kind: 'write', path: input.file_path };
    case 'Grep':
      return { kind: 'read', path: input.path };
    case 'Glob':
      return {
        kind: 'read',
        path: path.isAbsolute(input.pattern) ? input.pattern : path.join(input.path, input.pattern),
      };
    case 'Bash':
    case 'PowerShell':
      return {
        kind: 'command',
        command: input.command,
        shell: tool === 'Bash' ? 'bash' : 'powershell',
        leavesSandbox: Boolean(input.dangerouslyDisableSandbox),
      };
    default:
      return { kind: 'other', tool };
  }
}

/** What a call is about, for a log. */
export function subjectOf(rawInput: unknown, cwd: string): string {
  const input = inputSchema.parse(rawInput);
  return (input.command || input.file_path || input.pattern).replaceAll(cwd + path.sep, '');
}
