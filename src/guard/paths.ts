// What a path means on this disk.
import { lstatSync, readdirSync, readlinkSync, realpathSync, statSync, type Stats } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import picomatch from 'picomatch';

const MAX_LINKS = 40;
const MAX_MATCHES = 5000;
const WILDCARD = /[*?[]/;

/** An absolute path that still has its `..`, with `~` as a shell takes it and `/c/` as Git Bash does. */
export function absolute(from: string, written: string): string {
  const file = written.replace(/^~([^\\/]*)/, (_, user: string) =>
    user ? path.join(homedir(), '..', user) : homedir(),
  );
  if (process.platform !== 'win32') return path.isAbsolute(file) ? file : `${from}/${file}`;
  const native = file.replace(/^\/([a-z])(\/|$)/i, '$1:/').replace(/^([a-z]:)(?![\\/])/i, '$1/');
  return path.isAbsolute(native) ? native : `${from}\\${native}`;
}

/**
 * Where an absolute path leads once its links are followed. Tools differ on whether `link/..` is taken before or after
 * that, so there may be two answers. A circle of links leads to the top of the disk.
 */
export function destinations(file: string, keepsLastLink: boolean): string[] {
  const keeps = keepsLastLink && !/[\\/]\.{0,2}$/.test(file);
  return (file.includes('..') ? [path.resolve(file), file] : [file]).map((written) =>
    keeps ? path.join(followLinks(path.dirname(written)), path.basename(written)) : followLinks(written),
  );
}

export function isFolder(file: string): boolean {
  return orNothing(() => statSync(file, { throwIfNoEntry: false }))?.isDirectory() ?? false;
}

export function isThere(file: string): boolean {
  return entryAt(file) !== undefined;
}

export function hasWildcard(file: string): boolean {
  return WILDCARD.test(file);
}

/** The files that an absolute pattern matches now. Undefined if it is too wide to look through. */
export function expand(pattern: string): string[] | undefined {
  // Matching slows down steeply with the number of stars, and `**` may stand for no folder at all.
  if (pattern.split(/\*+/).length > 7 || /\*\*.*[\\/]\.\.([\\/]|$)/s.test(pattern)) return undefined;
  const [root = '', ...segments] = pattern.split(path.sep === '/' ? '/' : /[\\/]/);
  let found = [root];
  for (const segment of segments) {
    const matches = hasWildcard(segment) && matcher(segment, false);
    found = found.flatMap((folder) => {
      // Older shells let `.*` match `..`.
      const entries = matches ? [...(orNothing(() => readdirSync(folder + path.sep)) ?? []), '..'] : [];
      const matched = entries.filter(
        (name) => matches && (name === '..' ? /^\.(\*|\?|\[(?![!^]\.)[^\]]*\])\**$/.test(segment) : matches(name)),
      );
      return [...new Set([segment, ...matched])].map((name) => folder + path.sep + name);
    });
    if (found.length > MAX_MATCHES) return undefined;
  }
  return found.filter(isThere);
}

/** Takes a shell's wildcards, and nothing else, as special. */
export function matcher(pattern: string, dot: boolean): (file: string) => boolean {
  return picomatch(pattern.replace(/[(){}|+@"\\]|^!/g, '\\$&'), { dot, nocase: true, posix: true, windows: false });
}

/** Like realpath, but also for a file that does not exist yet, or a link to one. */
function followLinks(file: string, links = 0): string {
  const missing: string[] = [];
  for (let existing = file; links <= MAX_LINKS; existing = path.dirname(existing)) {
    const entry = entryAt(existing);
    if (entry?.isSymbolicLink()) {
      const target = readlinkSync(existing);
      const start = path.isAbsolute(target) ? [target] : [path.dirname(existing), target];
      return followLinks([...start, ...missing].join(path.sep), links + 1);
    }
    const real = entry && orNothing(() => realpathSync.native(existing));
    if (real) return path.join(real, ...missing);
    if (path.dirname(existing) === existing) return path.resolve(file);
    missing.unshift(path.basename(existing));
  }
  return path.parse(file).root;
}

function entryAt(file: string): Stats | undefined {
  return orNothing(() => lstatSync(file, { throwIfNoEntry: false }));
}

/** A path can be unusable in many ways, and the command would fail on it just the same. */
export function orNothing<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
