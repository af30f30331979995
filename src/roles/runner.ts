import type { Role } from '../claude/role';
import { describeFinding, type Finding } from '../core/gates';
import { runnerReportSchema, type RunnerReport } from '../core/task';

const FAILURES_IN_FULL = 6;

export const runner: Role<RunnerReport> = {
  name: 'runner',
  job: 'runner',
  model: 'sonnet',
  tools: ['Read', 'Edit', 'Write', 'Bash', 'Grep', 'Glob'],
  report: runnerReportSchema,
};

/** Many failures often have one cause, so only the first few are given in full. */
export function quoteFailures(failures: Finding[]): string[] {
  return failures.map((failure, index) =>
    [describeFinding(failure), index < FAILURES_IN_FULL && (failure.detail ?? failure.after)]
      .filter(Boolean)
      .join('\n'),
  );
}
