// Starts a real editor, has it run test/editor/suite.js in its extension host, and reports what that wrote.
import assert from 'node:assert/strict';
import path from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { build } from 'esbuild';
import { execa } from 'execa';
import { startCodeServer } from '../support/code-server.js';
import { desktopOptions, displayVariables, hasDisplay } from '../support/install.js';
import { createProfile } from '../support/editor-profile.js';
import { ROOT } from '../support/environment.js';
import { bash, falseClaim, goodFix, latch, LIGHT_ONLY, reply, report, write } from '../support/turns.js';
import { openBrowser } from '../support/window.js';
import { createWorld } from '../support/world.js';

const SUITE = path.join(ROOT, 'out', 'suite.cjs');
const TURNS = {
  add: [write('NOTE.md', 'A note\n'), report()],
  ask: [bash('node -p process.version'), write('ASKED.md', 'Asked\n'), report()],
  break: falseClaim,
  fix: goodFix,
  hang: [latch()],
};

describe('inside the extension host', () => {
  it("passes the editor's suite", async function () {
    this.timeout(400_000);
    await build({
      entryPoints: [path.join(ROOT, 'test', 'editor', 'suite.js')],
      outfile: SUITE,
      bundle: true,
      platform: 'node',
      external: ['vscode', 'mocha'],
    });
    const world = await createWorld({ files: LIGHT_ONLY });
    const finding = { kind: 'code', severity: 'note', file: 'src/form.js', line: 1, message: 'Name this.' };
    world.cast({ reviewer: [reply({ findings: [finding] })] });
    world.script = ({ prompt, turn }) => TURNS[/The task:\n```\n(\w+)/.exec(prompt)[1]][turn];
    const env = { ...world.env, MPL_SUITE_RESULTS: path.join(world.folder, 'results.json') };
    await (hasDisplay() ? onDesktop : inBrowser)(world.project, path.join(world.folder, 'editor'), env);

    const { total, results } = JSON.parse(world.read(env.MPL_SUITE_RESULTS));
    for (const { title, error } of results)
      console.log(`      ${error ? '✗' : '✔'} ${title}${error ? `\n${error}` : ''}`);
    assert.ok(total > 0);
    assert.equal(results.filter(({ error }) => !error).length, total);
  });
});

/** `runTests` would add this process's environment to the editor's, so the editor is started here. */
async function onDesktop(folder, profile, env) {
  const args = [
    ...createProfile(profile),
    '--disable-workspace-trust',
    `--extensionDevelopmentPath=${ROOT}`,
    `--extensionTestsPath=${SUITE}`,
    folder,
  ];
  await execa(await downloadAndUnzipVSCode(desktopOptions), args, {
    env: { ...env, ...displayVariables() },
    extendEnv: false,
  });
}

async function inBrowser(folder, profile, env) {
  const server = await startCodeServer({ profile, env });
  const { browser, page } = await openBrowser();
  try {
    let onExit;
    const exited = new Promise((resolve) => (onExit = resolve));
    await page.exposeFunction('codeAutomationExit', onExit);
    await page.exposeFunction(
      'codeAutomationLog',
      (level, args) => level === 'error' && process.env.DEBUG && console.error(...args),
    );
    const remote = (file) => `vscode-remote://${server.host}${file}`;
    const payload = [
      ['extensionDevelopmentPath', remote(ROOT)],
      ['extensionTestsPath', remote(SUITE)],
    ];
    await page.goto(`${server.urlFor(folder)}&payload=${encodeURIComponent(JSON.stringify(payload))}`);
    await exited;
  } finally {
    await Promise.all([browser.close(), server.stop()]);
  }
}
