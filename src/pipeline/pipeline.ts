// A task's whole way, in reading order. Each stage does its work in `step`s, so running this again after a stop
// or a crash replays what was finished and goes on from there.
import {
  describeCheck,
  describeFinding,
  failuresOf,
  flagsOf,
  verdictOf,
  type Finding,
  type Gates,
} from '../core/gates';
import type { Setback, Stop } from '../core/journal';
import { branchOf, HATS, type RunnerReport } from '../core/task';
import { count, oneLine } from '../core/text';
import { Checker } from './checker';
import { land } from './landing';
import type { Run } from './run';
import { Runner } from './runner';
import { start } from './start';

/** Raise this when keys or the order of steps change: an older journal then starts a new pass from its work. */
const PIPELINE_VERSION = 1;

export async function advance(run: Run): Promise<Stop> {
  const { journal } = run;
  const { pipeline, status, approval } = journal.state;
  if (approval === null && pipeline !== null) {
    if (status === 'failed') await journal.append({ type: 'pass-started', setback: { cause: 'retry' } });
    else if (pipeline !== PIPELINE_VERSION)
      await journal.append({ type: 'pass-started', setback: { cause: 'upgrade' } });
  }
  await journal.append({ type: 'run-started', pipeline: PIPELINE_VERSION });

  const checker = new Checker(run);
  try {
    if (approval) {
      const landing = await land(run, checker);
      if ('status' in landing) return landing;
      await journal.append({ type: 'pass-started', setback: landing });
    }
    return await build(run, checker);
  } finally {
    await checker.close();
  }
}

/** The Light hat: one runner, then the gates, whose failures go back to that runner. */
async function build(run: Run, checker: Checker): Promise<Stop> {
  const { spec, setback } = run.journal.state;
  const { fixLoops } = HATS[spec.hat];
  const started = await start(run);
  const runner = new Runner(run, started.checks, () => checker.warmUp(started.work.base));
  try {
    const isAlreadyWritten = setback?.cause === 'edited' || setback?.cause === 'target-moved';
    let turn = isAlreadyWritten
      ? { work: started.work, report: run.journal.state.report }
      : await runner.turn(started.work, 0);

    for (let fixLoop = 0; ; fixLoop++) {
      const { work, report } = turn;
      if (report?.outcome === 'blocked')
        return fail(`The runner could not finish: ${oneLine(report.notes || report.summary, 2000)}`);
      if (work.files.length === 0) return changedNothing(report);

      const { gates } = await checker.check(work, [`fix-${fixLoop}`], fixLoop);
      if (verdictOf(gates) !== 'failed')
        return { status: 'review', flags: [...flagPass(setback, report), ...flagsOf(gates)] };
      if (fixLoop === fixLoops) return stillFailing(gates, fixLoops, spec.id);
      turn = await runner.turn(work, fixLoop + 1, gates);
    }
  } finally {
    await runner.close();
  }
}

function flagPass(setback: Setback | null, report: RunnerReport | null): Finding[] {
  const flags: Finding[] = report ? [] : [{ message: 'The runner gave no valid report. Is the task finished?' }];
  if (setback?.cause === 'conflict') {
    const message =
      'After your approval this conflicted with the target branch, and a runner resolved it. Are both sides kept?';
    flags.push(...setback.conflicts.map((file) => ({ file, message })));
  } else if (setback?.cause === 'target-moved') {
    flags.push({
      message:
        'The change that you approved did not pass as it was on the newer target branch. Is it still what you want?',
    });
  }
  return flags;
}

function changedNothing(report: RunnerReport | null): Stop {
  const said = report
    ? `It said: "${oneLine(`${report.summary} ${report.notes}`, 2000)}"`
    : 'It gave no valid report either.';
  return fail(`The runner changed nothing. ${said} Start a task that says more exactly what should change.`);
}

function stillFailing(gates: Gates, fixLoops: number, id: string): Stop {
  const { checks, findings } = failuresOf(gates);
  const causes = [...checks.map(describeCheck), ...findings.map(describeFinding)].join('; ').replace(/\.$/, '');
  return fail(
    `The checks still fail after ${count(fixLoops, 'fix loop')}: ${causes}. The work is kept on ${branchOf(id)}.`,
  );
}

function fail(message: string): Stop {
  return { status: 'failed', message };
}
