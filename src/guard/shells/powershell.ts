// Walks a PowerShell line. Whatever calls .NET directly is beyond the guard.
import { childrenOf, type Parse, type SyntaxNode as Node } from '../../system/syntax';
import { writes } from '../effects';
import { onDisk, readParameters } from '../programs/cmdlets';
import { blur, DOWNLOADED, UNKNOWN } from '../words';
import { forGrammar, variableName, wordValue } from './powershell-words';
import {
  chain,
  changeFolder,
  either,
  repeated,
  sequence,
  unchanged,
  withVariable,
  type Listener,
  type Outcome,
  type Scope,
} from './scope';

/** What only holds other things, and runs them at most once. */
const HOLDERS =
  /_(literal|operator|clauses?|expression|list|body|block|condition|initializer|iterator|statement|name|entry|access|characters)$|^(comment|key_expression|hash_literal_body|command_argument_sep|pipeline_chain_tail)$/;
const BEYOND =
  /^(function|class|enum|trap|data|switch|param|type|cast|stop_parsing|parallel|sequence|inlinescript|attribute|(pre|post)_(in|de)crement)/;
const PLAIN_METHOD = /^(trim(start|end)?|to(string|lower|upper)|(starts|ends)with|contains|split|substring|indexof)$/i;
const MOVES = /^(cd|chdir|sl|set-location|pushd|push-location)$/i;

export function readPowerShell(text: string, scope: Scope, listener: Listener, parse: Parse): void {
  // PowerShell takes typographic quotes and dashes as the plain ones.
  if (/[\u2013-\u2015\u2018-\u201e]|[^\S \t\n]|(^|\s)--%|\S`\n|<#/.test(text))
    listener.unreadable('It holds marks that PowerShell reads in its own way.');
  parse(`${forGrammar(text)}\n`, (root) => {
    // The grammar starts a comment at a `#` inside a word, where PowerShell does not.
    const isMisread = root
      .descendantsOfType('comment')
      .some((comment) => comment && /[^\s;]/.test(text[comment.startIndex - 1] ?? ''));
    if (root.hasError || isMisread) listener.unreadable('MPL cannot parse it.');
    new PowerShellReader(text, listener).read(root, scope, '');
  });
}

class PowerShellReader {
  constructor(
    private readonly text: string,
    private readonly listener: Listener,
  ) {}

  read(node: Node, scope: Scope, input: string): Outcome {
    this.listener.step();
    const parts = childrenOf(node).filter((child) => child.isNamed && child.type !== 'comment');
    const read = (part: Node, at: Scope): Outcome => this.read(part, at, input);
    const maybe = (at: Scope): Scope =>
      parts.reduce((before, part) => either(before, ...ends(read(part, before))) ?? before, at);
    switch (node.type) {
      case 'program':
      case 'statement_list':
      case 'parenthesized_expression':
      case 'sub_expression':
      case 'command_name_expr':
        return sequence(
          parts.filter(({ type }) => type !== 'empty_statement'),
          scope,
          read,
        );
      case 'pipeline':
        return parts.reduce<Outcome>((before, part, index) => {
          if (part.type === 'pipeline_chain_tail') return before;
          return index === 0
            ? read(part, scope)
            : chain(before, parts[index - 1]?.text ?? '', scope, (at) => read(part, at));
        }, unchanged(scope));
      case 'pipeline_chain':
        return parts.reduce(
          (before, part, index) =>
            this.read(part, index === 0 ? scope : (either(...ends(before)) ?? scope), before.output),
          unchanged(scope, input),
        );
      case 'command':
        return this.command(node, scope, input);
      case 'assignment_expression':
        return this.assign(parts, scope);
      case 'redirection': {
        const target = node.descendantsOfType('redirected_file_name')[0]?.lastNamedChild;
        const file = target ? read(target, scope).output : '';
        if (file !== '') this.listener.apply(writes(onDisk(file)), scope.folders);
        return unchanged(scope);
      }
      case 'foreach_statement': {
        const [variable, list, body] = parts;
        if (!variable || !list || !body) return unchanged(scope);
        const name = variableName(this.source(variable));
        const values = read(list, scope).output.split('\n');
        return unchanged(
          repeated(scope, (at) =>
            either(...values.flatMap((value) => ends(read(body, withVariable(at, name, value))))),
          ),
        );
      }
      case 'while_statement':
      case 'do_statement':
      case 'for_statement':
        return unchanged(repeated(scope, maybe));
      case 'script_block_expression':
        return unchanged(
          repeated(withVariable(scope, '_', input.includes('\n') ? blur(input) : input || UNKNOWN), maybe),
        );
      case 'generic_token':
      case 'command_name':
      case 'command_parameter':
      case 'path_command_name':
      case 'variable':
      case 'integer_literal':
      case 'real_literal':
      case 'string_literal': {
        const inner = node
          .descendantsOfType('sub_expression')
          .flatMap((part) => (part ? read(part, scope).output : []));
        const source = this.source(node);
        if (inner.length === 0 && /^[^']/.test(source) && /(^|[^`])\$\(/.test(source))
          this.listener.unreadable('MPL cannot parse it.');
        return unchanged(scope, inner.length > 0 ? blur(...inner) : wordValue(source, scope, this.listener));
      }
      default:
        return this.other(node, parts, scope, input);
    }
  }

  private other(node: Node, parts: Node[], scope: Scope, input: string): Outcome {
    const member = parts.find(({ type }) => type === 'member_name')?.text ?? '';
    const isCall = node.type.startsWith('invokation');
    if (isCall ? !PLAIN_METHOD.test(member) : BEYOND.test(node.type) || !HOLDERS.test(node.type))
      this.listener.unreadable(`MPL does not follow ${this.source(node).slice(0, 60)}.`);
    const outputs: string[] = [];
    const after = parts.reduce((before, part) => {
      const outcome = this.read(part, before, input);
      outputs.push(outcome.output);
      return either(node.childCount === 1 ? undefined : before, ...ends(outcome)) ?? before;
    }, scope);
    if (/^download/i.test(member)) return unchanged(after, DOWNLOADED);
    const keepsValue = node.childCount === 1 || /^(fullname|path)$/i.test(member);
    if (node.type === 'array_literal_expression' && !keepsValue) return unchanged(after, outputs.join('\n'));
    return unchanged(after, keepsValue ? (outputs[0] ?? UNKNOWN) : blur(...outputs));
  }

  private command(node: Node, scope: Scope, input: string): Outcome {
    const flat = (parent: Node): Node[] =>
      childrenOf(parent).flatMap((child) =>
        /^(command_elements|foreach_command)$/.test(child.type) ? flat(child) : [child],
      );
    const words: string[] = [];
    let after = scope;
    let end = -1;
    for (const part of flat(node)) {
      if (part.text.trim() === '' || part.type === 'command_invokation_operator') continue;
      const outcome =
        part.isNamed && part.type !== 'command_argument_sep'
          ? this.read(part, after, input)
          : unchanged(after, part.text);
      after = either(...ends(outcome)) ?? after;
      if (part.type === 'redirection') continue;
      const values = /^["'@]/.test(this.source(part)) ? [outcome.output] : outcome.output.split('\n');
      const isJoined =
        words.length > 1 && (part.startIndex === end || words.at(-1)?.endsWith(',') || outcome.output.startsWith(','));
      words.push(...(isJoined ? [`${words.pop()}${values.join(',')}`] : values));
      end = part.endIndex;
    }
    const [name = '', ...args] = words;
    if (/^(popd|pop-location)$/i.test(name))
      return changeFolder(
        withVariable(after, 'OLDPWD', UNKNOWN),
        after.variables.get('OLDPWD') ?? UNKNOWN,
        this.listener,
      );
    if (MOVES.test(name))
      return changeFolder(
        after,
        onDisk(readParameters(args).get('path literalpath', 0, 1)[0] ?? '~').replace(/^[-+]$/, UNKNOWN),
        this.listener,
      );
    if (args.some((arg) => /^-(ov|pv|outv|pipelinev|variable|errorv|ev$)/i.test(arg)))
      this.listener.unreadable('It sets a variable through a parameter.');
    return unchanged(after, this.listener.run('powershell', words, after.folders, input));
  }

  private assign([target, operator, source]: Node[], scope: Scope): Outcome {
    const written = target ? this.source(target).trim() : '';
    const outcome = source ? this.read(source, scope, '') : unchanged(scope);
    const value = operator?.text === '=' ? outcome.output : blur(outcome.output);
    if (!/^\$(env:)?\w+$/i.test(written) || /^\$psdefault/i.test(written))
      this.listener.unreadable(`MPL does not follow a change to ${written}.`);
    const name = variableName(written);
    if (name.startsWith('ENV:')) this.listener.apply([{ kind: 'set', name: name.slice(4), value }], scope.folders);
    return unchanged(withVariable(either(...ends(outcome)) ?? scope, name, value));
  }

  private source({ startIndex, endIndex }: Node): string {
    return this.text.slice(startIndex, endIndex);
  }
}

function ends({ passed, failed }: Outcome): (Scope | undefined)[] {
  return [passed, failed];
}
