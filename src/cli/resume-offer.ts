// What the command line says of tasks whose run was cut off.
import type { TaskSummary } from '../core/task';

const NAMED = 5;

/** For the end of `mpl status` and `mpl list`. Empty if no task was interrupted. */
export function resumeOffer(tasks: TaskSummary[]): string {
  return offer(interrupted(tasks), '');
}

/** The task that `mpl resume` takes when it is given no id, and what to say of the other interrupted ones. */
export function chooseToResume(tasks: TaskSummary[]): { id: string | undefined; others: string } {
  const ids = interrupted(tasks);
  const id =
    ids.pop() ??
    tasks.findLast(({ status, waitsOn }) => status === 'waiting' && waitsOn !== 'dependency' && waitsOn !== 'repair')
      ?.id;
  return { id, others: offer(ids, ' too') };
}

function interrupted(tasks: TaskSummary[]): string[] {
  return tasks.filter(({ waitsOn }) => waitsOn === 'resume').map(({ id }) => id);
}

function offer(ids: string[], too: string): string {
  if (ids.length === 0) return '';
  if (ids.length === 1)
    return `\n\nTask ${ids[0]} was interrupted${too}. Go on from its last finished step: mpl resume ${ids[0]}`;
  const named = `${ids.slice(0, NAMED).join(', ')}${ids.length > NAMED ? ', …' : ''}`;
  return `\n\n${ids.length} tasks were interrupted${too} (${named}). Go on with one: mpl resume <id>, or with the whole queue: mpl autonext`;
}
