// Exit codes mean little if the change edited what they come from. These edits are shown to a person.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseManifest } from '../checks/node-package';
import type { Finding } from '../core/gates';
import type { Work } from '../core/journal';
import type { ChangedFile } from '../core/task';
import { changedLines } from '../git/changes';
import { readCommitted, type Repository } from '../git/repository';

const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|__snapshots__|__mocks__)\/|[._-](test|spec)\.\w+$|(^|\/)test(-[^/]*)?\.\w+$/i;
const CHECK_CONFIGURATION =
  /^(tsconfig.*\.json|(vitest|vite|jest|ava)\.(config|workspace)\..*|\.mocharc.*|\.npmrc|\.yarnrc.*)$/;
const SKIPPING = /\.(skip|only|todo)\b|\b(skip|only|todo)\s*:|\b[xf](it|describe|test)\s*\(/;
const PROSE = /\.(md|markdown|txt|rst|png|jpe?g|gif|svg)$|(^|\/)(LICEN[SC]E|NOTICE|AUTHORS)$/i;

export function changesCode({ files }: Work): boolean {
  return files.some((file) => !PROSE.test(file.path));
}

export async function flagEditedChecks(repository: Repository, work: Work): Promise<Finding[]> {
  const flags: Finding[] = [];
  for (const file of work.files) {
    const flag = await flagFile(repository, work, file);
    if (flag) flags.push({ ...flag, file: file.path });
  }
  return flags;
}

async function flagFile(
  repository: Repository,
  work: Work,
  { path: file, change }: ChangedFile,
): Promise<Finding | undefined> {
  const name = path.posix.basename(file);
  if (CHECK_CONFIGURATION.test(name)) return { message: 'This configures a check. Is the check as strict as before?' };
  if (name === 'package.json' && change === 'modified') {
    const [before, after] = await Promise.all(
      [work.base, work.tip].map((commit) => scriptsAt(repository, commit, file)),
    );
    return isDeepStrictEqual(before, after)
      ? undefined
      : { message: 'The scripts changed. Do the checks still check as much?' };
  }
  if (!TEST_FILE.test(file)) return undefined;
  if (change === 'deleted') return { message: 'This test file was deleted. Is what it covered still tested?' };
  const lines = await changedLines(repository, work, file);
  const skipping = lines.find(({ side, text }) => side === 'added' && SKIPPING.test(text));
  if (skipping) return { line: skipping.line, message: 'This keeps tests from running. Should it?' };
  const removed = lines.find(({ side, text }) => side === 'removed' && !/^\s*(import\b.*)?$/.test(text.trimEnd()));
  return removed && { line: removed.line, message: 'An existing test was changed. Is the new expectation right?' };
}

async function scriptsAt(
  repository: Repository,
  commit: string,
  file: string,
): Promise<Record<string, string> | undefined> {
  const text = (await readCommitted(repository, commit, file)) ?? '';
  try {
    return parseManifest(text, file).scripts;
  } catch {
    return undefined;
  }
}
