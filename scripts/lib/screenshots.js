import { FULL_CAST, FULL_TASK } from '../../test/support/full-task.js';
import { bash, change, falseClaim, goodFix, latch, LIGHT_ONLY, report, TASK } from '../../test/support/turns.js';
import { openWindow } from '../../test/support/window.js';
import { createWorld } from '../../test/support/world.js';

export const SETTINGS = {
  'workbench.colorTheme': 'Default Dark Modern',
  'window.commandCenter': false,
  'window.title': 'signup-form (scripted model)',
};

export const shooter = (page) => async (file) => {
  await page.mouse.move(700, 5);
  await page.waitForTimeout(1500);
  await page.screenshot({ path: file });
};

export async function takeScreenshots(all) {
  const world = await createWorld({ name: 'signup-form' });
  const editor = await openWindow(world, { settings: SETTINGS });
  const { page } = editor;
  const shoot = shooter(page);
  const extra = (name) => all && shoot(`out/screenshots/${name}.png`);
  const start = async (text, turns) => {
    world.play(turns);
    await editor.command('MPL: Start Task');
    await editor.answer('MPL: Start Task', text);
  };
  try {
    await editor.openSidebar();
    await editor.command('MPL: Open Dashboard');
    await extra('empty');
    const pause = latch(goodFix.at(-1));
    await start(TASK, [...goodFix.slice(0, -1), pause]);
    await pause.reached;
    await extra('running');
    pause.release();
    await editor.toast('ready for your review').getByRole('button', { name: 'Review' }).click();
    await editor.lens('Approve').waitFor();
    await shoot('docs/images/review.png');
    await editor.command('View: Toggle Panel Visibility');
    await editor.lens('Evidence').click();
    await editor.dashboard.getByText('What MPL checked').waitFor();
    await extra('verified');

    const pauses = ['access', 'csv'].map((phase) => latch(FULL_CAST[`runner ${phase}`].at(-1)));
    world.cast({
      ...FULL_CAST,
      'runner access': FULL_CAST['runner access'].with(-1, pauses[0]),
      'runner csv': FULL_CAST['runner csv'].with(-1, pauses[1]),
    });
    await start(FULL_TASK, []);
    await editor.toast('Who may export').getByRole('button', { name: 'Answer' }).click();
    await extra('interview');
    await editor.choose('(1/2)', 'Admins only');
    await editor.choose('(2/2)', 'Refuse everything');
    await editor.toast('The plan has').getByRole('button', { name: 'Read the Plan' }).click();
    await extra('plan');
    await editor.lens('Run the Plan').click();
    await Promise.all(pauses.map(({ reached }) => reached));
    await editor.command('MPL: Open Dashboard');
    await shoot('docs/images/phases.png');
    for (const { release } of pauses) release();
    await editor.toast('ready for your review').waitFor();
    await editor.command('Notifications: Clear All Notifications');
    await editor.command('View: Toggle Panel Visibility');
    await shoot('docs/images/dashboard.png');
    if (!all) return;

    world.write({ ...LIGHT_ONLY, 'src/form.js': ['.toLowerCase()', ''] });
    await editor.command('MPL: Verify Changes');
    await editor.answer('(1/2)', '');
    await editor.answer('(2/2)', '');
    await page.getByRole('tab', { name: 'MPL Verification' }).waitFor();
    await page.waitForTimeout(2000);
    await extra('verification');
    await page.getByRole('tab', { name: 'MPL Verification' }).click({ button: 'middle' });
    world.git('checkout', '--', 'src');

    await start('keep the case of addresses', falseClaim);
    await editor.toast('failed').waitFor();
    await editor.command('View: Toggle Panel Visibility');
    await extra('failed');
    const edits = [
      ...change('src/form.js', '.toLowerCase()', ''),
      ...change('test/form.test.js', "['reader@example.com']", "['Reader@Example.com']"),
    ];
    await start('keep the case of addresses, and update the test', [
      bash('node --version'),
      ...edits,
      report({ summary: 'Addresses keep their case.' }),
    ]);
    await editor.toast('node --version').waitFor();
    await extra('question');
    await editor.dashboard.getByRole('button', { name: 'Allow' }).click();
    await editor.toast('flagged').waitFor();
    await editor.command('Notifications: Clear All Notifications');
    await editor.command('View: Toggle Panel Visibility');
    await editor.command('Preferences: Toggle between Light/Dark Themes');
    await extra('flagged-light');
    await editor.dashboard.getByRole('button', { name: /form\.test\.js:/ }).click();
    await extra('flag-in-diff');
  } finally {
    await editor.close();
    world.close();
  }
}
