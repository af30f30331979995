// What makes a plan sound, beyond its shape.
import { messageOf } from './errors';
import { criteriaOf, filesOf, readDeclared, type Phase, type Plan, type Todo } from './plan';

export interface PlanProblem {
  /** Keys and indexes from the top of the plan. */
  path: (string | number)[];
  message: string;
}

const MAX_FILES = 8;

/** All of a plan's problems at once. `exists` says whether the project has a file before the first phase. */
export function planProblems(plan: Plan, exists: (file: string) => boolean): PlanProblem[] {
  const { phases, criteria } = plan;
  const problems = phases.flatMap((phase, index) =>
    [...graphProblems(phase, index, phases), ...ownProblems(phase), ...unmetRequirements(phase, phases, exists)].map(
      ({ path, message }) => ({ path: ['phases', index, ...path], message: `phase "${phase.id}" ${message}` }),
    ),
  );
  criteria.forEach((criterion, index) => {
    if (!phases.some(({ covers }) => covers.includes(index + 1)))
      problems.push({ path: ['criteria', index], message: `no phase covers criterion ${index + 1}, "${criterion}"` });
  });
  return problems;
}

export function todoProblems(phase: Phase, todos: Todo[]): PlanProblem[] {
  const criteria = criteriaOf(phase).length;
  return todos.flatMap((todo, index) => {
    const path = ['todos', index];
    const isRepeated = todos.findIndex(({ id }) => id === todo.id) < index;
    return [
      ...(isRepeated ? [{ path, message: `repeats the TODO id "${todo.id}"` }] : []),
      ...outside(todo.files, [...path, 'files']),
      ...todo.criteria
        .filter((number) => number > criteria)
        .map((number) => ({ path, message: `has no criterion ${number} for the TODO "${todo.id}"` })),
    ];
  });
}

/** The ids of all that must finish before a phase starts. In a cycle, its own is among them. */
export function ancestorsOf(phase: Phase, phases: Phase[]): Set<string> {
  const byId = new Map(phases.map((other) => [other.id, other]));
  const ancestors = new Set(phase.depends_on);
  for (const id of ancestors) for (const next of byId.get(id)?.depends_on ?? []) ancestors.add(next);
  return ancestors;
}

function graphProblems(phase: Phase, index: number, phases: Phase[]): PlanProblem[] {
  // Ids name folders, and some disks take no notice of letter case.
  const isRepeated = phases.findIndex(({ id }) => id.toLowerCase() === phase.id.toLowerCase()) < index;
  return [
    ...(isRepeated ? [{ path: ['id'], message: 'repeats an id' }] : []),
    ...phase.depends_on.flatMap((id, place) => {
      const other = phases.find((candidate) => candidate.id === id);
      const path = ['depends_on', place];
      if (!other) return [{ path, message: `depends on "${id}", which is no phase` }];
      return ancestorsOf(other, phases).has(phase.id) ? [{ path, message: `is in a cycle through "${id}"` }] : [];
    }),
  ];
}

function ownProblems(phase: Phase): PlanProblem[] {
  const files = filesOf(phase).length;
  const problems = [
    ...outside(phase.impact.create, ['impact', 'create']),
    ...outside(phase.impact.modify, ['impact', 'modify']),
    ...outside(
      phase.produces.map((entry) => readDeclared(entry).file),
      ['produces'],
    ),
    ...todoProblems(phase, phase.todos ?? []),
  ];
  if (files === 0 || files > MAX_FILES)
    problems.push({ path: ['impact'], message: `has ${files} files, and a phase has 1 to ${MAX_FILES}` });
  if (criteriaOf(phase).length === 0) problems.push({ path: [], message: 'has nothing under acceptance or keeps' });
  for (const list of ['acceptance', 'keeps'] as const) {
    phase[list].forEach((criterion, index) => {
      if (typeof criterion === 'string' || !('file' in criterion)) return;
      problems.push(...outside([criterion.file], []).map(({ message }) => ({ path: [list, index], message })));
      try {
        new RegExp(criterion.pattern ?? '');
      } catch (error) {
        problems.push({ path: [list, index], message: `has a broken pattern: ${messageOf(error)}` });
      }
    });
  }
  return problems;
}

function unmetRequirements(phase: Phase, phases: Phase[], exists: (file: string) => boolean): PlanProblem[] {
  const ancestors = ancestorsOf(phase, phases).add(phase.id);
  return phase.requires.flatMap((entry, index) => {
    const { file, name } = readDeclared(entry);
    const producers = phases.filter(({ produces }) =>
      produces.map(readDeclared).some((made) => made.file === file && made.name === name),
    );
    const isThere = exists(file) || phases.some(({ id, impact }) => ancestors.has(id) && impact.create.includes(file));
    // What the project already has may be changed by a phase that comes later.
    const isMadeLater = exists(file) && producers.every((producer) => ancestorsOf(producer, phases).has(phase.id));
    if (producers.some(({ id }) => ancestors.has(id)) || (producers.length === 0 ? isThere : isMadeLater)) return [];
    const message = producers[0]
      ? `requires "${entry}" from "${producers[0].id}", and does not depend on that phase`
      : `requires "${entry}", which neither the project nor a phase before it has`;
    return [{ path: ['requires', index], message }];
  });
}

function outside(files: string[], path: PlanProblem['path']): PlanProblem[] {
  return files.flatMap((file, index) =>
    /^([\\/~]|\w:)|(^|[\\/])(\.\.|\.git)([\\/]|$)/i.test(file)
      ? [{ path: [...path, index], message: `names ${file}, which is outside the project's files` }]
      : [],
  );
}
