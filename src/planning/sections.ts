// Puts proposed sections into a doc, and leaves every other byte of it as it is.
import { sectionsOf, type Section } from '../core/foundation';
import { hashOf } from '../system/files';

export interface NewSection {
  heading: string;
  /** Empty to remove the section. */
  text: string;
}

/** A doc is written in sections of this level, with what is under them. */
const LEVEL = 2;

export function partsOf(doc: string): Section[] {
  return sectionsOf(doc, LEVEL).filter(({ level }) => level === LEVEL);
}

export function keyOf(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/^#+|^\d+[.)]|[*_`:]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The same for a text that was only saved another way. */
export function fingerprintOf(text: string): string {
  return hashOf(
    text
      .replace(/^(\s*)[*+](?=\s)/gm, '$1-')
      .replace(/\s+/g, ' ')
      .trim(),
  );
}

/** Whether a text stays one section: it has no heading of its own level, and leaves no code block open. */
export function isOneSection(text: string): boolean {
  const sections = sectionsOf(`## A\n\n${text}\n\n## B\n`, LEVEL);
  return sections.length === 2 && sections[1]?.source === '## B\n';
}

export function withSections(doc: string, proposed: NewSection[]): string {
  const end = doc.includes('\r\n') ? '\r\n' : '\n';
  const left = new Map(proposed.map((section) => [keyOf(section.heading), section]));
  const written = (head: string, text: string): string => `${head}\n\n${text.trim()}`.replace(/\r?\n/g, end);
  let result = sectionsOf(doc, LEVEL)
    .map(({ heading, level, source, body }) => {
      const section = level === LEVEL ? left.get(keyOf(heading)) : undefined;
      if (!section) return source;
      left.delete(keyOf(heading));
      if (fingerprintOf(section.text) === fingerprintOf(body)) return source;
      return section.text.trim() && written(`## ${heading}`, section.text) + source.slice(source.trimEnd().length);
    })
    .join('');
  for (const { heading, text } of left.values()) {
    if (text.trim() === '') continue;
    const gap = result.endsWith(end + end) ? '' : result.endsWith('\n') ? end : end + end;
    result += gap + written(`## ${heading.replace(/^#+/, '').replace(/\s+/g, ' ').trim()}`, text) + end;
  }
  return result;
}
