// Ignored files that `.worktreeinclude` names. Checks need them, and they often hold secrets.
import { copyFile, mkdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { MplError } from '../core/errors';
import { upwardsFrom } from '../core/source-tree';
import { git, splitRecords, tryGit } from '../git/git';
import { exists, hashOf, isInside, readText, unlessMissing } from '../system/files';

const MAX_FILES = 5000;
const MAX_SEARCHED_BYTES = 100_000;
const SECRET_KEY = /pass|secret|token|key|auth|credential/i;

export interface IncludedFiles {
  files: string[];
  /** Changes when any of them does. */
  fingerprint: string;
  /** Takes their values out of a text. */
  redact: (text: string) => string;
}

export async function findIncludedFiles(checkout: string, patterns: string): Promise<IncludedFiles> {
  const excludes = patterns
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => /^[^#]/.test(line))
    .map((line) => `--exclude=${line.replace(/^\.\//, '/')}`);
  const named =
    excludes.length === 0
      ? ''
      : await git(checkout, [
          'ls-files',
          '-z',
          '--others',
          '--ignored',
          ...excludes,
          '--',
          '.',
          ':(exclude,glob)**/node_modules/**',
        ]);
  const files =
    named === ''
      ? []
      : splitRecords((await tryGit(checkout, ['check-ignore', '-z', '--stdin'], { input: named })).stdout);
  if (files.length > MAX_FILES)
    throw new MplError(
      'environment',
      `.worktreeinclude names ${files.length} files, and the limit is ${MAX_FILES}.`,
      'Name fewer, then try again.',
    );

  const found: { file: string; version: string }[] = [];
  const secrets = new Set<string>();
  for (const file of files) {
    const info = await unlessMissing(stat(path.join(checkout, file)));
    if (!info?.isFile()) continue;
    const text = info.size <= MAX_SEARCHED_BYTES ? await readText(path.join(checkout, file)) : undefined;
    found.push({ file, version: text ?? `${info.size} ${info.mtimeMs}` });
    for (const secret of secretsIn(text ?? '')) secrets.add(secret);
  }
  const longestFirst = [...secrets]
    .sort((one, other) => other.length - one.length)
    .map((secret) => secret.replace(/[^\w]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`));
  const pattern = new RegExp(longestFirst.join('|'), 'g');
  return {
    files: found.map(({ file }) => file),
    fingerprint: hashOf(found),
    redact: (text) => (secrets.size === 0 ? text : text.replace(pattern, '[hidden]')),
  };
}

/** Resolves to those that it copied. A file that the commit has wins, and no link is followed out of the worktree. */
export async function copyIncludedFiles(
  { files }: IncludedFiles,
  checkout: string,
  worktree: string,
): Promise<string[]> {
  const copied: string[] = [];
  for (const file of files) {
    const target = path.join(worktree, file);
    const parents = await Promise.all(
      upwardsFrom(file)
        .slice(1)
        .map((folder) => unlessMissing(realpath(path.join(worktree, folder)))),
    );
    if ((await exists(target)) || parents.some((parent) => parent !== undefined && !isInside(worktree, parent)))
      continue;
    await mkdir(path.dirname(target), { recursive: true });
    await copyFile(path.join(checkout, file), target);
    copied.push(file);
  }
  return copied;
}

/** A short value is hidden only under a name that suggests a secret, or every `true` and port would be. */
function secretsIn(text: string): string[] {
  return text.split(/\r?\n/).flatMap((line) => {
    const [, key = '', rest = line] = /^\s*(?:export )?"?([\w.-]+)"?\s*[=:](?!=*$)\s*(.*)$/.exec(line) ?? [];
    const value = /^(["'`])(.*?)\1/.exec(rest)?.[2] ?? rest.replace(/\s+#.*|,$/, '').trim();
    const password = /:\/\/[^:/]*:([^@]{4,})@/.exec(value)?.[1];
    const isSecret =
      !/^\s*#/.test(line) &&
      (value.length >= 12 || (value.length >= 4 && SECRET_KEY.test(key) && !/^(true|false)$/i.test(value)));
    return [...(isSecret ? [value] : []), ...(password ? [password] : [])];
  });
}
