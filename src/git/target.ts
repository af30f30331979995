import path from 'node:path';
import { MplError } from '../core/errors';
import type { Work } from '../core/journal';
import { exists, readText } from '../system/files';
import { emptyCommit } from './checkpoints';
import { tryGit } from './git';
import { branchTip, type Repository } from './repository';
import { listCheckouts, type Checkout } from './worktrees';

/** Where git notes the branch that it will come back to, and reset, when it has finished. */
const BUSY_MARKERS = [
  ['rebase-merge/head-name', 'rebased'],
  ['rebase-apply/head-name', 'rebased'],
  ['BISECT_START', 'bisected'],
] as const;

/** The commit to build on. `unborn` means that the branch is checked out but has no commit yet. */
export async function targetCommit(
  repository: Repository,
  branch: string,
): Promise<{ commit: string; unborn: boolean }> {
  const commit = await branchTip(repository, branch);
  if (commit !== undefined) return { commit, unborn: false };
  if (await findHolder(await listCheckouts(repository), branch))
    return { commit: await emptyCommit(repository), unborn: true };
  throw new MplError(
    'environment',
    `The task's target branch, ${branch}, no longer exists.`,
    'Bring that branch back, then resume the task.',
  );
}

/** Moves the target forward to a commit that was built on it. Returns why not, if that would disturb anything. */
export async function advanceTarget(
  repository: Repository,
  branch: string,
  work: Work,
  unborn: boolean,
): Promise<string | undefined> {
  const checkouts = await listCheckouts(repository);
  for (const { folder, gitFolder } of checkouts) {
    for (const [marker, activity] of BUSY_MARKERS) {
      const name = (await readText(path.join(gitFolder, marker)))?.trim();
      if (name === branch || name === `refs/heads/${branch}`)
        return `${branch} is being ${activity} in ${folder}. Finish that, then approve again.`;
    }
  }
  const holder = await findHolder(checkouts, branch);
  // On a branch with no commit, git overwrites ignored files whatever it is told.
  const inTheWay = holder && unborn ? await filesOnDisk(holder.folder, work) : [];
  if (inTheWay.length > 0) return wouldOverwrite(inTheWay);

  const merge = [
    'merge',
    '--quiet',
    '--ff-only',
    '--no-squash',
    '--no-autostash',
    '--no-overwrite-ignore',
    '--no-verify-signatures',
    work.tip,
  ];
  const moved = holder
    ? await tryGit(holder.folder, merge, { hooks: true, env: { LC_ALL: 'C' } })
    : await tryGit(repository.root, [
        'update-ref',
        '-m',
        'mpl',
        `refs/heads/${branch}`,
        work.tip,
        unborn ? '' : work.base,
      ]);
  if (moved.ok) return undefined;
  const named = moved.complaint.split('\n').filter((line) => line.startsWith('\t'));
  if (moved.complaint.includes('would be overwritten') && named.length > 0)
    return wouldOverwrite(named.map((line) => line.trim()));
  return `git would not move ${branch}:\n${moved.complaint}\nMend that, then approve again.`;
}

async function findHolder(checkouts: Checkout[], branch: string): Promise<Checkout | undefined> {
  for (const checkout of checkouts) {
    const head = await tryGit(checkout.folder, ['symbolic-ref', '--quiet', 'HEAD']);
    if (head.stdout === `refs/heads/${branch}`) return checkout;
  }
  return undefined;
}

async function filesOnDisk(folder: string, { files }: Work): Promise<string[]> {
  const present = await Promise.all(files.map((file) => exists(path.join(folder, file.path))));
  return files.filter((_, index) => present[index]).map((file) => file.path);
}

function wouldOverwrite(files: string[]): string {
  return `Landing would overwrite your uncommitted work in ${files.join(', ')}. Commit, stash or move it, then approve again.`;
}
