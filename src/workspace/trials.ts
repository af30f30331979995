// Try It: a worktree that is the user's to run and edit. What they change there joins the task.
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { MplError } from '../core/errors';
import type { TaskState } from '../core/state';
import { branchOf } from '../core/task';
import { describeWork } from '../git/changes';
import { commitTree, snapshot } from '../git/checkpoints';
import { git } from '../git/git';
import { branchTip, moveBranch, treeOf, type Repository } from '../git/repository';
import { takeFiles, withSpareIndex } from '../git/trees';
import { isWorktreeOf, removeWorktree } from '../git/worktrees';
import { readText } from '../system/files';
import { findIncludedFiles } from './included-files';
import { poolPath } from './pool-folder';

export function trialName(id: string): string {
  return `try-${id}`;
}

/** Notes which commit the trial's files came from, so that the user's edits can be told from the task's. */
export async function markTrial(repository: Repository, id: string, commit: string): Promise<void> {
  await writeFile(`${folderOf(repository, id)}.commit`, commit);
}

/** The commit that the trial's files came from, if there is a trial. */
export async function trialStart(repository: Repository, id: string): Promise<string | undefined> {
  const commit = await readText(`${folderOf(repository, id)}.commit`);
  return commit !== undefined && (await isWorktreeOf(repository, folderOf(repository, id))) ? commit : undefined;
}

/** The trial's files, where they differ from what it was given. */
export async function trialEdits(
  repository: Repository,
  { spec, files }: TaskState,
): Promise<{ from: string; tree: string } | undefined> {
  const from = await trialStart(repository, spec.id);
  if (from === undefined) return undefined;
  const folder = folderOf(repository, spec.id);
  const included = await findIncludedFiles(repository.root, files?.include ?? '');
  const tree = await withSpareIndex(async (env) => {
    await git(folder, ['read-tree', from], { env });
    return snapshot(folder, included.files, env);
  });
  return tree === (await treeOf(repository, from)) ? undefined : { from, tree };
}

/** Commits the user's edits on the task's branch. */
export async function takeInTrial(repository: Repository, state: TaskState): Promise<void> {
  const { id } = state.spec;
  const edits = await trialEdits(repository, state);
  if (!edits) return;
  const own = await commitTree(repository, edits.tree, [edits.from], 'Your edits');
  const tip = await branchTip(repository, branchOf(id));
  let commit = own;
  if (tip !== undefined && tip !== edits.from) {
    const [mine, theirs] = await Promise.all(
      [own, tip].map(async (end) => (await describeWork(repository, edits.from, end)).files.map((file) => file.path)),
    );
    const both = mine?.filter((file) => theirs?.includes(file)) ?? [];
    if (both.length > 0)
      throw new MplError(
        'environment',
        `The task has changed ${both.join(', ')} since you edited that in ${folderOf(repository, id)}.`,
        `Undo your edits to it there, then try the task again.`,
      );
    commit = await commitTree(repository, await takeFiles(repository, tip, own, mine ?? []), [tip, own], 'Your edits');
  }
  await moveBranch(repository, branchOf(id), commit, tip);
  await markTrial(repository, id, own);
}

/** A trial with edits that the task has not taken in is left where it is. */
export async function endTrial(repository: Repository, state: TaskState): Promise<void> {
  const folder = folderOf(repository, state.spec.id);
  if ((await trialStart(repository, state.spec.id)) === undefined || (await trialEdits(repository, state))) return;
  // On Windows a folder that is open somewhere cannot be removed, and may stay.
  await removeWorktree(repository, folder).catch(() => undefined);
  await Promise.all(
    ['commit', 'packages', 'claim'].map((ending) => rm(`${folder}.${ending}`, { recursive: true, force: true })),
  );
}

function folderOf(repository: Repository, id: string): string {
  return path.join(poolPath(repository), trialName(id));
}
