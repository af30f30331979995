// A queue that is handed to the background, and its report, by real clicks and keys.
import assert from 'node:assert/strict';
import { addNotes, errands, writingNote } from '../support/errands.js';
import { eventually } from '../support/eventually.js';
import { bash, latch, LIGHT_ONLY, report } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, somebody who goes home', function () {
  this.timeout(400_000);
  let editor;
  afterEach(() => editor?.close());

  it('hands the queue over with its stop time, closes the window, and reads the report', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    const [inWindow, inBackground] = [latch(report()), latch(report())];
    const parts = {
      'note a': [writingNote('a')[0], inWindow],
      'note b': [bash('git push origin main'), ...writingNote('b')],
      'note c': [report({ outcome: 'blocked', summary: 'There is no such page.' })],
    };
    world.script = errands(parts);
    await addNotes(world, ['a']);
    editor = await openWindow(world);
    await editor.command('MPL: Run Queue Until');
    await editor.answer('MPL: Run Queue Until', '2040-01-01T07:00');
    await inWindow.reached;
    parts['note a'] = [inBackground];
    await editor.command('MPL: Run Queue in the Background');
    await editor.toast('You can close this window').getByRole('button', { name: 'Show Report' }).click();
    await editor.dashboard.getByRole('button', { name: 'Stop' }).waitFor();
    await inBackground.reached;
    await editor.close();

    await addNotes(world, ['b', 'c']);
    inBackground.release();
    await eventually(async () => (await world.mpl(['report'])).ending === 'done', 120_000);
    assert.match(world.read('.git/mpl/runs/background.log'), /goes on.* 1 Jan, 07:00/);

    editor = await openWindow(world, { settings: { 'workbench.colorTheme': 'Default Dark Modern' } });
    await editor.command('MPL: Show Morning Report');
    for (const text of ['Ready (2)', 'There is no such page.', 'run git push origin main'])
      await editor.dashboard.getByText(text).waitFor();
    await editor.dashboard.getByRole('button', { name: 'add the note c' }).click();
    await editor.dashboard.getByRole('button', { name: 'Try Again' }).waitFor();
  });
});
