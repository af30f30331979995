// A task's whole way, in reading order. Each stage does its work in `step`s, so running this again after a stop
// or a crash replays what was finished and goes on from there.
//
//   triage -> interview -> specify -> decompose -> phases -> gates -> agent review -> your review -> land
//      '------------------ Light: one runner ------------------^ '---- fix loops ---'
import { HATS } from '../core/hats';
import type { Setback, Stop, Work } from '../core/journal';
import type { Routing } from '../core/routing';
import { pinWork } from './branch';
import { decompose, planOnePhase, takeInEdits } from './decompose';
import { givenUp, phasesFailed, type Breakdown } from './endings';
import { finish } from './fix-loops';
import { interview } from './interview';
import { land } from './landing';
import { openWorkshop } from './opening';
import { runPhases } from './phases';
import { say, type Run, type Workshop } from './run';
import { analyze, specify } from './specify';
import { followDependencies } from './stacking';
import { start } from './start';
import { studyBeside } from './studying';
import { nextHat, triage } from './triage';

/** Takes a task as far as it can go without a person's verdict. A setback starts a new pass from the work so far. */
export async function advance(run: Run): Promise<Stop> {
  const opened = await openWorkshop(run);
  // A landing must be quick, and needs no model.
  const study = run.journal.state.approval ? undefined : studyBeside(opened);
  const workshop = { ...opened, studied: study?.studied };
  try {
    for (;;) {
      const outcome = await (run.journal.state.approval ? land(workshop) : build(workshop));
      if ('status' in outcome) return outcome;
      await run.journal.append({ type: 'pass-started', setback: outcome });
    }
  } finally {
    await Promise.all([workshop.checker.close(), study?.end()]);
  }
}

/** One pass, under one hat. */
async function build(workshop: Workshop): Promise<Stop | Setback> {
  const { journal } = workshop;
  const detour = await followDependencies(workshop);
  if (detour) return detour;
  let { work } = await start(workshop);
  const routing = await triage(workshop, work);

  if (routing.hat !== 'light') {
    const setback = await (journal.state.plan?.isAccepted
      ? takeInEdits(workshop, work)
      : plan(workshop, work, routing));
    if (setback) return setback;
    if (!(await runPhases(workshop))) return escalate(workshop, routing, phasesFailed(journal.state));
    work = await pinWork(workshop);
  }

  const outcome = await finish(workshop, work, routing);
  if ('why' in outcome) return escalate(workshop, routing, outcome);
  // What it stacks on may have been rejected meanwhile.
  return (outcome.status === 'review' && (await followDependencies(workshop))) || outcome;
}

/** Ends with an accepted plan in the journal, unless the task must go back to the interview. */
async function plan(workshop: Workshop, work: Work, { hat, density, scope }: Routing): Promise<Setback | void> {
  void workshop.checker.warmUp(work.tip);
  await interview(workshop, work, { hat, density });
  if (hat === 'standard') return planOnePhase(workshop, work);

  const analysis = await analyze(workshop, work, scope);
  await specify(workshop, work, scope, analysis);
  return decompose(workshop, work, analysis);
}

/** A circuit break moves the task up one hat. On the last, it has failed. */
function escalate(workshop: Workshop, routing: Routing, breakdown: Breakdown): Stop | Setback {
  const hat = nextHat(workshop, routing.hat);
  if (!hat) return givenUp(breakdown, workshop.journal.state);
  say(workshop, `Circuit break. The task moves up to the ${HATS[hat].label} hat, and keeps its work.`);
  return { cause: 'escalated', hat, why: breakdown.why };
}
