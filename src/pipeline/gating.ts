import type { GateReport } from '../core/gates';
import type { Work } from '../core/journal';
import type { AcceptanceTest } from '../core/phase-results';
import { criteriaOf, phaseSchema, type Phase } from '../core/plan';
import type { TaskSpec } from '../core/task';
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
  const inputs = [work.base, work.tree, checker.rules, journal.state.plan?.plan];
  return step(journal, { kind: 'gates', path: [path], inputs, fixLoop, label: 'Gates' }, async () =>
    checker.check(work, { ...(await demandsOn(workshop, work)), ...circumstances }),
  );
}

/** What the task asks of some work, beyond what the project asks of any. */
export async function demandsOn(workshop: Workshop, work: Work): Promise<Circumstances> {
  const { spec, plan, acceptanceTests } = workshop.journal.state;
  const phases = [...(plan?.plan.phases ?? []), ...verificationOf(spec)];
  return {
    prompt: spec.prompt,
    pivotPoints: pivotPointsOf(workshop),
    expectations: await expecting(workshop, work, phases, acceptanceTests),
  };
}

export async function expecting(
  workshop: Workshop,
  work: Work,
  phases: Phase[],
  tests: AcceptanceTest[],
): Promise<Expectations | undefined> {
  if (phases.length + tests.length === 0) return undefined;
  const { checker } = workshop;
  // The user typed these themselves.
  const typed = workshop.journal.state.spec.verification;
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
    refused: await refusedCommands(
      workshop,
      commands.filter((command) => !typed.includes(command)),
      checks,
    ),
  };
}

/** A task's own commands, as criteria of the whole. */
function verificationOf({ title, verification }: TaskSpec): Phase[] {
  const acceptance = verification.map((command) => ({ command }));
  return acceptance.length > 0
    ? [phaseSchema.parse({ id: 'task', name: title, contract: 'The task', impact: {}, acceptance })]
    : [];
}
