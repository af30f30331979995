// A program of its own. Its host writes the ids of its living children, a line each time they change.
// The pipe closes when the host dies, however it dies, and then all that the host started is ended.
import { createInterface } from 'node:readline';
import { endMarked, GRACE_MS, hostMark } from './process-tree';

const [, , hostId = ''] = process.argv;
/** Null once the host has let this watchdog go. */
let leaders: number[] | null = [];

createInterface({ input: process.stdin })
  .on('line', (line) => {
    leaders = JSON.parse(line) as number[] | null;
  })
  .on('close', () => {
    if (leaders) void endMarked(hostMark(hostId), { leaders, graceMs: GRACE_MS });
  });
