import assert from 'node:assert/strict';
import { manyTasks } from '../support/import-sources.js';
import { createWorld } from '../support/world.js';
import { seconds } from './timing.js';

const RUNS = 3;

/** Five small items make a task, and four tasks a goal. */
function checklist(tasks) {
  const line = (_, index) => `${index % 20 === 0 ? `\n## Phase ${index / 20}\n\n` : ''}- [ ] Handle case ${index}\n`;
  return Array.from({ length: 5 * tasks }, line).join('');
}

export async function* imports() {
  const sources = { 'Task Master': ['tasks.json', manyTasks], 'a checklist': ['TODO.md', checklist] };
  for (const [name, source] of Object.entries(sources)) {
    const measure = `Importing 5,000 tasks from ${name}, against 500`;
    yield { measure, ours: await toImport(5000, source), baseline: await toImport(500, source), unit: 's', target: 12 };
  }
}

async function toImport(length, [file, contentOf]) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    const world = await createWorld({ example: false, files: { [file]: contentOf(length) } });
    times.push(await seconds(() => world.spawn(['import', file, '--yes'], { reject: true })));
    assert.equal((await world.mpl(['progress'])).total, length);
    world.close();
  }
  return times.sort((one, other) => one - other)[Math.floor(RUNS / 2)];
}
