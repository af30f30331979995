import assert from 'node:assert/strict';
import path from 'node:path';
import { startTimeOf } from '../../src/system/process-identity.ts';
import { eventually } from '../support/eventually.js';
import { assertNoProcessLeft } from '../support/processes.js';
import { bash, goodFix, latch, report, TASK, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

/**
 * While HOME holds a file named `hang` and the project has a.md, this test never ends. It starts a server that
 * ignores SIGTERM, in a group of its own and by a parent that exits, and that notes its process id.
 */
const HANGING_TEST = `import { spawn } from 'node:child_process';
import fs from 'node:fs';
if (fs.existsSync(process.env.HOME + '/hang') && fs.existsSync('a.md')) {
  const role = process.argv[2] ?? 'test';
  const next = { test: 'launcher', launcher: 'server' }[role];
  if (next) spawn(process.execPath, ['test/hang.test.js', next], { detached: true, stdio: 'ignore' }).unref();
  else process.on('SIGTERM', () => {}), fs.writeFileSync(process.env.HOME + '/pid', String(process.pid));
  if (role !== 'launcher') setTimeout(() => {}, 120_000);
}`;

async function hangingRun(turns) {
  const world = await createWorld({ files: { 'test/hang.test.js': HANGING_TEST } });
  const [hang, pidFile] = ['hang', 'pid'].map((name) => path.join(world.env.HOME, name));
  world.write({ [hang]: '' });
  world.play(turns);
  const running = world.spawn(['run', TASK, '--json']);
  const pid = Number(await eventually(() => world.has(pidFile) && world.read(pidFile)));
  world.write({ [hang]: null });
  const [{ id }] = await world.mpl(['list']);
  const isGone = () =>
    Promise.all([eventually(async () => (await startTimeOf(pid)) === undefined, 5000), assertNoProcessLeft(world)]);
  return { world, running, id, isGone };
}

describe('stopping a run', () => {
  it('cancels from another process, ends what the session started, and keeps its edits', async () => {
    const { world, running, id, isGone } = await hangingRun([write('a.md', 'a'), bash('npm test')]);
    assert.match((await world.mpl(['approve', id])).error, /is running/);
    const cancelled = await world.mpl(['cancel', id]);
    assert.deepEqual([cancelled.exitCode, cancelled.status, (await running).exitCode], [0, 'cancelled', 1]);
    assert.equal(world.git('show', `${cancelled.branch}:a.md`), 'a');
    await isGone();
    assert.equal(world.requests.length, 2);
  });

  it('leaves no process when it is killed in a session', async () => {
    const { world, running, isGone } = await hangingRun([write('a.md', 'a'), bash('npm test')]);
    running.kill('SIGKILL');
    await isGone();
    assert.equal(world.requests.length, 2);
  });

  it('resumes after a kill in the gates, and does not pay for the session again', async () => {
    const { world, running, id, isGone } = await hangingRun([write('a.md', 'a'), report()]);
    running.kill('SIGKILL');
    await isGone();
    assert.equal((await world.mpl(['list']))[0].status, 'waiting');
    assert.equal((await world.mpl(['resume', id])).verdict, 'verified');
    assert.equal(world.requests.length, 2);
  });

  it('waits to be resumed after Ctrl-C, even once its worktrees are deleted', async () => {
    const world = await createWorld();
    const pause = latch();
    world.play([write('a.md', 'a'), pause], goodFix);
    const running = world.spawn(['run', TASK, '--json']);
    await pause.reached;
    running.kill('SIGINT');
    const { exitCode, stdout } = await running;
    assert.deepEqual([exitCode, JSON.parse(stdout).status], [3, 'waiting']);
    world.write({ [world.env.MPL_HOME]: null });
    assert.deepEqual(
      (await world.mpl(['resume'])).files.map((file) => file.path),
      ['a.md', 'src/form.js', 'test/form.test.js'],
    );
  });

  it("starts a new pass from the work so far when the journal is another pipeline's", async () => {
    const world = await createWorld();
    const { id, base } = await world.run([write('a.md', 'a'), bash('node -p process.version')]);
    const journal = `.git/mpl/tasks/${id}/journal.jsonl`;
    world.write({ [journal]: world.read(journal).replace(/"pipeline":\d+/, '"pipeline":0') });
    world.commit({ 'later.md': '' });
    world.play([report()]);
    const task = await world.mpl(['resume', id]);
    assert.deepEqual([task.verdict, task.base, task.files.length], ['verified', base, 1]);
    assert.match(world.read(journal), /"cause":"upgrade"/);
  });
});
