// Time in which this process could work, and keeping the computer awake for it.
import { spawn } from 'node:child_process';
import { tmpdir } from 'node:os';

const LONGEST_TICK_MS = 1000;

/** A time-out that counts ticks, so that a sleep or a suspension is only one of them. Returns a function that cancels it. */
export function awakeTimeout(ms: number, onTime: () => void): () => void {
  let ticks = Math.max(10, Math.ceil(ms / LONGEST_TICK_MS));
  const timer = setInterval(() => {
    if (--ticks > 0) return;
    clearInterval(timer);
    onTime();
  }, ms / ticks);
  return () => clearInterval(timer);
}

const ON_WINDOWS = `$k = Add-Type -PassThru -Name Power -MemberDefinition '[DllImport("kernel32.dll")] public static extern uint SetThreadExecutionState(uint flags);'
[void]$k::SetThreadExecutionState(2147483649)
[void][Console]::In.ReadToEnd()`;

/** Each holds off idle sleep until its input closes, which it also does when this process is killed. */
const INHIBITORS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['caffeinate', '-i', 'cat'],
  linux: ['systemd-inhibit', '--what=idle:sleep', '--who=MPL', '--why=A queue is running', 'cat'],
  win32: [
    'powershell.exe',
    '-NoProfile',
    '-NonInteractive',
    '-EncodedCommand',
    Buffer.from(ON_WINDOWS, 'utf16le').toString('base64'),
  ],
};

/** Returns a function that lets the computer sleep again. `onFailure` is called if it cannot be kept awake. */
export function keepAwake(onFailure: () => void): () => void {
  const [program, ...args] = INHIBITORS[process.platform] ?? [];
  if (program === undefined) return (onFailure(), () => undefined);
  // Not from the project's folder, where Windows would look for the program first.
  const child = spawn(program, args, { cwd: tmpdir(), stdio: ['pipe', 'ignore', 'ignore'], windowsHide: true });
  child.on('error', () => undefined).once('close', onFailure);
  child.stdin.on('error', () => undefined);
  child.unref();
  return () => void child.off('close', onFailure).stdin.end();
}
