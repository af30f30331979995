import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describeSignIn } from '../../src/claude/account.ts';
import { TESTED_VERSION } from '../../src/controller/doctor/claude-checks.ts';
import { examine } from '../../src/controller/doctor/examination.ts';
import { commandsInText, commandsOfTask } from '../../src/controller/doctor/task-commands.ts';
import { planSchema } from '../../src/core/plan.ts';
import { MAX_TASK_CHARACTERS } from '../../src/core/task.ts';
import { checkupPage } from '../../src/protocol/doctor-page.ts';
import { checkupText } from '../../src/protocol/doctor-view.ts';
import { withoutColor } from '../../src/protocol/log-lines.ts';
import { ROOT } from '../support/environment.js';
import { fc } from '../support/properties.js';

const commandsIn = (text) => commandsInText(text).map(({ command }) => command);

describe('the commands that a task names', () => {
  for (const [text, expected] of [
    ['Check it with `docker compose up -d`.', ['docker compose up -d']],
    ['Seed it with `psql -f seed.sql` first', ['psql -f seed.sql']],
    ['Run git push origin main when you are done.', ['git push origin main']],
    ['Then run terraform apply. It takes long.', ['terraform apply']],
    ['Use "npm publish --dry-run", and label it "save and close".', ['npm publish --dry-run']],
    ['Do this:\n```sh\nkubectl get pods\n```\n```js\nconst a = `rm -rf b`;\n```', ['kubectl get pods']],
    ['Call `handleSubmit(form, seen)` in `src/form.js`, with `limit = 3` and the `time zone`.', []],
  ])
    it(`are ${expected.join(', ') || 'none'} in ${JSON.stringify(text)}`, () =>
      assert.deepEqual(commandsIn(text), expected));

  it('come from its criteria, its verification and its plan too', () => {
    const phase = { id: 'one', name: 'One', impact: {}, contract: '`make contract` works' };
    const plan = planSchema.parse({
      phases: [
        { ...phase, keeps: [{ command: 'smoke' }, '`make keeps` passes'], todos: [{ id: 't', do: 'Use `make todo`' }] },
      ],
    });
    const spec = { prompt: 'Fix it', acceptance: ['`make accept` passes'], verification: ['e2e'] };
    assert.deepEqual(
      commandsOfTask({ spec, plan: { plan } }).map(({ command }) => command),
      ['e2e', 'smoke', 'make accept', 'make keeps', 'make contract', 'make todo'],
    );
  });

  it('are read from any text, each once and on one line', () => {
    const unit = fc.constantFrom('`', '```', '"', '\n', ' ', 'run ', 'npm ', 'rm -rf ', 'x', '. ', '$ ', '~~~', '\t');
    fc.assert(
      fc.property(fc.string({ unit, size: 'medium' }), (text) => {
        const found = commandsIn(text);
        return new Set(found).size === found.length && found.every((command) => /^.+$/.test(command));
      }),
    );
  });

  it('are read from the longest task', () => {
    for (const unit of ['run a ', '"a ', 'run a b '])
      assert.equal(commandsIn(`\`make it\` ${unit.repeat(MAX_TASK_CHARACTERS / unit.length - 9)}`)[0], 'make it');
  });
});

describe('the billed account', () => {
  const subscriber = { authMethod: 'claude.ai', email: 'user@example.com', subscriptionType: 'max' };
  for (const [signIn, expected] of [
    [subscriber, 'the Claude max subscription of user@example.com'],
    [{ ...subscriber, apiKeySource: 'ANTHROPIC_API_KEY' }, 'the API key in ANTHROPIC_API_KEY'],
    [
      { apiKeySource: '/login managed key', email: 'user@example.com', orgName: 'Example' },
      'the API account of user@example.com (Example)',
    ],
    [{ apiProvider: 'bedrock', apiKeySource: 'ANTHROPIC_API_KEY' }, 'your Amazon Bedrock account'],
  ])
    it(`is ${expected}`, () => assert.equal(describeSignIn({ loggedIn: true, ...signIn }), expected));
});

describe('Doctor', () => {
  it('names the version of Claude Code that the tests run', () => {
    const { version } = JSON.parse(readFileSync(`${ROOT}/node_modules/@anthropic-ai/claude-code/package.json`, 'utf8'));
    assert.equal(TESTED_VERSION, version);
  });

  it('gives up on a check that never answers, and tells it to stop', async () => {
    let given;
    const hang = (signal) => new Promise(() => (given = signal));
    const [found] = await examine('gh', new AbortController(), hang, { ifItFails: 'warning', timeoutMs: 10 });
    assert.deepEqual([found.status, found.summary, given.aborted], ['warning', 'There was no answer in 0.01 s.', true]);
  });

  it('keeps foreign text as text, and gives a denial no button', () => {
    const text = '<img src=x>\x1b[2J\n✓ Sign-in';
    const refusal = { command: text, tasks: [{ id: 'a', title: text }], reason: text };
    const checkup = {
      findings: [{ topic: 'baseline', status: 'warning', summary: text, detail: text }],
      refusals: [
        { ...refusal, decision: 'deny', always: [] },
        { ...refusal, decision: 'ask', always: [text] },
      ],
    };
    const { html, actions } = checkupPage(checkup, true, { nonce: 'n', styles: 's', source: 'o' });
    assert.ok(!html.includes('<img'));
    assert.deepEqual(
      [...actions.values()].map(({ type }) => type),
      ['command', 'allow'],
    );
    assert.doesNotMatch(checkupText(checkup, withoutColor), /^✓|[^\P{Cc}\n]/mu);
  });
});
