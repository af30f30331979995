// A small Full task, and what must hold when it is cut off anywhere and resumed.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { CLI } from './environment.js';
import { castPhases, phaseOf, sourceOf, testFileOf, testOf } from './plans.js';
import { assertNoProcessLeft } from './processes.js';
import { reply } from './turns.js';
import { createWorld } from './world.js';

const PRELOAD = new URL('crash-preload.js', import.meta.url).href;
const RUN = ['run', 'make the small functions', '--hat', 'full', '--yes'];
const JOBS = { todo: 'runner', tests: 'tester' };

/** `ids` are its phases, which run side by side. */
export async function fullTaskWorld(ids, options) {
  const world = await createWorld({
    example: false,
    files: {
      'package.json': { type: 'module' },
      'test/first.test.js': "import { test } from 'node:test';\ntest('starts', () => {});\n",
      '.mpl/config.json': { checks: { test: 'node --test' } },
    },
    ...options,
  });
  const [{ todos }] = ids.map((id) => phaseOf(id));
  castPhases(world, {
    decomposer: [reply({ title: 'Make them', phases: ids.map((id) => phaseOf(id, { todos: undefined })) })],
    'decomposer-seed': ({ phase }) => reply({ todos: [{ ...todos[0], files: [`src/${phase}.js`], criteria: [1] }] }),
  });
  return Object.assign(world, { phases: ids });
}

/** Runs a command with crash-preload.js in it. */
export function runCrashing(world, variables, args = RUN) {
  return world.exec(process.execPath, ['--import', PRELOAD, CLI, ...args, '--json'], {
    env: { ...world.env, ...variables },
    stdin: 'ignore',
  });
}

export async function killAt(world, moment, args) {
  const { signal, stderr } = await runCrashing(world, { CRASH_AT: moment }, args);
  assert.equal(signal, 'SIGKILL', `It never came to write ${moment}:\n${stderr}`);
  await assertNoProcessLeft(world);
}

export function journalOf(world, id = readdirSync(path.join(world.project, '.git/mpl/tasks'))[0]) {
  const lines = world.read(`.git/mpl/tasks/${id}/journal.jsonl`).split('\n').slice(0, -1);
  return lines.map((line) => JSON.parse(line));
}

/** Resumes the world's one task. Resolves to its final tree. */
export async function resumeAndCheck(world) {
  const before = journalOf(world);
  const asked = world.requests.length;
  const { id } = before[0].spec;
  const isAtRest = before.some(({ type }) => type === 'stopped');
  const hasStarted = before.some(({ type }) => type === 'run-started');
  const task = await world.mpl(isAtRest ? ['show', id] : ['resume', ...(hasStarted ? [] : [id]), '--yes']);
  assert.deepEqual([task.status, task.verdict, task.flags], ['review', 'verified', []], task.message ?? task.error);

  const finished = before.filter(({ type }) => type === 'step-finished');
  const started = journalOf(world, id)
    .slice(before.length)
    .filter(({ type }) => type === 'step-started');
  assert.deepEqual(
    started.filter(({ key }) => finished.some((step) => step.key === key)),
    [],
  );
  // The model's own count of sessions, which does not depend on what the journal says of the second run.
  const sessions = world.requests.slice(asked).filter(({ turn }) => turn === 0);
  const isPaidFor = ({ job, phase }) =>
    finished.some(({ key, record }) => jobOf(record) === job && (!phase || key.includes(`/phase/${phase}/`)));
  assert.deepEqual(
    sessions.filter(isPaidFor).map(({ job, phase }) => [job, phase]),
    [],
  );
  for (const phase of world.phases) {
    assert.equal(`${world.git('show', `${task.branch}:src/${phase}.js`)}\n`, sourceOf(phase));
    assert.equal(`${world.git('show', `${task.branch}:${testFileOf(phase)}`)}\n`, testOf(phase));
  }
  assert.equal(world.git('status', '--porcelain'), '');
  return world.git('rev-parse', `${task.branch}^{tree}`);
}

function jobOf({ kind, result }) {
  const fields = { structure: 'analyzer', errorSpec: 'specifier', phases: 'decomposer', todos: 'decomposer-seed' };
  const more = { questions: 'interviewer', completeness: 'scorer', changesContract: 'scout', findings: 'reviewer' };
  return JOBS[kind] ?? Object.entries({ ...fields, ...more }).find(([field]) => field in (result.report ?? {}))?.[1];
}
