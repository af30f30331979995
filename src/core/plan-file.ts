// decomposition.yaml, which people read and edit.
import { isNode, LineCounter, parseDocument, stringify, visit, type Document } from 'yaml';
import * as z from 'zod';
import { messageOf } from './errors';
import { MAX_PHASES, phaseSchema, PLAN_SCHEMA_FILE, planSchema, type Phase, type Plan } from './plan';
import { planProblems, type PlanProblem } from './plan-rules';

const MAX_CHARACTERS = 1_000_000;
const LISTS = /^(criteria|depends_on|create|modify|requires|produces|acceptance|keeps|covers|locks|files)$/;
const CRITERION_KEYS = /^(command|file|pattern|human|severity)$/;

export type PlanReading = { plan: Plan } | { problems: string[] };

/** A plan, or every problem with its line. */
export function readPlan(text: string, exists: (file: string) => boolean): PlanReading {
  if (text.length > MAX_CHARACTERS) return { problems: [`It is longer than ${MAX_CHARACTERS} characters.`] };
  const lineCounter = new LineCounter();
  const source = text
    .replace(/^\ufeff/, '')
    .replaceAll('\u00a0', ' ')
    .replace(/^```.*/gm, '');
  // With this schema every value is text, so that the id 1.10 is not 1.1.
  const document = parseDocument(source, { lineCounter, schema: 'failsafe', prettyErrors: false, logLevel: 'silent' });
  const onLine = (offset: number, message: string): string => `Line ${lineCounter.linePos(offset).line}: ${message}`;
  if (document.errors.length > 0)
    return { problems: document.errors.map(({ pos, message }) => onLine(pos[0], `this is not YAML (${message})`)) };

  const spellings = new Map<string, string>();
  visit(document, { Pair: (_, { key }) => void spellings.set(tidyKey(String(key)), String(key)) });
  let value: unknown;
  try {
    value = tidy(document.toJS(), '');
  } catch (error) {
    return { problems: [messageOf(error)] };
  }
  const { data, error } = planSchema.safeParse(value);
  const problems = [
    ...(error?.issues ?? []).map(shapeProblem),
    ...planProblems(data ?? readableParts(value), exists).filter(
      ({ path }) => !error?.issues.some((issue) => isAbout(issue, path)),
    ),
  ];
  if (data && problems.length === 0) return { plan: data };
  return {
    problems: problems
      .map(({ path, message }) => ({
        offset: offsetOf(
          document,
          path.map((key) => spellings.get(String(key)) ?? key),
        ),
        message,
      }))
      .sort((one, other) => one.offset - other.offset)
      .map(({ offset, message }) => onLine(offset, message)),
  };
}

export function renderPlan(plan: Plan): string {
  const withoutEmptyLists = (_: unknown, value: unknown): unknown =>
    Array.isArray(value) && value.length === 0 ? undefined : value;
  return `# yaml-language-server: $schema=${PLAN_SCHEMA_FILE}\n${stringify(plan, withoutEmptyLists, { lineWidth: 90 })
    .replace(/^( {2}- id:|phases:)/gm, '\n$1')
    .replace('phases:\n\n', 'phases:\n')}`;
}

function tidyKey(key: string): string {
  return key
    .trim()
    .replace(/([a-z])On$/, '$1_on')
    .toLowerCase()
    .replace(/[ -]/g, '_');
}

/** Takes what people type for what they mean: keys in any case, one item for a list, `a: b` for a sentence. */
function tidy(value: unknown, key: string, isItem = false): unknown {
  if (LISTS.test(key) && !isItem) return (value ? [value].flat() : []).map((item) => tidy(item, key, true));
  if (Array.isArray(value)) return value.map((item) => tidy(item, key, true));
  if (typeof value === 'string') {
    if (key === 'priority' || key === 'severity')
      return key === 'priority' ? value.toLowerCase() : value.toUpperCase().replace('MEDIUM', 'MED');
    if (/^(create|modify|files?)$/.test(key)) return value.replaceAll('\\', '/').replace(/^\.\//, '');
    return /^(covers|criteria)$/.test(key) && /^\d+$/.test(value) ? Number(value) : value;
  }
  if (typeof value !== 'object' || value === null) return value;
  const entries: [string, unknown][] = Object.entries(value);
  const [[first = '', rest] = []] = entries;
  if (LISTS.test(key) && entries.length === 1 && typeof rest === 'string' && !CRITERION_KEYS.test(tidyKey(first)))
    return `${first}: ${rest}`;
  return Object.fromEntries(
    entries
      .filter(([name, inner]) => tidyKey(name) !== 'todos' || [inner].flat().some(Boolean))
      .map(([name, inner]) => [tidyKey(name), tidy(inner, tidyKey(name))]),
  );
}

/** Whatever is well formed, so that a slip in one phase does not hide a cycle among the others. */
function readableParts(value: unknown): Plan {
  const fields = z.record(z.string(), z.unknown()).catch({});
  const given = z.array(fields).max(MAX_PHASES).catch([]).parse(fields.parse(value).phases);
  const phases = given.map((phase, index) => {
    const sound = Object.entries(phaseSchema.shape).flatMap(([name, schema]) => {
      const field = schema.safeParse(phase[name]);
      return field.success ? [[name, field.data]] : [];
    });
    const lists = { depends_on: [], requires: [], produces: [], acceptance: [], keeps: [], covers: [] };
    return {
      id: `number ${index + 1}`,
      impact: { create: [], modify: [] },
      ...lists,
      ...Object.fromEntries(sound),
    } as Phase;
  });
  return { criteria: [], phases };
}

/** Whether a rule's problem only follows from a field that could not be read. */
function isAbout({ path: broken }: z.core.$ZodIssue, path: PlanProblem['path']): boolean {
  return path.length <= 3 && path.every((key, index) => broken[index] === key);
}

function shapeProblem(issue: z.core.$ZodIssue): PlanProblem {
  const path = issue.path.filter((key) => typeof key !== 'symbol');
  if (issue.code === 'unrecognized_keys')
    return {
      path: [...path, ...issue.keys.slice(0, 1)],
      message: `there is no key "${issue.keys.join('" or "')}" here`,
    };
  const name = path.findLast((key) => typeof key === 'string');
  if (name === undefined) return { path, message: 'a plan starts with "phases:"' };
  return {
    path,
    message: issue.message.endsWith('received undefined') ? `"${name}" is missing` : `${name}: ${issue.message}`,
  };
}

function offsetOf(document: Document, path: PlanProblem['path']): number {
  const node: unknown = document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? (path.length > 0 ? offsetOf(document, path.slice(0, -1)) : 0);
}
