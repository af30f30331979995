import { planChecks } from '../checks/plan';
import type { Check, GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import { notSetUp, takeBaseline } from '../gates/baseline';
import { runGates } from '../gates/gates';
import type { Suspects } from '../gates/inquiry';
import { SetupFailure, type Subject } from '../gates/lab';
import { treeOf } from '../git/repository';
import { hashOf } from '../system/files';
import type { Project } from '../workspace/project';
import { sourceTreeAt } from '../workspace/source-tree';
import { Laboratory, type LaboratoryOptions } from './laboratory';

export interface Circumstances {
  /** The task's words, if there is a task. */
  prompt?: string;
  /** Whether to stop at once if what failed last time still fails. */
  failuresFirst?: boolean;
  /** The language servers that told the runner of its errors. */
  languageServers?: string[];
}

/** Takes changes through the gates, for a task or for `verify`. */
export class Checker {
  private readonly project: Project;
  private readonly laboratory: Laboratory;
  private readonly plans = new Map<string, Promise<Check[]>>();
  private readonly suspects: Suspects = new Map();
  private last: GateReport | undefined;

  constructor(options: LaboratoryOptions) {
    this.project = options.project;
    this.laboratory = new Laboratory(options);
  }

  /** Changes with the project's hand-edited files. A report holds only for the rules that it was made by. */
  get rules(): string {
    return hashOf(this.project.files);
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
      await takeBaseline(this.laboratory.for(checks), await this.baseAt(base), checks);
    } catch {
      return;
    }
  }

  async check(
    work: Work,
    { prompt = '', failuresFirst = false, languageServers = [] }: Circumstances = {},
  ): Promise<GateReport> {
    const { repository, files, openedFolder } = this.project;
    if (this.last?.base === work.base && this.last.tree === work.tree) return this.last;
    if (!failuresFirst) this.suspects.clear();
    const [checks, base, baseTree, changeTree] = await Promise.all([
      this.plan(work.base),
      this.baseAt(work.base),
      sourceTreeAt(repository, work.base),
      sourceTreeAt(repository, work.tip),
    ]);
    const change: Subject = { on: 'change', commit: work.tip, tree: work.tree };
    const trees = { base: baseTree, change: changeTree };
    const gates = await runGates({
      repository,
      files,
      openedFolder,
      work,
      checks,
      base,
      change,
      trees,
      prompt,
      lab: this.laboratory.for(checks),
      suspects: this.suspects,
    });
    if (gates.hard1.checks.length > 0) {
      const message =
        languageServers.length > 0
          ? `${languageServers.join(' and ')} told the runner of errors as it edited. These checks decided.`
          : 'No language server was used. These checks alone decided.';
      gates.hard1.notes.push({ message });
    }
    return (this.last = { base: work.base, tree: work.tree, rules: this.rules, gates });
  }

  /** A worktree with a commit that is known to be good checked out and set up. */
  async lend(commit: string): Promise<string> {
    return this.laboratory.lend(await this.baseAt(commit)).catch((error: unknown) => {
      throw error instanceof SetupFailure ? notSetUp(error.run) : error;
    });
  }

  close(): Promise<void> {
    return this.laboratory.close();
  }

  private async baseAt(commit: string): Promise<Subject> {
    return { on: 'base', commit, tree: await treeOf(this.project.repository, commit) };
  }
}
