// Importing, by real clicks and keys.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { MPM, SPEC_KIT } from '../support/import-sources.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, someone who comes from another tool', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  it('previews a source that MPL found, imports another, and judges what was in review there', async () => {
    const world = await createWorld({ files: { ...MPM, 'specs/wishes/tasks.md': SPEC_KIT } });
    editor = await openWindow(world);
    const { page } = editor;
    await editor.openSidebar();
    await editor.command('MPL: Import Tasks');
    await editor.choose('(1/2)', 'specs/wishes/tasks.md');
    await editor.choose('(2/2)', 'T005');
    await page.locator('.view-line', { hasText: 'Write saveWish' }).waitFor();
    await page.locator('.quick-input-box input').press('Escape');
    assert.deepEqual(await world.mpl(['list']), []);

    await editor.command('MPL: Import Tasks');
    await editor.choose('(1/2)', '.mpm');
    await editor.choose('(2/2)', 'Add 8 tasks');
    await editor.row('Under way').waitFor();
    await editor.onRow(editor.row('First in review, Flagged'), 'Review');
    await editor.dashboard.getByText('It was built in MPM').waitFor();
    await editor.dashboard.getByRole('button', { name: 'Approve' }).click();
    await editor.dashboard.getByText('MPL made no commit').waitFor();
    await editor.palette('MPL: Review Next', () => editor.row('Pilot').first().click());
    await editor.dashboard.getByRole('heading', { name: 'Second in review' }).waitFor();
    await editor.dashboard.getByRole('button', { name: 'Reject' }).click();
    await editor.answer('Reject "Second in review"', 'It is blank');
    const standing = async () => (await world.mpl(['list', '--all'])).slice(3, 6).map(({ status }) => status);
    await eventually(async () => (await standing()).join() === 'approved,queued,rejected');
  });
});
