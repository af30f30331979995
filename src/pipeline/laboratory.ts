import { realpath, stat } from 'node:fs/promises';
import which from 'which';
import { findBreakage } from '../checks/broken-environment';
import { runCheck } from '../checks/run';
import { MplError } from '../core/errors';
import type { LiveEvent } from '../core/front-end';
import { describeCommand, type Check, type CheckResult } from '../core/gates';
import { isGreen, observationSchema, type Observation } from '../core/results';
import { oneAtATime } from '../core/turns';
import { SetupFailure, type Lab, type Run, type Subject, type Trial } from '../gates/lab';
import { isWorktreeOf } from '../git/worktrees';
import { readCached, saveCached } from '../store/cache';
import { saveEvidence } from '../store/evidence';
import { waitForClaim, whileHolding } from '../system/claims';
import { hashOf } from '../system/files';
import { Worktree, type Checkout } from '../workspace/pool';
import type { Project } from '../workspace/project';

/** Raise this when a run is started or read differently, so that stored results are not used. */
const READING_VERSION = 1;

export interface LaboratoryOptions {
  project: Project;
  evidenceFolder: string;
  /** Whether to leave results of earlier runs unused. */
  fresh: boolean;
  signal: AbortSignal;
  show: (event: LiveEvent) => void;
}

/** Runs checks one at a time, in a worktree that no session writes to, and only if the cache cannot answer. */
export class Laboratory {
  private worktree: Worktree | undefined;
  private held: { tree: string; checkout: Checkout; built: Set<Check> } | undefined;
  private readonly seen = new Map<string, Observation>();
  private readonly queue = oneAtATime();
  private readonly closing = new AbortController();
  private readonly signal: AbortSignal;

  constructor(private readonly options: LaboratoryOptions) {
    this.signal = AbortSignal.any([options.signal, this.closing.signal]);
  }

  /** A lab for a plan, whose builds it runs before any later check. */
  for(plan: Check[]): Lab {
    return { run: (subject, check, trial = {}) => this.inTurn(() => this.run(plan, subject, check, trial)) };
  }

  /** Hands over the worktree's folder, with a commit checked out and set up, for `use` to change. */
  lend<T>(subject: Subject, use: (folder: string) => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      this.held = undefined;
      const { checkout } = await this.hold(subject);
      this.held = undefined;
      return use(checkout.worktree);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.queue(async () => this.worktree?.release());
  }

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.queue(() => (this.signal.throwIfAborted(), work()));
  }

  private async run(plan: Check[], subject: Subject, check: Check, trial: Trial): Promise<Run> {
    const { project, fresh, show } = this.options;
    const builds = plan
      .slice(0, plan.includes(check) ? plan.indexOf(check) : undefined)
      .filter(({ kind }) => kind === 'build' || kind === 'setup');
    const only = trial.only?.map(({ suite }) => suite).sort();
    const key = hashOf([
      READING_VERSION,
      subject.tree,
      check,
      builds,
      trial.repeat,
      only && [...new Set(only)],
      project.included.fingerprint,
      await versionOf(check),
    ]);
    const stored =
      this.seen.get(key) ??
      (fresh ? undefined : await readCached(project.layout.cache('checks'), key, observationSchema));
    if (stored) return this.record(subject, check, trial, key, stored, !this.seen.has(key));

    const { checkout, built } = await this.hold(subject);
    for (const build of builds)
      if (build.kind === 'build' && !built.has(build))
        await this.execute(build, checkout, {}).then(() => built.add(build));
    show({ type: 'check-started', check, on: subject.on, again: againOf(trial) });
    const observation = await this.execute(check, checkout, trial);
    if (!(await isWorktreeOf(project.repository, checkout.worktree))) {
      this.held = undefined;
      throw new MplError(
        'environment',
        `The worktree ${checkout.worktree} was removed or damaged while ${describeCommand(check)} ran there.`,
        'Try again, and MPL makes another.',
      );
    }
    built.add(check);
    const isSound =
      this.assertEnvironment(subject, check, observation) && !observation.timedOut && observation.exitCode !== null;
    if (isSound) await saveCached(project.layout.cache('checks'), key, observation);
    this.seen.set(key, observation);
    const run = await this.record(subject, check, trial, key, observation, false);
    show({ type: 'check-finished', result: run.result });
    return run;
  }

  private async hold(subject: Subject): Promise<NonNullable<Laboratory['held']>> {
    const { project, show } = this.options;
    const { held } = this;
    if (held?.tree === subject.tree && (await isWorktreeOf(project.repository, held.checkout.worktree))) return held;
    this.held = undefined;
    this.worktree ??= await Worktree.borrow('gate', project, this.signal, () =>
      show({ type: 'note', text: 'Waiting for another task to free a worktree.' }),
    );
    const checkout = await this.worktree.checkOut(subject.commit);
    const failed = await this.worktree.setUp(checkout);
    if (!failed) return (this.held = { tree: subject.tree, checkout, built: new Set() });
    this.assertEnvironment(subject, failed.check, failed.observation);
    throw new SetupFailure(
      await this.record(subject, failed.check, {}, hashOf([subject.tree, failed.check]), failed.observation, false),
    );
  }

  private execute(check: Check, checkout: Checkout, { only, timeoutMs }: Trial): Promise<Observation> {
    const start = (): Promise<Observation> => runCheck(check, { ...checkout, only, timeoutMs });
    // These may start a server, as may a session's commands, which take turns by the same lock.
    if (check.kind !== 'test' && check.kind !== 'constraint') return start();
    const onWait = (): void => this.options.show({ type: 'note', text: "Waiting for another task's tests to finish." });
    return whileHolding(waitForClaim([this.options.project.layout.lock('test-suite')], this.signal, onWait), start);
  }

  /** Throws if the machine is at fault. False if it may be, though the base had what is missing. */
  private assertEnvironment({ on }: Subject, check: Check, observation: Observation): boolean {
    const breakage = findBreakage(observation);
    if (!breakage || (breakage.couldBeTheChange && on !== 'base')) return !breakage;
    const nextStep = breakage.couldBeTheChange
      ? `Install what it needs, or set "${check.kind}" under "checks" in .mpl/config.json`
      : 'Mend that';
    throw new MplError(
      'environment',
      `${describeCommand(check)} cannot run here:\n${breakage.line}`,
      `${nextStep}, then try again.`,
    );
  }

  private async record(
    { on, tree }: Subject,
    check: Check,
    trial: Trial,
    key: string,
    observation: Observation,
    cached: boolean,
  ): Promise<Run> {
    const { exitCode, durationMs, timedOut } = observation;
    const outcome = timedOut ? 'timed-out' : isGreen(observation) ? 'passed' : 'failed';
    const result: CheckResult = {
      ...check,
      on,
      again: againOf(trial),
      tree,
      outcome,
      exitCode,
      durationMs,
      cached,
      evidence: `${check.kind}-${on}-${key.slice(0, 8)}.log`,
    };
    await saveEvidence(this.options.evidenceFolder, result, observation.output);
    return { ...observation, result };
  }
}

function againOf({ only, repeat }: Trial): CheckResult['again'] {
  return only ? 'failures' : repeat ? 'all' : undefined;
}

/** Which programs would run, so that a new Node or Python gives new results. */
function versionOf({ command: [program = ''] }: Check): Promise<unknown[]> {
  return Promise.all(
    [program, 'node'].map(async (name) => {
      const file = /^[\w.-]+$/.test(name) ? await which(name, { nothrow: true }) : null;
      return file && [await realpath(file), (await stat(file)).mtimeMs];
    }),
  );
}
