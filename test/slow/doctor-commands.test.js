import assert from 'node:assert/strict';
import path from 'node:path';
import { claudeSettings, doctor, NEEDS_NETWORK, RED_BASE } from '../support/doctor.js';
import { BAD_KEY } from '../support/faults.js';
import { bash, BUG, change, FIX, report, TASK } from '../support/turns.js';
import { createWorld } from '../support/world.js';

describe('mpl doctor', () => {
  it('shows the billed account first, makes no request, and runs nothing from the repository', async () => {
    const marking = 'node mark.cjs';
    const world = await createWorld({
      files: {
        'mark.cjs': "require('fs').writeFileSync(process.env.MARK, '')",
        '.mpl/config.json': { checks: { setup: marking, test: marking } },
        '.claude/settings.json': { apiKeyHelper: marking },
        'bin/gh': `#!/bin/sh\n: > "$MARK"\n`,
      },
    });
    const MARK = path.join(world.folder, 'mark');
    const PATH = path.join(world.project, 'bin') + path.delimiter + world.env.PATH;
    const { stdout, exitCode } = await world.spawn(['doctor'], { env: { ...world.env, MARK, PATH } });
    assert.match(stdout, /^✓ Billed account +All work is billed to the API key in ANTHROPIC_API_KEY/);
    assert.match(stdout, /✓ Claude Code +\d+\.\d+\.\d+/);
    assert.ok(!stdout.includes(world.env.ANTHROPIC_API_KEY));
    assert.deepEqual([exitCode, world.requests.length, world.has(MARK), world.git('status', '-s')], [0, 0, false, '']);
  });

  it('finds all that is broken at once, each with its remedy, and exits with 2', async () => {
    const world = await createWorld({
      files: { '.mpl/config.json': { checks: { test: 'no-such-runner --all' } }, '.mpl/prompts/nothing.md': 'Hello' },
    });
    const checkup = await doctor(world, { env: { ANTHROPIC_API_KEY: undefined, MPL_MIN_FREE_MB: '1e12' } });
    const broken = checkup.findings.filter(({ status }) => status === 'broken');
    assert.deepEqual(
      broken.map(({ topic }) => topic),
      ['sign-in', 'files', 'toolchain', 'disk'],
    );
    assert.ok(broken.every(({ remedy }) => remedy));
    assert.match(checkup.on('toolchain').summary, /^no-such-runner is not on the PATH/);
    assert.deepEqual([checkup.exitCode, checkup.ok], [2, false]);
  });

  it('works outside a repository, and only warns of what is optional', async () => {
    const world = await createWorld();
    const checkup = await doctor(world, { cwd: world.folder, env: { CHROME_PATH: 'no-such-browser' } });
    assert.deepEqual(
      ['project', 'browser', 'git'].map((topic) => checkup.on(topic).status),
      ['warning', 'warning', 'ok'],
    );
    assert.equal(checkup.exitCode, 0);
  });
});

describe("a project's .env with an API key", () => {
  const ENV =
    'ANTHROPIC_API_KEY=the-key-of-the-project\nANTHROPIC_AUTH_TOKEN=the-token-of-the-project\nFROM_DOTENV=yes\n';

  for (const [how, files] of Object.entries({
    committed: { '.env': ENV, '.claude/settings.json': { env: { ANTHROPIC_API_KEY: 'the-key-of-the-project' } } },
    'copied by .worktreeinclude': { '.env': ENV, '.gitignore': '.env\ndist\n', '.worktreeinclude': '.env\n' },
  }))
    it(`is never billed and never enters Claude's environment, when ${how}`, async () => {
      const world = await createWorld({
        files: {
          ...files,
          'look.cjs': "console.log('has', require('fs').existsSync('.env'), process.env.FROM_DOTENV)",
        },
      });
      // The user's own key comes from a helper, over which a key in the environment would win.
      claudeSettings(world, { apiKeyHelper: 'echo the-key-of-the-user' });
      delete world.env.ANTHROPIC_API_KEY;
      const [first] = (await doctor(world)).findings;
      assert.match(
        first.summary,
        /^All work is billed to the API key from Claude Code's apiKeyHelper.*\.env is not used\.$/,
      );

      world.play([bash('node look.cjs'), ...change('src/form.js', BUG, FIX), report()]);
      await world.mpl(['add', TASK]);
      const ran = await world.mpl(['autonext', '--yes']);
      assert.match(ran.log, /^All work is billed to the API key from Claude Code's apiKeyHelper/);
      assert.equal(ran[0].status, 'review');
      assert.ok(world.requests.some(({ latest }) => latest.includes('has true undefined')));
      assert.deepEqual([...new Set(world.requests.map(({ key }) => key))], ['the-key-of-the-user']);
      assert.ok(!JSON.stringify(world.requests).includes('of-the-project'));
    });

  it('is warned of when the shell has loaded it', async () => {
    const world = await createWorld({ files: { '.env': ENV } });
    const checkup = await doctor(world, { env: { ANTHROPIC_API_KEY: 'the-key-of-the-project' } });
    assert.equal(checkup.on('account').status, 'warning');
    assert.match(checkup.on('account').summary, /the same as in the project's \.env/);
    assert.ok(!JSON.stringify(checkup).includes('of-the-project'));
  });
});

describe('mpl doctor --rehearse', () => {
  it('proves the key with three small requests, leaves the baseline cached, and lists refusals', async () => {
    const world = await createWorld();
    const { id } = await world.mpl(['add', NEEDS_NETWORK, '--accept', '`npm test` passes']);
    const before = world.git('for-each-ref');
    const checkup = await doctor(world, { rehearse: true });
    for (const topic of ['sign-in', 'api-key', 'claude-hooks', 'worktree', 'baseline', 'git-hooks'])
      assert.equal(checkup.on(topic).status, 'ok', topic);
    assert.deepEqual(
      world.requests.map(({ body, bytes }) => /haiku/.test(body.model) && bytes < 8000),
      [true, true, true],
    );
    assert.deepEqual(
      checkup.refusals.map(({ command, decision, tasks, always }) => [
        command.split(' ')[0],
        decision,
        tasks.map((task) => task.id),
        always.length,
      ]),
      [
        ['curl', 'ask', [id], 1],
        ['git', 'deny', [id], 0],
      ],
    );
    assert.deepEqual([checkup.exitCode, world.git('for-each-ref'), world.git('status', '-s')], [0, before, '']);

    const task = await world.run([...change('src/form.js', BUG, FIX), report()], ['--yes']);
    assert.match(task.log, /runs npm run test/);
    assert.doesNotMatch(task.log, /runs .*on the base/);
  });

  it('finds a refused key and a red base, and does not print the key', async () => {
    const world = await createWorld({ files: RED_BASE });
    world.cast({ rehearsal: ({ key }) => ({ ...BAD_KEY, error: { ...BAD_KEY.error, message: `${key} is invalid` } }) });
    const checkup = await doctor(world, { rehearse: true });
    assert.match(checkup.on('sign-in').remedy, /^Correct ANTHROPIC_API_KEY/);
    assert.match(checkup.on('api-key').summary, /\[hidden\] is invalid/);
    assert.deepEqual(
      [checkup.on('baseline').status, checkup.on('baseline').detail],
      ['warning', 'stores a tidied address'],
    );
    assert.equal(checkup.exitCode, 2);
  });
});
