import assert from 'node:assert/strict';
import { castPhases, phaseOf } from '../support/plans.js';
import { clarity, goodFix, read, reply, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const QUESTION = { text: 'Which way?', options: [{ label: 'Left' }, { label: 'Right' }] };
const POINT = {
  title: 'No globals',
  principle: 'None',
  violation: 'One',
  status: 'CONFIRMED',
  forbidPatterns: ['globalThis\\.\\w+ ='],
};
const settled = (more) => reply({ questions: [], requirements: [], pivotPoints: [], ...more });
const outline = (...phases) =>
  reply({ title: 'Add it', phases: phases.map((phase) => ({ ...phase, todos: undefined })) });
const files = (amount) => Array.from({ length: amount }, (_, index) => `src/f${index}.js`);

/** A Full task that stops at its plan, unless it is unattended. */
async function planningWorld(cast, options) {
  const world = await createWorld(options);
  castPhases(world, {
    decomposer: [outline(phaseOf('a'))],
    'decomposer-seed': [reply({ todos: [{ id: 't1', do: 'Write it', criteria: [1] }] })],
    ...cast,
  });
  return { world, start: (...args) => world.mpl(['run', 'make a', '--hat', 'full', ...args]) };
}

describe('the router', () => {
  it("gives the six example tasks their hats, and a small fix no session but its runner's", async () => {
    const world = await createWorld({ files: { 'src/login.js': '' } });
    world.cast({ interviewer: () => settled({ questions: [QUESTION] }), runner: [report({ outcome: 'blocked' })] });
    for (const [text, hat, scope] of [
      ['fix the login bug', 'light'],
      ['fix null check in handleSubmit', 'light'],
      ['bugfix rewrite the missing error handler', 'light'],
      ['add email validation', 'standard', 2],
      ['add input validation to signup form', 'standard', 2],
      ['small add retry logic', 'standard', 9],
      ['refactor the auth system', 'full', 5],
      ['add user authentication with OAuth', 'full', 8],
    ]) {
      const scouts = world.sessionsOf('scout').length;
      world.cast({ scout: [reply({ files: files(scope), changesContract: !text.startsWith('refactor') })] });
      const task = await world.mpl(['run', text]);
      assert.deepEqual([task.hat, world.sessionsOf('scout').length - scouts], [hat, scope ? 1 : 0], text);
      if (!scope && text.startsWith('fix'))
        assert.deepEqual(task.routing.scope, [text.includes('login') ? 'src/login.js' : 'src/form.js']);
    }
  });

  it('counts the Pivot Points that a fix touches, and can be overruled on resume', async () => {
    const points = [1, 2, 3].map((number) => `## PP-${number}\n- Paths: src/**\n- Forbid pattern: eval\n`).join('');
    const world = await createWorld({ files: { '.mpl/pivot-points.md': points } });
    world.cast({ interviewer: () => settled({ questions: [QUESTION] }) });
    const task = await world.run(goodFix);
    assert.deepEqual([task.hat, task.status, task.routing.parts.pivotPoints], ['standard', 'waiting', 3]);
    const light = await world.mpl(['resume', task.id, '--hat', 'light']);
    assert.deepEqual([light.hat, light.verdict, light.routing.overruledBy], ['light', 'verified', 'your choice']);
  });

  it('follows the hat that a like task ended on, and a Standard task is one phase with its tester and a review', async () => {
    const world = await createWorld();
    castPhases(world, {
      'specifier-phase': [
        reply({ title: 'Add a', errorSpec: 'It never throws.', phase: { ...phaseOf('a'), priority: undefined } }),
      ],
    });
    const task = await world.mpl(['run', 'fix the 文字化け in a', '--hat', 'standard']);
    assert.deepEqual([task.verdict, task.phases.length, task.routing.fixLoops], ['verified', 1, 5]);
    assert.deepEqual([...new Set(world.requests.map(({ job }) => job))].sort(), [
      'interviewer',
      'reviewer',
      'runner',
      'scout',
      'specifier-phase',
      'tester',
    ]);
    assert.match(world.sessionsOf('tester')[0].prompt, /It never throws/);
    await world.mpl(['approve', task.id]);
    world.cast({ interviewer: () => settled({ questions: [QUESTION] }) });
    assert.equal((await world.mpl(['run', 'Fix the 文字化け in A'])).routing.overruledBy, `the like task ${task.id}`);
  });
});

describe('the interview', () => {
  it('has four rounds for a bare task and two for a dense one, and unattended it confirms nothing', async () => {
    const { world, start } = await planningWorld({
      interviewer: () => settled({ questions: [QUESTION], pivotPoints: [POINT] }),
    });
    const task = await start('--yes');
    assert.deepEqual(
      [task.verdict, task.answers.length, task.answers[0]],
      ['verified', 4, { question: 'Which way?', answer: 'Left', isAssumed: true }],
    );
    assert.match(task.pivotPoints, /Status: PROVISIONAL/);
    assert.match(
      (await world.spawn(['show', task.id])).stdout,
      /PROVISIONAL, since nobody was asked: Which way\? Left/,
    );
    const dense = 'make a.js, which must never throw, in under 5 ms rather than in little memory';
    assert.equal((await world.mpl(['run', dense, '--hat', 'full', '--yes'])).answers.length, 2);
  });

  it('binds that task alone to its Pivot Points', async () => {
    const { world, start } = await planningWorld({
      interviewer: () => settled({ pivotPoints: [POINT] }),
      'runner a': [
        write('src/a.js', 'export const a = () => 1;\nglobalThis.a = a;\n'),
        report(),
        report({ outcome: 'blocked' }),
      ],
    });
    await world.mpl(['answer', (await start()).id, '1']);
    assert.match(
      world.requests.find(({ job, turn }) => job === 'runner' && turn === 2).latest,
      /a\.js:2: This breaks "PP-1: No globals"/,
    );
    assert.equal(world.has('.mpl/pivot-points.md'), false);
  });

  it('asks about the weakest part, and offers to go on or cancel when that stalls', async () => {
    const weak = () => reply({ ...clarity(0.8).tools[0].input, edgeCases: 0.1 });
    const { world, start } = await planningWorld({
      scorer: weak,
      interviewer: ({ latest }) =>
        settled({ questions: latest.includes('bad input, limits and failure') ? [QUESTION] : [] }),
    });
    let task = await start();
    for (let round = 0; round < 3; round++) task = await world.mpl(['answer', task.id, '2']);
    assert.match(task.questions[0].text, /ambiguity is 0\.34/);
    assert.equal((await world.mpl(['answer', task.id, '2'])).status, 'cancelled');
    assert.match((await world.mpl(['resume', task.id])).questions[0].text, /ambiguity is 0\.34/);
    assert.match((await world.mpl(['answer', task.id, 'go on'])).questions[0].text, /The plan has/);
  });

  it('is scored by a direct call with an API key, and by a session with no tools without one', async () => {
    const { world, start } = await planningWorld();
    assert.match((await start()).log, /billed to your API key/);
    delete world.env.ANTHROPIC_API_KEY;
    world.env.ANTHROPIC_AUTH_TOKEN = 'not-a-real-token';
    assert.match((await start()).log, /billed to Claude Code's account/);
    const [direct, session] = world.sessionsOf('scorer').map(({ body }) => body);
    assert.deepEqual([direct.stream, direct.tools, /haiku/.test(direct.model)], [undefined, undefined, true]);
    assert.ok(session.stream && session.tools.every(({ name }) => !/^(Read|Grep|Glob|Bash|Edit|Write)$/.test(name)));
  });

  it('waits on an infeasible task even when unattended, until the risk is accepted', async () => {
    const { world, start } = await planningWorld({ interviewer: () => settled({ infeasible: 'It cannot be both.' }) });
    const task = await start('--yes');
    assert.deepEqual([task.exitCode, task.questions[0].options.length], [3, 4]);
    assert.equal((await world.mpl(['answer', task.id, 'accept the risk', '--yes'])).verdict, 'verified');
  });

  it('is held again when the decomposer cannot plan', async () => {
    const { world, start } = await planningWorld({
      decomposer: [[reply({ title: '', phases: [], reInterview: 'There is no database.' })], [outline(phaseOf('a'))]],
    });
    const task = await start();
    assert.match(task.questions[0].text, /There is no database/);
    assert.match((await world.mpl(['answer', task.id, 'Use a file'])).questions[0].text, /The plan has/);
    assert.match(world.sessionsOf('interviewer')[1].prompt, /A: Use a file[^]*cannot go on as it stands/);
  });

  it("runs alone, and adds to the project's Pivot Points without storing a task", async () => {
    const world = await createWorld({ files: { '.mpl/pivot-points.md': '# Ours\r\n\r\n## PP-7: Old\r\n' } });
    world.cast({ interviewer: () => settled({ pivotPoints: [POINT] }) });
    assert.deepEqual((await world.mpl(['pivot-points', 'state', '--yes'])).added, ['PP-8: No globals']);
    assert.match(world.read('.mpl/pivot-points.md'), /^# Ours\r\n\r\n## PP-7: Old\r\n\r\n## PP-8: No globals\r\n/);
    assert.deepEqual(await world.mpl(['list', '--all']), []);
  });
});

describe('Phase 0 and the plan', () => {
  it('goes as deep as the complexity asks, and is cached until a file that it read changes', async () => {
    const { world, start } = await planningWorld({
      specifier: [
        read('src/validate.js'),
        reply({ errorSpec: 'A', examples: 'B', apiContracts: 'C', typePolicy: 'D' }),
      ],
    });
    const sessions = () => ['analyzer', 'specifier'].map((job) => world.sessionsOf(job).length);
    await start();
    assert.match(world.sessionsOf('specifier')[0].prompt, /Write: errorSpec\.$/);
    world.commit({ 'other.md': '' });
    const { id } = await start();
    assert.deepEqual(
      [sessions(), world.read(`.mpl/tasks/${id}/phase0/error-spec.md`)],
      [[1, 1], '# Error spec\n\nA\n'],
    );
    world.commit({ 'src/validate.js': ['export', '// Changed\nexport'] });
    await start();
    assert.deepEqual(sessions(), [1, 2]);
    world.cast({ scout: [reply({ files: [...'abcdefgh'].map((folder) => `${folder}/a.js`), changesContract: true })] });
    await start();
    assert.match(
      world.sessionsOf('specifier').at(-1).prompt,
      /Write: errorSpec, examples, apiContracts, typePolicy\.$/,
    );
  });

  it('is asked for again with its problems, three times at most', async () => {
    const { world, start } = await planningWorld({
      interviewer: () => settled({ requirements: ['It adds'] }),
      decomposer: () => outline(phaseOf('a', { depends_on: ['a'] })),
    });
    const task = await start();
    const asked = world.requests.filter(({ job }) => job === 'decomposer');
    assert.deepEqual([task.status, asked.length], ['failed', 3]);
    assert.match(asked[1].latest, /is in a cycle[^]*no phase covers criterion 1/);
    assert.match(task.message, /decomposer gave no valid report in 3 tries\.\n.*cycle/);
  });

  it('is revised when the user says what should change', async () => {
    const { world, start } = await planningWorld({
      decomposer: [[outline(phaseOf('a'))], [outline(phaseOf('a'), phaseOf('b'))]],
    });
    const task = await world.mpl(['answer', (await start()).id, 'Split it in two']);
    assert.match(world.sessionsOf('decomposer')[1].prompt, /id: a[^]*Split it in two/);
    assert.match(world.read(`.mpl/tasks/${task.id}/decomposition.yaml`), /id: b/);
    assert.equal(task.status, 'waiting');
  });

  it('is refused from a file before any session starts, with every problem and its line', async () => {
    const world = await createWorld();
    const phase = (id, line) =>
      `  - id: ${id}\n    name: N\n    contract: C\n    acceptance: [A]\n    impact: { create: [${id}.js] }\n    ${line}\n`;
    world.write({
      'plan.yaml': `phases:\n${phase('a', 'depends_on: [b]')}${phase('b', 'depends_on: [a, c]')}${phase('a', 'priority: urgent').replace('a.js', '../a.js')}`,
      'broken.yaml': 'phases:\n  - id: [a\n',
    });
    const { exitCode, error } = await world.mpl(['run', 'x', '--plan', 'plan.yaml']);
    assert.equal(exitCode, 2);
    assert.match(
      error,
      /Line 7: .*cycle[^]*Line 13: .*"c", which is no phase\nLine 14: .*repeats an id\nLine 18: .*outside[^]*Line 19: priority/,
    );
    assert.match((await world.mpl(['run', 'x', '--plan', 'broken.yaml'])).error, /Line \d: this is not YAML/);
    assert.match((await world.mpl(['run', 'x', '--plan', 'none.yaml'])).error, /no plan to read/);
    assert.deepEqual([world.requests.length, await world.mpl(['list', '--all'])], [0, []]);
  });
});

describe("a project's prompts", () => {
  it('override a layer, and one that is broken or reaches for a file stops the task first', async () => {
    const world = await createWorld();
    world.write({ '.mpl/prompts/layers/task/bugfix.md': '\ufeff- Our own way with bugs.\r\n' });
    await world.run([report({ outcome: 'blocked' })]);
    assert.match(
      world.requests[0].prompt,
      /each caller[^]*- Our own way with bugs\.\n- Follow the project's module style/,
    );
    for (const [file, text, cause] of [
      ['runner/task.md', '{% if %}', /runner\/task\.md cannot be used/],
      ['runner/task.md', "{% include '../package.json' %}", /cannot be used/],
      ['runer/task.md', '', /no prompt of that name/],
    ]) {
      world.write({ '.mpl/prompts': null, [`.mpl/prompts/${file}`]: text });
      assert.match((await world.run([])).message, cause);
    }
    assert.equal(world.requests.length, 1);
  });
});
