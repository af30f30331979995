// A source file as its tests and their statements, in a form that formatting and comments do not change.
import { childrenOf, tokensOf, type SyntaxNode } from '../../system/syntax';

export interface Statement {
  /** Its tokens, after those of the conditions, loops and callbacks that it is inside. */
  key: string;
  /** Its own tokens. */
  words: string;
  kind: 'header' | 'row' | 'declaration' | 'other';
  line: number;
  endLine: number;
}

export interface Block {
  kind: 'test' | 'helper';
  title: string;
  line: number;
  endLine: number;
  statements: Statement[];
}

export interface Outline {
  blocks: Block[];
  /** Statements that are in no function: tables, constants, hooks. */
  rest: Statement[];
  imports: Statement[];
  /** First and last lines of what only tests compile. */
  testRanges: [number, number][];
}

export const ASSERTION =
  /assert|expect|should|\bt \. (Error|Fatal|Fail|is|true|deepEqual|equal|throws)|\brequire \.|\braises\b|\bverify|\bthrow\b/i;

const BODY = /^(statement_block|block|class_body|declaration_list|statement_list)$/;
const TABLE = /^(array|list|literal_value|array_expression|array_initializer)$/;
const FUNCTION = /^(function_(definition|declaration|item)|method_declaration)$/;
const GROUP = /^(class_(definition|declaration)|mod_item)$/;
const DECLARATION = /declaration$|^short_var_declaration$|_item$/;
const IMPORT = /^(import_\w+|future_import_statement|use_declaration|package_(clause|declaration))$/;
const CALLBACK = /^(arrow_function|function_expression|func_literal)$/;
const PARAMETERS = /^(formal_parameters|parameters|parameter_list)$/;
const STYLE = new Set([
  ';',
  ',',
  '(',
  ')',
  'const',
  'let',
  'var',
  'async',
  'function',
  '=>',
  'export',
  'public',
  'pub',
]);
const MAX_DEPTH = 100;

interface Place {
  outline: Outline;
  into: Statement[];
  guards: string;
  depth: number;
}

export function outlineOf(root: SyntaxNode): Outline {
  const outline: Outline = { blocks: [], rest: [], imports: [], testRanges: [] };
  readBody(root, { outline, into: outline.rest, guards: '', depth: 0 });
  return outline;
}

function readBody(body: SyntaxNode, place: Place): void {
  let attributes: SyntaxNode[] = [];
  for (const node of childrenOf(body)) {
    if (!node.isNamed || node.type.endsWith('comment') || place.depth > MAX_DEPTH) continue;
    // Rust's attributes stand beside what they mark.
    if (node.type === 'attribute_item') {
      attributes.push(node);
      continue;
    }
    if (node.type === 'statement_list') readBody(node, place);
    else if (TABLE.test(body.type)) addStatement(node, 'row', place);
    else readStatement(node, attributes, place);
    attributes = [];
  }
}

function readStatement(node: SyntaxNode, attributes: SyntaxNode[], place: Place): void {
  const inner = node.childForFieldName('definition') ?? node.childForFieldName('declaration') ?? node;
  const marks = attributes.map(({ text }) => text.replace(/\s/g, '')).join(' ');
  const isTestOnly = /#\[(cfg\(test\)|(\w+::)?test\b)/.test(marks);
  if (isTestOnly) place.outline.testRanges.push([linesOf(attributes[0] ?? node).line, linesOf(node).endLine]);
  const name = inner.childForFieldName('name');

  if (IMPORT.test(node.type) || /^(const|let|var) [^=]+= *require\([^)]*\)[\w.]*;?$/.test(node.text.slice(0, 500))) {
    addStatement(node, 'other', { ...place, into: place.outline.imports });
  } else if (name && FUNCTION.test(inner.type)) {
    const annotations = node.text.slice(0, name.startIndex - node.startIndex);
    const isTest = isTestOnly || /@\w*Test\b/.test(annotations) || /^(test|Test(?!Main)|Example)/.test(name.text);
    addBlock(node, { kind: isTest ? 'test' : 'helper', title: name.text }, [name], marks, place);
  } else if (name && GROUP.test(inner.type)) {
    // What is said of a class or module, such as that it is skipped, is said of each test in it.
    const guards =
      place.guards +
      marks +
      shapeOf(node, [name])
        .words.replace(/\bclass\b|\bmod\b|\{\}|:/g, '')
        .trim();
    const body = inner.childForFieldName('body');
    if (body) readBody(body, { ...place, guards, depth: place.depth + 1 });
  } else if (!readTestCall(node, place)) {
    const isDocstring = node.type === 'expression_statement' && node.firstChild?.type === 'string';
    if (!isDocstring) addStatement(node, DECLARATION.test(node.type) ? 'declaration' : 'other', place);
  }
}

/** `it('title', () => {})`, `describe(…)` and Go's `t.Run(…)`. False if the statement is none of them. */
function readTestCall(node: SyntaxNode, place: Place): boolean {
  const expression = node.type === 'expression_statement' ? node.firstNamedChild : null;
  const call = expression?.type === 'await_expression' ? expression.firstNamedChild : expression;
  const callee = call?.type === 'call_expression' ? call.childForFieldName('function') : null;
  const [title, ...others] = call?.childForFieldName('arguments')?.namedChildren ?? [];
  const callback = others.find((argument) => argument && CALLBACK.test(argument.type));
  if (!callee || !title || !callback) return false;
  const body = callback.childForFieldName('body');
  if (/^(describe|suite|context)$/.test(callee.text) && others.length === 1 && body && BODY.test(body.type)) {
    readBody(body, { ...place, depth: place.depth + 1 });
    return true;
  }
  if (!/^[xf]?(it|test|specify)\b|\.(test|it|Run)$/.test(callee.text)) return false;
  const text = tokensOf(title)
    .map((token) => token.text)
    .join('');
  addBlock(
    node,
    { kind: 'test', title: text },
    /^(it|test|specify)$/.test(callee.text) ? [title, callee] : [title],
    '',
    place,
  );
  return true;
}

function addBlock(
  node: SyntaxNode,
  named: Pick<Block, 'kind' | 'title'>,
  leftOut: SyntaxNode[],
  marks: string,
  place: Place,
): void {
  const { words, nested } = shapeOf(node, leftOut, PARAMETERS);
  const header: Statement = {
    key: `${place.guards} ${marks} ${words}`,
    words: `${marks} ${words}`,
    kind: 'header',
    ...linesOf(node),
  };
  const statements = [header];
  place.outline.blocks.push({ ...named, ...linesOf(node), statements });
  for (const body of nested) readBody(body, { ...place, into: statements, guards: '', depth: place.depth + 1 });
}

function addStatement(node: SyntaxNode, kind: Statement['kind'], place: Place): void {
  const { words, nested } = shapeOf(node, []);
  const key = `${place.guards} ${words}`;
  place.into.push({ key, words, kind, ...linesOf(node) });
  for (const body of nested) readBody(body, { ...place, guards: key.slice(-300), depth: place.depth + 1 });
}

/** A node's own tokens, and the bodies and tables inside it, which are read as statements of their own. */
function shapeOf(node: SyntaxNode, leftOut: SyntaxNode[], ignored?: RegExp): { words: string; nested: SyntaxNode[] } {
  if (BODY.test(node.type)) return { words: '{}', nested: [node] };
  // A row added to a table is one more case. One added to what an assertion expects is another assertion.
  const hasTables =
    !TABLE.test(node.parent?.type ?? '') && !ASSERTION.test(node.text.slice(0, 40).replaceAll('.', ' . '));
  const nested: SyntaxNode[] = [];
  const tokens = tokensOf(node, (part) => {
    if (leftOut.some(({ id }) => id === part.id) || ignored?.test(part.type)) return true;
    const isNested = BODY.test(part.type) || (hasTables && TABLE.test(part.type));
    if (isNested) nested.push(part);
    return isNested;
  });
  const words = tokens.flatMap(({ kind, text }) =>
    kind === 'string' ? [JSON.stringify(text)] : kind === 'code' && !STYLE.has(text) && text.trim() ? [text] : [],
  );
  return { words: words.join(' '), nested };
}

function linesOf({ startPosition, endPosition }: SyntaxNode): { line: number; endLine: number } {
  return {
    line: startPosition.row + 1,
    endLine: Math.max(startPosition.row + 1, endPosition.row + (endPosition.column > 0 ? 1 : 0)),
  };
}
