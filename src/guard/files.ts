// The rules for files, whether a tool or a command touches them.
import path from 'node:path';
import type { Ruling } from '../core/guard';
import { isInside } from '../system/files';
import type { Boundary } from './boundary';
import type { FileUse } from './effects';
import { destinations, expand, hasWildcard, isThere, matcher } from './paths';
import { FRESH_TEMPORARY, holdsCredentials, readableFolders } from './places';

const OWN_RECORDS = ['.mpl/tasks', '.mpl/memory'];

/** The objections to one use of an absolute path. `name` is how the session wrote it. */
export function judgeFile(use: FileUse, file: string, name: string, boundary: Boundary): Ruling[] {
  return destinations(file, use === 'remove' || use === 'execute' || use === 'list').flatMap((real) => {
    if (isInside(FRESH_TEMPORARY, real)) return [];
    const inTree = isInside(boundary.worktree, real) ? inTreeOf(real, boundary) : undefined;
    if (use === 'write' || use === 'remove') {
      const reason = objectToChange(use, inTree, name, boundary);
      return reason === undefined ? [] : { decision: 'deny', reason };
    }
    const isSecret =
      inTree === undefined
        ? holdsCredentials(real, false) || holdsCredentials(path.resolve(file), false)
        : use === 'read' && (holdsCredentials(real, true) || isAmong(boundary.secretFiles, inTree));
    if (isSecret) return { decision: 'deny', reason: `${name} may hold secrets.` };
    if (inTree !== undefined || mayUseOutside(use, real)) return [];
    const verb = { read: 'reads', list: 'reads', enter: 'works in', execute: 'runs', mention: 'uses', load: 'uses' }[
      use
    ];
    return { decision: 'ask', reason: `It ${verb} ${name}, outside the task's worktree.` };
  });
}

/** The same for a path that a shell would expand. Undefined if MPL cannot tell which files that gives. */
export function judgePattern(use: FileUse, pattern: string, name: string, boundary: Boundary): Ruling[] | undefined {
  const objections = judgeFile(use, pattern, name, boundary);
  if (use === 'mention' || use === 'load' || !hasWildcard(pattern.replace(boundary.worktree, ''))) return objections;
  if (objections.some(({ decision }) => decision === 'deny')) return objections;
  // What is inside a folder is judged with the folder. Links in there are not followed.
  const matches = expand(pattern.replace(/\/\*\*$/, ''));
  if (!matches) return undefined;
  const isChange = use === 'write' || use === 'remove';
  const inTree = inTreeOf(destinations(pattern, false)[0] ?? pattern, boundary);
  const tests = isChange
    ? [matcher(inTree, true), matcher(`${inTree}/**`, true)].slice(0, use === 'remove' ? 2 : 1)
    : [];
  const held = (boundary.protectedFiles?.() ?? []).filter((file) => tests.some((test) => test(file)));
  return [...matches, ...held.map((file) => path.join(boundary.worktree, file))]
    .flatMap((file) => judgeFile(use, file, path.relative(boundary.cwd, file), boundary))
    .concat(objections);
}

function objectToChange(
  use: 'write' | 'remove',
  inTree: string | undefined,
  name: string,
  { secretFiles, submodules, objectToWrite, protectedFiles }: Boundary,
): string | undefined {
  const change = `It ${use === 'write' ? 'writes to' : 'deletes'} ${name}`;
  if (inTree === undefined) return `${change}, which is outside the task's worktree.`;
  if (inTree === '' && use === 'remove') return `${change}, which is the whole worktree.`;
  if (/(^|\/)\.git[. ]*(\/|$)/i.test(inTree)) return `${change}, which is part of git's own files.`;
  if (isAmong(OWN_RECORDS, inTree)) return `${change}, which is one of MPL's own records.`;
  if (isAmong([...secretFiles, ...submodules], inTree))
    return `${change}, which is only a copy: this repository does not hold it.`;
  const held = use === 'remove' ? protectedFiles?.().find((file) => isAmong([inTree], file)) : undefined;
  return objectToWrite?.(held ?? inTree);
}

function mayUseOutside(use: FileUse, real: string): boolean {
  const [top = ''] = /^\/+[^/:]*(?=\/|$)|^[a-z]:\\[^\\]*|^\/[^/]{2,}/i.exec(real) ?? [];
  // Routes, switches and build labels look like paths too: `/api/users`, `/p:Release`, `//app:test`.
  if ((use === 'mention' || use === 'load') && top !== '' && !/^\/\w:$/.test(top) && !isThere(top)) return true;
  if (use === 'execute' && !/[\\/]s?bin[\\/][^\\/]+$/.test(real)) return false;
  return use !== 'mention' && use !== 'enter' && readableFolders().some((folder) => isInside(folder, real));
}

/** As git names it. */
function inTreeOf(real: string, { worktree }: Boundary): string {
  return path.relative(worktree, real).replaceAll(path.sep, '/');
}

/** Whether a file is one of some others, or inside one. Many disks ignore case. */
function isAmong(others: string[], file: string): boolean {
  const folder = `${file.toLowerCase()}/`;
  return others.some((other) => folder.startsWith(`${other.toLowerCase()}/`));
}
