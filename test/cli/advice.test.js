import assert from 'node:assert/strict';
import { DOCS, longDocs } from '../support/docs.js';
import { addNotes, errands } from '../support/errands.js';
import { BUG, change, FIX, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const fix = [...change('src/form.js', BUG, FIX), report()];

describe('What a session is given', () => {
  it('is the sections that bear on its task, from uncommitted docs too, with what is stale marked', async () => {
    const world = await createWorld({ files: { 'src/old.js': '' } });
    world.commit({ 'src/old.js': null });
    world.write(DOCS);
    world.write({ '.mpl/docs/ARCHITECTURE.md': ['It asks', 'Like `src/old.js` and `src/planned.js`, it asks'] });
    const task = await world.run(fix);
    assert.deepEqual(task.sessions, [
      {
        role: 'runner',
        phase: null,
        given: ['ARCHITECTURE.md › Form handling', 'PROJECT.md › Constraints'],
        stale: ['src/old.js'],
      },
    ]);
    const [{ prompt }] = world.sessionsOf('runner');
    assert.match(prompt, /Form handling, out of date \(gone: src\/old\.js\):\n```\n`handleSubmit`/);
    assert.doesNotMatch(prompt, /Invoices|moss green/);
    assert.match((await world.spawn(['show', task.id])).stdout, /is stale: it names src\/old\.js, which is gone/);
  });

  it('grows by at most 8 KB, however long the docs are', async () => {
    const world = await createWorld();
    await world.run(fix);
    world.write(longDocs(200_000));
    await world.run(fix);
    const [without, withDocs] = world.sessionsOf('runner').map(({ bytes }) => bytes);
    assert.ok(withDocs - without > 5000 && withDocs - without <= 8000, `It grew by ${withDocs - without}.`);
  });

  it('has its place in its goal, and what a person said of like work', async () => {
    const world = await createWorld();
    world.script = errands();
    const [rejected] = await addNotes(world, ['pricing']);
    await world.mpl(['next', '--yes']);
    await world.mpl(['reject', rejected, '-m', 'Pricing is in euros, never dollars.']);
    await world.mpl(['add-goal', 'Write the handbook']);
    await addNotes(world, ['pricing', 'shipping'], '--goal', '1');
    await world.mpl(['next', '--yes', '--goal', '1']);
    const { prompt } = world.sessionsOf('runner').at(-1);
    assert.match(
      prompt,
      /Goal: Write the handbook \(0 of 2 tasks landed\)\n- This task\n- add the note shipping \(queued\)/,
    );
    assert.match(prompt, /Feedback › .* Rejected: add the note pricing[^]*never dollars/);
  });
});
