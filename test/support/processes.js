import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import { eventually } from './eventually.js';

/** The living processes that have a world's environment, each as its id and command. Windows cannot tell. */
export function processesOf({ env }) {
  if (process.platform === 'win32') return [];
  if (process.platform !== 'linux') {
    const lines = execaSync('ps', ['-xEww', '-o', 'pid=,command='], { lines: true }).stdout;
    return lines.filter((line) => line.includes(env.MPL_HOME)).map((line) => line.trim().slice(0, 200));
  }
  return readdirSync('/proc').flatMap((pid) => {
    try {
      if (!/^\d+$/.test(pid) || !readFileSync(`/proc/${pid}/environ`, 'utf8').includes(env.MPL_HOME)) return [];
      return [`${pid} ${readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ').slice(0, 200)}`];
    } catch {
      return [];
    }
  });
}

export async function assertNoProcessLeft(world, isOurs = () => true) {
  const left = () => processesOf(world).filter(isOurs);
  await eventually(() => left().length === 0, 5000).catch(() => assert.deepEqual(left(), []));
}
