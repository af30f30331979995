// Results of checks, by what they ran on. All of it can be rebuilt, so a file that cannot be read is a miss.
import { rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import { observationSchema, type Observation } from '../core/results';
import { listFolder, readText, unlessMissing } from '../system/files';
import type { Layout } from './layout';

const MAX_FILES = 600;

export async function readObservation(layout: Layout, key: string): Promise<Observation | undefined> {
  try {
    return observationSchema.parse(JSON.parse((await readText(fileOf(layout, key))) ?? ''));
  } catch {
    return undefined;
  }
}

export async function saveObservation(layout: Layout, key: string, observation: Observation): Promise<void> {
  await writeFile(fileOf(layout, key), JSON.stringify(observation), { fsync: false });
  await trim(layout.cache('checks'));
}

/** Drops the older half of a cache folder that has grown too full. */
export async function trim(folder: string): Promise<void> {
  const files = (await listFolder(folder)).map((name) => path.join(folder, name));
  if (files.length <= MAX_FILES) return;
  const dated = await Promise.all(
    files.map(async (file) => ({ file, at: (await unlessMissing(stat(file)))?.mtimeMs ?? 0 })),
  );
  await Promise.all(
    dated
      .sort((one, other) => other.at - one.at)
      .slice(MAX_FILES / 2)
      .map(({ file }) => rm(file, { force: true })),
  );
}

function fileOf(layout: Layout, key: string): string {
  return path.join(layout.cache('checks'), `${key}.json`);
}
