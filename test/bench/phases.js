import assert from 'node:assert/strict';
import { FULL_CAST, FULL_TASK } from '../support/full-task.js';
import { building, phaseOf, runPlan, testing } from '../support/plans.js';
import { grep, read, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';
import { seconds } from './timing.js';

const TURN_SECONDS = 5;
/** The template text of the MPL plugin for a Full run of four phases. */
const PLUGIN_KILOBYTES = 583;

export async function* phases() {
  yield* sideBySide();
  yield* templateText();
  yield* longRun();
}

/** One core phase and seven that depend only on it. Each runner and tester takes six turns, and the reviewer no time. */
async function* sideBySide() {
  const world = await createWorld();
  const looking = [grep('export'), read('src/form.js'), read('src/validate.js'), read('test/form.test.js')];
  const slowly = (ending) => (request) => ({
    ...[...looking, ...ending(request.phase)][request.turn],
    delayMs: TURN_SECONDS * 1000,
  });
  const plan = [
    phaseOf('core', { priority: 'core' }),
    ...[...'abcdefg'].map((id) => phaseOf(id, { depends_on: ['core'] })),
  ];
  const cast = { runner: slowly((id) => [building(id), report()]), tester: slowly(testing) };
  const ours = await seconds(async () => assert.equal((await runPlan(world, plan, cast)).verdict, 'verified'));
  const session = 6 * TURN_SECONDS;
  yield {
    measure: "Eight phases, against their sessions' turns in a row",
    ours,
    baseline: 16 * session,
    unit: 's',
    target: 0.33,
  };
  yield {
    measure: 'The same, against the best schedule for three runners',
    ours,
    baseline: 4 * session,
    unit: 's',
    target: 1.15,
  };
}

/** Counts each session's system prompt and messages once. That includes the task's own text, so it errs high. */
async function* templateText() {
  const world = await createWorld();
  world.cast(FULL_CAST);
  assert.equal((await world.mpl(['run', FULL_TASK, '--yes'])).verdict, 'verified');
  const lastOfEach = new Map(
    world.requests.map(({ job, phase, session, body }) => [`${job} ${phase} ${session}`, body]),
  );
  const texts = [...lastOfEach.values()].flatMap(({ system, messages }) => [
    typeof system === 'string' ? system : system.at(-1).text,
    ...messages
      .filter(({ role }) => role === 'user')
      .flatMap(({ content }) => (typeof content === 'string' ? [content] : content.map(({ text = '' }) => text))),
  ]);
  const ours = Buffer.byteLength(texts.join('')) / 1000;
  yield {
    measure: "Prompt text of a four-phase Full run, against the plugin's",
    ours,
    baseline: PLUGIN_KILOBYTES,
    unit: 'KB',
    target: 0.2,
  };
}

/** Thirty phases in a chain, each with a summary of 1.5 KB and two decisions. */
async function* longRun() {
  const world = await createWorld();
  const ids = Array.from({ length: 30 }, (_, index) => `step${index + 1}`);
  const account = (id) =>
    report({
      summary: `The phase ${id} built its part of the work. `.repeat(40).slice(0, 1500),
      decisions: ['names', 'errors'].map((topic) => ({
        title: `How ${id} treats ${topic}`,
        detail: 'A reason that takes a sentence. '.repeat(6),
        files: [`src/${id}.js`],
      })),
    });
  const plan = ids.map((id, index) =>
    phaseOf(id, { depends_on: ids.slice(Math.max(0, index - 1), index), acceptance: [{ file: `src/${id}.js` }] }),
  );
  const task = await runPlan(world, plan, { runner: ({ phase, turn }) => [building(phase), account(phase)][turn] });
  assert.equal(task.verdict, 'verified');
  const requests = world.sessionsOf('runner');
  const [third, last] = [requests[2], requests[29]].map(({ bytes }) => bytes / 1000);
  yield {
    measure: "The 30th runner's first request, against the third's",
    ours: last,
    baseline: third,
    unit: 'KB',
    target: 1.3,
  };
  const took = (index) => (requests[index + 5].at - requests[index].at) / 5000;
  yield {
    measure: "MPL's time for a phase, late in that run against early",
    ours: took(24),
    baseline: took(2),
    unit: 's',
  };
}
