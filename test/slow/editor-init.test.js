// From an idea to a queue, by real clicks and keys.
import assert from 'node:assert/strict';
import { DIRECTIONS } from '../support/directions.js';
import { eventually } from '../support/eventually.js';
import { DOCS } from '../support/docs.js';
import { IDEA, PLANNING_CAST } from '../support/planner.js';
import { goodFix } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, a founder', function () {
  this.timeout(400_000);
  let editor;
  afterEach(() => editor?.close());

  it('initializes a project, leaves it midway, picks a design and edits the tasks', async () => {
    const world = await createWorld();
    world.cast(PLANNING_CAST);
    editor = await openWindow(world);
    const { page } = editor;
    await editor.openSidebar();
    await editor.command('MPL: Initialize Project');
    await editor.answer('MPL: Initialize Project', IDEA);
    await editor.choose('Office hour', 'Go on');
    await page.getByText('Volunteers keep their own lists').waitFor();
    await page.keyboard.press('Escape');
    await editor.toast('Office hour waits').getByRole('button', { name: 'Go On' }).click();
    await editor.choose('Office hour', 'Volunteers');

    await editor.choose('Strategy review', 'Go on');
    await page.locator('.view-line', { hasText: 'four tools a month' }).first().waitFor();
    await editor.choose('Change the docs', 'Apply it');
    await editor.choose('Engineering review', 'Go on');
    await editor.choose('Design foundation', 'Go on');
    const preview = editor.dashboard;
    await preview.getByText(DIRECTIONS[1].name).first().waitFor();
    await preview.getByRole('button', { name: 'Choose' }).nth(1).click();
    await editor.choose('Design review', 'Skip it');
    await editor.choose('Write tasks', 'Go on');

    await editor.lens('Queue These Tasks').waitFor();
    await page.locator('.view-line', { hasText: 'title: Set the project' }).click({ position: { x: 40, y: 5 } });
    await page.keyboard.press('End');
    await page.keyboard.type(' first');
    await editor.lens('Queue These Tasks').click();
    await editor.row(/Chase tools/).waitFor();
    await eventually(async () => (await world.mpl(['list'])).length === 2);
    assert.equal((await world.mpl(['list']))[0].title, 'Set the project up with a loan record first');
    assert.match(world.read('.mpl/docs/tokens/tokens.css'), /Fraunces/);
    assert.equal(world.sessionsOf('planner-design-review').length, 0);
  });

  it('sees what a session was given, and what is stale', async () => {
    const world = await createWorld({ files: { 'src/old.js': '' } });
    world.commit({ ...DOCS, 'src/old.js': null });
    world.commit({ '.mpl/docs/ARCHITECTURE.md': ['It asks', 'Like `src/old.js`, it asks'] });
    await world.run(goodFix);
    editor = await openWindow(world, { settings: { 'workbench.colorTheme': 'Default Dark Modern' } });
    await editor.command('MPL: Open Dashboard');
    await editor.dashboard.getByText('stale, names src/old.js').click();
    await editor.dashboard.getByText('never throws').waitFor();
    await editor.command('MPL: Check Foundation Docs');
    await editor.page.getByText('Stale: src/old.js is gone.').waitFor();
  });
});
