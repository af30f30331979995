import { MplError } from '../core/errors';
import type { Work } from '../core/journal';
import { unsetModelVariables } from '../system/environment';
import { endMarked, GRACE_MS } from '../system/process-tree';
import { watchOver } from '../system/watch-over';
import { CHECKPOINT_IDENTITY, commitTree } from './checkpoints';
import { git, splitRecords, tryGit } from './git';
import type { Repository } from './repository';
import { detachAt } from './worktrees';

/**
 * Applies a change to what a worktree has checked out, and returns the files that conflict. The merge base is the
 * recorded one: the one that git finds would bring back commits that the user has since dropped or rewritten.
 */
export async function applyWork(repository: Repository, worktree: string, work: Work): Promise<string[]> {
  const squashed = await commitTree(repository, work.tree, [work.base], 'The task');
  const args = ['-c', 'rerere.enabled=false', 'cherry-pick', '--no-commit', squashed];
  const applied = await tryGit(worktree, args, { env: CHECKPOINT_IDENTITY });
  const conflicts = splitRecords(await git(worktree, ['diff', '-z', '--name-only', '--diff-filter=U']));
  await git(worktree, ['cherry-pick', '--quit']);
  if (applied.ok || conflicts.length > 0) return conflicts;
  throw new MplError(
    'environment',
    `git could not apply the change:\n${applied.complaint}`,
    'Mend that, then approve again.',
  );
}

export interface UserCommit {
  message: string;
  /** For a target with no commit yet: a spare ref on which to make a commit that has no parent. */
  rootRef: string | undefined;
  signal: AbortSignal;
}

/** Commits what is staged in a worktree as the user would: with their identity, hooks and signature. */
export async function commitAsUser(
  { root }: Repository,
  worktree: string,
  { message, rootRef, signal }: UserCommit,
): Promise<string> {
  if (!(await tryGit(root, ['var', 'GIT_COMMITTER_IDENT'])).ok) {
    throw new MplError(
      'environment',
      'git does not know who you are, so it cannot make the commit.',
      'Set user.name and user.email with "git config --global", then approve again.',
    );
  }
  // A relative core.hooksPath often names an ignored folder, which a worktree lacks and git would skip in silence.
  const hooks = await git(root, ['rev-parse', '--path-format=absolute', '--git-path', 'hooks'], { hooks: true });
  const start = await git(worktree, ['rev-parse', 'HEAD']);
  if (rootRef) {
    await git(worktree, ['update-ref', '-d', rootRef]);
    await git(worktree, ['symbolic-ref', 'HEAD', rootRef]);
  }
  // A hook may run the project's tests. It keeps the terminal, where signing may ask for a PIN.
  const watch = watchOver();
  try {
    const env = { ...unsetModelVariables(), ...watch.mark.env };
    const args = ['-c', `core.hooksPath=${hooks}`, 'commit', '--quiet', '--cleanup=whitespace', '--file=-'];
    const committed = await tryGit(worktree, args, { input: message, hooks: true, env, signal });
    if (committed.ok) return await git(worktree, ['rev-parse', 'HEAD']);
    throw new MplError(
      'environment',
      `A git hook or the signing step refused the commit:\n${committed.complaint}`,
      'Mend that, then approve again.',
    );
  } finally {
    if (signal.aborted) await endMarked(watch.mark.text, { graceMs: GRACE_MS });
    watch.release();
    if (rootRef) {
      await detachAt(worktree, start);
      await git(worktree, ['update-ref', '-d', rootRef]);
    }
  }
}
