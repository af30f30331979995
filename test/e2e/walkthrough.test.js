// mpl.vsix, installed in a real editor and used with real clicks and keys.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { bash, BUG, change, falseClaim, FIX, goodFix, latch, LIGHT_ONLY, report, TASK } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, a user', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  async function startTask(text) {
    await editor.command('MPL: Start Task');
    await editor.answer('MPL: Start Task', text);
  }

  it('takes a task from the palette to a merged commit', async () => {
    const world = await createWorld();
    const before = world.git('rev-parse', 'HEAD');
    const pause = latch(goodFix.at(-1));
    world.play([...goodFix.slice(0, -1), pause]);
    editor = await openWindow(world);
    await editor.openSidebar();

    await startTask(TASK);
    await pause.reached;
    await editor.terminal.getByText('git diff --stat').waitFor();
    await editor.row(`${TASK}, Running`).waitFor();
    await editor.row('Implement, running').waitFor();
    await editor.hud.getByText('Light · Implement').waitFor();
    await editor.command('MPL: Open Dashboard');
    await editor.dashboard.getByText('Working in a separate worktree').first().waitFor();
    pause.release();

    await editor.dashboard.getByRole('button', { name: 'Approve' }).waitFor();
    await editor.hud.getByText('1 to review').waitFor();
    assert.equal(world.git('status', '--porcelain'), '');
    await editor.command('MPL: Review');
    await editor.lens('Evidence').click();
    await editor.dashboard.getByRole('button', { name: 'npm run test' }).first().click();
    await editor.page.getByText('asks for an address when the field is missing').first().waitFor();

    await editor.command('MPL: Review');
    await editor.lens('Approve').click();
    await editor.toast('Landed on main').waitFor();
    assert.equal(world.git('rev-parse', 'HEAD~1'), before);
    assert.ok(world.read('src/form.js').includes(FIX));
    assert.equal(world.git('status', '--porcelain'), '');

    await editor.command('Terminal: Create New Terminal');
    await editor.terminal
      .getByText(/[$#%>]\s*$/)
      .first()
      .waitFor();
    await editor.page.keyboard.type('mpl list --all\n');
    await editor.terminal.getByText('Landed').first().waitFor();
  });

  it('sees a false claim stopped, answers a question and rejects a change', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    const before = world.git('rev-parse', 'HEAD');
    const title = '<img src=x> $(zap) [a](command:b)';
    world.play(falseClaim, [bash('node -p process.version'), ...change('src/form.js', BUG, FIX), report()]);
    editor = await openWindow(world);
    await editor.openSidebar();

    await startTask(title);
    await editor.toast(/failed: The checks still fail after 3 fix loops/).waitFor();
    assert.equal(await editor.toast('failed').locator('.notification-list-item-message a').count(), 0);
    await editor.row(`${title}, Failed`).click();
    await editor.dashboard.getByRole('heading', { name: title }).waitFor();
    assert.equal(await editor.dashboard.getByRole('button', { name: 'Approve' }).count(), 0);

    await startTask(TASK);
    await editor.toast('node -p process.version').getByRole('button', { name: 'Allow', exact: true }).click();
    await editor.toast('ready for your review').getByRole('button', { name: 'Review' }).click();
    assert.match(world.requests.find(({ session, turn }) => session === 1 && turn === 1).latest, /v\d+\./);
    await editor.lens('Reject').click();
    await editor.answer('Reject', 'It needs a test');

    const rejected = await eventually(async () =>
      (await world.mpl(['list', '--all'])).find(({ status }) => status === 'rejected'),
    );
    assert.equal((await world.mpl(['show', rejected.id])).rejection, 'It needs a test');
    assert.ok(world.git('show', `${rejected.branch}:src/form.js`).includes(FIX));
    assert.equal(world.git('rev-parse', 'HEAD'), before);
  });

  it('verifies their own changes, follows a failure to its line, and sees the evidence go stale', async () => {
    const world = await createWorld();
    world.write({ 'src/form.js': ['.toLowerCase()', ''] });
    editor = await openWindow(world);
    await editor.command('MPL: Verify Changes');
    await editor.answer('Verify Changes (1/2)', '');
    await editor.answer('Verify Changes (2/2)', '');
    await editor.dashboard.getByText('1 passing, 1 newly failing').waitFor();
    await editor.command('View: Focus Problems');
    await editor.row(/stores a tidied address.* fails/).waitFor();

    world.write({ 'src/form.js': ['.trim()', '.toLowerCase().trim()'] });
    await editor.dashboard.getByText('The files have changed').waitFor();
    await editor.dashboard.getByRole('button', { name: /form\.test\.js:\d+/ }).click();
    await editor.page.getByRole('tab', { name: /^form\.test\.js/ }).waitFor();
    await editor.page.getByRole('tab', { name: /^MPL Verification/ }).click();
    await editor.dashboard.getByRole('button', { name: 'Verify Again' }).click();
    await editor.dashboard.getByText('passed: 2 passing').waitFor();
    assert.equal(world.requests.length, 0);
  });

  it('is told what to do when no folder is open', async () => {
    editor = await openWindow(await createWorld(), { folder: null });
    await editor.command('MPL: Start Task');
    assert.match(await editor.toast('no folder is open').innerText(), /Open your project/);
  });
});
