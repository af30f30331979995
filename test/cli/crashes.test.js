// The short form of test/slow/crashes.test.js.
import assert from 'node:assert/strict';
import { fullTaskWorld, journalOf, killAt, resumeAndCheck } from '../support/crashes.js';
import { fc } from '../support/properties.js';

describe('a Full run', () => {
  it('that is killed again and again pays for no finished session twice, and lands once', async () => {
    const world = await fullTaskWorld(['a']);
    const [first, ...later] = fc.sample(fc.noBias(fc.integer({ min: 8, max: 13 })), 4);
    await killAt(world, String(first));
    const [{ id }] = await world.mpl(['list']);
    for (const command of ['list', 'status'])
      assert.match((await world.spawn([command])).stdout, new RegExp(`was interrupted.*mpl resume ${id}`));
    for (const writes of later) await killAt(world, String(writes), ['resume', '--yes']);
    const tree = await resumeAndCheck(world);
    const finished = journalOf(world).flatMap(({ type, key }) => (type === 'step-finished' ? [key] : []));
    assert.deepEqual(finished, [...new Set(finished)]);

    await killAt(world, '1', ['approve', id]);
    assert.equal((await world.mpl(['resume'])).status, 'approved');
    assert.deepEqual([world.git('rev-parse', 'main^{tree}'), world.git('rev-list', '--count', 'main')], [tree, '2']);
  });
});
