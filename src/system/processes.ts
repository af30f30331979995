import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { execa } from 'execa';
import which from 'which';
import { messageOf, MplError } from '../core/errors';
import { excerpt } from '../core/text';
import { packageFile } from './files';
import { endProcessTree, GRACE_MS } from './process-tree';

const MAX_OUTPUT_CHARACTERS = 30_000_000;

interface StartOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Only for a line that a person wrote for their shell. */
  shell?: boolean;
}

export interface ProcessResult {
  exitCode: number | null;
  timedOut: boolean;
  /** The lines of both streams in the order that they came, without colours, cut in the middle past the limit. */
  output: string;
  durationMs: number;
}

/** Runs a program to its end with closed input. Nothing that it started is left running. */
export async function runProcess(
  [program = '', ...args]: string[],
  options: StartOptions & { timeoutMs: number; signal: AbortSignal },
): Promise<ProcessResult> {
  const file = options.shell ? program : await findProgram(program, options);
  options.signal.throwIfAborted();
  const startedAt = performance.now();
  const child = startProcess(file, args, options);
  child.stdin.end();

  let output = '';
  const unfinished = ['', ''];
  [child.stdout, child.stderr].forEach((stream, index) => {
    stream.setEncoding('utf8').on('data', (text: string) => {
      const held = unfinished[index] + text;
      const end = held.length > 1_000_000 ? held.length : held.lastIndexOf('\n') + 1;
      output += held.slice(0, end);
      unfinished[index] = held.slice(end);
      if (output.length > 2 * MAX_OUTPUT_CHARACTERS) output = excerpt(output, MAX_OUTPUT_CHARACTERS);
    });
  });

  let timedOut = false;
  const end = (): void => void endProcess(child);
  const timer = setTimeout(() => {
    timedOut = true;
    end();
  }, options.timeoutMs);
  options.signal.addEventListener('abort', end);
  const closed = new Promise((resolve) => child.once('close', resolve));
  try {
    await once(child, 'exit');
  } catch (error) {
    return {
      exitCode: 127,
      timedOut,
      output: `${program}: not found, or cannot be run (${messageOf(error)})`,
      durationMs: 0,
    };
  } finally {
    clearTimeout(timer);
    options.signal.removeEventListener('abort', end);
  }
  // A daemon that left the group can hold the pipes open for ever.
  await Promise.race([closed, delay(GRACE_MS, undefined, { ref: false })]);
  child.stdout.destroy();
  child.stderr.destroy();
  options.signal.throwIfAborted();
  return {
    exitCode: child.exitCode,
    timedOut,
    output: stripVTControlCharacters(excerpt(output + unfinished.join(''), MAX_OUTPUT_CHARACTERS)),
    durationMs: Math.round(performance.now() - startedAt),
  };
}

async function findProgram(program: string, { cwd, env }: StartOptions): Promise<string> {
  const isPath = /[\\/]/.test(program);
  const file = await which(isPath ? path.resolve(cwd, program) : program, {
    nothrow: true,
    path: env.PATH ?? env.Path,
  });
  // A project's own script that is missing is the project's failure, which starting it will show.
  if (file !== null || isPath) return file ?? path.resolve(cwd, program);
  throw new MplError(
    'environment',
    `This project needs ${program}, which is not on the PATH.`,
    'Install it, then try again.',
  );
}

/** Starts a program whose whole tree ends when it exits, and when this process dies. */
export function startProcess(
  file: string,
  args: string[],
  { cwd, env, shell }: StartOptions,
): ChildProcessWithoutNullStreams {
  const detached = process.platform !== 'win32';
  const child = execa(file, args, {
    cwd,
    env,
    shell,
    extendEnv: false,
    detached,
    buffer: false,
    reject: false,
    cleanup: false,
  });
  const { pid } = child;
  if (pid !== undefined) {
    children.add(pid);
    tellWatchdog();
    child.once('exit', () => {
      // Windows finds a tree by its living root, and may already have given this id to a stranger.
      if (detached) endProcessTree(pid, 'SIGKILL');
      children.delete(pid);
      tellWatchdog();
    });
  }
  return child as unknown as ChildProcessWithoutNullStreams;
}

export async function endProcess(child: ChildProcess): Promise<void> {
  const { pid } = child;
  if (pid === undefined || !children.has(pid)) return;
  const exited = new Promise((resolve) => child.once('exit', resolve));
  endProcessTree(pid, 'SIGTERM');
  const timer = setTimeout(() => endProcessTree(pid, 'SIGKILL'), GRACE_MS);
  await exited;
  clearTimeout(timer);
}

const children = new Set<number>();
let watchdog: Writable | undefined;

function tellWatchdog(): void {
  watchdog ??= startWatchdog();
  watchdog.write(`${JSON.stringify([...children])}\n`);
  if (children.size === 0) {
    watchdog.end();
    watchdog = undefined;
  }
}

function startWatchdog(): Writable {
  const child = spawn(process.execPath, [packageFile('dist', 'watchdog.js')], {
    cwd: tmpdir(),
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    windowsHide: true,
  });
  child.unref();
  // The work goes on if somebody kills the watchdog.
  return child.stdin.on('error', () => undefined);
}
