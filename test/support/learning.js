// Tasks with a past, and an export's records with what they must satisfy.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { parse } from 'yaml';
import { emptyMemory } from '../../src/core/memory.ts';
import { newTask } from '../../src/core/state.ts';
import { ON_ITS_OWN, readTaskText } from '../../src/core/task.ts';
import { newLesson } from '../../src/learning/lessons.ts';
import { lineOf } from '../../src/store/records.ts';
import { BUG, change, FIX, reply, report, TASK, write } from './turns.js';

const UUID_V4 = /^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/;

export const MEMORY = '.git/mpl/memory/learning/memory.jsonl';
export const LEARNINGS = '.mpl/memory/learnings.md';
export const LESSON =
  'In src/form.js, handleSubmit must keep lower-casing the address: the set of subscribers relies on it.';

export const quickFix = [...change('src/form.js', BUG, FIX), report()];

/** Breaks a test, says `times` more that all is well, and then mends it. */
export const stumbling = (times = 0) => [
  ...change('src/form.js', `${BUG}.toLowerCase()`, FIX),
  report({ summary: 'Default a missing email to the empty string.' }),
  ...Array(times).fill(report({ summary: 'Reordered the checks.' })),
  ...change('src/form.js', FIX, `${FIX}.toLowerCase()`),
  report({ summary: 'Put toLowerCase back, which the duplicate check needs.' }),
];

export const teaching = (text = LESSON) => reply({ lessons: [{ kind: 'failure', text }] });

export const LAYERED = {
  'src/db/users.js': 'export const users = [];\n',
  'src/api/users.js': "export { users } from '../db/users.js';\n",
  'src/components/header.js': "import { users } from '../api/users.js';\nexport const header = () => users.length;\n",
};
export const REASON = 'never import the database from a component';
export const importingTheDatabase = (name) => [
  write(`src/components/${name}.js`, `import { users } from '../db/users.js';\nexport const ${name} = () => users;\n`),
  ...Array(4).fill(report({ summary: `Add the ${name} component.` })),
];
export const proposing = (fields) =>
  reply({
    proposedCheck: {
      title: 'Components never import the database',
      principle: 'Components get their data through src/api.',
      paths: ['src/components/**'],
      forbidImports: ['src/db/**'],
      ...fields,
    },
  });

export const lessonOf = (text, more) => ({ ...newLesson('failure', text, '2026-01-01T00:00:00.000Z'), ...more });

export function memoryText(lists) {
  const all = Object.entries({ ...emptyMemory(), ...lists });
  return all.flatMap(([list, items]) => items.map((item) => lineOf({ list, ...item }))).join('');
}

/** The prompt of the latest session of a job. */
export const lastPrompt = (world, job = 'runner') => world.sessionsOf(job).at(-1).prompt;

/** The text of every file under some folders. */
export function textUnder(...folders) {
  const entries = folders.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }));
  return entries
    .flatMap((entry) => (entry.isFile() ? [readFileSync(path.join(entry.parentPath, entry.name), 'utf8')] : []))
    .join('\n');
}

export async function exportOf(world) {
  const folder = path.join(world.folder, 'export');
  const { files, problems, exitCode } = await world.mpl(['learning', 'export', folder, '--dataset']);
  assert.equal(exitCode, 0);
  const read = (name) =>
    world
      .read(path.join(folder, name))
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  return {
    folder,
    problems,
    ...Object.fromEntries(Object.keys(files).map((name) => [path.parse(name).name, read(name)])),
  };
}

/** Each id is of one record, and each reference leads to one. */
export function assertLinked({ samples, events, plans, contexts }) {
  const own = [
    ...samples.map(({ sample_id }) => sample_id),
    ...events.map(({ event_id }) => event_id),
    ...contexts.map(({ context_id }) => context_id),
    ...plans.flatMap(({ plan_id, steps }) => [plan_id, ...steps.map(({ step_id }) => step_id)]),
  ];
  assert.equal(new Set(own).size, own.length);
  for (const id of own) assert.match(id, UUID_V4);
  const named = JSON.stringify([samples, events, plans, contexts]).matchAll(/\w{8}-\w{4}-\w{4}-\w{4}-\w{12}/g);
  for (const { 0: id, index, input } of named)
    assert.ok(own.includes(id), `This leads nowhere: ${input.slice(Math.max(0, index - 80), index + id.length)}`);
  for (const { input } of samples)
    assert.equal(plans.find(({ plan_id }) => plan_id === input.plan_id).context_id, input.context_id);
}

/** A Light task that has ended, as its journal would fold, with one runner's turn and `fixes` more. */
export function endedTask(id, { prompt = TASK, status = 'approved', fixes = 0, spec, ...more } = {}) {
  const at = '2026-03-02T10:00:00.000Z';
  const work = { base: 'a', tip: 'b', tree: 'c', files: [{ path: 'src/form.js', change: 'modified', lines: null }] };
  const steps = Array.from({ length: fixes + 1 }, (_, fixLoop) => ({
    key: `pass-1/fix-${fixLoop}/runner`,
    kind: 'runner',
    pass: 1,
    fixLoop,
    record: { kind: 'runner', result: { work, report: null } },
  }));
  return {
    ...newTask({ ...ON_ITS_OWN, id, ...readTaskText(prompt), target: 'main', folder: '', ...spec }, at),
    status,
    stop: status === 'rejected' ? { status, reason: REASON, successor: 'next' } : { status },
    verdict: status === 'failed' ? 'failed' : 'verified',
    hat: 'light',
    castings: [{ role: 'runner', domain: 'general', usual: 'sonnet', model: 'sonnet', why: '' }],
    work,
    steps,
    ...more,
  };
}

/** Holds an export against MPLP's own schemas and invariants, in `folder`. */
export function assertConforms(records, folder) {
  const ajv = addFormats(new Ajv({ strict: false, allErrors: true }));
  const read = (name) => new TextDecoder().decode(readFileSync(path.join(folder, name)));
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.schema.json'));
  for (const name of names) ajv.addSchema(JSON.parse(read(name)), path.basename(name, '.schema.json'));
  const check = (name, list) => {
    assert.ok(list.length > 0, `There is nothing to hold against ${name}.`);
    for (const record of list) assert.ok(ajv.validate(name, record), `${name}: ${ajv.errorsText()}`);
  };
  const family = (name) => records.samples.filter(({ sample_family }) => sample_family === name);
  check('mplp-learning-sample-core', records.samples);
  check('mplp-learning-sample-intent', family('intent_resolution'));
  check('mplp-learning-sample-delta', family('delta_impact'));
  check('mplp-event-core', records.events);
  check('mplp-plan', records.plans);
  check('mplp-context', records.contexts);

  const RULES = {
    'uuid-v4': (value) => UUID_V4.test(value),
    'non-empty-string': (value) => typeof value === 'string' && value !== '',
    'iso-datetime': (value) => new Date(value).toISOString() === value,
    exists: (value) => value !== undefined,
    enum: (value, options) => options.split(',').includes(value),
  };
  // The file says in words which family an invariant is for, and so does its id. MPL fills every optional field.
  for (const { id, path: field, rule } of parse(read('invariants/learning-invariants.yaml')).invariants) {
    const only = { intent: 'intent_resolution', delta: 'delta_impact' }[id.split('_')[1]];
    const [name, options] = rule.split(/[()]/);
    for (const sample of only ? family(only) : records.samples)
      assert.ok(
        RULES[name](
          field.split('.').reduce((part, key) => part?.[key], sample),
          options,
        ),
        id,
      );
  }
}
