// The foundation docs, as sections.
export const DOCS_FOLDER = '.mpl/docs';
export const DOC_NAMES = ['PROJECT.md', 'ARCHITECTURE.md', 'DESIGN.md', 'UIUX.md', 'VERIFICATION.md'] as const;
export type DocName = (typeof DOC_NAMES)[number];
export const MAX_DOC_CHARACTERS = 2_000_000;

/** Texts by their paths inside the folder. The five docs have their usual names, whichever case they were saved in. */
export type Docs = Record<string, string>;

export interface Section {
  /** Empty for what stands before the first heading. */
  heading: string;
  level: number;
  /** The headings above it, without the doc's title. */
  parents: string[];
  /** From 1. */
  line: number;
  /** As it is in the file, from its heading to the next. Joined, the sections are the file. */
  source: string;
  body: string;
}

/** It reads by lines, since a Markdown parser takes half a second on large docs, and each task starts with this. */
export function sectionsOf(markdown: string, deepest = 6): Section[] {
  const lines = markdown.split(/(?<=\n|\r(?!\n))/);
  const starts = [{ heading: '', level: 0, at: 0, bodyAt: 0 }];
  let fence: string | undefined;
  for (const [at, line] of lines.entries()) {
    const text = line.trim();
    const marks = /^(`{3,}(?!.*`)|~{3,})/.exec(text)?.[1];
    if (fence !== undefined) fence = marks?.startsWith(fence) && marks === text ? undefined : fence;
    else if (marks) fence = marks;
    else {
      const [, hashes, name = ''] = /^\ufeff? {0,3}(#{1,6})\s+(.*)/.exec(line) ?? [];
      const isUnderlined =
        /^[\p{L}\p{N}]/u.test(line) && !lines[at - 1]?.trim() && /^(={3,}|-{3,})\s*$/.test(lines[at + 1] ?? '');
      const level = hashes?.length ?? (isUnderlined ? (lines[at + 1]?.startsWith('=') ? 1 : 2) : Infinity);
      const heading = hashes ? name.trim().replace(/\s#+$/, '').trim() : text;
      if (level <= deepest) starts.push({ heading, level, at, bodyAt: at + (hashes ? 1 : 2) });
    }
  }
  const above: typeof starts = [];
  return starts.flatMap((start, index): Section[] => {
    const end = starts[index + 1]?.at ?? lines.length;
    while ((above.at(-1)?.level ?? -1) >= start.level) above.pop();
    const parents = above.flatMap(({ heading, level }) => (level > 1 ? [heading] : []));
    above.push(start);
    const source = lines.slice(start.at, end).join('');
    const body = lines.slice(start.bodyAt, end).join('').replace(/\r\n?/g, '\n').trim();
    return source === ''
      ? []
      : [{ heading: start.heading, level: start.level, parents, line: start.at + 1, source, body }];
  });
}
