// git's lock files, which a killed git or a power cut leaves behind.
import { rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { exists, unlessMissing } from '../system/files';

/** git holds the lock of a ref for milliseconds. */
const STALE_AFTER_MS = 3000;

/** The lock file that git complains of, in whichever language, if it is still there. */
export async function lockNamedIn(complaint: string, cwd: string): Promise<string | undefined> {
  const named = /(?:^|['"«„“]\s?)((?:[A-Z]:)?[/.][^\n"]*?[\\/][^\\/\n'"]+\.lock)['"»“”\s]/.exec(complaint)?.[1];
  const file = named && path.resolve(cwd, named);
  // A project has files of its own that end in .lock.
  return file && /\.git[\\/]/.test(file) && (await exists(file)) ? file : undefined;
}

export function describeLock(file: string): string {
  return `git is locked by ${file}. If no git command is running, one that crashed left that file, and you can delete it.`;
}

/** Only for a ref of MPL's own, by the holder of its task. */
export async function clearStaleRefLock(commonFolder: string, ref: string): Promise<void> {
  const file = path.join(commonFolder, `${ref}.lock`);
  const found = await unlessMissing(stat(file));
  if (!found) return;
  await delay(Math.min(STALE_AFTER_MS, Math.max(0, found.mtimeMs + STALE_AFTER_MS - Date.now())));
  if ((await unlessMissing(stat(file)))?.mtimeMs === found.mtimeMs) await rm(file, { force: true });
}
