// Many tasks with their goals, to be queued all together or not at all.
import { groupBy } from './collections';
import { MplError } from './errors';
import type { Hat } from './hats';
import type { Stop } from './journal';
import { neededFirst } from './order';
import { oneLine } from './text';

export interface BatchTask {
  /** What other tasks of the batch call it. */
  key: string;
  /** Its first line is the title. */
  text: string;
  /** A goal's id or name. One that the roadmap does not have is added, to `milestone` or to the active one. */
  goal?: string;
  milestone?: string;
  /** Keys of the batch, or ids of tasks in the queue. */
  after: string[];
  acceptance: string[];
  verification: string[];
  hat?: Hat;
  /** The keys of the items that were grouped into it. They name it too, now and in later batches. */
  parts?: string[];
  /** When it was written, if that was before now. */
  createdAt?: string;
  /** How far it came in another tool. Without this it is queued. */
  reached?: { at?: string; stop: Stop };
}

export interface Batch {
  /** Names where the tasks come from. A task with the same source and key is not added twice. */
  source: string;
  tasks: BatchTask[];
  /** Milestones and goals by name, to be added in this order even if they have no task. */
  outline?: { name: string; goals: string[] }[];
}

export const MAX_BATCH_TASKS = 50_000;

export function keysOf({ key, parts = [] }: BatchTask): string[] {
  return [...new Set([key, ...parts])];
}

/**
 * Puts each task after those that it needs. The tasks of a goal stack in the queue's order, so no other order is free
 * of cycles. They keep their own order wherever their dependencies allow it.
 */
export function inWorkingOrder(tasks: BatchTask[]): BatchTask[] {
  const byKey = new Map(tasks.flatMap((task) => keysOf(task).map((key) => [key, task] as const)));
  const needs = (task: BatchTask): BatchTask[] => task.after.flatMap((key) => byKey.get(key) ?? []);
  const goals = groupBy(
    tasks.filter(({ goal }) => goal),
    ({ milestone, goal }) => JSON.stringify([milestone, goal]),
  );
  const previous = new Map([...goals.values()].flatMap((own) => own.map((task, at) => [task, own[at - 1]] as const)));
  const stacked = neededFirst(tasks, (task) => [previous.get(task) ?? [], needs(task)].flat());
  const sorted = 'order' in stacked ? stacked : neededFirst(tasks, needs);
  if ('order' in sorted) return sorted.order;
  const names = sorted.cycle.slice(0, 20).map(({ text }) => `"${oneLine(text.trim().split('\n', 1).join(''), 40)}"`);
  throw new MplError('usage', `The tasks make a cycle: ${names.join(' needs ')}.`, 'Drop one of these dependencies.');
}
