// A program of its own. Its host writes the ids of its living children, a line each time they change.
// The pipe closes when the host dies, however it dies, and then those children are ended.
import { createInterface } from 'node:readline';
import { endProcessTree, GRACE_MS } from './process-tree';

let children: number[] = [];

createInterface({ input: process.stdin })
  .on('line', (line) => {
    children = JSON.parse(line) as number[];
  })
  .on('close', () => {
    if (children.length === 0) return;
    for (const pid of children) endProcessTree(pid, 'SIGTERM');
    setTimeout(() => children.forEach((pid) => endProcessTree(pid, 'SIGKILL')), GRACE_MS);
  });
