/**
 * - `usage`: the request was wrong, and nothing was changed.
 * - `environment`: something that MPL depends on is broken. A task waits, and uses up no attempt.
 * - `limit`: a cap was reached, and the task fails.
 */
export type ErrorKind = 'usage' | 'environment' | 'limit';

/** A problem that a person can mend. Its message is shown as it is: the cause, then the next step. */
export class MplError extends Error {
  constructor(
    readonly kind: ErrorKind,
    readonly problem: string,
    readonly nextStep: string,
  ) {
    super(`${problem}${problem.includes('\n') ? '\n' : ' '}${nextStep}`);
  }
}

export function messageOf(error: unknown): string {
  if (hasCode(error, 'ENOSPC', 'EDQUOT')) {
    const { path = 'its records' } = error as { path?: string };
    return `The disk is full, so MPL cannot write ${path}. Free some space, then try again.`;
  }
  return error instanceof Error ? error.message : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && codes.includes(String(error.code));
}

/**
 * A failure of Claude Code or its API, which is never the task's fault. Its remedy is to mend the `account` or the
 * installation, to wait for a `reset`, or to `retry` soon.
 */
export class ClaudeFault extends MplError {
  constructor(
    readonly remedy: 'account' | 'reset' | 'retry' | 'none',
    problem: string,
    nextStep: string,
    /** In milliseconds since 1970, where Claude has said. */
    readonly resetsAt?: number,
  ) {
    super('environment', problem, nextStep);
  }
}
