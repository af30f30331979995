import { structuredPatch } from 'diff';
import { MplError } from '../core/errors';
import type { Work } from '../core/journal';
import { readBlobs } from '../git/blobs';
import { listDifferences, type Difference } from '../git/changes';
import type { Repository } from '../git/repository';

const MAX_FILES = 20_000;
/** Of both versions of each file that is small enough to be source. */
const MAX_BYTES = 200_000_000;
const MAX_EDIT_LINES = 2000;

export interface Line {
  line: number;
  text: string;
}

export interface Hunk {
  removed: Line[];
  added: Line[];
  /** Where it is in the new file. */
  line: number;
}

/** One path of a change. A text is missing where there is no file, or it is binary or very large. */
export interface Edit extends Difference {
  oldText: string | undefined;
  newText: string | undefined;
  /** Against the file that it was moved from, if it was. */
  hunks(): Hunk[];
}

export async function readEdits(repository: Repository, work: Work): Promise<Edit[]> {
  if (work.files.length > MAX_FILES) {
    throw new MplError(
      'limit',
      `The change touches ${work.files.length} files, and the gates take ${MAX_FILES}.`,
      'Ignore generated files in git, or split the change.',
    );
  }
  const differences = await listDifferences(repository, work);
  const texts = await readBlobs(
    repository,
    differences.flatMap(({ before, after }) => [before?.id ?? [], after?.id ?? []].flat()),
    MAX_BYTES,
  );
  const oldTexts = new Map(differences.map(({ path, before }) => [path, before && texts.get(before.id)]));
  const movedAway = new Set(differences.map(({ movedFrom }) => movedFrom));
  return differences.map((difference) => {
    const { path, movedFrom, after } = difference;
    const newText = after && texts.get(after.id);
    let hunks: Hunk[] | undefined;
    const compare = (): Hunk[] =>
      movedAway.has(path) ? [] : hunksOf(oldTexts.get(movedFrom ?? path) ?? '', newText ?? '');
    return { ...difference, oldText: oldTexts.get(path), newText, hunks: () => (hunks ??= compare()) };
  });
}

export function addedLines(edit: Edit): Line[] {
  return edit.hunks().flatMap(({ added }) => added);
}

export function removedLines(edit: Edit): Line[] {
  return edit.hunks().flatMap(({ removed }) => removed);
}

export function hunksOf(before: string, after: string): Hunk[] {
  const numbered = (lines: string[], first: number): Line[] =>
    lines.map((text, index) => ({ line: first + index, text }));
  const ended = (text: string): string => (text === '' || text.endsWith('\n') ? text : `${text}\n`);
  const patch = structuredPatch('', '', ended(before), ended(after), '', '', {
    context: 0,
    maxEditLength: MAX_EDIT_LINES,
  });
  if (!patch) {
    // Too different to align in good time. A line that the other side has anywhere still counts as kept.
    const only = (text: string, other: Set<string>): Line[] =>
      numbered(text.split('\n'), 1).filter((line) => !other.has(line.text));
    return [
      { line: 1, removed: only(before, new Set(after.split('\n'))), added: only(after, new Set(before.split('\n'))) },
    ];
  }
  return patch.hunks.map(({ lines, oldStart, newStart }) => {
    const side = (sign: string): string[] => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
    return {
      line: Math.max(1, newStart),
      removed: numbered(side('-'), oldStart),
      added: numbered(side('+'), newStart),
    };
  });
}
