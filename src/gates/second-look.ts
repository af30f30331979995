import type { Check } from '../core/gates';
import { failingTests, succeeded, WHOLE_SUITE, type TestCase } from '../core/results';
import type { Lab, Run, Subject, Trial } from './lab';
import { idOf } from './test-sorting';

const TRIES = 3;

export interface SecondLook {
  failing: TestCase[];
  /** They pass apart from the others, and fail with them. */
  failingTogether: TestCase[];
  /** One command gave both results on one tree. */
  flaky: TestCase[];
}

/** Runs failures again: with their files and, if they then pass, with the whole suite. */
export async function lookAgain(
  lab: Lab,
  subject: Subject,
  check: Check,
  first: Run,
  failures: TestCase[],
  limit: Trial,
): Promise<SecondLook> {
  if (failures.length === 0) return { failing: [], failingTogether: [], flaky: [] };
  const apart = await lab.run(subject, check, { ...limit, only: failures });
  const passedApart = failures.filter(passesIn(apart));
  const failing = failures.filter((test) => !passedApart.includes(test));
  // Some runners cannot be narrowed, and then that was the whole suite already.
  const wasWhole = (apart.tests?.length ?? 0) >= (first.tests?.length ?? 0);
  const together =
    passedApart.length === 0 || wasWhole ? apart : await lab.run(subject, check, { ...limit, repeat: 1 });
  const flaky = passedApart.filter(passesIn(together));
  return { failing, flaky, failingTogether: passedApart.filter((test) => !flaky.includes(test)) };
}

/** Whether a check that failed with no test to blame does so again. */
export async function failsAgain(lab: Lab, subject: Subject, check: Check, limit: Trial): Promise<boolean> {
  return !succeeded(await lab.run(subject, check, { ...limit, repeat: 1 }));
}

/** The tests that never give a certain result in a few runs of their files. */
export async function neverGive(
  result: 'pass' | 'failure',
  lab: Lab,
  subject: Subject,
  check: Check,
  tests: TestCase[],
  limit: Trial,
): Promise<TestCase[]> {
  let left = tests;
  for (let repeat = 1; repeat <= TRIES && left.length > 0; repeat++) {
    const gave = (result === 'pass' ? passesIn : failsIn)(
      await lab.run(subject, check, { ...limit, only: left, repeat }),
    );
    left = left.filter((test) => !gave(test));
  }
  return left;
}

function failsIn(run: Run): (test: TestCase) => boolean {
  const failed = new Set(failingTests(run).map(idOf));
  return (test) => failed.has(idOf(test));
}

function passesIn(run: Run): (test: TestCase) => boolean {
  const passed = run.tests?.filter(({ status }) => status === 'passed') ?? [];
  const [ids, suites] = [new Set(passed.map(idOf)), new Set(passed.map(({ suite }) => suite))];
  const fails = failsIn(run);
  return (test) => !fails(test) && (test.name === WHOLE_SUITE ? suites.has(test.suite) : ids.has(idOf(test)));
}
