import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { findClaude } from '../claude/binary';
import { Session } from '../claude/session';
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
import { Worktree } from '../workspace/pool';
import { sourceTreeAt } from '../workspace/source-tree';
import { permissionsFor } from './permits';
import { borrowerFor, show, type Run } from './run';
import { latestTip } from './start';

interface Desk {
  worktree: Worktree;
  session: Session<RunnerReport>;
  /** What the worktree last held when it was committed. */
  work: Work;
}

/** The one session that writes a pass's code. It starts only when a turn really has to run. */
export class Runner {
  private worktree: Worktree | undefined;
  private desk: Desk | undefined;
  private settingUp: Promise<unknown> | undefined;
  private readonly closing = new AbortController();

  constructor(
    private readonly run: Run,
    private readonly checks: Check[],
    /** Called once the session has all that it needs, so that other work can use the model's time. */
    private readonly onStart: () => void,
  ) {}

  /** Has the runner do the task or, given the gates' result, mend what failed. Commits whatever it leaves. */
  turn(work: Work, fixLoop: number, failed?: Gates): Promise<StepResult<'runner'>> {
    const { journal } = this.run;
    return step(
      journal,
      { kind: 'runner', path: [`fix-${fixLoop}`], inputs: [work.base, work.tree], fixLoop },
      async () => {
        const { fixLoops } = HATS[journal.state.spec.hat];
        const isFresh = this.desk === undefined;
        const desk = (this.desk ??= await this.sitDown(work));
        const messages = isFresh ? [await this.brief(desk)] : [];
        if (failed) {
          show(this.run, { type: 'note', text: `Back to the runner: fix ${fixLoop} of ${fixLoops}.` });
          messages.push(await sendBackFailures(failed, fixLoop, fixLoops));
        }
        let report: RunnerReport | null;
        try {
          report = (await desk.session.send(messages.join('\n\n'))) ?? (await desk.session.send(await askForReport()));
        } finally {
          // Whatever stopped the session, its edits are kept.
          await this.checkpoint(desk);
        }
        return { work: desk.work, report };
      },
    );
  }

  async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([this.desk?.session.close(), this.settingUp]);
    await this.worktree?.release();
  }

  private async sitDown({ base, tip: recorded }: Work): Promise<Desk> {
    const { run } = this;
    const { journal } = run;
    const binary = await findClaude(run.frontEnd.claudePath);
    const signal = AbortSignal.any([run.signal, this.closing.signal]);
    const worktree = (this.worktree = await Worktree.borrow('work', borrowerFor({ ...run, signal })));
    const tip = await latestTip(run, journal.state.work?.tip ?? recorded);
    const [work, role] = await Promise.all([
      describeWork(run.repository, base, tip),
      runnerRole(),
      worktree.checkOut(tip),
    ]);
    const cwd = this.cwdIn(worktree);
    await mkdir(cwd, { recursive: true });

    // The model reads and edits while packages arrive. A failed install is for the gates to report.
    this.settingUp = worktree
      .setUp(tip, journal.state.spec.folder)
      .catch(() => undefined)
      .then(() => this.onStart());
    const session = new Session(role, {
      binary,
      cwd,
      signal: run.signal,
      permissions: permissionsFor(
        run,
        { worktree: worktree.folder, cwd, checks: this.checks },
        async () => this.settingUp,
      ),
      onEvent: (event) => show(run, event),
      onSpent: (spent) => journal.append({ type: 'spent', ...spent }),
    });
    return { worktree, session, work };
  }

  private async brief({ worktree, work }: Desk): Promise<string> {
    const { repository, journal } = this.run;
    const { spec, setback } = journal.state;
    const [tree, subjects] = await Promise.all([
      sourceTreeAt(repository, work.base),
      recentSubjects(repository, work.base),
    ]);
    return briefRunner({
      task: spec,
      cwd: this.cwdIn(worktree),
      checks: this.checks,
      guidance: await readGuidance(tree, spec.folder),
      recentSubjects: tree.files.size > 0 ? subjects : [],
      changedFiles: work.files.map((file) => file.path),
      conflicts: setback?.cause === 'conflict' ? setback.conflicts : [],
    });
  }

  private async checkpoint(desk: Desk): Promise<void> {
    const { repository, journal } = this.run;
    const { spec } = journal.state;
    const { folder } = desk.worktree;
    if (!(await isWorktreeOf(repository, folder))) {
      throw new MplError(
        'environment',
        `The task's worktree, ${folder}, was removed or damaged.`,
        'Resume the task to go on from its last checkpoint.',
      );
    }
    const tree = await snapshot(folder);
    if (tree === desk.work.tree) return;
    const tip = await commitTree(repository, tree, [desk.work.tip], `Checkpoint: ${spec.title}`);
    await moveBranch(repository, branchOf(spec.id), tip, desk.work.tip);
    [desk.work] = await Promise.all([describeWork(repository, desk.work.base, tip), detachAt(folder, tip)]);
    await journal.append({ type: 'checkpoint', work: desk.work });
  }

  private cwdIn(worktree: Worktree): string {
    return path.join(worktree.folder, this.run.journal.state.spec.folder);
  }
}
