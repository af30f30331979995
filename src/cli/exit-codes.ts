import type { TaskState } from '../core/state';

export const EXIT = { done: 0, failed: 1, usage: 2, needsPerson: 3 } as const;

/** The exit code of a command that ran a task until it came to rest. */
export function exitCodeOf({ status, verdict, stop }: TaskState): number {
  if (status === 'failed' || status === 'cancelled') return EXIT.failed;
  if (stop?.status === 'waiting' && stop.on === 'environment') return EXIT.usage;
  return status === 'waiting' || (status === 'review' && verdict === 'flagged') ? EXIT.needsPerson : EXIT.done;
}
