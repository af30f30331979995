// Writes an edited YAML document back so that only the lines of the edit change.
import { diffArrays } from 'diff';
import { isScalar, visit, type Document, type ToStringOptions } from 'yaml';
import { parseYaml } from './saved-yaml';
import { bodyOf, linesOf, strictLines } from './saved-yaml-lines';
import { knownKey } from './spelling';

const MAX_EDITED_LINES = 2000;
const LAYOUTS = [2, 4, 3].flatMap((indent) =>
  [true, false].map((indentSeq): ToStringOptions => ({ indent, indentSeq, lineWidth: 0 })),
);

/** `text` with the edits that were made to the `document` read from it. The values that it was given must be text. */
export function rewriteYaml(text: string, document: Document): string {
  const lines = linesOf(text);
  const [body, original] = [bodyOf(lines), parseYaml(text)];
  if ('message' in body || 'problems' in original) throw new Error('The document was not read from this text.');
  const written = lines.slice(body.start, body.end);
  const strict = strictLines(written, original.tabWidth);
  const edited = withWrittenKeys(document);
  const layout = layoutOf(original.document, strict);
  const before = printed(original.document, layout);
  const after = printed(edited, layout);

  const bullet = written.map((line) => /^\s*([-*+•])\s/.exec(line)?.[1]).find(Boolean) ?? '-';
  const tab = written.some((line) => line.startsWith('\t')) ? ' '.repeat(original.tabWidth) : '\t';
  const restyled = (line: string): string =>
    line.replace(/^( *)-(?= )/, `$1${bullet}`).replace(/^ +/, (indent) => indent.replaceAll(tab, '\t'));
  const whole = (middle: string[]): string =>
    (text.startsWith('\ufeff') ? '\ufeff' : '') +
    [...lines.slice(0, body.start), ...middle, ...lines.slice(body.end)].join(/\r\n?|\n/.exec(text)?.[0] ?? '\n');
  const meaning = JSON.stringify(edited.toJS());
  const isFaithful = (result: string): boolean => {
    const read = parseYaml(result);
    return 'document' in read && JSON.stringify(read.document.toJS()) === meaning;
  };
  const ending = body.end === lines.length ? [''] : [];
  const patch = patched(written, strict, before, after, restyled);
  // New lines may not line up with an uneven layout. Then all are laid out afresh, with their comments.
  const attempts = [...(patch ? [patch] : []), [...after.map(restyled), ...ending]];
  return attempts.map(whole).find(isFaithful) ?? whole([...after, ...ending]);
}

/** Carries the difference between two printings over to the lines that the user wrote. */
function patched(
  written: string[],
  strict: string[],
  before: string[],
  after: string[],
  restyled: (line: string) => string,
): string[] | undefined {
  const bare = (lines: string[]): string[] => lines.map((line) => line.replace(/\s+/g, ''));
  const last = strict.findLastIndex((line) => line.trim() !== '') + 1;
  const alignment = diffArrays(bare(strict.slice(0, last)), bare(before), { maxEditLength: MAX_EDITED_LINES });
  const edits = diffArrays(before, after, { maxEditLength: MAX_EDITED_LINES });
  if (!alignment || !edits || last === 0) return undefined;
  /** For each printed line, the written ones that it stands for. */
  const sources: string[][] = [];
  let [taken, reached] = [0, 0];
  for (const { added, removed, count } of alignment) {
    if (removed) reached += count;
    else
      for (let index = 0; index < count; index++)
        sources.push(written.slice(taken, (taken = reached += added ? 0 : 1)));
  }
  let place = 0;
  const result = edits.flatMap(({ added, removed, count, value }) => {
    if (added) return value.map(restyled);
    place += count;
    return removed ? [] : sources.slice(place - count, place).flat();
  });
  return [...result, ...written.slice(taken)];
}

function layoutOf(document: Document, strict: string[]): ToStringOptions {
  const known = new Set(strict.map((line) => line.trimEnd()));
  const scores = LAYOUTS.map((layout) => printed(document, layout).filter((line) => known.has(line)).length);
  return LAYOUTS[scores.indexOf(Math.max(...scores))] ?? {};
}

function printed(document: Document, layout: ToStringOptions): string[] {
  return document.toString(layout).replace(/\n$/, '').split('\n');
}

function withWrittenKeys(document: Document): Document {
  const copy = document.clone();
  visit(copy, {
    Pair(_, { key }) {
      if (isScalar(key) && key.source && knownKey(key.source, [String(key.value)])) key.value = key.source;
    },
  });
  return copy;
}
