import assert from 'node:assert/strict';
import path from 'node:path';
import { bash, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('The guard', () => {
  it("is asked even where the user has turned on Claude Code's simple mode", async () => {
    const world = await createWorld();
    const env = { CLAUDE_CODE_SIMPLE: '1' };
    Object.assign(world.env, env);
    world.write({
      [path.join(world.env.CLAUDE_CONFIG_DIR, 'settings.json')]: { env, permissions: { allow: ['Bash'] } },
    });
    const task = await world.run([bash('git branch stray'), write('a.md', 'a'), report()], ['--yes']);
    assert.deepEqual([task.refusals.length, world.git('branch', '--list', 'stray')], [1, '']);
  });
});
