import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { eventually } from '../support/eventually.js';
import { assertNoProcessLeft, processesOf } from '../support/processes.js';
import { latch, report, write } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, a task that was cut off', function () {
  this.timeout(400_000);
  let editor;
  afterEach(() => editor?.close());

  it('is offered again after a kill of the command line, a reload, and a kill of the extension host', async () => {
    const world = await createWorld();
    const pauses = [latch(), latch(), latch()];
    world.play(...pauses.map((pause) => [pause]), [write('a.md', 'a'), report()]);
    const running = world.spawn(['run', 'add a note', '--hat', 'light']);
    await pauses[0].reached;
    running.kill('SIGKILL');
    await assertNoProcessLeft(world);

    editor = await openWindow(world);
    const resume = () => editor.toast('"add a note" was interrupted').getByRole('button', { name: 'Resume' }).click();
    const sessions = () => processesOf(world).filter((line) => line.includes('stream-json'));
    await resume();
    await pauses[1].reached;
    const [first] = sessions();
    await editor.command('Developer: Reload Window');
    await eventually(() => !sessions().includes(first), 5000);
    await editor.page.waitForLoadState();
    await resume();

    await pauses[2].reached;
    const claims = `.git/mpl/tasks/${(await world.mpl(['list']))[0].id}/claim`;
    const [holder] = readdirSync(path.join(world.project, claims));
    process.kill(Number(holder.split('@')[1]), 'SIGKILL');
    await eventually(() => sessions().length === 0, 5000);
    await resume();
    await editor.toast('is verified').waitFor();
    assert.equal(world.sessionsOf('runner').length, 4);
  });
});
