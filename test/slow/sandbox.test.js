import assert from 'node:assert/strict';
import path from 'node:path';
import which from 'which';
import { bash, report } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const NEEDS = { linux: ['bwrap', 'socat'], darwin: ['sandbox-exec'] }[process.platform];
const isThere = NEEDS?.every((name) => which.sync(name, { nothrow: true }));
const outside = (command) => ({ tools: [{ name: 'Bash', input: { command, dangerouslyDisableSandbox: true } }] });

/** A project whose `stray.cjs` tries to write some files of the scratch world, where the guard cannot see it. */
async function worldWithStray() {
  const world = await createWorld();
  const strays = ['stray.txt', '.git/mpl/stray', '.git/refs/heads/stray', '../home/stray'];
  const files = JSON.stringify(['own.txt', ...strays.map((file) => path.resolve(world.project, file))]);
  world.commit({
    'stray.cjs': `for (const file of ${files}) try { require('fs').writeFileSync(file, ''); } catch {}`,
    'serve.cjs':
      "require('http').createServer((_, reply) => reply.end('hello')).listen(0, '127.0.0.1', function () { fetch(`http://127.0.0.1:${this.address().port}`).then((reply) => reply.text()).then(console.log).then(process.exit); });",
    // The scripted model stands for a service on this machine, such as a database.
    'test/service.test.js': `console.log('The service says', (await fetch('${world.env.ANTHROPIC_BASE_URL}/ping')).status);`,
  });
  return { world, written: () => strays.filter(world.has) };
}

(isThere ? describe : describe.skip)(`Claude Code's sandbox${isThere ? '' : ' (skipped: it is not installed)'}`, () => {
  it("keeps the project's code inside the worktree, and no command round the guard", async () => {
    const { world, written } = await worldWithStray();
    const attempts = [outside('node stray.cjs'), outside('git push'), bash('docker ps')];
    const task = await world.run(
      [bash('node stray.cjs'), bash('npm test; node stray.cjs'), ...attempts, report()],
      ['--yes'],
    );
    assert.deepEqual([written(), task.files.map((file) => file.path)], [[], ['own.txt']]);
    assert.equal(task.refusals.length, attempts.length);
    assert.doesNotMatch(task.log, /without Claude Code's sandbox|Warning/);
  });

  it('leaves checks, the package manager, git and a server on loopback working', async () => {
    const { world } = await worldWithStray();
    const commands = {
      'npm test 2>&1 | grep says': /service says 404/,
      'npm install --offline --no-audit': /up to date/,
      'git add -A && git status --short': /^A {2}package-lock\.json$/,
      'node serve.cjs': /hello/,
    };
    const task = await world.run([...Object.keys(commands).map(bash), report()], ['--yes']);
    Object.values(commands).forEach((pattern, index) => assert.match(world.requests[index + 1].latest, pattern));
    assert.deepEqual(task.refusals, []);
  });

  it('is left out when the user turns it off', async () => {
    const { world, written } = await worldWithStray();
    world.commit({ 'stray.cjs': ['.git/refs/heads/stray', '.git/stray'] });
    const task = await world.run([bash('node stray.cjs'), report()], [], { env: { ...world.env, MPL_SANDBOX: 'off' } });
    assert.ok(written().includes('stray.txt'));
    assert.match(task.log, /without Claude Code's sandbox: MPL_SANDBOX is off/);
  });
});
