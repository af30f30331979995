// The checkboxes of a Markdown file, with their headings, parents and details. It goes by lines, because these files
// are seldom valid task lists: `[ ]*` and `[-]` are not boxes to a Markdown parser, and a deep indent is code.
import { MAX_TASK_CHARACTERS } from '../../core/task';
import { broken, refuseTooMany, type Place } from './source';

const MAX_DEPTH = 20;
const MAX_LINES = 500_000;
const MAX_TITLE = 500;
const TAB = '    ';
const BOX =
  /^(#{1,6} +)?((?:[-*+•]|\d{1,9}[.)]) *)?\[ ?([xX✓✔√✅~/>!?-]?)\ufe0f? ?\](?!\([^\s)]{0,200}[./#][^\s)]{0,200}\))(\\?\*(?!\*\S))?:? *(.*)$/u;
const LABEL =
  /^[*`[]{0,2}(T-?\d+[a-z]?(?:[.-]\d+)*(?=[\s:.*`\]]|$)|\d+(?:\.\d+)+[a-z]?(?=[\s:.*`)\]])|\d+[a-z]?(?=[.)](?:\s|\*)))[.:)*`\]]{0,4}(?: +[-–—:](?= ))? */i;
const BULLET = /^(?:[-*+•]|\d{1,9}[.)]) /;
const RULE = /^(?:[-*_=] ?){3,}$/;

/** A heading, or a line in bold or a plain bullet that stands over checkboxes. */
export interface Section {
  title: string;
  /** From 1 for a heading, and 0 for the others. */
  level: number;
  prose: string[];
}

export interface Box {
  line: number;
  /** What is between the brackets. */
  mark: string;
  hasStar: boolean;
  label: string;
  /** The rest of its first line. */
  text: string;
  /** The lines under it that are not checkboxes, indented from it. */
  details: string[];
  parent: Box | undefined;
  /** The outermost first. */
  sections: Section[];
}

export interface Checklist {
  boxes: Box[];
  /** The code blocks that belong to no checkbox. */
  blocks: { line: number; text: string }[];
  /** The lines of what looks like a checkbox in a code block, a quote or a comment. */
  quoted: number[];
}

interface Line {
  number: number;
  indent: number;
  text: string;
  followsBlank: boolean;
  /** Set for a code block, which counts as one line. */
  code?: string[];
}

export function readChecklist(text: string, place: Place): Checklist {
  const list: Checklist = { boxes: [], blocks: [], quoted: [] };
  /** What the next line may belong to, by indent. A heading's is below zero. */
  let open: { indent: number; box?: Box; section?: Section; margins: number[] }[] = [];
  const closeFrom = (indent: number): void => void (open = open.filter((holder) => holder.indent < indent));
  const numbered = new Map<string, Box>();
  const lines = linesOf(text, place, list.quoted);
  for (const [index, line] of lines.entries()) {
    const [, hashes, bullet, mark = '', star, rest] = (!line.code && BOX.exec(line.text)) || [];
    const heading = headingOf(line, lines[index + 1]);
    if (rest !== undefined && (hashes || bullet || /^x?$/i.test(mark))) {
      const indent = hashes ? hashes.trim().length - 10 : line.indent;
      closeFrom(indent);
      const [written = '', label = ''] = LABEL.exec(rest) ?? [];
      const sections = open.flatMap(({ section }) => section ?? []);
      // "2.1" belongs to "2" even where it is not indented.
      const elder = numbered.get(label.slice(0, Math.max(0, label.lastIndexOf('.'))));
      const parent =
        open.findLast(({ box }) => box)?.box ?? (elder?.sections.at(-1) === sections.at(-1) ? elder : undefined);
      const words = withoutOddStars(rest.slice(written.length));
      const box = {
        line: line.number,
        mark,
        hasStar: Boolean(star),
        label,
        text: words,
        details: [],
        parent,
        sections,
      };
      if (label) numbered.set(label, box);
      open.push({ indent, box, margins: [] });
      refuseTooMany(place, list.boxes.push(box));
      if (ancestorsOf(box).length > MAX_DEPTH)
        throw broken(place, line.number, `it is nested more than ${MAX_DEPTH} deep`);
    } else if (heading) {
      closeFrom(heading.level - 10);
      open.push({ indent: heading.level - 10, section: heading, margins: [] });
    } else if (!RULE.test(line.text)) {
      const isWrapped = !line.followsBlank && !line.code && !BULLET.test(line.text) && !isBold(line.text);
      if (!isWrapped) closeFrom(line.indent);
      const owner = open.findLast(({ box }) => box);
      if (owner) for (const detail of asDetail(line, owner.margins)) owner.box?.details.push(detail);
      else if (line.code) list.blocks.push({ line: line.number, text: line.code.slice(1, -1).join('\n') });
      else {
        open.findLast(({ section }) => section?.level)?.section?.prose.push(...asDetail(line, []));
        const indent = BULLET.test(line.text) ? line.indent : isBold(line.text) ? -1 : undefined;
        if (indent === undefined || open.length > MAX_DEPTH) continue;
        closeFrom(indent);
        open.push({
          indent,
          section: { title: line.text.slice(0, MAX_TITLE).replace(BULLET, ''), level: 0, prose: [] },
          margins: [],
        });
      }
    }
  }
  return list;
}

/** The nearest first. */
export function ancestorsOf({ parent }: Box): Box[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** Those that are not blank or commented out. */
function linesOf(source: string, place: Place, quoted: number[]): Line[] {
  const lines: Line[] = [];
  let block: { opening: Line; closes: (text: string) => boolean; quotedBefore: number } | undefined;
  let followsBlank = true;
  const all = source.split(/\r\n?|\n/, MAX_LINES + 1);
  if (all.length > MAX_LINES) throw broken(place, all.length, `it has more than ${MAX_LINES} lines`);
  for (const [index, written] of all.entries()) {
    if (written.length > MAX_TASK_CHARACTERS)
      throw broken(place, index + 1, `the line is longer than ${MAX_TASK_CHARACTERS} characters`);
    const spaced = written.replaceAll('\u00a0', ' ').trimEnd();
    const text = spaced.trimStart().replaceAll('\t', ' ');
    const indent = spaced.slice(0, spaced.length - text.length).replaceAll('\t', TAB).length;
    const line: Line = { number: index + 1, indent, text, followsBlank };
    followsBlank = text === '';
    if (block) {
      block.opening.code?.push(' '.repeat(Math.max(0, indent - block.opening.indent)) + text);
      if (BOX.exec(text)?.[2]) quoted.push(line.number);
      if (block.closes(text)) block = undefined;
      continue;
    }
    if (text.startsWith('>') && BOX.exec(text.replace(/^[> ]+/, ''))?.[2]) quoted.push(line.number);
    const [, fence] = /^(`{3,}(?=[^`]*$)|~{3,})/.exec(text) ?? [];
    // A model's answer is often saved with the fence that was around it.
    if (text === '' || (lines.length === 0 && /^`{3,} ?(markdown|md)$/i.test(text))) continue;
    const opened = { opening: line, quotedBefore: quoted.length };
    if (text.startsWith('<!--')) {
      if (!text.includes('-->')) block = { ...opened, closes: (other) => other.includes('-->') };
      continue;
    }
    if (fence) {
      line.code = [text];
      block = { ...opened, closes: (other) => other.startsWith(fence) && /^(`+|~+)$/.test(other) };
    }
    lines.push(line);
  }
  if (block && quoted.length > block.quotedBefore)
    throw broken(place, block.opening.number, 'the code block or comment that starts here is never closed');
  return lines;
}

function headingOf({ text, indent, code, followsBlank }: Line, next: Line | undefined): Section | undefined {
  const [marks, hashes] = (indent < TAB.length && /^(#{1,6})(?: +|(?=[^\d\s#!]))/.exec(text)) || [];
  if (marks && hashes && (indent === 0 || marks !== hashes))
    return { title: text.slice(marks.length, MAX_TITLE).replace(/ #{1,6}$/, ''), level: hashes.length, prose: [] };
  const isUnderlined = next && !next.followsBlank && /^(===+|---+)$/.test(next.text);
  if (!isUnderlined || !followsBlank || code || indent > 0 || BULLET.test(text)) return undefined;
  return { title: text.slice(0, MAX_TITLE), level: next.text.startsWith('=') ? 1 : 2, prose: [] };
}

/** With one kind of bullet and two spaces a level, however it was typed. `margins` holds the indents of the levels. */
function asDetail({ text, indent, code }: Line, margins: number[]): string[] {
  while ((margins.at(-1) ?? -1) >= indent) margins.pop();
  const margin = '  '.repeat(Math.min(margins.length, MAX_DEPTH));
  margins.push(indent);
  return (code ?? [text.replace(/^[*+•-] +/, '- ')]).map((line) => margin + line);
}

function isBold(text: string): boolean {
  return /^\*\*[^*]+\*\*:?$/.test(text);
}

/** Taking the label from "**T1 Set up**" leaves half of its emphasis. */
function withoutOddStars(text: string): string {
  return text.split('**').length % 2 === 0 ? text.replace(/(?<![/.])\*\*(?![/.])/, '').trim() : text;
}
