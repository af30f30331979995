// What a person sees of the memory, on the Learning page and from `mpl learning show`.
import { HATS } from '../core/hats';
import type { Day, Lesson, Memory, Reputation } from '../core/memory';
import { MODELS, type Model } from '../core/models';
import { count } from '../core/text';

const PERIODS = 12;
const DAY_MS = 86_400_000;

export interface Trend {
  title: string;
  /** Over all the periods, and what that is out of. */
  overall: string;
  basis: string;
  /** What the top of the chart stands for. */
  top: { value: number; text: string };
  /** The value is null where a period has no task to measure. */
  points: { from: string; value: number | null; text: string }[];
}

export interface LearningView {
  /** Which switch has turned it off, if one has. */
  offBy: 'you' | 'config' | null;
  /** The path of learnings.md, if there is one. */
  file: string | null;
  problems: string[];
  /** Tasks that the Compound role has still to look at. */
  pending: string[];
  checks: Memory['checks'];
  lessons: (Lesson & { source: string; record: string })[];
  constraints: Memory['constraints'];
  flows: Omit<Memory['flows'][number], 'prompt'>[];
  routes: (Omit<Memory['routes'][number], 'prompt'> & { effect: string })[];
  reputations: (Pick<Reputation, 'id' | 'role' | 'domain' | 'model' | 'usual' | 'why'> & {
    scores: { model: Model; wins: number; tries: number; rate: number }[];
  })[];
  period: 'day' | 'week' | 'four weeks';
  trends: Trend[];
}

export const ERASURE =
  'This deletes the lessons, samples, Golden Flows, routing patterns and reputation that MPL has gathered. Lessons that you wrote and checks that you accepted stay.';
export const KIND_LABELS = { failure: 'Failure', success: 'Success', convention: 'Convention' } as const;

export function isEmpty({ checks, lessons, constraints, flows, routes, reputations, trends }: LearningView): boolean {
  return [checks, lessons, constraints, flows, routes, reputations, trends].every((list) => list.length === 0);
}

export function describeOff({ offBy }: LearningView): string {
  const how = offBy === 'config' ? ', by "learning.enabled" in .mpl/config.json' : '';
  return `Learning is off${how}. Nothing new is stored, and runs are told none of this.`;
}

export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

export function lessonView(lesson: Lesson, rateWithout: number | undefined): LearningView['lessons'][number] {
  const { tasks, isYours, uses, wins, status } = lesson;
  const from = tasks.length > 0 ? `From ${tasks.length === 1 ? 'task' : 'tasks'} ${tasks.join(', ')}` : '';
  const source = isYours ? (from ? `${from}, in your words` : 'Written by hand') : from || 'From learnings.md';
  const others = rateWithout === undefined ? '' : `, against ${percent(rateWithout)} without it`;
  const record =
    uses === 0 ? 'No outcome yet' : `${wins} of ${count(uses, 'task')} succeeded at the first try${others}`;
  const standing = { active: '', retired: 'Retired: ', removed: 'Taken out of learnings.md. ' }[status];
  return { ...lesson, source, record: standing + record };
}

export function routeView({
  id,
  at,
  task,
  title,
  hat,
  startedOn,
}: Memory['routes'][number]): LearningView['routes'][number] {
  const effect = startedOn === hat ? HATS[hat].label : `${HATS[hat].label}, after starting on ${HATS[startedOn].label}`;
  return { id, at, task, title, hat, startedOn, effect };
}

export function scoresOf(
  { tries }: Reputation,
  rateOf: (tries: string) => number,
): LearningView['reputations'][number]['scores'] {
  return MODELS.flatMap((model) => {
    const own = tries[model];
    return own ? [{ model, wins: own.replaceAll('0', '').length, tries: own.length, rate: rateOf(own) }] : [];
  });
}

/** Twelve periods up to the last day with a closed task, as short as will reach back to the first. */
export function trendsOf(all: Day[]): Pick<LearningView, 'period' | 'trends'> {
  const times = all.filter(({ closed }) => closed > 0).map(({ id }) => Date.parse(id));
  if (times.length === 0) return { period: 'day', trends: [] };
  const last = Math.max(...times);
  const span = (last - Math.min(...times)) / DAY_MS;
  const [period, days] =
    span < PERIODS
      ? (['day', 1] as const)
      : span < 7 * PERIODS
        ? (['week', 7] as const)
        : (['four weeks', 28] as const);
  const periods = Array.from({ length: PERIODS }, (_, index) => {
    const start = last - ((PERIODS - index) * days - 1) * DAY_MS;
    const within = all.filter(({ id }) => Date.parse(id) >= start && Date.parse(id) < start + days * DAY_MS);
    return { from: new Date(start).toISOString().slice(0, 10), within };
  });
  type Amount = Exclude<keyof Day, 'id'>;
  const trend = (
    title: string,
    [part, whole]: [Amount, Amount],
    noun: string,
    format: (value: number) => string,
  ): Trend => {
    const sum = (list: Day[], name: Amount): number => list.reduce((total, day) => total + day[name], 0);
    const measure = (list: Day[]): { value: number | null; text: string } => {
      const value = sum(list, whole) === 0 ? null : sum(list, part) / sum(list, whole);
      return { value, text: value === null ? 'none' : format(value) };
    };
    const shown = periods.flatMap(({ within }) => within);
    const points = periods.map(({ from, within }) => ({ from, ...measure(within) }));
    const top = (format !== percent && Math.max(...points.map(({ value }) => value ?? 0))) || 1;
    return {
      title,
      overall: measure(shown).text,
      basis: count(sum(shown, whole), noun),
      top: { value: top, text: format(top) },
      points,
    };
  };
  const trends = [
    trend('First-try approval', ['approvedAtOnce', 'judged'], 'first attempt', percent),
    trend('Fix loops per task', ['fixLoops', 'closed'], 'closed task', (value) => value.toFixed(1)),
    trend('Cost per approved task', ['costUsd', 'approved'], 'approved task', (value) => `$${value.toFixed(2)}`),
  ];
  return { period, trends };
}
