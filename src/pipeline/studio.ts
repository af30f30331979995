// Lends a task's machinery to work that is no task: sessions, questions and commands, each as a journalled step.
import type * as z from 'zod';
import { runCheck } from '../checks/run';
import type { Role } from '../claude/role';
import { describeCommand, type Check } from '../core/gates';
import type { StepResult } from '../core/journal';
import type { Exhibit } from '../core/planning';
import type { Observation } from '../core/results';
import type { SourceTree } from '../core/source-tree';
import { commitWorkingTree } from '../git/trees';
import type { Repository } from '../git/repository';
import type { Layout } from '../store/layout';
import { step } from '../store/step';
import { sourceTreeAt } from '../workspace/source-tree';
import { ask, type Inquiry } from './asking';
import { Consultant, type Request } from './consultant';
import { show, type Workshop } from './run';

export class WorkshopStudio {
  readonly repository: Repository;
  readonly layout: Layout;
  words: string;
  readonly secretFiles: string[];
  readonly attendance: 'person' | 'unattended' | 'absent';
  private readonly sessions: { close(): Promise<void> }[] = [];

  private constructor(
    private readonly workshop: Workshop,
    private readonly present: (exhibit: Exhibit) => Promise<void>,
    private readonly commit: string,
    readonly tree: SourceTree,
    readonly checks: Check[],
  ) {
    const { person } = workshop.frontEnd;
    this.repository = workshop.repository;
    this.layout = workshop.layout;
    this.words = workshop.journal.state.spec.prompt;
    this.secretFiles = workshop.project.included.files;
    this.attendance = typeof person === 'object' ? 'person' : person;
  }

  static async open(workshop: Workshop, present: (exhibit: Exhibit) => Promise<void>): Promise<WorkshopStudio> {
    const commit = await commitWorkingTree(workshop.repository);
    const [tree, checks] = await Promise.all([
      sourceTreeAt(workshop.repository, commit),
      workshop.checker.plan(commit),
    ]);
    return new WorkshopStudio(workshop, present, commit, tree, checks);
  }

  render(template: string, values: object): Promise<string> {
    return this.workshop.prompts.render(template, values);
  }

  session<Report>(role: Role<Report>): (request: Omit<Request<Report>, 'inputs' | 'outcomeOf'>) => Promise<Report> {
    const consultant = new Consultant(this.workshop, { role, commit: this.commit });
    this.sessions.push(consultant);
    // The user's files change while they think, and that is no reason to pay for a report again.
    return (request) => consultant.ask({ ...request, inputs: null, outcomeOf: () => '' });
  }

  async ask(inquiry: Inquiry, exhibit?: Exhibit): Promise<StepResult<'answers'>> {
    return ask(this.workshop, { ...inquiry, introduce: exhibit && (() => this.present(exhibit)) });
  }

  hasReached(path: (string | number)[]): boolean {
    return this.workshop.journal.state.steps.some(({ key }) => key.includes(`/${path.join('/')}/`));
  }

  async once<T>(path: (string | number)[], schema: z.ZodType<T>, work: () => Promise<T>): Promise<T> {
    const { report } = await step(this.workshop.journal, { kind: 'session', path, inputs: null }, async () => ({
      report: await work(),
      outcome: '',
    }));
    return schema.parse(report);
  }

  tryOut(checks: Check[]): Promise<Observation[]> {
    const { workshop, tree, repository } = this;
    return workshop.checker.lend(this.commit, async (worktree) => {
      const site = {
        tree,
        worktree,
        checkout: repository.root,
        signal: workshop.signal,
        redact: workshop.project.included.redact,
      };
      const observations: Observation[] = [];
      for (const check of checks) {
        show(workshop, { type: 'note', text: `Trying ${describeCommand(check)}` });
        observations.push(await runCheck(check, site));
      }
      return observations;
    });
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.map((session) => session.close()), this.workshop.checker.close()]);
  }
}
