import assert from 'node:assert/strict';
import { longDocs } from '../support/docs.js';
import { BUG, change, FIX, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';
import { medianSeconds } from './timing.js';

/** A Light task with foundation docs in which every section matches it, against the same task with none. */
export async function* foundation() {
  const world = await createWorld();
  const run = async () =>
    assert.equal((await world.run([...change('src/form.js', BUG, FIX), report()])).verdict, 'verified');
  const kilobytes = () => world.sessionsOf('runner').at(-1).bytes / 1000;
  await run();
  const [without, plain] = [kilobytes(), await medianSeconds(5, run)];
  for (const size of [200, 2000]) {
    world.write(longDocs(size * 1000));
    const ours = await medianSeconds(5, run);
    const measure = `Growth of a Light task's first request with ${size} KB of docs, against 8 KB`;
    yield { measure, ours: kilobytes() - without, baseline: 8, unit: 'KB', target: 1 };
    yield {
      measure: `Light task with ${size} KB of docs and an instant model, against none`,
      ours,
      baseline: plain,
      unit: 's',
    };
    const checking = await medianSeconds(3, () => world.mpl(['docs']));
    yield {
      measure: `mpl docs on ${size} KB, against mpl list`,
      ours: checking,
      baseline: await medianSeconds(3, () => world.mpl(['list'])),
      unit: 's',
    };
  }
}
