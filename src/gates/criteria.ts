// A plan's criteria: commands, files and patterns (A), the tester's tests (S), and what only a person can judge (H).
import { readCommandLine } from '../checks/config';
import {
  amendGate,
  describeEnding,
  failuresOf,
  noFindings,
  type Check,
  type CheckResult,
  type CriterionResult,
  type Finding,
  type Findings,
  type GateReport,
  type Gates,
} from '../core/gates';
import type { AcceptanceTest } from '../core/phase-results';
import { criteriaOf, type NumberedCriterion, type Phase } from '../core/plan';
import { succeeded } from '../core/results';
import { oneLine } from '../core/text';
import { outcomeOf } from './acceptance';
import type { GateInput } from './gates';
import { outputOf, recording } from './inquiry';
import type { Run } from './lab';
import { matching } from './patterns';

/** What a plan asks of a change, beyond the project's own checks. */
export interface Expectations {
  phases: Phase[];
  tests: AcceptanceTest[];
  /** The test commands to find those tests in. */
  suites: Check[];
  /** Commands among the criteria that nobody allowed. */
  refused: string[];
}

type TestResult = CriterionResult['tests'][number] & Pick<AcceptanceTest, 'phase' | 'criterion'>;

export async function judgeCriteria(
  input: GateInput,
  gates: Gates,
  expected: Expectations,
): Promise<Pick<GateReport, 'gates' | 'criteria'>> {
  const failed = failuresOf(gates);
  const checks: CheckResult[] = [];
  const found = noFindings();
  const forPerson: Finding[] = [];
  const tests = await runTests(input, expected, failed, found);
  const criteria: CriterionResult[] = [];
  for (const phase of expected.phases) {
    const isOwn = (test: Pick<AcceptanceTest, 'phase'>): boolean =>
      test.phase === phase.id || test.phase.startsWith(`${phase.id}.`);
    const [own, written] = [tests.filter(isOwn), expected.tests.filter(isOwn)];
    for (const item of criteriaOf(phase)) {
      const { criterion, kind, text } = item;
      const result: CriterionResult = {
        phase: phase.id,
        kind,
        text,
        status: 'not-run',
        tests: own.filter((test) => test.criterion === text),
      };
      if (typeof criterion === 'string')
        result.status =
          result.tests.length === 0 && written.some((test) => test.criterion === text)
            ? 'replaced'
            : statusOf(result.tests);
      else if ('human' in criterion) Object.assign(result, { status: 'open', severity: criterion.severity });
      else if (failed.length === 0)
        result.status = await checkItem({ ...input, lab: recording(input.lab, checks) }, item, expected, found);
      if (result.severity === 'HIGH') forPerson.push({ about: text, message: `Only a person can judge this: ${text}` });
      criteria.push(result);
    }
    if (
      phase.acceptance.some((criterion) => typeof criterion === 'string') &&
      written.every(({ before }) => before === 'passed')
    )
      found.flags.push({
        message: `The phase "${phase.name}" adds behaviour, and no independent test shows it. Does it work?`,
      });
  }
  const hard2 = amendGate(gates.hard2, { ...found, checks });
  const hard3 = amendGate(
    gates.hard3,
    { flags: forPerson },
    forPerson.map(({ about = '' }) => about),
  );
  return { criteria, gates: { ...gates, hard2, hard3 } };
}

async function runTests(
  { lab, change, trees }: GateInput,
  { tests, suites }: Expectations,
  failed: Finding[],
  found: Findings,
): Promise<TestResult[]> {
  // These are the runs that Hard 2 has just made. After a failure there it may have stopped short.
  const runs: Run[] = [];
  for (const suite of failed.length === 0 && tests.length > 0 ? suites : []) runs.push(await lab.run(change, suite));
  const results: TestResult[] = [];
  for (const test of tests.filter(({ isReplaced }) => !isReplaced)) {
    const { phase, criterion, file, title, before } = test;
    const line =
      ((await trees.change.read(file)) ?? '').split('\n').findIndex((text) => text.includes(title)) + 1 || undefined;
    const { status, message } = outcomeOf(test, runs);
    const hasFailed = failed.some((failure) => failure.file === file && failure.message.includes(oneLine(title, 100)));
    const after = runs.length === 0 ? (hasFailed ? 'failed' : 'not-run') : status === 'passed' ? 'passed' : 'failed';
    if (runs.length > 0 && after === 'failed')
      found.failures.push({
        file,
        line,
        detail: message,
        message: `The acceptance test "${title}" ${status === 'failed' ? 'fails' : 'does not run'}.`,
      });
    results.push({ phase, criterion, file, title, line, before, after });
  }
  return results;
}

function statusOf(tests: CriterionResult['tests']): CriterionResult['status'] {
  if (tests.some(({ after }) => after === 'failed')) return 'unmet';
  return tests.length > 0 && tests.every(({ after }) => after === 'passed') ? 'met' : 'not-run';
}

async function checkItem(
  { lab, change, trees }: GateInput,
  { criterion, text }: NumberedCriterion,
  { refused }: Expectations,
  found: Findings,
): Promise<CriterionResult['status']> {
  if (typeof criterion === 'string' || 'human' in criterion) return 'not-run';
  const unmet = (finding: Partial<Finding>): 'unmet' => (
    found.failures.push({ about: text, message: `This criterion is not met: ${text}.`, ...finding }),
    'unmet'
  );
  if ('file' in criterion) {
    const { file, pattern } = criterion;
    if (!trees.change.files.has(file)) return unmet({});
    const content = [{ text: (await trees.change.read(file)) ?? '' }];
    return pattern === undefined || matching(new RegExp(pattern, 'm'), content, 'the plan').length > 0
      ? 'met'
      : unmet({ file });
  }
  if (refused.includes(criterion.command)) {
    found.flags.push({ message: `MPL had no permission to check that ${text}. Does it?` });
    return 'not-run';
  }
  const check: Check = { kind: 'constraint', ...readCommandLine(criterion.command), folder: '' };
  const run = await lab.run(change, check);
  return succeeded(run)
    ? 'met'
    : unmet({ message: `This criterion is not met: ${describeEnding(check, run)}.`, ...outputOf(run) });
}
