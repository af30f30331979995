import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { manyTasks } from '../support/import-sources.js';
import { createWorld } from '../support/world.js';

const LENGTH = 2000;
const IMPORT = ['import', 'tasks.json', '--yes'];

describe('a large import', () => {
  let world;
  const titles = async () => (await world.mpl(['list'])).map(({ title }) => title);
  const all = manyTasks(LENGTH).master.tasks.map(({ title }) => title);
  const journals = () => (world.has('.git/mpl/tasks') ? readdirSync(path.join(world.project, '.git/mpl/tasks')) : []);
  beforeEach(async () => (world = await createWorld({ example: false, files: { 'tasks.json': manyTasks(LENGTH) } })));

  it('is whole after its process was killed among the journals', async () => {
    const running = world.spawn(IMPORT);
    while (journals().length === 0 && running.exitCode === null) await delay(1);
    running.kill('SIGKILL');
    await running;
    assert.ok(journals().length < LENGTH, 'It had finished before it was killed.');
    assert.deepEqual(await titles(), all);
    assert.deepEqual((await world.mpl(IMPORT)).tasks, []);
    assert.equal(journals().length, LENGTH);
  });

  it('is added once by three processes at once', async () => {
    const views = await Promise.all([1, 2, 3].map(() => world.mpl(IMPORT)));
    assert.deepEqual(views.map(({ tasks }) => tasks.length).sort(), [0, 0, LENGTH]);
    assert.deepEqual(await titles(), all);
  });
});
