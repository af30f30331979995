// Puts a phase's work on the task's branch: merged with whatever joined meanwhile, and through the gates.
import { failuresOf, type GateReport } from '../core/gates';
import type { StepResult, Work } from '../core/journal';
import type { AcceptanceTest } from '../core/phase-results';
import type { Phase } from '../core/plan';
import { branchOf } from '../core/task';
import { count } from '../core/text';
import { describeWork } from '../git/changes';
import { commitTree } from '../git/checkpoints';
import { findByMessage } from '../git/history';
import { moveBranch } from '../git/repository';
import { takeFiles } from '../git/trees';
import { step } from '../store/step';
import { hashOf } from '../system/files';
import { sourceTreeAt } from '../workspace/source-tree';
import { currentWork } from './branch';
import { pivotPointsOf } from './dossier';
import { expecting } from './gating';
import { mergeOnto } from './merging';
import type { Workshop } from './run';
import type { Tests } from './tester';

export type Joining = StepResult<'join'>;

export interface Candidate {
  phase: Phase;
  path: (string | number)[];
  work: Work;
  /** Left out for the checkpoints of a phase that failed, which need not meet its criteria. */
  tests?: Tests;
  /** Files of the tester's that an earlier try brought in. */
  formerTestFiles?: string[];
}

export function join(workshop: Workshop, candidate: Candidate): Promise<Joining> {
  const { phase, path, work, tests } = candidate;
  const label = tests ? 'Gates' : 'Keep what passed';
  const inputs = [work.tree, tests];
  return step(workshop.journal, { kind: 'join', path, phase: phase.id, inputs, label }, (key) =>
    workshop.joining(() => mergeAndCheck(workshop, candidate, `MPL-Step: ${hashOf([key, inputs])}`)),
  );
}

/** The task's tests, with a phase's new ones. Earlier ones that its tester has rewritten are marked. */
export async function withTests(
  { repository, journal }: Workshop,
  phase: string,
  { work, tests }: Tests,
): Promise<AcceptanceTest[]> {
  const tree = await sourceTreeAt(repository, work.tip);
  const kept: AcceptanceTest[] = [];
  for (const test of journal.state.acceptanceTests) {
    const isRewritten = work.files.some(({ path }) => path === test.file);
    const isClaimed = tests.some(({ file, title }) => file === test.file && title === test.title);
    const isReplaced = isClaimed || (isRewritten && !(await tree.read(test.file))?.includes(test.title));
    if (test.phase !== phase) kept.push(isReplaced ? { ...test, isReplaced } : test);
  }
  return [...kept, ...tests];
}

async function mergeAndCheck(workshop: Workshop, candidate: Candidate, trailer: string): Promise<Joining> {
  const { repository, journal, checker } = workshop;
  const { phase, tests, formerTestFiles = [] } = candidate;
  const branch = await currentWork(workshop);
  const testFiles = [...formerTestFiles, ...(tests?.work.files.map(({ path }) => path) ?? [])];
  // A crash can come after the branch has moved and before the journal says so. Merged again, the phase would look empty.
  const earlier = await findByMessage(repository, branch, trailer);
  const { merged, conflicts } = earlier
    ? { merged: await describeWork(repository, earlier.parent, branch.tip), conflicts: [] }
    : await merge(workshop, candidate, branch.tip, testFiles, `Phase: ${phase.name}\n\n${trailer}`);
  if (conflicts.length > 0) return { outcome: 'conflict', work: merged, conflicts };

  const all = tests ? await withTests(workshop, phase.id, tests) : journal.state.acceptanceTests;
  // Against the branch as it stands, so that every earlier phase's tests are part of the baseline.
  const report = await checker.check(merged, {
    phase: phase.id,
    pivotPoints: pivotPointsOf(workshop),
    expectations: await expecting(workshop, merged, tests ? [phase] : [], all),
  });
  const failures = failuresOf(report.gates);
  if (failures.length > 0) return { outcome: 'failed', work: merged, failures };
  await moveBranch(repository, branchOf(journal.state.spec.id), merged.tip, branch.tip);
  const own = earlier ? await describeWork(repository, earlier.parent, earlier.commit) : merged;
  return {
    outcome: 'joined',
    work: await describeWork(repository, branch.base, merged.tip),
    tests: all,
    files: own.files.map(({ path }) => path).filter((file) => !testFiles.includes(file)),
    verified: describeEvidence(report),
  };
}

async function merge(
  workshop: Workshop,
  { work, tests }: Candidate,
  tip: string,
  testFiles: string[],
  message: string,
): Promise<{ merged: Work; conflicts: string[] }> {
  const { repository } = workshop;
  const onto = await mergeOnto(workshop, work, tip);
  const tree = tests ? await takeFiles(repository, onto.tree, tests.work.tip, testFiles) : onto.tree;
  const parents = new Set([tip, work.tip, tests?.work.tip ?? work.tip]);
  return {
    merged: await describeWork(repository, tip, await commitTree(repository, tree, [...parents], message)),
    conflicts: onto.conflicts.filter((file) => !testFiles.includes(file)),
  };
}

function describeEvidence({ gates, criteria }: GateReport): string {
  const met = criteria.filter(({ status }) => status === 'met').length;
  const checks =
    gates.hard1.checks.length > 0 &&
    `${count(new Set(gates.hard1.checks.map(({ kind }) => kind)).size, 'static check')} with no new error`;
  const tests = gates.hard2.status === 'not-run' ? 'no test suite' : `tests: ${gates.hard2.summary}`;
  return [checks, tests, `${met} of ${criteria.length} criteria met`].filter(Boolean).join('; ');
}
