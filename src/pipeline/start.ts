import type { StepResult, Work } from '../core/journal';
import { branchOf } from '../core/task';
import { describeWork } from '../git/changes';
import { branchTip, hasUncommittedChanges, isAncestor, moveBranch } from '../git/repository';
import { targetCommit } from '../git/target';
import { step } from '../store/step';
import { show, type Run } from './run';

/** Fixes what a pass builds on: its base, and the work so far. */
export function start(run: Run): Promise<StepResult<'start'>> {
  const { repository, journal } = run;
  const { spec, work: earlier } = journal.state;
  return step(
    journal,
    {
      kind: 'start',
      path: [],
      inputs: spec,
      label: journal.state.pass === 1 ? 'Prepare' : `Pass ${journal.state.pass}`,
    },
    async () => {
      const base = earlier?.base ?? (await targetCommit(repository, spec.target)).commit;
      const isDirty = !earlier && (await hasUncommittedChanges(repository));
      if (isDirty)
        show(run, {
          type: 'note',
          text: 'Your uncommitted changes are not part of this task. It starts from your last commit.',
        });
      const work = await describeWork(repository, base, await latestTip(run, earlier?.tip ?? base));
      return { work, leftOutUncommitted: isDirty || journal.state.leftOutUncommitted };
    },
  );
}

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
export async function latestTip({ repository, journal }: Run, recorded: string): Promise<string> {
  const branch = branchOf(journal.state.spec.id);
  const tip = await branchTip(repository, branch);
  if (tip === recorded || (tip !== undefined && !(await isAncestor(repository, tip, recorded)))) return tip;
  await moveBranch(repository, branch, recorded, tip);
  return recorded;
}
