// How a pass ends, in words for a person.
import { describeFinding, failuresOf, type Finding, type Gates } from '../core/gates';
import type { Setback, Stop } from '../core/journal';
import { branchOf, type RunnerReport } from '../core/task';
import { count, oneLine } from '../core/text';

export function inReview(fromGates: Finding[], setback: Setback | null, report: RunnerReport | null): Stop {
  const flags: Finding[] = report ? [] : [{ message: 'The runner gave no valid report. Is the task finished?' }];
  if (setback?.cause === 'conflict') {
    const message =
      'After your approval this conflicted with the target branch, and a runner resolved it. Are both sides kept?';
    flags.push(...setback.conflicts.map((file) => ({ file, message })));
  } else if (setback?.cause === 'target-moved') {
    flags.push({
      message: 'The change that you approved did not pass as it was when it came to land. Is it still what you want?',
    });
  }
  const reason = oneLine(report?.testChanges ?? '', 1000);
  const explained = fromGates.map((flag) => (reason && flag.before !== undefined ? { ...flag, reason } : flag));
  return { status: 'review', flags: [...flags, ...explained] };
}

export function blocked(report: RunnerReport): Stop {
  return fail(`The runner could not finish: ${oneLine(report.notes || report.summary, 2000)}`);
}

export function changedNothing(report: RunnerReport | null): Stop {
  const said = report
    ? `It said: "${oneLine(`${report.summary} ${report.notes}`, 2000)}"`
    : 'It gave no valid report either.';
  return fail(`The runner changed nothing. ${said} Start a task that says more exactly what should change.`);
}

export function stillFailing(gates: Gates, fixLoops: number, id: string): Stop {
  const [first = '', ...others] = failuresOf(gates).map(describeFinding);
  const more = others.length > 0 ? ` And ${count(others.length, 'other failure')}.` : '';
  return fail(
    `The checks still fail after ${count(fixLoops, 'fix loop')}. ${oneLine(first, 300).replace(/[^.…]$/, '$&.')}${more} The work is kept on ${branchOf(id)}.`,
  );
}

function fail(message: string): Stop {
  return { status: 'failed', message };
}
