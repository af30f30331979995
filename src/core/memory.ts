// What later runs read of earlier ones. Each list has a cap, so that a task starts as fast after years as on the first day.
import * as z from 'zod';
import { hatSchema } from './hats';
import { modelSchema } from './models';

export const MAX_LESSON_CHARACTERS = 1000;
export const LESSON_KINDS = ['failure', 'success', 'convention'] as const;
export type LessonKind = (typeof LESSON_KINDS)[number];

const text = z.string();
const texts = z.array(text);
const tally = z.int().min(0);
const fromTask = { id: text, at: text, task: text, title: text };

const MEMORY = {
  lessons: z.object({
    id: text,
    at: text,
    kind: z.enum(LESSON_KINDS),
    text,
    /** The title and files of the task that taught it, by which it is found as well. */
    topic: text,
    tasks: texts,
    /** Written or edited by a person. MPL never rewords or retires such a lesson. */
    isYours: z.boolean(),
    isPinned: z.boolean(),
    /** `removed` is for a line that was taken out of learnings.md, and that may come back with a branch. */
    status: z.enum(['active', 'retired', 'removed']),
    uses: tally,
    wins: tally,
  }),
  /** Fingerprints of deleted lessons, so that they are not learned again. */
  deleted: z.object({ id: text }),
  constraints: z.object({
    ...fromTask,
    role: text,
    cause: z.enum(['invalid', 'repeated']),
    text,
    /** Tasks that were told of it since it last happened. */
    uses: tally,
  }),
  flows: z.object({ ...fromTask, prompt: text, steps: texts }),
  routes: z.object({ ...fromTask, prompt: text, hat: hatSchema, startedOn: hatSchema }),
  reputations: z.object({
    id: text,
    role: text,
    domain: text,
    /** The role's own model, and the one that it has now. */
    usual: modelSchema,
    model: modelSchema,
    why: text,
    /** Each model's latest first tries, the oldest first, with 1 for a success. */
    tries: z.partialRecord(modelSchema, text.regex(/^[01]*$/)),
    sinceMove: tally,
  }),
  checks: z.object({
    ...fromTask,
    reason: text,
    /** In the format of pivot-points.md. */
    pivotPoint: text,
    breaches: texts,
    proof: text,
    status: z.enum(['proposed', 'accepted']),
  }),
  days: z.object({
    id: z.iso.date(),
    /** Tasks whose first try is known, and those of them that it succeeded in. */
    tried: tally,
    won: tally,
    /** First attempts that a person judged, and those of them that they approved. */
    judged: tally,
    approvedAtOnce: tally,
    closed: tally,
    approved: tally,
    fixLoops: tally,
    costUsd: z.number(),
  }),
  /** Calls of the Compound role that are still to be made. */
  pending: z.object({ id: text, task: text, job: z.enum(['lessons', 'check']), tries: tally }),
  /** What has been taken from each recent task, so that nothing counts twice. */
  seen: z.object({ id: text, marks: texts }),
  /** One checkout's learnings.md as it was last read, with each line's lesson and the fingerprints of both. */
  files: z.object({ id: text, hash: text, lines: z.array(z.tuple([text, text, text])) }),
  /** Tasks that were closed before this are not learned from. */
  starts: z.object({ id: text, at: text }),
};

export const MEMORY_SCHEMAS: Record<keyof Memory, z.ZodType<{ id: string }>> = MEMORY;
export type Memory = { [List in keyof typeof MEMORY]: z.infer<(typeof MEMORY)[List]>[] };
export type Lesson = Memory['lessons'][number];
export type Reputation = Memory['reputations'][number];
export type Day = Memory['days'][number];

/** A change to what later runs are told, or to how they are routed. It names the thing, and never quotes it. */
export interface Update {
  id: string;
  change: string;
  task?: string;
}

export function emptyMemory(): Memory {
  return Object.fromEntries(Object.keys(MEMORY).map((list) => [list, []])) as unknown as Memory;
}

/** Puts an item last, in place of any with its id, and drops the oldest past `cap`. */
export function keep<T extends { id: string }>(list: T[], item: T, cap: number): T {
  drop(list, item.id);
  list.push(item);
  list.splice(0, list.length - cap);
  return item;
}

export function drop<T extends { id: string }>(list: T[], id: string): T | undefined {
  const place = list.findIndex((item) => item.id === id);
  return place < 0 ? undefined : list.splice(place, 1)[0];
}

/** What a person can do to the memory. */
export const learningActionSchema = z.discriminatedUnion('verb', [
  z.object({ verb: z.literal('edit'), id: text, text }),
  z.object({ verb: z.enum(['pin', 'unpin', 'delete', 'accept', 'dismiss']), id: text }),
  z.object({ verb: z.enum(['on', 'off', 'erase']) }),
]);
export type LearningAction = z.infer<typeof learningActionSchema>;
