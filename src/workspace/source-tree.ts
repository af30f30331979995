import type { SourceTree } from '../checks/node-package';
import { listFiles, readCommitted, type Repository } from '../git/repository';

/** A commit's files, read from git as they are asked for. */
export async function sourceTreeAt(repository: Repository, commit: string): Promise<SourceTree> {
  const files = new Set(await listFiles(repository, commit));
  const texts = new Map<string, Promise<string | undefined>>();
  return {
    files,
    read(file) {
      const text =
        texts.get(file) ?? (files.has(file) ? readCommitted(repository, commit, file) : Promise.resolve(undefined));
      texts.set(file, text);
      return text;
    },
  };
}
