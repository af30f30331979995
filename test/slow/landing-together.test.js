import assert from 'node:assert/strict';
import { addNotes, errands } from '../support/errands.js';
import { LIGHT_ONLY } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('tasks that are approved together', () => {
  it('are held back by a failing test that any of them names, not only the first', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    world.cast({ runner: errands() });
    const ids = await addNotes(world, ['a', 'b for limit.test.js']);
    await world.mpl(['autonext', '--yes']);
    world.commit({
      'test/limit.test.js': "import { test } from 'node:test';\ntest('holds', () => { throw new Error('no'); });\n",
    });
    const [first, second] = await world.mpl(['approve', ...ids]);
    assert.deepEqual([first.status, second.status, second.verdict], ['approved', 'review', 'flagged']);
  });
});
