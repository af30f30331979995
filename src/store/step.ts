import { MplError } from '../core/errors';
import { journalEntrySchema, type StepKind, type StepRecord, type StepResult } from '../core/journal';
import type { Ledger } from '../core/state';
import { hashOf } from '../system/files';

const MAX_RESTARTS = 3;

export interface Step<Kind extends StepKind> {
  kind: Kind;
  /** Where in the pipeline this is. It is the same on every replay, so it never comes from a shared counter. */
  path: (string | number)[];
  /** Everything but prompts that the result depends on. When it changes, the step runs again. */
  inputs: unknown;
  fixLoop?: number;
  /** What people see it as. One without is only bookkeeping. */
  label?: string;
  phase?: string;
  todo?: number;
}

/**
 * Does, once, something that could differ on a second run. A finished step returns its record and does not call
 * `work`. If `work` throws there is no result, and the step starts again on the next run.
 */
export async function step<Kind extends StepKind>(
  journal: Ledger,
  { kind, path, inputs, fixLoop = 0, label, phase, todo }: Step<Kind>,
  work: (key: string) => Promise<StepResult<Kind>>,
): Promise<StepResult<Kind>> {
  const key = [`pass-${journal.state.pass}`, ...(phase === undefined ? [] : ['phase', phase]), ...path, kind].join('/');
  const inputHash = hashOf(inputs);
  const earlier = journal.state.steps.find((other) => other.key === key);
  if (earlier?.record && earlier.inputHash === inputHash) return earlier.record.result as StepResult<Kind>;
  if (earlier && earlier.unfinishedStarts > MAX_RESTARTS) {
    throw new MplError(
      'limit',
      `The ${kind} step was cut off ${earlier.unfinishedStarts} times in a row.`,
      'Find out what ends MPL there (memory, for one) before you resume the task.',
    );
  }
  await journal.append({ type: 'step-started', key, kind, inputHash, fixLoop, label, phase, todo });
  const record = asReadBack(key, { kind, result: await work(key) });
  await journal.append({ type: 'step-finished', key, record });
  return record.result as StepResult<Kind>;
}

/** A result that differed from its record, if only by a spare field, would change the inputs of later steps on a replay. */
function asReadBack(key: string, record: object): StepRecord {
  const entry = journalEntrySchema.parse({ at: new Date().toISOString(), type: 'step-finished', key, record });
  return (entry as { record: StepRecord }).record;
}
