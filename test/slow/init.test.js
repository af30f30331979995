import assert from 'node:assert/strict';
import { DEMAND, IDEA, planner, PLANNING_CAST, section, TASKS } from '../support/planner.js';
import { reply, report, together, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const FIRST_TASK = [
  together(
    write('package.json', '{ "type": "module", "scripts": { "test": "node --test" } }\n'),
    write('src/loans.js', 'export const lend = (tool, member) => ({ tool, member, isOpen: true });\n'),
    write(
      'test/loans.test.js',
      `import assert from 'node:assert';
import { test } from 'node:test';
import { lend } from '../src/loans.js';
test('lends', () => assert.ok(lend('drill', 'm1').isOpen));
`,
    ),
  ),
  report({ commitSubject: 'Record a loan' }),
];

async function planning(options) {
  const world = await createWorld(options);
  world.cast(PLANNING_CAST);
  return world;
}

describe('Planning', () => {
  it('goes from an empty repository to a first approved task', async () => {
    const world = await planning({ example: false, commit: false });
    assert.match((await world.mpl(['init', '--yes'])).error, /The project is empty/);

    const result = await world.mpl(['init', IDEA, '--yes']);
    assert.deepEqual(
      result.steps.map(({ outcome }) => outcome),
      Array(6).fill('done'),
      result.log,
    );
    const [officeHour, , engineering, , designReview] = result.steps;
    assert.deepEqual(officeHour.assumed, [`${DEMAND.text} Not known yet`]);
    assert.match(result.log, /^-Loans are kept on paper, and tools.*\n\+Loans are kept on paper, and four/m);
    assert.deepEqual(
      engineering.commands.map(({ works }) => works),
      [false],
    );
    assert.deepEqual(designReview.scores[1], { dimension: 'States', before: 2, after: 9, gap: '' });
    assert.deepEqual(world.git('ls-files', '--others', '--exclude-standard').split('\n'), [
      ...['ARCHITECTURE', 'DESIGN', 'PROJECT', 'UIUX', 'VERIFICATION'].map((name) => `.mpl/docs/${name}.md`),
      ...['css', 'js', 'json'].map((ending) => `.mpl/docs/tokens/tokens.${ending}`),
      '.mpl/roadmap.yaml',
    ]);
    assert.match(world.read('.mpl/roadmap.yaml'), /Saturday desk[^]*Record loans[^]*Chase tools/);
    const [first, second] = await world.mpl(['list']);
    assert.deepEqual(second.after, [first.id]);
    assert.deepEqual((await world.mpl(['init', '--yes'])).steps, []);

    await world.mpl(['edit', first.id, '--hat', 'light']);
    world.cast({
      runner: FIRST_TASK,
      reviewer: [reply({ findings: [], criteria: [{ number: 1, met: true, evidence: 'The test.' }] })],
    });
    await world.mpl(['next', '--yes']);
    assert.match(world.sessionsOf('runner')[0].prompt, /ARCHITECTURE\.md › Loans[^]*Goal: Record loans/);
    assert.equal((await world.mpl(['approve', first.id])).status, 'approved');
    assert.match(world.read('src/loans.js'), /lend/);
  });

  it('waits at a question, goes on from there without paying twice, and skips what it is told to', async () => {
    const world = await planning();
    const skip = ['--skip', 'engineering-review', 'design-foundation', 'write-tasks'];
    const asked = await world.mpl(['init', ...skip]);
    assert.equal(asked.exitCode, 3);
    assert.equal(asked.steps[0].poll.questions[0].text, DEMAND.text);
    assert.match(world.requests[0].prompt, /src\/form\.js[^]*Its README/);
    assert.match((await world.spawn(['init', ...skip])).stdout, /2\. Volunteers[^]*mpl init --answer 1/);
    assert.equal(world.requests.length, 1);

    const answered = await world.mpl(['init', '--answer', '2', ...skip]);
    assert.match(world.requests[1].prompt, /A: Volunteers keep their own lists/);
    assert.equal(answered.steps[1].poll.questions[0].text, 'Apply this change to PROJECT.md?');
    assert.doesNotMatch(world.read('.mpl/docs/PROJECT.md'), /Non-goals/);

    const { steps, exitCode } = await world.mpl(['init', '--answer', '1', ...skip]);
    assert.deepEqual([exitCode, ...steps.map(({ outcome }) => outcome)], [0, 'done', ...Array(4).fill('skipped')]);
    assert.match(world.read('.mpl/docs/PROJECT.md'), /Non-goals/);
    assert.equal(world.requests.length, 3);
  });

  it('never writes over a hand edit, even one made while the diff was shown', async () => {
    const world = await planning();
    await world.mpl(['office-hour', '--yes']);
    await world.mpl(['strategy-review']);
    const edited =
      `\ufeff${world.read('.mpl/docs/PROJECT.md').replace('tools go missing', 'инструменты теряются')}<!-- mine -->\n`.replaceAll(
        '\n',
        '\r\n',
      );
    world.write({ '.mpl/docs/PROJECT.md': null, '.mpl/docs/project.md': edited });
    assert.equal((await world.mpl(['strategy-review', '--answer', '1'])).outcome, 'waiting');
    const { held } = await world.mpl(['strategy-review', '--answer', '1']);
    assert.equal(world.read('.mpl/docs/project.md'), `${edited}\r\n## Non-goals\r\n\r\nNo payments.\r\n`);
    assert.equal(held[0].what, 'PROJECT.md › Problem');
    assert.match(world.read(held[0].proposal), /four tools a month/);
  });

  it('tries each command, and lets none that fails or is refused become a check', async () => {
    const world = await planning();
    const commands = ['npm run typecheck', 'npm run build && git push'].map((command) => ({
      command,
      purpose: 'npm run lint and more',
    }));
    const documents = [section('ARCHITECTURE', 'Forms', 'One.'), section('VERIFICATION', 'Manual checks', 'None.')];
    world.cast({ planner: planner({ 'the engineering review': () => ({ documents, commands }) }) });
    const result = await world.mpl(['engineering-review', '--yes']);
    assert.deepEqual(
      result.commands.map(({ command, works }) => [command, works]),
      [
        ['npm run typecheck', false],
        ['npm run build && git push', false],
        ['npm run build', true],
        ['npm run test', true],
      ],
    );
    assert.match(result.commands[1].remark, /^not run/);
    assert.match(world.requests.at(-1).latest, /did not work:\n- npm run typecheck/);
    world.commit({});
    const { gates } = await world.mpl(['verify']);
    assert.deepEqual([...new Set(gates.hard1.checks.map(({ command }) => command.join(' ')))], ['npm run build']);
  });

  it('drafts tasks for the user to edit, and queues none of a draft with a slip in it', async () => {
    const world = await planning();
    const unsafe = [
      { ...TASKS[0], evidence: ['git push'] },
      { ...TASKS[1], after: ['nothing'] },
    ];
    world.cast({ 'planner-tasks': ({ turn }) => reply({ tasks: turn === 0 ? unsafe : TASKS }) });
    await world.mpl(['add-goal', 'Loans']);
    const { draft, exitCode } = await world.mpl(['write-tasks', '--goal', '1']);
    assert.match(world.requests[1].latest, /"git push" may not run unattended[^]*nothing/);
    assert.equal(exitCode, 3);

    world.write({ [draft]: ['List overdue loans', 'List late loans', 'evidence:', 'evidense:'] });
    assert.match((await world.mpl(['queue-draft'])).error, /line \d+.*evidense.*evidence/);
    assert.deepEqual(await world.mpl(['list']), []);
    world.write({ [draft]: ['evidense:', 'Evidence:'] });
    const [first, second] = await world.mpl(['queue-draft']);
    assert.deepEqual([first.goal, second.goal, second.title], ['loans', 'loans', 'List late loans']);
    assert.deepEqual((await world.mpl(['show', first.id])).verification, ['npm test']);
    assert.equal(world.has(draft), false);
  });

  it('reports a doc that names a file or a command that is gone', async () => {
    const world = await createWorld();
    const text =
      '# A\n\nNode.js runs `form.js` and `src/validate.js`.\n\n```sh\nnpm test\nnpm run build\n```\n\nSee src/later.js.\n';
    world.write({ '.mpl/docs/architecture.md': text });
    assert.equal((await world.mpl(['docs'])).exitCode, 0);
    world.write({ 'src/validate.js': null, 'package.json': ['"build"', '"bundle"'] });
    const { stale, exitCode } = await world.mpl(['docs']);
    assert.deepEqual(
      stale.map(({ file, line, name, isGone }) => `${file}:${line} ${name} ${isGone}`),
      [
        '.mpl/docs/architecture.md:3 src/validate.js true',
        '.mpl/docs/architecture.md:7 npm run build true',
        '.mpl/docs/architecture.md:10 src/later.js false',
      ],
    );
    assert.equal(exitCode, 3);
  });
});
