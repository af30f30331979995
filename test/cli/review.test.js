import assert from 'node:assert/strict';
import path from 'node:path';
import { addNotes, CLASHING, errands, writingNote } from '../support/errands.js';
import { change, latch, LIGHT_ONLY, reply, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

async function reviewed(names, parts) {
  const world = await createWorld({ files: LIGHT_ONLY });
  world.cast({ runner: errands(parts) });
  const ids = await addNotes(world, names);
  await world.mpl(['autonext', '--yes']);
  return { world, ids };
}

describe('the morning review', () => {
  it('checks tasks that are approved together once, and reverts one of them', async () => {
    const { world, ids } = await reviewed('abc');
    const landed = await world.mpl(['approve', ...ids.toReversed()]);
    assert.deepEqual([landed.exitCode, landed.log.match(/runs npm run test/g).length], [0, 1]);
    assert.equal(world.git('log', '-3', '--format=%s'), 'Add a\nAdd b\nAdd c');
    assert.equal((await world.mpl(['revert', ids[1]])).status, 'approved');
    assert.equal(world.git('ls-files', '?.md'), 'a.md\nc.md');
    assert.match((await world.mpl(['revert', ids[1]])).error, /already reverts/);
  });

  it('lands all of a batch but the task that fails beside another', async () => {
    const { world, ids } = await reviewed(['set', 'a', 'test'], {
      'the two clash': [...change('src/limit.js', '1', '2'), report()],
      'note set': CLASHING['set the limit'],
      'note test': CLASHING['test the limit'],
    });
    const outcome = await world.mpl(['approve', ...ids]);
    assert.deepEqual([outcome.exitCode, ...outcome.map(({ status }) => status)], [3, 'approved', 'approved', 'review']);
    assert.equal((await world.exec('npm', ['test'])).exitCode, 0);
  });

  it("holds a batch to each task's own commands", async () => {
    const { world, ids } = await reviewed('a');
    world.commit({ 'alone.cjs': "process.exitCode = Number(require('fs').existsSync('a.md'));\n" });
    const [b] = await addNotes(world, 'b', '--verify', 'node alone.cjs');
    assert.equal((await world.mpl(['next'])).verdict, 'verified');
    world.cast({ runner: [report({ outcome: 'blocked' })] });
    await world.mpl(['approve', ...ids, b]);
    assert.equal(world.git('ls-files', '?.md'), 'a.md');
  });

  it('lands once when two processes approve at once', async () => {
    const { world, ids } = await reviewed('a');
    await Promise.all([world.mpl(['approve', ...ids]), world.mpl(['approve', ...ids])]);
    assert.equal(world.git('log', '--format=%s'), 'Add a\nAdd the sign-up form');
  });

  it("takes in the user's edits to a trial, and lands none of them unchecked", async () => {
    const { world, ids } = await reviewed('a');
    const { folder } = await world.mpl(['try', ...ids]);
    world.write({ [path.join(folder, 'a.md')]: 'mine\n' });
    const rechecked = await world.mpl(['recheck', ...ids]);
    assert.deepEqual([rechecked.verdict, world.git('show', `${rechecked.tip}:a.md`)], ['verified', 'mine']);
    world.write({ [path.join(folder, 'b.md')]: 'later\n' });
    assert.equal((await world.mpl(['approve', ...ids])).status, 'review');
    await world.mpl(['approve', ...ids]);
    assert.deepEqual([world.read('a.md'), world.read('b.md'), world.has(folder)], ['mine\n', 'later\n', false]);
  });

  it('keeps a commit and an ignore rule that the user made meanwhile, through each decision', async () => {
    const pause = latch(writingNote('c')[0]);
    const { world, ids } = await reviewed('ab', { 'note c': [pause] });
    const [c] = await addNotes(world, 'c');
    const running = world.mpl(['next']);
    await pause.reached;
    const mine = world.commit({ 'mine.md': 'mine' });
    world.write({ '.gitignore': 'dist/\ndata/\n', 'data/precious': 'precious' });
    await world.mpl(['cancel', c]);
    await running;
    await world.mpl(['reject', ids[0], '-m', 'No']);
    await world.mpl(['approve', ids[1]]);
    await world.mpl(['revert', ids[1]]);
    assert.deepEqual(
      [world.git('rev-parse', 'HEAD~2'), world.git('status', '--porcelain'), world.read('data/precious')],
      [mine, ' M .gitignore', 'precious'],
    );
  });

  it('puts a flagged task first, with the word of a reviewer on each criterion', async () => {
    const { world, ids } = await reviewed('a');
    const criteria = [{ number: 1, met: true, evidence: 'It says b.' }];
    world.cast({ reviewer: [reply({ findings: [], criteria, unchecked: ['It reads well'] })] });
    const [b] = await addNotes(world, 'b', '--accept', 'It names b');
    const task = await world.mpl(['next']);
    assert.equal(task.verdict, 'flagged');
    assert.match(JSON.stringify(task.flags), /It reads well/);
    assert.match((await world.spawn(['show', b])).stdout, /It names b[^]*It says b\./);
    assert.deepEqual(
      (await world.mpl(['review'])).map(({ id }) => id),
      [b, ...ids],
    );
  });

  it("has an agent review a task or the user's own changes, on demand", async () => {
    const { world, ids } = await reviewed('a', { 'note a': [write('src/page.css', 'a { color: #eee }\n'), report()] });
    const finding = { kind: 'ui', severity: 'note', file: 'src/page.css', line: 1, message: 'Too pale.' };
    world.cast({ reviewer: [reply({ findings: [finding] })] });
    assert.match((await world.mpl(['agent-review', ...ids])).notes[0].message, /Too pale/);
    assert.match(world.requests.at(-1).prompt, /contrast/i);
    assert.equal((await world.mpl(['show', ...ids])).review.notes.length, 1);

    world.write({ 'src/mine.js': 'export const mine = 1;\n' });
    world.cast({
      reviewer: [reply({ findings: [{ ...finding, kind: 'code', severity: 'failure', file: 'src/mine.js' }] })],
    });
    assert.equal((await world.mpl(['agent-review', '--kind', 'code'])).exitCode, 1);
    assert.match(world.requests.at(-1).prompt, /export const mine/);
    assert.doesNotMatch(world.requests.at(-1).prompt, /contrast/i);
  });
});
