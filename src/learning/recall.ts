// What the memory has to say to a session, and to the router.
import { BYTES_PER_TOKEN, sizeOf, withinBudget, type Advice } from '../core/advice';
import type { RoleName } from '../core/journal';
import { LESSON_KINDS, type Memory } from '../core/memory';
import { rankByRelevance } from '../core/relevance';
import { similarity } from '../core/routing';
import type { NegativeConstraint } from '../core/setbacks';
import type { TaskState } from '../core/state';
import { withoutFeedback } from '../core/task';
import { relevantLessons } from './lessons';

/** 2,000 tokens, less the words around them. */
const BUDGET_BYTES = 2000 * BYTES_PER_TOKEN - 500;
const CONSTRAINT_BYTES = 2000;
const FLOW_BYTES = 3000;
const MAX_LESSONS = 10;
/** As much of a task as is compared with another. */
export const ROUTE_CHARACTERS = 4000;
const LIKE_TASK = 0.8;
const SIMILAR_TASK = 0.3;
const TITLES = { failure: 'Lesson from a failure', success: 'Lesson from a success', convention: 'Convention' };

export interface Occasion {
  role: RoleName;
  /** The words and files of its work. */
  words: string;
  state: TaskState;
  /** What has gone wrong in this task so far. */
  own: NegativeConstraint[];
}

export function recall(memory: Memory, occasion: Occasion): Advice[] {
  const first = [
    ...withinBudget(constraintsFor(memory, occasion), CONSTRAINT_BYTES),
    ...withinBudget(flowsFor(memory, occasion), FLOW_BYTES),
  ];
  return [...first, ...withinBudget(lessonsFor(memory, occasion), BUDGET_BYTES - sizeOf(first))];
}

/** The ids of what a task's sessions were told. */
export function givenTo({ briefings }: TaskState): Set<string> {
  const titles = briefings.flatMap(({ advice }) => advice.map(({ title }) => title));
  return new Set(titles.flatMap((title) => /\(((?:lesson|avoid)-\w+)\)$/.exec(title)?.[1] ?? []));
}

/** The latest approved task that is nearly the same. */
export function findRoute({ routes: all }: Memory, { spec }: TaskState): Memory['routes'][number] | undefined {
  const prompt = withoutFeedback(spec.prompt);
  // Length and title choose which tasks are worth comparing whole.
  const length = Math.min(prompt.length, ROUTE_CHARACTERS);
  const routes = all.filter((route) => route.prompt.length >= length / 2 && route.prompt.length <= length * 2);
  const titles = routes.map(({ id, title }) => ({ id, title, text: '' })).reverse();
  const near = new Set(
    rankByRelevance(titles, spec.title)
      .slice(0, 20)
      .map(({ id }) => id),
  );
  return routes
    .filter(({ id, title }) => near.has(id) || title === spec.title)
    .slice(-40)
    .findLast((route) => similarity(route.prompt, prompt) >= LIKE_TASK);
}

function constraintsFor({ constraints }: Memory, { role, words, state, own }: Occasion): Advice[] {
  const earlier = constraints.filter((other) => other.role === role && other.task !== state.spec.id).reverse();
  // A bad report is a habit of the role, whatever the task. A failure belongs to some part of the code.
  const chosen = [
    ...earlier.filter(({ cause }) => cause === 'invalid').slice(0, 3),
    ...rankByRelevance(
      earlier.filter(({ cause }) => cause === 'repeated'),
      words,
    ).slice(0, 2),
  ];
  const now = own.filter((other) => other.role === role).slice(-4);
  return [
    ...now.map(({ text }) => ({ title: 'To avoid, from earlier in this task', text, gone: [] })),
    ...chosen
      .filter(({ text }) => !now.some((other) => other.text === text))
      .map(({ id, text }) => ({ title: `To avoid, from an earlier task (${id})`, text, gone: [] })),
  ];
}

/** The specifier plans a Standard task, so it is shown them too. */
function flowsFor({ flows }: Memory, { role, state: { spec, hat } }: Occasion): Advice[] {
  if (role !== 'decomposer' && (role !== 'specifier' || hat !== 'standard')) return [];
  const prompt = withoutFeedback(spec.prompt);
  return rankByRelevance(flows.map((flow) => ({ ...flow, text: flow.prompt })).reverse(), prompt)
    .slice(0, 10)
    .filter((flow) => Math.max(similarity(flow.prompt, prompt), similarity(flow.title, spec.title)) >= SIMILAR_TASK)
    .slice(0, 2)
    .map(({ id, title, steps }) => ({
      title: `Golden Flow: how a similar task was split, and approved at the first try. An example, not work to do (${id})`,
      text: [`Task: ${title}`, ...steps].join('\n'),
      gone: [],
    }));
}

/** A convention holds for all work, so those that match no word fill the places that are left. */
function lessonsFor({ lessons }: Memory, { words }: Occasion): Advice[] {
  const active = lessons.filter(({ status }) => status === 'active');
  const loose = active.filter(({ isPinned }) => !isPinned);
  const chosen = [...new Set([...relevantLessons(loose, words), ...loose.filter(({ kind }) => kind === 'convention')])]
    .slice(0, MAX_LESSONS)
    .sort((one, other) => LESSON_KINDS.indexOf(one.kind) - LESSON_KINDS.indexOf(other.kind));
  return [...active.filter(({ isPinned }) => isPinned), ...chosen].map(({ id, kind, text }) => ({
    title: `${TITLES[kind]} (${id})`,
    text,
    gone: [],
  }));
}
