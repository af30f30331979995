// Two queue runs share a long queue. One is killed again and again, and the other's memory is watched all the way.
// MPL_SOAK_TASKS, MPL_SOAK_SEED and MPL_SOAK_MINUTES change its size, its draws and its bound.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { execa } from 'execa';
import { Controller } from '../../src/controller/controller.ts';
import { groupBy } from '../../src/core/collections.ts';
import { clearUsageWait } from '../../src/store/usage-limit.ts';
import { journalOf } from '../support/crashes.js';
import { CUT, OVERLOADED, usageLimit } from '../support/faults.js';
import { assertNoProcessLeft } from '../support/processes.js';
import { fc } from '../support/properties.js';
import { bash, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const TASKS = Number(process.env.MPL_SOAK_TASKS ?? 200);
const MINUTES = Number(process.env.MPL_SOAK_MINUTES ?? 40);
const KILLS = Math.ceil(TASKS / 4);
const MAX_MEGABYTES = 300;
const POOL_BOUNDS = { work: 8, plain: 6, gate: 10 };
const SERVER_ERROR = { status: 500, error: { type: 'api_error', message: 'Internal server error' } };

const seed = Number(process.env.MPL_SOAK_SEED ?? 1);
const draws = fc.sample(fc.noBias(fc.integer({ min: 0, max: 9999 })), { seed, numRuns: 50_000 });
const random = () => draws[draws.push(draws.shift()) - 1] / 10_000;

/** One test for each file of parts/. A part that says "hang" starts a server in a group of its own, and never ends. */
const CHECK = `const fs = require('fs');
const parts = fs.readdirSync('parts').map((name) => [name, fs.readFileSync('parts/' + name, 'utf8')]);
if (parts.some(([, text]) => text === 'hang')) {
  require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 600000)'], { detached: true, stdio: 'ignore' });
} else {
  parts.forEach(([name, text], index) => console.log((text === 'good' ? 'ok ' : 'not ok ') + (index + 1) + ' - ' + name));
  console.log('1..' + parts.length);
  process.exitCode = parts.every(([, text]) => text === 'good') ? 0 : 1;
}`;

describe('a night of faults and kills', () => {
  it('loses no task, runs none twice at once, verifies none wrongly and leaves nothing behind', async function () {
    this.timeout((MINUTES + 5) * 60_000);
    const deadline = Date.now() + MINUTES * 60_000;
    const world = await createWorld({
      example: false,
      files: {
        'check.js': CHECK,
        'parts/first.txt': 'good',
        '.mpl/config.json': {
          hat: { max_level: 'light' },
          checks: { test: { run: 'node check.js', timeoutSeconds: 15 } },
        },
      },
    });
    const controller = await Controller.open(world.project);
    const kinds = new Map();
    for (let number = 0; number < TASKS; number++) {
      const { spec } = await controller.add({ text: `add part ${number}`, hat: 'light' });
      kinds.set(spec.id, number % 20 === 3 ? 'hang' : number % 10 === 6 ? 'broken' : 'good');
    }
    const figures = { tasks: TASKS, kills: 0, faults: 0, queueRuns: 0, megabytes: 0, worktrees: {} };
    const idOf = ({ prompt }) => /task=(\w+)/.exec(prompt)[1];
    world.cast({
      runner(request) {
        const id = idOf(request);
        if (random() < 0.06) {
          figures.faults++;
          return [OVERLOADED, OVERLOADED, SERVER_ERROR, CUT, CUT, usageLimit(2)][Math.floor(random() * 6)];
        }
        const runsCheck = kinds.get(id) === 'good' && id.charCodeAt(5) % 4 === 0;
        const turns = [write(`parts/${id}.txt`, kinds.get(id)), ...(runsCheck ? [bash('node check.js')] : [])];
        return turns[request.turn] ?? report();
      },
    });

    const running = new Set();
    const problems = [];
    const isOpen = ({ status }) => status !== 'review' && status !== 'failed';
    const goesOn = async () => Date.now() < deadline && (await controller.list()).some(isOpen);
    const sessionsBegun = () => new Set(world.requests.filter(({ job }) => job === 'runner').map(idOf)).size;
    const leftOver = [];
    async function keepRunning(isKilled) {
      while (await goesOn()) {
        const tag = `${world.folder} run ${++figures.queueRuns}.`;
        const run = world.spawn(['autonext', '--yes', '--json'], { env: { ...world.env, SOAK_RUN: tag } });
        running.add(run);
        const ended = run.then(() => running.delete(run));
        const startedAt = Date.now();
        const isDue = () =>
          isKilled &&
          figures.kills < KILLS &&
          Date.now() - startedAt > 2000 &&
          sessionsBegun() >= (0.85 * TASKS * (figures.kills + 1)) / KILLS;
        while (running.has(run) && Date.now() < deadline && !isDue()) await delay(100);
        await Promise.race([ended, delay(random() * 2000)]);
        if (running.has(run) && run.kill('SIGKILL')) figures.kills++;
        const { stdout, signal, stderr } = await run;
        if (!signal && (stdout === '' || JSON.parse(stdout).error)) problems.push(stderr.slice(-1000));
        leftOver.push(assertNoProcessLeft(world, tag).catch(({ message }) => problems.push(message)));
        if (!signal) await delay(1000);
      }
    }
    async function measure() {
      const pids = [...running].map(({ pid }) => pid).join();
      const { stdout } = await execa('ps', ['-o', 'rss=', '-p', pids], { reject: false, lines: true });
      figures.megabytes = Math.max(figures.megabytes, ...stdout.map((kilobytes) => Math.round(kilobytes / 1024)));
    }
    const startedAt = Date.now();
    const measuring = setInterval(measure, 500);
    // On an API key no reset is named, so MPL would wait for minutes. This is what `mpl resume --now` does.
    const hurrying = setInterval(() => clearUsageWait(controller.layout), 4000);
    await Promise.all([keepRunning(false), keepRunning(true)]).finally(() =>
      [measuring, hurrying].forEach(clearInterval),
    );
    await Promise.all(leftOver);

    const tasks = await world.mpl(['list', '--all']);
    const pools = path.join(world.env.MPL_HOME, 'worktrees');
    const pooled = readdirSync(path.join(pools, readdirSync(pools)[0])).filter((name) => !name.includes('.'));
    for (const [use, folders] of groupBy(pooled, (name) => name.split('-')[0])) figures.worktrees[use] = folders.length;
    const endings = groupBy(tasks, ({ id, status, verdict }) => `${kinds.get(id)} ${verdict ?? status}`);
    console.log({
      ...figures,
      minutes: Math.round((Date.now() - startedAt) / 6000) / 10,
      cutOffTasks: tasks.filter(({ id }) => wasCutOff(journalOf(world, id))).length,
      endings: Object.fromEntries([...endings].map(([ending, { length }]) => [ending, length])),
    });

    assert.deepEqual(problems, []);
    assert.deepEqual(
      tasks.map(({ id }) => id),
      [...kinds.keys()],
    );
    assert.deepEqual(tasks.filter(isOpen), [], `They were not done in ${MINUTES} minutes.`);
    for (const { id, verdict, branch } of tasks) {
      const journal = journalOf(world, id);
      const { stop } = journal.findLast(({ type }) => type === 'stopped');
      // The run that is killed takes up what it lost first, so kills can use up one step's restarts.
      const isGood = kinds.get(id) === 'good' && !/cut off 4 times/.test(stop.message);
      assert.equal(verdict, isGood ? 'verified' : 'failed', `${id}: ${JSON.stringify(stop)}`);
      if (verdict === 'verified') {
        assert.equal(world.git('diff', '--name-only', 'main', branch), `parts/${id}.txt`);
        assert.equal(world.git('show', `${branch}:parts/${id}.txt`), 'good');
      }
      const finished = journal.filter(({ type }) => type === 'step-finished').map(({ key }) => key);
      assert.deepEqual(finished, [...new Set(finished)], `${id} did a step twice.`);
      // Two sessions at once would take turns at the model.
      const sessions = world.requests
        .filter((request) => request.job === 'runner' && idOf(request) === id)
        .map(({ session }) => session);
      assert.deepEqual(
        sessions,
        sessions.toSorted((one, other) => one - other),
        `${id} had two sessions at once.`,
      );
    }
    assert.equal(figures.kills, KILLS);
    assert.ok(figures.megabytes > 0 && figures.megabytes < MAX_MEGABYTES);
    for (const [use, folders] of Object.entries(figures.worktrees)) assert.ok(folders <= POOL_BOUNDS[use], use);
    assert.equal(world.git('status', '--porcelain'), '');
    await assertNoProcessLeft(world);
  });
});

function wasCutOff(journal) {
  const counted = (wanted) => journal.filter(({ type }) => type === wanted).length;
  return counted('run-started') > counted('stopped');
}
