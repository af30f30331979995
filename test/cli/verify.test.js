import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { change, goodFix, latch, report, TASK, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const BREAK = { 'src/form.js': ['.toLowerCase()', ''] };
const HARMLESS = { 'src/other.js': 'export const other = 1;\n' };
const tests = (...bodies) => `import test from 'node:test';\nimport fs from 'node:fs';\n${bodies.join('\n')}\n`;
const messages = (findings) => findings.map(({ message }) => message).join('\n');
const runs = ({ log }) => log.match(/(?<=runs ).*/g) ?? [];
/** Fails on the runs whose number passes the test. It counts in the home folder, which no clean checkout clears. */
const failsOnRun = (condition) =>
  tests(`test('wobbles', () => {
    const file = process.env.HOME + '/runs';
    fs.appendFileSync(file, 'x');
    const run = fs.statSync(file).size;
    if (${condition}) throw new Error('Not this time');
  });`);

describe('mpl verify', () => {
  it('checks the working tree with no model, and leaves the checkout as it was', async () => {
    const world = await createWorld();
    world.env.MPL_CLAUDE_PATH = 'no-such-claude';
    world.write({ ...BREAK, ...HARMLESS });
    const status = world.git('status', '--porcelain');
    const { exitCode, verdict, gates, files, evidenceFolder, tree } = await world.mpl(['verify']);
    assert.deepEqual([exitCode, verdict, files.length, world.requests.length], [1, 'failed', 2, 0]);
    const [{ file, line, detail }] = gates.hard2.failures;
    assert.match(world.read(file).split('\n')[line - 1], /assert/);
    assert.match(detail, /Reader@Example\.com/);
    assert.match(
      world.read(`${evidenceFolder}/${gates.hard2.checks[0].evidence}`),
      new RegExp(`Command: npm run test[^]*${tree}[^]*exit code 1[^]*stores a tidied address`),
    );
    assert.equal(world.git('status', '--porcelain'), status);
  });

  it('checks a branch against where it left the base, and names a ref that does not exist', async () => {
    const world = await createWorld();
    world.git('switch', '--quiet', '-c', 'first');
    world.commit(BREAK);
    world.git('switch', '--quiet', '-c', 'second');
    world.commit(HARMLESS);
    world.git('switch', '--quiet', 'main');
    world.commit({ 'later.md': '' });
    const whole = await world.mpl(['verify', 'second']);
    assert.deepEqual([whole.verdict, whole.files.length], ['failed', 2]);
    const part = await world.mpl(['verify', 'second', '--base', 'first']);
    assert.deepEqual([part.exitCode, part.gates.hard2.summary], [0, '1 passing, 1 already failing']);
    const unknown = await world.mpl(['verify', 'third']);
    assert.deepEqual([unknown.exitCode, /no branch, tag or commit "third"/.test(unknown.error)], [2, true]);
  });

  it('runs nothing twice: not the same tree, and not the base for a second change', async () => {
    const world = await createWorld();
    world.write(HARMLESS);
    assert.equal(runs(await world.mpl(['verify'])).length, 4);
    const again = await world.mpl(['verify']);
    assert.deepEqual([runs(again), again.verdict, again.gates.hard2.checks[0].cached], [[], 'verified', true]);
    world.write({ 'src/other.js': '' });
    assert.deepEqual(runs(await world.mpl(['verify'])), ['npm run build', 'npm run test']);
    assert.equal(runs(await world.mpl(['verify', '--fresh'])).length, 4);
  });

  it('prints Markdown with links, in which nothing from the repository is markup', async () => {
    const world = await createWorld();
    world.write({ 'test/a b.test.js': tests("test('<img> [x](y) @all', () => { throw new Error('```'); });") });
    const { stdout, exitCode } = await world.spawn(['verify', '--markdown']);
    assert.equal(exitCode, 1);
    assert.match(stdout, /^## ✗ MPL: Failed/);
    assert.ok(stdout.includes('(test/a%20b.test.js#L3): The test "\\<img\\> \\[x\\](y) @\u2060all" fails.'), stdout);
    assert.match(stdout, / {2}````\n {2}Error: ```/);
    assert.match(stdout, /\| npm run test \| exit 1/);
  });
});

describe('the baseline', () => {
  it('verifies beside an old failure and an old flaky test, and counts each kind', async () => {
    const world = await createWorld({
      files: {
        'test/old.test.js': tests("test('is broken', () => { throw new Error('old'); });"),
        'test/flaky.test.js': failsOnRun('run % 2'),
      },
    });
    world.write({ 'test/new.test.js': tests("test('is new', () => {});") });
    const { verdict, gates } = await world.mpl(['verify']);
    assert.deepEqual([verdict, gates.hard2.summary], ['verified', '2 passing, 1 already failing, 1 flaky, 1 new']);
    world.write(BREAK);
    assert.match(messages((await world.mpl(['verify'])).gates.hard2.failures), /^The test "stores a tidied.*fails\.$/);
  });

  it('flags a flaky test that no longer ever passes', async () => {
    const world = await createWorld({ files: { 'test/flaky.test.js': failsOnRun('run !== 2') } });
    world.write(HARMLESS);
    assert.match(messages((await world.mpl(['verify'])).flags), /"wobbles" fails, and did not pass reliably/);
  });

  it('flags a test that only the change has shown to be flaky', async () => {
    const world = await createWorld({ files: { 'test/flaky.test.js': failsOnRun('run === 2') } });
    world.write(HARMLESS);
    const { exitCode, flags } = await world.mpl(['verify']);
    assert.deepEqual([exitCode, /"wobbles" failed, then passed/.test(messages(flags))], [3, true]);
  });

  it('fails a test that passes only apart from the others', async () => {
    const mark = "process.env.HOME + '/mark'";
    const world = await createWorld({
      files: {
        'package.json': ['node --test', 'node --test --test-concurrency=1'],
        'test/z.test.js': tests(`test('is alone', () => { if (fs.existsSync(${mark})) throw fs.rmSync(${mark}); });`),
      },
    });
    world.write({ 'test/a.test.js': tests(`test('litters', () => fs.writeFileSync(${mark}, ''));`) });
    assert.match(messages((await world.mpl(['verify'])).gates.hard2.failures), /passes alone and fails with/);
  });

  it('flags a change where much of the base is skipped', async () => {
    const skipped = Array.from({ length: 10 }, (_, index) => `test.skip('later ${index}', () => {});`);
    const world = await createWorld({ files: { 'test/later.test.js': tests(...skipped) } });
    world.write(HARMLESS);
    assert.match(messages((await world.mpl(['verify'])).flags), /10 of 12 tests fail or are skipped/);
  });

  it('is taken while the model works, and a test that the task names must not still fail', async () => {
    const world = await createWorld({
      files: { 'test/old.test.js': tests("test('null check', () => { throw new Error('old'); });") },
    });
    const pause = latch(report());
    world.play([write('src/other.js', ''), pause]);
    const running = world.spawn(['run', TASK, '--json']);
    let log = '';
    running.stderr.on('data', (text) => (log += text));
    await eventually(() => /exit 1 .*npm run test, on the base, again/.test(log));
    pause.release();
    const { stdout, stderr } = await running;
    assert.equal(stderr.match(/runs npm run test, on the base/g).length, 2);
    assert.match(messages(JSON.parse(stdout).flags), /which the task names, still fails/);
  });

  it("sends no flag back to the runner, and shows the runner's reason with it", async () => {
    const world = await createWorld();
    const task = await world.run([
      ...change('src/form.js', '.toLowerCase()', ''),
      ...change('test/form.test.js', "['reader@example.com']", "['Reader@Example.com']"),
      report({ testChanges: 'Addresses keep their case now.' }),
    ]);
    const [{ before, after, reason }] = task.flags;
    assert.deepEqual([task.verdict, task.fixLoops, reason], ['flagged', 0, 'Addresses keep their case now.']);
    assert.ok(before.includes("['reader@example.com']") && after.includes("['Reader@Example.com']"));
  });

  it("shows a task's evidence as stale once its branch has moved", async () => {
    const world = await createWorld();
    const { id, branch } = await world.run(goodFix);
    world.git('switch', '--quiet', branch);
    world.commit(BREAK);
    assert.equal((await world.mpl(['show', id])).stale, true);
    assert.match((await world.spawn(['show', id])).stdout, /evidence is stale/);
  });
});
