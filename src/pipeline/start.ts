import type { StepResult } from '../core/journal';
import { describeWork } from '../git/changes';
import { hasUncommittedChanges } from '../git/repository';
import { step } from '../store/step';
import { latestTip } from './branch';
import { say, type Workshop } from './run';
import { findFooting } from './stacking';

/** Fixes what a pass builds on: its base, and the work so far. A task that takes over from another keeps that one's base. */
export async function start(workshop: Workshop): Promise<StepResult<'start'>> {
  const { repository, journal } = workshop;
  const { spec, pass, inherited, stack: below, leftOutUncommitted } = journal.state;
  const earlier = journal.state.work ?? inherited;
  // Every step may be finished, and then nothing else would see that the branch has been deleted.
  if (journal.state.work) await latestTip(workshop, journal.state.work.tip);

  return step(
    journal,
    { kind: 'start', path: [], inputs: spec.id, label: pass === 1 ? 'Prepare' : `Pass ${pass}` },
    async () => {
      const { base, stack } = earlier ? { base: earlier.base, stack: below } : await findFooting(workshop);
      const isDirty = !earlier && (await hasUncommittedChanges(repository));
      if (isDirty)
        say(workshop, 'Your uncommitted changes are not part of this task. It starts from your last commit.');
      const work = await describeWork(repository, base, await latestTip(workshop, earlier?.tip ?? base));
      return { work, stack, leftOutUncommitted: isDirty || leftOutUncommitted };
    },
  );
}
