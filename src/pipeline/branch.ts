// The task's own branch, as it stands.
import type { Work } from '../core/journal';
import { branchOf } from '../core/task';
import { shortCommit } from '../core/text';
import { assertKept, describeWork } from '../git/changes';
import { branchTip, isAncestor, moveBranch } from '../git/repository';
import { step } from '../store/step';
import { say, type Run } from './run';

/** The work as the phases left it. Fix loops move the branch on, and a replay must not see that. */
export function pinWork(run: Run): Promise<Work> {
  return step(run.journal, { kind: 'pin', path: [], inputs: run.journal.state.phases }, () => currentWork(run));
}

export async function currentWork(run: Run): Promise<Work> {
  const { work } = run.journal.state;
  if (!work) throw new Error('The task has not started.');
  const tip = await latestTip(run, work.tip);
  return tip === work.tip ? work : describeWork(run.repository, work.base, tip);
}

/**
 * The task's branch, which a person may have added to, or which a crash left ahead of the journal.
 * A branch that is missing, or behind what is recorded, is put there.
 */
export async function latestTip(run: Run, recorded: string): Promise<string> {
  const { repository, journal } = run;
  const branch = branchOf(journal.state.spec.id);
  const tip = await branchTip(repository, branch);
  if (tip === recorded || (tip !== undefined && !(await isAncestor(repository, tip, recorded)))) return tip;
  if (tip === undefined) await assertKept(repository, recorded);
  await moveBranch(repository, branch, recorded, tip);
  if (tip === undefined && journal.state.work)
    say(
      run,
      `The branch ${branch} was deleted. It is back at ${shortCommit(recorded)}, the last commit that MPL recorded.`,
    );
  return recorded;
}
