// Tasks that are approved together are gated once, on the last commit, and halved on failure. Whatever does not land
// here then takes the way of a single task, which says why or sends it back.
import { groupBy } from '../core/collections';
import { MplError } from '../core/errors';
import { verdictOf } from '../core/gates';
import type { Work } from '../core/journal';
import { Queue } from '../core/queue';
import { summarize, type Ledger } from '../core/state';
import { count } from '../core/text';
import { describeWork } from '../git/changes';
import { targetCommit } from '../git/target';
import { readCheckedQueue } from '../store/journal';
import { waitForClaim, whileHolding } from '../system/claims';
import { latestTip } from './branch';
import { demandsOn } from './gating';
import { buildCommit, hasNewFlag, landedCommit, moveTarget } from './landing';
import { openPassingWorkshop } from './opening';
import { say, type Run, type Workshop } from './run';

/** `journals` are in the order of landing, and each has its approval. */
export async function landTogether(
  run: Pick<Run, 'repository' | 'layout' | 'frontEnd' | 'signal'>,
  journals: Ledger[],
): Promise<void> {
  for (const group of groupBy(journals, ({ state: { spec } }) => `${spec.target} ${spec.folder}`).values()) {
    if (!group[0] || group.length < 2) continue;
    try {
      const workshop = await openPassingWorkshop(run, group[0].state);
      await whileHolding(waitForClaim([run.layout.lock('landing')], run.signal), () =>
        landOrHalve(workshop, group),
      ).finally(() => workshop.checker.close());
    } catch (error) {
      if (!(error instanceof MplError) && !run.signal.aborted) throw error;
    }
  }
}

async function landOrHalve(workshop: Workshop, journals: Ledger[]): Promise<void> {
  const { repository } = workshop;
  const branch = workshop.journal.state.spec.target;
  const target = await targetCommit(repository, branch);
  const chain = target.unborn ? [] : await buildChain(workshop, journals, target.commit);
  const last = chain.at(-1);
  if (!last) return;

  say(workshop, `Checking ${count(chain.length, 'task')} as they will stand on ${branch}.`);
  const work = await describeWork(repository, target.commit, last.commit);
  if (
    !(await holdsFor(
      workshop,
      chain.map(({ journal }) => journal),
      work,
    ))
  ) {
    const half = Math.ceil(chain.length / 2);
    for (const part of chain.length > 1 ? [chain.slice(0, half), chain.slice(half)] : [])
      await landOrHalve(
        workshop,
        part.map(({ journal }) => journal),
      );
  } else if ((await moveTarget(repository, branch, target, work)) === undefined) {
    for (const { journal, commit } of chain)
      await journal.append({ type: 'stopped', stop: { status: 'approved', commit } });
  }
}

/** The project's checks run once, as their results are kept by tree. Each task adds its own criteria and Pivot Points. */
async function holdsFor(workshop: Workshop, journals: Ledger[], work: Work): Promise<boolean> {
  const states = journals.map(({ state }) => state);
  // The gates flag a failing test that a task names, whichever task that is.
  const prompt = states.map(({ spec }) => spec.prompt).join('\n');
  const seen = new Set<string>();
  for (const journal of journals) {
    const demands = await demandsOn({ ...workshop, journal }, work);
    const key = JSON.stringify([demands.pivotPoints, demands.expectations]);
    if (seen.has(key)) continue;
    seen.add(key);
    const { gates } = await workshop.checker.check(work, { ...demands, prompt });
    if (verdictOf(gates) === 'failed' || hasNewFlag(gates, states)) return false;
  }
  return true;
}

/** One commit a task, each on the last. A task that needs more than that is left out, with those that stack on it. */
async function buildChain(
  workshop: Workshop,
  journals: Ledger[],
  from: string,
): Promise<{ journal: Ledger; commit: string }[]> {
  const queue = new Queue(await readCheckedQueue(workshop.layout));
  const chain: { journal: Ledger; commit: string }[] = [];
  for (const journal of journals) {
    const { state } = journal;
    const own = { ...workshop, journal };
    const isSupported = queue
      .unlandedUnder(summarize(state))
      .every(({ id }) => chain.some((link) => link.journal.state.spec.id === id));
    if (
      !state.work ||
      !isSupported ||
      (await landedCommit(workshop.repository, state)) ||
      (await latestTip(own, state.work.tip)) !== state.work.tip
    )
      continue;
    const merge = await buildCommit(own, state.work, { commit: chain.at(-1)?.commit ?? from, unborn: false });
    if (merge.outcome === 'built') chain.push({ journal, commit: merge.work.tip });
  }
  return chain;
}
