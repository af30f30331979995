// A task starts from the work of its dependencies, while that still waits for review.
import { MplError } from '../core/errors';
import { verdictOf } from '../core/gates';
import type { Setback, Stack, Stop } from '../core/journal';
import { Queue } from '../core/queue';
import { summarize } from '../core/state';
import { isClosed, type TaskSummary } from '../core/task';
import { describeWork } from '../git/changes';
import { commitTree } from '../git/checkpoints';
import { targetCommit } from '../git/target';
import { describeBlocker } from '../protocol/queue-view';
import { readCheckedQueue, readTask } from '../store/journal';
import { latestTip } from './branch';
import { mergeOnto, rebased } from './merging';
import type { Workshop } from './run';

export interface Footing {
  base: string;
  stack: Stack;
}

/** What a task must do about its dependencies before it goes on: nothing, wait, or move to a new base. */
export async function followDependencies(workshop: Workshop): Promise<Stop | Setback | undefined> {
  const { repository, journal } = workshop;
  const { held, inherited, gateReport } = journal.state;
  const work = journal.state.work ?? inherited;
  const { queue, task } = await lookAtQueue(workshop);
  const blocker = queue?.blockerOf(task);
  const lost = queue?.unlandedUnder(task).some(({ status }) => isClosed(status)) ?? false;
  if (blocker && (!journal.state.work || held || lost))
    return { status: 'waiting', on: 'dependency', message: describeBlocker(task, blocker) };
  if (!work || !(held || lost)) return undefined;

  const { base, stack } = await findFooting(workshop);
  const current = await describeWork(repository, work.base, await latestTip(workshop, work.tip));
  const { tree, conflicts } = await mergeOnto(workshop, current, base);
  const isWritten = held?.isWritten ?? (gateReport !== null && verdictOf(gateReport.gates) !== 'failed');
  return { cause: 'restacked', work: await rebased(repository, current, base, tree), stack, conflicts, isWritten };
}

/** The ids of the tasks under this one that have not landed. */
export async function unlandedUnder(workshop: Workshop): Promise<string[]> {
  const { queue, task } = await lookAtQueue(workshop);
  return queue?.unlandedUnder(task).map(({ id }) => id) ?? [];
}

export async function findFooting(workshop: Workshop): Promise<Footing> {
  const { repository, layout } = workshop;
  const { queue, task } = await lookAtQueue(workshop);
  const below = await Promise.all((queue?.stackOf(task) ?? []).map(({ id }) => readTask(layout, id)));
  const works = below.flatMap(({ spec, work }) => (work ? [{ id: spec.id, work }] : []));
  const stack = works.map(({ id, work }) => ({ id, tip: work.tip }));
  const top = works.at(-1);
  if (top && queue?.dependenciesOf(task).length === 1) return { base: top.work.tip, stack };

  let base = (await targetCommit(repository, task.target)).commit;
  for (const { id, work } of works) {
    const { tree, conflicts } = await mergeOnto(workshop, work, base);
    if (conflicts.length > 0)
      throw new MplError(
        'environment',
        `Task ${id}, which this one needs, conflicts with its other dependencies or the target in ${conflicts.join(', ')}.`,
        'Land them first, then resume this task.',
      );
    base = await commitTree(repository, tree, [base, work.tip], `Take in mpl/${id}`);
  }
  return { base, stack };
}

/** A task on its own has no need to read the queue. */
async function lookAtQueue({ layout, journal }: Workshop): Promise<{ queue: Queue | undefined; task: TaskSummary }> {
  const task = summarize(journal.state);
  const isAlone = task.goal === null && task.recycledFrom === null && task.after.length + task.stackedOn.length === 0;
  return { task, queue: isAlone ? undefined : new Queue(await readCheckedQueue(layout)) };
}
