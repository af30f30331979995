// The host's side of the watchdog, which runs for as long as anything is watched.
import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';
import type { Writable } from 'node:stream';
import { packageFile } from './files';
import { newMark, type Mark } from './process-tree';

export interface Watch {
  /** For the program's environment. */
  mark: Mark;
  /** Names the program, once it runs as the leader of a group, and none once it has exited. */
  setLeader(pid: number | undefined): void;
  release(): void;
}

const watched = new Map<Mark, number | undefined>();
let watchdog: Writable | undefined;

/** Call it before the program starts, so that there is no moment in which a crash would leave that running. */
export function watchOver(): Watch {
  const mark = newMark();
  const setLeader = (pid: number | undefined): void => void (watched.set(mark, pid), tellWatchdog());
  setLeader(undefined);
  return { mark, setLeader, release: () => void (watched.delete(mark) && tellWatchdog()) };
}

function tellWatchdog(): void {
  watchdog ??= startWatchdog();
  const programs = [...watched].map(([{ text }, pid]) => ({ mark: text, leaders: pid === undefined ? [] : [pid] }));
  watchdog.write(`${JSON.stringify(programs)}\n`);
  if (programs.length > 0) return;
  watchdog.end();
  watchdog = undefined;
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
  // The work goes on if somebody kills the watchdog, and the next program brings another.
  const forget = (): void => void (watchdog === child.stdin && (watchdog = undefined));
  child.on('error', forget).on('exit', forget);
  return child.stdin.on('error', forget);
}
