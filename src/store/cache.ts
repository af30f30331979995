// Results of checks and of Phase 0. All of it can be rebuilt, so a file that cannot be read is a miss.
import { rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { writeFile } from 'atomically';
import type * as z from 'zod';
import { listFolder, readText, unlessMissing } from '../system/files';

const MAX_FILES = 600;

export async function readCached<T>(folder: string, key: string, schema: z.ZodType<T>): Promise<T | undefined> {
  try {
    return schema.parse(JSON.parse((await readText(path.join(folder, `${key}.json`))) ?? ''));
  } catch {
    return undefined;
  }
}

export async function saveCached(folder: string, key: string, value: unknown): Promise<void> {
  await writeFile(path.join(folder, `${key}.json`), JSON.stringify(value), { fsync: false });
  await trim(folder);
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
