// Walks a bash line in the order that it would run, keeping track of its folder and its variables.
import {
  parse,
  type Assignment,
  type Command,
  type For,
  type ParsedScript,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { reads, writes } from '../effects';
import { blur, isKnown, UNKNOWN } from '../words';
import { listsVariables, runBuiltin } from './bash-builtins';
import { fieldsOf, lookInside, refuseSubscripts, textOf, type Expansion } from './bash-words';
import {
  chain,
  either,
  ended,
  repeated,
  sequence,
  unchanged,
  withVariable,
  type Listener,
  type Outcome,
  type Scope,
} from './scope';

export function readBash(text: string, scope: Scope, listener: Listener): void {
  const reader = new BashReader(listener);
  const end = ended(reader.readText(text, scope, ''));
  for (const trap of end ? reader.traps.splice(0) : []) reader.readText(trap, end ?? scope, '');
}

class BashReader {
  /** They are read where they are set, and again at the end of the line. */
  readonly traps: string[] = [];
  /** The scopes at each `break` and `continue` of the loops that are being read. */
  private readonly jumps: Scope[] = [];

  constructor(private readonly listener: Listener) {}

  readText(text: string, scope: Scope, input: string): Outcome {
    return this.read(parse(text), scope, input);
  }

  private read(node: SyntaxNode, scope: Scope, input: string): Outcome {
    this.listener.step();
    const read = (part: SyntaxNode, at: Scope): Outcome => this.read(part, at, input);
    const after = (part: SyntaxNode, at: Scope): Scope | undefined => ended(read(part, at));
    switch (node.type) {
      case 'Script':
      case 'CompoundList': {
        const [error] = (node as ParsedScript).errors ?? [];
        if (error) this.listener.unreadable(`MPL cannot parse it: ${error.message}.`);
        return sequence(node.commands, scope, read);
      }
      case 'Statement':
        return node.background ? unchanged(scope, read(node.command, scope).output) : read(node.command, scope);
      case 'Subshell':
        return unchanged(scope, read(node.body, scope).output);
      case 'BraceGroup':
        return read(node.body, scope);
      case 'AndOr':
        return node.commands.reduce<Outcome>(
          (before, part, index) =>
            index === 0
              ? read(part, scope)
              : chain(before, node.operators[index - 1] ?? '', scope, (at) => read(part, at)),
          unchanged(scope),
        );
      case 'Pipeline': {
        const last = node.commands.reduce(
          (before, part) => this.read(part, scope, before.output),
          unchanged(scope, input),
        );
        // zsh runs the last command of a pipeline in the shell itself, and bash does not.
        return unchanged(either(node.commands.length > 1 ? scope : undefined, ended(last)) ?? scope, last.output);
      }
      case 'Redirected': {
        const streams = this.redirect(node.redirects, scope, input);
        return streams.filter(this.read(node.command, scope, streams.input));
      }
      case 'Command':
        return this.command(node, scope, input);
      case 'If': {
        const ends: (Scope | undefined)[] = [];
        let rest = scope;
        for (const { clause, then } of [node, ...node.elif]) {
          const { passed, failed } = read(clause, rest);
          ends.push(after(then, passed ?? rest));
          rest = failed ?? rest;
        }
        return unchanged(either(...ends, node.else ? after(node.else, rest) : rest) ?? scope);
      }
      case 'Case': {
        for (const word of [node.word, ...node.items.flatMap(({ pattern }) => pattern)])
          fieldsOf(word, this.at(scope, input));
        return unchanged(node.items.reduce((at, { body }) => either(at, after(body, at)) ?? at, scope));
      }
      case 'For':
        return unchanged(this.forEach(node, scope, input));
      case 'While':
        return unchanged(
          repeated(scope, (at) => {
            const tested = after(node.clause, at) ?? at;
            return either(tested, this.pass(node.body, tested, input));
          }),
        );
      case 'ArithmeticFor':
        lookInside({ ...node, body: { ...node.body, commands: [] } }, this.at(scope, input));
        return unchanged(repeated(scope, (at) => this.pass(node.body, at, input)));
      case 'TestCommand':
      case 'ArithmeticCommand':
        return unchanged(scope, lookInside(node, this.at(scope, input)));
      default:
        this.listener.unreadable(`MPL does not follow a ${node.type.toLowerCase()} of the shell.`);
        if (node.type === 'Function' || node.type === 'Select' || node.type === 'Coproc') read(node.body, scope);
        return unchanged(scope);
    }
  }

  private command(node: Command, scope: Scope, input: string): Outcome {
    const context = this.at(scope, input);
    const declared = node.args.filter((arg) => arg.type === 'Assignment');
    const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((arg) =>
      arg.type === 'Word' ? fieldsOf(arg, context) : [],
    );
    const streams = this.redirect(node.redirects, scope, input);
    const prefixes = node.prefix.filter((part) => part.type === 'Assignment');
    // `IFS= read` is how a loop takes whole lines, and holds for that command alone.
    const given = prefixes.filter(({ text }) => words[0] !== 'read' || text !== 'IFS=');
    const assigned = [...given, ...declared].reduce(
      (at, part) => this.assign(part, at, input, words.length > 0),
      scope,
    );
    if (words.length === 0) return unchanged(assigned, blur(streams.input));
    if (declared.length === 0 && listsVariables(words)) this.listener.run('bash', ['env'], scope.folders, '');
    if (words[0] === 'break' || words[0] === 'continue') this.jumps.push(scope);
    const outcome = runBuiltin(words, declared.length > 0 || words[0] === 'eval' ? assigned : scope, {
      listener: this.listener,
      input: streams.input,
      traps: this.traps,
      evaluate: (text, at) => this.readText(text, at, streams.input),
    });
    return streams.filter(outcome ?? unchanged(scope, this.listener.run('bash', words, scope.folders, streams.input)));
  }

  private assign(part: Assignment, scope: Scope, input: string, isExported: boolean): Scope {
    const { name, value, append, index } = part;
    const context = this.at(scope, input);
    const text =
      value.type === 'Word' && !append && !index
        ? textOf(value.parts, value.value, context)
        : lookInside(part, context);
    // The parser drops what touches the end of an array, where bash reads on.
    if (value.type === 'ArrayValue' || value.text.startsWith('('))
      this.listener.unreadable('MPL does not follow arrays.');
    refuseSubscripts([text], this.listener);
    this.listener.apply(
      [{ kind: 'set', name, value: isExported || /^[A-Z_]+$/.test(name) ? text : UNKNOWN }],
      scope.folders,
    );
    return withVariable(scope, name, text);
  }

  private forEach({ name, wordlist, body }: For, scope: Scope, input: string): Scope {
    const values = wordlist?.flatMap((word) => fieldsOf(word, this.at(scope, input))) ?? [UNKNOWN];
    this.listener.apply([{ kind: 'set', name: name.value, value: UNKNOWN }], scope.folders);
    refuseSubscripts(values, this.listener);
    return values.reduce((before, value) => {
      const pass = (at: Scope): Scope | undefined => this.pass(body, withVariable(at, name.value, value), input);
      return isKnown(value) && !/[*?[]|^\d+$/.test(value)
        ? (either(before, pass(before)) ?? before)
        : repeated(before, pass);
    }, scope);
  }

  private pass(body: SyntaxNode, scope: Scope, input: string): Scope | undefined {
    const earlier = this.jumps.length;
    return either(ended(this.read(body, scope, input)), ...this.jumps.slice(earlier));
  }

  private redirect(
    redirects: readonly Redirection[],
    scope: Scope,
    given: string,
  ): { input: string; filter(outcome: Outcome): Outcome } {
    const context = this.at(scope, given);
    let input = given;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') {
        if (!redirect.closing) this.listener.unreadable('Its here-document has no end.');
        input = textOf(redirect.body.parts, redirect.body.text, context);
      } else if (redirect.type === 'HereString') {
        input = textOf(redirect.target?.parts, redirect.target?.value ?? '', context);
      } else {
        const files = (redirect.target ? fieldsOf(redirect.target, context) : []).filter(
          (file) => !(redirect.operator.endsWith('&') && /^(\d+-?|-)$/.test(file)),
        );
        const isInput = redirect.operator === '<' || redirect.operator === '<&';
        this.listener.apply(isInput ? reads(...files) : writes(...files), scope.folders);
        if (redirect.operator.startsWith('<')) input = files[0] === '/dev/null' ? '' : blur(...files);
      }
    }
    const keepsOutput = redirects.every(
      ({ operator, descriptor }) =>
        operator.startsWith('<') || (descriptor?.type === 'FileDescriptor' && descriptor.value === 2),
    );
    const filter = ({ passed, failed, output }: Outcome): Outcome => ({
      passed,
      failed,
      output: keepsOutput ? output : blur(output),
    });
    return { input, filter };
  }

  private at(scope: Scope, input: string): Expansion {
    const substitute = (script: ParsedScript | undefined): string => {
      if (script) return this.read(script, scope, input).output;
      this.listener.unreadable('It is nested too deeply for MPL to follow.');
      return UNKNOWN;
    };
    return { scope, listener: this.listener, substitute };
  }
}
