// Finds the headings and the "Key: value" lines of pivot-points.md, however they were typed.
import type { Nodes } from 'mdast';
import type { Problem } from '../core/saved';

const MAX_LINE_CHARACTERS = 5000;
const POINT = /^[^a-z]*?(PP[\s_–-]*\d+)(?![\da-z])[\s:：.)*_–—-]*(.*)$/i;
const BULLET = /^[\s>]*(?:(?:[-+•]|\*(?!\*)|\d+[.)])\s*)?(?:\[[ x]\]\s*)?/i;
const FIELD = /^[*_`]*(\p{L}[\p{L}\p{M} \t_-]{0,40}?)[*_`]*\s*[:：](?:(?:\*\*|__)(?!\/)|[*_`](?=\s))?\s*(.*)$/u;
const FENCE = /^\s*(```|~~~)/;

export interface Field {
  /** Empty for a line that has none. */
  key: string;
  values: string[];
  line: number;
  isBulleted: boolean;
}

export interface Section {
  title: string;
  /** As in "PP-1: Title", if the section is a Pivot Point. */
  name: string | undefined;
  fields: Field[];
}

/** `takesList` says whether the lines below a key that has no value are its values. */
export async function outlineOf(
  written: string[],
  takesList: (key: string) => boolean,
): Promise<{ sections: Section[]; problems: Problem[] }> {
  const { fromMarkdown } = await import('mdast-util-from-markdown');
  const lines = written.map((line) => line.slice(0, MAX_LINE_CHARACTERS));
  const quotes = new Map(quotesIn(fromMarkdown(lines.map(withoutInlineMarkup).join('\n'))));
  let section: Section = { title: '', name: undefined, fields: [] };
  const [sections, problems] = [[section], [] as Problem[]];
  let pointLevel = Infinity;
  let list: { field: Field; indent: number } | undefined;
  for (let index = 0; index < lines.length; index++) {
    const line = (lines[index] ?? '').trimEnd();
    const end = quotes.get(index);
    if (end !== undefined) {
      const inside = lines.slice(index + 1, end + 1).filter((text) => text.trim() !== '');
      const isClosed = FENCE.test(line) ? FENCE.test(inside.at(-1) ?? '') : [line, ...inside].join().includes('-->');
      if (!isClosed && inside.some((text) => /^\s*#/.test(text) && POINT.test(text)))
        problems.push({ line: index + 1, message: 'this is never closed, and hides the Pivot Points below it' });
      if (FENCE.test(line) && list?.field.values.length === 0)
        list.field.values = inside.filter((text) => !/^\s*(```|~~~|# )/.test(text)).map((text) => text.trim());
      index = end;
      continue;
    }
    if (line === '') continue;
    const heading = headingOf(line, lines[index + 1] ?? '');
    if (heading) {
      const [, id, words = ''] = POINT.exec(heading.title) ?? [];
      const name = id && `${id.replace(/\D+/, 'PP-')}${words && `: ${words.replace(/(\*+|__)$/, '').trim()}`}`;
      // A lower heading is a part of its Pivot Point, unless it is numbered like the next one.
      if (name || heading.level <= pointLevel || (heading.level <= 3 && /\d/.test(heading.title))) {
        sections.push((section = { title: heading.title, name, fields: [] }));
        pointLevel = name ? heading.level : Infinity;
      }
      list = undefined;
      continue;
    }
    const marker = BULLET.exec(line)?.[0] ?? '';
    const [indent, isBulleted] = [line.replaceAll('\t', '    ').search(/\S/), /[^\s>]/.test(marker)];
    const text = line.slice(marker.length).replace(/\s<!--.*-->$/, '');
    const row = /^[\s|:-]+$/.test(lines[index + 1] ?? '') ? null : /^\|([^|]+)\|(.+)\|$/.exec(text);
    const [, key = '', value = text] = FIELD.exec(row ? `${row[1]?.trim()}: ${row[2]}` : text) ?? [];
    const isBelow = list && (indent > list.indent || (isBulleted && !list.field.isBulleted && key === ''));
    if (list && isBelow && !takesList(key)) list.field.values.push(text);
    else {
      const field = { key, values: value.trim() ? [value.trim()] : [], line: index + 1, isBulleted };
      section.fields.push(field);
      list = takesList(key) && /^$|,$/.test(value.trim()) ? { field, indent } : undefined;
    }
    if (written[index] !== lines[index] && (list || takesList(key)))
      problems.push({ line: index + 1, message: `it is longer than ${MAX_LINE_CHARACTERS} characters` });
  }
  return { sections, problems };
}

function headingOf(line: string, next: string): { level: number; title: string } | undefined {
  const text = line.trimStart();
  const hashes = /^#+/.exec(text)?.[0];
  if (hashes) return { level: hashes.length, title: text.slice(hashes.length).replace(/ #+$/, '').trim() };
  const isUnderlined = /^\s*(=|-){3,}\s*$/.test(next) && !/^([-+]|\*\s)/.test(text) && POINT.test(text);
  const isBold = /^(\*\*|__)PP[ _-]?\d+\s?[:.–—-](?:(?!\1).)+\1$/i.test(text);
  return isUnderlined || isBold ? { level: 2, title: text } : undefined;
}

/** Only what opens or closes a block matters to the parser, which is slow on long lists and nested marks. */
function withoutInlineMarkup(line: string): string {
  const text = line.trimStart();
  return FENCE.test(text) || text.startsWith('<!--') ? text : text.includes('-->') ? 'x -->' : '';
}

/** The first and last line, from 0, of each code block and comment. A Pivot Point there is only an example. */
function quotesIn(root: Nodes): [number, number][] {
  return ('children' in root ? root.children : []).flatMap(({ type, position }): [number, number][] =>
    (type === 'code' || type === 'html') && position ? [[position.start.line - 1, position.end.line - 1]] : [],
  );
}
