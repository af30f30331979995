import { execa } from 'execa';
import { findOwnProgram } from './programs';
import { hasCode } from '../core/errors';
import { readLinuxStat } from './process-tree';

/** For a process that runs, when the system would not say since when. */
const UNKNOWN = 'unknown';

/** Whether a process is the one that had a start time. In doubt it is. */
export async function isStillRunning(pid: number, startTime: string): Promise<boolean> {
  const now = await startTimeOf(pid);
  return now !== undefined && (now === startTime || now === UNKNOWN || startTime === UNKNOWN);
}

/** When a process started, in the system's own terms, or undefined if it is gone. It tells a reused id apart. */
export async function startTimeOf(pid: number): Promise<string | undefined> {
  if (!isRunning(pid)) return undefined;
  if (process.platform === 'linux') return linuxStartTime(pid);
  const { stdout } =
    process.platform === 'win32'
      ? await execa(
          own('powershell'),
          ['-NoProfile', '-Command', `(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`],
          {
            reject: false,
          },
        )
      : await execa(own('ps'), ['-o', 'lstart=', '-p', String(pid)], {
          reject: false,
          env: { LC_ALL: 'C', TZ: 'UTC' },
        });
  return stdout.replace(/\W/g, '') || (isRunning(pid) ? UNKNOWN : undefined);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return hasCode(error, 'EPERM');
  }
}

async function linuxStartTime(pid: number): Promise<string | undefined> {
  try {
    const fields = await readLinuxStat(pid);
    // The start time is nineteen fields on from the state.
    return fields[0] === 'Z' ? undefined : fields[19];
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ESRCH')) return undefined;
    throw error;
  }
}

function own(name: string): string {
  return findOwnProgram(name) ?? name;
}
