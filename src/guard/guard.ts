import path from 'node:path';
import type { Check } from '../core/gates';
import type { Action, Ruling } from '../core/guard';
import { packageFile } from '../system/files';
import { isFolder, leadsInto, pathInTree, placeOf } from './paths';
import { onlyReads, pathArguments, runsCheck, writtenArguments } from './programs';
import { readScript, type Script } from './shell';

export interface Boundary {
  /** The session's worktree, with no link in its path. */
  worktree: string;
  /** Where each of the session's commands starts. */
  cwd: string;
  checks: Check[];
  /** Files that `.worktreeinclude` brought along. They may hold secrets. */
  secretFiles: string[];
  /** Their files are copies, and an edit to one would be lost. */
  submodules: string[];
  /** Why the session's role may not write a file of the worktree, if it may not. */
  objectToWrite?: (file: string) => string | undefined;
}

const ALLOW: Ruling = { decision: 'allow', reason: 'It stays inside the worktree.' };

/** Decides, without doing it, whether a session may do something. */
export async function judge(action: Action, boundary: Boundary): Promise<Ruling> {
  switch (action.kind) {
    case 'read':
      return judgeRead(action.path, boundary) ?? ALLOW;
    case 'write':
      return judgeWrite(action.path, boundary) ?? ALLOW;
    case 'command':
      if (boundary.checks.some(({ shell, command }) => shell && command[0] === action.command.trim())) return ALLOW;
      return judgeScript(await readScript(action.command), boundary);
    case 'other':
      return { decision: 'deny', reason: `${action.tool} is not one of this session's tools.` };
  }
}

function judgeRead(file: string, { worktree, cwd, secretFiles }: Boundary): Ruling | undefined {
  if (placeOf(worktree, cwd, file) === 'outside')
    return placeOf(packageFile('media', 'catalogue'), cwd, file) === 'inside'
      ? undefined
      : ask(`It reads ${file}, outside the task's worktree.`);
  return leadsInto(secretFiles, worktree, cwd, file)
    ? { decision: 'deny', reason: `${file} may hold secrets.` }
    : undefined;
}

function judgeWrite(
  file: string,
  { worktree, cwd, secretFiles, submodules, objectToWrite }: Boundary,
): Ruling | undefined {
  if (leadsInto([...secretFiles, ...submodules], worktree, cwd, file)) {
    return {
      decision: 'deny',
      reason: `It writes to ${file}, which is only a copy: this repository does not hold it.`,
    };
  }
  const place = placeOf(worktree, cwd, file);
  if (place === 'inside') {
    const reason = objectToWrite?.(pathInTree(worktree, cwd, file));
    return reason === undefined ? undefined : { decision: 'deny', reason };
  }
  const where = place === 'git' ? "part of git's own files" : "outside the task's worktree";
  return { decision: 'deny', reason: `It writes to ${file}, which is ${where}.` };
}

function judgeScript(script: Script, start: Boundary): Ruling {
  const boundary = { ...start, cwd: path.resolve(start.cwd, script.folder ?? '') };
  const written = [...script.writes, ...script.commands.flatMap(writtenArguments)];
  const objections = [
    ...written.map((file) => (file === undefined ? undefined : judgeWrite(file, boundary))),
    script.understood ? undefined : ask('MPL cannot tell from its text all that it would do.'),
    script.folder === undefined ? undefined : judgeFolder(script.folder, start),
    script.writes.length > 0 ? ask('It writes a file through the shell.') : undefined,
    ...script.reads.map((file) => judgeRead(file ?? '', boundary)),
    ...script.commands.map((words) =>
      judgeCommand(
        words.map((word) => word ?? ''),
        boundary,
      ),
    ),
  ];
  return (
    objections.find((ruling) => ruling !== undefined) ?? {
      ...ALLOW,
      onlyReads: script.commands.every((words) => onlyReads(words.map((word) => word ?? ''))),
    }
  );
}

function judgeFolder(folder: string, boundary: Boundary): Ruling | undefined {
  // Were the `cd` to fail, the rest of the line could run somewhere else than where it was judged.
  const isPlain = !/^-|[*?[]/.test(folder) && isFolder(path.resolve(boundary.cwd, folder));
  return isPlain ? judgeRead(folder, boundary) : ask(`MPL cannot tell which folder ${folder} is.`);
}

function judgeCommand(words: string[], boundary: Boundary): Ruling | undefined {
  const isCheck = boundary.checks.some((check) => !check.shell && runsCheck(words, check.command));
  if (!isCheck && !onlyReads(words))
    return ask(`${words[0] ?? 'It'} is neither a reading command nor one of the project's checks.`);
  return pathArguments(words)
    .map((file) => judgeRead(file, boundary))
    .find((ruling) => ruling !== undefined);
}

function ask(reason: string): Ruling {
  return { decision: 'ask', reason };
}
