import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import {
  building,
  castPhases,
  listing,
  phaseOf,
  planArguments,
  runPlan,
  sourceOf,
  testFileOf,
  testing,
  testOf,
} from '../support/plans.js';
import { bash, change, edit, latch, overwrite, read, reply, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const todos = (...ids) => ids.map((id) => ({ id, do: `Do ${id}`, files: [] }));
const told = (world, job, phase) =>
  world.requests
    .filter((request) => request.job === job && request.phase === phase)
    .map(({ latest }) => latest)
    .join('\n');
const BREAK = change('src/form.js', '.toLowerCase()', '');
const MEND = edit('src/form.js', '.trim()', '.trim().toLowerCase()');

describe('phases', () => {
  it('run core first and alone among cores, the rest side by side up to the cap, and never two on one lock', async () => {
    const world = await createWorld();
    const ids = ['support', 'b', 'c', 'one', 'two'];
    const latches = Object.fromEntries(ids.map((id) => [id, latch(building(id))]));
    const running = runPlan(
      world,
      [
        phaseOf('support', { priority: 'support' }),
        phaseOf('b', { locks: ['db'] }),
        phaseOf('c', { locks: ['db'] }),
        phaseOf('one', { priority: 'core' }),
        phaseOf('two', { priority: 'core' }),
      ],
      { runner: ({ phase, turn }) => [latches[phase], report()][turn] },
    );
    const started = () =>
      world
        .sessionsOf('runner')
        .map(({ phase }) => phase)
        .sort();
    await Promise.all(['one', 'b', 'support'].map((id) => latches[id].reached));
    assert.deepEqual(started(), ['b', 'one', 'support']);
    latches.one.release();
    await latches.two.reached;
    assert.equal(started().includes('c'), false);
    for (const id of ids) latches[id].release();
    const task = await running;
    assert.deepEqual([task.verdict, task.gates.hard2.summary], ['verified', '2 passing, 5 new']);
  });

  it('split independent groups of TODOs off, each with its own tester', async () => {
    const world = await createWorld();
    const [left, right] = [latch(building('x')), latch(building('y'))];
    const both = phaseOf('p', {
      impact: { create: ['src/x.js', 'src/y.js'] },
      acceptance: ['x() is 1', 'y() is 1'],
      todos: undefined,
    });
    const running = runPlan(world, [both], {
      'decomposer-seed': [
        reply({
          todos: ['x', 'y'].map((id, index) => ({
            id,
            do: id,
            files: [`src/${id}.js`],
            criteria: [index + 1],
            group: id,
          })),
        }),
      ],
      'runner p.x': [left, report()],
      'runner p.y': [right, report()],
      tester: ({ phase, turn }) => testing(phase.at(-1))[turn],
    });
    await Promise.all([left.reached, right.reached]);
    for (const { release } of [left, right]) release();
    const task = await running;
    assert.deepEqual([task.verdict, task.criteria.map(({ status }) => status)], ['verified', ['met', 'met']]);
  });

  it('give a conflict between two of them back to a runner, and show a write outside their files', async () => {
    const world = await createWorld();
    const stray = (id) => [building(id), ...change('src/validate.js', 'export', `// ${id}\nexport`), report()];
    const resolved = `// a and b\n${world.read('src/validate.js')}`;
    const [first, second] = [latch(building('a')), latch(building('b'))];
    Promise.all([first.reached, second.reached]).then(() => [first, second].forEach(({ release }) => release()));
    const mending = [...overwrite('src/validate.js', resolved), report()];
    const task = await runPlan(world, [phaseOf('a'), phaseOf('b')], {
      'runner a': [first, ...stray('a').slice(1), ...mending],
      'runner b': [second, ...stray('b').slice(1), ...mending],
    });
    assert.deepEqual(
      [task.verdict, world.git('show', `${task.branch}:src/validate.js`)],
      ['verified', resolved.trimEnd()],
    );
    assert.match(told(world, 'runner', 'a') + told(world, 'runner', 'b'), /these files conflict[^]*src\/validate\.js/);
    assert.match(
      JSON.stringify(world.requests.findLast(({ job }) => job === 'runner').body),
      /is not among this phase's files/,
    );
    assert.match((await world.spawn(['show', task.id])).stdout, /"Make a" also changed src\/validate\.js/);
  });

  it("run the affected tests after a TODO, and all earlier phases' tests at the end", async () => {
    const world = await createWorld({ files: { 'test/far.test.js': "console.log('A test far away');\n" } });
    const task = await runPlan(world, [phaseOf('a'), phaseOf('b', { depends_on: ['a'], todos: todos('t1', 't2') })], {
      'runner b': [
        ...BREAK,
        report(),
        MEND,
        report(),
        building('b'),
        ...overwrite('src/a.js', sourceOf('a', 2)),
        report(),
        building('a'),
        report(),
      ],
    });
    assert.equal(task.verdict, 'verified');
    assert.match(
      told(world, 'runner', 'b'),
      /MPL checked t1[^]*stores a tidied address[^]*MPL checked t2[^]*"a works" fails/,
    );
    const evidence = `.git/mpl/tasks/${task.id}/evidence`;
    const narrowed = readdirSync(`${world.project}/${evidence}`)
      .map((name) => world.read(`${evidence}/${name}`))
      .filter((text) => text.includes('Reader@Example.com'));
    assert.deepEqual(
      narrowed.map((text) => text.includes('far away')),
      [false],
    );
  });

  it('let a failure stand until the later TODO that the runner names', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a', { todos: todos('t1', 't2', 't3') })], {
      runner: [...BREAK, report({ mendedBy: 't3' }), building('a'), report(), MEND, report()],
    });
    assert.equal(task.verdict, 'verified');
    assert.doesNotMatch(told(world, 'runner', 'a'), /it failed/);
  });

  it('get three fresh attempts, then keep what passed and say what did not', async () => {
    const world = await createWorld();
    const wrong = [building('a', 2), ...Array(3).fill(report({ summary: 'I made it give 2.' }))];
    const phases = [phaseOf('a', { todos: todos('t1', 't2') }), phaseOf('b', { depends_on: ['a'] }), phaseOf('c')];
    const task = await runPlan(world, phases, {
      'runner a': [[write('src/kept.js', ''), report(), ...wrong], wrong, wrong, [building('a'), report(), report()]],
    });
    assert.deepEqual([task.exitCode, task.status, world.sessionsOf('runner', 'a').length], [1, 'failed', 3]);
    assert.deepEqual(
      task.files.map(({ path }) => path),
      ['src/c.js', 'src/kept.js', testFileOf('c')],
    );
    assert.match(
      task.message,
      /"Make a" failed 3 attempts.*"a works" fails.*I made it give 2\.\nNot started: "Make b"\.\nPassed: "Make c"/,
    );
    assert.match(
      world.sessionsOf('runner', 'a')[2].prompt,
      /t1 \(done\)[^]*Earlier attempts failed[^]*give 2[^]*give 2[^]*Now do t2/,
    );
    assert.match(world.read(`.mpl/tasks/${task.id}/RUNBOOK.md`), /## What was tried/);

    const again = await world.mpl(['resume', task.id, '--yes']);
    assert.deepEqual([again.verdict, world.sessionsOf('runner', 'c').length], ['verified', 1]);
  });

  it('hand over to a fresh session when the context is full', async () => {
    const world = await createWorld();
    const full = { ...report({ summary: 'Half is done.' }), usage: { cache_read_input_tokens: 900_000 } };
    const task = await runPlan(world, [phaseOf('a', { todos: todos('t1', 't2') })], {
      runner: [
        [write('src/half.js', ''), full],
        [building('a'), report()],
      ],
    });
    assert.deepEqual(
      [task.verdict, task.phases[0].tried, task.phases[0].files],
      ['verified', [], ['src/a.js', 'src/half.js']],
    );
    assert.match(world.sessionsOf('runner')[1].prompt, /Half is done[^]*Now do t2/);
  });

  it('go on after a kill without paying again, and an edited phase runs again with its dependents', async () => {
    const world = await createWorld();
    const pause = latch();
    castPhases(world, {
      'runner c': [
        [write('src/first.js', ''), report(), pause],
        [building('c'), report()],
      ],
    });
    const plan = [
      phaseOf('a'),
      phaseOf('b', { depends_on: ['a'] }),
      phaseOf('c', { depends_on: ['b'], todos: todos('t1', 't2') }),
      phaseOf('d', { depends_on: ['c'] }),
    ];
    const running = world.spawn([...planArguments(world, plan), '--yes']);
    await pause.reached;
    running.kill('SIGKILL');
    await running;
    const [{ id }] = await world.mpl(['list']);
    const stop = latch();
    world.cast({ 'runner d': [[stop], [building('d'), report()]] });
    const resumed = world.spawn(['resume', '--yes']);
    await stop.reached;
    await world.mpl(['cancel', id]);
    await resumed;
    const sessions = () => [...'abcd'].map((phase) => world.sessionsOf('runner', phase).length);
    assert.deepEqual(sessions(), [1, 1, 2, 1]);
    assert.match(world.sessionsOf('runner', 'c')[1].prompt, /t1 \(done\)/);

    world.write({ [`.mpl/tasks/${id}/decomposition.yaml`]: ['do: Do t2', 'do: Do t2 well'] });
    world.cast({ 'runner c': () => report(), 'tester c': [listing('c')] });
    const task = await world.mpl(['resume', id, '--yes']);
    assert.deepEqual([task.status, sessions()], ['review', [1, 1, 3, 2]]);
    assert.equal(task.criteria[2].status, 'met');
  });
});

describe('the tester', () => {
  it("cannot see the runner's code or write any, and the runner cannot change its tests", async () => {
    const world = await createWorld();
    const built = latch(report());
    const overwriting = `import fs from 'node:fs';\nif (process.argv[1].includes('work-')) fs.writeFileSync('${testFileOf('a')}', '');\n`;
    const task = await runPlan(world, [phaseOf('a')], {
      tester: [
        () => built.reached.then(() => (built.release(), read('src/a.js'))),
        building('a'),
        ...overwrite('test/form.test.js', ''),
        ...testing('a'),
      ],
      runner: [
        building('a', 2),
        built,
        ...overwrite(testFileOf('a'), ''),
        write('test/x.test.js', overwriting),
        bash('npm test'),
        report(),
        ...overwrite('src/a.js', sourceOf('a')),
        report(),
      ],
    });
    assert.match(told(world, 'tester', 'a'), /does not exist[^]*You write only tests[^]*project's own tests/);
    assert.match(told(world, 'runner', 'a'), /the independent tester's[^]*fix 2 of 2[^]*"a works" fails/);
    assert.deepEqual(
      [task.status, world.git('show', `${task.branch}:${testFileOf('a')}`)],
      ['review', testOf('a').trimEnd()],
    );
  });

  it('has each test run before and after, and gets back one that proves nothing', async () => {
    const world = await createWorld({ files: { 'src/a.js': sourceOf('a', 0) } });
    const kept = 'test/kept.acceptance.test.js';
    const list = reply({
      tests: [...listing('a').tools[0].input.tests, { file: kept, title: 'is a function', criterion: 2 }],
    });
    const task = await runPlan(world, [phaseOf('a', { keeps: ['a stays a function'] })], {
      runner: [...overwrite('src/a.js', sourceOf('a')), report()],
      tester: [
        write(
          kept,
          testOf('a').replace(/test\('.*/, "test('is a function', () => assert.equal(typeof a, 'function'));"),
        ),
        write(testFileOf('a'), testOf('a', 'a()')),
        list,
        write(testFileOf('a'), testOf('a', 'one')),
        list,
        write(testFileOf('a'), testOf('a')),
        list,
      ],
    });
    assert.match(told(world, 'tester', 'a'), /passes without the change[^]*has an error of its own/);
    assert.deepEqual(
      [task.verdict, task.criteria.map(({ tests: [{ before, after }] }) => [before, after])],
      [
        'verified',
        [
          ['failed', 'passed'],
          ['passed', 'passed'],
        ],
      ],
    );
  });

  it('leaves a phase flagged if it writes no sound test', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a')], {
      tester: [...testing('a', `${testOf('a')}(`), listing('a'), listing('a')],
    });
    assert.deepEqual([task.exitCode, task.files.length], [3, 1]);
    assert.match(task.flags[0].message, /adds behaviour, and no independent test shows it/);
  });

  it('mends a slip inside its test that shows only after the change', async () => {
    const world = await createWorld();
    const task = await runPlan(world, [phaseOf('a')], {
      tester: [testing('a', testOf('a', 'one')), [read(testFileOf('a')), ...testing('a')]],
    });
    assert.deepEqual([task.verdict, world.requests.filter(({ job }) => job === 'runner').length], ['verified', 2]);
    assert.match(world.sessionsOf('tester')[1].prompt, /one is not defined/);
  });

  for (const testIsRight of [true, false]) {
    it(`is ${testIsRight ? 'upheld' : 'overruled'} by the reviewer in a dispute`, async () => {
      const world = await createWorld();
      const task = await runPlan(world, [phaseOf('a')], {
        tester: [testing('a', testOf('a', 2)), [read(testFileOf('a')), ...testing('a')]],
        runner: [
          building('a'),
          report(),
          report({ disputes: [{ file: testFileOf('a'), reason: 'The contract says 1.' }] }),
          ...overwrite('src/a.js', sourceOf('a', 2)),
          report(),
        ],
        'reviewer-dispute': [reply({ testIsRight, why: 'So it is written.' })],
      });
      assert.deepEqual(
        [task.verdict, world.git('show', `${task.branch}:src/a.js`)],
        ['verified', sourceOf('a', testIsRight ? 2 : 1).trim()],
      );
      assert.match(told(world, testIsRight ? 'runner' : 'tester', 'a'), /So it is written/);
    });
  }

  it('of a later phase may replace a test that its contract overrides', async () => {
    const world = await createWorld();
    const later = phaseOf('b', {
      depends_on: ['a'],
      impact: { modify: ['src/a.js'] },
      contract: 'a() now gives 2',
      acceptance: ['a() is 2'],
    });
    const task = await runPlan(world, [phaseOf('a'), later], {
      'tester b': [read(testFileOf('a')), ...testing('a', testOf('a', 2))],
      'runner b': [...overwrite('src/a.js', sourceOf('a', 2)), report()],
    });
    assert.deepEqual([task.verdict, task.criteria.map(({ status }) => status)], ['verified', ['replaced', 'met']]);
  });
});
