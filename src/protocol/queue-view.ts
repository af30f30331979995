import { Queue, type Blocker } from '../core/queue';
import { progressOf, type Milestone, type Progress, type Tally } from '../core/roadmap';
import type { TaskSummary } from '../core/task';
import { count, oneLine } from '../core/text';

/** A project at a glance. */
export interface Overview {
  progress: Progress;
  running: TaskSummary[];
  /** Reviews first, then whatever cannot go on without a person. */
  needsYou: TaskSummary[];
  /** What a queue run will take, in order. */
  upcoming: TaskSummary[];
}

export function overviewOf(roadmap: Milestone[], tasks: TaskSummary[]): Overview {
  const queue = new Queue(tasks);
  const open = tasks.filter(({ status }) => status === 'queued' || status === 'waiting' || status === 'failed');
  const isParked = (task: TaskSummary): boolean =>
    task.status === 'queued' || task.waitsOn === 'dependency'
      ? (queue.blockerOf(task)?.isBroken ?? false)
      : task.waitsOn !== 'claude';
  const parked = new Set(open.filter(isParked));
  return {
    progress: progressOf(roadmap, tasks),
    running: tasks.filter(({ status }) => status === 'running'),
    needsYou: [...queue.forReview(), ...parked],
    upcoming: open.filter((task) => !parked.has(task)),
  };
}

/** Landed, in review and still to do each have their own shade. */
export function barOf({ total, landed, review }: Tally, width = 10, shades = '█▒░'): string {
  const cells = (amount: number): number => (total === 0 ? 0 : Math.floor((width * amount) / total));
  return shades
    .charAt(0)
    .repeat(cells(landed))
    .padEnd(cells(landed + review), shades.charAt(1))
    .padEnd(width, shades.charAt(2));
}

export function describeTally({ total, landed, review, running }: Tally): string {
  if (total === 0) return 'no tasks';
  return [`${landed} of ${total} landed`, review > 0 && `${review} to review`, running > 0 && `${running} running`]
    .filter(Boolean)
    .join(', ');
}

export function describeBlocker({ id }: Pick<TaskSummary, 'id'>, { task, isBroken }: Blocker): string {
  const name = `"${oneLine(task.title, 50)}" (${task.id})`;
  if (!isBroken) return `It waits for ${name}. A queue run takes it up when that is in review.`;
  const what = task.status === 'failed' ? 'failed' : `was ${task.status}`;
  return `It needs ${name}, which ${what}. Restack ${id} to go on without that, or discard it.`;
}

/** How a queue run ended, in a sentence. */
export function describeQueueRun(ran: Pick<TaskSummary, 'status'>[]): string {
  const having = (status: TaskSummary['status'], words: string): string | false => {
    const amount = ran.filter((task) => task.status === status).length;
    return amount > 0 && `${amount} ${words}`;
  };
  const parts = [
    having('review', 'to review'),
    having('waiting', 'waiting'),
    having('failed', 'failed'),
    having('cancelled', 'cancelled'),
  ].filter(Boolean);
  return ran.length === 0
    ? 'No task was ready to run.'
    : `The queue ran ${count(ran.length, 'task')}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}.`;
}
