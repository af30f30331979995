// Works through the queue. It is read again whenever it changes, in whichever process.
import { parseConfig } from '../checks/config';
import { Queue } from '../core/queue';
import { findMilestone } from '../core/roadmap';
import { summarize, type TaskState } from '../core/state';
import type { TaskSummary } from '../core/task';
import { describeBlocker } from '../protocol/queue-view';
import { Journal } from '../store/journal';
import type { Layout } from '../store/layout';
import { drain } from '../system/scheduler';
import { currentProjectFiles } from '../workspace/project-files';
import { holding, type Records } from './decisions';
import { Roadmap } from './roadmap';
import { runTask, type RunOptions } from './running';
import { asAbandoned, listTasks } from './tasks';
import { Watch } from './watch';

/** A process that is killed tells nobody, so the queue is also read now and then. */
const LOOK_AGAIN_MS = 2000;

export interface Selection {
  /** How many tasks to start at most. */
  top?: number;
  goal?: string;
  milestone?: string;
}

export interface QueueOptions extends RunOptions {
  onRest?: (state: TaskState) => void;
}

/** Resolves to the tasks that it ran, as each came to rest. One that fails or needs a person parks, and the rest go on. */
export async function runQueue(
  records: Records,
  { top = Infinity, ...selection }: Selection,
  options: QueueOptions,
): Promise<TaskState[]> {
  const { repository, layout } = records;
  const isSelected = await selector(layout, selection);
  const { parallelism } = parseConfig((await currentProjectFiles(repository.root)).config);
  const ran = new Map<string, TaskState>();
  const taken = new Set<string>();
  /** Held by another process, or unreadable, when this one came to take it. */
  const passedOver = new Set<string>();
  let isBehindOthers = false;
  let wake = (): void => undefined;

  /** What was interrupted, or met a broken environment, gets one more try in each queue run. */
  const canRun = ({ id, status, waitsOn }: TaskSummary): boolean =>
    status === 'queued' ||
    waitsOn === 'dependency' ||
    ((waitsOn === 'resume' || waitsOn === 'environment') && !ran.has(id));

  async function ready(): Promise<{ id: string; locks: string[] }[]> {
    isBehindOthers = false;
    if (options.signal.aborted) return [];
    const queue = new Queue(await listTasks(layout));
    const jobs: string[] = [];
    let room = top - taken.size;
    for (const task of queue.tasks.filter((other) => canRun(other) && isSelected(other))) {
      const blocker = queue.blockerOf(task);
      if (blocker?.isBroken && task.status === 'queued') await park(layout, task.id, describeBlocker(task, blocker));
      isBehindOthers ||= room > 0 && (blocker?.task.status === 'running' || passedOver.has(task.id));
      if (!blocker && !passedOver.has(task.id) && (taken.has(task.id) || room-- > 0)) jobs.push(task.id);
    }
    return jobs.map((id) => ({ id, locks: [] }));
  }

  async function take({ id }: { id: string }): Promise<void> {
    taken.add(id);
    const journal = await Journal.open(layout, id).catch(() => undefined);
    // Another runner may have been quicker.
    if (!journal || !canRun(summarize(asAbandoned(journal.state)))) {
      if (!ran.has(id)) taken.delete(id);
      passedOver.add(id);
      return journal?.close();
    }
    const state = await holding(layout, journal, () => runTask(records, journal, options));
    ran.set(id, state);
    options.onRest?.(state);
  }

  const watch = new Watch(layout, () => wake());
  const timer = setInterval(() => (passedOver.clear(), wake()), LOOK_AGAIN_MS);
  try {
    await drain(
      { ready, expectsMore: () => isBehindOthers, listen: (given) => (wake = given) },
      parallelism.max_phase_workers,
      take,
    );
  } finally {
    clearInterval(timer);
    watch.dispose();
  }
  return [...ran.values()];
}

async function selector(layout: Layout, { goal, milestone }: Selection): Promise<(task: TaskSummary) => boolean> {
  const roadmap = new Roadmap(layout);
  const one = goal === undefined ? undefined : await roadmap.resolveGoal(goal);
  const several = milestone === undefined ? undefined : findMilestone(await roadmap.read(), milestone).goals;
  return (task) => (one === undefined || task.goal === one) && (several?.some(({ id }) => id === task.goal) ?? true);
}

async function park(layout: Layout, id: string, message: string): Promise<void> {
  const journal = await Journal.open(layout, id).catch(() => undefined);
  if (journal?.state.status === 'queued')
    await journal.append({ type: 'stopped', stop: { status: 'waiting', on: 'dependency', message } });
  await journal?.close();
}
