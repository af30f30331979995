// A quick look after one TODO: the build, the types, and the tests that its files can reach. It grants no pass.
import { describeEnding, type Finding } from '../core/gates';
import { failingTests, isGreen, WHOLE_SUITE, type TestCase } from '../core/results';
import { limitAfter, takeBaseline } from './baseline';
import { readEdits } from './change';
import { isProse, looksLikeTest } from './file-roles';
import type { GateInput } from './gates';
import { compareRuns } from './hard1';
import { findImporters } from './importers';
import { outputOf } from './inquiry';
import { SetupFailure } from './lab';
import { idOf } from './test-sorting';

/** The languages whose runners can be given files. */
const NARROWABLE = /\.([cm]?[jt]sx?|py)$/;
const MAX_REACHED = 200;
const MAX_FAILURES = 20;

export async function checkAffected(input: GateInput): Promise<Finding[]> {
  try {
    return (await findFailures(input)).slice(0, MAX_FAILURES);
  } catch (error) {
    if (!(error instanceof SetupFailure)) throw error;
    return [{ message: `${describeEnding(error.run.result, error.run)}.`, ...outputOf(error.run) }];
  }
}

export function asWholeFiles(files: string[]): TestCase[] | undefined {
  return files.every((file) => NARROWABLE.test(file))
    ? files.map((file) => ({ suite: file, file, name: WHOLE_SUITE, status: 'passed' }))
    : undefined;
}

async function findFailures(input: GateInput): Promise<Finding[]> {
  const { repository, work, lab, base, change, checks } = input;
  const [edits, only] = await Promise.all([readEdits(repository, work), affectedTests(input)]);
  for (const [check, baseRuns] of await takeBaseline(lab, base, checks)) {
    const [onBase] = baseRuns;
    if (check.kind === 'lint' || (check.kind === 'test' && only?.length === 0)) continue;
    const run = await lab.run(change, check, {
      ...limitAfter(onBase),
      only: check.kind === 'test' ? only : check.kind === 'types' ? [] : undefined,
    });
    const old = new Set(baseRuns.flatMap(failingTests).map(idOf));
    const failures =
      check.kind === 'test' && failingTests(run).length > 0
        ? failingTests(run)
            .filter((test) => !old.has(idOf(test)))
            .map(({ file, line, name, message }) => ({
              file,
              line,
              message: `The test "${name}" fails.`,
              detail: message,
            }))
        : // A part of the suite can miss a coverage limit that the whole meets.
          check.kind === 'test' && !run.timedOut && (run.tests !== null || !isGreen(onBase))
          ? []
          : compareRuns(check, onBase, run, edits).failures;
    if (failures.length > 0) return failures;
  }
  return [];
}

/** Undefined where that cannot be told, and all must run. */
async function affectedTests({ repository, work, trees }: GateInput): Promise<TestCase[] | undefined> {
  let found = work.files.map(({ path }) => path).filter((file) => !isProse(file));
  if (!asWholeFiles(found)) return undefined;
  const reached = new Set(found);
  while (found.length > 0) {
    if (reached.size > MAX_REACHED) return undefined;
    found = (await findImporters(repository, work.tip, found)).filter((file) => !reached.has(file));
    for (const file of found) reached.add(file);
  }
  return asWholeFiles([...reached].filter((file) => looksLikeTest(file) && trees.change.files.has(file)));
}
