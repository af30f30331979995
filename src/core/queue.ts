// What the tasks of a queue need of each other.
import { groupBy } from './collections';
import { neededFirst } from './order';
import { isClosed, type TaskSummary } from './task';

export interface Blocker {
  task: TaskSummary;
  /** Set where it will not arrive without a person. */
  isBroken: boolean;
}

export class Queue {
  private readonly byId: Map<string, TaskSummary>;
  private readonly successors: Map<string, TaskSummary>;
  private readonly goals: Map<string, TaskSummary[]>;
  private readonly places = new Map<string, number>();

  /** `tasks` are in the queue's order. */
  constructor(readonly tasks: TaskSummary[]) {
    this.byId = new Map(tasks.map((task) => [task.id, task]));
    this.successors = new Map(tasks.flatMap((task) => (task.recycledFrom ? [[task.recycledFrom, task] as const] : [])));
    this.goals = groupBy(
      tasks.filter(({ goal, status }) => goal !== null && status !== 'rejected'),
      ({ goal }) => goal ?? '',
    );
    for (const own of this.goals.values()) own.forEach(({ id }, place) => this.places.set(id, place));
  }

  get(id: string): TaskSummary | undefined {
    return this.byId.get(id);
  }

  successorOf(id: string): TaskSummary | undefined {
    return this.successors.get(id);
  }

  /** What it names and the task before it in its goal, with a rejected one's successor in its place. */
  dependenciesOf(task: TaskSummary): TaskSummary[] {
    const named = task.after.flatMap((id) => this.latest(id) ?? []);
    const rejected = task.recycledFrom === null ? undefined : this.get(task.recycledFrom);
    const all = [...named, this.predecessorOf(task), rejected?.status === 'rejected' ? undefined : rejected];
    return [...new Set(all)].filter(
      (other): other is TaskSummary => other !== undefined && !task.without.includes(other.id),
    );
  }

  /** The first dependency that is not met, or the first that never will be. One is met at review. */
  blockerOf(task: TaskSummary): Blocker | undefined {
    const unmet = this.dependenciesOf(task).filter(
      ({ id, status, waitsOn }) =>
        id === task.recycledFrom || (status !== 'review' && status !== 'approved' && waitsOn !== 'landing'),
    );
    const broken = unmet.find(({ status }) => status === 'failed' || isClosed(status));
    return unmet[0] && { task: broken ?? unmet[0], isBroken: broken !== undefined };
  }

  /** The unlanded tasks that a task starts from, the lowest first. */
  stackOf(task: TaskSummary): TaskSummary[] {
    const below = this.dependenciesOf(task)
      .filter(({ target, status }) => target === task.target && status !== 'approved')
      .flatMap((other) => [...other.stackedOn.flatMap((id) => this.get(id) ?? []), other]);
    return [...new Set(below)].filter(({ status }) => status !== 'approved');
  }

  /** What must land before a task can. */
  unlandedUnder({ stackedOn }: TaskSummary): TaskSummary[] {
    return stackedOn.flatMap((id) => this.get(id) ?? []).filter(({ status }) => status !== 'approved');
  }

  /** The ids round a cycle of dependencies, if there is one. */
  findCycle(): string[] | undefined {
    const sorted = neededFirst(this.tasks, (task) => (isClosed(task.status) ? [] : this.dependenciesOf(task)));
    return 'cycle' in sorted ? sorted.cycle.map(({ id }) => id) : undefined;
  }

  /** Tasks that wait for review: the most to judge first, and none before what it stacks on. */
  forReview(): TaskSummary[] {
    const waiting = this.tasks
      .filter(({ status }) => status === 'review')
      .sort((one, other) => other.toJudge - one.toJudge);
    return [
      ...new Set(
        waiting.flatMap((task) => [...this.unlandedUnder(task).filter(({ status }) => status === 'review'), task]),
      ),
    ];
  }

  private latest(id: string): TaskSummary | undefined {
    let task = this.get(id);
    while (task?.status === 'rejected' && this.successors.has(task.id)) task = this.successors.get(task.id);
    return task;
  }

  private predecessorOf(task: TaskSummary): TaskSummary | undefined {
    const own = this.goals.get(task.goal ?? '') ?? [];
    const hasStarted = ({ branch, recycledFrom }: TaskSummary): boolean => branch !== null || recycledFrom !== null;
    for (let place = (this.places.get(task.id) ?? 0) - 1; place >= 0; place--) {
      const other = own[place];
      if (!other || other.target !== task.target || task.without.includes(other.id) || other.id === task.recycledFrom)
        continue;
      // A task cannot have counted on one that never began, or that was dropped before it was added.
      const isGone =
        other.closedAt !== null &&
        other.status !== 'approved' &&
        (other.branch === null || other.closedAt < task.createdAt);
      if (!isGone && (hasStarted(other) || !hasStarted(task))) return other;
    }
    return undefined;
  }
}
