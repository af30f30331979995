// The guard is only asked for its decision. No command here is run.
import assert from 'node:assert/strict';
import { homedir } from 'node:os';
import path from 'node:path';
import { packageFile } from '../../src/system/files.ts';
import { BASH, POWERSHELL } from '../support/guard-lines.js';
import { createSite } from '../support/guard-site.js';

describe('the guard', () => {
  let site;
  before(() => (site = createSite()));
  after(() => site.close());
  const decide = async (action, changes) => (await site.judge(action, changes)).decision;

  async function assertAll(decision, commands, { shell, ...changes } = {}) {
    const wrong = [];
    for (const command of commands) {
      const ruling = await site.judge({ kind: 'command', command, shell }, changes);
      if (ruling.decision !== decision) wrong.push(`${command} → ${ruling.decision}: ${ruling.reason}`);
    }
    assert.deepEqual(wrong, []);
  }

  for (const [shell, decisions] of Object.entries({ bash: BASH, powershell: POWERSHELL }))
    for (const [decision, kinds] of Object.entries(decisions))
      for (const [kind, commands] of Object.entries(kinds))
        it(`says ${decision} in ${shell} to ${kind}`, () => assertAll(decision, commands, { shell }));

  it('confines writes to the worktree, with links followed', async () => {
    for (const file of ['a.js', 'new/deep/a.js', '..a', '.github/ci.yml', path.join(site.worktree, 'src', 'a.js')])
      assert.equal(await decide({ kind: 'write', path: file }), 'allow', file);
    for (const file of ['../work-2/a', 'out/a', 'out/../a', 'dangling', '.git', 'src/.GIT/config', site.scratch])
      assert.equal(await decide({ kind: 'write', path: file }), 'deny', file);
  });

  it("lets a session read MPL's catalogue, and neither write it nor read beside it", async () => {
    const catalogue = packageFile('media', 'catalogue');
    for (const file of ['', 'styles.json', '**/*.json'])
      assert.equal(await decide({ kind: 'read', path: path.join(catalogue, file) }), 'allow', file);
    assert.equal(await decide({ kind: 'read', path: `${catalogue}/../mpl.svg` }), 'ask');
    assert.equal(await decide({ kind: 'write', path: path.join(catalogue, 'styles.json') }), 'deny');
  });

  it('keeps credentials from the reading tools too', async () => {
    for (const file of [path.join(homedir(), '.aws', 'credentials'), '.env.local', 'config/keys.json'])
      assert.equal(await decide({ kind: 'read', path: file }), 'deny', file);
  });

  it('lets a role that may not write run checks, and change nothing through the shell', async () => {
    const reviewer = { objectToWrite: () => 'Your role does not write files.' };
    await assertAll('allow', ['npm test 2>/dev/null | tail', 'git diff HEAD~1', 'node src/a.js'], reviewer);
    const changes = ['echo x > a', 'rm -r dist', 'sed -i s/a/b/ src/a.js', 'git apply a.diff', 'ls | xargs touch'];
    await assertAll('deny', changes, reviewer);
  });

  it("lets only commands that start none of the project's code go ahead of the baseline", async () => {
    for (const [command, onlyReads] of Object.entries({ 'git diff | head': true, 'ls; make': false, './cat a': false }))
      assert.equal((await site.judge(command)).onlyReads, onlyReads, command);
  });

  it("takes a project's check as it is written, and never one that it would deny", async () => {
    const checks = [{ command: ['curl'] }, { command: ['git', 'push'] }, { command: ['odd a | odd b'], shell: true }];
    await assertAll('allow', ['odd a | odd b'], { checks });
    await assertAll('ask', ['curl example.com', 'odd a'], { checks });
    await assertAll('deny', ['git push'], { checks });
  });

  it('takes only checks, installs, git and what a person allows out of the sandbox', async () => {
    const checks = [{ command: ['npm', 'run', 'test'] }];
    const places = {
      'npm test -- form | tail': true,
      'npm ci && git add -A': true,
      'docker ps': true,
      'npm run build': undefined,
      'npm test; node src/a.js': undefined,
      'docker ps; $X': undefined,
      'node -e 1': undefined,
      'rm -r dist': undefined,
    };
    for (const [command, isUnconfined] of Object.entries(places))
      assert.equal((await site.judge(command, { checks })).isUnconfined, isUnconfined, command);
    const leave = (command) => decide({ kind: 'command', command, leavesSandbox: true }, { checks });
    assert.deepEqual(await Promise.all(['npm test', 'node src/a.js', 'git push'].map(leave)), ['allow', 'ask', 'deny']);
  });

  describe('with what the user always allows', () => {
    it('remembers the command and its subcommand', async () => {
      const remembered = {
        'docker build -t app .': ['docker build'],
        'docker compose up -d': ['docker compose up'],
        'kubectl -n dev get pods': ['kubectl -n dev get'],
        'timeout 9 gh pr view 3 | head; git fetch origin': ['gh pr view', 'git fetch'],
        'npm run deploy -- --now': ['npm deploy'],
        'curl -s https://example.com/a': ['curl example.com'],
        'cat ../other': ['cat ../other'],
        'stranger -x a': ['stranger -x a'],
        'docker $VERB': undefined,
        'git fetch; rm $X': undefined,
      };
      for (const [command, always] of Object.entries(remembered))
        assert.deepEqual((await site.judge(command)).always, always, command);
    });

    it('allows that, and no other subcommand, place or company', async () => {
      const permissions = ['docker build', 'docker compose up', 'curl example.com'];
      await assertAll('allow', ['docker build src', 'env A=1 docker compose up web', 'curl example.com/b'], {
        permissions,
      });
      const others = [
        'docker run app',
        'docker compose exec a b',
        'docker build ..',
        'docker build . && odd',
        'docker build $X',
      ];
      await assertAll('ask', [...others, 'curl example.com.example.org'], { permissions });
    });

    it('lifts no denial, whatever is stored', async () => {
      for (const command of Object.values(BASH.deny).flat()) {
        const words = command.split(' ');
        const permissions = words.map((_, index) => words.slice(0, index + 1).join(' '));
        await assertAll('deny', [command], { permissions: [...permissions, 'curl example.com'] });
      }
    });
  });
});
