// Turns YAML as people type it into strict YAML, line for line, so that every line keeps its number.
import type { Problem } from './saved';

const FENCE = /^(```|~~~)/;
const KEY = /^(?:"[^"]*"|'[^']*'|[^\s"'#[{|>](?:[^:#]|:(?=\S)|(?<=\S)#)*):(?=\s|$)/;
const CHECKBOX = /^\[[ x]\]\s+(?=[^\s#])/i;
const BULLET = /^[-*+•](?=\s|$)[ \t]*/;

export function linesOf(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r\n?|\n/);
}

/** The lines that are YAML, without a title on top or a Markdown fence and the prose around that. */
export function bodyOf(lines: string[]): { start: number; end: number } | Problem {
  const [opening, closing = lines.length] = lines.flatMap((line, index) => (FENCE.test(line) ? [index] : []));
  if (opening === undefined) {
    const first = lines.findIndex((line) => /^\s*[[{]/.test(line) || isEntry(line.trimStart()));
    const title = lines.slice(0, Math.max(first, 0)).findLastIndex((line) => /^[^\s#%]/.test(line));
    return { start: title + 1, end: lines.length };
  }
  const stray = lines.findIndex(
    (line, index) =>
      (index < opening || index > closing) && (FENCE.test(line) || /^(\s+|\s*-\s+)[\w-]+:(\s|$)/.test(line)),
  );
  return stray < 0
    ? { start: opening + 1, end: closing }
    : { line: stray + 1, message: 'this is outside the code block that holds the rest' };
}

/** Spaces for tabs and `-` for other bullets. The further lines of a long text keep their own. */
export function strictLines(lines: string[], tabWidth: number): string[] {
  /** While a value may go on, the column that its lines stay right of. */
  let owner = Infinity;
  let margin: string | undefined;
  return lines.map((written) => {
    const line = written.replaceAll('\u00a0', ' ');
    const indent = /^[ \t]*/.exec(line)?.[0] ?? '';
    if (indent === line) return line.includes('\t') ? '' : line;
    let start = expanded(indent, tabWidth);
    if (start.length > owner) {
      margin ??= indent;
      if (indent.search(/\t|$/) > owner && !margin.includes('\t')) return line;
      const shared = indent.startsWith(margin) ? margin : indent;
      return expanded(shared, tabWidth) + line.slice(shared.length);
    }
    let rest = line.slice(indent.length);
    if (rest.startsWith('#')) return start + rest;
    const outer = start.length;
    let column = outer - 1;
    for (let bullet; (bullet = BULLET.exec(rest)?.[0]); rest = rest.slice(bullet.length)) {
      // In "- + 1" the plus is text.
      if (column >= outer && !bullet.startsWith('-')) break;
      column = start.length;
      start += `-${expanded(bullet.slice(1), tabWidth, column + 1)}`;
    }
    // A checkbox before a text is not YAML, and says nothing here.
    if (column >= outer && CHECKBOX.test(rest) && !KEY.test(rest.replace(CHECKBOX, '')))
      rest = rest.replace(CHECKBOX, '');
    const key = KEY.exec(rest)?.[0] ?? '';
    const hasValue = /^\s*(?:&\S+\s+)?[^\s#&]/.test(rest.slice(key.length)) && rest.trimEnd() !== '---';
    [owner, margin] = [hasValue ? (key ? start.length : column) : Infinity, undefined];
    return start + rest;
  });
}

function isEntry(text: string): boolean {
  return KEY.test(text) || BULLET.test(text);
}

function expanded(space: string, tabWidth: number, column = 0): string {
  let width = column;
  for (const character of space) width += character === '\t' ? tabWidth - (width % tabWidth) : 1;
  return ' '.repeat(width - column);
}
