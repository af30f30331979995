import assert from 'node:assert/strict';
import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { addNotes, errands } from '../support/errands.js';
import { grep, read } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';
import { medianSeconds, seconds } from './timing.js';

const TURN_SECONDS = 5;
const ON_RECORD = 10_000;

export async function* queue() {
  yield* longRecord();
  yield* night();
}

/** The record holds copies of one landed task, each with its journal. */
async function* longRecord() {
  const [empty, full] = [await createWorld(), await createWorld()];
  full.cast({ runner: errands() });
  const [id] = await addNotes(full, 'a');
  await full.mpl(['next']);
  await full.mpl(['approve', id]);
  const journal = full.read(`.git/mpl/tasks/${id}/journal.jsonl`);
  const entry = JSON.parse(full.read('.git/mpl/queue.jsonl').trim().split('\n').at(-1));
  const lines = Array.from({ length: ON_RECORD }, (_, index) => {
    const file = path.join(full.project, '.git', 'mpl', 'tasks', `t${index}`, 'journal.jsonl');
    mkdirSync(path.dirname(file));
    writeFileSync(file, journal.replaceAll(id, `t${index}`));
    const { size, mtimeMs } = statSync(file);
    return JSON.stringify({ ...entry, stamp: `${size} ${mtimeMs}` }).replaceAll(id, `t${index}`);
  });
  full.write({ '.git/mpl/queue.jsonl': `${lines.join('\n')}\n` });
  assert.equal((await full.mpl(['progress'])).landed, ON_RECORD);
  for (const [args, target] of [
    [['status'], 2],
    [['add', 'one more'], 1.2],
  ]) {
    const time = (world) => medianSeconds(15, () => world.spawn(args, { reject: true }));
    const measure = `\`mpl ${args[0]}\` with 10,000 tasks on record, against none`;
    yield { measure, ours: await time(full), baseline: await time(empty), unit: 's', target };
  }
  const measure = 'A task from `mpl add` to its row in the sidebar, likewise';
  yield { measure, ours: await toSidebar(full), baseline: await toSidebar(empty), unit: 's' };
}

async function toSidebar(world) {
  const editor = await openWindow(world, { viewport: { width: 1400, height: 1600 } });
  try {
    await editor.openSidebar();
    await editor.row('one more').first().waitFor();
    let number = 0;
    return await medianSeconds(5, async () => {
      const title = `fresh ${number++}`;
      await world.mpl(['add', title]);
      await editor.page.waitForFunction(`document.body.textContent.includes('${title}')`, null, { polling: 10 });
    });
  } finally {
    await editor.close();
  }
}

/** Light tasks of four turns. One after another, each takes what the quicker of two takes alone. */
async function* night() {
  const world = await createWorld();
  const finish = errands();
  const looking = [grep('export'), read('src/form.js')];
  let delayMs = TURN_SECONDS * 1000;
  world.cast({ runner: ({ prompt, turn }) => ({ ...(looking[turn] ?? finish({ prompt, turn: turn - 2 })), delayMs }) });
  const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}${index}`);
  const timed = (...args) => seconds(() => world.spawn(args, { reject: true }));

  const alone = await addNotes(world, names('alone', 2));
  const one = Math.min(await timed('next'), await timed('next'));
  const twelve = await addNotes(world, names('night', 12));
  const measure = 'Twelve Light tasks by `mpl autonext`, against one after another';
  yield { measure, ours: await timed('autonext', '--yes'), baseline: 12 * one, unit: 's', target: 0.4 };

  delayMs = 0;
  const twenty = [...twelve, ...(await addNotes(world, names('more', 8)))];
  await timed('autonext', '--yes');
  const approve = async (ids) => {
    let log;
    const took = await seconds(
      async () => ({ stderr: log } = await world.spawn(['approve', ...ids], { reject: true })),
    );
    return { took, runs: log.match(/runs npm run test/g)?.length ?? 0 };
  };
  const [unmoved, moved, together] = [await approve([alone[0]]), await approve([alone[1]]), await approve(twenty)];
  const runs = { baseline: moved.runs, unit: 'runs' };
  yield {
    measure: 'Test runs to approve on an unmoved target, against a moved one',
    ours: unmoved.runs,
    ...runs,
    target: 0,
  };
  yield { measure: 'Test runs to approve twenty together, against one', ours: together.runs, ...runs, target: 1 };
  yield {
    measure: 'Approving twenty together, against one by one',
    ours: together.took,
    baseline: 20 * moved.took,
    unit: 's',
  };
}
