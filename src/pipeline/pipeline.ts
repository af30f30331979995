// A task's whole way, in reading order. Each stage does its work in `step`s, so running this again after a stop
// or a crash replays what was finished and goes on from there.
import { flagsOf, verdictOf } from '../core/gates';
import type { Stop } from '../core/journal';
import { HATS } from '../core/task';
import { blocked, changedNothing, inReview, stillFailing } from './endings';
import { gate } from './gating';
import { land } from './landing';
import { openWorkshop } from './opening';
import type { Run, Workshop } from './run';
import { Runner } from './runner';
import { start } from './start';

export async function advance(run: Run): Promise<Stop> {
  const workshop = await openWorkshop(run);
  try {
    if (run.journal.state.approval) {
      const landing = await land(workshop);
      if ('status' in landing) return landing;
      await run.journal.append({ type: 'pass-started', setback: landing });
    }
    return await build(workshop);
  } finally {
    await workshop.checker.close();
  }
}

/** The Light hat: one runner, then the gates, whose failures go back to that runner. */
async function build(workshop: Workshop): Promise<Stop> {
  const { journal } = workshop;
  const { spec, setback } = journal.state;
  const { fixLoops } = HATS[spec.hat];
  const started = await start(workshop);
  const runner = new Runner(workshop);
  try {
    const isAlreadyWritten = setback?.cause === 'edited' || setback?.cause === 'target-moved';
    let turn = isAlreadyWritten
      ? { work: started.work, report: journal.state.report }
      : await runner.turn(started.work, 0);

    for (let fixLoop = 0; ; fixLoop++) {
      const { work, report } = turn;
      if (report?.outcome === 'blocked') return blocked(report);
      if (work.files.length === 0) return changedNothing(report);

      const circumstances = { failuresFirst: fixLoop < fixLoops, languageServers: runner.languageServers };
      const { gates } = await gate(workshop, work, `fix-${fixLoop}`, fixLoop, circumstances);
      if (verdictOf(gates) !== 'failed') return inReview(flagsOf(gates), setback, report);
      if (fixLoop === fixLoops) return stillFailing(gates, fixLoops, spec.id);
      turn = await runner.turn(work, fixLoop + 1, gates);
    }
  } finally {
    await runner.close();
  }
}
