// The design preview in a browser, and the catalogue in the editor.
import assert from 'node:assert/strict';
import { resolveDirection } from '../../src/design/directions.ts';
import { previewPage } from '../../src/protocol/design-preview.ts';
import { DIRECTIONS } from '../support/directions.js';
import { openBrowser, openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';

describe('the design preview, in a browser', () => {
  let browser, page, designs;
  before(async () => {
    ({ browser, page } = await openBrowser());
    designs = await Promise.all(DIRECTIONS.map(resolveDirection));
  });
  after(() => browser?.close());

  it("follows the system's mode until a direction is given its own", async () => {
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.setContent(previewPage(designs));
    const darkness = () =>
      page
        .locator('.specimen')
        .evaluateAll((all) =>
          all.map((one) => parseInt(globalThis.getComputedStyle(one).backgroundColor.slice(4)) < 128),
        );
    assert.deepEqual(await darkness(), [true, true, true]);
    await page.getByRole('radiogroup', { name: 'Letterhead' }).getByText('Light').click();
    assert.deepEqual(await darkness(), [true, false, true]);
  });

  it('says which fonts are not installed', async () => {
    const [design] = designs;
    const as = (family) => ({ family, stack: [family] });
    const fonts = { ...design.fonts, heading: as('No Such Font'), body: as('monospace'), mono: as('Nor This') };
    await page.setContent(previewPage([{ ...design, fonts }]));
    const shown = await Promise.all((await page.locator('.stand-in').all()).map((notice) => notice.isVisible()));
    assert.deepEqual(shown, [true, false, true]);
  });

  it('fits a narrow window, even with the longest words', async () => {
    const long = (length) => 'W'.repeat(length);
    const sample = { product: long(40), headline: long(80), action: long(30), field: long(30), things: long(30) };
    const direction = { ...DIRECTIONS[2], name: long(40), sample: { ...sample, examples: Array(3).fill(long(60)) } };
    await page.setViewportSize({ width: 375, height: 812 });
    await page.setContent(previewPage([...designs, await resolveDirection(direction)]));
    const overflowing = await page
      .locator('html, .specimen')
      .evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length);
    assert.equal(overflowing, 0);
  });

  it('reports a choice that is made by keyboard, under its content policy', async () => {
    const webview = await browser.newPage();
    await webview.evaluate('globalThis.acquireVsCodeApi = () => ({ postMessage: (sent) => (globalThis.sent = sent) })');
    await webview.setContent(previewPage(designs, { nonce: 'once' }));
    for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await webview.keyboard.press(key);
    assert.equal(await webview.evaluate(() => globalThis.sent), 1);
  });
});

describe('in the editor, a designer', function () {
  this.timeout(300_000);
  let editor;
  afterEach(() => editor?.close());

  it('searches the catalogue as they type, and sees a palette in light and dark', async () => {
    editor = await openWindow(await createWorld());
    await editor.command('MPL: Search Design Catalogue');
    await editor.page.locator('.quick-input-title', { hasText: 'Design Catalogue' }).waitFor();
    await editor.page.keyboard.type('bookkeeping');
    await editor.choose('Design Catalogue', 'Ledger green');
    await editor.dashboard.getByRole('heading', { name: 'Ledger green' }).waitFor();
    const primaryIn = (mode) => editor.dashboard.locator(`.always-${mode} .hex`).first().innerText();
    assert.equal(await primaryIn('light'), '#1f5c45');
    assert.notEqual(await primaryIn('dark'), '#1f5c45');
  });
});
