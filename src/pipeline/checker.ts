import { runCommand, type CommandRun } from '../checks/run';
import { MplError } from '../core/errors';
import { describeCheck, type Check, type CheckResult, type GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import { excerpt } from '../core/text';
import { runGates } from '../gates/gates';
import { saveEvidence } from '../store/evidence';
import { step } from '../store/step';
import { waitForClaim, whileHolding } from '../system/claims';
import { Worktree } from '../workspace/pool';
import { borrowerFor, show, type Run } from './run';

/** Runs a task's gates, in a worktree that no session writes to. */
export class Checker {
  private borrowing: Promise<Worktree> | undefined;
  private warming: Promise<unknown> | undefined;
  private readonly closing = new AbortController();

  constructor(private readonly run: Run) {}

  /** Gets the worktree ready in the background. Whatever goes wrong shows again when it is needed. */
  warmUp(commit: string): void {
    if (this.borrowing === undefined) this.warming = this.prepare(commit).catch(() => undefined);
  }

  check(work: Work, path: string[], fixLoop?: number): Promise<GateReport> {
    const { repository, journal } = this.run;
    const { base, tree } = work;
    const { checks } = journal.state;
    return step(journal, { kind: 'gates', path, inputs: [base, tree, checks], fixLoop }, async (key) => {
      // Running the same tree again would only give a flaky failure another chance to pass.
      const last = journal.state.gateReport;
      if (last?.base === base && last.tree === tree) return last;
      await this.warming;
      const { worktree, failedInstall } = await this.prepare(work.tip);
      // If the base cannot be set up either, the fault is not the change's.
      if (failedInstall) await this.ready(base);
      const failedSetup = failedInstall && (await this.keep(failedInstall, key, work));
      const run = async (check: Check): Promise<CheckResult> =>
        this.keep(await this.runCheck(check, worktree), key, work);
      return { base, tree, gates: await runGates({ repository, work, checks, failedSetup, run }) };
    });
  }

  /** The worktree with a commit that is known to be good checked out and set up. */
  async ready(commit: string): Promise<Worktree> {
    const { worktree, failedInstall } = await this.prepare(commit);
    if (!failedInstall) return worktree;
    const { result } = failedInstall;
    throw new MplError(
      'environment',
      `The project's packages could not be installed: ${describeCheck(result)}.\n${excerpt(result.excerpt, 1500)}`,
      'Make that command work in your checkout, then resume the task.',
    );
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.warming;
    await (await this.borrowing?.catch(() => undefined))?.release();
  }

  private async prepare(commit: string): Promise<{ worktree: Worktree; failedInstall: CommandRun | undefined }> {
    const signal = AbortSignal.any([this.run.signal, this.closing.signal]);
    const worktree = await (this.borrowing ??= Worktree.borrow('gate', borrowerFor({ ...this.run, signal })));
    await worktree.checkOut(commit);
    return { worktree, failedInstall: await worktree.setUp(commit, this.run.journal.state.spec.folder) };
  }

  private runCheck(check: Check, worktree: Worktree): Promise<CommandRun> {
    const { layout, signal } = this.run;
    const start = (): Promise<CommandRun> => {
      show(this.run, { type: 'check-started', command: check.command });
      return runCommand(check, worktree.folder, signal);
    };
    if (check.kind !== 'test') return start();
    const onWait = (): void => show(this.run, { type: 'note', text: "Waiting for another task's tests to finish." });
    return whileHolding(waitForClaim([layout.lock('test-suite')], signal, onWait), start);
  }

  private async keep({ result, output }: CommandRun, key: string, { tip, tree }: Work): Promise<CheckResult> {
    const { layout, journal } = this.run;
    const header = [
      `Command: ${result.command.join(' ')}`,
      `Folder:  ${result.folder || '.'}`,
      `Result:  ${result.outcome}, exit code ${result.exitCode ?? 'none'}, ${result.durationMs} ms`,
      `Commit:  ${tip}`,
      `Tree:    ${tree}`,
    ];
    const evidence = await saveEvidence(
      layout,
      journal.state.spec.id,
      key,
      result.kind,
      `${header.join('\n')}\n\n${output}`,
    );
    show(this.run, { type: 'check-finished', result: { ...result, evidence } });
    return { ...result, evidence };
  }
}
