import assert from 'node:assert/strict';
import { execa } from 'execa';
import { createDemo } from '../support/demo.js';
import { FULL_TASK } from '../support/full-task.js';
import { hasDisplay } from '../support/install.js';
import { ROOT } from '../support/environment.js';
import { eventually } from '../support/eventually.js';
import { TASK } from '../support/turns.js';
import { drive, openBrowser } from '../support/window.js';

describe('npm start', () => {
  it('has a model that can do the Full task that it offers', async () => {
    const task = await (await createDemo()).mpl(['run', FULL_TASK, '--yes']);
    assert.deepEqual([task.hat, task.verdict, task.phases.length], ['full', 'verified', 4]);
  });

  it('serves the example project behind a password, says that the model is scripted, and lands its fix', async function () {
    // With a display it opens a desktop window, which this test has no way to reach.
    if (hasDisplay()) this.skip();
    this.timeout(400_000);
    const started = execa('npm', ['start'], { cwd: ROOT, detached: true, reject: false });
    const { browser, page } = await openBrowser();
    try {
      let printed = '';
      started.stdout.on('data', (text) => (printed += text));
      const [, url, password] = await eventually(() => /Open +(\S+)\nPassword +(\S+)\n/.exec(printed), 200_000);
      await page.goto(url);
      await page.fill('input.password', password);
      await page.keyboard.press('Enter');
      const editor = await drive(page);
      await page
        .frameLocator('iframe.webview.ready')
        .frameLocator('#active-frame')
        .getByText('model in this window is scripted')
        .waitFor();
      await editor.command('MPL: Start Task');
      await editor.answer('MPL: Start Task', TASK);
      await editor.toast('ready for your review').getByRole('button', { name: 'Review' }).click();
      await editor.lens('Approve').click();
      assert.match(await editor.toast('Landed').innerText(), /Landed on main/);
    } finally {
      process.kill(-started.pid, 'SIGINT');
      await browser.close();
    }
  });
});
