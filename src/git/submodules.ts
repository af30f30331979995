import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { MplError } from '../core/errors';
import { shortCommit } from '../core/text';
import { exists } from '../system/files';
import { git, splitRecords, tryGit } from './git';
import { withSpareIndex } from './trees';

/**
 * Fills a worktree's submodules with plain files, from the objects that the user's checkout has. That needs no
 * network and changes no configuration. One that the user has not initialised stays empty, as theirs is.
 * Resolves to the submodules' paths.
 */
export async function fillSubmodules(checkout: string, worktree: string, commit: string): Promise<string[]> {
  if (!(await exists(path.join(worktree, '.gitmodules')))) return [];
  const links = splitRecords(await git(checkout, ['ls-tree', '-r', '-d', '-z', commit])).flatMap((record) => {
    const [, pinned, folder] = /^160000 commit (\w+)\t(.*)$/s.exec(record) ?? [];
    return pinned && folder ? [{ pinned, folder }] : [];
  });
  for (const { pinned, folder } of links) {
    const [source, target] = [path.join(checkout, folder), path.join(worktree, folder)];
    await rm(target, { recursive: true, force: true });
    await mkdir(target, { recursive: true });
    if (!(await exists(path.join(source, '.git')))) continue;
    await withSpareIndex(async (env) => {
      if (!(await tryGit(source, ['read-tree', pinned], { env })).ok) {
        throw new MplError(
          'environment',
          `The submodule ${folder} is pinned to ${shortCommit(pinned)}, which your copy of it does not have.`,
          'Fetch that commit there, then try again.',
        );
      }
      await git(source, ['checkout-index', '--all', `--prefix=${target}${path.sep}`], { env });
    });
    await fillSubmodules(source, target, pinned);
  }
  return links.map(({ folder }) => folder);
}
