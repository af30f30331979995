import { lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { isInside } from '../system/files';

export type Place = 'inside' | 'git' | 'outside';

const MAX_LINKS = 40;

/** Where a path leads once its links are followed. `worktree` must have no link in it. */
export function placeOf(worktree: string, from: string, file: string): Place {
  // Tools differ on whether `link/..` is taken before or after the link is followed, so both must stay inside.
  const places = [path.resolve(from, file), path.isAbsolute(file) ? file : `${from}${path.sep}${file}`].map(
    (written): Place => {
      const real = followLinks(written, 0);
      if (real === undefined || !isInside(worktree, real)) return 'outside';
      return path.relative(worktree, real).toLowerCase().split(path.sep).includes('.git') ? 'git' : 'inside';
    },
  );
  return places.find((place) => place === 'outside') ?? places.find((place) => place === 'git') ?? 'inside';
}

/** Whether a path is one of some files of the worktree, or inside one of them. */
export function leadsInto(files: string[], worktree: string, from: string, file: string): boolean {
  const real = files.length > 0 && followLinks(path.resolve(from, file), 0);
  return files.some((other) => real && isInside(path.join(worktree, other), real));
}

/** The file that a path inside the worktree leads to, as git names it. */
export function pathInTree(worktree: string, from: string, file: string): string {
  const written = path.resolve(from, file);
  return path.relative(worktree, followLinks(written, 0) ?? written).replaceAll(path.sep, '/');
}

export function isFolder(file: string): boolean {
  try {
    return statSync(file).isDirectory();
  } catch {
    return false;
  }
}

/** Like realpath, but also for a file that does not exist yet, or a link to one. */
function followLinks(file: string, links: number): string | undefined {
  const missing: string[] = [];
  for (let existing = file; links <= MAX_LINKS; existing = path.dirname(existing)) {
    try {
      const isLink = lstatSync(existing).isSymbolicLink();
      if (!isLink) return path.join(realpathSync.native(existing), ...missing);
      const target = readlinkSync(existing);
      const start = path.isAbsolute(target) ? [target] : [path.dirname(existing), target];
      return followLinks([...start, ...missing].join(path.sep), links + 1);
    } catch {
      if (path.dirname(existing) === existing) break;
      missing.unshift(path.basename(existing));
    }
  }
  return undefined;
}
