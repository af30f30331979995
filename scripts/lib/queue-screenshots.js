import { castNight, COMMENT, NIGHT } from '../../test/support/night.js';
import { LIGHT_ONLY, reply } from '../../test/support/turns.js';
import { openWindow } from '../../test/support/window.js';
import { createWorld } from '../../test/support/world.js';
import { SETTINGS, shooter } from './screenshots.js';

/** The morning after a night's queue. */
export async function takeQueueScreenshots(all) {
  const world = await createWorld({ name: 'signup-form', files: LIGHT_ONLY });
  castNight(world).release();
  const acceptance = ['--accept', 'The other test is untouched'];
  const criteria = [{ number: 1, met: true, evidence: 'Only line 14 differs.', file: 'test/form.test.js', line: 14 }];
  world.cast({ reviewer: [reply({ findings: [], criteria })] });
  await world.mpl(['add-milestone', 'Launch']);
  for (const goal of ['Help pages', 'Limits']) await world.mpl(['add-goal', goal]);
  const options = { guide: ['--goal', '1'], faq: ['--goal', '1'], limit: ['--goal', '2'], flagged: acceptance };
  for (const [name, text] of Object.entries(NIGHT)) await world.mpl(['add', text, ...(options[name] ?? [])]);
  const ran = await world.mpl(['autonext', '--yes']);
  await world.mpl(['approve', ran.find(({ title }) => title === NIGHT.guide).id]);
  const { id } = ran.find(({ title }) => title === NIGHT.faq);
  await world.mpl(['reject', id, '-m', COMMENT]);
  const editor = await openWindow(world, { settings: SETTINGS });
  const shoot = shooter(editor.page);
  try {
    await editor.openSidebar();
    await editor.command('MPL: Review');
    await editor.lens('Approve').waitFor();
    await shoot('docs/images/queue.png');
    if (!all) return;
    await editor.command('MPL: Open Dashboard');
    await editor.dashboard.getByText('What MPL checked').waitFor();
    await shoot('out/screenshots/morning.png');
  } finally {
    await editor.close();
    world.close();
  }
}
