import type { Status, TaskSummary } from './task';

export const DECISIONS = ['approve', 'reject', 'discard', 'resume', 'cancel'] as const;
export type Decision = (typeof DECISIONS)[number];

const BY_STATUS: Record<Status, Decision[]> = {
  queued: ['resume', 'discard', 'cancel'],
  running: ['cancel'],
  waiting: ['resume', 'discard', 'cancel'],
  review: ['approve', 'reject', 'discard'],
  failed: ['resume', 'reject', 'discard'],
  cancelled: ['resume', 'discard'],
  approved: [],
  rejected: [],
  discarded: [],
};

/** What a person may decide about a task as it stands. The controller enforces it, and front ends offer it. */
export function decisionsFor({ status, verdict }: Pick<TaskSummary, 'status' | 'verdict'>): Decision[] {
  const waitsToLand = status === 'waiting' && (verdict === 'verified' || verdict === 'flagged');
  return waitsToLand ? ['approve', 'reject', ...BY_STATUS.waiting] : BY_STATUS[status];
}
