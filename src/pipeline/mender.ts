// The runner of a task as a whole. Its checkpoints go straight on the task's branch.
import type { Trend } from '../core/convergence';
import type { Finding } from '../core/gates';
import { conflictsOf, type Turn, type Work } from '../core/journal';
import type { AcceptanceTest } from '../core/phase-results';
import type { Phase } from '../core/plan';
import { writtenParts } from '../core/specification';
import { branchOf } from '../core/task';
import { describeWork } from '../git/changes';
import { commitTree } from '../git/checkpoints';
import { moveBranch } from '../git/repository';
import { resolveCommit } from '../git/bases';
import { quoteFailures } from '../roles/runner';
import { step } from '../store/step';
import { latestTip } from './branch';
import { describeRulings, ruleOnDisputes } from './disputes';
import { brief } from './dossier';
import { withTests } from './joining';
import { withRepeated } from './remembering';
import { say, type Workshop } from './run';
import { Runner } from './runner';
import { writeTests } from './tester';
import { commitFiles } from './worktree-commits';

export interface Mending {
  work: Work;
  failures: Finding[];
  trend: Trend['is'];
  tried: string[];
}

export class Mender {
  private readonly runner: Runner;
  /** Rulings against the runner's last disputes. */
  private rulings: string[] = [];

  constructor(
    private readonly workshop: Workshop,
    private readonly fixLoops: number,
  ) {
    const { repository, journal } = workshop;
    const { spec, setback, plan } = journal.state;
    const conflicts = conflictsOf(setback);
    const built = plan?.plan.phases.map(({ id, contract }) => `${id}: ${contract}`) ?? [];
    this.runner = new Runner(workshop, {
      brief: (work) => brief(workshop, 'runner/task', { work }, { conflicts, built }),
      protectedFiles: () =>
        journal.state.acceptanceTests.map(({ file }) => file).filter((file) => !conflicts.includes(file)),
      latest: (recorded) => latestTip(workshop, journal.state.work?.tip ?? recorded),
      async save(work, from) {
        await moveBranch(repository, branchOf(spec.id), work.tip, from);
        await journal.append({ type: 'checkpoint', work });
      },
    });
  }

  implement(work: Work): Promise<Turn> {
    const label = conflictsOf(this.workshop.journal.state.setback).length > 0 ? 'Resolve the conflict' : 'Implement';
    return this.turn(work, 0, label, () => this.runner.turn(work, ''));
  }

  async mend(fixLoop: number, { work, failures, trend, tried }: Mending): Promise<Turn> {
    const { workshop, fixLoops, rulings } = this;
    const remark = { progressing: '', stagnating: ', with a new strategy', regressing: ', from the best checkpoint' }[
      trend
    ];
    const turn = await this.turn(work, fixLoop, `Fix ${fixLoop} of ${fixLoops}${remark}`, async () => {
      say(workshop, `Back to the runner: fix ${fixLoop} of ${fixLoops}${remark}.`);
      // A fresh mind gets the Phase 0 artifacts again, and none of the last one's habits.
      if (trend !== 'progressing') await this.runner.close();
      const hasSpecification = writtenParts(workshop.journal.state.specification).length > 0;
      const values = { fixLoop, fixLoops, trend, tried, rulings, hasSpecification, failures: quoteFailures(failures) };
      const message = await workshop.prompts.render('runner/failures', values);
      return this.runner.turn(work, await withRepeated(workshop, message, failures));
    });
    return { ...turn, work: await this.settleDisputes(turn, fixLoop) };
  }

  /** Puts an earlier checkpoint's files on top of the branch, so that nothing is lost. */
  returnTo(best: Work, current: Work, fixLoop: number): Promise<Work> {
    const { repository, journal } = this.workshop;
    return this.move(
      [`fix-${fixLoop}`, 'return'],
      'Return to the best checkpoint',
      current,
      best.tree,
      async (tip) => ({
        tip: await commitTree(repository, best.tree, [tip], 'Return to the best checkpoint'),
        tests: journal.state.acceptanceTests,
      }),
    );
  }

  close(): Promise<void> {
    return this.runner.close();
  }

  private turn(work: Work, fixLoop: number, label: string, run: () => Promise<Turn>): Promise<Turn> {
    return step(
      this.workshop.journal,
      { kind: 'runner', path: [`fix-${fixLoop}`], inputs: [work.base, work.tree], fixLoop, label },
      run,
    );
  }

  /** A test that the reviewer finds wrong goes back to the tester of its phase, on the code from before that phase. */
  private async settleDisputes(turn: Turn, fixLoop: number): Promise<Work> {
    const { workshop } = this;
    const { repository, journal } = workshop;
    const { plan, seeds, acceptanceTests } = journal.state;
    const phaseOf = (test: AcceptanceTest): Phase | undefined =>
      [...(plan?.plan.phases ?? []), ...seeds.flatMap(({ parts }) => parts)].find(({ id }) => id === test.phase);
    const path = [`fix-${fixLoop}`];
    const rulings = await ruleOnDisputes(workshop, { path, turn, tests: acceptanceTests, phaseOf });
    this.rulings = describeRulings(rulings, true);
    let { work } = turn;
    for (const [index, ruling] of rulings.entries()) {
      const phase = phaseOf(ruling.test);
      if (ruling.testIsRight || !phase) continue;
      work = await this.move([...path, 'tests', index], 'Take in the mended tests', work, ruling.why, async (tip) => {
        const from = await describeWork(
          repository,
          await resolveCommit(repository, `${ruling.test.commit}^`),
          ruling.test.commit,
        );
        const tests = await writeTests(
          workshop,
          phase,
          from,
          [...path, 'mend', index],
          describeRulings([ruling], false),
        );
        const files = [...from.files, ...tests.work.files].map((file) => file.path);
        return {
          tip: await commitFiles(repository, tip, tests.work.tip, files, `Tests: ${phase.name}`),
          tests: await withTests(workshop, phase.id, tests),
        };
      });
    }
    return work;
  }

  private async move(
    path: (string | number)[],
    label: string,
    current: Work,
    reason: string,
    build: (tip: string) => Promise<{ tip: string; tests: AcceptanceTest[] }>,
  ): Promise<Work> {
    const { repository, journal } = this.workshop;
    const { work } = await step(journal, { kind: 'join', path, inputs: [current.tree, reason], label }, async () => {
      const from = await latestTip(this.workshop, current.tip);
      const { tip, tests } = await build(from);
      await moveBranch(repository, branchOf(journal.state.spec.id), tip, from);
      return {
        outcome: 'joined',
        work: await describeWork(repository, current.base, tip),
        tests,
        files: [],
        verified: '',
      };
    });
    return work;
  }
}
