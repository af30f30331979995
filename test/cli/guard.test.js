import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { createWorld } from '../support/world.js';

describe('mpl guard and mpl permissions', () => {
  it('give a decision and a reason, and run nothing', async () => {
    const world = await createWorld({ files: { '.gitignore': 'keys.json\n', '.worktreeinclude': 'keys.json\n' } });
    world.write({ 'keys.json': '{}' });
    const allowed = await world.mpl(['guard', 'rm -r src && touch made']);
    assert.deepEqual(
      [allowed.decision, allowed.exitCode, world.has('src'), world.has('made')],
      ['allow', 0, true, false],
    );
    assert.match((await world.mpl(['guard', '-'], { input: 'cat keys.json\n' })).reason, /keys\.json may hold secrets/);
    const { stdout } = await world.spawn(['guard', 'Remove-Item ..\\notes', '--shell', 'powershell']);
    assert.match(stdout, /deny: It deletes \.\.\/notes, which is outside/);
    assert.match((await world.mpl(['guard', ' '])).error, /empty/);
  });

  it("keep a permission in the user's data folder, for one project, and never for what is denied", async () => {
    const world = await createWorld();
    const decide = async (command, options) => (await world.mpl(['guard', command], options)).decision;
    const added = await world.mpl(['permissions', '--allow', 'docker build -t app .']);
    assert.deepEqual(added.permissions, ['docker build']);
    assert.deepEqual([await decide('docker build src'), await decide('docker run app')], ['allow', 'ask']);
    assert.equal(world.git('status', '--porcelain', '--ignored'), '');
    assert.ok(!world.has('.git/mpl') && readdirSync(path.join(world.env.MPL_HOME, 'permissions')).length > 0);

    world.git('clone', '--quiet', '.', '../other');
    assert.equal(await decide('docker build src', { cwd: path.join(world.folder, 'other') }), 'ask');
    assert.match((await world.mpl(['permissions', '--allow', 'git push'])).error, /No permission lifts a denial/);
    assert.match((await world.mpl(['permissions', '--revoke', 'docker'])).error, /not one of this project's/);
    assert.deepEqual((await world.mpl(['permissions', '--revoke', 'docker build'])).permissions, []);
  });
});
