// What the readers of hand-edited files share: a value is fitted to a schema, and each problem gets its line.
import type * as z from 'zod';
import { MplError } from './errors';
import { expectedBy, type Expected } from './saved-shape';
import { knownKey, likelyKey } from './spelling';
import { oneLine } from './text';

export const MAX_DEPTH = 100;
export const MAX_PROBLEMS = 100;
const PROBLEMS_SHOWN = 10;

export type Path = readonly (string | number)[];

export interface Problem {
  line: number;
  message: string;
}

/** A file that is well formed, before any schema. */
export interface Parsed {
  /** With its keys as they were written. */
  raw: unknown;
  /** Takes keys in any spelling. For what is not there, it gives the line of the nearest thing around it. */
  lineOf: (path: Path) => number;
}

export interface Saved<T> extends Parsed {
  value: T;
  /** Keys that a `z.object` left out, as in "hat.colour". */
  ignoredKeys: string[];
}

export interface Unreadable {
  problems: Problem[];
}

export interface Misfit extends Unreadable {
  /** What was given to the schema, and where it found fault. */
  fitted: unknown;
  faults: Path[];
}

export interface Fitting {
  /** For a format whose values are all text: an empty one is left out, and one item stands for a list of one. */
  isText?: boolean;
  onRespelt?: (path: Path, key: string) => void;
}

/**
 * Keys and the words of an enum may be in any letter case. The schema says what becomes of an unknown key:
 * `z.strictObject` refuses it, `z.looseObject` keeps it, and `z.object` ignores it unless it looks like a slip.
 */
export function fit<T>(parsed: Parsed, schema: z.ZodType<T>, { isText, onRespelt }: Fitting = {}): Saved<T> | Misfit {
  const problems: Problem[] = [];
  const ignored = new Set<string>();
  const path: (string | number)[] = [];
  const complain = (at: Path, message: string): void =>
    void (problems.length < MAX_PROBLEMS && problems.push({ line: parsed.lineOf(at), message }));
  const inside = (key: string | number, value: unknown, expected: Expected): unknown => {
    path.push(key);
    const result = walk(value, expected);
    path.pop();
    return result;
  };
  const walk = (value: unknown, expected: Expected): unknown => {
    if (expected.isAnything || path.length > MAX_DEPTH) return value;
    if (Array.isArray(value)) return value.map((item, index) => inside(index, item, expected.item()));
    if (isText && value === '' && !expected.takes('string')) return expected.takes('array') ? [] : undefined;
    if (expected.isList) return isText ? [walk(value, expected.item())] : walk(value, expected.item());
    if (typeof value === 'string') return expected.meaningOf(value);
    if (!isRecord(value) || !(expected.takes('object') || expected.takes('record'))) return value;
    const fields = new Map<string, unknown>();
    for (const [given, inner] of Object.entries(value)) {
      const known = expected.keyFor(given);
      const isTwice = known !== undefined && known !== given && (Object.hasOwn(value, known) || fields.has(known));
      const likely = known ?? expected.slipFor(given);
      if (known !== undefined && !isTwice) {
        if (known !== given) onRespelt?.([...path, given], known);
        fields.set(known, inside(given, inner, expected.field(known)));
      } else if (expected.otherKeys === 'kept') fields.set(given, inside(given, inner, expected.field()));
      else if (isTwice) complain([...path, given], givenTwice(known));
      else if (likely === undefined && expected.otherKeys === 'ignored') ignored.add(nameOf([...path, given]));
      else {
        complain([...path, given], noSuchKey(given, likely, expected.keys));
        // Taken for what was meant, the slip brings no further problems.
        if (likely !== undefined && !fields.has(likely))
          fields.set(likely, inside(given, inner, expected.field(likely)));
      }
    }
    return Object.fromEntries(fields);
  };

  const fitted = walk(parsed.raw, expectedBy([schema])) ?? {};
  const result = schema.safeParse(fitted);
  if (result.success && problems.length === 0) return { ...parsed, value: result.data, ignoredKeys: [...ignored] };
  const faults = (result.error?.issues ?? []).slice(0, MAX_PROBLEMS).map((issue) => {
    const at = issue.path.filter((key) => typeof key !== 'symbol');
    complain(at, describeIssue(issue.message, at, fitted));
    return at;
  });
  return { problems: inOrder(problems), fitted, faults };
}

/** The error for a file that cannot be understood, with its name and each line and cause. */
export function brokenFile(file: string, problems: Problem[], kind: MplError['kind'] = 'environment'): MplError {
  const causes = problems.slice(0, PROBLEMS_SHOWN).map(({ line, message }) => `line ${line}: ${message}`);
  if (problems.length > PROBLEMS_SHOWN) causes.push('and more');
  const cause = causes.length === 1 ? ` ${causes.join('').replace(/[^.?]$/, '$&.')}` : `\n  ${causes.join('\n  ')}`;
  return new MplError(kind, `${file} is broken:${cause}`, 'Mend it, then try again.');
}

export function inOrder(problems: Problem[]): Problem[] {
  return problems.toSorted((one, other) => one.line - other.line);
}

export function tooLong(limit: number): Unreadable {
  return { problems: [{ line: 1, message: `the file is longer than ${limit} characters` }] };
}

export function givenTwice(key: string): string {
  return `"${oneLine(key, 60)}" is given twice`;
}

export function noSuchKey(given: string, likely: string | undefined, known: readonly string[]): string {
  const hint = likely === undefined ? `There are: ${known.join(', ')}` : `Did you mean "${likely}"?`;
  return `there is no key "${oneLine(given, 60)}" here. ${hint}`;
}

/** The key among `keys` that stands for a step of a path. */
export function writtenKey(step: string | number, keys: string[]): string | undefined {
  return typeof step === 'number' ? undefined : keys.includes(step) ? step : knownKey(step, keys);
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function describeIssue(message: string, path: Path, fitted: unknown): string {
  const key = path.at(-1);
  const holder = path
    .slice(0, -1)
    .reduce((value, step) => (Array.isArray(value) ? value[Number(step)] : isRecord(value) && value[step]), fitted);
  if (typeof key === 'string' && isRecord(holder) && holder[key] === undefined) {
    const slip = Object.keys(holder).find((given) => given !== key && likelyKey(given, [key]));
    return slip === undefined ? `"${key}" is missing` : noSuchKey(slip, key, []);
  }
  return `${nameOf(path) || 'the file'}: ${message.replace(/^Invalid (input|option): /, '')}`;
}

function nameOf(path: Path): string {
  return oneLine(path.filter((key) => typeof key === 'string').join('.'), 100);
}
