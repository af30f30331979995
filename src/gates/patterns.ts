import { runInNewContext } from 'node:vm';
import { hasCode, MplError } from '../core/errors';

const TIMEOUT_MS = 2000;

/** The items whose text matches a pattern that somebody else wrote, in `where`. */
export function matching<T extends { text: string }>(pattern: RegExp, items: T[], where: string): T[] {
  try {
    // Only a script of its own can be stopped in the middle of a match.
    return runInNewContext(
      'items.filter(({ text }) => pattern.test(text))',
      { items, pattern },
      { timeout: TIMEOUT_MS },
    ) as T[];
  } catch (error) {
    if (!hasCode(error, 'ERR_SCRIPT_EXECUTION_TIMEOUT')) throw error;
    throw new MplError(
      'environment',
      `The pattern ${String(pattern)} takes too long to match.`,
      `Simplify it in ${where}, then try again.`,
    );
  }
}
