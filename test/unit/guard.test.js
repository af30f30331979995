// The guard is only asked for its decision. No command here is run.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { judge } from '../../src/guard/guard.ts';
import { packageFile } from '../../src/system/files.ts';
import { fc } from '../support/properties.js';

const COMMANDS = {
  allow: [
    'ls -la src',
    'cat src/*.js | head -20',
    'echo "never run rm -rf here"',
    'grep -r "DROP TABLE" migrations',
    'grep -rn "/api/users" src',
    'grep -n "end$" src/a.js',
    'git merge-base HEAD main',
    "git log --grep 'reset --hard'",
    'git --no-pager diff HEAD~1 -- src',
    "find . -name '*.js' -not -path './node_modules/*'",
    "sed -n '1,20p' src/a.js",
    'cd src && cat ../package.json',
    'npm test 2>&1 | tail -20',
    'npm run test -- --test-name-pattern=form',
    'npm run build >/dev/null && npx tsc --noEmit',
  ],
  ask: [
    'git push -f',
    'git -C ../app reset --hard',
    'git -c core.pager=evil log',
    'git diff --output=x',
    'git branch -D main',
    'npm publish',
    'npm run deploy',
    'npm test --prefix=src',
    'npm test && npm publish',
    'sudo make install',
    "bash -c 'rm -rf ..'",
    'node -e 1',
    'rm -rf dist',
    'echo x > notes.txt',
    'cat ~/notes',
    'cat ../other',
    'cat out/file',
    'cat < ../other',
    'cat $HOME/notes',
    'cat {..,src}/other',
    'cat .*/other',
    'cat "."./other',
    'cat >/dev/null ../other',
    'grep -f../other x',
    'grep -e x ../other',
    'echo $(node x)',
    'echo "`node x`"',
    'PATH=. ls',
    'ls & node x',
    'ls\nnode x',
    'cd .. && ls',
    'cd src; cd ../..; ls',
    'cd missing && ls; cat ../other',
    'cd src && ls | cat ../../other',
    "find . -name '*.log' -delete",
    'find . -exec node {} +',
    'sort -o x y',
    'rg --pre node x',
    "sed -n '1e node x' a",
    'ls(){ node x; }; ls',
    'cat <<E\n$(node x)\nE',
    'ls "unclosed',
    'fi\\\nnd . -delete',
    `echo ${'a '.repeat(20_000)}`,
  ],
  deny: [
    'echo x > ../notes',
    'echo x >> out/file',
    'ls | tee ../notes',
    'rm -r -f ~/notes',
    'cp a ../b',
    'echo $(rm ../x)',
    'echo x > .git',
    'cat src/.env',
    'touch vendor/a.js',
    'cd src && touch ../../x',
  ],
};

describe('the guard', () => {
  let scratch, worktree;
  const decide = async (action) => {
    const checks = ['npm run build', 'npm run test', 'npx --no -- tsc --noEmit'].map((line) => ({
      command: line.split(' '),
    }));
    return (await judge(action, { worktree, cwd: worktree, checks, secretFiles: ['src/.env'], submodules: ['vendor'] }))
      .decision;
  };
  before(() => {
    scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'mpl-guard-')));
    worktree = path.join(scratch, 'work');
    for (const folder of ['work/src', 'work-2/deep']) mkdirSync(path.join(scratch, folder), { recursive: true });
    symlinkSync(path.join(scratch, 'work-2', 'deep'), path.join(worktree, 'out'), 'junction');
    symlinkSync(path.join(scratch, 'not-yet'), path.join(worktree, 'dangling'), 'junction');
  });
  after(() => rmSync(scratch, { recursive: true }));

  for (const [decision, commands] of Object.entries(COMMANDS)) {
    it(`says ${decision} to commands of that kind`, async () => {
      const wrong = [];
      for (const command of commands)
        if ((await decide({ kind: 'command', command })) !== decision) wrong.push(command);
      assert.deepEqual(wrong, []);
    });
  }

  it('confines writes to the worktree, with links followed', async () => {
    for (const file of ['a.js', 'new/deep/a.js', '..a', '.github/ci.yml', path.join(worktree, 'src', 'a.js')]) {
      assert.equal(await decide({ kind: 'write', path: file }), 'allow', file);
    }
    for (const file of ['../work-2/a', 'out/a', 'out/../a', 'dangling', '.git', 'src/.GIT/config', scratch]) {
      assert.equal(await decide({ kind: 'write', path: file }), 'deny', file);
    }
  });

  it("lets a session read MPL's catalogue, and neither write it nor read beside it", async () => {
    const catalogue = packageFile('media', 'catalogue');
    for (const file of ['', 'styles.json', '**/*.json'])
      assert.equal(await decide({ kind: 'read', path: path.join(catalogue, file) }), 'allow', file);
    assert.equal(await decide({ kind: 'read', path: `${catalogue}/../mpl.svg` }), 'ask');
    assert.equal(await decide({ kind: 'write', path: path.join(catalogue, 'styles.json') }), 'deny');
  });

  it('never allows a line that holds a command which it would not allow alone', async () => {
    const joiner = fc.constantFrom('; ', ' && ', ' || ', ' | ', '\n', ' & ');
    const wrapped = fc.constantFrom(
      'node x',
      '(node x)',
      'echo $(node x)',
      'cat <(node x)',
      '! node x',
      '{ node x; }',
      'ls "$(node x)"',
    );
    const allowed = fc.constantFrom(...COMMANDS.allow);
    await fc.assert(
      fc.asyncProperty(
        allowed,
        joiner,
        wrapped,
        joiner,
        allowed,
        async (...parts) => (await decide({ kind: 'command', command: parts.join('') })) !== 'allow',
      ),
    );
  });

  it('gives a decision for any text', async () => {
    const unit = fc.constantFrom(...'a \'"\\$`(){}<>|&;*~./\n\0é', 'cat ', 'cd ');
    await fc.assert(
      fc.asyncProperty(
        fc.string({ unit, size: 'medium' }),
        async (command) => (await decide({ kind: 'command', command })) in COMMANDS,
      ),
    );
  });
});
