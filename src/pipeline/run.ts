import type { FrontEnd, LiveEvent } from '../core/front-end';
import type { Stop } from '../core/journal';
import type { Repository } from '../git/repository';
import type { Journal } from '../store/journal';
import type { Layout } from '../store/layout';
import type { Project } from '../workspace/project';
import type { Checker } from './checker';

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

/** A run that has read the project's settings. */
export interface Workshop extends Run {
  project: Project;
  checker: Checker;
}

export function show({ frontEnd, journal }: Run, event: LiveEvent): void {
  frontEnd.show(journal.state.spec, event);
}
