import type { GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import { step } from '../store/step';
import type { Circumstances } from './checker';
import type { Workshop } from './run';

/** Takes a task's work through the gates, as one step. */
export function gate(
  { journal, checker }: Workshop,
  work: Work,
  path: string,
  fixLoop = 0,
  circumstances?: Circumstances,
): Promise<GateReport> {
  const { prompt } = journal.state.spec;
  return step(journal, { kind: 'gates', path: [path], inputs: [work.base, work.tree, checker.rules], fixLoop }, () =>
    checker.check(work, { prompt, ...circumstances }),
  );
}
