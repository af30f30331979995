// Runs a plan's phases, side by side where they allow it.
import type { Work } from '../core/journal';
import { criteriaOf, filesOf, PRIORITIES, splitPhase, type Phase, type Todo } from '../core/plan';
import { todoProblems } from '../core/plan-rules';
import type { TaskState } from '../core/state';
import { count } from '../core/text';
import { describeWork } from '../git/changes';
import { seeder } from '../roles/decomposer';
import { step } from '../store/step';
import { waitForClaim, whileHolding } from '../system/claims';
import { hashOf } from '../system/files';
import { schedule } from '../system/scheduler';
import { currentWork } from './branch';
import { consulting } from './consultant';
import { brief } from './dossier';
import { buildPhase, type Outcome } from './phase';
import { say, type Workshop } from './run';

/** Resolves to whether they all passed. A phase that fails stops only those that depend on it. */
export async function runPhases(workshop: Workshop): Promise<boolean> {
  const { journal, project } = workshop;
  const phases = journal.state.plan?.plan.phases ?? [];
  const definitions = definitionsOf(phases);
  const jobs = phases
    .filter(({ id }) => !hasPassed(journal.state, id, definitions.get(id)))
    .toSorted((one, other) => PRIORITIES.indexOf(one.priority) - PRIORITIES.indexOf(other.priority))
    .map((phase) => ({
      phase,
      id: phase.id,
      after: phase.depends_on,
      locks: [
        ...filesOf(phase).map((file) => `file ${file}`),
        ...phase.locks.map((name) => `lock ${name}`),
        ...(phase.priority === 'core' ? ['core'] : []),
      ],
    }));
  await schedule(jobs, project.config.parallelism.max_phase_workers, ({ phase }, stepAside) =>
    withLocks(workshop, phase.locks.toSorted(), () =>
      runPhase(workshop, phase, definitions.get(phase.id) ?? '', stepAside),
    ),
  );
  return phases.every(({ id }) => hasPassed(journal.state, id, definitions.get(id)));
}

async function runPhase(workshop: Workshop, phase: Phase, definition: string, stepAside: () => void): Promise<boolean> {
  const { repository, journal } = workshop;
  const { id, name } = phase;
  const start = await step(journal, { kind: 'pin', path: [], phase: id, inputs: definition }, async () => {
    say(workshop, `Phase: ${name}`, id);
    const { tip } = await currentWork(workshop);
    return describeWork(repository, tip, tip);
  });
  const todos = phase.todos ?? (await seed(workshop, phase, start));
  const parts = splitPhase(phase, todos);
  await journal.append({ type: 'seeded', phase: id, todos, parts });
  const outcome =
    parts.length > 0
      ? await runParts(workshop, parts, definition, stepAside)
      : await buildPhase(workshop, { ...phase, todos }, start, stepAside);
  await journal.append({ type: 'phase-ended', result: { ...outcome, id, name, definition } });
  say(workshop, outcome.status === 'passed' ? `Passed: ${outcome.verified}.` : 'Circuit break.', id);
  return outcome.status === 'passed';
}

/** The plan's second pass. It comes now, so that it sees what the phases before have really built. */
async function seed(workshop: Workshop, phase: Phase, work: Work): Promise<Todo[]> {
  const untied = (todos: Todo[]): string[] => [
    ...todos
      .filter(({ criteria }) => criteria.length === 0)
      .map(({ id }) => `The TODO "${id}" is tied to no criterion.`),
    ...criteriaOf(phase)
      .filter(({ number, isNew }) => isNew && !todos.some(({ criteria }) => criteria.includes(number)))
      .map(({ number }) => `No TODO is tied to criterion ${number}.`),
  ];
  const report = await consulting(workshop, { role: seeder, phase: phase.id, commit: work.tip }, (session) =>
    session.ask({
      path: ['seed'],
      inputs: [phase, work.tree],
      label: 'Write the TODOs',
      brief: () => brief(workshop, 'decomposer-seed/task', { work, phase }),
      problemsOf: ({ todos }) => [
        ...todoProblems(phase, todos).map(({ message }) => `The phase ${message}.`),
        ...untied(todos),
      ],
      outcomeOf: ({ todos }) => count(todos.length, 'TODO'),
    }),
  );
  return report.todos;
}

async function runParts(
  workshop: Workshop,
  parts: Phase[],
  definition: string,
  stepAside: () => void,
): Promise<Outcome> {
  const { journal, project } = workshop;
  let writing = parts.length;
  const jobs = parts
    .filter(({ id }) => !hasPassed(journal.state, id, definition))
    .map((part) => ({ part, id: part.id, after: [], locks: part.locks }));
  await schedule(jobs, project.config.parallelism.max_phase_workers, ({ part }, own) =>
    runPhase(workshop, part, definition, () => (own(), --writing <= 0 && stepAside())),
  );
  const results = journal.state.phases.filter(({ id }) => parts.some((part) => part.id === id));
  const text = (field: 'built' | 'verified' | 'notes' | 'testChanges'): string =>
    results
      .map((result) => result[field])
      .filter(Boolean)
      .join(' ');
  return {
    status: results.every(({ status }) => status === 'passed') ? 'passed' : 'failed',
    built: text('built'),
    verified: results.at(-1)?.verified ?? '',
    notes: text('notes'),
    testChanges: text('testChanges'),
    files: results.flatMap(({ files }) => files),
    strayFiles: results.flatMap(({ strayFiles }) => strayFiles),
    interfaces: results.flatMap(({ interfaces }) => interfaces),
    decisions: results.flatMap(({ decisions }) => decisions),
    tried: results.flatMap(({ tried }) => tried),
  };
}

/** A hash of each phase with all that it depends on, so that an edit to one makes its dependents run again. */
function definitionsOf(phases: Phase[]): Map<string, string> {
  const hashes = new Map<string, string>();
  const define = (id: string): string => {
    const phase = phases.find((other) => other.id === id);
    const hash = hashes.get(id) ?? hashOf([phase, phase?.depends_on.map(define)]);
    hashes.set(id, hash);
    return hash;
  };
  for (const { id } of phases) define(id);
  return hashes;
}

function hasPassed({ phases }: TaskState, id: string, definition: string | undefined): boolean {
  return phases.some((result) => result.id === id && result.definition === definition && result.status === 'passed');
}

/** A named lock also holds against other tasks and windows. */
function withLocks<T>(workshop: Workshop, [name, ...others]: string[], work: () => Promise<T>): Promise<T> {
  if (name === undefined) return work();
  const claim = waitForClaim([workshop.layout.lock(`named-${hashOf(name)}`)], workshop.signal, () =>
    say(workshop, `Waiting for the lock "${name}".`),
  );
  return whileHolding(claim, () =>
    withLocks(
      workshop,
      others.filter((other) => other !== name),
      work,
    ),
  );
}
