// Small plans, and the sessions that carry them out. Phase `a` makes src/a.js, whose `a()` gives 1.
import path from 'node:path';
import { stringify } from 'yaml';
import { reply, report, write } from './turns.js';

export const phaseOf = (id, more) => ({
  id,
  name: `Make ${id}`,
  priority: 'extension',
  impact: { create: [`src/${id}.js`] },
  contract: `${id}() in src/${id}.js gives 1`,
  acceptance: [`${id}() is 1`],
  todos: [{ id: 't1', do: `Write ${id}`, files: [`src/${id}.js`] }],
  ...more,
});

export const sourceOf = (id, value = 1) => `export const ${id} = () => ${value};\n`;
export const building = (id, value) => write(`src/${id}.js`, sourceOf(id, value));

export const testOf = (id, expected = 1) => `import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ${id} } from '../src/${id}.js';
test('${id} works', () => assert.equal(${id}(), ${expected}));
`;
export const testFileOf = (id) => `test/${id}.acceptance.test.js`;
export const listing = (id) => reply({ tests: [{ file: testFileOf(id), title: `${id} works`, criterion: 1 }] });
export const testing = (id, text = testOf(id)) => [write(testFileOf(id), text), listing(id)];

/** Each runner and tester does its job, unless `cast` gives it another part. */
export function castPhases(world, cast) {
  world.cast({
    runner: ({ phase, turn }) => (phase ? [building(phase), report({ summary: `Built ${phase}.` })][turn] : report()),
    tester: ({ phase, turn }) => testing(phase)[turn],
    ...cast,
  });
}

export function planArguments(world, phases) {
  const file = path.join(world.folder, 'plan.yaml');
  world.write({ [file]: stringify({ phases }) });
  return ['run', 'build the plan', '--plan', file];
}

export function runPlan(world, phases, cast, args = ['--yes']) {
  castPhases(world, cast);
  return world.mpl([...planArguments(world, phases), ...args]);
}
