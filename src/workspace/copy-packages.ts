import { constants } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, readlink, stat, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isInside, unlessMissing } from '../system/files';

export interface Copy {
  checkout: string;
  worktree: string;
  signal: AbortSignal;
}

/** Tools keep results here, and a stale one could answer for the new source. */
const CACHES = new Set(['.cache', '.vite', '.vitest', '.tmp']);
const AT_ONCE = 64;

/**
 * Copies a `node_modules`, by reflink where the disk has them. Whatever led into the checkout leads into the
 * worktree instead: otherwise tests would load the user's copy of a workspace package, and pass on it.
 */
export async function copyPackages(folder: string, copy: Copy): Promise<void> {
  const jobs = [(): Promise<void> => copyFolder(folder)];
  async function copyFolder(relative: string): Promise<void> {
    await mkdir(path.join(copy.worktree, relative), { recursive: true });
    for (const entry of await readdir(path.join(copy.checkout, relative), { withFileTypes: true })) {
      const name = path.join(relative, entry.name);
      if (relative === folder && CACHES.has(entry.name)) continue;
      if (entry.isDirectory()) jobs.push(() => copyFolder(name));
      else if (entry.isSymbolicLink()) jobs.push(() => copyLink(name, copy));
      else if (entry.isFile())
        jobs.push(() => (path.basename(relative) === '.bin' ? copyShim : copyPlainFile)(name, copy));
    }
  }
  while (jobs.length > 0) {
    copy.signal.throwIfAborted();
    const batch = await Promise.allSettled(jobs.splice(-AT_ONCE).map((job) => job()));
    for (const job of batch) if (job.status === 'rejected') throw job.reason;
  }
}

function copyPlainFile(name: string, { checkout, worktree }: Copy): Promise<void> {
  return copyFile(path.join(checkout, name), path.join(worktree, name), constants.COPYFILE_FICLONE);
}

/** pnpm writes the checkout's path into each launcher. */
async function copyShim(name: string, copy: Copy): Promise<void> {
  await copyPlainFile(name, copy);
  const file = path.join(copy.worktree, name);
  const bytes = await readFile(file);
  if (bytes.includes(0) || !bytes.includes(copy.checkout + path.sep)) return;
  await writeFile(
    file,
    bytes.toString().replaceAll(copy.checkout + path.sep, () => copy.worktree + path.sep),
  );
}

async function copyLink(name: string, { checkout, worktree }: Copy): Promise<void> {
  const [from, to] = [path.join(checkout, name), path.join(worktree, name)];
  const target = path.resolve(path.dirname(from), await readlink(from));
  const moved = isInside(checkout, target) ? path.join(worktree, path.relative(checkout, target)) : target;
  // On Windows a junction, unlike a link, needs no privilege. Elsewhere the type is ignored.
  const isFolder = process.platform === 'win32' && (await unlessMissing(stat(from)))?.isDirectory();
  await symlink(moved, to, isFolder ? 'junction' : 'file');
}
