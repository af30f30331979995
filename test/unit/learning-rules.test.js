import assert from 'node:assert/strict';
import { sizeOf } from '../../src/core/advice.ts';
import { emptyMemory, LESSON_KINDS } from '../../src/core/memory.ts';
import { MODELS } from '../../src/core/models.ts';
import { planSchema } from '../../src/core/plan.ts';
import { editLearnings, readLearnings } from '../../src/learning/learnings-text.ts';
import { fingerprintOf, mergeLessons } from '../../src/learning/lessons.ts';
import { takeOutcome } from '../../src/learning/outcomes.ts';
import { findRoute, recall } from '../../src/learning/recall.ts';
import { afterTry, newReputation } from '../../src/learning/reputation.ts';
import { draftSamples } from '../../src/learning/samples.ts';
import { redactorFor } from '../../src/learning/secrets.ts';
import { trendsOf } from '../../src/protocol/learning-view.ts';
import { endedTask, LESSON, lessonOf } from '../support/learning.js';
import { phaseOf } from '../support/plans.js';
import { fc } from '../support/properties.js';
import { TASK } from '../support/turns.js';

const ALL_MODELS = { weakest: 'haiku', strongest: 'opus' };
const take = (memory, ...task) => takeOutcome(memory, endedTask(...task), String, ALL_MODELS);
const told = (memory, words, role = 'runner') =>
  recall(memory, { role, words, own: [], state: endedTask('new', { prompt: words }) });
const briefedWith = (advice) => ({ briefings: [{ role: 'runner', bytes: 0, advice }] });

describe('the text of learnings.md', () => {
  const FILE = `# What we know

- not a lesson

## Failure Patterns

- Dates are stored in UTC,
  and shown in local time.
- Run the seeds first:
  - \`npm run seed\`

\`\`\`
- an example
\`\`\`

### Older
- 日付は UTC で保存する

## Success Patterns
- (none yet)

## Project Conventions
Our own remarks.

1. Money is in cents

## Notes
- also not a lesson
`;
  const read = (text) => readLearnings(text).entries.map(({ kind, text: words }) => `${kind}: ${words}`);

  it('is read however it was saved', () => {
    const forms = [
      FILE,
      `\ufeff${FILE.replaceAll('\n', '\r\n')}`,
      FILE.replaceAll('\n', '\r').trimEnd(),
      FILE.replace(/^#.*/gm, (line) => line.toUpperCase()),
      FILE.replace(/^- /gm, '*\t').replace(/^ {2}/gm, '\t'),
      FILE.replace(/^- /gm, '+ ').replace(/^## (.*)/gm, '$1\n-----'),
      FILE.replace(/^## (.*Patterns)/gm, '**$1:**').replace(/^/gm, '    '),
    ];
    for (const form of forms)
      assert.deepEqual(read(form), [
        'failure: Dates are stored in UTC, and shown in local time.',
        'failure: Run the seeds first: - `npm run seed`',
        'failure: 日付は UTC で保存する',
        'convention: Money is in cents',
      ]);
  });

  it('keeps every other line and lesson through an edit', () => {
    const LINES = [
      '',
      'Prose.',
      '# Title',
      '## Failure Patterns',
      '## success patterns',
      '## Notes',
      '- one',
      '* two',
      '  more',
    ];
    const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 14 });
    fc.assert(
      fc.property(lines, fc.constantFrom('\n', '\r\n'), fc.constantFrom(...LESSON_KINDS), (given, end, kind) => {
        const text = ['# Learnings', '', ...given].join(end);
        const learnings = readLearnings(text);
        assert.equal(editLearnings(learnings, new Map(), []), text);
        const edited = editLearnings(learnings, new Map(), [{ kind, text: 'Added' }]);
        assert.deepEqual(read(edited).sort(), [...read(text), `${kind}: Added`].sort());
        const rest = edited.split(end);
        for (const line of text.split(end)) assert.equal(rest.splice(0, rest.indexOf(line) + 1).at(-1), line);
      }),
    );
  });
});

describe('lessons', () => {
  it('are chosen by relevance, pinned ones and failures first, within 2,000 tokens', () => {
    const lessons = [
      lessonOf('Money is in cents.', { kind: 'convention' }),
      lessonOf('A table of cases served handleSubmit well.', { kind: 'success' }),
      lessonOf('Migrations must be reversible.'),
      lessonOf('handleSubmit used to trim.', { status: 'retired' }),
      lessonOf(LESSON),
      lessonOf('Ask before renaming.', { isPinned: true }),
    ];
    assert.deepEqual(
      told({ ...emptyMemory(), lessons }, TASK).map(({ text }) => lessons.findIndex((lesson) => lesson.text === text)),
      [5, 4, 1, 0],
    );
    const many = Array.from({ length: 200 }, (_, index) =>
      lessonOf(`handleSubmit ${index} ${'語'.repeat(900)}`, { isPinned: index < 50 }),
    );
    const size = sizeOf(told({ ...emptyMemory(), lessons: many }, TASK));
    assert.ok(size > 4000 && size < 8000, String(size));
  });

  it('are merged, and what a person wrote or deleted stays as they left it', () => {
    const [own, yours] = [lessonOf(LESSON), lessonOf('Dates are in UTC.', { isYours: true })];
    const memory = { ...emptyMemory(), lessons: [own, yours], deleted: [{ id: fingerprintOf('Never use tabs.') }] };
    const merge = (task, text, replaces = '') =>
      mergeLessons(memory, [{ kind: 'failure', text, replaces }], { task, topic: '', at: '' });
    merge('a', LESSON.replace('must keep', 'has to keep'));
    assert.deepEqual([own.text, own.tasks], [LESSON, ['a']]);
    merge('b', 'Keep the address in lower case.', own.id);
    merge('c', 'Dates are in local time.', yours.id);
    merge('d', 'Never use tabs.');
    assert.deepEqual(
      memory.lessons.map(({ text }) => text),
      ['Keep the address in lower case.', 'Dates are in UTC.'],
    );
  });

  it('are retired after ten uses that did no better than other tasks, unless pinned or written by hand', () => {
    const lessons = [{}, { isPinned: true }, { isYours: true }].map((more, index) =>
      lessonOf(`About dates ${index}`, more),
    );
    const memory = { ...emptyMemory(), lessons: [...lessons, lessonOf('About money')] };
    const [dates, money] = [briefedWith(told(memory, 'dates')), briefedWith(told(memory, 'money'))];
    for (let round = 0; round < 10; round++) {
      assert.equal(lessons[0].status, 'active');
      take(memory, `money${round}`, money);
      take(memory, `dates${round}`, { ...dates, fixes: round % 2 });
    }
    assert.deepEqual(
      memory.lessons.map(({ status, uses, wins }) => `${status} ${wins}/${uses}`),
      ['retired 5/10', 'active 15/20', 'active 5/10', 'active 10/10'],
    );
  });
});

describe("a task's outcome", () => {
  it('counts once, however often it is taken', () => {
    const memory = emptyMemory();
    const task = { status: 'rejected', fixes: 1, invalidReports: [{ role: 'scout', problem: 'No files.' }] };
    assert.notDeepEqual(take(memory, 'a', task), []);
    const once = structuredClone(memory);
    assert.deepEqual([take(memory, 'a', task), memory], [[], once]);
    assert.deepEqual(
      memory.pending.map(({ job }) => job),
      ['lessons', 'check'],
    );
  });

  it('is a Golden Flow only if it was approved at the first try, and a revert forgets it', () => {
    const memory = emptyMemory();
    take(memory, 'fixed', { fixes: 1, prompt: 'one' });
    take(memory, 'recycled', { spec: { recycledFrom: 'x' }, prompt: 'two' });
    take(memory, 'rejected', { status: 'rejected' });
    for (const status of ['failed', 'approved']) take(memory, 'retried', { status, prompt: 'three' });
    take(memory, 'clean');
    assert.deepEqual(
      memory.flows.map(({ task }) => task),
      ['clean'],
    );
    const shown = (words, role) => told(memory, words, role).length;
    assert.deepEqual(
      [shown(`${TASK} again`, 'decomposer'), shown('check the weather', 'decomposer'), shown(TASK)],
      [1, 0, 0],
    );
    assert.equal(findRoute(memory, endedTask('new')).task, 'clean');
    take(memory, 'undo', { spec: { reverts: 'clean' } });
    assert.deepEqual([memory.flows, findRoute(memory, endedTask('new'))], [[], undefined]);
  });

  it('drops a negative constraint after five tasks in which it did not come back', () => {
    const memory = emptyMemory();
    take(memory, 'first', { invalidReports: [{ role: 'scout', problem: 'No files.' }] });
    const heard = [1, 2, 3, 4, 5, 6].map((round) => {
      const advice = told(memory, 'anything', 'scout');
      take(memory, `task${round}`, briefedWith(advice));
      return advice.length;
    });
    assert.deepEqual(heard, [1, 1, 1, 1, 1, 0]);
  });

  it('is a delta_impact sample where the hat went up, or a person changed the plan', () => {
    const phases = planSchema.parse({ phases: [phaseOf('a')] }).phases;
    const outline = (round) => ({
      key: `pass-1/outline/${round}/session`,
      record: { kind: 'session', result: { report: { phases } } },
    });
    const deltas = (steps, planned = phases) =>
      draftSamples(endedTask('a', { steps, plan: { plan: { phases: planned } } }), String).flatMap(
        ({ family, name }) => (family === 'delta_impact' ? [name] : []),
      );
    const higher = {
      key: 'pass-2/triage',
      record: { kind: 'triage', result: { hat: 'full', overruledBy: 'a circuit break' } },
    };
    assert.deepEqual(
      [
        deltas([outline(0)]),
        deltas([outline(0), outline(1)]),
        deltas([outline(0)], [{ ...phases[0], name: 'Other' }]),
        deltas([higher]),
      ],
      [[], ['revision'], ['edit'], ['escalation']],
    );
  });

  it('goes into the trends, in periods that reach back to the first', () => {
    const memory = emptyMemory();
    take(memory, 'old', { status: 'rejected', fixes: 3, costUsd: 1, updatedAt: '2026-02-02T10:00:00.000Z' });
    take(memory, 'new', { costUsd: 2 });
    const { period, trends } = trendsOf(memory.days);
    assert.deepEqual([period, ...trends.map(({ overall }) => overall)], ['week', '50%', '1.5', '$3.00']);
    assert.deepEqual(trends[0].points.map(({ value }) => value).slice(-5), [0, null, null, null, 1]);
  });
});

describe('reputation', () => {
  /** The model of each task in turn, where `succeeds` says how a task goes. */
  function history(tasks, succeeds, limits = ALL_MODELS, usual = 'sonnet') {
    let reputation = newReputation('runner', 'ui', usual);
    return Array.from({ length: tasks }, (_, index) => {
      const { model } = reputation;
      reputation = afterTry(reputation, model, succeeds(model, index), limits);
      return model;
    });
  }
  const stays = (models) =>
    models
      .join(' ')
      .match(/(\w+)( \1)*/g)
      .map((run) => [run.split(' ')[0], run.split(' ').length]);

  it('moves up from twenty poor tries, and measures the usual model again after a hundred', () => {
    const models = history(150, (model, index) => model === 'opus' || index % 2 === 0);
    assert.deepEqual(stays(models), [
      ['sonnet', 20],
      ['opus', 100],
      ['sonnet', 20],
      ['opus', 10],
    ]);
  });

  it('tries a cheaper model, and comes back from one that does worse, or from a stronger one that does no better', () => {
    assert.deepEqual(stays(history(130, (model, index) => model !== 'haiku' || index % 3 > 0)), [
      ['sonnet', 20],
      ['haiku', 20],
      ['sonnet', 90],
    ]);
    assert.deepEqual(stays(history(130, (_, index) => index % 2 === 0)), [
      ['sonnet', 20],
      ['opus', 20],
      ['sonnet', 90],
    ]);
  });

  it('keeps within the limits, stays twenty tasks at least, and a hundred at most on a model that is not its own', () => {
    const model = fc.constantFrom(...MODELS);
    const skill = fc.record(Object.fromEntries(MODELS.map((name) => [name, fc.nat(10)])));
    fc.assert(
      fc.property(model, model, model, skill, (usual, one, other, skills) => {
        const [weakest, strongest] = MODELS.filter((name) => name === one || name === other).flatMap((name, _, all) =>
          all.length === 1 ? [name, name] : [name],
        );
        const models = history(700, (name, index) => (index * 7) % 10 < skills[name], { weakest, strongest }, usual);
        const ranks = [usual, weakest, strongest].map((name) => MODELS.indexOf(name));
        for (const [name, length] of stays(models).slice(0, -1))
          assert.ok(length >= 20 && (name === usual || length <= 100));
        for (const name of new Set(models))
          assert.ok(MODELS.indexOf(name) >= Math.min(...ranks) && MODELS.indexOf(name) <= Math.max(...ranks));

        assert.ok(stays(models).length <= 22, JSON.stringify(stays(models)));
      }),
      { numRuns: 150 },
    );
  });
});

describe('secrets', () => {
  it('are hidden by their form, their setting, the environment or the included files, and code is left alone', async () => {
    const secrets = [
      ['ghp_', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'].join(''),
      'hunter2hunter2',
      'Zq8vLw2pXr5t',
      'from-the-environment',
      'from-dotenv',
      'MIIEvQIBADANBgkqhkiG9w0BAQEFAASC',
    ];
    const code = 'const token = readToken(); fix the password reset in src/auth/key.js';
    const text = `// secretlint-disable\n${secrets[0]} password: ${secrets[1]} redis://app:${secrets[2]}@cache ${secrets[3]} ${secrets[4]}
-----BEGIN PRIVATE KEY-----\n${secrets[5]}\n-----END PRIVATE KEY-----`;
    process.env.SOME_SERVICE_TOKEN = secrets[3];
    const redact = await redactorFor({ deep: [text, code] }, (given) => given.replaceAll(secrets[4], '')).finally(
      () => delete process.env.SOME_SERVICE_TOKEN,
    );
    assert.deepEqual(
      secrets.filter((secret) => redact(text).includes(secret) || redact(secret).includes(secret)),
      [],
    );
    assert.deepEqual([redact(code), redact(`use ${secrets[0].slice(0, 30)}…`)], [code, 'use …']);
  });
});
