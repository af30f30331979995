// From the path that the user gave to the one source that it means.
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { MplError } from '../../core/errors';
import { isInside, unlessMissing } from '../../system/files';
import { NoTasks, openSource, WHAT_IS_READ, type Source } from './formats';
import { findMpmFolder } from './mpm-files';
import type { Place } from './source';

const MAX_DEPTH = 4;
const MAX_FOLDERS = 5000;
const MAX_SOURCES = 200;
const USUAL_NAME = /^(tasks\.(md|json)|todo\.md)$/i;
const PASSED_OVER = /^(\.(?!(kiro|taskmaster|mpm)$).*|node_modules|vendor|target|dist|build|archive|templates)$/i;

export interface Found {
  place: Place;
  /** Undefined for a file that is broken. */
  source: Source | undefined;
}

/** `given` is the source, or a folder that holds exactly one. `root` is the repository's. */
export async function findSource(root: string, given: string): Promise<Source> {
  const real = await unlessMissing(realpath(given));
  if (real === undefined) throw new MplError('usage', `There is nothing at ${given}.`, 'Check the path.');
  const placeOf = placesIn(root);
  if (!(await stat(real)).isDirectory() || (await findMpmFolder(real))) return openSource(real, placeOf);
  const found = await findSources(root, real);
  const [only, another] = found;
  if (only && !another) return only.source ?? openSource(only.place.path, placeOf);
  if (only) {
    const names = found.slice(0, 20).map(({ place, source }) => `\n  ${place.shown} (${source?.format ?? 'broken'})`);
    throw new MplError(
      'usage',
      `${given} holds ${found.length} sources of tasks:${names.join('')}`,
      'Name one of them.',
    );
  }
  const isPlugins = path.basename(real) === '.mpl';
  throw new MplError(
    'usage',
    `${given} holds no tasks that MPL can read.`,
    isPlugins ? "The MPL plugin's files need no import: MPL reads them in place." : WHAT_IS_READ,
  );
}

/** Those with the names that the tools give them. Failing that, any file in the folder itself that has tasks. */
export async function findSources(root: string, folder: string): Promise<Found[]> {
  const [usual, others]: [string[], string[]] = [[], []];
  const folders = [{ at: folder, depth: 0 }];
  for (const { at, depth } of folders) {
    for (const entry of await readdir(at, { withFileTypes: true }).catch(() => [])) {
      const own = path.join(at, entry.name);
      if (entry.isDirectory() && entry.name === '.mpm') usual.push(own);
      else if (entry.isFile() && USUAL_NAME.test(entry.name)) usual.push(own);
      else if (entry.isFile() && depth === 0 && /\.(md|markdown|txt|json)$/i.test(entry.name)) others.push(own);
      else if (
        entry.isDirectory() &&
        depth < MAX_DEPTH &&
        folders.length < MAX_FOLDERS &&
        !PASSED_OVER.test(entry.name)
      )
        folders.push({ at: own, depth: depth + 1 });
    }
  }
  const found = await opened(root, usual);
  return found.length > 0 ? found : (await opened(root, others)).filter(({ source }) => source);
}

async function opened(root: string, files: string[]): Promise<Found[]> {
  const placeOf = placesIn(root);
  const found: Found[] = [];
  for (const file of files.slice(0, MAX_SOURCES)) {
    const source = await openSource(file, placeOf).catch((error: unknown) =>
      error instanceof NoTasks ? null : undefined,
    );
    if (source !== null) found.push({ place: placeOf(file), source });
  }
  return found;
}

function placesIn(root: string): (file: string) => Place {
  return (file) => ({
    path: file,
    shown: isInside(root, file) ? path.relative(root, file).split(path.sep).join('/') || '.' : file,
  });
}
