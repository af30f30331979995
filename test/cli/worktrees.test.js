import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { bash, goodFix, overwrite, read, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const testThat = (body) =>
  `import test from 'node:test';\nimport fs from 'node:fs';\ntest('works', () => { ${body} });\n`;

function pooled({ env }) {
  const [pool] = readdirSync(path.join(env.MPL_HOME, 'worktrees'));
  const folder = path.join(env.MPL_HOME, 'worktrees', pool);
  return readdirSync(folder).flatMap((name) => (name.includes('.') ? [] : [path.join(folder, name)]));
}

describe('a worktree', () => {
  it('gets the ignored files that .worktreeinclude names, whose values reach no commit, evidence or prompt', async () => {
    const secret = 'hunter2-of-the-project';
    const world = await createWorld({
      files: {
        '.gitignore': 'dist/\n.env\n',
        '.worktreeinclude': '# For the tests\r\napps/api/.env\r\n',
        'test/env.test.js': testThat("console.log(fs.readFileSync('apps/api/.env', 'utf8'));"),
        'test/other.test.js': testThat("if (fs.existsSync('.env')) throw new Error('It was not named');"),
      },
    });
    world.write({ 'apps/api/.env': `TOKEN=${secret}\n`, '.env': 'OTHER=1\n' });
    const task = await world.run([
      read('apps/api/.env'),
      bash('npm test'),
      bash('grep -r TOKEN apps'),
      ...overwrite('.gitignore', 'dist/\n'),
      report(),
    ]);
    assert.deepEqual([task.gates.hard2.summary, task.files.length], ['4 passing', 1]);
    assert.match(world.requests[2].latest, /TOKEN=\[hidden\]/);
    assert.ok(!JSON.stringify(world.requests).includes(secret));
    const stored = readdirSync(path.join(world.project, '.git', 'mpl'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => world.read(path.join(entry.parentPath, entry.name)))
      .join();
    assert.ok(stored.includes('TOKEN=[hidden]') && !stored.includes(secret));
  });

  it('has a submodule that is pinned to a commit that was never pushed', async () => {
    const world = await createWorld({ files: { 'test/lib.test.js': testThat("fs.readFileSync('lib/local.txt');") } });
    const origin = path.join(world.folder, 'origin');
    world.git('init', '--quiet', origin);
    world.git('-C', origin, 'commit', '--quiet', '--allow-empty', '-m', 'Start');
    world.git('-c', 'protocol.file.allow=always', 'submodule', '--quiet', 'add', origin, 'lib');
    world.write({ 'lib/local.txt': '' });
    world.git('-C', 'lib', 'add', '.');
    world.git('-C', 'lib', 'commit', '--quiet', '-m', 'Only here');
    world.commit({});
    const task = await world.run(goodFix);
    assert.deepEqual([task.gates.hard2.summary, task.files.length], ['3 passing, 1 new', 2]);
    world.git('update-index', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    world.git('commit', '--quiet', '-m', 'Pin to what nobody has');
    assert.match((await world.mpl(['verify', 'HEAD'])).error, /submodule lib is pinned to 1111111/);
  });

  for (const [what, smudge, cause] of [
    ['hangs', 'node -e "setInterval(() => {}, 1000)"', /timed out after 2 s.*LFS/],
    ['is missing', 'no-such-lfs smudge', /could not fill a worktree[^]*no-such-lfs/],
  ]) {
    it(`is not left half made when a filter such as LFS ${what}`, async () => {
      const world = await createWorld({
        files: {
          '.gitattributes': '*.bin filter=big\n',
          'a.bin': 'a',
          '.mpl/config.json': { checkoutTimeoutSeconds: 2 },
        },
      });
      world.git('config', 'filter.big.smudge', smudge);
      world.git('config', 'filter.big.required', 'true');
      assert.match((await world.mpl(['verify', 'HEAD'])).error, cause);
      assert.deepEqual([pooled(world), world.git('worktree', 'list').split('\n').length], [[], 1]);
    });
  }

  it("is set up without a change to git's settings, though the install script sets the hooks folder", async () => {
    const world = await createWorld({
      files: { '.mpl/config.json': { checks: { setup: 'git config core.hooksPath .husky' } } },
    });
    const before = world.read('.git/config');
    assert.equal((await world.mpl(['verify'])).verdict, 'verified');
    assert.equal(world.read('.git/config'), before);
  });

  it('is used again, and a link in it is removed without being followed', async () => {
    const world = await createWorld();
    const outside = path.join(world.folder, 'outside');
    world.write({ [path.join(outside, 'kept.txt')]: 'kept' });
    await world.run([write('a.md', ''), report()]);
    const folders = pooled(world);
    for (const folder of folders) symlinkSync(outside, path.join(folder, 'link'), 'junction');
    world.write({ [path.join(folders[0], '.git')]: null });
    await world.run([write('b.md', ''), report()]);
    assert.deepEqual(pooled(world), folders);
    assert.deepEqual(
      folders.map((folder) => world.has(path.join(folder, 'link'))),
      [false, false],
    );
    assert.equal(world.read(path.join(outside, 'kept.txt')), 'kept');
  });

  it('is not made on a disk that is nearly full, and the task waits', async () => {
    const world = await createWorld();
    const task = await world.run(goodFix, [], { env: { ...world.env, MPL_MIN_FREE_MB: '1000000000' } });
    assert.deepEqual(
      [task.status, world.requests.length, world.git('worktree', 'list').split('\n').length],
      ['waiting', 0, 1],
    );
    assert.match(task.message, /MB free/);
    assert.equal((await world.mpl(['resume'])).verdict, 'verified');
  });
});
