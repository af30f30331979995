import assert from 'node:assert/strict';
import path from 'node:path';
import { BUG, change, FIX, goodFix, overwrite, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

async function inReview(options, turns = goodFix) {
  const world = await createWorld(options);
  const task = await world.run(turns);
  assert.equal(task.status, 'review');
  return {
    world,
    task,
    approve: (...args) => world.mpl(['approve', task.id, ...args]),
    head: () => world.git('rev-parse', 'HEAD'),
  };
}

describe('mpl approve', () => {
  it("lands one commit as the user, once, beside the user's other edits, and runs no check again", async () => {
    const { world, task, approve, head } = await inReview();
    world.write({ 'README.md': 'Edited' });
    const [landed, again] = [await approve(), await approve()];
    assert.deepEqual([landed.exitCode, landed.status, landed.landedCommit, again.exitCode], [0, 'approved', head(), 0]);
    assert.equal(
      world.git('log', '--format=%an: %s'),
      'Test User: Handle a missing email field in handleSubmit\nTest User: Add the sign-up form',
    );
    assert.equal(world.git('rev-parse', 'HEAD^{tree}'), world.git('rev-parse', `${task.branch}^{tree}`));
    assert.equal(world.git('status', '--porcelain'), ' M README.md');
    assert.doesNotMatch(landed.log, /runs npm/);
  });

  it('waits rather than overwrite an uncommitted edit, whatever git is set to do', async () => {
    const { world, approve } = await inReview();
    world.git('config', 'merge.autoStash', 'true');
    world.write({ 'src/form.js': 'my edit' });
    const blocked = await approve();
    assert.deepEqual([blocked.exitCode, blocked.status, world.read('src/form.js')], [3, 'waiting', 'my edit']);
    assert.match(blocked.message, /overwrite your uncommitted work in src\/form\.js/);
    world.git('checkout', '--', 'src/form.js');
    assert.equal((await approve('-m', 'My subject')).status, 'approved');
    assert.equal(world.git('log', '-1', '--format=%s'), 'My subject');
  });

  it('waits rather than overwrite an ignored file', async () => {
    const { world, approve } = await inReview({ files: { '.gitignore': 'dist/\nnotes.md\n' } }, [
      ...overwrite('.gitignore', 'dist/\n'),
      write('notes.md', 'theirs'),
      report(),
    ]);
    world.write({ 'notes.md': 'mine' });
    assert.deepEqual([(await approve()).status, world.read('notes.md')], ['waiting', 'mine']);
  });

  it('keeps a commit that the user made meanwhile, and checks the two together', async () => {
    const { world, approve } = await inReview();
    const mine = world.commit({ 'src/other.js': '' });
    const landed = await approve();
    assert.deepEqual([landed.status, world.git('rev-parse', 'HEAD~1')], ['approved', mine]);
    assert.match(landed.log, /runs npm run test/);
  });

  it('does not bring back a commit that the user has dropped', async () => {
    const world = await createWorld();
    world.commit({ 'secret.md': 'oops' });
    const task = await world.run(goodFix);
    world.git('reset', '--hard', 'HEAD~1');
    await world.mpl(['approve', task.id]);
    assert.deepEqual(
      [world.has('secret.md'), world.read('src/form.js').includes(FIX), world.git('rev-list', '--count', 'HEAD')],
      [false, true, '2'],
    );
  });

  it('gives a conflict to a runner, and returns to review', async () => {
    const { world, approve, head } = await inReview();
    const theirs = world.read('src/form.js').replace('toLowerCase', 'toLocaleLowerCase');
    const mine = world.commit({ 'src/form.js': theirs });
    world.play([report(), ...overwrite('src/form.js', theirs.replace(BUG, FIX)), report()]);
    const back = await approve();
    assert.deepEqual([back.exitCode, back.status, back.flags[0].file, head()], [3, 'review', 'src/form.js', mine]);
    assert.match(world.requests.at(-1).prompt, /conflicts with it[^]*src\/form\.js/);
    assert.match(world.requests.at(-3).latest, /src\/form\.js:5: A conflict marker/);
    assert.equal((await approve()).status, 'approved');
    assert.equal(world.read('src/form.js'), theirs.replace(BUG, FIX));
  });

  it('does not land a change that passes alone and fails on the newer target', async () => {
    const { world, approve, head } = await inReview({}, [write('src/count.js', 'export const count = 1;\n'), report()]);
    const mine = world.commit({
      'test/count.test.js':
        "import fs from 'node:fs';\nif (fs.existsSync('src/count.js') && fs.readFileSync('src/count.js', 'utf8').includes('1')) throw new Error('clash');\n",
    });
    world.play([...change('src/count.js', '1', '2'), report()]);
    const back = await approve();
    assert.deepEqual([back.status, back.verdict, back.base, head()], ['review', 'flagged', mine, mine]);
    assert.match(world.requests.at(-1).prompt, /clash/);
  });

  it("is stopped by a hook in an ignored folder, and changes none of git's settings", async () => {
    const { world, approve, head } = await inReview({ files: { '.gitignore': 'dist/\n.hooks/\n' } });
    world.write({ '.hooks/pre-commit': '#!/bin/sh\necho "Not on a Friday$ANTHROPIC_API_KEY."\nexit 1\n' });
    world.git('config', 'core.hooksPath', '.hooks');
    const before = [head(), world.read('.git/config')];
    assert.match((await approve()).message, /refused the commit:\nNot on a Friday\./);
    assert.deepEqual([head(), world.read('.git/config')], before);
  });

  it('checks what a hook has changed before it lands', async () => {
    const { world, approve, head } = await inReview();
    world.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho "broken(" >> src/form.js\ngit add src/form.js\n' });
    const before = head();
    world.play([report({ outcome: 'blocked' })]);
    assert.deepEqual([(await approve()).status, head()], ['failed', before]);
  });

  it('signs only the commit that lands', async () => {
    const world = await createWorld();
    const key = path.join(world.folder, 'key');
    for (const setting of [
      ['commit.gpgSign', 'true'],
      ['gpg.program', key],
    ])
      world.git('config', ...setting);
    const task = await world.run(goodFix);
    assert.equal(task.verdict, 'verified');
    assert.match((await world.mpl(['approve', task.id])).message, /failed to sign/);
  });

  it('lands on a target that is checked out elsewhere, or nowhere', async () => {
    const { world, approve } = await inReview();
    const second = await world.run([write('a.md', 'a'), report()]);
    world.git('switch', '--quiet', '-c', 'other');
    await approve();
    assert.deepEqual([world.git('rev-list', '--count', 'main'), world.read('src/form.js').includes(FIX)], ['2', false]);
    const elsewhere = path.join(world.folder, 'elsewhere');
    world.git('worktree', 'add', '--quiet', elsewhere, 'main');
    await world.mpl(['approve', second.id]);
    assert.deepEqual(
      [world.read(path.join(elsewhere, 'a.md')), world.git('-C', elsewhere, 'status', '--porcelain')],
      ['a', ''],
    );
  });

  it('waits while the target is being bisected, or is gone', async () => {
    const { world, approve } = await inReview();
    world.git('bisect', 'start');
    assert.match((await approve()).message, /main is being bisected/);
    world.git('bisect', 'reset');
    world.git('branch', '-m', 'main', 'trunk');
    assert.match((await approve()).message, /main, no longer exists/);
  });

  it('checks a commit that a person added to the branch, and asks again', async () => {
    const { world, task, approve } = await inReview();
    world.git('switch', '--quiet', task.branch);
    world.commit({ 'extra.md': 'mine' });
    world.git('switch', '--quiet', 'main');
    assert.deepEqual([(await approve()).status, world.requests.length], ['review', goodFix.length]);
    await approve();
    assert.equal(world.read('extra.md'), 'mine');
  });

  it('knows that it landed, though it was killed before it could say so', async () => {
    const { world, task, approve, head } = await inReview();
    await approve();
    const journal = `.git/mpl/tasks/${task.id}/journal.jsonl`;
    world.write({ [journal]: world.read(journal).replace(/.*\n$/, '') });
    const landed = head();
    assert.match((await world.mpl(['discard', task.id])).error, /is approved/);
    assert.deepEqual([(await approve()).landedCommit, head()], [landed, landed]);
  });
});

describe('mpl reject and mpl discard', () => {
  it('keep the work on its branch, even after git clean', async () => {
    const { world, task } = await inReview();
    assert.match((await world.mpl(['reject', task.id])).error, /needs a reason/);
    const rejected = await world.mpl(['reject', task.id, '-m', 'Wrong approach']);
    assert.deepEqual([rejected.exitCode, rejected.status, rejected.rejection], [0, 'rejected', 'Wrong approach']);
    const other = await world.run(goodFix);
    assert.equal((await world.mpl(['discard', other.id])).status, 'discarded');
    world.git('clean', '-fdx');

    for (const { id, branch } of [task, other]) {
      assert.ok(world.git('show', `${branch}:src/form.js`).includes(FIX));
      assert.equal((await world.mpl(['approve', id])).exitCode, 2);
      assert.ok(world.has(`.mpl/tasks/${id}/RUNBOOK.md`));
    }
    assert.deepEqual([(await world.mpl(['list'])).length, (await world.mpl(['list', '--all'])).length], [1, 3]);
  });
});
