// A night's limits, and each of Claude's faults, with the real Claude Code.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { CLAUDE } from '../support/environment.js';
import { addNotes, errands, writingNote } from '../support/errands.js';
import { eventually } from '../support/eventually.js';
import { BAD_KEY, CUT, NO_CREDIT, OVERLOADED, SILENT, TOO_LONG, usageLimit } from '../support/faults.js';
import { bash, change, falseClaim, latch, LIGHT_ONLY, reply, report, TASK, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const configured = (config) => createWorld({ files: { '.mpl/config.json': config } });
const costly = (turn, tokens) => ({ ...turn, usage: { input_tokens: tokens } });
const statuses = async (world) => (await world.mpl(['list'])).map(({ status }) => status);
const oneAtATime = { parallelism: { max_phase_workers: 1 } };
const onPosix = process.platform === 'win32' ? it.skip : it;
/** Left alone, Claude Code tries ten times in three minutes before MPL hears of a fault. */
const impatient = (world) => (Object.assign(world.env, { CLAUDE_CODE_MAX_RETRIES: '1' }), world);
/** With a subscriber's token, Claude Code reports when a limit resets. */
const SUBSCRIBER = { ANTHROPIC_API_KEY: undefined, CLAUDE_CODE_OAUTH_TOKEN: 'not-a-real-token' };

describe("A task's limits", () => {
  for (const [kind, config, words] of [
    ['tokens', { max_total_tokens: 50_000 }, /limit of 50,000 tokens/],
    ['cost', { limits: { task_cost_usd: 0.05 } }, /limit of \$0.05/],
  ])
    it(`pause it at a checkpoint for ${kind}, and only a person takes it past them`, async () => {
      const world = await configured(config);
      const task = await world.run([write('a.md', 'a'), costly(write('b.md', 'b'), 60_000), latch(report())]);
      assert.deepEqual([task.status, task.waitsOn, task.exitCode], ['waiting', 'limit', 3]);
      assert.match(task.message, words);
      assert.equal(world.git('show', `${task.branch}:a.md`), 'a');
      assert.deepEqual(await world.mpl(['autonext', '--yes']), []);
      world.play([report()]);
      assert.equal((await world.mpl(['resume'])).status, 'review');
    });

  it('keep a report that has been paid for', async () => {
    const world = await configured({ max_total_tokens: 50_000 });
    assert.equal((await world.run([write('a.md', 'a'), costly(report(), 60_000)])).status, 'review');
  });

  it('count time across a kill', async () => {
    const world = await configured({ limits: { task_minutes: 0.2 } });
    const pause = latch(report());
    world.script = () => pause;
    const first = world.spawn(['run', TASK]);
    await pause.reached;
    const [{ id }] = await world.mpl(['list']);
    const ticks = () => world.read(`.git/mpl/tasks/${id}/journal.jsonl`).split('"worked"').length - 1;
    await eventually(() => ticks() >= 5);
    first.kill('SIGKILL');
    await first;
    assert.match((await world.mpl(['resume'])).message, /limit of 0.2 minutes/);
    assert.ok(ticks() <= 10);
  });

  it("end a session's command that hangs", async () => {
    const world = await createWorld({
      files: { '.mpl/config.json': { limits: { command_seconds: 2 } }, 'hang.js': 'setInterval(() => {}, 1000);\n' },
    });
    const hanging = bash('node hang.js');
    hanging.tools[0].input.timeout = 3_600_000;
    assert.equal((await world.run([hanging, write('a.md', 'a'), report()], ['--yes'])).status, 'review');
    assert.match(world.requests[1].latest, /timed out/i);
  });

  it('cap one failure that repeats, across restarts', async () => {
    const world = await createWorld({ files: LIGHT_ONLY });
    const pause = latch(report());
    world.play(falseClaim.with(4, pause));
    const first = world.spawn(['run', TASK]);
    await pause.reached;
    first.kill('SIGKILL');
    await first;
    world.script = () => report();
    const before = world.requests.length;
    assert.equal((await world.mpl(['resume'])).status, 'failed');
    assert.ok(world.requests.slice(before).filter(({ job }) => job === 'runner').length <= 2);
  });
});

describe("A queue run's limits", () => {
  it('count tokens across a kill, pause, and go on with resume', async () => {
    const world = await configured(oneAtATime);
    const pause = latch(report());
    const dear = (name) => [costly(writingNote(name)[0], 40_000), report()];
    world.script = errands({ 'note a': dear('a'), 'note b': [pause] });
    await addNotes(world, ['a', 'b', 'c']);
    const first = world.spawn(['autonext', '--yes', '--max-tokens', '70000']);
    await pause.reached;
    first.kill('SIGKILL');
    await first;
    assert.equal((await world.mpl(['report'])).ending, 'interrupted');

    world.script = errands({ 'note b': [dear('b')[0], latch(report())] });
    const second = await world.spawn(['autonext', '--yes']);
    assert.match(second.stderr, /goes on\. It has used 40\.\dK tokens/);
    assert.match(second.stdout, /Paused at a limit[^]*limit of 70,000 tokens[^]*mpl resume/);
    assert.deepEqual([second.exitCode, ...(await statuses(world))], [3, 'review', 'waiting', 'queued']);

    world.script = errands({ 'note b': [report()] });
    assert.equal((await world.mpl(['resume'])).ran.length, 2);
    assert.deepEqual(await statuses(world), ['review', 'review', 'review']);
  });

  it('honour a stop time', async () => {
    const world = await configured(oneAtATime);
    world.script = errands({ 'note a': [write('a.md', 'a'), latch(report())] });
    await addNotes(world, ['a', 'b']);
    assert.match((await world.mpl(['autonext', '--until', '7'])).error, /"7" is not a time/);
    const [task] = await world.mpl(['autonext', '--yes', '--until', new Date(Date.now() + 12_000).toISOString()]);
    assert.match(task.message, /reached its stop time/);
    assert.deepEqual(await statuses(world), ['waiting', 'queued']);
  });
});

describe("Claude's faults", () => {
  it('make all work wait for a usage limit to reset, across a kill, and use no attempt', async () => {
    const world = await createWorld();
    Object.assign(world.env, SUBSCRIBER);
    let refusal;
    const resetsAt = () => Number(refusal.headers['anthropic-ratelimit-unified-reset']) * 1000;
    const work = errands();
    const times = [];
    world.script = (request) => (
      times.push(Date.now()),
      (refusal ??= usageLimit(20)),
      Date.now() < resetsAt() ? refusal : work(request)
    );
    await addNotes(world, ['a', 'b']);
    const first = world.spawn(['autonext', '--yes']);
    await eventually(async () => (await world.mpl(['list'])).every(({ waitsOn }) => waitsOn === 'claude'));
    first.kill('SIGKILL');
    await first;
    const refused = times.length;
    const ran = await world.mpl(['autonext', '--yes']);
    assert.match(ran.log, /Work goes on by itself at \d\d:\d\d/);
    assert.deepEqual(
      ran.map(({ status, fixLoops }) => [status, fixLoops]),
      [
        ['review', 0],
        ['review', 0],
      ],
    );
    assert.ok(times.slice(refused).every((time) => time >= resetsAt()));
  });

  it('are waited out where no reset is named, until a person says to try', async () => {
    const world = await createWorld();
    const running = world.run([usageLimit(3600)]);
    await eventually(async () => (await world.mpl(['list']))[0]?.waitsOn === 'claude');
    world.play(writingNote('a'));
    await world.mpl(['resume', '--now']);
    const task = await running;
    assert.match(task.log, /MPL tries again at/);
    assert.equal(task.status, 'review');
  });

  for (const [name, fault, words] of [
    ['a bad key', BAD_KEY, /key was refused/g],
    ['no credit', NO_CREDIT, /cannot be billed/g],
  ])
    it(`stop the queue at once for ${name}, with one message`, async () => {
      const world = await createWorld();
      world.script = () => fault;
      await addNotes(world, ['a', 'b', 'c', 'd', 'e']);
      const { all, exitCode } = await world.spawn(['autonext', '--yes'], { all: true });
      assert.deepEqual([exitCode, all.match(words)?.length], [2, 1], all);
      assert.deepEqual((await statuses(world)).slice(3), ['queued', 'queued']);
      world.script = errands();
      assert.deepEqual(
        (await world.mpl(['resume'])).ran.map(({ status, fixLoops }) => [status, fixLoops]),
        Array(5).fill(['review', 0]),
      );
    });

  for (const [name, fault] of [
    ['overload', OVERLOADED],
    ['silence', SILENT],
  ])
    it(`are retried in a fresh session after ${name}`, async () => {
      const world = impatient(await configured({ limits: fault === SILENT ? { silence_seconds: 5 } : {} }));
      world.play([write('a.md', 'a'), fault], [report()]);
      const task = await world.mpl(['run', TASK]);
      assert.deepEqual([task.status, task.fixLoops, task.files.length], ['review', 0, 1]);
    });

  it("leave a cut stream to Claude Code's own retry", async () => {
    const world = await createWorld();
    const turns = [CUT, CUT];
    world.script = ({ turn }) => turns.shift() ?? writingNote('a')[turn];
    assert.equal((await world.mpl(['run', TASK])).status, 'review');
  });

  it('wait once Claude Code has given up on a lasting 429, and park once it has on a stream that is always cut', async () => {
    const world = impatient(await createWorld());
    world.script = () => CUT;
    const cut = await world.mpl(['run', TASK]);
    assert.deepEqual([cut.waitsOn, cut.fixLoops, world.sessionsOf('runner').at(-1).session], ['environment', 0, 2]);
    world.script = () => ({ ...usageLimit(0), headers: { 'retry-after': '1' } });
    const limited = world.mpl(['resume']);
    await eventually(async () => /usage limit.*tries again at/.test((await world.mpl(['show', cut.id])).message));
    await world.mpl(['cancel', cut.id]);
    assert.equal((await limited).status, 'cancelled');
  });

  it('park one task that keeps meeting them, and the others go on', async () => {
    const world = impatient(await createWorld({ files: LIGHT_ONLY }));
    world.script = errands({ 'note a': [OVERLOADED], 'note b': [TOO_LONG, TOO_LONG, TOO_LONG] });
    await addNotes(world, ['a', 'b', 'c']);
    await world.mpl(['autonext', '--yes']);
    assert.deepEqual(await statuses(world), ['waiting', 'failed', 'review']);
  });

  it('pause the queue in an outage, instead of parking every task', async () => {
    const world = impatient(await createWorld());
    world.script = () => OVERLOADED;
    await addNotes(world, ['a', 'b', 'c', 'd', 'e', 'f']);
    const running = world.spawn(['autonext', '--yes']);
    let log = '';
    running.stderr.on('data', (text) => (log += text));
    await eventually(() => log.includes('out of reach'), 90_000);
    world.script = errands();
    await running;
    assert.deepEqual(await statuses(world), Array(6).fill('review'));
  }).timeout(240_000);

  onPosix('do not include a sleep', async () => {
    const world = await configured({ limits: { silence_seconds: 4, task_minutes: 0.5 } });
    const pause = latch(write('a.md', 'a'));
    world.play([pause, report()]);
    const running = world.spawn(['run', TASK]);
    await pause.reached;
    running.kill('SIGSTOP');
    await delay(6000);
    running.kill('SIGCONT');
    await delay(500);
    pause.release();
    assert.equal((await running).exitCode, 0);
    assert.equal(world.sessionsOf('runner').length, 1);
  });

  onPosix('end a Claude that stays alive after its result', async () => {
    const world = await createWorld();
    const stubborn = path.join(world.folder, 'stubborn');
    world.write({
      [stubborn]: `#!/bin/sh\ntrap '' TERM\necho $$ > "$0.pid"\n"${CLAUDE}" "$@"\nwhile :; do sleep 1; done\n`,
    });
    world.env.MPL_CLAUDE_PATH = stubborn;
    assert.equal((await world.run(writingNote('a'))).status, 'review');
    assert.throws(() => process.kill(Number(world.read(`${stubborn}.pid`)), 0), /ESRCH/);
  });
});

describe('A night', () => {
  onPosix('goes on in the background, keeps the computer awake, and stops when it is told to', async () => {
    const world = await configured(oneAtATime);
    const bin = path.join(world.folder, 'bin');
    const standIn = '#!/bin/sh\n: > "$0.awake"\ncat\nrm "$0.awake"\n';
    const name = process.platform === 'darwin' ? 'caffeinate' : 'systemd-inhibit';
    world.write({ [path.join(bin, name)]: standIn });
    world.env.PATH = bin + path.delimiter + world.env.PATH;
    const pause = latch(report());
    world.script = errands({ 'note b': [write('b.md', 'b'), pause] });
    await addNotes(world, ['a', 'b']);
    assert.match((await world.mpl(['autonext', '--background', '--goal', 'nothing'])).error, /no goal "nothing"/);
    assert.equal((await world.mpl(['autonext', '--background'])).exitCode, 0);
    await pause.reached;
    assert.equal((await world.mpl(['report'])).ending, 'running');
    assert.ok(existsSync(path.join(bin, `${name}.awake`)));
    assert.deepEqual(await world.mpl(['stop']), { stopped: 1 });
    assert.deepEqual(await statuses(world), ['review', 'waiting']);
    await eventually(() => !existsSync(path.join(bin, `${name}.awake`)));
  });

  it('adds a button with no question, one runner and no new tracked file', async () => {
    const world = await createWorld({ files: { 'nav.html': '<nav></nav>\n' } });
    world.cast({ scout: [reply({ files: ['nav.html'], changesContract: false })] });
    world.play([...change('nav.html', '<nav>', '<nav><button>Help</button>'), report()]);
    const task = await world.mpl(['run', 'add a help button to the nav bar']);
    assert.deepEqual([task.status, task.files.map((file) => file.path), task.answers], ['review', ['nav.html'], []]);
    assert.deepEqual(
      [...new Set(world.requests.map(({ job, session }) => `${job} ${session}`))],
      ['scout 0', 'runner 0'],
    );
    assert.equal(world.git('status', '--porcelain'), '');
  });
});
