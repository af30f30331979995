// Walks a PowerShell line. Whatever calls .NET directly is beyond the guard.
import { writes } from '../effects';
import { onDisk, readParameters } from '../programs/cmdlets';
import { blur, DOWNLOADED, UNKNOWN } from '../words';
import { parsePowerShell, type Piece, type Stage, type Statement, type Word } from './powershell-syntax';
import { variableName, wordValue } from './powershell-words';
import {
  chain,
  changeFolder,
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

const KEYWORD = /^(if|elseif|else|try|catch|finally|while|do|until)$/i;
const EXPRESSION = /^([$'"({[!@-]|\d+(\.\.\d+)?$)/;
/** Variables with their properties, numbers and operators: nothing that assigns, or names a type. */
const OPERAND = /^(\$[\w:?]+\b|\$\?|\.\w+\b|\[\d+\]|\d+\b|-[a-z]+\b|\.\.|[,!*/%]|\+(?!\+)|-(?!-))+$/i;
const PLAIN_METHOD = /\.(trim(start|end)?|to(string|lower|upper)|(starts|ends)with|contains|split|substring)$/i;
const MOVES = /^(cd|chdir|sl|set-location|pushd|push-location)$/i;

export function readPowerShell(text: string, scope: Scope, listener: Listener): void {
  const { statements, isWhole } = parsePowerShell(text);
  // PowerShell takes typographic quotes and dashes as the plain ones.
  if (!isWhole || /[\u2013-\u2015\u2018-\u201e]|[^\S \t\n]|\s--%/.test(text))
    listener.unreadable('MPL cannot parse it.');
  new PowerShellReader(listener).read(statements, scope);
}

class PowerShellReader {
  constructor(private readonly listener: Listener) {}

  read(statements: Statement[], scope: Scope): Outcome {
    const chains: Statement[][] = [];
    for (const statement of statements)
      if (statement.joint) chains.at(-1)?.push(statement);
      else chains.push([statement]);
    return sequence(chains, scope, (links, start) =>
      links.reduce(
        (before, link) =>
          link.joint ? chain(before, link.joint, start, (at) => this.statement(link, at)) : this.statement(link, start),
        unchanged(start),
      ),
    );
  }

  private statement({ assignment, stages }: Statement, scope: Scope): Outcome {
    this.listener.step();
    const outcome = stages.reduce(
      (before, stage) => this.stage(stage, ended(before) ?? scope, before.output),
      unchanged(scope, ''),
    );
    if (assignment === undefined) return outcome;
    const [, written = '', operator] = /^([$\w:]+) *([^=]?)/.exec(assignment) ?? [];
    const name = variableName(written);
    const value = operator ? blur(outcome.output) : outcome.output;
    if (name.startsWith('ENV:')) this.listener.apply([{ kind: 'set', name: name.slice(4), value }], scope.folders);
    else if (/:|^PSDEFAULT/.test(name)) this.beyond(written);
    return unchanged(withVariable(ended(outcome) ?? scope, name, value));
  }

  private stage({ words, outputs }: Stage, scope: Scope, input: string): Outcome {
    const files = outputs.map((word) => this.word(word, scope, '').output).filter((file) => file !== '');
    this.listener.apply(writes(...files.map(onDisk)), scope.folders);
    const [first = { source: '' }, ...rest] = words.flat();
    if (/^foreach$/i.test(first.source) && rest[0]?.source.startsWith('(')) return this.forEach(rest, scope);
    if (KEYWORD.test(first.source)) {
      for (const { source } of rest) if (!/^[({]/.test(source) && !KEYWORD.test(source)) this.beyond(source);
      const maybe = (start: Scope): Scope =>
        rest.reduce((at, { body = [] }) => either(at, ended(this.read(body, at))) ?? at, start);
      return unchanged(/^(while|do|until)$/i.test(first.source) ? repeated(scope, maybe) : maybe(scope));
    }
    if (/^exit$/i.test(first.source) && rest.every(({ body }) => !body))
      return { passed: undefined, failed: undefined, output: '' };
    if (!EXPRESSION.test(first.source)) return this.command(words, scope, input);
    for (const { source, body } of words.flat())
      if (!body && !/^@?['"]/.test(source) && !OPERAND.test(source)) this.beyond(source);
    const values = sequence(words, scope, (word, at) => this.word(word, at, input));
    return { ...values, output: values.output.replaceAll(',', '\n') };
  }

  private command(parts: Word[], start: Scope, input: string): Outcome {
    const words: string[] = [];
    let scope = start;
    for (const part of /^[&.]$/.test(parts[0]?.[0]?.source ?? '') ? parts.slice(1) : parts) {
      const outcome = this.word(part, scope, input);
      scope = ended(outcome) ?? scope;
      const values = /^@?["']/.test(part[0]?.source ?? '') ? [outcome.output] : outcome.output.split('\n');
      const isListed = words.length > 1 && (words.at(-1)?.endsWith(',') || outcome.output.startsWith(','));
      words.push(...(isListed ? [`${words.pop()}${values.join(',')}`] : values));
    }
    const [name = '', ...args] = words;
    if (/^(popd|pop-location)$/i.test(name))
      return changeFolder(
        withVariable(scope, 'STACK', UNKNOWN),
        scope.variables.get('STACK') ?? UNKNOWN,
        this.listener,
      );
    if (MOVES.test(name)) {
      const [target = '~'] = readParameters(args).get('path literalpath', 0, 1);
      const here = scope.folders.length === 1 ? (scope.folders[0] ?? UNKNOWN) : UNKNOWN;
      const from = /^push/i.test(name) ? withVariable(scope, 'STACK', here) : scope;
      return changeFolder(from, input !== '' || /^[-+]$/.test(target) ? UNKNOWN : onDisk(target), this.listener);
    }
    if (args.some((arg) => /^-(ov|pv|ev|outv\w*|pipelinev\w*|errorv\w*|variable)(:|$)/i.test(arg)))
      this.listener.unreadable('It sets a variable through a parameter.');
    return unchanged(scope, this.listener.run('powershell', words, scope.folders, input));
  }

  private forEach([header, block, ...strays]: Piece[], scope: Scope): Outcome {
    const [{ stages: [first, ...others] = [] } = {}, ...more] = header?.body ?? [];
    const [variable, keyword, ...words] = first?.words ?? [];
    if (!block?.body || strays.length + more.length > 0 || !/^in$/i.test(keyword?.[0]?.source ?? ''))
      this.beyond('foreach');
    const values = this.statement({ stages: [{ words, outputs: first?.outputs ?? [] }, ...others] }, scope).output;
    const name = variableName(variable?.[0]?.source ?? '');
    const pass = (at: Scope, value: string): Scope | undefined =>
      ended(this.read(block?.body ?? [], withVariable(at, name, value)));
    return unchanged(repeated(scope, (at) => either(...values.split('\n').map((value) => pass(at, value)))));
  }

  private word(pieces: Word, start: Scope, input: string): Outcome {
    const source = pieces.map((piece) => piece.source).join('');
    // What follows a leading string or bracket is a member of it, or else another word.
    const isSplit = /^['"(]|^[$@]\(/.test(source) && /^[^,.[]|^\.\W/.test(pieces[1]?.source ?? '');
    const calls = pieces.filter((_, index) => pieces[index + 1]?.source.startsWith('(')).map((piece) => piece.source);
    if (isSplit || calls.some((call) => !PLAIN_METHOD.test(call) && !/^!$|,$/.test(call))) this.beyond(source);
    if (!pieces.some(({ body }) => body)) return unchanged(start, wordValue(source, start, this.listener));

    const outcome = sequence(
      pieces.filter(({ body }) => body),
      start,
      ({ source: text, body = [] }, scope) => {
        if (!text.startsWith('{')) return this.read(body, scope);
        const item = input === '' || input.includes('\n') ? blur(input) : input;
        return unchanged(repeated(withVariable(scope, '_', item), (at) => ended(this.read(body, at))));
      },
    );
    for (const piece of pieces)
      if (!piece.source.startsWith("'") && !/^[$@]?[({]/.test(piece.source))
        wordValue(piece.source, start, this.listener);
    const keepsValue =
      /^[$@]?\(/.test(source) && pieces.slice(1).every((piece) => /^\.(fullname|path)$/i.test(piece.source));
    const output = /\.download\w+\(/i.test(source) ? DOWNLOADED : keepsValue ? outcome.output : blur(outcome.output);
    return unchanged(ended(outcome) ?? start, output);
  }

  private beyond(source: string): void {
    this.listener.unreadable(`MPL does not follow ${source.slice(0, 60)}.`);
  }
}
