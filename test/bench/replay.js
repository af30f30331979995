// Replays a repository's latest commits through `mpl verify`, each against its first parent.
// Usage: node test/bench/replay.js <repository> <count> [last commit]
import path from 'node:path';
import { execa } from 'execa';
import { CLI } from '../support/environment.js';

const [folder, count, last = 'HEAD'] = process.argv.slice(2);
const inRepository = execa({ cwd: path.resolve(folder), reject: false });
const commits = (
  await inRepository('git', ['log', '--first-parent', '--reverse', `-${count}`, '--format=%h %s', last])
).stdout.split('\n');
const tally = {};
for (const line of commits) {
  const [commit] = line.split(' ');
  const { stdout, durationMs } = await inRepository(process.execPath, [
    CLI,
    'verify',
    commit,
    '--base',
    `${commit}~1`,
    '--json',
  ]);
  const { verdict = 'error', gates = {}, files = [], error } = JSON.parse(stdout);
  tally[verdict] = (tally[verdict] ?? 0) + 1;
  console.log(
    `${verdict.padEnd(8)} ${line.slice(0, 70)} [${gates.hard2?.summary ?? error}; ${Math.round(durationMs / 1000)} s]`,
  );
  if (verdict === 'verified') continue;
  console.log(
    `           files: ${files
      .map((file) => file.path)
      .slice(0, 12)
      .join(' ')}`,
  );
  for (const { file, line, message } of Object.values(gates)
    .flatMap(({ failures, flags }) => [...failures, ...flags])
    .slice(0, 5)) {
    console.log(`           ${file ?? ''}:${line ?? ''} ${message}`);
  }
}
console.log(tally);
