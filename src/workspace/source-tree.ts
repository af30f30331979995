import type { SourceTree } from '../core/source-tree';
import { readBlobs } from '../git/blobs';
import { listFiles, type Repository } from '../git/repository';

const KEPT_TREES = 6;
const recent = new Map<string, Promise<SourceTree>>();

/** A commit's files. Those that are asked for together are read from git together. */
export function sourceTreeAt(repository: Repository, commit: string): Promise<SourceTree> {
  const key = `${repository.root} ${commit}`;
  const tree = recent.get(key) ?? load(repository, commit);
  recent.set(key, tree);
  tree.catch(() => recent.delete(key));
  for (const old of [...recent.keys()].slice(0, -KEPT_TREES)) recent.delete(old);
  return tree;
}

async function load(repository: Repository, commit: string): Promise<SourceTree> {
  const ids = await listFiles(repository, commit);
  const texts = new Map<string, Promise<string | undefined>>();
  let batch: { ids: string[]; read: Promise<Map<string, string>> } | undefined;
  const startBatch = (): NonNullable<typeof batch> => {
    const wanted: string[] = [];
    const read = new Promise(setImmediate).then(() => {
      batch = undefined;
      return readBlobs(repository, wanted);
    });
    return { ids: wanted, read };
  };
  return {
    files: new Set(ids.keys()),
    async read(file) {
      const id = ids.get(file);
      if (id !== undefined && !texts.has(file)) {
        (batch ??= startBatch()).ids.push(id);
        texts.set(
          file,
          batch.read.then((all) => all.get(id)),
        );
      }
      return texts.get(file);
    },
  };
}
