import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { CLAUDE } from '../support/environment.js';
import { BUG, change, FIX, goodFix, report, TASK, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

function assertRefused({ exitCode, error }, pattern) {
  assert.match(error, pattern);
  assert.equal(exitCode, 2);
}

describe('bad input', () => {
  it('is refused with its cause, and stores nothing', async () => {
    const world = await createWorld();
    assertRefused(await world.mpl(['run', TASK], { cwd: world.env.HOME }), /not in a git repository.*git init/);
    assertRefused(await world.mpl(['run', ' \n']), /task is empty/);
    assertRefused(await world.mpl(['run', '-'], { input: 'x'.repeat(200_001) }), /longer than 200000/);
    assertRefused(await world.mpl(['run', TASK, '--hat', 'bowler']), /bowler/);
    assertRefused(await world.mpl(['resume']), /No task is waiting/);
    for (const command of ['show', 'approve', 'reject', 'discard', 'cancel', 'resume', 'answer']) {
      assertRefused(await world.mpl([command, '../..']), /no task "\.\.\/\.\.".*mpl list/);
    }
    world.git('checkout', '--quiet', '--detach');
    assertRefused(await world.mpl(['run', TASK]), /No branch is checked out/);
    assert.deepEqual([world.has('.git/mpl'), world.has('.mpl')], [false, false]);
  });

  for (const [what, env, pattern] of [
    ['is not installed', { MPL_CLAUDE_PATH: undefined }, /not installed.*Install it/],
    ['is not where it was said to be', { MPL_CLAUDE_PATH: 'no-such-claude' }, /no Claude Code at no-such-claude/],
    ['is some other program', { MPL_CLAUDE_PATH: process.execPath }, /Claude Code stopped.*bad option/],
    ['is signed out', { ANTHROPIC_API_KEY: undefined }, /signed out.*sign in/],
  ]) {
    it(`keeps the task when Claude Code ${what}`, async () => {
      const world = await createWorld();
      const task = await world.run(goodFix, [], { env: { ...world.env, ...env } });
      assert.deepEqual([task.exitCode, task.status, task.verdict], [2, 'waiting', null]);
      assert.match(task.message, pattern);
      const resumed = await world.mpl(['resume']);
      assert.deepEqual([resumed.id, resumed.verdict, resumed.fixLoops], [task.id, 'verified', 0]);
    });
  }

  it('takes a task of 100 KB, which reaches Claude Code on its input and never on a command line', async () => {
    const world = await createWorld();
    const [shim, noted] = ['R & D (x86)/claude', 'arguments'].map((name) => path.join(world.env.HOME, name));
    world.write({ [shim]: `#!/bin/sh\nprintf '%s\\0' "$@" > "$HOME/arguments"\nexec "${CLAUDE}" "$@"\n` });
    const task = `${TASK}\n${'"a" & b | $(c) `d` %PATH% ^e\n'.repeat(3600)}The end.`;
    world.play([write('a & b.md', 'a'), report()]);
    const hasShim = process.platform !== 'win32';
    const env = { ...world.env, ...(hasShim && { MPL_CLAUDE_PATH: shim }) };
    const { verdict, files } = await world.mpl(['run', '-', '--hat', 'light'], { input: task, env });
    assert.deepEqual([verdict, files[0].path], ['verified', 'a & b.md']);
    assert.ok(task.length > 100_000 && world.requests[0].prompt.includes(task));
    // What cmd.exe asks of a .cmd shim's line, in which each quote is doubled.
    const line = hasShim ? world.read(noted).replaceAll('"', '""').replaceAll('\0', '" "') : '';
    assert.ok(line.length < 8000 && !line.includes('\n') && !line.includes(TASK), line);
  });

  it('stops soon when the key is refused, and keeps the edits so far', async () => {
    const world = await createWorld();
    const refusal = { status: 401, error: { type: 'authentication_error', message: 'invalid x-api-key' } };
    const task = await world.run([write('a.md', 'a'), refusal]);
    assert.match(task.message, /key was refused/);
    assert.ok(world.requests.length <= 4);
    assert.equal(world.git('show', `${task.branch}:a.md`), 'a');
  });

  it('fails a task whose model changes nothing, and can try it again', async () => {
    const world = await createWorld();
    const task = await world.run([report({ summary: 'It was fine.' })]);
    assert.deepEqual([task.exitCode, task.status], [1, 'failed']);
    assert.match(task.message, /changed nothing.*It was fine/);
    world.play(goodFix);
    assert.equal((await world.mpl(['resume', task.id])).verdict, 'verified');
  });

  it('never verifies work that the model says is unfinished', async () => {
    const world = await createWorld();
    const task = await world.run([
      write('a.md', 'a'),
      report({ outcome: 'blocked', summary: 'There is no such form.' }),
    ]);
    assert.deepEqual([task.status, task.message], ['failed', 'The runner could not finish: There is no such form.']);
  });

  for (const [what, turns] of [
    ['no report', []],
    ['only invalid reports', Array(12).fill(report({ outcome: 7 }))],
  ]) {
    it(`keeps and flags the work of a model that gives ${what}`, async () => {
      const world = await createWorld();
      const task = await world.run([...change('src/form.js', BUG, FIX), ...turns]);
      assert.deepEqual([task.exitCode, task.verdict, task.gates.hard2.status], [3, 'flagged', 'passed']);
      assert.match(task.flags[0].message, /no valid report/);
    });
  }

  it('works in a repository with no commit', async () => {
    const world = await createWorld({
      example: false,
      commit: false,
      files: { 'staged.txt': 'mine', '.git/info/exclude': 'other.md\n' },
    });
    world.git('add', 'staged.txt');
    const task = await world.run([write('README.md', 'Hello'), report()]);
    world.write({ 'README.md': 'My own' });
    assert.match((await world.mpl(['approve', task.id])).message, /overwrite.*README\.md/);
    world.write({ 'README.md': null });
    assert.equal((await world.mpl(['approve', task.id])).status, 'approved');
    assert.deepEqual([world.git('rev-list', '--count', 'main'), world.read('README.md')], ['1', 'Hello']);
    assert.equal(world.git('status', '--porcelain'), 'A  staged.txt');
    assert.equal(world.git('branch', '--format=%(refname:short)'), `main\n${task.branch}`);
  });

  it('needs a git identity only to land', async () => {
    const world = await createWorld();
    world.write({ [path.join(world.env.HOME, '.gitconfig')]: '[user]\nuseConfigOnly = true\n' });
    const task = await world.run(goodFix);
    const blocked = await world.mpl(['approve', task.id]);
    assert.deepEqual([blocked.exitCode, blocked.status], [2, 'waiting']);
    assert.match(blocked.message, /user\.name and user\.email/);
    world.git('config', 'user.name', 'Test User');
    world.git('config', 'user.email', 'user@example.com');
    assert.equal((await world.mpl(['approve', task.id])).status, 'approved');
  });

  it('forgives a torn last line in a journal, and names any other damage', async () => {
    const world = await createWorld();
    const { id } = await world.run([report()]);
    const journal = path.join(world.project, '.git', 'mpl', 'tasks', id, 'journal.jsonl');
    appendFileSync(journal, '{"v":1,"at":"20');
    assert.equal((await world.mpl(['discard', id])).status, 'discarded');
    assert.equal((await world.mpl(['show', id])).status, 'discarded');
    appendFileSync(journal, 'oops\n');
    assertRefused(await world.mpl(['show', id]), /Line \d+ of .*journal\.jsonl is damaged/);
    assert.equal((await world.mpl(['list', '--all'])).length, 1);
  });
});
