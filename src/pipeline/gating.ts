import type { GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import type { AcceptanceTest } from '../core/phase-results';
import { criteriaOf, type Phase } from '../core/plan';
import type { Expectations } from '../gates/criteria';
import { step } from '../store/step';
import type { Circumstances } from './checker';
import { pivotPointsOf } from './dossier';
import { refusedCommands } from './permits';
import type { Workshop } from './run';

/** Takes a task's whole work through the gates, as one step. */
export function gate(
  workshop: Workshop,
  work: Work,
  path: string,
  fixLoop = 0,
  circumstances?: Circumstances,
): Promise<GateReport> {
  const { journal, checker } = workshop;
  const { spec, plan, acceptanceTests } = journal.state;
  const inputs = [work.base, work.tree, checker.rules, plan?.plan];
  return step(journal, { kind: 'gates', path: [path], inputs, fixLoop, label: 'Gates' }, async () =>
    checker.check(work, {
      prompt: spec.prompt,
      pivotPoints: pivotPointsOf(workshop),
      expectations: await expecting(workshop, work, plan?.plan.phases ?? [], acceptanceTests),
      ...circumstances,
    }),
  );
}

export async function expecting(
  workshop: Workshop,
  work: Work,
  phases: Phase[],
  tests: AcceptanceTest[],
): Promise<Expectations | undefined> {
  if (phases.length + tests.length === 0) return undefined;
  const { checker } = workshop;
  const onBase = await checker.plan(work.base);
  // A project that had no tests can run the tester's only by the command that the change brings, which is flagged.
  const checks = onBase.some(({ kind }) => kind === 'test') ? onBase : await checker.plan(work.tip).catch(() => onBase);
  const commands = phases
    .flatMap(criteriaOf)
    .flatMap(({ criterion }) => (typeof criterion === 'object' && 'command' in criterion ? [criterion.command] : []));
  return {
    phases,
    tests,
    suites: checks.filter(({ kind }) => kind === 'test'),
    refused: await refusedCommands(workshop, commands, checks),
  };
}
