import type { Work } from '../core/journal';
import type { ChangedFile } from '../core/task';
import { git, splitRecords } from './git';
import { treeOf, type Repository } from './repository';

export interface ChangedLine {
  side: 'added' | 'removed';
  /** Where the line is, or would have been, in the new file. */
  line: number;
  text: string;
}

const CHANGES: Record<string, ChangedFile['change']> = { A: 'added', D: 'deleted' };

export async function describeWork(repository: Repository, base: string, tip: string): Promise<Work> {
  const [tree, diff] = await Promise.all([
    treeOf(repository, tip),
    git(repository.root, ['diff-tree', '-r', '-z', '--raw', '--numstat', '--no-renames', base, tip]),
  ]);
  return { base, tip, tree, files: parseChangedFiles(diff) };
}

export async function changedLines({ root }: Repository, { base, tip }: Work, file: string): Promise<ChangedLine[]> {
  const args = [
    'diff-tree',
    '-r',
    '-p',
    '-U0',
    '--text',
    '--ignore-cr-at-eol',
    '--no-renames',
    base,
    tip,
    '--',
    `:(literal)${file}`,
  ];
  return parseChangedLines(await git(root, args));
}

/** The files in which a change adds or removes a line that matches an extended regular expression. */
export async function filesMatching({ root }: Repository, { base, tip }: Work, pattern: string): Promise<string[]> {
  return splitRecords(
    await git(root, ['diff-tree', '-r', '-z', '--name-only', '--no-renames', `-G${pattern}`, base, tip]),
  );
}

export function patchOf({ root }: Repository, { base, tip }: Work): Promise<string> {
  return git(root, ['-c', 'core.quotePath=false', 'diff-tree', '-r', '-p', '--find-renames', base, tip]);
}

/** Reads two records a file from `--raw`, then one a file from `--numstat`, in the same order. */
function parseChangedFiles(output: string): ChangedFile[] {
  const records = splitRecords(output);
  const files = records.length / 3;
  return records.slice(2 * files).map((numbers, index) => {
    const [added, removed] = numbers.split('\t');
    return {
      path: records[2 * index + 1] ?? '',
      change: CHANGES[records[2 * index]?.at(-1) ?? ''] ?? 'modified',
      lines: added === '-' ? null : { added: Number(added), removed: Number(removed) },
    };
  });
}

function parseChangedLines(patch: string): ChangedLine[] {
  const lines: ChangedLine[] = [];
  let line: number | undefined;
  for (const row of patch.split('\n')) {
    const hunk = /^@@ -\S+ \+(\d+)/.exec(row);
    if (hunk) line = Math.max(1, Number(hunk[1]));
    else if (line === undefined) continue;
    else if (row.startsWith('+')) lines.push({ side: 'added', line: line++, text: row.slice(1) });
    else if (row.startsWith('-')) lines.push({ side: 'removed', line, text: row.slice(1) });
  }
  return lines;
}
