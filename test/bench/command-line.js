import { goodFix } from '../support/turns.js';
import { createWorld } from '../support/world.js';
import { medianSeconds } from './timing.js';

/** Commands that only read, against starting Node itself. */
export async function* commandLine() {
  const world = await createWorld();
  const { id } = await world.run(goodFix);
  const baseline = await medianSeconds(15, () => world.exec(process.execPath, ['-e', '0']));
  const row = async (measure, args) => ({
    measure,
    ours: await medianSeconds(15, () => world.spawn(args, { reject: true })),
    baseline,
    unit: 's',
  });
  yield row('`mpl --help`', ['--help']);
  yield row('`mpl show`', ['show', id]);
  yield row('`mpl list`', ['list']);
}
