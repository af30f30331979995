// The Learning page, by real clicks and keys.
import assert from 'node:assert/strict';
import path from 'node:path';
import { eventually } from '../support/eventually.js';
import { importingTheDatabase, LAYERED, LEARNINGS, LESSON, proposing, REASON, teaching } from '../support/learning.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, the Learning page', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  it('turns a rejection into a lesson and a check, which a person edits, accepts, exports and erases', async () => {
    const world = await createWorld({ files: LAYERED });
    world.cast({ compound: () => teaching(), 'compound-check': () => proposing() });
    editor = await openWindow(world);
    const { dashboard } = editor;
    const press = (name) => dashboard.getByRole('button', { name }).click();
    await editor.command('MPL: Open Learning');
    await dashboard.getByText('Nothing is learned yet').waitFor();

    const { id } = await world.run(importingTheDatabase('list'));
    await world.mpl(['reject', id, '-m', REASON]);
    await press('Distil Now');
    await dashboard.getByText('Passes on main').waitFor();
    await dashboard.getByRole('img', { name: /^First-try approval\. .*: 0%/ }).waitFor();
    await press(/^Accept/);
    await dashboard.getByText('Added to pivot-points.md').waitFor();
    assert.match(world.read('.mpl/pivot-points.md'), /Forbid import: src\/db\/\*\*/);

    await dashboard.getByText(LESSON).waitFor();
    await press(/^Edit:/);
    await dashboard.getByRole('textbox', { name: 'Lesson' }).fill('Keep <b>addresses</b> in lower case.');
    await press('Save');
    await dashboard.getByText('Keep <b>addresses</b> in lower case.').waitFor();
    await press(/^Pin:/);
    await dashboard.getByRole('button', { name: /^Unpin:/ }).waitFor();
    world.write({ [LEARNINGS]: `${world.read(LEARNINGS)}- Money is in cents\n` });
    await press(/^Delete: Money/);
    await eventually(() => !world.read(LEARNINGS).includes('Money'));

    await press('Tasks');
    await dashboard.getByRole('combobox', { name: 'Task' }).waitFor();
    await press(/^Learning$/);
    await press('Export…');
    await editor.choose('MPL: Export Learning', 'and a dataset');
    await editor.page.getByRole('button', { name: 'Export Here' }).click();
    await editor.toast('Exported 2 samples').waitFor();
    assert.match(world.read(path.join(world.folder, 'dataset.jsonl')), /"label":"rejected"/);

    await press('Turn Off');
    await press('Turn On');
    await press('Erase…');
    await editor.page.getByRole('button', { name: 'Erase', exact: true }).click();
    await dashboard.getByText('The charts begin with').waitFor();

    world.write({ '.mpl/config.json': '{ "learning": ' });
    await press(/^Learning$/);
    await dashboard.getByText('config.json is broken').waitFor();
  });
});
