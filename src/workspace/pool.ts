import { mkdir, realpath, rm } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import type { CommandRun } from '../checks/run';
import { MplError } from '../core/errors';
import type { Repository } from '../git/repository';
import { createWorktree, resetWorktree } from '../git/worktrees';
import type { Layout } from '../store/layout';
import { waitForClaim, whileHolding, type Claim } from '../system/claims';
import { hashOf, isInside } from '../system/files';
import { provideDependencies } from './dependencies';
import { sourceTreeAt } from './source-tree';

/**
 * How many worktrees a project may have for each use. Sessions write only in `work`, so its size is also the cap
 * on sessions. `gate` has one more, so that a landing never waits for a session.
 */
const SLOTS = { work: 3, gate: 4 };
export type Use = keyof typeof SLOTS;

export interface Borrower {
  repository: Repository;
  layout: Layout;
  signal: AbortSignal;
  onWait(): void;
}

/** One of the project's pooled worktrees, held until it is released. Its packages stay warm between tasks. */
export class Worktree {
  private constructor(
    readonly folder: string,
    private readonly claim: Claim,
    private readonly borrower: Borrower,
  ) {}

  static async borrow(use: Use, borrower: Borrower): Promise<Worktree> {
    const pool = await poolFolder(borrower.repository);
    const claims = Array.from({ length: SLOTS[use] }, (_, index) => path.join(pool, `${use}-${index + 1}.claim`));
    const claim = await waitForClaim(claims, borrower.signal, () => borrower.onWait());
    return new Worktree(claim.folder.replace(/\.claim$/, ''), claim, borrower);
  }

  /** Makes the worktree hold a commit's files and nothing else but installed packages. */
  async checkOut(commit: string): Promise<void> {
    const { repository, layout, signal } = this.borrower;
    if (await resetWorktree(repository, this.folder, commit, signal)) return;
    await rm(this.stampFile, { force: true });
    // git trips over a worktree that another process has half registered.
    await whileHolding(waitForClaim([layout.lock('worktrees')], signal), () =>
      createWorktree(repository, this.folder, commit, signal),
    );
  }

  /** Provides the packages of the commit that is checked out. Resolves to the install's run, if one failed. */
  async setUp(commit: string, openedFolder: string): Promise<CommandRun | undefined> {
    const { repository, signal } = this.borrower;
    const tree = await sourceTreeAt(repository, commit);
    return provideDependencies({
      tree,
      openedFolder,
      signal,
      checkout: repository.root,
      worktree: this.folder,
      stampFile: this.stampFile,
    });
  }

  release(): Promise<void> {
    return this.claim.release();
  }

  private get stampFile(): string {
    return `${this.folder}.packages`;
  }
}

async function poolFolder({ root, commonFolder }: Repository): Promise<string> {
  const home = path.resolve(process.env.MPL_HOME || envPaths('mpl', { suffix: '' }).data);
  const name = path
    .basename(path.dirname(commonFolder))
    .replace(/[^\w-]+/g, '-')
    .slice(0, 24);
  const pool = path.join(home, 'worktrees', `${name}-${hashOf(commonFolder).slice(0, 8)}`);
  if (isInside(root, home)) {
    throw new MplError(
      'environment',
      `MPL's data folder, ${home}, is inside the project, where checks could load the wrong files.`,
      'Set MPL_HOME to a folder outside it, then resume the task.',
    );
  }
  await mkdir(pool, { recursive: true });
  return realpath(pool);
}
