import { statfs } from 'node:fs/promises';
import path from 'node:path';
import { unlessMissing } from './files';

const MIN_FREE_MB = 1000;

/** Says so if the volume of any of some folders is nearly full: below `wanted` MB. A folder need not exist yet. */
export async function lackOfSpace(
  folders: string[],
  wanted = Number(process.env.MPL_MIN_FREE_MB || MIN_FREE_MB),
): Promise<string | undefined> {
  for (const folder of folders) {
    const free = await freeMegabytes(folder);
    if (free < wanted) return `The disk of ${folder} has ${free} MB free, and MPL stops below ${wanted} MB.`;
  }
  return undefined;
}

async function freeMegabytes(folder: string): Promise<number> {
  const volume = await unlessMissing(statfs(folder));
  // Some network and virtual volumes give no size at all.
  if (volume) return volume.blocks === 0 ? Infinity : Math.floor((volume.bavail * volume.bsize) / 1e6);
  return path.dirname(folder) === folder ? Infinity : freeMegabytes(path.dirname(folder));
}
