// How lessons are merged, credited and retired.
import { drop, type Lesson, type LessonKind, type Memory, type Update } from '../core/memory';
import { similarity } from '../core/routing';
import { rankByRelevance } from '../core/relevance';
import { hashOf } from '../system/files';

const USES_BEFORE_JUDGING = 10;
const SAME_LESSON = 0.7;
const MAX_LESSONS = 2000;
const SOURCES = 10;

export interface Distilled {
  kind: LessonKind;
  text: string;
  /** The id of a lesson that this one says better. */
  replaces: string;
}

export function fingerprintOf(text: string): string {
  return hashOf(text.replace(/\s+/g, ' ').trim()).slice(0, 10);
}

export function newLesson(kind: LessonKind, text: string, at: string): Lesson {
  const record = { tasks: [], topic: '', isYours: false, isPinned: false, uses: 0, wins: 0 };
  return { id: `lesson-${hashOf([text, at]).slice(0, 8)}`, at, kind, text, status: 'active', ...record };
}

export function relevantLessons(lessons: Lesson[], words: string): Lesson[] {
  // A match in the lesson itself counts for more than one in the task that taught it.
  const items = lessons.map((lesson) => ({ title: lesson.text, text: lesson.topic, lesson }));
  return rankByRelevance(items, words).map(({ lesson }) => lesson);
}

export function mostLike(lessons: Lesson[], text: string, least: number): Lesson | undefined {
  return relevantLessons(lessons, text)
    .slice(0, 10)
    .map((lesson) => ({ lesson, score: similarity(lesson.text, text) }))
    .filter(({ score }) => score >= least)
    .sort((one, other) => other.score - one.score)[0]?.lesson;
}

/** What a person wrote, pinned or threw out stays as they left it. */
export function mergeLessons(
  memory: Memory,
  found: Distilled[],
  { task, topic, at }: { task: string; topic: string; at: string },
): Update[] {
  const updates = found.flatMap(({ kind, text, replaces }): Update[] => {
    if (memory.deleted.some(({ id }) => id === fingerprintOf(text))) return [];
    const named = memory.lessons.find(({ id }) => id === replaces);
    const known =
      named ?? memory.lessons.find((other) => other.text === text) ?? mostLike(memory.lessons, text, SAME_LESSON);
    if (!known) {
      const lesson = { ...newLesson(kind, text, at), tasks: [task], topic };
      memory.lessons.push(lesson);
      return [{ id: lesson.id, change: 'added', task }];
    }
    if (known.status !== 'active') return [];
    known.tasks = [...new Set([...known.tasks, task])].slice(-SOURCES);
    if (named && !named.isYours && !named.isPinned) named.text = text;
    return [{ id: known.id, change: 'merged', task }];
  });
  const spare = memory.lessons
    .filter(({ isYours, isPinned, status }) => status !== 'active' || (!isYours && !isPinned))
    .sort((one, other) => Number(one.status === 'active') - Number(other.status === 'active'))
    .slice(0, Math.max(0, memory.lessons.length - MAX_LESSONS));
  for (const { id } of spare) drop(memory.lessons, id);
  return [...updates, ...spare.map(({ id }) => ({ id, change: 'dropped' }))];
}

/** The first-try success rate of tasks that were not given a lesson. With none, a half. */
export function rateWithout({ uses, wins }: Lesson, all: { tried: number; won: number }): number {
  return all.tried > uses ? Math.max(0, all.won - wins) / (all.tried - uses) : 0.5;
}

export function totalsOf({ days }: Memory): { tried: number; won: number } {
  return days.reduce((sum, day) => ({ tried: sum.tried + day.tried, won: sum.won + day.won }), { tried: 0, won: 0 });
}

/** Counts one task's outcome for the lessons that it was given. The days have counted it already. */
export function creditLessons(memory: Memory, given: Set<string>, isWin: boolean): Update[] {
  const all = totalsOf(memory);
  return memory.lessons
    .filter(({ id }) => given.has(id))
    .flatMap((lesson) => {
      lesson.uses++;
      lesson.wins += Number(isWin);
      const isJudged =
        lesson.status === 'active' && !lesson.isPinned && !lesson.isYours && lesson.uses >= USES_BEFORE_JUDGING;
      if (!isJudged || lesson.wins / lesson.uses > rateWithout(lesson, all)) return [];
      lesson.status = 'retired';
      return [{ id: lesson.id, change: 'retired' }];
    });
}
