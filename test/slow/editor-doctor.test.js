import assert from 'node:assert/strict';
import path from 'node:path';
import { NEEDS_NETWORK, program, RED_BASE } from '../support/doctor.js';
import { eventually } from '../support/eventually.js';
import { latch, report } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, Doctor', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  it('leads to a broken file, and a rehearsal then lets the user allow a command', async () => {
    const world = await createWorld({ files: RED_BASE });
    await world.mpl(['add', NEEDS_NETWORK]);
    world.write({ '.mpl/config.json': '{\n  "max_fix_loops": "many"\n}' });
    editor = await openWindow(world);
    const { dashboard: page } = editor;
    const press = (name) => page.getByRole('button', { name }).click();
    await editor.command('MPL: Doctor');
    await page.getByRole('heading', { name: 'Mend 1 problem' }).waitFor();
    assert.match(await page.getByRole('listitem').first().innerText(), /^Billed account/);
    await press('Open the File');
    await editor.page.locator('.statusbar', { hasText: 'Ln 2, Col 1' }).waitFor();

    world.write({ '.mpl/config.json': null });
    await editor.page.getByRole('tab', { name: 'MPL Doctor' }).click();
    await press('Rehearse the Queue');
    await page.getByText('main is red').waitFor();
    await press('Always Allow');
    await page.getByText('Needs permission').waitFor({ state: 'detached' });
    await page.getByText('cannot be allowed').waitFor();
    assert.equal((await world.mpl(['permissions'])).permissions.length, 1);
  });

  it('is offered without holding up the queue, and a button starts its remedy', async function () {
    if (process.platform === 'win32') this.skip();
    const world = await createWorld();
    const mark = path.join(world.folder, 'mark');
    const gh = program(world, 'gh', `test "$2" = login && : > "${mark}"`);
    world.env.PATH = path.dirname(gh) + path.delimiter + world.env.PATH;
    const working = latch(report());
    world.cast({ runner: working });
    for (const text of ['Fix a typo', 'Fix another']) await world.mpl(['add', text, '--hat', 'light']);
    editor = await openWindow(world);
    await editor.command('MPL: Run Queue');
    await editor.toast('Leaving 2 tasks to run?').getByRole('button', { name: 'Rehearse' }).hover();
    await working.reached;
    await editor.page.getByRole('button', { name: 'Rehearse', exact: true }).click();
    await editor.dashboard.getByRole('heading', { name: 'The rehearsal passed' }).waitFor();
    await editor.dashboard.getByRole('button', { name: 'Sign In' }).click();
    await eventually(() => world.has(mark), 30_000);
  });
});
