// Milestones and their goals, and how far each has come.
import { groupBy } from './collections';
import { MplError } from './errors';
import type { TaskSummary } from './task';
import { oneLine } from './text';

export const ROADMAP_FILE = '.mpl/roadmap.yaml';
/** What a project's first goal is put in. */
export const FIRST_MILESTONE = 'Milestone 1';

export interface Goal {
  id: string;
  name: string;
}

export interface Milestone extends Goal {
  goals: Goal[];
}

export interface Tally {
  total: number;
  landed: number;
  review: number;
  running: number;
}

export type GoalProgress = Goal & Tally & { number: string };

export interface Progress extends Tally {
  milestones: (GoalProgress & { isActive: boolean; goals: GoalProgress[] })[];
  /** Tasks in no goal of the roadmap. */
  other: Tally;
}

/** A rejected attempt is not progress, and a task that was discarded or reverted leaves the totals. */
export function progressOf(roadmap: Milestone[], tasks: TaskSummary[]): Progress {
  const reverted = new Set(tasks.flatMap(({ reverts, status }) => (reverts && status === 'approved' ? [reverts] : [])));
  const counted = tasks.filter(
    ({ id, status, reverts }) => status !== 'rejected' && status !== 'discarded' && !reverts && !reverted.has(id),
  );
  const known = new Set(roadmap.flatMap(({ goals }) => goals.map(({ id }) => id)));
  const byGoal = groupBy(counted, ({ goal }) => (goal !== null && known.has(goal) ? goal : ''));
  const tallyOf = (goals: Pick<Goal, 'id'>[]): Tally => tally(goals.flatMap(({ id }) => byGoal.get(id) ?? []));
  const milestones = roadmap.map(({ id, name, goals }, index) => ({
    id,
    name,
    number: `${index + 1}`,
    ...tallyOf(goals),
    goals: goals.map((goal, place) => ({ ...goal, number: `${index + 1}.${place + 1}`, ...tallyOf([goal]) })),
  }));
  const active = milestones.find(({ total, landed }) => total === 0 || landed < total) ?? milestones.at(-1);
  return {
    ...tally(counted),
    milestones: milestones.map((milestone) => ({ ...milestone, isActive: milestone === active })),
    other: tallyOf([{ id: '' }]),
  };
}

/** Takes an id, a name or a number. */
export function findMilestone<T extends Goal>(roadmap: T[], given: string): T {
  const milestone = findNamed(roadmap, given) ?? roadmap[Number(given) - 1];
  if (milestone) return milestone;
  throw unknown('milestone', given, roadmap);
}

/** Takes an id, a name, `M.N`, or `N` in the active milestone, which is worked out only if it is needed. */
export async function findGoal(
  roadmap: Milestone[],
  given: string,
  active: () => Promise<string | undefined>,
): Promise<Goal> {
  const all = roadmap.flatMap(({ goals }) => goals);
  const [, first, second] = /^(?:(\d+)\.)?(\d+)$/.exec(given.trim()) ?? [];
  const numbered = async (): Promise<Goal | undefined> => {
    const id = first ? undefined : await active();
    return (first ? roadmap[Number(first) - 1] : roadmap.find((milestone) => milestone.id === id))?.goals[
      Number(second) - 1
    ];
  };
  const goal = findNamed(all, given) ?? (second ? await numbered() : undefined);
  if (goal) return goal;
  throw unknown('goal', given, all);
}

export function findNamed<T extends Goal>(items: T[], given: string): T | undefined {
  const wanted = given.trim().toLowerCase();
  return items.find(({ id }) => id.toLowerCase() === wanted) ?? items.find(({ name }) => name.toLowerCase() === wanted);
}

export function slugOf(name: string): string {
  const slug = Array.from(
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-') ?? '',
  )
    .slice(0, 40)
    .join('')
    .replace(/-$/, '');
  // A number would be taken for a place.
  return /^\d*$/.test(slug) ? `item-${slug}`.replace(/-$/, '') : slug;
}

/** Gives each new entry of a roadmap an id that no other has. */
export function idMaker(roadmap: Milestone[]): (name: string) => string {
  const taken = idsOf(roadmap);
  const numbers = new Map<string, number>();
  return (name) => {
    const slug = slugOf(name);
    let [id, number] = [slug, numbers.get(slug) ?? 2];
    while (taken.has(id)) id = `${slug}-${number++}`;
    numbers.set(slug, number);
    taken.add(id);
    return id;
  };
}

export function idsOf(roadmap: Milestone[]): Set<string> {
  return new Set(roadmap.flatMap((milestone) => [milestone, ...milestone.goals]).map(({ id }) => id.toLowerCase()));
}

export function entryName(given: string): string {
  if (given.trim() === '') throw new MplError('usage', 'The name is empty.', 'Give it a few words.');
  return oneLine(given, 200);
}

function tally(tasks: TaskSummary[]): Tally {
  const having = (wanted: TaskSummary['status']): number => tasks.filter(({ status }) => status === wanted).length;
  return { total: tasks.length, landed: having('approved'), review: having('review'), running: having('running') };
}

function unknown(kind: string, given: string, known: Goal[]): MplError {
  const there =
    known.length > 0
      ? `There are: ${known
          .slice(0, 20)
          .map(({ id }) => id)
          .join(', ')}. `
      : '';
  return new MplError('usage', `There is no ${kind} "${given}".`, `${there}Add one with "mpl add-${kind}".`);
}
