import { spawnSync } from 'node:child_process';

/** Signals a process that MPL started as the leader of its own group, and all that it started. */
export function endProcessTree(pid: number, signal: 'SIGTERM' | 'SIGKILL'): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return;
  }
  try {
    process.kill(-pid, signal);
  } catch {
    // The group has already gone.
  }
}

/** SIGTERM comes first because Claude Code ends its own shells on it, and leaves them on SIGKILL. */
export const GRACE_MS = 2000;
