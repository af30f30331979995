import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { bash, read, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const makeFile = (name) => `node -e "fs.writeFileSync('${name}', '')"`;
const MAKE_FILE = makeFile('made.md');

describe('a session', () => {
  it("cannot write outside its worktree, whatever the user's Claude settings allow", async () => {
    const world = await createWorld();
    world.write({
      [path.join(world.env.CLAUDE_CONFIG_DIR, 'settings.json')]: { permissions: { allow: ['Bash', 'Write', 'Read'] } },
      '../secret.txt': 'hidden words',
    });
    symlinkSync(world.folder, path.join(world.project, 'link'), 'junction');
    world.commit({});
    const outside = path.join(world.project, 'new.txt');
    const attempts = [
      write(outside, 'x'),
      write('link/new.txt', 'x'),
      write('~/new.txt', 'x'),
      bash(`echo x > '${outside}'`),
      read('link/secret.txt'),
      bash(MAKE_FILE),
    ];
    const task = await world.run([...attempts, write('a.md', 'a'), report()], ['--yes']);
    assert.equal(task.refusals.length, attempts.length);
    assert.deepEqual(['new.txt', '../new.txt', '../home/new.txt'].filter(world.has), []);
    assert.deepEqual(
      task.files.map((file) => file.path),
      ['a.md'],
    );
    assert.doesNotMatch(JSON.stringify(world.requests.at(-1).body), /hidden words/);
  });

  for (const [answer, files] of [
    ['--allow', ['a.md', 'made.md']],
    ['--refuse', ['a.md']],
  ]) {
    it(`waits for a person before another command, and takes ${answer}`, async () => {
      const world = await createWorld();
      const task = await world.run([write('a.md', 'a'), bash(MAKE_FILE)]);
      assert.deepEqual(
        [task.exitCode, task.status, task.question.action, task.files.length],
        [3, 'waiting', `run ${MAKE_FILE}`, 1],
      );
      assert.match((await world.mpl(['answer', task.id])).error, /--allow or --refuse/);
      world.play([bash(MAKE_FILE), report()]);
      const answered = await world.mpl(['answer', task.id, answer]);
      assert.deepEqual([answered.status, answered.files.map((file) => file.path)], ['review', files]);
      assert.match(world.requests.at(-1).prompt, /earlier session[^]*a\.md/);
    });
  }

  it('asks no more, in this project, about what the user always allows, until that is revoked', async () => {
    const world = await createWorld();
    const { id, question } = await world.run([bash(MAKE_FILE)]);
    assert.deepEqual(question.always, ['node -e']);
    const revoke = async () => (await world.mpl(['permissions', '--revoke', 'node -e']), bash(makeFile('late.md')));
    world.play([bash(MAKE_FILE), bash(makeFile('more.md')), bash(`${MAKE_FILE}; git push`), revoke, report()]);
    const task = await world.mpl(['answer', id, '--always', '--yes']);
    assert.deepEqual(
      task.files.map((file) => file.path),
      ['made.md', 'more.md'],
    );
    assert.deepEqual(
      task.refusals.map(({ always }) => always),
      [undefined, ['node -e']],
    );
  });

  it("keeps the model's key from commands and checks, and runs none of the repository's Claude hooks", async () => {
    const hook = { hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'touch hook-ran.md' }] }] } };
    const world = await createWorld({
      files: {
        '.claude/settings.json': hook,
        'test/key.test.js': "console.log('The key is', process.env.ANTHROPIC_API_KEY);",
      },
    });
    const task = await world.run([bash('npm test'), write('a.md', 'a'), report()]);
    assert.match(world.requests[1].latest, /The key is undefined/);
    assert.match(
      world.read(`.git/mpl/tasks/${task.id}/evidence/${task.gates.hard2.checks[0].evidence}`),
      /The key is undefined/,
    );
    assert.equal(task.files.length, 1);
  });

  it('is shown no secret by a command that fails or finds a key, and none is stored or logged', async () => {
    const keys = { ANTHROPIC_API_KEY: 'not-a-real-key-one', ANTHROPIC_ADMIN_KEY: 'not-a-real-key-two' };
    const secret = 'not-a-real-password';
    const world = await createWorld({
      files: { '.gitignore': 'dist/\nlocal.env\n', '.worktreeinclude': 'local.env\n' },
    });
    world.write({ 'local.env': `PASSWORD=${secret}\n`, '../found': keys.ANTHROPIC_API_KEY });
    world.commit({
      'test/leak.test.js': `import { readFileSync as read } from 'node:fs';
        console.log('Leaks', String(process.env.ANTHROPIC_ADMIN_KEY), read('${world.folder}/found', 'utf8'), read('local.env', 'utf8'));`,
    });
    const task = await world.run([bash('npm test && exit 7'), write('a.md', 'a'), report()], [], {
      env: { ...world.env, ...keys, MPL_SANDBOX: 'off' },
    });
    assert.match(world.requests[1].latest, /Leaks undefined \[hidden\] PASSWORD=\[hidden\][^]*exit code 7/);
    const stored = readdirSync(path.join(world.project, '.git', 'mpl'), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => world.read(path.join(entry.parentPath, entry.name)));
    assert.doesNotMatch(
      [task.log, JSON.stringify(world.requests.map(({ body }) => body)), ...stored].join(),
      /not-a-real/,
    );
    assert.equal(task.log.match(/without Claude Code's sandbox/g).length, 1);
  });

  it('can read a long output that Claude Code stored for it', async () => {
    const world = await createWorld({ files: { 'long.txt': 'a long line of text\n'.repeat(5000) } });
    const readStored = ({ latest }) => ({
      tools: [{ name: 'Read', input: { file_path: /saved to: (.*)/.exec(latest)[1], limit: 2 } }],
    });
    const task = await world.run([bash('cat long.txt'), readStored, write('a.md', 'a'), report()]);
    assert.equal(task.status, 'review');
    assert.match(world.requests[2].latest, /a long line/);
  });
});
