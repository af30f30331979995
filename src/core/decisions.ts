import { isBuiltElsewhere, type Status, type TaskSummary } from './task';

export const DECISIONS = [
  'approve',
  'reject',
  'discard',
  'resume',
  'cancel',
  'restack',
  'recheck',
  'revert',
  'edit',
] as const;
export type Decision = (typeof DECISIONS)[number];

const BY_STATUS: Record<Status, Decision[]> = {
  queued: ['resume', 'edit', 'discard', 'cancel'],
  running: ['cancel'],
  waiting: ['resume', 'discard', 'cancel'],
  review: ['approve', 'reject', 'discard', 'recheck'],
  failed: ['resume', 'reject', 'discard', 'recheck'],
  cancelled: ['resume', 'discard'],
  approved: ['revert'],
  rejected: [],
  discarded: [],
};

/** What a person may decide about a task as it stands. The controller enforces it, and front ends offer it. */
export function decisionsFor({
  status,
  waitsOn,
  branch,
  stackedOn,
}: Pick<TaskSummary, 'status' | 'waitsOn' | 'branch' | 'stackedOn'>): Decision[] {
  if (waitsOn === 'repair') return [];
  if (isBuiltElsewhere({ status, branch })) return status === 'review' ? ['approve', 'reject', 'discard'] : [];
  if (waitsOn === 'dependency') return ['restack', ...(branch === null ? ['edit' as const] : []), ...BY_STATUS.waiting];
  return [
    ...(waitsOn === 'landing' ? ['approve' as const, 'reject' as const] : []),
    ...BY_STATUS[status],
    ...(status === 'review' && stackedOn.length > 0 ? ['restack' as const] : []),
  ];
}
