import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { reply, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('mpl catalogue', () => {
  it('searches, lists and shows entries outside any project', async () => {
    const world = await createWorld({ example: false, commit: false });
    const outside = { cwd: world.folder };
    const text = async (...args) => (await world.spawn(['catalogue', ...args], outside)).stdout;
    const [best] = await world.mpl(['catalogue', 'bookkeeping', 'invoices', '--kind', 'palette'], outside);
    assert.deepEqual([best.id, best.colors.light.primary], ['ledger-green', best.seed]);
    assert.match(await text('ledger-green'), /Avoid +Views where[^]*\n {2}primary +#1f5c45 +#\w{6}\n/);
    assert.match(await text('dialog', 'focus'), /^dialog-focus guideline · Hold/);
    assert.match(await text(), /\d+ {2}mpl catalogue --kind fonts/);
    assert.match(await text('zzzz'), /Nothing in the catalogue matches "zzzz"/);
    assert.equal((await world.spawn(['catalogue', '--kind', 'colours'], outside)).exitCode, 2);
  });
});

describe('the UI review', () => {
  const tokens = { '.mpl/docs/tokens/tokens.css': ':root { --color-primary: #1a5fa8; --space-1: 8px; }\n' };
  const styles = 'p { color: #123 }\na:focus { outline: none; color: #1a5fa9 }\n';

  it('notes added values that bypass uncommitted tokens, and tells the reviewer', async () => {
    const world = await createWorld({ files: { 'src/page.css': 'p { color: #123 }\n' } });
    world.write({ ...tokens, 'src/page.css': styles, 'test/page.css': styles });
    const guidelines = fileURLToPath(new URL('../../media/catalogue/guidelines.yaml', import.meta.url));
    world.cast({
      reviewer: [{ tools: [{ name: 'Read', input: { file_path: guidelines, limit: 9 } }] }, reply({ findings: [] })],
    });
    const { notes, exitCode } = await world.mpl(['agent-review']);
    const message = 'This bypasses the design tokens: #1a5fa9 is nearest to --color-primary (#1a5fa8).';
    assert.deepEqual(notes, [{ about: 'tokens src/page.css', file: 'src/page.css', line: 2, message }]);
    assert.equal(exitCode, 0);
    const { prompt } = world.sessionsOf('reviewer')[0];
    assert.ok(prompt.includes(`src/page.css:2: ${message}`));
    assert.match(prompt, /visible-focus: Never remove[^]*guidelines\.yaml.* in .*catalogue\n/);
    assert.match(JSON.stringify(world.requests.at(-1)), /Show where the focus is/);
    assert.deepEqual((await world.mpl(['agent-review', '--kind', 'code'])).notes, []);
  });

  it('leaves a task verified, with the notes for its review', async () => {
    const world = await createWorld({ files: tokens });
    world.play([write('src/page.css', styles), report()]);
    const { id } = await world.mpl(['add', 'Style the page', '--hat', 'light', '--accept', 'Links are blue']);
    world.cast({ reviewer: [reply({ findings: [], criteria: [{ number: 1, met: true, evidence: 'They are.' }] })] });
    await world.mpl(['next', '--yes']);
    const { status, review } = await world.mpl(['show', id]);
    assert.deepEqual([status, review.failures, review.notes.map(({ line }) => line)], ['review', [], [1, 2]]);
  });
});
