import assert from 'node:assert/strict';
import { startTimeOf } from '../../src/system/process-identity.ts';
import { eventually } from '../support/eventually.js';
import { goodFix } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const said = ({ gates }) =>
  Object.values(gates).flatMap(({ failures, flags }) => [...failures, ...flags].map(({ message }) => message));
const commands = ({ gates }) =>
  Object.values(gates).flatMap(({ checks }) => checks.map(({ command }) => command.join(' ')));

/** A project in no language that MPL knows. `check.cjs` tests that each line of `data.txt` ends in "ok". */
function projectWith(test, print) {
  const script = `const fs = require('fs');
    const rows = fs.readFileSync('data.txt', 'utf8').trim().split('\\n').map((row) => row.split(' '));
    ${print}
    process.exitCode = rows.every(([, state]) => state === 'ok') ? 0 : 1;`;
  return createWorld({
    example: false,
    files: { '.mpl/config.json': { checks: { test } }, 'check.cjs': script, 'data.txt': 'one ok\ntwo ok\nold bad\n' },
  });
}

describe('checks in config.json', () => {
  for (const [format, test, print] of [
    [
      'JUnit XML',
      { run: 'node check.cjs', report: 'out/*.xml' },
      `fs.mkdirSync('out', { recursive: true });
       const cases = rows.map(([name, state]) => '<testcase name="' + name + '">' + (state === 'ok' ? '' : '<failure message="no"/>') + '</testcase>');
       fs.writeFileSync('out/a.xml', '<testsuite name="data">' + cases.join('') + '</testsuite>');`,
    ],
    [
      'TAP',
      'node --version && node check.cjs',
      `console.log('1..' + rows.length);
       rows.forEach(([name, state], index) => console.log((state === 'ok' ? 'ok ' : 'not ok ') + (index + 1) + ' - ' + name));`,
    ],
  ]) {
    it(`are compared test by test from ${format}`, async () => {
      const world = await projectWith(test, print);
      world.write({ 'data.txt': ['old bad', 'old bad\nthree ok'] });
      const good = await world.mpl(['verify']);
      assert.deepEqual([good.verdict, good.gates.hard2.summary], ['verified', '2 passing, 1 already failing, 1 new']);
      world.write({ 'data.txt': ['two ok', 'two bad', 'old bad', 'old ok'] });
      assert.deepEqual(said(await world.mpl(['verify'])), ['The test "two" fails.']);
    });
  }

  it('go by the exit code where there is no report, and a red base is never green', async () => {
    const world = await projectWith('node check.cjs', '');
    world.write({ 'data.txt': ['one', 'first'] });
    assert.match(said(await world.mpl(['verify'])).join(), /cannot tell the results apart/);
    world.commit({ 'data.txt': 'one ok\n' });
    world.write({ 'data.txt': 'two ok\n' });
    assert.equal((await world.mpl(['verify'])).gates.hard2.summary, 'by exit code alone');
    world.write({ 'data.txt': 'two bad\n' });
    assert.deepEqual(said(await world.mpl(['verify'])), ['node check.cjs exited with 1.']);
  });

  it("come from the base, whatever the change's copy says", async () => {
    const world = await projectWith('node check.cjs', '');
    world.commit({ 'data.txt': 'one ok\n' });
    world.write({ 'data.txt': 'one bad\n', '.mpl/config.json': { checks: { test: 'node --version' } } });
    const result = await world.mpl(['verify']);
    assert.deepEqual([result.verdict, result.flags[0].file], ['failed', '.mpl/config.json']);
    assert.match(result.notes.join(), /config\.json differs from the base's/);
  });

  it('come before VERIFICATION.md, which comes before detection', async () => {
    const doc = '# Checks\n\n```sh\nnpm run dev\nnode --test test\nnpm run lint\n```\n';
    const world = await createWorld({
      files: { '.mpl/docs/VERIFICATION.md': doc, '.mpl/config.json': { checks: { lint: 'node --version' } } },
    });
    assert.deepEqual(commands(await world.mpl(['verify'])), ['npm run build', 'node --version', 'node --test test']);
  });

  for (const [what, config, cause] of [
    ['a file that is not JSON', '{\n"checks": {', /config\.json is broken: line 2/],
    ['a check of no known kind', { checks: { tests: 'x' } }, /config\.json is broken.*tests/],
    ['a missing tool', { checks: { test: 'no-such-tool run' } }, /needs no-such-tool, which is not on the PATH/],
    [
      'a tool that a shell line lacks',
      { checks: { lint: 'no-such-tool && echo' } },
      /cannot run here:\n.*no-such-tool/,
    ],
    ['a set-up that fails', { checks: { setup: 'node missing.js' } }, /could not be set up: node missing\.js/],
  ]) {
    it(`name ${what}, and pass nothing`, async () => {
      const world = await createWorld({ files: { '.mpl/config.json': config } });
      const { exitCode, error } = await world.mpl(['verify']);
      assert.equal(exitCode, 2);
      assert.match(error, cause);
    });
  }

  it('stop a task before a session is paid for when broken, and are read again on resume', async () => {
    const world = await createWorld();
    world.write({ '.mpl/config.json': '{' });
    const task = await world.run(goodFix);
    assert.deepEqual([task.exitCode, task.status, world.requests.length], [2, 'waiting', 0]);
    world.write({ '.mpl/config.json': { checks: { build: false } } });
    assert.deepEqual(new Set(commands(await world.mpl(['resume']))), new Set(['npm run test']));
  });

  it('end a command that watches for ever, with all that it started, and never pass it', async () => {
    const watcher = `require('fs').appendFileSync(process.env.HOME + '/started', process.pid + ' ' + process.env.CI + '\\n');
      if (!process.argv[2]) require('child_process').spawn(process.execPath, [__filename, 'child']);
      console.log('All tests pass. Watching…');
      setInterval(() => {}, 1000);`;
    const test = { run: 'node check.cjs', timeoutSeconds: 2 };
    const world = await createWorld({
      example: false,
      files: { '.mpl/config.json': { checks: { test } }, 'check.cjs': "require('./a.cjs');", 'a.cjs': '' },
    });
    world.write({ 'a.cjs': watcher });
    assert.equal((await world.mpl(['verify'])).gates.hard2.failures[0].message, 'node check.cjs timed out.');
    world.commit({});
    world.write({ 'b.cjs': '' });
    assert.match((await world.mpl(['verify'])).error, /timed out, on the base as well/);
    const started = world.read(`${world.env.HOME}/started`).trim().split('\n');
    assert.deepEqual(new Set(started.map((line) => line.split(' ')[1])), new Set(['1']));
    assert.equal(started.length, 6, 'a time-out is never cached');
    for (const line of started) await eventually(async () => (await startTimeOf(parseInt(line))) === undefined);
  });
});
