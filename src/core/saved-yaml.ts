// YAML as people save it. Every value is read as text, so that the id 1.10 is not 1.1, unless the schema wants otherwise.
import { Composer, isCollection, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser, visit } from 'yaml';
import type { Document, Node, ScalarTag } from 'yaml';
import type * as z from 'zod';
import { messageOf } from './errors';
import { fit, givenTwice, MAX_DEPTH, MAX_PROBLEMS, tooLong, writtenKey } from './saved';
import type { Misfit, Parsed, Path, Problem, Saved, Unreadable } from './saved';
import { bodyOf, linesOf, strictLines } from './saved-yaml-lines';
import { knownKey } from './spelling';
import { oneLine } from './text';

const MAX_CHARACTERS = 1_000_000;
const TAB_WIDTHS = [2, 4, 8];
/** Lets a document be written although it, or a key of it, has no value. */
const NOTHING: ScalarTag = {
  tag: 'tag:yaml.org,2002:null',
  default: true,
  identify: (value) => value === null,
  resolve: () => null,
  stringify: () => '',
};

export interface ParsedYaml extends Parsed {
  /** To edit, and then to give to `rewriteYaml`. After `readYaml` its keys are spelt as the schema spells them. */
  document: Document;
}

/** See `fit` for what becomes of unknown keys. An empty file is an empty map, and one item stands for a list of one. */
export function readYaml<T>(text: string, schema: z.ZodType<T>): (Saved<T> & ParsedYaml) | Unreadable {
  const parsed = parseYaml(text);
  return 'problems' in parsed ? parsed : fitYaml(parsed, schema);
}

export function fitYaml<T>(parsed: ParsedYaml, schema: z.ZodType<T>): (Saved<T> & ParsedYaml) | Misfit {
  const respelt: [Node | undefined, string][] = [];
  const onRespelt = (path: Path, key: string): void => void respelt.push([nodeAt(parsed.document, path), key]);
  const saved = fit(parsed, schema, { isText: true, onRespelt });
  if ('problems' in saved) return saved;
  for (const [node, key] of respelt) if (isScalar(node) && knownKey(String(node.value), [key])) node.value = key;
  return { ...saved, document: parsed.document };
}

export function parseYaml(text: string): (ParsedYaml & { tabWidth: number }) | Unreadable {
  if (text.length > MAX_CHARACTERS) return tooLong(MAX_CHARACTERS);
  const lines = linesOf(text);
  const body = bodyOf(lines);
  if ('message' in body) return { problems: [body] };
  let fewest: Problem[] | undefined;
  // How wide a tab was in the writer's editor shows only in which width lines the entries up.
  for (const tabWidth of text.includes('\t') ? TAB_WIDTHS : TAB_WIDTHS.slice(0, 1)) {
    const parsed = parseStrict(strictLines(lines.slice(body.start, body.end), tabWidth).join('\n'), body.start);
    if (!('problems' in parsed)) return { ...parsed, tabWidth };
    if (!fewest || parsed.problems.length < fewest.length) fewest = parsed.problems;
  }
  return { problems: fewest ?? [] };
}

function parseStrict(source: string, linesAbove: number): ParsedYaml | Unreadable {
  const lineCounter = new LineCounter();
  const lineAt = (offset = 0): number => linesAbove + Math.max(1, lineCounter.linePos(offset).line);
  const refusal = (offset: number | undefined, message: string): Unreadable => ({
    problems: [{ line: lineAt(offset), message }],
  });
  // The parser is fed by hand, to stop it before deep nesting uses up the stack.
  const parser = new Parser(lineCounter.addNewLine);
  const tokens = [];
  lineCounter.addNewLine(0);
  for (const lexeme of new Lexer().lex(source)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) return refusal(parser.offset - 1, `it is nested more than ${MAX_DEPTH} deep`);
  }
  // The library's own search for repeated keys takes quadratic time.
  const composer = new Composer({ schema: 'failsafe', customTags: [NOTHING], uniqueKeys: false, logLevel: 'error' });
  const [document, second] = composer.compose([...tokens, ...parser.end()], true, source.length);
  if (!document || isCollection(second?.contents)) return refusal(second?.range[0], 'a second document starts here');
  const problems = document.errors.map(({ pos, message }) => ({
    line: lineAt(pos[0]),
    message: `this is not YAML (${oneLine(message, 200)})`,
  }));
  if (problems.length === 0)
    problems.push(...faultsOf(document, (node) => lineAt(node.range?.[0])).slice(0, MAX_PROBLEMS));
  if (problems.length > 0)
    return {
      problems: problems.filter(({ line }, index) => line !== problems[index - 1]?.line).slice(0, MAX_PROBLEMS),
    };
  try {
    const raw: unknown = document.toJS() || undefined;
    return { document, raw, lineOf: (path) => lineAt(nodeAt(document, path)?.range?.[0]) };
  } catch (error) {
    return refusal(0, messageOf(error));
  }
}

function faultsOf(document: Document, lineOf: (node: Node) => number): Problem[] {
  const problems: Problem[] = [];
  const anchors = new Set<string | undefined>();
  const complain = (node: Node, message: string): void => void problems.push({ line: lineOf(node), message });
  visit(document, {
    Alias(_, node, around) {
      if (around.some((outer) => isCollection(outer) && outer.anchor === node.source))
        complain(node, 'this alias is inside what it stands for');
      else if (!anchors.has(node.source))
        complain(node, `"*${oneLine(node.source, 60)}" is an alias in YAML. Put text that starts with * in quotes`);
    },
    Value(_, node) {
      anchors.add(node.anchor);
      const keys = new Set<unknown>();
      for (const { key } of isMap(node) ? node.items : [])
        if (isScalar(key) && keys.size === keys.add(key.value).size) complain(key, givenTwice(String(key.value)));
    },
  });
  return problems;
}

/** The item of a list, or the key of a map, at which a path ends or breaks off. */
function nodeAt(document: Document, path: Path): Node | undefined {
  let value: unknown = document.contents;
  let found = value;
  for (const step of path) {
    if (isSeq(value)) found = (value = value.items[Number(step)]) ?? found;
    else if (isMap(value) && typeof step === 'string') {
      const keys = value.items.map(({ key }) => String(key));
      const key = writtenKey(step, keys);
      const pair = key === undefined ? undefined : value.items[keys.indexOf(key)];
      [found, value] = [pair?.key ?? found, pair?.value];
    }
  }
  return isNode(found) ? found : undefined;
}
