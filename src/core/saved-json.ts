// JSON as people save it: with comments, trailing commas, a BOM or a title on top.
import { printParseErrorCode, visit } from 'jsonc-parser';
import type * as z from 'zod';
import { fit, givenTwice, MAX_DEPTH, tooLong, writtenKey } from './saved';
import type { Parsed, Path, Problem, Saved, Unreadable } from './saved';

const MAX_CHARACTERS = 50_000_000;
/** Markdown headings and a fence's first line before the value, and the fence's last line after it. */
const AROUND = /^(?:\s*(?:#|```)[^\r\n]*(?:\r|\n)){1,10}|```\s*$/g;

/** A list or an object, with the line on which each of its items or keys starts. */
interface Holder {
  value: unknown[] | Record<string, unknown>;
  lines: number[];
  keys: string[];
}

/** See `fit` for what becomes of unknown keys. An empty file is an empty object. */
export function readJson<T>(text: string, schema: z.ZodType<T>): Saved<T> | Unreadable {
  const parsed = parseJson(text);
  return 'problems' in parsed ? parsed : fit(parsed, schema);
}

/** For a caller that must look at the value to choose the schema for `fit`. */
export function parseJson(text: string): Parsed | Unreadable {
  if (text.length > MAX_CHARACTERS) return tooLong(MAX_CHARACTERS);
  const top: Holder = { value: [], lines: [], keys: [] };
  const open = [top];
  const holders = new Map<unknown, Holder>();
  let problem: Problem | undefined;
  const stop = (line: number, message: string): never => {
    problem = { line: line + 1, message };
    throw new Error(message);
  };
  const add = (inner: unknown, line: number): void => {
    const { value, keys, lines } = open.at(-1) ?? top;
    const key = keys.at(-1) ?? '';
    if (Array.isArray(value)) void (value.push(inner), lines.push(line + 1));
    else if (key !== '__proto__') value[key] = inner;
  };
  const begin = (value: Holder['value'], line: number): void => {
    if (open.length > MAX_DEPTH) stop(line, `it is nested more than ${MAX_DEPTH} deep`);
    add(value, line);
    const holder = { value, lines: [], keys: [] };
    holders.set(value, holder);
    open.push(holder);
  };
  try {
    visit(
      withPlainSpaces(text).replace(AROUND, (found) => found.replace(/[^\r\n]/g, '')),
      {
        onObjectBegin: (_offset, _length, line) => begin({}, line),
        onArrayBegin: (_offset, _length, line) => begin([], line),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onLiteralValue: (value, _offset, _length, line) => add(value, line),
        onObjectProperty(key, _offset, _length, line) {
          const { value, keys, lines } = open.at(-1) ?? top;
          // "//" is how people write a comment in strict JSON.
          if (Object.hasOwn(value, key) && !key.startsWith('//')) stop(line, givenTwice(key));
          keys.push(key);
          lines.push(line + 1);
        },
        onError: (code, _offset, _length, line) =>
          stop(line, `this is not JSON (${inWords(printParseErrorCode(code))})`),
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (problem) return { problems: [problem] };
    throw error;
  }
  const [raw] = top.value as unknown[];
  return { raw, lineOf: (path) => lineOf(holders, raw, top.lines[0] ?? 1, path) };
}

function lineOf(holders: Map<unknown, Holder>, raw: unknown, first: number, path: Path): number {
  let [value, line] = [raw, first];
  for (const step of path) {
    const holder = holders.get(value);
    if (!holder) break;
    if (Array.isArray(holder.value)) [value, line] = [holder.value[Number(step)], holder.lines[Number(step)] ?? line];
    else if (typeof step === 'string') {
      const key = writtenKey(step, holder.keys);
      if (key === undefined) break;
      [value, line] = [holder.value[key], holder.lines[holder.keys.indexOf(key)] ?? line];
    }
  }
  return line;
}

/** Text that was pasted from a web page is indented with non-breaking spaces. */
function withPlainSpaces(text: string): string {
  return text.replace(/^\ufeff/, '').replaceAll('\u00a0', ' ');
}

function inWords(code: string): string {
  return code.replace(/\B[A-Z]/g, ' $&').toLowerCase();
}
