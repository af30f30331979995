import { planChecks } from '../checks/plan';
import type { LiveEvent, Source } from '../core/front-end';
import type { Check, Finding, GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import { oneAtATime } from '../core/turns';
import { tryBefore, type ClaimedTest, type Trial } from '../gates/acceptance';
import { runAdvisory } from '../gates/advisory';
import { checkAffected } from '../gates/affected';
import { notSetUp, takeBaseline } from '../gates/baseline';
import { judgeCriteria, type Expectations } from '../gates/criteria';
import { runGates, type GateInput } from '../gates/gates';
import type { Suspects } from '../gates/inquiry';
import { SetupFailure, type Subject } from '../gates/lab';
import { treeOf } from '../git/repository';
import { hashOf } from '../system/files';
import type { Project } from '../workspace/project';
import { sourceTreeAt } from '../workspace/source-tree';
import { Laboratory, type LaboratoryOptions } from './laboratory';
import { commitFiles } from './worktree-commits';

export interface Circumstances {
  /** The task's words, if there is a task. */
  prompt?: string;
  /** By default, the project's. */
  pivotPoints?: string;
  expectations?: Expectations;
  phase?: string;
  /** Whether to stop at once if what failed last time still fails. */
  failuresFirst?: boolean;
}

/** Takes changes through the gates, for a task or for `verify`. */
export class Checker {
  /** The language servers that have told runners of their errors. */
  readonly languageServers = new Set<string>();
  private readonly project: Project;
  private readonly laboratory: Laboratory;
  private readonly plans = new Map<string, Promise<Check[]>>();
  private readonly suspects: Suspects = new Map();
  private readonly inTurn = oneAtATime();
  private source: Source = {};
  private last: { key: string; report: GateReport } | undefined;

  constructor(options: Omit<LaboratoryOptions, 'show'> & { show: (event: LiveEvent, source: Source) => void }) {
    this.project = options.project;
    this.laboratory = new Laboratory({ ...options, show: (event) => options.show(event, this.source) });
  }

  /** Changes with the project's hand-edited files. A report holds only for the rules that it was made by. */
  get rules(): string {
    return hashOf({ ...this.project.files, prompts: undefined });
  }

  plan(base: string): Promise<Check[]> {
    const { repository, openedFolder, files } = this.project;
    const plan =
      this.plans.get(base) ?? sourceTreeAt(repository, base).then((tree) => planChecks(tree, openedFolder, files));
    this.plans.set(base, plan);
    return plan;
  }

  /** Takes the baseline ahead of need. It never rejects: whatever goes wrong shows again in the gates. */
  async warmUp(base: string): Promise<void> {
    try {
      const checks = await this.plan(base);
      await takeBaseline(this.laboratory.for(checks), await this.subjectAt(base), checks);
    } catch {
      return;
    }
  }

  check(work: Work, circumstances: Circumstances = {}): Promise<GateReport> {
    const { expectations, failuresFirst } = circumstances;
    return this.on(work, circumstances, async (input) => {
      const key = hashOf([work.base, work.tree, input.pivotPoints, expectations]);
      if (this.last?.key === key) return this.last.report;
      if (!failuresFirst) this.suspects.clear();
      const own = await runGates(input);
      const { gates, criteria } = expectations
        ? await judgeCriteria(input, { ...own, advisory: await runAdvisory(input, expectations.phases) }, expectations)
        : { gates: own, criteria: [] };
      if (gates.hard1.checks.length > 0) {
        const message =
          this.languageServers.size > 0
            ? `${[...this.languageServers].join(' and ')} told the runner of errors as it edited. These checks decided.`
            : 'No language server was used. These checks alone decided.';
        gates.hard1.notes.push({ message });
      }
      this.last = { key, report: { base: work.base, tree: work.tree, rules: this.rules, gates, criteria } };
      return this.last.report;
    });
  }

  checkAffected(work: Work, phase: string): Promise<Finding[]> {
    return this.on(work, { phase }, checkAffected);
  }

  /** `work` holds only a tester's files. A test that passes there gets a second chance to fail on `olderBase`. */
  tryBefore(work: Work, claimed: ClaimedTest[], olderBase?: string): Promise<Trial> {
    const { repository } = this.project;
    return this.on(work, { phase: claimed[0]?.phase }, async ({ lab, change, trees, checks }) => {
      const trial = await tryBefore(lab, { ...change, on: 'before' }, trees.change, checks, claimed);
      const isProved = (test: ClaimedTest): boolean =>
        trial.tests.some(({ file, title }) => file === test.file && title === test.title);
      const unproved = claimed.filter((test) => test.isNew && !isProved(test));
      if (olderBase === undefined || unproved.length === 0) return trial;
      const commit = await commitFiles(
        repository,
        olderBase,
        work.tip,
        [...work.files.map(({ path }) => path), ...unproved.map(({ file }) => file)],
        'Tests',
      );
      const older = await tryBefore(
        lab,
        { ...(await this.subjectAt(commit)), on: 'before' },
        trees.change,
        checks,
        unproved,
      );
      return {
        tests: [...trial.tests, ...older.tests],
        problems: trial.problems.filter(
          ({ message }) => !older.tests.some(({ title }) => message.includes(`"${title}" passes`)),
        ),
      };
    }).catch(asEnvironmentError);
  }

  /** Hands over a worktree in which a commit that is known to be good is checked out and set up. */
  async lend<T>(commit: string, use: (folder: string) => Promise<T>): Promise<T> {
    return this.laboratory.lend(await this.subjectAt(commit), use).catch(asEnvironmentError);
  }

  close(): Promise<void> {
    return this.laboratory.close();
  }

  /** Changes take turns as wholes, or the worktree would be checked out and built again between any two runs. */
  private async on<T>(
    work: Work,
    { prompt = '', pivotPoints, phase }: Circumstances,
    judge: (input: GateInput) => Promise<T>,
  ): Promise<T> {
    const { repository, files, openedFolder } = this.project;
    const [checks, base, baseTree, changeTree] = await Promise.all([
      this.plan(work.base),
      this.subjectAt(work.base),
      sourceTreeAt(repository, work.base),
      sourceTreeAt(repository, work.tip),
    ]);
    return this.inTurn(async () => {
      this.source = { phase };
      return judge({
        repository,
        files,
        pivotPoints: pivotPoints ?? files.pivotPoints,
        openedFolder,
        work,
        checks,
        base,
        change: { on: 'change', commit: work.tip, tree: work.tree },
        trees: { base: baseTree, change: changeTree },
        prompt,
        lab: this.laboratory.for(checks),
        suspects: this.suspects,
      }).finally(() => (this.source = {}));
    });
  }

  private async subjectAt(commit: string): Promise<Subject> {
    return { on: 'base', commit, tree: await treeOf(this.project.repository, commit) };
  }
}

function asEnvironmentError(error: unknown): never {
  throw error instanceof SetupFailure ? notSetUp(error.run) : error;
}
