// A night's queue and the morning after, by real clicks and keys.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { castNight, COMMENT, NIGHT } from '../support/night.js';
import { goodFix, LIGHT_ONLY } from '../support/turns.js';
import { drive, openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, a user with a queue', function () {
  this.timeout(400_000);
  let editor;
  afterEach(() => editor?.close());

  it('runs six tasks, rejects one with a comment, and approves out of order', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    const pause = castNight(world);
    editor = await openWindow(world, { settings: { 'window.dialogStyle': 'custom' } });
    const { page } = editor;
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const chord = (key) => press('ControlOrMeta+Alt+m', key);
    const dialog = page.locator('.monaco-dialog-box');
    const row = (name, standing = '') => editor.row(`${NIGHT[name]}, ${standing}`);
    const taskOf = async (name) => (await world.mpl(['list'])).find(({ title }) => title === NIGHT[name]);
    const lands = async (name, ...subjects) => {
      const log = () => world.git('log', `-${subjects.length}`, '--reverse', '--format=%s');
      await eventually(() => log() === subjects.join('\n'), 60_000);
      await row(name).waitFor({ state: 'detached' });
      assert.equal((await world.exec('npm', ['test'])).exitCode, 0);
    };

    await editor.openSidebar();
    await editor.command('MPL: Add Goal');
    await editor.answer('MPL: Add Goal', 'Help pages');
    for (const [name, text] of Object.entries(NIGHT)) {
      if (name === 'guide') await editor.onRow(editor.row('Help pages, '), 'Add Task');
      else await editor.command('MPL: Add Task');
      await editor.answer('MPL: Add Task', text);
      await row(name).waitFor();
    }
    await editor.drag(row('faq'), editor.row('Help pages, '));
    await editor.row('Help pages, 0 of 2 landed').waitFor();
    await editor.command('MPL: Run Queue');

    await editor.onRow(row('faq', 'Verified'), 'Review');
    await editor.lens('Reject').waitFor();
    await page.locator('.modified .view-line', { hasText: 'Ask us.' }).click();
    await editor.palette('Comments: Add Comment on Current Selection');
    await page.locator('.review-widget .comment-form .monaco-editor.focused').waitFor();
    await page.keyboard.type(COMMENT);
    await press('ControlOrMeta+Enter');
    await page.locator('.review-widget .comment-body', { hasText: COMMENT }).waitFor();
    await editor.lens('Reject').click();
    await editor.answer('Reject', '');
    const redone = await eventually(() => world.requests.find(({ prompt }) => prompt.includes(COMMENT)));
    assert.match(redone.prompt, /FAQ\.md:3/);
    // The next change has taken its place, with its flag as a thread.
    await page.locator('.review-widget .comment-body', { hasText: 'stores a tidied address' }).waitFor();
    pause.release();
    await editor.toast('The queue ran').waitFor();

    assert.equal((await world.mpl(['approve', (await taskOf('failing')).id])).exitCode, 2);
    await row('failing', 'Failed').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Discard' }).waitFor();
    assert.equal(await page.getByRole('menuitem', { name: 'Approve' }).count(), 0);
    await press('Escape');

    await editor.onRow(row('limit'), 'Review');
    await page.locator('.modified .view-line', { hasText: 'const limit' }).waitFor();
    await chord('a');
    await lands('limit', 'Set the limit');
    await editor.fromMenu(row('limitTest'), 'Approve');
    await row('limitTest', 'Flagged').waitFor();
    await lands('limit', 'Set the limit');
    assert.ok(world.requests.some(({ prompt }) => prompt.includes('the two clash')));

    await editor.fromMenu(row('faq', 'Verified'), 'Approve');
    await dialog.getByText(`It stacks on "${NIGHT.guide}"`).waitFor();
    await dialog.getByRole('button', { name: 'Approve All 2' }).click();
    await lands('faq', 'Add the guide', 'Add the questions');
    assert.match(world.read('FAQ.md'), /support team/);

    await editor.fromMenu(row('flagged', 'Flagged'), 'Approve');
    await lands('flagged', 'Loosen a check');
    await editor.fromMenu(row('limitTest'), 'Approve');
    await dialog.getByText('1 flag to judge').waitFor();
    await dialog.getByRole('button', { name: 'Approve' }).click();
    await lands('limitTest', 'Test the limit');
    await editor.row('2 of 2 landed').first().waitFor();
  });

  it('ticks off a file, tries a result in its own window, and has an edit there checked', async () => {
    const world = await createWorld();
    const { id } = await world.run(goodFix);
    editor = await openWindow(world);
    await editor.openSidebar();
    await editor.command('MPL: Review');
    await editor.lens('Try It').waitFor();
    await editor
      .row(/^form\.js/)
      .getByRole('checkbox')
      .click();
    await editor.page.getByText('1 of 2 viewed').waitFor();
    const opened = editor.page.context().waitForEvent('page');
    await editor.lens('Try It').click();
    const trial = await drive(await opened);
    await trial.hud.getByText('1 to review').waitFor();
    await trial.row('README.md').click();
    await trial.page.locator('.view-line', { hasText: '#' }).first().click();
    await trial.page.keyboard.type(' by hand');
    await trial.page.keyboard.press('ControlOrMeta+s');
    await trial.toast('Your edits here join').getByRole('button', { name: 'Run the Gates' }).click();
    await trial.toast('ready for your review').waitFor();
    const task = await world.mpl(['show', id]);
    assert.deepEqual([task.verdict, task.stale], ['verified', false]);
    assert.match(world.git('show', `${task.tip}:README.md`), /by hand/);
  });
});
