// The interview, the plan and the phases, by real clicks and keys.
import assert from 'node:assert/strict';
import { eventually } from '../support/eventually.js';
import { FULL_CAST, FULL_TASK } from '../support/full-task.js';
import { goodFix, latch, TASK } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('in the editor, a planner', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  it('takes a Full task through its interview, an edited plan and its phases', async () => {
    const world = await createWorld();
    const pauses = ['users', 'access', 'csv'].map((phase) => [
      `runner ${phase}`,
      latch(FULL_CAST[`runner ${phase}`][0]),
    ]);
    world.cast({
      ...FULL_CAST,
      ...Object.fromEntries(pauses.map(([name, pause]) => [name, FULL_CAST[name].with(0, pause)])),
    });
    const [users, access, csv] = pauses.map(([, pause]) => pause);
    editor = await openWindow(world);
    await editor.openSidebar();
    await editor.command('MPL: Set API Key');
    await editor.answer('MPL: Set API Key', 'the-key-of-the-editor');
    await editor.command('MPL: Start Task');
    await editor.answer('MPL: Start Task', FULL_TASK);

    await editor.toast('Who may export').getByRole('button', { name: 'Answer' }).click();
    await editor.choose('(1/2)', 'Admins only');
    await editor.answer('(2/2)', 'Lock them out');
    await editor.toast('The plan has 4 phases').getByRole('button', { name: 'Read the Plan' }).click();
    await editor.page.locator('.view-line', { hasText: 'title: Add an admin' }).click({ position: { x: 20, y: 5 } });
    await editor.page.keyboard.press('End');
    await editor.page.keyboard.type(' now.');
    await editor.lens('Run the Plan').click();

    await users.reached;
    await editor.hud.getByText('Full · users (0/4 done) · TODO 1/2').waitFor();
    await editor.row('Users with roles, TODO 1 of 2').waitFor();
    users.release();
    await Promise.all([access.reached, csv.reached]);
    await editor.hud.getByText('2 phases (1/4 done)').waitFor();
    for (const { release } of [access, csv]) release();
    await editor.toast('is verified').waitFor({ timeout: 120_000 });
    await editor.command('MPL: Open Dashboard');
    await editor.dashboard
      .getByText(/^defuses a formula\s*did not exist before, passes now$/)
      .first()
      .waitFor();

    const [{ id }] = await world.mpl(['list']);
    const task = await world.mpl(['show', id]);
    assert.deepEqual(
      task.answers.map(({ answer }) => answer),
      ['Admins only', 'Lock them out'],
    );
    assert.match(task.plan.title, / now\.$/);
    assert.match(world.sessionsOf('scorer')[0].key, /the-key-of-the-editor$/);
    assert.ok(!world.read(`.git/mpl/tasks/${id}/journal.jsonl`).includes('the-key-of-the-editor'));
  });

  it("defines the project's Pivot Points, and overrules the router", async () => {
    const world = await createWorld();
    world.cast({ interviewer: FULL_CAST.interviewer });
    world.play(goodFix);
    editor = await openWindow(world);
    await editor.command('MPL: Define Pivot Points');
    await editor.answer('MPL: Define Pivot Points', 'access');
    await editor.choose('(1/2)', 'Admins only');
    await editor.choose('(2/2)', 'Refuse everything');
    await editor.choose('Add to .mpl/pivot-points.md', 'The sign-up form stays');
    await editor.page.getByRole('button', { name: 'OK' }).click();
    await eventually(() => world.has('.mpl/pivot-points.md'));
    assert.deepEqual(world.read('.mpl/pivot-points.md').match(/^## .*/gm), ['## PP-1: Access is denied by default']);

    await editor.command('MPL: Start Task');
    await editor.page.getByRole('button', { name: 'Choose the Hat' }).click();
    await editor.choose('Choose the Hat', 'Standard');
    await editor.answer('Start Task (Standard hat)', TASK);
    await editor.toast('Who may export').waitFor();
    await editor.command('MPL: Open Dashboard');
    await editor.dashboard.getByRole('button', { name: 'Change the hat' }).click();
    await editor.choose('Choose the Hat', 'Light');
    await editor.toast('ready for your review').waitFor();
    assert.equal((await world.mpl(['list']))[0].hat, 'light');
  });
});
