import { MplError } from '../core/errors';
import { describeEnding, type Check } from '../core/gates';
import { isGreen } from '../core/results';
import { excerpt } from '../core/text';
import { SetupFailure, type Lab, type Run, type Subject, type Trial } from './lab';

const SHORTEST_TIMEOUT_MS = 2 * 60_000;

/** How each check did on the base: one run, or two where tests failed, since those may be flaky. */
export type Baseline = Map<Check, [Run, ...Run[]]>;

export async function takeBaseline(lab: Lab, base: Subject, checks: Check[]): Promise<Baseline> {
  const baseline: Baseline = new Map();
  try {
    for (const check of checks.filter(({ kind }) => kind !== 'setup')) {
      const first = await lab.run(base, check);
      const isDoubted = check.kind === 'test' && !isGreen(first) && !first.timedOut;
      baseline.set(
        check,
        isDoubted ? [first, await lab.run(base, check, { repeat: 1, ...limitAfter(first) })] : [first],
      );
    }
    return baseline;
  } catch (error) {
    throw error instanceof SetupFailure ? notSetUp(error.run) : error;
  }
}

export function notSetUp(run: Run): MplError {
  return new MplError(
    'environment',
    `The project could not be set up: ${describeEnding(run.result, run)}.\n${excerpt(run.output.trim(), 1500)}`,
    'Make that command work in your checkout, then try again.',
  );
}

export function limitAfter(onBase: Run): Trial {
  return onBase.timedOut ? {} : { timeoutMs: Math.max(SHORTEST_TIMEOUT_MS, 3 * onBase.durationMs) };
}

/** A check that ends on neither side says nothing about the change. */
export function neverEnds(run: Run): MplError {
  return new MplError(
    'environment',
    `${describeEnding(run.result, run)}, on the base as well as on the change. It may be waiting for input or watching files.`,
    'Make it end by itself when CI=1, or give another command or a longer timeoutSeconds in .mpl/config.json.',
  );
}
