// Expands bash's words as far as the line itself tells.
import {
  forEachChild,
  type ParameterExpansionPart,
  type ParsedScript,
  type SyntaxNode,
  type Word,
  type WordPart,
} from 'unbash';
import { blur, UNKNOWN } from '../words';
import { valueOf, type Listener, type Scope } from './scope';

export interface Expansion {
  scope: Scope;
  listener: Listener;
  /** Reads the commands of a substitution, and returns what they would print. */
  substitute(script: ParsedScript | undefined): string;
}

/** Where an unquoted value falls apart into words. */
const BREAK = '\uE002';
/** Ends a list of files, which may be empty: `$(find …)/*` can be `/*`. */
const LIST_END = '\uE003';
const MAX_ALTERNATIVES = 256;
const NUMBERS = /^([?#$]|RANDOM|SECONDS|LINENO|E?UID)$/;

/** The arguments that a word becomes. */
export function fieldsOf(word: Word, context: Expansion): string[] {
  let fields = [''];
  for (const part of word.parts ?? [undefined]) {
    const endings = !part
      ? [word.value]
      : part.type === 'BraceExpansion'
        ? alternativesOf(part, context)
        : [valueOfPart(part, context, false)];
    const isTooMany = fields.length * endings.length > MAX_ALTERNATIVES;
    fields = fields.flatMap((start) => (isTooMany ? [UNKNOWN] : endings).map((ending) => start + ending));
  }
  return fields
    .flatMap((field) => field.split(BREAK))
    .map((field) => (field.endsWith(LIST_END) ? field.slice(0, -1) : field))
    .filter((field) => field !== '' || /["']/.test(word.text));
}

/** A word, or the body of a here-document, where it is not split. */
export function textOf(parts: readonly WordPart[] | undefined, plain: string, context: Expansion): string {
  return parts?.map((part) => valueOfPart(part, context, true)).join('') ?? plain;
}

/** Reads the substitutions anywhere inside something whose value does not matter. */
export function lookInside(node: SyntaxNode, context: Expansion): string {
  const found: string[] = [];
  forEachChild(node, (child) => {
    if (child.type === 'Script') found.push(context.substitute(child));
    else if (child.type === 'Word') found.push(textOf(child.parts, child.value, context));
    else found.push(lookInside(child, context));
  });
  refuseSubscripts(found, context.listener);
  return blur(...found);
}

/** Arithmetic runs a substitution that it finds in an array's index, even one that was quoted. */
export function refuseSubscripts(values: string[], listener: Listener): void {
  const hasOne = (value: string): boolean => /\w\[/.test(value) && /\$\(|`/.test(value);
  if (values.some(hasOne)) listener.unreadable('It may run a command from inside an index.');
}

function valueOfPart(part: WordPart, context: Expansion, isQuoted: boolean): string {
  const split = (value: string): string => (isQuoted ? value : value.replace(/[ \t\n]+/g, BREAK));
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
      return part.value;
    case 'AnsiCQuoted':
      return part.value.split('\0')[0] ?? '';
    case 'Glob':
      lookInside(part, context);
      return /[$`]/.test(part.text) ? '?' : part.value;
    case 'DoubleQuoted':
    case 'LocaleString':
      return textOf(part.parts, '', context);
    case 'SimpleExpansion':
      return split(variable(part.text.slice(1), context));
    case 'ParameterExpansion':
      return split(parameter(part, context));
    case 'CommandExpansion': {
      const output = context.substitute(part.script).replace(/\n$/, '');
      return split(output.includes('*') ? output + LIST_END : output);
    }
    case 'ProcessSubstitution':
      // An empty one becomes no text at all.
      if (part.script?.commands.length === 0) return UNKNOWN;
      return `/dev/fd/63${context.substitute(part.script).replace(/[^\uE001]+/g, '')}`;
    case 'ArithmeticExpansion':
      lookInside(part, context);
      return '0';
    case 'ExtendedGlob':
      // zsh, which Claude Code uses where it is the user's shell, can run commands from such a pattern.
      context.listener.unreadable(`MPL does not read the pattern ${part.text}.`);
      return lookInside(part, context);
    case 'BraceExpansion':
      return part.parts ? lookInside(part, context) : part.text;
  }
}

function variable(name: string, { scope, listener }: Expansion): string {
  if (name === '!') return '%1';
  return NUMBERS.test(name) ? '0' : valueOf(name, scope, listener);
}

function parameter(part: ParameterExpansionPart, context: Expansion): string {
  const { operation, prefix, index } = part;
  const value = variable(part.parameter, context);
  const rest = blur(value, lookInside(part, context));
  const isPlain = /^(\w+|[-?#$!@*])$/.test(part.parameter) && prefix !== '!';
  if (!isPlain || (operation && (/^(Transform|Unknown)$/.test(operation.type) || operation.operator.endsWith('='))))
    context.listener.unreadable(`MPL does not read ${part.text}.`);
  if (prefix === '#') return '0';
  if (index) return rest;
  if (!operation || (operation.type === 'Default' && value !== '' && !operation.operator.endsWith('+'))) return value;
  const ending =
    operation.type === 'Remove' && operation.operator.startsWith('%') && !operation.operand.parts
      ? operation.operand.value
      : '';
  return ending !== '' && value.endsWith(ending) ? value.slice(0, -ending.length) : rest;
}

function alternativesOf(part: Extract<WordPart, { type: 'BraceExpansion' }>, context: Expansion): string[] {
  const inner = part.text.slice(1, -1);
  if (part.parts || /[{}\\]/.test(inner)) return [lookInside(part, context)];
  // The ends of a range of numbers stand for all of it.
  return /^\d+\.\.\d+$/.test(inner) ? inner.split('..') : inner.includes(',') ? inner.split(',') : [UNKNOWN];
}
