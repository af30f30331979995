import { MplError } from '../core/errors';
import { commitTree, snapshot } from '../git/checkpoints';
import type { Repository } from '../git/repository';
import { takeFiles } from '../git/trees';
import { unlockWorktree } from '../git/worktrees';
import type { Checkout } from '../workspace/pool';

/** The files that a session has left, as a tree. */
export async function treeLeftIn(repository: Repository, { worktree, secretFiles }: Checkout): Promise<string> {
  if (await unlockWorktree(repository, worktree)) return snapshot(worktree, secretFiles);
  throw new MplError(
    'environment',
    `The task's worktree, ${worktree}, was removed or damaged.`,
    'Resume the task to go on from its last checkpoint.',
  );
}

/** A commit on top of `onto`, with some files as `from` has them. */
export async function commitFiles(
  repository: Repository,
  onto: string,
  from: string,
  files: string[],
  message: string,
): Promise<string> {
  return commitTree(repository, await takeFiles(repository, onto, from, files), [onto, from], message);
}
