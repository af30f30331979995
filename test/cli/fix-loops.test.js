import assert from 'node:assert/strict';
import { building, castPhases, phaseOf, runPlan, sourceOf, testFileOf, testing, testOf } from '../support/plans.js';
import { change, edit, falseClaim, overwrite, read, reply, report, TASK, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const FINDING = {
  kind: 'functional',
  severity: 'failure',
  file: 'src/a.js',
  line: 1,
  message: 'It ignores its input.',
};
/** The runner of the task as a whole, which has no phase. */
const MENDER = 'runner undefined';
const menders = (world) => world.sessionsOf('runner').filter(({ phase }) => !phase);
const comment = (text) => overwrite('src/a.js', `// ${text}\n${sourceOf('a')}`);

describe("a plan's criteria", () => {
  it('are checked by MPL where they are a file, a pattern or a command, which needs permission', async () => {
    const world = await createWorld();
    const acceptance = [
      'a() is 1',
      { file: 'docs/a.md', pattern: '^# A$' },
      { command: 'npm test' },
      { command: 'node -p process.version' },
      { command: `touch '${world.project}/stray'` },
    ];
    const task = await runPlan(world, [phaseOf('a', { acceptance })], {
      runner: [building('a'), write('docs/a.md', 'B\n'), report(), write('docs/a.md', '# A\n'), report()],
    });
    assert.match(
      world.requests.find(({ job, turn }) => job === 'runner' && turn === 3).latest,
      /criterion is not met: docs\/a\.md matches/,
    );
    assert.deepEqual(
      task.criteria.map(({ status }) => status),
      ['met', 'met', 'met', 'not-run', 'not-run'],
    );
    assert.match(
      task.flags.map(({ message }) => message).join(),
      /^MPL had no permission to check that node -p process.version succeeds/,
    );
  });

  it('flag a HIGH one for a person, and go back to a runner if the person says no', async () => {
    const world = await createWorld();
    const phases = [
      phaseOf('a', {
        acceptance: ['a() is 1', { human: 'It reads well', severity: 'HIGH' }, { human: 'It is short' }],
      }),
    ];
    const unattended = await runPlan(world, phases);
    assert.deepEqual(
      [unattended.gates.hard3.status, unattended.flags.map(({ about }) => about)],
      ['flagged', ['It reads well']],
    );
    const { id, questions } = await runPlan(world, phases, { [MENDER]: [...comment('Kinder'), report()] }, []);
    assert.match(questions[0].text, /It reads well/);
    assert.equal((await world.mpl(['answer', id, 'Too curt'])).status, 'waiting');
    assert.match(menders(world)[0].prompt, /The user finds that this is not met: It reads well\nToo curt/);
    const task = await world.mpl(['answer', id, 'It is met']);
    assert.deepEqual(
      [task.verdict, task.fixLoops, task.criteria.map(({ status }) => status)],
      ['verified', 1, ['met', 'met', 'open']],
    );
  });

  it('get only a warning where the code and the contract disagree', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a', { produces: ['src/a.js: a(amount, unit)'] })]);
    assert.deepEqual([task.verdict, task.gates.advisory.status], ['verified', 'flagged']);
    assert.match(
      task.gates.advisory.notes.map(({ message }) => message).join('\n'),
      /a takes \(\), and the plan says \(amount, unit\)\.\nThis calls a with 0 arguments/,
    );
  });
});

describe('the agent review', () => {
  it('sends a failure to a runner, is held again by a fresh session, and cannot write', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a')], {
      reviewer: [
        [write('src/a.js', ''), reply({ findings: [{ ...FINDING, line: 99 }] }), reply({ findings: [FINDING] })],
        [reply({ findings: [], unchecked: ['Its speed'] })],
      ],
      [MENDER]: [...comment('Mended'), report()],
    });
    assert.deepEqual(
      [task.verdict, task.fixLoops, task.flags.map(({ message }) => message)],
      ['flagged', 1, ['The reviewer could not check this: Its speed']],
    );
    assert.match(
      world.requests.find(({ job, turn }) => job === 'reviewer' && turn === 2).latest,
      /no line 99 in src\/a\.js/,
    );
    assert.match(menders(world)[0].prompt, /src\/a\.js:1: It ignores its input/);
    assert.match(world.requests.find(({ job, turn }) => job === 'reviewer' && turn === 1).latest, /No such tool/);
  });

  it('rules on a Pivot Point that needs judgement, and flags if it gives no report', async () => {
    const world = await createWorld({ files: { '.mpl/pivot-points.md': '## PP-1: Be plain\n- Paths: src/**\n' } });
    const ruling = (holds) => [
      reply({ findings: [], pivotPoints: [{ id: 'PP-1', holds, why: 'It is obscure.', file: 'src/a.js', line: 1 }] }),
    ];
    const task = await runPlan(world, [phaseOf('a')], {
      reviewer: [ruling(false), ruling(true), []],
      [MENDER]: [...comment('Plain'), report()],
    });
    assert.deepEqual([task.verdict, task.fixLoops, task.gates.hard3.status], ['verified', 1, 'passed']);
    assert.match(menders(world)[0].prompt, /This breaks "PP-1: Be plain": It is obscure/);
    assert.match(
      (await runPlan(world, [phaseOf('a')])).flags.map(({ message }) => message).join(),
      /Only judgement.*no valid report/,
    );
  });

  it('has a test mended that a fix loop shows to be wrong', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a')], {
      reviewer: [[reply({ findings: [FINDING] })], [reply({ findings: [] })]],
      [MENDER]: [
        ...overwrite('src/a.js', sourceOf('a', 2)),
        report({ disputes: [{ file: testFileOf('a'), reason: 'It is 2.' }] }),
      ],
      'reviewer-dispute': [reply({ testIsRight: false, why: 'It must expect 2.' })],
      tester: [testing('a'), [read('src/a.js'), read(testFileOf('a')), ...testing('a', testOf('a', 2))]],
    });
    assert.deepEqual([task.verdict, task.fixLoops], ['verified', 1]);
    assert.match(
      world.requests.find(({ job, session, turn }) => job === 'tester' && session === 1 && turn === 1).latest,
      /does not exist/,
    );
  });
});

describe('fix loops', () => {
  it('try one new strategy when they stagnate, then break', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a')], {
      reviewer: [reply({ findings: [FINDING] })],
      [MENDER]: () => report({ summary: 'It looks fine to me.' }),
    });
    assert.deepEqual(
      [task.status, task.fixLoops, menders(world).length, world.sessionsOf('reviewer').length],
      ['failed', 4, 2, 1],
    );
    assert.match(menders(world)[1].prompt, /cleared nothing[^]*It looks fine to me/);
    assert.match(task.message, /after 4 fix loops and a new strategy\. src\/a\.js:1: It ignores/);
  });

  it('return to the best checkpoint when they regress', async () => {
    const world = await createWorld();
    const worse = [...change('src/validate.js', 'return', 'return !'), report({ summary: 'I turned it round.' })];
    const task = await runPlan(world, [phaseOf('a')], {
      reviewer: [[reply({ findings: [FINDING] })], [reply({ findings: [] })]],
      [MENDER]: [worse, [...comment('Mended'), report()]],
    });
    assert.deepEqual([task.verdict, task.fixLoops, task.files.length], ['verified', 2, 2]);
    assert.match(menders(world)[1].prompt, /made things worse[^]*I turned it round[^]*It ignores its input/);
  });
});

describe('a circuit break', () => {
  it('moves a task from Light to Standard to Full, and keeps its work', async () => {
    const world = await createWorld();
    const twoTodos = phaseOf('a', {
      priority: undefined,
      todos: [
        { id: 't1', do: 'Half' },
        { id: 't2', do: 'The rest' },
      ],
    });
    const stuck = report({ outcome: 'blocked', notes: 'It needs b first.' });
    castPhases(world, {
      [MENDER]: [write('src/light.js', ''), ...falseClaim],
      'specifier-phase': [reply({ title: 'A', phase: twoTodos })],
      'runner a': [[write('src/standard.js', ''), report(), stuck], [stuck]],
      decomposer: [reply({ title: 'B', phases: [phaseOf('b', { todos: undefined })] })],
      'decomposer-seed': [reply({ todos: [{ id: 't1', do: 'All', criteria: [1] }] })],
      'runner b': [
        building('b'),
        read('src/form.js'),
        edit('src/form.js', '.trim()', '.trim().toLowerCase()'),
        report(),
      ],
    });
    const task = await world.mpl(['run', TASK, '--yes']);
    assert.deepEqual(
      [task.hat, task.verdict, task.fixLoops],
      ['full', 'verified', 0],
      task.message ?? JSON.stringify(task.flags),
    );
    assert.deepEqual(
      task.files.map(({ path }) => path),
      ['src/b.js', 'src/light.js', 'src/standard.js', testFileOf('b')],
    );
    assert.match(task.log, /moves up to the Standard hat[^]*moves up to the Full hat/);
    assert.match(world.sessionsOf('specifier-phase')[0].prompt, /src\/light\.js[^]*still fail after 3 fix loops/);
    assert.match(world.sessionsOf('decomposer')[0].prompt, /It needs b first/);
  });
});
