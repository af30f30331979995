import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { eventually } from './eventually.js';

/** The living processes that have a text in their environment, each as its id and command. Windows cannot tell. */
export function processesWith(text) {
  if (process.platform === 'win32') return [];
  if (process.platform !== 'linux') {
    const lines = execaSync('ps', ['-xEww', '-o', 'pid=,command='], { lines: true }).stdout;
    return lines.filter((line) => line.includes(text)).map((line) => line.trim().slice(0, 200));
  }
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || !readFileSync(`/proc/${pid}/environ`, 'utf8').includes(text)) return [];
      return [`${pid} ${readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').slice(0, 200)}`];
    } catch {
      return [];
    }
  });
}

export function processesOf(world) {
  return processesWith(world.env.MPL_HOME);
}

/** Gives them five seconds to go. */
export async function assertNoProcessLeft(world, text = world.env.MPL_HOME) {
  await eventually(() => processesWith(text).length === 0, 5000).catch(() => assert.deepEqual(processesWith(text), []));
}
