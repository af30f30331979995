// Hard 2: no test that passed on the base fails, and the tests that say so are still the base's.
import { judgeGate, type CheckResult, type Finding, type Findings, type Gate, type TestCounts } from '../core/gates';
import { runBaseTests, withBaseTests } from './base-tests';
import type { Edit } from './change';
import { recording, type Inquiry } from './inquiry';
import { ranTests, runSuite, type SuiteResult } from './suite';
import type { TestEdits } from './tampering/test-edits';

export interface Hard2Input {
  testEdits: TestEdits;
  /** Edits that change how tests run. */
  configurations: Edit[];
  /** What reading the change has found. */
  flags: Finding[];
}

const WORDS: Record<keyof TestCounts, string> = {
  passing: 'passing',
  newFailures: 'newly failing',
  alreadyFailing: 'already failing',
  fixed: 'fixed',
  flaky: 'flaky',
  skipped: 'skipped',
  vanished: 'vanished',
  new: 'new',
};

export async function runHard2(given: Inquiry, { testEdits, configurations, flags }: Hard2Input): Promise<Gate> {
  const checks: CheckResult[] = [];
  const inquiry = { ...given, lab: recording(given.lab, checks) };
  const suites = [...inquiry.baseline].filter(([check]) => check.kind === 'test');
  const results: SuiteResult[] = [];
  for (const [check, baseRuns] of suites)
    if (!inquiry.dropped.includes(check)) results.push(await runSuite(inquiry, check, baseRuns, testEdits));

  const found: Findings[] = [...results];
  const hasRun = results.some((result) => result.hasRun);
  if (!hasRun && suites.some(([, [onBase]]) => ranTests(onBase) > 0 || onBase.tests === null)) {
    found.push({ failures: [{ message: 'No test runs, where the base ran some.' }], flags: [], notes: [] });
  } else if (!hasRun && inquiry.edits.some(({ path }) => inquiry.roleOf(path).kind !== 'prose')) {
    found.push({
      failures: [],
      flags: [{ message: 'Code changed, and there were no tests to run. Does the change work?' }],
      notes: [],
    });
  }
  const subject =
    hasRun && found.every(({ failures }) => failures.length === 0)
      ? await withBaseTests(inquiry, configurations)
      : undefined;
  if (subject)
    for (const [check, baseRuns] of suites)
      found.push(await runBaseTests(inquiry, subject, check, baseRuns, testEdits));

  const tests = addUp(results.flatMap(({ counts }) => counts ?? []));
  return judgeGate(hasRun, {
    checks,
    tests,
    summary: tests
      ? describeCounts(tests)
      : hasRun && results.every(({ failures }) => failures.length === 0)
        ? 'by exit code alone'
        : '',
    failures: found.flatMap((part) => part.failures),
    flags: [
      ...testEdits.flags.map((flag) => ({ ...flag, title: undefined })),
      ...flags,
      ...found.flatMap((part) => part.flags),
    ],
    notes: found.flatMap((part) => part.notes),
  });
}

function addUp(all: TestCounts[]): TestCounts | undefined {
  const names = Object.keys(WORDS) as (keyof TestCounts)[];
  return (
    all[0] &&
    (Object.fromEntries(names.map((name) => [name, all.reduce((sum, counts) => sum + counts[name], 0)])) as TestCounts)
  );
}

function describeCounts(counts: TestCounts): string {
  return (Object.entries(WORDS) as [keyof TestCounts, string][])
    .filter(([name]) => name === 'passing' || counts[name] > 0)
    .map(([name, word]) => `${counts[name]} ${word}`)
    .join(', ');
}
