import * as z from 'zod';
import { taskSummarySchema, type TaskSummary } from '../core/task';
import { waitForClaim, whileHolding } from '../system/claims';
import type { Layout } from './layout';
import { appendRecord, readRecords } from './records';

const queueRecordSchema = z.object({ type: z.literal('task'), task: taskSummarySchema });

/** Each task's latest summary, in the order that they were added. It opens no journal. */
export async function readQueue(layout: Layout): Promise<TaskSummary[]> {
  const records = await readRecords(layout.queue, queueRecordSchema);
  return [...new Map(records.map(({ task }) => [task.id, task])).values()];
}

export function saveSummary(layout: Layout, task: TaskSummary): Promise<void> {
  return whileHolding(waitForClaim([layout.lock('queue')]), () => appendRecord(layout.queue, { type: 'task', task }));
}
