import assert from 'node:assert/strict';
import { addNotes, errands, noteTask, writingNote } from '../support/errands.js';
import { eventually } from '../support/eventually.js';
import { falseClaim, latch, LIGHT_ONLY, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';

async function queueWorld(parts) {
  const world = await createWorld({ files: LIGHT_ONLY });
  world.cast({ runner: errands(parts) });
  const listed = async (field) => (await world.mpl(['list', '--all'])).map((task) => task[field]);
  return { world, listed, autonext: (...args) => world.mpl(['autonext', '--yes', ...args]) };
}

describe('the queue', () => {
  it('is filled, edited and reordered, and refuses a cycle or an unknown goal', async () => {
    const { world, listed } = await queueWorld();
    await world.mpl(['add-milestone', 'Launch']);
    await world.mpl(['add-goal', 'Sign up']);
    const [a, b] = await addNotes(world, 'ab', '--goal', '1.1');
    const [c] = await addNotes(world, 'c', '--after', b);
    assert.match((await world.mpl(['edit', a, '--after', c])).error, new RegExp(`cycle: ${a} needs ${c} needs ${b}`));
    assert.match((await world.mpl(['add', 'x', '--goal', 'nope'])).error, /no goal "nope".*sign-up/);
    assert.match((await world.mpl(['add', 'x', '--after', 'nope'])).error, /nope/);

    await world.mpl(['edit', c, 'other words']);
    await world.mpl(['move', b, '--first']);
    await world.mpl(['remove', a]);
    await world.mpl(['edit', 'sign-up', 'Joining']);
    assert.deepEqual(await listed('title'), [noteTask('b'), noteTask('a'), 'other words']);
    const { stdout } = await world.spawn(['status']);
    assert.match(stdout, /1 Launch +0 of 1 landed\n.*1\.1 Joining +0 of 1 landed[^]*Up next[^]*other words/);
    assert.equal(world.requests.length, 0);
  });

  it("stacks a goal's tasks, runs others beside them, and keeps to the selection", async () => {
    const pauses = ['a', 'c'].map((name) => latch(writingNote(name)[0]));
    const { world, listed, autonext } = await queueWorld({
      'note a': writingNote('a').with(0, pauses[0]),
      'note c': writingNote('c').with(0, pauses[1]),
    });
    await world.mpl(['add-goal', 'First']);
    await world.mpl(['add-goal', 'Second']);
    await addNotes(world, 'xy');
    const [a, b] = await addNotes(world, 'ab', '--goal', 'first');
    await addNotes(world, 'c', '--goal', 'second');
    const running = autonext('--phase', '1');
    await Promise.all(pauses.map(({ reached }) => reached));
    for (const { release } of pauses) release();
    assert.equal((await running).exitCode, 0);
    assert.deepEqual(await listed('status'), ['queued', 'queued', 'review', 'review', 'review']);
    assert.equal(world.git('show', `mpl/${b}:a.md`), 'a');
    assert.equal((await autonext('--top', '1')).length, 1);

    assert.match((await world.mpl(['approve', b])).error, new RegExp(`must land with it.*mpl approve ${a} ${b}`));
    await world.mpl(['approve', b, a]);
    assert.equal(world.git('log', '-2', '--format=%s'), 'Add b\nAdd a');
    assert.equal((await world.mpl(['progress'])).milestones[0].goals[0].landed, 2);
  });

  it('parks what fails or changes nothing, with what needs it, and goes on', async () => {
    const { world, listed, autonext } = await queueWorld({
      'note bad': falseClaim,
      'note idle': Array(5).fill(report()),
    });
    const [bad] = await addNotes(world, ['bad', 'idle']);
    const [needy] = await addNotes(world, ['needy'], '--after', bad);
    await addNotes(world, ['fine']);
    assert.equal((await autonext()).exitCode, 1);
    assert.deepEqual(await listed('status'), ['failed', 'failed', 'waiting', 'review']);
    assert.equal((await world.mpl(['status'])).needsYou.length, 4);
    assert.equal((await world.mpl(['restack', needy])).verdict, 'verified');
  });

  it('picks up what is added or rejected meanwhile, and redoes what stacked on it', async () => {
    const pause = latch(writingNote('slow')[0]);
    const { world, autonext } = await queueWorld({
      'Say more': writingNote('more'),
      'note slow': writingNote('slow').with(0, pause),
    });
    const [, a] = await addNotes(world, ['slow', 'a']);
    const running = autonext();
    await pause.reached;
    const [b] = await addNotes(world, 'b', '--after', a);
    await eventually(async () => (await world.mpl(['show', b])).status === 'review');
    const { recycledTo } = await world.mpl(['reject', a, '-m', 'Too short', '--comment', 'a.md:1: Say more']);
    await eventually(async () => (await world.mpl(['show', recycledTo])).status === 'review');
    pause.release();
    await running;

    assert.equal((await world.mpl(['show', recycledTo])).recycledFrom, a);
    assert.match(world.read('.mpl/memory/FEEDBACK_HISTORY.md'), /Too short\n- a\\?\.md.*1.*Say more/);
    assert.equal((await world.mpl(['approve', recycledTo, b])).exitCode, 0);
    assert.equal(world.git('ls-files', '?.md', 'more.md'), 'a.md\nb.md\nmore.md');
  });

  it('loses nothing to twenty processes that add at once, or to git clean', async () => {
    const { world, listed } = await queueWorld();
    const ids = await Promise.all(Array.from({ length: 20 }, (_, index) => addNotes(world, [`n${index}`])));
    world.git('clean', '-fdx');
    assert.deepEqual((await listed('id')).sort(), ids.flat().sort());
  });

  it('gives each task to one of two runners, and signs nothing at night', async () => {
    const { world, listed, autonext } = await queueWorld();
    await addNotes(world, 'abcd');
    world.git('config', 'commit.gpgSign', 'true');
    world.git('config', 'gpg.program', 'no-such-signer');
    await Promise.all([autonext(), autonext()]);
    assert.deepEqual([await listed('verdict'), world.sessionsOf('runner').length], [Array(4).fill('verified'), 4]);
  });

  it('outlives a cut write, a damaged queue file and a damaged task', async () => {
    const { world, listed, autonext } = await queueWorld();
    const [a, b] = await addNotes(world, 'ab');
    const file = '.git/mpl/queue.jsonl';
    world.write({ [file]: `${world.read(file)}{"v":1,"type":"ta` });
    const [c] = await addNotes(world, 'c');
    assert.deepEqual(await listed('id'), [a, b, c]);
    for (const damage of ['garbage\n', '', null]) {
      world.write({ [file]: damage });
      assert.deepEqual(await listed('id'), [a, b, c]);
    }
    world.write({ [`.git/mpl/tasks/${a}/journal.jsonl`]: 'garbage\nmore\n' });
    await autonext('--top', '1');
    assert.deepEqual(await listed('status'), ['waiting', 'review', 'queued']);
    assert.match((await world.spawn(['status'])).stdout, /Damaged.*add the note a/);
  });
});
