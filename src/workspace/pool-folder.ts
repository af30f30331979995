import { mkdir, realpath } from 'node:fs/promises';
import path from 'node:path';
import envPaths from 'env-paths';
import { MplError } from '../core/errors';
import type { Repository } from '../git/repository';
import { hashOf, isInside } from '../system/files';

/** Where a project's worktrees are, whether or not it has any. */
export function poolPath({ commonFolder }: Repository): string {
  const name = path
    .basename(path.dirname(commonFolder))
    .replace(/[^\w-]+/g, '-')
    .slice(0, 24);
  return path.join(dataFolder(), 'worktrees', `${name}-${hashOf(commonFolder).slice(0, 8)}`);
}

export async function poolFolder(repository: Repository): Promise<string> {
  if (isInside(repository.root, dataFolder())) {
    throw new MplError(
      'environment',
      `MPL's data folder, ${dataFolder()}, is inside the project, where checks could load the wrong files.`,
      'Set MPL_HOME to a folder outside it, then try again.',
    );
  }
  await mkdir(poolPath(repository), { recursive: true });
  return realpath(poolPath(repository));
}

function dataFolder(): string {
  return path.resolve(process.env.MPL_HOME || envPaths('mpl', { suffix: '' }).data);
}
