import type { FrontEnd, LiveEvent } from '../core/front-end';
import type { Stop } from '../core/journal';
import type { Repository } from '../git/repository';
import type { Journal } from '../store/journal';
import type { Layout } from '../store/layout';
import type { Borrower } from '../workspace/pool';

/** What the controller hands the pipeline for one run of one task. */
export interface Run {
  repository: Repository;
  layout: Layout;
  journal: Journal;
  frontEnd: FrontEnd;
  signal: AbortSignal;
  /** Aborts the run, which then comes to rest as given. */
  halt(stop: Stop): void;
  /** Resolves if another window or command line answers the question about this action. */
  answerFromElsewhere(action: string): Promise<boolean>;
}

export function show({ frontEnd, journal }: Run, event: LiveEvent): void {
  frontEnd.show(journal.state.spec, event);
}

export function borrowerFor(run: Run): Borrower {
  return { ...run, onWait: () => show(run, { type: 'note', text: 'Waiting for another task to free a worktree.' }) };
}
