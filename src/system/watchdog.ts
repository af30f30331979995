// A program of its own. Its host writes what it has running, a line each time that changes.
// The pipe closes when the host dies, however it dies, and then all of that is ended.
import { createInterface } from 'node:readline';
import { endMarked, GRACE_MS } from './process-tree';

let watched: { mark: string; leaders: number[] }[] = [];

createInterface({ input: process.stdin })
  .on('line', (line) => {
    watched = JSON.parse(line) as typeof watched;
  })
  .on('close', () => {
    for (const { mark, leaders } of watched) void endMarked(mark, { leaders, graceMs: GRACE_MS });
  });
