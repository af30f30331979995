import { pairUp, type Pairing } from '../core/collections';
import type { Problem } from '../core/results';
import type { Edit } from './change';

/**
 * Pairs the base's errors with the change's. An error is old if the line that it is on was only moved, or was edited
 * in place. The same message on some other line is new, so that one error cannot be traded for another.
 */
export function pairProblems(before: Problem[], after: Problem[], edits: Edit[]): Pairing<Problem> {
  const byPath = new Map(edits.map((edit) => [edit.path, edit]));
  const movedTo = new Map(
    edits.flatMap(({ path, movedFrom }) => (movedFrom === undefined ? [] : [[movedFrom, path] as const])),
  );
  const linesOf = new Map<string, string[]>();
  const fileOf = ({ file }: Problem, side: string): string => (side === 'before' && movedTo.get(file)) || file;
  // Some messages quote a line number, a path or a count, which move with any edit.
  const gist = ({ message }: Problem): string =>
    message.replace(/(?<![A-Za-z\d])\d+/g, '#').replace(/(["'])\S*\/\S*\1/g, 'path');
  const sourceLine = ({ file, line = 0 }: Problem, side: string): string => {
    const edit = byPath.get(file);
    const lines = linesOf.get(side + file) ?? (side === 'before' ? edit?.oldText : edit?.newText)?.split('\n') ?? [];
    linesOf.set(side + file, lines);
    return edit ? (lines[line - 1]?.replace(/\s/g, '') ?? '') : `line ${line}`;
  };
  const hunkOf = (problem: Problem, side: string): number =>
    byPath
      .get(fileOf(problem, side))
      ?.hunks()
      .findIndex((hunk) => hunk[side === 'before' ? 'removed' : 'added'].some(({ line }) => line === problem.line)) ??
    -1;

  return pairUp(
    before,
    after,
    (problem, side) => `${fileOf(problem, side)} ${gist(problem)} ${sourceLine(problem, side)}`,
    (problem, side) =>
      hunkOf(problem, side) < 0 ? undefined : `${fileOf(problem, side)} ${gist(problem)} ${hunkOf(problem, side)}`,
    // Code that was cut from one file and pasted in another.
    (problem, side) => (hunkOf(problem, side) < 0 ? undefined : `${gist(problem)} ${sourceLine(problem, side)}`),
  );
}
