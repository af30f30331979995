// What a program would do, in the few terms that the guard rules on.
import type { Shell } from '../core/guard';
import { names } from './words';

/**
 * - `remove`: with all that is inside. A link at the end of the path is not followed.
 * - `list`: its name and size, and not what it holds.
 * - `enter`: a folder that later commands work in.
 * - `mention`: handed to a program that may read it or write it, if it is a path at all.
 * - `load`: the same, where the program is known not to write it.
 */
export type FileUse = 'read' | 'list' | 'write' | 'remove' | 'enter' | 'execute' | 'mention' | 'load';

export type Effect =
  | { kind: 'file'; use: FileUse; file: string }
  | { kind: 'deny'; reason: string }
  /** `permission` is what "Always allow" remembers, where that is not the command and its subcommand. */
  | { kind: 'ask'; reason: string; permission?: string }
  | { kind: 'unreadable'; reason: string }
  /** The project's code, or a tool that may run it. */
  | { kind: 'start' }
  /** `isProjects` where the program is looked for among the project's own packages. */
  | { kind: 'run'; words: string[]; folder?: string; input?: string; isProjects?: boolean }
  | { kind: 'script'; shell: Shell; text: string; args?: string[] }
  /** A script that the project has given a name, which is only looked through for what would be denied. */
  | { kind: 'named-script'; name: string; text: string }
  | { kind: 'set'; name: string; value: string }
  | { kind: 'make'; what: 'folder' | 'link'; file: string }
  | { kind: 'print'; text: string };

export interface Call {
  /** In lower case, with no folder and no `.exe`. */
  program: string;
  args: string[];
  /** What arrives on standard input. Empty if nothing does. */
  input: string;
  cwd: string;
  worktree: string;
}

export type Rule = (call: Call) => Effect[];

export const START: Effect = { kind: 'start' };

export const using =
  (use: FileUse) =>
  (...files: string[]): Effect[] =>
    files.map((file) => ({ kind: 'file', use, file }));
export const reads = using('read');
export const writes = using('write');
export const removes = using('remove');

/** Each path, and all that is inside it. */
export function rewrites(...files: string[]): Effect[] {
  return files.flatMap((file) => writes(file, `${file}/**`));
}

export function deny(reason: string): Effect[] {
  return [{ kind: 'deny', reason }];
}

export function ask(reason: string, permission?: string): Effect[] {
  return [{ kind: 'ask', reason, permission }];
}

export function unreadable(reason: string): Effect[] {
  return [{ kind: 'unreadable', reason }];
}

export function prints(text: string): Effect[] {
  return [{ kind: 'print', text }];
}

/** A table whose keys each name several things. */
export function table<Value>(rows: Record<string, Value>): Map<string, Value> {
  return new Map(Object.entries(rows).flatMap(([list, value]) => names(list).map((name) => [name, value] as const)));
}
