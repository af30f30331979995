// Small Light tasks for a queue. The scripted runner tells them apart by their words.
import { report, write } from './turns.js';

export const noteTask = (name) => `add the note ${name}`;
export const writingNote = (name) => [write(`${name}.md`, `${name}\n`), report({ commitSubject: `Add ${name}` })];

/** A runner plays the first of `parts` whose key is in its prompt. Without one, it writes the note that it was asked for. */
export function errands(parts = {}) {
  return ({ prompt: whole, turn }) => {
    // What comes before the task names its neighbours too.
    const prompt = whole.slice(whole.lastIndexOf('The task:'));
    const [, turns] = Object.entries(parts).find(([words]) => prompt.includes(words)) ?? [];
    return (turns ?? writingNote(/add the note (\w+)/.exec(prompt)?.[1]))[turn];
  };
}

/** Queues a Light task for each name. Resolves to their ids. */
export async function addNotes(world, names, ...args) {
  const ids = [];
  for (const name of names) ids.push((await world.mpl(['add', noteTask(name), '--hat', 'light', ...args])).id);
  return ids;
}

/** Two changes that pass alone and fail together, with no conflict in git. */
export const CLASHING = {
  'set the limit': [write('src/limit.js', 'export const limit = 1;\n'), report({ commitSubject: 'Set the limit' })],
  'test the limit': [
    write(
      'test/limit.test.js',
      `import assert from 'node:assert/strict';
import { test } from 'node:test';

test('has room for two', async () => {
  const { limit } = await import('../src/limit.js').catch(() => ({ limit: 2 }));
  assert.ok(limit >= 2, 'the two clash');
});
`,
    ),
    report({ commitSubject: 'Test the limit' }),
  ],
};
