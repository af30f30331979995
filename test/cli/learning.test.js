// One task changes the next. The longer stories are in test/slow/learning.test.js.
import assert from 'node:assert/strict';
import path from 'node:path';
import {
  assertLinked,
  exportOf,
  importingTheDatabase,
  lastPrompt,
  LAYERED,
  LEARNINGS,
  LESSON,
  proposing,
  quickFix,
  REASON,
  stumbling,
  teaching,
} from '../support/learning.js';
import { LIGHT_ONLY } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('learning', () => {
  it('gives the next task the lesson and the negative constraint of a repeated failure, unless it is off', async () => {
    const world = await createWorld();
    world.cast({ compound: () => teaching() });
    const first = await world.run(stumbling(1));
    assert.equal(first.verdict, 'verified');
    assert.match(
      world.requests.find(({ latest }) => latest.includes('fix 2 of 3')).latest,
      /left it failing: Reordered/,
    );
    assert.equal(world.sessionsOf('compound').length, 0);

    await world.mpl(['learning', 'off']);
    await world.run(quickFix);
    assert.doesNotMatch(lastPrompt(world), /lower-casing|Reordered/);
    assert.equal(world.sessionsOf('compound').length, 0);

    await world.mpl(['learning', 'on']);
    const third = await world.run(quickFix);
    assert.match(lastPrompt(world, 'compound'), /Put toLowerCase back[^]*The checks passed after fix 2/);
    assert.ok(lastPrompt(world).includes(`\`\`\`\n${LESSON}\n\`\`\``));
    assert.match(lastPrompt(world), /To avoid, from an earlier task[^]*left it failing: Reordered the checks/);
    assert.ok(world.read(LEARNINGS).includes(`## Failure Patterns\n\n- ${LESSON}\n`));
    assert.equal(world.git('status', '--porcelain'), '');

    await world.mpl(['approve', third.id], { env: { ...world.env, MPL_CLAUDE_PATH: path.join(world.folder, 'none') } });
    const { lessons, pending, flows } = await world.mpl(['learning', 'show']);
    assert.deepEqual(
      lessons.map(({ text, tasks, uses, wins }) => [text, tasks, uses, wins]),
      [[LESSON, [first.id], 1, 1]],
    );
    // The clean task left nothing to distil.
    assert.deepEqual([pending, flows.length, world.sessionsOf('compound').length], [[], 1, 1]);
  });

  it('turns a rejection into a proved check, which then fails the same mistake', async () => {
    const world = await createWorld({
      files: { ...LAYERED, '.mpl/config.json': { ...LIGHT_ONLY['.mpl/config.json'], max_fix_loops: 0 } },
    });
    const proposals = [proposing({ paths: ['src/**'] }), proposing()];
    world.cast({ 'compound-check': () => proposals.shift() });
    const first = await world.run(importingTheDatabase('list'));
    const calls = world.requests.length;
    await world.mpl(['reject', first.id, '-m', REASON]);
    assert.deepEqual([first.verdict === 'failed', world.requests.length], [false, calls]);

    assert.match((await world.mpl(['learning', 'distil'])).message, /proposed 1 check/);
    assert.match(lastPrompt(world, 'compound-check'), /main breaks it already:\nsrc\/api\/users\.js:1/);
    const [check] = (await world.mpl(['learning', 'show'])).checks;
    assert.deepEqual(check.breaches, ['src/components/list.js:1: it imports ../db/users.js.']);
    assert.ok(!world.has('.mpl/pivot-points.md'));

    await world.mpl(['learning', 'accept', check.id]);
    const second = await world.run(importingTheDatabase('table'));
    assert.deepEqual([second.verdict, second.gates.hard3.status], ['failed', 'failed']);

    const records = await exportOf(world);
    assertLinked(records);
    const outcomes = records.samples.map(
      ({ sample_family, output, meta }) => `${sample_family} ${output.status} ${meta.human_feedback_label}`,
    );
    assert.deepEqual(outcomes.sort(), [
      'confirm_decision rejected rejected',
      'pipeline_outcome failure not_reviewed',
      'pipeline_outcome success rejected',
    ]);
    assert.deepEqual(
      [...new Set(records.events.map(({ event_type, event_family }) => `${event_type} ${event_family}`))].sort(),
      ['FeedbackReceived intent', 'LearningSampleCreated methodology', 'ModelUpdateApplied methodology'],
    );
    const [{ messages, label, feedback }] = records.dataset;
    assert.deepEqual([messages.map(({ role }) => role), label, feedback], [['user', 'assistant'], 'rejected', REASON]);
    assert.match(messages[1].content, /\+import \{ users \}/);
  });
});
