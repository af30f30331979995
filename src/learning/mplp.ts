// The records of MPLP 1.0 as they are stored: one file a task, which holds all that its ids lead to.
import { createHash } from 'node:crypto';
import * as z from 'zod';
import type { TaskState } from '../core/state';

const uuid = z.uuidv4();
const time = z.iso.datetime();
const loose = z.looseObject({});

const sampleSchema = z.looseObject({
  sample_id: uuid,
  sample_family: z.enum([
    'intent_resolution',
    'pipeline_outcome',
    'confirm_decision',
    'multi_agent_coordination',
    'delta_impact',
  ]),
  created_at: time,
  input: z.looseObject({ plan_id: uuid, context_id: uuid }),
  state: loose,
  output: z.looseObject({ status: z.string() }),
  meta: z.looseObject({ human_feedback_label: z.enum(['approved', 'rejected', 'not_reviewed']) }),
});
export type Sample = z.infer<typeof sampleSchema>;

export const eventSchema = z.object({
  event_id: uuid,
  event_type: z.enum(['LearningSampleCreated', 'FeedbackReceived', 'ModelUpdateApplied']),
  event_family: z.enum(['intent', 'methodology']),
  timestamp: time,
  payload: loose,
});
export type LearningEvent = z.infer<typeof eventSchema>;

export const taskRecordSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('contexts'), record: z.looseObject({ context_id: uuid, created_at: time }) }),
  z.object({ type: z.literal('plans'), record: z.looseObject({ plan_id: uuid, context_id: uuid }) }),
  z.object({ type: z.literal('samples'), record: sampleSchema, event: eventSchema }),
  z.object({ type: z.literal('events'), record: eventSchema }),
  z.object({ type: z.literal('dataset'), record: loose }),
]);
export type TaskRecord = z.infer<typeof taskRecordSchema>;

/** A UUID v4 whose bits come from a hash, so that capturing a task again gives the same records. */
export function idOf({ spec, createdAt }: TaskState, name: string): string {
  const hex = createHash('sha256').update(`${spec.id} ${createdAt} ${name}`).digest('hex');
  const variant = '89ab'.charAt(parseInt(hex.charAt(16), 16) % 4);
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-4${hex.slice(13, 16)}-${variant}${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export function eventOf(
  type: LearningEvent['event_type'],
  id: string,
  at: string,
  payload: LearningEvent['payload'],
): LearningEvent {
  const family = type === 'FeedbackReceived' ? 'intent' : 'methodology';
  return { event_id: id, event_type: type, event_family: family, timestamp: at, payload };
}
