import { homedir } from 'node:os';
import { childrenOf, loadParser, type SyntaxNode as Node } from '../system/syntax';

/** Undefined stands for a word that only the shell can work out, such as `$HOME`. */
type Word = string | undefined;

/** All that a command line would do, as far as that can be read without running it. */
export interface Script {
  commands: Word[][];
  reads: Word[];
  writes: Word[];
  /** The folder of a leading `cd`, which holds for all the rest. */
  folder: string | undefined;
  /** False if any part is beyond this reader. What it did read is still listed. */
  understood: boolean;
}

const MAX_CHARACTERS = 20_000;
const MAX_DEPTH = 200;
const GROUPS = new Set(['program', 'list', 'pipeline', 'redirected_statement', 'subshell', 'negated_command']);
// bash joins a continued line and ends a word differently from the grammar, so these are never trusted.
const MISREAD = /\\\r?\n|[^\P{Cc}\t\n]|[^\S \t\n]/u;

export async function readScript(commandLine: string): Promise<Script> {
  const script: Script = { commands: [], reads: [], writes: [], folder: undefined, understood: false };
  if (commandLine.length > MAX_CHARACTERS) return script;
  (await loadParser('bash'))(commandLine, (root) => {
    script.understood = !root.hasError && !MISREAD.test(commandLine);
    visit(root, script, 0);
  });
  const [name, folder, ...more] = script.commands[0] ?? [];
  if (name === 'cd' && folder !== undefined && more.length === 0 && /^\s*cd [^;&|<>\n]+&&/.test(commandLine)) {
    script.folder = folder;
    script.commands.shift();
  }
  return script;
}

function visit(node: Node, script: Script, depth: number): void {
  if (depth > MAX_DEPTH) {
    script.understood = false;
    return;
  }
  const children = childrenOf(node);
  if (node.type === 'command') {
    const words = children.filter((child) => child.type !== 'file_redirect');
    script.commands.push(words.map(wordOf));
  } else if (node.type === 'file_redirect') {
    readRedirect(children, script);
  } else if (GROUPS.has(node.type)) {
    if (children.some((child) => child.type === '&')) script.understood = false;
  } else if (node.type !== 'comment' && node.type !== 'file_descriptor' && wordOf(node) === undefined) {
    script.understood = false;
  }
  // Words are visited too: a substitution inside one holds commands of its own.
  for (const child of children) if (child.isNamed) visit(child, script, depth + 1);
}

function readRedirect(children: Node[], script: Script): void {
  const [operator, target, ...strays] = children.filter((child) => child.type !== 'file_descriptor');
  // The grammar hangs `b` of `cat >x b` on the redirection, where bash gives it to the command.
  if (!target || strays.length > 0) script.understood = false;
  const word = target && wordOf(target);
  const copiesDescriptor = operator?.type.endsWith('&') && /^\d$/.test(word ?? '');
  if (!copiesDescriptor && word !== '/dev/null') (operator?.type === '<' ? script.reads : script.writes).push(word);
}

function wordOf(node: Node): Word {
  const { text } = node;
  const parts = (): Word[] => childrenOf(node).map(wordOf);
  switch (node.type) {
    case 'word':
    case 'number':
      if (/^~(\/|$)/.test(text)) return homedir() + text.slice(1);
      // Braces and `~user` expand to other paths, and so can a glob that starts with a dot.
      return /^~|[{}$`]|(^|\/)\.[*?[]/.test(text) ? undefined : text.replace(/\\(.)/g, '$1');
    case 'raw_string':
      return text.slice(1, -1);
    case 'string':
      return node.namedChildren.every((child) => child?.type === 'string_content')
        ? text.slice(1, -1).replace(/\\([$`"\\])/g, '$1')
        : undefined;
    case 'string_content':
      return text;
    case 'command_name':
    case 'concatenation': {
      const words = parts();
      return words.includes(undefined) ? undefined : words.join('');
    }
    default:
      return undefined;
  }
}
