import type { Check } from '../core/gates';

/** What one session may touch. */
export interface Boundary {
  /** The session's worktree, with no link in its path. */
  worktree: string;
  /** Where each of the session's commands starts. */
  cwd: string;
  checks: Check[];
  /** Files that `.worktreeinclude` brought along. They may hold secrets. */
  secretFiles: string[];
  /** Their files are copies, and an edit to one would be lost. */
  submodules: string[];
  /** Why the session's role may not write a file of the worktree, if it may not. */
  objectToWrite?: (file: string) => string | undefined;
  /** The files that `objectToWrite` objects to, so that a folder or a pattern that holds one is known. */
  protectedFiles?: () => string[];
  /** What the user has always allowed in this project. */
  permissions?: string[];
}
