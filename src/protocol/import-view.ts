// An import, before or after it is stored, as both front ends show it.
import { groupBy } from '../core/collections';
import type { Status } from '../core/task';
import { count } from '../core/text';

export interface ImportedItem {
  kind: 'task' | 'subtask' | 'checkbox';
  label: string;
  title: string;
  line: number | null;
  outcome: 'imported' | 'grouped' | 'skipped';
  reason: string;
  /** The number of the task that it becomes or joins. */
  task: number | null;
}

export interface ImportedTask {
  /** From 1, in the queue's order. */
  number: number;
  /** Null until it is stored. */
  id: string | null;
  title: string;
  status: Status;
  /** The goal's name. */
  goal: string | null;
  /** The numbers of the tasks that it needs, or the ids of those that are in the queue already. */
  after: (number | string)[];
  /** Commands that will run without asking. */
  verification: string[];
}

export interface ImportView {
  isStored: boolean;
  format: string;
  source: string;
  counts: Record<'items' | ImportedItem['outcome'], number>;
  tasks: ImportedTask[];
  /** Every item of the source, in its order. */
  items: ImportedItem[];
  /** The names of those that the roadmap gains. */
  milestones: string[];
  goals: string[];
  docs: { path: string; outcome: 'copied' | 'kept' | 'same' }[];
  /** How many entries the feedback history gains. */
  feedback: number;
  notes: string[];
}

const list = new Intl.ListFormat('en-GB');

/** As in "57 tasks and 17 other checkboxes: 1 imported, 12 grouped, 61 skipped". */
export function describeSource({ items, counts }: ImportView): string {
  const having = (kind: ImportedItem['kind']): number => items.filter((item) => item.kind === kind).length;
  const [subtasks, others] = [having('subtask'), having('checkbox')];
  const kinds = [
    count(having('task'), 'task'),
    ...(subtasks > 0 ? [count(subtasks, 'subtask')] : []),
    ...(others > 0 ? [`${others} other ${others === 1 ? 'checkbox' : 'checkboxes'}`] : []),
  ];
  const fates = (['imported', 'grouped', 'skipped'] as const).filter((fate) => counts[fate] > 0);
  return `${list.format(kinds)}: ${fates.map((fate) => `${counts[fate]} ${fate}`).join(', ') || 'nothing to import'}`;
}

/** What the project gains, or an empty text if nothing. */
export function describeGain({ tasks, milestones, goals, docs, feedback }: ImportView): string {
  const amounts = {
    task: tasks.length,
    milestone: milestones.length,
    goal: goals.length,
    doc: docs.filter(({ outcome }) => outcome === 'copied').length,
    'feedback note': feedback,
  };
  return list.format(Object.entries(amounts).flatMap(([noun, amount]) => (amount > 0 ? [count(amount, noun)] : [])));
}

export function describeTask({ status, after, verification }: ImportedTask, items: ImportedItem[]): string {
  const grouped = items.filter(({ outcome }) => outcome === 'grouped');
  const needs = after.map((other) => (typeof other === 'number' ? `#${other}` : other));
  return [
    status !== 'queued' && (status === 'review' ? 'to review' : status),
    grouped.length > 0 && `${grouped.length} grouped: ${grouped.at(-1)?.reason}`,
    needs.length > 0 && `after ${needs.join(', ')}`,
    status === 'queued' && verification.length > 0 && `will run ${verification.join(', ')}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function describeDoc({ outcome }: ImportView['docs'][number]): string {
  return { copied: 'copied', kept: 'yours differs, and is kept', same: 'there already' }[outcome];
}

/** Each task with the items that were grouped into it, or with the one that it is. */
export function tasksWithItems({ tasks, items }: ImportView): [ImportedTask, ImportedItem[]][] {
  const byTask = groupBy(items, ({ task }) => `${task}`);
  return tasks.map((task) => [task, byTask.get(`${task.number}`) ?? []]);
}

export function skippedByReason({ items }: ImportView): [string, ImportedItem[]][] {
  const skipped = items.filter(({ outcome }) => outcome === 'skipped');
  return [...groupBy(skipped, ({ reason }) => reason)];
}
