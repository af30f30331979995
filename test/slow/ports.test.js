import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:net';
import path from 'node:path';
import { addNotes } from '../support/errands.js';
import { building, phaseOf, runPlan } from '../support/plans.js';
import { assertNoProcessLeft } from '../support/processes.js';
import { bash, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Each copy of the project serves its own folder's name on one port, and notes in HOME whose server it reached. */
async function servingWorld() {
  const port = await freePort();
  const world = await createWorld({
    files: {
      'serve.js': `import { createServer } from 'node:http';
export const server = createServer((_, response) => response.end(process.cwd()));
server.on('error', () => {}).listen(${port}, '127.0.0.1').unref();
setTimeout(() => {}, Number(process.argv[2] ?? 0));`,
      'ask.js': `import fs from 'node:fs';
await new Promise((resolve) => setTimeout(resolve, 2000));
const served = await fetch('http://127.0.0.1:${port}').then((answer) => answer.text(), () => 'nobody');
fs.appendFileSync(process.env.HOME + '/reached', (served === process.cwd() ? 'own' : served) + '\\n');`,
      'test/port.test.js': "await import('../serve.js');\nawait import('../ask.js');\n",
    },
  });
  return { world, reached: () => world.read(path.join(world.env.HOME, 'reached')).trim().split('\n') };
}

/** Lets no session go on until all have come this far. */
function meeting(sessions, then) {
  let open;
  const opened = new Promise((resolve) => (open = resolve));
  return () => (--sessions === 0 && open(), opened.then(() => then));
}

describe('a server on one port', function () {
  this.timeout(300_000);

  it("is started by two phases in turn, in their sessions' own test runs too", async () => {
    const { world, reached } = await servingWorld();
    const testing = meeting(2, bash('npm test'));
    const runner = ({ phase, turn }) => [building(phase), testing, report()][turn];
    const task = await runPlan(world, [phaseOf('a'), phaseOf('b')], { runner });
    assert.equal(task.verdict, 'verified');
    assert.ok(reached().length >= 5);
    assert.deepEqual([...new Set(reached())], ['own']);
  });

  it('that a session leaves in the background keeps its turn until the model stops, and is then ended', async () => {
    const { world, reached } = await servingWorld();
    const serving = meeting(2, bash('node serve.js 120000 > /dev/null 2>&1 &'));
    world.cast({
      runner: ({ session, turn }) => [write(`${session}.md`, ''), serving, bash('node ask.js'), report()][turn],
    });
    await addNotes(world, ['a', 'b']);
    const tasks = await world.mpl(['autonext', '--yes']);
    assert.deepEqual(
      tasks.map(({ verdict }) => verdict),
      ['verified', 'verified'],
    );
    assert.ok(reached().length >= 5);
    assert.deepEqual([...new Set(reached())], ['own']);
    await assertNoProcessLeft(world);
  });
});
