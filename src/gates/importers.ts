import { folderOf, nameOf } from '../core/source-tree';
import { searchFiles } from '../git/changes';
import type { Repository } from '../git/repository';
import { grammarOf } from '../system/syntax';

/** The name by which other files import this one. */
export function stemOf(file: string): string {
  return nameOf(/(^|\/)(index|__init__|mod)\.\w+$/.test(file) ? folderOf(file) || file : file).replace(/\.\w+$/, '');
}

/** Source files with an import line that names one of some files. It goes by name, so it errs towards more. */
export async function findImporters(repository: Repository, commit: string, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  const stems = [...new Set(files.map(stemOf))].map((stem) => stem.replace(/[^\w-]/g, '.'));
  const pattern = `(import|from|require|use).*[^A-Za-z0-9_](${stems.join('|')})([^A-Za-z0-9_]|$)`;
  return (await searchFiles(repository, commit, pattern)).filter((file) => grammarOf(file) && !files.includes(file));
}
