import type { Check, CheckResult } from '../core/gates';
import type { Observation, TestCase } from '../core/results';

/** Some files to run checks on. */
export interface Subject {
  on: CheckResult['on'];
  commit: string;
  tree: string;
}

export interface Trial {
  /** Tells a repeated run from the first, which the cache would otherwise answer for. */
  repeat?: number;
  /** For a quick look: the tests that matter, or none for a type check that may be incremental. */
  only?: TestCase[];
  timeoutMs?: number;
}

export interface Run extends Observation {
  result: CheckResult;
}

/** Runs checks on clean checkouts. The floor above supplies it, with its worktree and its cache. */
export interface Lab {
  /** Throws a SetupFailure if the subject cannot be set up, and an MplError if the environment is broken. */
  run(subject: Subject, check: Check, trial?: Trial): Promise<Run>;
}

export class SetupFailure extends Error {
  constructor(readonly run: Run) {
    super('A set-up command failed.');
  }
}
