// Reads the commands in VERIFICATION.md.
import type { Code, Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { Check } from '../core/gates';
import { PROJECT_FILES } from '../core/project-files';
import { markdownLines } from '../core/saved-markdown';
import { inFolder } from '../core/source-tree';
import { hasPlaceholder, isRunnable, kindOf, startsWithProgram } from './command-kinds';
import { readCommandLine } from './config';

const MAX_COMMAND_CHARACTERS = 2000;
const SHELL = /^((ba|z|fi)?sh|shell(script)?|powershell|pwsh|ps1?|cmd|bat(ch)?)$/i;
const MAYBE_SHELL = /^(|te?xt|plain(text)?|console|terminal|(sh|shell|bash)-?session)$/i;
const PROMPTS = [/^(\$|%|❯|PS( [^>]*)?>|[A-Z]:\\[^>]*>) /, /^> /];
const ENTERING = /^cd ("[^"]+"|'[^']+'|\$\([^)]*\)|<[^>]*>|[^\s&;]+) ?(?:$|(?:&&|;) ?(.*))/;
/** In a shell's block: a program's name, and not "42 passing", "PASS a.test.js" or "ok  pkg  0.1s". */
const LIKE_A_COMMAND = /^(?!ok |test result)(\w+=\S+ )*([a-z.][\w./\\+-]*|[A-Z][a-z]+-[A-Z]\w+)( |$)/;
const ONLY_SETS_UP = /^(export|set|unset|source|\.) [^&;]*$/;

export interface DocCommand {
  command: string;
  /** From the repository's root. */
  folder: string;
  line: number;
  kind: Check['kind'] | undefined;
  /** False for what never ends, changes files, is a pattern to fill in, or is only a part of a script. */
  isRunnable: boolean;
}

/** Every shell command that the doc names, in order, as often as it is named. */
export function commandsInDoc(markdown: string): DocCommand[] {
  // The parser takes quadratic time over many lists, so it is not told of them. What they indent must not pass for code.
  const lines = markdownLines(markdown, PROJECT_FILES.verification).map((line) =>
    line
      .replace(/^\s+(?=[-*+]\s|\d+\.\s|~~~|#|<!--|\S[^`]*`)|^\s+(?=`)/, '')
      .replace(/^([-*+]|\d+\.)\s+(?=```|<!--)/, '')
      .replace(/^( *>){10,}/, '>'),
  );
  return commandsIn(fromMarkdown(lines.join('\n'), { extensions: [{ disable: { null: ['list'] } }] }), lines);
}

/** The commands that are recognised as a build, a type check, a linter or tests. */
export function checksInDoc(markdown: string): Check[] {
  const checks = new Map<string, Check>();
  for (const { command, folder, kind, isRunnable } of commandsInDoc(markdown))
    if (kind && isRunnable) checks.set(`${kind}\n${folder}\n${command}`, { kind, ...readCommandLine(command), folder });
  // `npm test -- one.test.js` beside `npm test` is an example, and not a second suite.
  const extendsAnother = (key: string): boolean =>
    Array.from(key.matchAll(/ /g)).some(({ index }) => checks.has(key.slice(0, index)));
  return [...checks].flatMap(([key, check]) => (extendsAnother(key) ? [] : [check]));
}

function commandsIn(node: Nodes, source: string[]): DocCommand[] {
  const line = node.position?.start.line ?? 1;
  if (node.type === 'code') return commandsInBlock(node, /```|~~~/.test(source[line - 1] ?? '') ? line + 1 : line);
  if (node.type !== 'inlineCode')
    return 'children' in node ? node.children.flatMap((child) => commandsIn(child, source)) : [];
  const found = commandOf(tidied(node.value).replace(/^[$>] /, ''), '', line);
  // In a sentence, one word is a tool's name.
  const isNamed = found.command.includes(' ') || /^pytest$|[/\\]/.test(found.command) || found.folder !== '';
  return isNamed && startsWithProgram(found.command) ? [found] : [];
}

function commandsInBlock({ lang, value }: Code, firstLine: number): DocCommand[] {
  const isShell = SHELL.test(lang ?? '');
  if (!isShell && !MAYBE_SHELL.test(lang ?? '')) return [];
  const lines = joinedLines(value, firstLine);
  // From npm's banner, "> name@1.0.0 test", on, all is output.
  const banner = lines.findIndex(({ text }) => /^> \S+@\S* /.test(text));
  const hasPrompt = (prompt: RegExp): boolean => lines.some(({ text }) => prompt.test(text));
  const prompt = PROMPTS.slice(0, banner < 0 ? 2 : 1).find(hasPrompt);
  const commands: DocCommand[] = [];
  let [folder, depth] = ['', 0];
  let quotedUntil: string | undefined;
  for (const { text, line } of prompt || banner < 0 ? lines : lines.slice(0, banner)) {
    if (quotedUntil !== undefined) {
      if (text === quotedUntil) quotedUntil = undefined;
      continue;
    }
    if (prompt && !prompt.test(text)) continue;
    const written = prompt ? text.replace(prompt, '') : text;
    quotedUntil = /<<-? ?['"]?(\w+)/.exec(written)?.[1];
    if (/^(fi|done|esac)\b/.test(written)) depth = Math.max(0, depth - 1);
    if (isShell && /^(if|for|while|until|case) /.test(written) && !/; ?(fi|done|esac)$/.test(written)) depth++;
    if (/^(if|then|elif|else|fi|for|while|until|do|done|case|esac)\b(?!-)/.test(written)) continue;
    const [, entered, rest] = ENTERING.exec(written) ?? [];
    if (entered !== undefined && !rest) folder = folderAfter(folder, entered);
    const found = commandOf(written, folder, line);
    const isCommand =
      startsWithProgram(found.command) || ((isShell || prompt !== undefined) && LIKE_A_COMMAND.test(found.command));
    if (isCommand && !ONLY_SETS_UP.test(found.command))
      commands.push({ ...found, isRunnable: found.isRunnable && depth === 0 && quotedUntil === undefined });
  }
  return commands;
}

/** A `cd` on the command's own line starts from the root, as people mean it in a list of commands. */
function commandOf(written: string, around: string, line: number): DocCommand {
  const [, entered, rest = ''] = ENTERING.exec(written.replace(/^\((cd .*)\)$/, '$1')) ?? [];
  const [command, folder] = entered === undefined ? [written, around] : [rest, folderAfter('', entered)];
  if (command.length > MAX_COMMAND_CHARACTERS) return { command, folder, line, kind: undefined, isRunnable: false };
  const isInside = !/^(\.\.|~|\/|\w:)/.test(folder) && !hasPlaceholder(folder);
  return { command, folder, line, kind: kindOf(command), isRunnable: isInside && isRunnable(command) };
}

function folderAfter(folder: string, written: string): string {
  const entered = written.replace(/^["']|["']$/g, '').replaceAll('\\', '/');
  if (/^\/?path\/to|^\$\(git |^<[^>]*(repo|project|root)[^>]*>$/i.test(entered)) return '';
  if (/^(~|\/|\w:)/.test(entered)) return entered;
  return folder.startsWith('/') ? `/${inFolder(folder, entered)}` : inFolder(folder, entered);
}

function joinedLines(block: string, firstLine: number): { text: string; line: number }[] {
  const lines: { parts: string[]; line: number }[] = [];
  let goesOn = false;
  for (const [index, written] of block.split('\n').entries()) {
    const text = tidied(written);
    if (text === '') continue;
    if (!goesOn) lines.push({ parts: [], line: firstLine + index });
    lines.at(-1)?.parts.push(text.replace(/ ?\\$| `$/, ''));
    goesOn = /(\\| `|&&|\|)$/.test(text);
  }
  return lines.map(({ parts, line }) => ({ text: parts.join(' '), line }));
}

/** On one line, without its comment. */
function tidied(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/("[^"]*"|'[^']*')|(?:^| )#.*/g, '$1')
    .trim();
}
