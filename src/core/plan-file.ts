// decomposition.yaml, which people read and edit.
import { stringify } from 'yaml';
import * as z from 'zod';
import { MAX_PHASES, phaseSchema, PLAN_SCHEMA_FILE, planSchema, type Phase, type Plan } from './plan';
import { planProblems, type PlanProblem } from './plan-rules';
import { inOrder, isRecord, type Path, type Problem } from './saved';
import { fitYaml, parseYaml } from './saved-yaml';
import { folded, likelyKey } from './spelling';

const SENTENCES = /^(criteria|requires|produces|acceptance|keeps)$/;
const NAMES = /^(dependson|create|modify|files|covers|locks)$/;
const CRITERION_KEYS = ['command', 'file', 'pattern', 'human', 'severity'];

export type PlanReading = { plan: Plan } | { problems: string[] };

/** A plan, or every problem with its line. */
export function readPlan(text: string, exists: (file: string) => boolean): PlanReading {
  const refusal = (problems: Problem[]): PlanReading => ({
    problems: inOrder(problems).map(({ line, message }) => `Line ${line}: ${message.replace(/^phases\./, '')}`),
  });
  const parsed = parseYaml(text);
  if ('problems' in parsed) return refusal(parsed.problems);
  const saved = fitYaml({ ...parsed, raw: tidy(parsed.raw, '') }, planSchema);
  const [plan, faults] = 'problems' in saved ? [readableParts(saved.fitted), saved.faults] : [saved.value, []];
  const problems = [
    ...('problems' in saved ? saved.problems : []),
    ...planProblems(plan, exists)
      .filter(({ path }) => !faults.some((fault) => isAbout(fault, path)))
      .map(({ path, message }) => ({ line: parsed.lineOf(path), message })),
  ];
  return problems.length === 0 ? { plan } : refusal(problems);
}

export function renderPlan(plan: Plan): string {
  const withoutEmptyLists = (_: unknown, value: unknown): unknown =>
    Array.isArray(value) && value.length === 0 ? undefined : value;
  return `# yaml-language-server: $schema=${PLAN_SCHEMA_FILE}\n${stringify(plan, withoutEmptyLists, { lineWidth: 90 })
    .replace(/^( {2}- id:|phases:)/gm, '\n$1')
    .replace('phases:\n\n', 'phases:\n')}`;
}

/** Takes what people type for what they mean: `a, b` for a list, `a: b` for a sentence, a path as Windows has it. */
function tidy(value: unknown, key: string, isItem = false): unknown {
  if (typeof value === 'string' && !isItem && NAMES.test(key) && value.includes(', '))
    return tidy(value.split(/, +/), key);
  if (Array.isArray(value)) return value.map((item) => tidy(item, key, true));
  if (typeof value === 'string') {
    if (key === 'severity') return value.replace(/^medium$/i, 'MED');
    return /^(create|modify|files?)$/.test(key) ? value.replaceAll('\\', '/').replace(/^\.\//, '') : value;
  }
  if (!isRecord(value)) return value;
  const entries = Object.entries(value);
  const [[first = '', rest] = []] = entries;
  // A misspelt "command" must not pass for the start of a sentence.
  const isCriterion = /^(acceptance|keeps)$/.test(key) && /^\w+$/.test(first) && likelyKey(first, CRITERION_KEYS);
  if ((SENTENCES.test(key) || NAMES.test(key)) && entries.length === 1 && typeof rest === 'string' && !isCriterion)
    return `${first}: ${rest}`;
  return Object.fromEntries(
    entries
      .filter(([name, inner]) => !/^(todos|title)$/.test(folded(name)) || [inner].flat().some(Boolean))
      .map(([name, inner]) => [name, tidy(inner, folded(name))]),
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
function isAbout(broken: Path, path: PlanProblem['path']): boolean {
  return path.length <= 3 && path.every((key, index) => broken[index] === key);
}
