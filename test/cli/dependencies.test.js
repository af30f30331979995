import assert from 'node:assert/strict';
import { goodFix, overwrite, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

/** A monorepo whose one dependency is its own package, so that installing needs no registry. */
const MONOREPO = {
  'package.json': { name: 'root', workspaces: ['packages/*'], scripts: { test: 'node --test' } },
  'packages/sum/package.json': { name: 'sum', version: '1.0.0' },
  'packages/sum/index.js': 'module.exports = (a, b) => a + b;\n',
  'sum.test.js': "require('node:test')('adds', () => require('node:assert').equal(require('sum')(1, 2), 3));\n",
};

async function installedMonorepo(files) {
  const world = await createWorld({ example: false, files: { ...MONOREPO, ...files } });
  await world.exec('npm', ['install', '--offline', '--no-audit'], { reject: true });
  world.git('add', 'package-lock.json');
  world.git('commit', '--quiet', '-m', 'Lock');
  return world;
}

describe("a worktree's packages", () => {
  it("never lead back to the checkout's copy of a workspace package", async () => {
    const world = await installedMonorepo({ '.gitignore': 'node_modules\n' });
    const task = await world.run([
      ...overwrite('packages/sum/index.js', 'module.exports = () => 0;\n'),
      report(),
      report({ outcome: 'blocked' }),
    ]);
    assert.match(task.gates.hard2.failures[0].detail, /0 == 3/);
  });

  it('are copied from the checkout, and stay out of the commit even if they are not ignored', async () => {
    const world = await installedMonorepo({ 'only.test.js': "require('only-here');\n" });
    world.write({ 'node_modules/only-here/index.js': '' });
    const task = await world.run([write('a.js', ''), report()]);
    assert.deepEqual([task.verdict, task.files.length], ['verified', 1]);
  });

  it('are installed when the checkout has none', async () => {
    const world = await installedMonorepo();
    world.write({ node_modules: null });
    assert.equal((await world.run([write('a.js', ''), report()])).verdict, 'verified');
    assert.equal(world.has('node_modules'), false);
  });

  it('that cannot be installed on the base use up no attempt', async () => {
    const world = await createWorld({
      files: {
        '.npmrc': 'offline=true\n',
        'package.json': { dependencies: { gone: 'file:gone.tgz' }, scripts: { test: 'node --test' } },
      },
    });
    const task = await world.run(goodFix);
    assert.deepEqual([task.exitCode, task.status, task.fixLoops], [2, 'waiting', 0]);
    assert.match(task.message, /could not be set up: npm install/);
  });

  it('that only the change cannot install go back to the runner', async () => {
    const world = await createWorld({ files: { '.npmrc': 'offline=true\n' } });
    const manifest = { ...JSON.parse(world.read('package.json')), dependencies: { gone: 'file:gone.tgz' } };
    const task = await world.run([
      ...overwrite('package.json', JSON.stringify(manifest)),
      report(),
      report({ outcome: 'blocked' }),
    ]);
    assert.equal(task.status, 'failed');
    assert.match(world.requests.at(-1).latest, /npm install.*exited/);
  });
});
