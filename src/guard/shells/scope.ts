// What a shell knows at one point of a line, and whom its reader tells of each thing that the line would do.
import { homedir } from 'node:os';
import path from 'node:path';
import type { Shell } from '../../core/guard';
import { using, type Effect } from '../effects';
import { absolute } from '../paths';
import { blur, UNKNOWN } from '../words';

export interface Listener {
  /** Returns what the command would print. */
  run(shell: Shell, words: string[], folders: string[], input: string): string;
  apply(effects: Effect[], folders: string[]): void;
  /** Whether a text that is to be run as commands is worth reading. Objects to one that is not all known. */
  admits(text: string): boolean;
  unreadable(reason: string): void;
  isSurelyFolder(folder: string): boolean;
  /** Throws once the line has taken too many steps. */
  step(): void;
}

export interface Scope {
  /** The working folder is one of these. */
  folders: string[];
  /** Any other variable is unknown. */
  variables: ReadonlyMap<string, string>;
}

/** The scope after a command has passed and after it has failed, where it can. */
export interface Outcome {
  passed: Scope | undefined;
  failed: Scope | undefined;
  output: string;
}

const MAX_FOLDERS = 6;
const MAX_VALUE = 100_000;
const SECRET_NAME = /TOKEN|SECRET|PASSW|CREDENTIAL|API_?KEY|_KEY$/i;

export function freshScope(folder: string, args: string[]): Scope {
  const numbered = args.map((arg, index) => [String(index), arg] as const);
  return { folders: [folder], variables: new Map([['HOME', homedir()], ...numbered]) };
}

export function unchanged(scope: Scope, output = UNKNOWN): Outcome {
  return { passed: scope, failed: scope, output };
}

export function valueOf(name: string, { folders, variables }: Scope, listener: Listener): string {
  const value = variables.get(name) ?? (name === 'PWD' && folders.length === 1 ? folders[0] : undefined);
  if (value === undefined && SECRET_NAME.test(name)) listener.unreadable(`It uses ${name}, which may be a secret.`);
  return value ?? UNKNOWN;
}

export function withVariable(scope: Scope, name: string, value: string): Scope {
  return { ...scope, variables: new Map(scope.variables).set(name, value.length > MAX_VALUE ? blur(value) : value) };
}

/** What holds whichever of some ways the line took. */
export function either(...ways: (Scope | undefined)[]): Scope | undefined {
  const scopes = [...new Set(ways)].filter((scope) => scope !== undefined);
  if (scopes.length < 2) return scopes[0];
  const folders = [...new Set(scopes.flatMap((scope) => scope.folders))];
  const variables = [...new Set(scopes.flatMap((scope) => [...scope.variables.keys()]))].map((name) => {
    const [first = UNKNOWN, ...others] = scopes.map((scope) => scope.variables.get(name) ?? UNKNOWN);
    return [name, others.every((other) => other === first) ? first : blur(first, ...others)] as const;
  });
  return { folders: folders.length > MAX_FOLDERS ? [lost(folders)] : folders, variables: new Map(variables) };
}

export function ended({ passed, failed }: Outcome): Scope | undefined {
  return either(passed, failed);
}

/** The scope after a body has run any number of times. `pass` reads the body once. */
export function repeated(scope: Scope, pass: (scope: Scope) => Scope | undefined): Scope {
  const once = either(scope, pass(scope)) ?? scope;
  if (once === scope) return scope;
  const start = once.folders.length === scope.folders.length ? once : { ...once, folders: [lost(once.folders)] };
  // A value can travel through one more variable on each pass.
  const settled = either(start, pass(start)) ?? start;
  const isSettled = [...settled.variables].every(([name, value]) => start.variables.get(name) === value);
  return isSettled ? settled : repeated(settled, pass);
}

/** `cd` and its kin. The folder that was left is kept in OLDPWD. */
export function changeFolder(scope: Scope, target: string, listener: Listener): Outcome {
  listener.apply(using('enter')(target), scope.folders);
  const folders = scope.folders.map((folder) => path.resolve(absolute(folder, target)));
  const variables = new Map(scope.variables).set('OLDPWD', valueOf('PWD', scope, listener));
  variables.delete('PWD');
  const isSure = folders.every((folder) => listener.isSurelyFolder(folder));
  return { passed: { folders, variables }, failed: isSure ? undefined : scope, output: UNKNOWN };
}

/** `&&` and `||`. What cannot be reached is read all the same. */
export function chain(before: Outcome, operator: string, scope: Scope, next: (scope: Scope) => Outcome): Outcome {
  const [taken, skipped] = operator === '&&' ? [before.passed, before.failed] : [before.failed, before.passed];
  const after = next(taken ?? scope);
  const output = blur(before.output, after.output);
  return operator === '&&'
    ? { passed: after.passed, failed: either(skipped, after.failed), output }
    : { passed: either(skipped, after.passed), failed: after.failed, output };
}

/** Commands one after another. */
export function sequence<Part>(
  parts: readonly Part[],
  scope: Scope,
  read: (part: Part, scope: Scope) => Outcome,
): Outcome {
  let last = unchanged(scope, '');
  for (const [index, part] of parts.entries()) {
    const next = read(part, (scope = ended(last) ?? scope));
    last = index === 0 ? next : { ...next, output: blur(last.output, next.output) };
  }
  return last;
}

function lost([folder = '']: string[]): string {
  return path.join(folder, UNKNOWN);
}
