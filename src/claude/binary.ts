import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { ClaudeFault } from '../core/errors';
import { findOwnProgram } from '../system/programs';

/** The user's own Claude Code: the one that they named, else the one on their PATH or where its installer puts it. */
export async function findClaude(setting: string | undefined, project?: string): Promise<string> {
  const named = setting || process.env.MPL_CLAUDE_PATH;
  const candidates = named
    ? [named.replace(/^~(?=[\\/])/, () => homedir())]
    : ['claude', path.join(homedir(), '.local', 'bin', 'claude')];
  for (const candidate of candidates) {
    const found = /[\\/]/.test(candidate)
      ? await which(candidate, { nothrow: true })
      : findOwnProgram(candidate, project);
    if (found) return path.resolve(found);
  }
  throw named
    ? new ClaudeFault(
        'account',
        `There is no Claude Code at ${named}.`,
        `Correct ${setting ? 'the setting mpl.claudePath' : 'MPL_CLAUDE_PATH'}, then resume the task.`,
      )
    : new ClaudeFault(
        'account',
        'Claude Code is not installed, or not on the PATH.',
        'Install it (https://code.claude.com/docs/en/setup) or name it in MPL_CLAUDE_PATH, then resume the task.',
      );
}
