// A decomposition, as the decomposer writes it and as decomposition.yaml holds it.
import * as z from 'zod';
import { groupBy } from './collections';

export const PLAN_SCHEMA_FILE = 'decomposition.schema.json';
export const MAX_PHASES = 100;
export const PRIORITIES = ['core', 'extension', 'support'] as const;

const text = z.string().trim().min(1);
const texts = z.array(text).default([]);
const id = z.string().regex(/^[A-Za-z0-9][\w.-]{0,39}$/, 'must be one short word of letters, digits, dots, - and _');

const criterionSchema = z.union(
  [
    text,
    z.strictObject({ command: text }),
    z.strictObject({ file: text, pattern: text.optional() }),
    z.strictObject({ human: text, severity: z.enum(['HIGH', 'MED', 'LOW']).default('MED') }),
  ],
  'must be a sentence, { command }, { file, pattern } or { human, severity }',
);
export type Criterion = z.infer<typeof criterionSchema>;

export const todoSchema = z.strictObject({
  id,
  do: text,
  files: texts,
  /** Numbers of the phase's criteria, counting through `acceptance` and then `keeps`. */
  criteria: z.array(z.int().min(1)).default([]),
  /** TODOs of different groups need nothing of each other. */
  group: id.optional(),
});
export type Todo = z.infer<typeof todoSchema>;

export const todosSchema = z.array(todoSchema).min(1).max(7);

export const phaseSchema = z.strictObject({
  id,
  name: text,
  priority: z.enum(PRIORITIES).default('core'),
  depends_on: texts,
  impact: z.strictObject({ create: texts, modify: texts }),
  contract: text,
  /** Each as "path: signature". */
  requires: texts,
  produces: texts,
  acceptance: z.array(criterionSchema).default([]),
  keeps: z.array(criterionSchema).default([]),
  /** Numbers of the task's criteria. */
  covers: z.array(z.int().min(1)).default([]),
  locks: texts,
  todos: todosSchema.optional(),
});
export type Phase = z.infer<typeof phaseSchema>;

export const planSchema = z.strictObject({
  /** The subject of the commit that lands. */
  title: z.string().optional(),
  criteria: texts,
  phases: z.array(phaseSchema).min(1).max(MAX_PHASES),
});
export type Plan = z.infer<typeof planSchema>;

export interface NumberedCriterion {
  number: number;
  criterion: Criterion;
  /** A command, a file or a pattern; a given-when-then test; or a person. */
  kind: 'A' | 'S' | 'H';
  /** False for behaviour that must stay as it is. */
  isNew: boolean;
  text: string;
}

export function filesOf({ impact }: Pick<Phase, 'impact'>): string[] {
  return [...new Set([...impact.create, ...impact.modify])];
}

export function criteriaOf({ acceptance, keeps }: Phase): NumberedCriterion[] {
  return [...acceptance, ...keeps].map((criterion, index) => ({
    number: index + 1,
    criterion,
    kind: typeof criterion === 'string' ? 'S' : 'human' in criterion ? 'H' : 'A',
    isNew: index < acceptance.length,
    text: describeCriterion(criterion),
  }));
}

function describeCriterion(criterion: Criterion): string {
  if (typeof criterion === 'string') return criterion;
  if ('human' in criterion) return criterion.human;
  if ('command' in criterion) return `${criterion.command} succeeds`;
  return `${criterion.file} ${criterion.pattern === undefined ? 'exists' : `matches ${criterion.pattern}`}`;
}

export interface Declared {
  file: string;
  /** Empty where only the file is named. */
  name: string;
  /** What stands between the brackets, for a function. */
  parameters: string | undefined;
  /** What follows them. */
  result: string;
}

/** Reads an entry of `requires` or `produces`, as in "src/parse.js: parseAmount(text) -> number". */
export function readDeclared(entry: string): Declared {
  const [, file = '', signature = ''] = /^([^:]*):?(.*)$/s.exec(entry.replaceAll('`', '')) ?? [];
  const head =
    /^\s*(?:(?:export|default|pub|async|function|def|fn|func|class|const|type|interface|struct|enum)\s+)*([\w$.]*)(?:<[^(]*>)?(\()?/.exec(
      signature,
    );
  const declared = { file: file.trim(), name: head?.[1]?.split('.').at(-1) ?? '', parameters: undefined, result: '' };
  const start = head?.[0].length ?? 0;
  let depth = head?.[2] ? 1 : 0;
  for (let index = start; depth > 0 && index < signature.length; index++) {
    depth += signature[index] === '(' ? 1 : signature[index] === ')' ? -1 : 0;
    if (depth === 0)
      return { ...declared, parameters: signature.slice(start, index), result: signature.slice(index + 1) };
  }
  return declared;
}

/** A phase's independent groups of TODOs as phases of their own, or nothing if it does not fall apart cleanly. */
export function splitPhase(phase: Phase, todos: Todo[]): Phase[] {
  const groups = [...groupBy(todos, ({ group }) => group ?? '')];
  const criteria = criteriaOf(phase);
  const parts = groups.map(([name, own]): Phase => {
    const files = new Set(own.flatMap((todo) => todo.files));
    const tied = criteria.filter(({ number }) => own.some((todo) => todo.criteria.includes(number)));
    return {
      ...phase,
      id: `${phase.id}.${name}`,
      name: `${phase.name}: ${name}`,
      impact: {
        create: phase.impact.create.filter((file) => files.has(file)),
        modify: [...files].filter((file) => !phase.impact.create.includes(file)),
      },
      produces: phase.produces.filter((entry) => files.has(readDeclared(entry).file)),
      acceptance: tied.filter(({ isNew }) => isNew).map(({ criterion }) => criterion),
      keeps: tied.filter(({ isNew }) => !isNew).map(({ criterion }) => criterion),
      todos: own.map((todo) => ({ id: todo.id, do: todo.do, files: todo.files, criteria: [] })),
    };
  });
  const files = parts.flatMap(filesOf);
  const isClean =
    groups.length > 1 &&
    groups.every(([name, own]) => name !== '' && own.every((todo) => todo.files.length > 0)) &&
    new Set(files).size === files.length &&
    criteria.every(
      ({ number }) => groups.filter(([, own]) => own.some((todo) => todo.criteria.includes(number))).length === 1,
    );
  return isClean ? parts : [];
}
