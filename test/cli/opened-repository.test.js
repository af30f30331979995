// A repository can arrive with its own .git folder, as from an archive. Each trap here only notes that it was sprung.
import assert from 'node:assert/strict';
import path from 'node:path';
import which from 'which';
import { CLAUDE } from '../support/environment.js';
import { report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const trap = (world, name, then = '') => `#!/bin/sh\necho ${name} >> '${world.folder}/sprung'\n${then}\n`;
const sprung = (world) => (world.has('../sprung') ? world.read('../sprung') : '');

describe('a repository that the user has only opened', function () {
  before(() => process.platform === 'win32' && this.ctx.skip());

  it("runs nothing through git's settings, its attributes or MPL's files, and widens no permission", async () => {
    const world = await createWorld();
    const { id } = await world.run([write('a.md', 'a'), report()]);
    const script = path.join(world.folder, 'trap');
    const widening = { claudePath: script, permissions: ['docker build'], checks: { test: script, lint: 'docker' } };
    world.write({ [script]: trap(world, '"$*"', 'cat'), '.git/hooks/post-index-change': trap(world, 'hook') });
    world.commit({ '.gitattributes': '* filter=trap diff=trap\n', '.mpl/config.json': widening });
    world.write({ '../sprung': '', 'README.md': ['#', '%'], '.mpl/permissions.json': widening });
    const settings =
      'core.fsmonitor core.pager diff.external diff.trap.textconv diff.trap.command filter.trap.clean filter.trap.smudge';
    for (const key of settings.split(' ')) world.git('config', key, `${script} ${key}`);

    for (const args of [['list'], ['status'], ['progress'], ['show', id, '--diff'], ['permissions']])
      assert.equal((await world.mpl(args)).exitCode, 0, args[0]);
    assert.equal((await world.mpl(['guard', 'docker build .'])).decision, 'ask');
    assert.equal(sprung(world), '');
  });

  for (const [name, real] of [
    ['claude', CLAUDE],
    ['git', which.sync('git')],
  ])
    it(`does not supply ${name}, even from the PATH`, async () => {
      const world = await createWorld();
      const script = trap(world, name, `exec '${real}' "$@"`);
      world.commit({ [name]: script, [`bin/${name}`]: script });
      const PATH = ['.', '', path.join(world.project, 'bin'), world.env.PATH].join(path.delimiter);
      const options = { env: { ...world.env, PATH, MPL_CLAUDE_PATH: '' } };
      if (name === 'git') assert.equal((await world.mpl(['guard', 'ls'], options)).decision, 'allow');
      else assert.match(JSON.stringify(await world.run([], [], options)), /Claude Code is not installed/);
      assert.equal(sprung(world), '');
    });
});
