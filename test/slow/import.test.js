import assert from 'node:assert/strict';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { errands, writingNote } from '../support/errands.js';
import { CHECKLIST, MPM, SPEC_KIT } from '../support/import-sources.js';
import { LIGHT_ONLY } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const DATA = process.env.MPL_CONFORMANCE_DATA;
const FILE = 'specs/wishes/tasks.md';
const listed = async (world, field) => (await world.mpl(['list', '--all'])).map((task) => task[field]);

describe('mpl import', () => {
  it('shows a preview, stores only when told to, and adds each item once', async () => {
    const world = await createWorld({ example: false, files: { [FILE]: `\ufeff${SPEC_KIT}` } });
    const { stdout, exitCode } = await world.spawn(['import', 'specs']);
    assert.match(stdout, /5 tasks and 1 other checkbox: 4 grouped, 2 skipped[^]*1 not a task[^]*--yes/);
    assert.deepEqual([exitCode, world.has('.git/mpl'), world.has('.mpl')], [3, false, false]);

    const { tasks } = await world.mpl(['import', FILE, '--yes']);
    assert.deepEqual(await listed(world, 'after'), [[], [tasks[0].id]]);
    assert.equal(world.git('status', '--porcelain'), '?? .mpl/');
    world.write({ [FILE]: ['[ ] T002', '[x] T002', '- [ ] T003', '- [ ] Add an index\n- [ ] T003'] });
    const again = await world.mpl(['import', '../wishes/.', '--yes'], {
      cwd: path.join(world.project, 'specs/wishes'),
    });
    assert.deepEqual(
      again.tasks.map(({ title }) => title),
      ['Add an index'],
    );
    assert.equal(again.items.filter(({ reason }) => reason === 'imported before').length, 3);
    const last = await world.mpl(['import', path.join(world.project, FILE)]);
    assert.deepEqual([last.exitCode, last.tasks], [0, []]);
  });

  it('says what is wrong with a path, and stores no part of a broken source', async () => {
    const files = { ...MPM, 'TODO.md': CHECKLIST, '.mpm/data/review/two.json': '{\n"id": "two",\n"title": }' };
    const world = await createWorld({ example: false, files });
    for (const [given, message] of [
      ['.', /holds 2 sources of tasks:\n {2}\.mpm \(broken\)\n {2}TODO\.md/],
      ['.mpm', /\.mpm\/data\/review\/two\.json is broken: line 3: /],
      ['nowhere', /There is nothing at/],
    ]) {
      const { error, exitCode } = await world.mpl(['import', given, '--yes']);
      assert.deepEqual([exitCode, message.test(error) || error], [2, true]);
    }
    assert.deepEqual([await listed(world, 'id'), world.has('.mpl')], [[], false]);
  });

  it('brings an MPM project over as it stands, and takes verdicts on what was in review', async () => {
    const world = await createWorld({
      example: false,
      files: { ...MPM, ...LIGHT_ONLY, '.mpl/docs/PROJECT.md': '# Mine\n' },
    });
    const view = await world.mpl(['import', '.', '--yes'], { env: { ...world.env, TZ: 'UTC' } });
    const tasks = await world.mpl(['list', '--all']);
    assert.deepEqual(
      tasks.map(({ status, goal }) => `${status} ${goal}`).join(),
      'approved misc,rejected misc,discarded misc,review misc,review misc,queued misc-2,queued null,queued null',
    );
    assert.deepEqual([tasks[0].closedAt, tasks[3].verdict], ['2026-03-05T12:30:00.000Z', 'flagged']);
    assert.deepEqual(
      view.tasks.flatMap(({ verification }) => verification),
      ['npm test'],
    );
    assert.deepEqual(
      [view.milestones, view.goals],
      [
        ['Pilot', 'Launch'],
        ['Misc', 'Misc', 'Empty'],
      ],
    );
    assert.deepEqual(
      [world.read('.mpl/docs/PROJECT.md'), world.has('.mpl/docs/tokens/tokens.css')],
      ['# Mine\n', true],
    );
    assert.match((await world.spawn(['import', '.mpm/data/future.json', '--yes'])).stdout, /nothing new to import/);
    assert.equal(
      world.read('.mpl/memory/FEEDBACK_HISTORY.md').match(/Rejected: Lost.*\n\n- Comment: Too slow/g).length,
      1,
    );

    const [one, two] = tasks.slice(3).map(({ id }) => id);
    const head = world.git('rev-parse', 'HEAD');
    assert.equal((await world.mpl(['approve', one])).status, 'approved');
    assert.equal(world.git('rev-parse', 'HEAD'), head);
    await world.mpl(['reject', two, '-m', 'It is blank']);
    const successor = (await world.mpl(['list'])).find(({ recycledFrom }) => recycledFrom === two);
    world.cast({ runner: errands() });
    const ran = await world.mpl(['next', '--yes']);
    assert.deepEqual([ran.id, ran.status], [successor.id, 'review']);
    assert.match(world.sessionsOf('runner')[0].prompt, /add the note two[^]*It is blank/);
  });
});

describe('the real files of other tools', () => {
  before(function () {
    if (DATA) return;
    console.log('    Skipped, since MPL_CONFORMANCE_DATA is not set.');
    this.skip();
  });

  it('have every item accounted for', async () => {
    const world = await createWorld({ example: false });
    /** Tasks, subtasks, other checkboxes, open tasks and open subtasks. */
    for (const [folder, format, expected] of [
      ['speckit', 'Spec Kit', [57, 0, 17, 13, 0]],
      ['kiro', 'Kiro', [17, 49, 0, 0, 17]],
      ['openspec', 'OpenSpec', [15, 0, 0, 1, 0]],
      ['taskmaster-tagged', 'Task Master', [34, 111, 0, 11, 43]],
      ['taskmaster-legacy', 'Task Master', [10, 30, 0, 2, 6]],
    ]) {
      const view = await world.mpl(['import', path.join(DATA, 'task-files', folder), '--yes']);
      const open = view.items.filter(({ task }) => task !== null);
      const amounts = (items, ...kinds) => kinds.map((kind) => items.filter((item) => item.kind === kind).length);
      assert.deepEqual(
        [view.format, ...amounts(view.items, 'task', 'subtask', 'checkbox'), ...amounts(open, 'task', 'subtask')],
        [format, ...expected],
      );
      assert.equal(
        view.tasks.every(({ title }) => title.startsWith('Optional: ')),
        format === 'Kiro',
      );
    }
  });

  it('go from an MPM project to a running queue', async () => {
    const world = await createWorld({
      example: false,
      files: {
        'package.json': { scripts: { test: 'node check.js', build: 'node check.js' } },
        'check.js': '',
        ...LIGHT_ONLY,
      },
    });
    cpSync(path.join(DATA, 'mpm'), world.project, { recursive: true });
    const { tasks } = await world.mpl(['import', '.', '--yes']);
    assert.equal(
      tasks.map(({ status }) => status).join(' '),
      'approved approved rejected discarded review review queued queued queued queued queued',
    );
    const queued = tasks.slice(6);
    world.cast({
      runner: errands(
        Object.fromEntries(
          queued.map(({ verification: [command] }, index) => [`\n${command}\n`, writingNote(`n${index}`)]),
        ),
      ),
    });
    const ran = await world.mpl(['autonext', '--yes', '--goal', queued[0].goal]);
    assert.deepEqual(
      ran.map(({ status }) => status),
      ['review', 'review'],
      ran.log,
    );
    assert.equal(world.git('ls-tree', '--name-only', ran[1].branch, 'n0.md', 'n2.md'), 'n0.md\nn2.md');
    const landed = await world.mpl(['approve', tasks[5].id, ...ran.map(({ id }) => id)]);
    assert.deepEqual([landed.exitCode, world.has('n2.md')], [0, true]);
  });
});
