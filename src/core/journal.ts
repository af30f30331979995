import * as z from 'zod';
import { findingSchema, gateReportSchema } from './gates';
import { questionSchema } from './guard';
import { projectFilesSchema } from './project-files';
import { changedFileSchema, runnerReportSchema, taskSpecSchema } from './task';

const workSchema = z.object({
  base: z.string(),
  tip: z.string(),
  tree: z.string(),
  files: z.array(changedFileSchema),
});
/** A change: everything from `base` to `tip`. */
export type Work = z.infer<typeof workSchema>;

const stepRecordSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('start'),
    result: z.object({ work: workSchema, leftOutUncommitted: z.boolean() }),
  }),
  z.object({
    kind: z.literal('runner'),
    result: z.object({ work: workSchema, report: runnerReportSchema.nullable() }),
  }),
  z.object({ kind: z.literal('gates'), result: gateReportSchema }),
  z.object({
    kind: z.literal('merge'),
    result: z.discriminatedUnion('outcome', [
      z.object({ outcome: z.literal('built'), work: workSchema }),
      z.object({ outcome: z.literal('conflict'), work: workSchema, conflicts: z.array(z.string()) }),
      z.object({ outcome: z.literal('already-there'), commit: z.string() }),
    ]),
  }),
]);
export type StepRecord = z.infer<typeof stepRecordSchema>;
export type StepKind = StepRecord['kind'];
export type StepResult<Kind extends StepKind> = Extract<StepRecord, { kind: Kind }>['result'];

/** Why a task goes through the pipeline again, from the work that it has. */
const setbackSchema = z.discriminatedUnion('cause', [
  z.object({ cause: z.literal('retry') }),
  /** The pipeline or the settings changed while a runner was at work. */
  z.object({ cause: z.literal('upgrade') }),
  /** The work is written, and it or the rules changed after it was checked. */
  z.object({ cause: z.literal('edited') }),
  z.object({ cause: z.literal('target-moved'), work: workSchema }),
  z.object({ cause: z.literal('conflict'), work: workSchema, conflicts: z.array(z.string()) }),
]);
export type Setback = z.infer<typeof setbackSchema>;

/** Where a task came to rest. */
const stopSchema = z.discriminatedUnion('status', [
  z.object({ status: z.literal('review'), flags: z.array(findingSchema) }),
  z.object({ status: z.literal('failed'), message: z.string() }),
  z.object({
    status: z.literal('waiting'),
    on: z.enum(['answer', 'environment', 'landing', 'resume']),
    message: z.string(),
  }),
  z.object({ status: z.literal('approved'), commit: z.string() }),
  z.object({ status: z.literal('rejected'), reason: z.string() }),
  z.object({ status: z.literal('discarded') }),
  z.object({ status: z.literal('cancelled') }),
]);
export type Stop = z.infer<typeof stopSchema>;

export const INTERRUPTED: Stop = {
  status: 'waiting',
  on: 'resume',
  message: 'The run was interrupted. Its finished steps are kept.',
};

const eventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('created'), spec: taskSpecSchema }),
  z.object({ type: z.literal('run-started'), pipeline: z.number() }),
  z.object({ type: z.literal('project-files'), files: projectFilesSchema }),
  z.object({ type: z.literal('pass-started'), setback: setbackSchema }),
  z.object({
    type: z.literal('step-started'),
    key: z.string(),
    kind: z.enum(['start', 'runner', 'gates', 'merge']),
    inputHash: z.string(),
    fixLoop: z.number(),
  }),
  z.object({ type: z.literal('step-finished'), key: z.string(), record: stepRecordSchema }),
  z.object({ type: z.literal('checkpoint'), work: workSchema }),
  z.object({ type: z.literal('spent'), tokens: z.number(), costUsd: z.number() }),
  z.object({ type: z.literal('asked'), question: questionSchema }),
  z.object({ type: z.literal('answered'), action: z.string(), allow: z.boolean() }),
  z.object({ type: z.literal('refused'), question: questionSchema }),
  z.object({ type: z.literal('approval'), subject: z.string().nullable() }),
  z.object({ type: z.literal('stopped'), stop: stopSchema }),
]);
export type JournalEvent = z.infer<typeof eventSchema>;

export const journalEntrySchema = z.intersection(z.object({ at: z.iso.datetime() }), eventSchema);
export type JournalEntry = z.infer<typeof journalEntrySchema>;

/** What another process asks of the one that holds a task. */
export const requestSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('cancel') }),
  z.object({ type: z.literal('answer'), action: z.string(), allow: z.boolean() }),
]);
export type TaskRequest = z.infer<typeof requestSchema>;
