// Reads and edits the text of learnings.md. An edit changes only the lines of the lessons that it is about.
import { LESSON_KINDS, type LessonKind } from '../core/memory';

export const HEADINGS: Record<LessonKind, string> = {
  failure: 'Failure Patterns',
  success: 'Success Patterns',
  convention: 'Project Conventions',
};

const SECTIONS: Record<LessonKind, RegExp> = {
  failure: /^\P{L}*failure[\s_-]*patterns?\b/iu,
  success: /^\P{L}*success[\s_-]*patterns?\b/iu,
  convention: /^\P{L}*(project[\s_-]*)?conventions?\b/iu,
};
const BULLET = /^(\s*)([-*+•]|\d{1,9}[.)])\s+(?=\S)/;
const RULE = /^\s*([-=*_])(\s*\1){2,}\s*$/;
const PLACEHOLDER = /^\W*(none|empty|nothing|n\/a|tbd)?( yet)?\W*$/i;

export interface Entry {
  kind: LessonKind;
  text: string;
  /** Its lines, from 0, with `end` past the last. */
  start: number;
  end: number;
  /** Its first line up to the text. */
  bullet: string;
}

export interface Learnings {
  /** Each with its own line break. */
  lines: string[];
  entries: Entry[];
  /** The last line of each section that is not blank. */
  sections: Partial<Record<LessonKind, number>>;
}

/** A lesson is a list item under one of the three headings, with whatever is indented or wrapped below it. */
export function readLearnings(source: string): Learnings {
  const lines = source.match(/[^\r\n]*(\r\n?|\n)|[^\r\n]+/g) ?? [];
  const { entries, sections }: Omit<Learnings, 'lines'> = { entries: [], sections: {} };
  let section: { kind: LessonKind; level: number } | undefined;
  let entry: Entry | undefined;
  let closer: string | undefined;
  const depthOf = (line: string): number => (/^\s*/.exec(line.replaceAll('\t', '    '))?.[0] ?? '').length;

  lines.forEach((whole, index) => {
    const line = whole.replace(/^\ufeff/, '').trimEnd();
    const isQuoted = closer !== undefined;
    const opener = isQuoted ? undefined : /^\s*(`{3,}(?!.*`)|~{3,}|<!--)/.exec(line)?.[1];
    if (opener) closer = opener !== '<!--' ? opener : line.includes('-->') ? undefined : '-->';
    else if (closer !== undefined && line.includes(closer)) closer = undefined;
    if (line === '') return;

    const isPlain = !isQuoted && !opener;
    const heading = isPlain ? headingOf(line, lines[index + 1] ?? '') : undefined;
    const bullet = isPlain && !RULE.test(line) ? BULLET.exec(line)?.[0] : undefined;
    const isWrapped = isPlain && !bullet && !RULE.test(line) && entry?.end === index;
    if (heading) {
      const kind = LESSON_KINDS.find((name) => SECTIONS[name].test(heading.title));

      if (kind) section = { kind, level: heading.level };
      else if (section && heading.level <= section.level) section = undefined;
      entry = undefined;
    } else if (entry && (isWrapped || depthOf(line) > depthOf(entry.bullet) + 1)) {
      entry.text += ` ${line}`;
      entry.end = index + 1;
    } else if (bullet && section) {
      entries.push(
        (entry = { kind: section.kind, text: line.slice(bullet.length), start: index, end: index + 1, bullet }),
      );
    } else entry = undefined;
    if (section) sections[section.kind] = index;
  });
  return {
    lines,
    sections,
    entries: entries
      .map((found) => ({ ...found, text: found.text.replace(/\s+/g, ' ').trim() }))
      .filter(({ text }) => /\p{L}/u.test(text) && !(/^[\x20-\x7e]*$/.test(text) && PLACEHOLDER.test(text))),
  };
}

/** `changes` gives entries a new text, or none to take them out. */
export function editLearnings(
  { lines, entries, sections }: Learnings,
  changes: Map<Entry, string | undefined>,
  added: { kind: LessonKind; text: string }[],
): string {
  const end = /\r\n?|\n/.exec(lines[0] ?? '')?.[0] ?? '\n';
  const edited = [...lines];
  for (const [{ start, end: past, bullet }, text] of changes)
    edited.fill('', start, past)[start] = text === undefined ? '' : `${bullet}${text}${end}`;
  const append = (index: number, text: string): void => {
    const line = edited[index] ?? '';
    edited[index] = line + (/[^\r\n]$/.test(line) ? end : '') + text;
  };
  const newSections: string[] = [];
  for (const kind of LESSON_KINDS) {
    const last = entries.findLast((entry) => entry.kind === kind);
    const bullet = last?.bullet ?? entries[0]?.bullet ?? '- ';
    const items = added.flatMap((lesson) => (lesson.kind === kind ? [`${bullet}${lesson.text}${end}`] : [])).join('');
    const close = sections[kind];
    if (items === '') continue;
    if (last) append(last.end - 1, items);
    else if (close === undefined) newSections.push(`${end}## ${HEADINGS[kind]}${end}${end}${items}`);
    else append(close, end + items);
  }
  if (newSections.length > 0) append(Math.max(0, edited.length - 1), newSections.join(''));
  return edited.join('');
}

function headingOf(line: string, next: string): { title: string; level: number } | undefined {
  const marks = /^\s*(#{1,6})(?![#\d])/.exec(line)?.[1];
  if (marks) return { title: line, level: marks.length };
  if (BULLET.test(line) || RULE.test(line)) return undefined;
  const underline = /^\s*(=|-)\1{2,}\s*$/.exec(next)?.[1];
  if (underline && !/^\s{2}/.test(line)) return { title: line, level: underline === '=' ? 1 : 2 };
  // A heading that was typed as a bold or bare line.
  const title = line.replace(/[*_:]/g, '').trim().toLowerCase();
  const isName = Object.values(HEADINGS).some((name) => name.toLowerCase() === title);
  return isName ? { title, level: 2 } : undefined;
}
