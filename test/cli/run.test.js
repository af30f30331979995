import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import path from 'node:path';
import { ROOT } from '../support/environment.js';
import {
  bash,
  BUG,
  change,
  edit,
  falseClaim,
  FIX,
  goodFix,
  LIGHT_ONLY,
  overwrite,
  report,
  TASK,
  write,
} from '../support/turns.js';
import { createWorld } from '../support/world.js';

const statuses = (gates) => Object.values(gates).map(({ status }) => status);

describe('mpl run', () => {
  it('takes a task to review, and leaves the checkout as it was', async () => {
    const world = await createWorld({ files: { '.git/hooks/post-checkout': '#!/bin/sh\ntouch "$HOME/hook-ran"\n' } });
    world.write({ 'src/validate.js': 'broken(', 'draft.txt': 'mine' });
    world.git('add', 'draft.txt');
    const checkout = () => [
      world.git('status', '--porcelain'),
      world.git('diff', 'HEAD'),
      world.git('rev-parse', 'HEAD'),
      world.read('.git/config'),
    ];
    const before = checkout();

    const task = await world.run(goodFix);

    assert.deepEqual(
      [task.exitCode, task.status, task.verdict, task.hat, task.recycledFrom],
      [0, 'review', 'verified', 'light', null],
    );
    assert.deepEqual(statuses(task.gates), ['passed', 'passed', 'not-run', 'not-run']);
    assert.deepEqual(checkout(), before);
    assert.equal(world.has(path.join(world.env.HOME, 'hook-ran')), false);
    assert.match(task.log, /uncommitted changes are not part/);
    assert.ok(world.git('show', `${task.branch}:src/form.js`).includes(FIX));
    assert.equal(world.requests[0].prompt.split('\n')[0], `MPL role=runner task=${task.id}`);
    assert.match(world.read(`.mpl/tasks/${task.id}/RUNBOOK.md`), /Gates: verified/);
    assert.ok(task.tokens > 4000);
    assert.deepEqual(
      (await world.mpl(['list'])).map(({ id, verdict }) => [id, verdict]),
      [[task.id, 'verified']],
    );
    assert.match((await world.spawn(['show', task.id.slice(0, 4), '--diff'])).stdout, /^\+.*\?\? ''/m);
  });

  it('fails a task whose model says that failing tests pass', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    const task = await world.run(falseClaim);
    assert.deepEqual([task.exitCode, task.status, task.verdict, task.fixLoops], [1, 'failed', 'failed', 3]);
    assert.equal(task.gates.hard2.status, 'failed');
    assert.equal(task.log.match(/runs npm run test$/gm).length, 1, 'an unchanged tree gets no second chance');
    const refused = await world.mpl(['approve', task.id]);
    assert.deepEqual([refused.exitCode, world.git('rev-list', '--count', 'HEAD')], [2, '1']);
  });

  it('sends a failure back to the same session, which mends it', async () => {
    const world = await createWorld();
    const task = await world.run([
      ...change('src/form.js', BUG, 'form.get('),
      report(),
      edit('src/form.js', 'form.get(.', `${FIX}.`),
      report(),
    ]);
    assert.deepEqual([task.verdict, task.fixLoops], ['verified', 1]);
    assert.match(world.requests[3].latest, /fix 1 of 3[^]*npm run build exited with 1[^]*SyntaxError/);
    assert.ok(world.requests.every(({ session }) => session === 0));
  });

  it('checks a clean checkout, without the ignored files that the runner left', async () => {
    const world = await createWorld({ files: { '.gitignore': 'dist/\nlocal.js\n' } });
    const turns = [
      write('src/local.js', ''),
      ...change('src/form.js', 'import {', "import './local.js';\nimport {"),
      bash('npm test'),
    ];
    const task = await world.run([...turns, report(), report({ outcome: 'blocked', summary: 'No idea.' })]);
    assert.match(world.requests[4].latest, /pass 2/);
    assert.deepEqual([task.status, task.gates.hard1.status], ['failed', 'failed']);
  });

  it("runs the project's compiler where there is no script for it", async () => {
    const manifest = { devDependencies: { typescript: '*' }, scripts: { test: 'node --test' } };
    const files = {
      'package.json': manifest,
      'tsconfig.json': '{ /* a comment */ "compilerOptions": { "lib": ["es5"], "types": [] } }',
      'a.ts': 'export const a = 1;\n',
      '.gitignore': 'node_modules\n',
    };
    const world = await createWorld({ example: false, files });
    world.write({ 'node_modules/.bin/.keep': '' });
    symlinkSync(
      path.join(ROOT, 'node_modules', 'typescript'),
      path.join(world.project, 'node_modules', 'typescript'),
      'junction',
    );
    symlinkSync('../typescript/bin/tsc', path.join(world.project, 'node_modules', '.bin', 'tsc'));
    const task = await world.run([
      ...overwrite('a.ts', 'export const a: string = 1;\n'),
      report(),
      report({ outcome: 'blocked' }),
    ]);
    assert.match(task.gates.hard1.failures[0].message, /TS2322/);
  });

  for (const [what, turns, file] of [
    ['skips the test', change('test/form.test.js', "test('stores", "test.skip('stores"), 'test/form.test.js'],
    [
      'changes the expectation',
      change('test/form.test.js', "['reader@example.com']", "['Reader@Example.com']"),
      'test/form.test.js',
    ],
  ]) {
    it(`does not verify a change that ${what}`, async () => {
      const world = await createWorld();
      const task = await world.run([
        ...change('src/form.js', '.toLowerCase()', ''),
        ...turns,
        report(),
        report({ outcome: 'blocked' }),
      ]);
      assert.deepEqual([task.exitCode, task.verdict, task.flags[0].file], [3, 'flagged', file]);
    });
  }

  it('flags a change of code where there are no tests', async () => {
    const world = await createWorld({ example: false, files: { 'a.js': '' } });
    const task = await world.run([write('b.js', 'b'), report()]);
    assert.deepEqual([task.exitCode, task.verdict, task.gates.hard2.status], [3, 'flagged', 'not-run']);
  });

  it('keeps a task in any script as text, from standard input', async () => {
    const world = await createWorld();
    const text = '/clear 修复空值检查 בדיקה {{ cwd }} @src/validate.js \x1b[2J```\r\nline two';
    world.play([write('ドキュメント 1.md', 'x'), report({ commitSubject: '' })]);
    const task = await world.mpl(['run', '-', '--hat', 'light'], { input: `\ufeff\r\n${text}\r\n` });
    assert.ok(world.requests[0].prompt.includes(`\`\`\`\`\n${text.replace('\r', '')}\n\`\`\`\``));
    assert.ok(!JSON.stringify(world.requests[0].body).includes('isEmail'));
    assert.ok(!(await world.spawn(['show', task.id])).stdout.includes('\x1b'));
    await world.mpl(['approve', task.id]);
    assert.match(world.git('log', '-1', '--format=%s'), /修复空值检查/);
    assert.ok(world.has('ドキュメント 1.md'));
  });

  it('works in a subfolder, with its checks and the instructions above it', async () => {
    const files = {
      'CLAUDE.md': 'See @docs/style.md',
      'docs/style.md': 'Use tabs.',
      'web app/package.json': { scripts: { test: 'node check.js' } },
      'web app/check.js': "require('node:fs')",
    };
    const world = await createWorld({ files });
    const task = await world.run([write('a.js', ''), report()], [], { cwd: path.join(world.project, 'web app') });
    assert.deepEqual(
      [task.verdict, task.files[0].path, task.gates.hard2.checks[0].folder],
      ['verified', 'web app/a.js', 'web app'],
    );
    assert.match(world.requests[0].prompt, /Use tabs\./);
  });

  it('runs three tasks side by side, with the same cacheable prefix', async () => {
    const world = await createWorld();
    world.script = ({ turn }) => goodFix[turn];
    const tasks = await Promise.all([1, 2, 3].map(() => world.mpl(['run', TASK])));
    assert.deepEqual(
      tasks.map(({ verdict }) => verdict),
      ['verified', 'verified', 'verified'],
    );
    assert.equal((await world.mpl(['list'])).length, 3);
    assert.equal(new Set(world.requests.map(({ body }) => JSON.stringify([body.tools, body.system.slice(1)]))).size, 1);
  });

  it("gives a session's commands the hook that makes type checks incremental", async () => {
    const compiler = {
      'vendor/node_modules/typescript/package.json': { version: '5.9.0' },
      'vendor/node_modules/typescript/bin/tsc': 'console.log(process.argv);',
    };
    const scripts = { typecheck: 'node vendor/node_modules/typescript/bin/tsc --noEmit' };
    const world = await createWorld({ example: false, files: { ...compiler, 'package.json': { scripts } } });
    await world.run([bash('npm run typecheck'), report({ outcome: 'blocked' })]);
    assert.match(world.requests[1].latest, /--incremental/);
  });
});
