import assert from 'node:assert/strict';
import path from 'node:path';
import { eventually } from '../support/eventually.js';
import { bash, report, TASK, write } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('permissions in the editor', function () {
  this.timeout(420_000);
  let editor;
  afterEach(() => editor?.close());
  const picture = (name) =>
    process.env.MPL_PICTURES && editor.page.screenshot({ path: path.join(process.env.MPL_PICTURES, `${name}.png`) });

  it('are granted from a question, added by hand and revoked', async () => {
    const world = await createWorld();
    const permissions = async () => (await world.mpl(['permissions'])).permissions.join();
    world.play([bash('node -p process.version'), bash('node -p process.arch'), write('a.md', 'a'), report()]);
    editor = await openWindow(world);
    await editor.command('MPL: Start Task');
    await editor.answer('Start Task', TASK);
    const always = editor.toast('remembers "node -p"').getByRole('button', { name: 'Always Allow' });
    await always.waitFor({ timeout: 180_000 });
    await picture('question');
    await always.click();
    await editor.toast('ready for your review').waitFor({ timeout: 180_000 });
    assert.equal(await permissions(), 'node -p');

    const row = (text) => editor.page.locator('.quick-input-list .monaco-list-row', { hasText: text });
    await editor.command('MPL: Manage Permissions');
    await row('Always allow a command').click();
    await editor.page.getByPlaceholder('docker build').fill('docker build -t app .');
    await editor.page.keyboard.press('Enter');
    await row('docker build').waitFor();
    await picture('permissions');
    await row('node -p').click();
    await eventually(async () => (await permissions()) === 'docker build', 60_000);
  });
});
