import assert from 'node:assert/strict';
import { addNotes, errands, writingNote } from '../support/errands.js';
import { bash, LIGHT_ONLY, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('The morning report', () => {
  it('says what is ready, what is parked and why, what was refused, and what it cost', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    assert.equal((await world.spawn(['report', '--json'])).stdout, 'null');
    world.script = errands({
      'note a': [bash('rm -rf ../elsewhere'), ...writingNote('a')],
      'note b': [report({ outcome: 'blocked', summary: 'There is no such page.' })],
    });
    const [a, b] = await addNotes(world, ['a', 'b']);
    const [c] = await addNotes(world, ['c'], '--after', b);
    const ran = await world.mpl(['autonext', '--yes']);
    const morning = await world.mpl(['report']);
    assert.deepEqual(
      [morning.ending, morning.ready.map(({ id }) => id), morning.parked.map(({ id }) => id)],
      ['done', [a], [b, c]],
    );
    assert.match(morning.parked[0].why, /no such page/);
    assert.match(morning.parked[1].why, /It needs .*which failed/);
    assert.deepEqual(
      morning.refused.map(({ action, tasks }) => [action, tasks]),
      [['run rm -rf ../elsewhere', [a]]],
    );
    assert.equal(morning.tokens, ran[0].tokens + ran[1].tokens);
    assert.ok(morning.costUsd > 0);
    assert.match((await world.spawn(['report'])).stdout, /Ready\n.*add the note a[^]*Parked[^]*Refused/);
  });
});
