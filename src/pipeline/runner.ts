import { MplError } from '../core/errors';
import type { Check, Gates } from '../core/gates';
import type { StepResult, Work } from '../core/journal';
import { branchOf, HATS, type RunnerReport } from '../core/task';
import { describeWork } from '../git/changes';
import { commitTree, snapshot } from '../git/checkpoints';
import { moveBranch, recentSubjects } from '../git/repository';
import { detachAt, isWorktreeOf } from '../git/worktrees';
import { readGuidance } from '../roles/project-guidance';
import { askForReport, briefRunner, runnerRole, sendBackFailures } from '../roles/runner';
import { step } from '../store/step';
import { sourceTreeAt } from '../workspace/source-tree';
import { openDesk, type Desk } from './desk';
import { show, type Workshop } from './run';
import { latestTip } from './start';

interface Seat {
  desk: Desk<RunnerReport>;
  checks: Check[];
  /** What the worktree held when it was last committed. */
  work: Work;
}

/** The one session that writes a pass's code. It starts only when a turn really has to run. */
export class Runner {
  private seat: Seat | undefined;

  constructor(private readonly workshop: Workshop) {}

  get languageServers(): string[] {
    return this.seat?.desk.languages?.used() ?? [];
  }

  /** Has the runner do the task or, given the gates' result, mend what failed. Commits whatever it leaves. */
  turn(work: Work, fixLoop: number, failed?: Gates): Promise<StepResult<'runner'>> {
    const { journal } = this.workshop;
    return step(
      journal,
      { kind: 'runner', path: [`fix-${fixLoop}`], inputs: [work.base, work.tree], fixLoop },
      async () => {
        const { fixLoops } = HATS[journal.state.spec.hat];
        const isFresh = this.seat === undefined;
        const seat = (this.seat ??= await this.sitDown(work));
        const messages = isFresh ? [await this.brief(seat)] : [];
        if (failed) {
          show(this.workshop, { type: 'note', text: `Back to the runner: fix ${fixLoop} of ${fixLoops}.` });
          messages.push(await sendBackFailures(failed, fixLoop, fixLoops));
        }
        const { session } = seat.desk;
        let report: RunnerReport | null;
        try {
          report = (await session.send(messages.join('\n\n'))) ?? (await session.send(await askForReport()));
        } finally {
          // Whatever stopped the session, its edits are kept.
          await this.checkpoint(seat);
        }
        return { work: seat.work, report };
      },
    );
  }

  async close(): Promise<void> {
    await this.seat?.desk.close();
  }

  private async sitDown({ base, tip: recorded }: Work): Promise<Seat> {
    const { repository, journal, checker } = this.workshop;
    const commit = await latestTip(this.workshop, journal.state.work?.tip ?? recorded);
    const [work, role, checks] = await Promise.all([
      describeWork(repository, base, commit),
      runnerRole(),
      checker.plan(base),
    ]);
    return { work, checks, desk: await openDesk(this.workshop, { role, base, commit, checks }) };
  }

  private async brief({ desk, work, checks }: Seat): Promise<string> {
    const { repository, journal, project } = this.workshop;
    const { spec, setback } = journal.state;
    const [tree, subjects] = await Promise.all([
      sourceTreeAt(repository, work.base),
      recentSubjects(repository, work.base),
    ]);
    return briefRunner({
      task: spec,
      cwd: desk.cwd,
      checks,
      guidance: await readGuidance(tree, spec.folder),
      pivotPoints: project.files.pivotPoints.trim(),
      recentSubjects: tree.files.size > 0 ? subjects : [],
      changedFiles: work.files.map((file) => file.path),
      conflicts: setback?.cause === 'conflict' ? setback.conflicts : [],
    });
  }

  private async checkpoint(seat: Seat): Promise<void> {
    const { repository, journal } = this.workshop;
    const { spec } = journal.state;
    const { worktree, secretFiles } = seat.desk.checkout;
    if (!(await isWorktreeOf(repository, worktree))) {
      throw new MplError(
        'environment',
        `The task's worktree, ${worktree}, was removed or damaged.`,
        'Resume the task to go on from its last checkpoint.',
      );
    }
    const tree = await snapshot(worktree, secretFiles);
    if (tree === seat.work.tree) return;
    const tip = await commitTree(repository, tree, [seat.work.tip], `Checkpoint: ${spec.title}`);
    await moveBranch(repository, branchOf(spec.id), tip, seat.work.tip);
    [seat.work] = await Promise.all([describeWork(repository, seat.work.base, tip), detachAt(worktree, tip)]);
    await journal.append({ type: 'checkpoint', work: seat.work });
  }
}
