// Finds the user's own programs, and never one that a project has put in their place.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import which from 'which';
import { isInside } from './files';

/**
 * Looks through the PATH, less its relative folders and those inside a checkout that holds `folder` or the working
 * folder. Windows would also look in the working folder first.
 */
export function findOwnProgram(name: string, folder = process.cwd()): string | undefined {
  const checkouts = [folder, process.cwd()].flatMap((start) => checkoutOf(start) ?? []);
  for (const place of (process.env.PATH ?? '').split(path.delimiter).map((entry) => entry.replace(/^"(.*)"$/, '$1'))) {
    const file = path.isAbsolute(place) ? which.sync(path.join(place, name), { nothrow: true }) : null;
    if (file !== null && !checkouts.some((checkout) => isInside(checkout, realpathSync(place)))) return file;
  }
  return undefined;
}

/** A home folder that is kept in git is still the user's own. */
function checkoutOf(folder: string): string | undefined {
  for (let above = path.resolve(folder); !isInside(above, homedir()); above = path.dirname(above)) {
    if (existsSync(path.join(above, '.git'))) return realpathSync(above);
    if (above === path.dirname(above)) break;
  }
  return undefined;
}
