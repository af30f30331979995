import type { Work } from '../core/journal';
import { isWithin } from '../core/source-tree';
import { describeWork } from '../git/changes';
import { commitTree, snapshot } from '../git/checkpoints';
import { applyWork } from '../git/merges';
import { CHECKPOINT, type Repository } from '../git/repository';
import { takeFiles } from '../git/trees';
import type { Workshop } from './run';

/** Applies a change to another commit, with its recorded base as the merge base. */
export async function mergeOnto(
  { repository, checker, project }: Workshop,
  work: Work,
  tip: string,
): Promise<{ tree: string; conflicts: string[] }> {
  if (tip === work.base) return { tree: work.tree, conflicts: [] };
  const own = work.files.map(({ path }) => path);
  const { files: others } = await describeWork(repository, work.base, tip);
  if (!others.some(({ path }) => own.some((file) => isWithin(file, path) || isWithin(path, file))))
    return { tree: await takeFiles(repository, tip, work.tip, own), conflicts: [] };
  return checker.lend(tip, async (folder) => {
    const conflicts = await applyWork(repository, folder, work);
    return { conflicts, tree: await snapshot(folder, project.included.files) };
  });
}

/** Puts the work on a new base. The old tip stays a parent, so the branch loses no history. */
export async function rebased(repository: Repository, work: Work, base: string, tree: string): Promise<Work> {
  return describeWork(
    repository,
    base,
    await commitTree(repository, tree, [work.tip, base], `${CHECKPOINT}move to a new base`),
  );
}
