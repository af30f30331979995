import { rm } from 'node:fs/promises';
import path from 'node:path';
import { exists, isSameFolder, listFolder, readText } from '../system/files';
import { git, tryGit } from './git';
import type { Repository } from './repository';

export interface Checkout {
  folder: string;
  /** This checkout's own part of `.git`. */
  gitFolder: string;
}

/**
 * Makes a worktree hold exactly a commit's files, with a detached HEAD. Only installed packages stay.
 * False if the folder is not a sound worktree of this repository.
 */
export async function resetWorktree(
  repository: Repository,
  folder: string,
  commit: string,
  signal: AbortSignal,
): Promise<boolean> {
  if (!(await isWorktreeOf(repository, folder))) return false;
  const checkout = await tryGit(
    folder,
    ['checkout', '--quiet', '--force', '--detach', '--no-recurse-submodules', commit],
    { signal },
  );
  return checkout.ok && (await tryGit(folder, ['clean', '-ffdxq', '--exclude=node_modules'], { signal })).ok;
}

/** Replaces whatever is at the folder, which must be MPL's own. */
export async function createWorktree(
  { root }: Repository,
  folder: string,
  commit: string,
  signal: AbortSignal,
): Promise<void> {
  await rm(folder, { recursive: true, force: true });
  // Forced twice, it takes over a registration whose folder is gone, even one that a crash left locked.
  const args = ['worktree', 'add', '--quiet', '--force', '--force', '--detach', folder, commit];
  await git(root, ['-c', 'core.sparseCheckout=false', ...args], { signal });
  // A worktree inherits a sparse checkout, and checks must see every file.
  if ((await tryGit(folder, ['config', '--worktree', '--bool', 'core.sparseCheckout'])).stdout === 'true') {
    await git(folder, ['sparse-checkout', 'disable'], { signal });
  }
}

/** Moves a worktree's HEAD, and no branch or file. */
export async function detachAt(worktree: string, commit: string): Promise<void> {
  await git(worktree, ['update-ref', '--no-deref', 'HEAD', commit]);
}

/** Every checkout of the repository that is still on disk. */
export async function listCheckouts({ root, commonFolder }: Repository): Promise<Checkout[]> {
  const linked = path.join(commonFolder, 'worktrees');
  const checkouts: Checkout[] = [];
  for (const name of await listFolder(linked)) {
    const gitFolder = path.join(linked, name);
    const gitFile = path.resolve(gitFolder, (await readText(path.join(gitFolder, 'gitdir')))?.trim() ?? 'missing');
    if (await exists(gitFile)) checkouts.push({ folder: path.dirname(gitFile), gitFolder });
  }
  const ownGitFolder = await git(root, ['rev-parse', '--absolute-git-dir']);
  if (await isSameFolder(ownGitFolder, commonFolder)) return [{ folder: root, gitFolder: commonFolder }, ...checkouts];
  const [, main, bare] = /^worktree (.*)\n(bare)?/.exec(await git(root, ['worktree', 'list', '--porcelain'])) ?? [];
  return main === undefined || bare ? checkouts : [{ folder: main, gitFolder: commonFolder }, ...checkouts];
}

/** Without this test, a damaged worktree's forced commands would reach whichever repository git found instead. */
export async function isWorktreeOf({ commonFolder }: Repository, folder: string): Promise<boolean> {
  const link = /^gitdir: (.+)/.exec((await readText(path.join(folder, '.git')).catch(() => undefined)) ?? '')?.[1];
  if (link === undefined) return false;
  const gitFolder = path.resolve(folder, link);
  const backLink = await readText(path.join(gitFolder, 'gitdir'));
  return (
    backLink !== undefined &&
    (await isSameFolder(path.dirname(gitFolder), path.join(commonFolder, 'worktrees'))) &&
    (await isSameFolder(path.dirname(path.resolve(gitFolder, backLink.trim())), folder))
  );
}
