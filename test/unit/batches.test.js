import assert from 'node:assert/strict';
import { readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { addBatch } from '../../src/controller/batches.ts';
import { Controller } from '../../src/controller/controller.ts';
import { inWorkingOrder } from '../../src/core/batch.ts';
import { Queue } from '../../src/core/queue.ts';
import { fc } from '../support/properties.js';
import { createWorld } from '../support/world.js';

const task = (key, fields) => ({ key, text: `Do ${key}`, after: [], acceptance: [], verification: [], ...fields });
const batchOf = (...tasks) => ({ source: 'a plan', tasks });

describe('a batch', () => {
  let world, controller;
  const titles = async () => (await controller.list()).map(({ title }) => title.slice(3)).join(' ');
  beforeEach(async () => {
    world = await createWorld({ example: false });
    controller = await Controller.open(world.project);
  });

  it('adds its goals, and puts a task after a later one of its goal that it needs', async () => {
    const old = await controller.add({ text: 'Do old' });
    const { added } = await addBatch(
      controller,
      batchOf(
        task('a', { goal: 'Export', after: ['b', old.spec.id] }),
        task('b', { goal: 'export', acceptance: [' It works '] }),
        task('c', { goal: 'Admin', milestone: 'Later' }),
      ),
    );
    assert.equal(await titles(), 'old b a c');
    assert.deepEqual(added[1].after, [added[0].id, old.spec.id]);
    assert.equal(new Queue(await controller.list()).findCycle(), undefined);
    assert.deepEqual((await controller.show(added[0].id)).spec.acceptance, ['It works']);
    assert.deepEqual(await controller.roadmap.read(), [
      { id: 'milestone-1', name: 'Milestone 1', goals: [{ id: 'export', name: 'Export' }] },
      { id: 'later', name: 'Later', goals: [{ id: 'admin', name: 'Admin' }] },
    ]);
  });

  it('stores nothing if any task is at fault', async () => {
    for (const [faulty, message] of [
      [[task('b', { after: ['c'] }), task('c', { after: ['b'] })], /cycle: "Do b" needs "Do c" needs "Do b"/],
      [[task('b', { after: ['z'] })], /"Do b": It needs "z"/],
      [[task('a')], /Two tasks have the key "a"/],
      [[task('b', { text: ' ' })], /"b": The task is empty/],
      [[task('b', { acceptance: ['x'.repeat(2001)] })], /2000 characters/],
    ])
      await assert.rejects(addBatch(controller, batchOf(task('a', { goal: 'G' }), ...faulty)), message);
    assert.equal(await titles(), '');
    assert.ok(!world.has('.mpl'));
  });

  it('adds a key once, also from two callers at once, and lets a later batch need it', async () => {
    const batch = batchOf(task('a', { goal: 'G' }), task('b'));
    const results = await Promise.all([addBatch(controller, batch), addBatch(controller, batch)]);
    assert.deepEqual(results.map(({ known }) => known).sort(), [0, 2]);
    const { added } = await addBatch(controller, batchOf(task('b'), task('c', { after: ['a'] })));
    assert.deepEqual(added[0].after, [(await controller.list())[0].id]);
    await addBatch(controller, { source: 'another', tasks: [task('a')] });
    assert.equal(await titles(), 'a b c a');
  });

  it('is finished by the next reader when its writer stopped midway', async () => {
    const { layout } = controller;
    const batch = batchOf(task('a'), task('b'), task('c'));
    const { added } = await addBatch(controller, batch);
    const folder = path.join(layout.records, 'batches');
    renameSync(path.join(folder, readdirSync(folder)[0]), path.join(folder, 'pending.jsonl'));
    rmSync(layout.queue);
    rmSync(layout.task(added[2].id), { recursive: true });
    writeFileSync(layout.journal(added[1].id), '{"v":1,');
    assert.deepEqual(await controller.list(), added);
    assert.equal((await addBatch(controller, batch)).known, 3);
  });

  it('keeps its order in a rebuilt queue, and its tasks when their journals never reached the disk', async () => {
    const keys = [...'qwertyuiop'];
    const { added } = await addBatch(controller, batchOf(...keys.map((key) => task(key))));
    writeFileSync(controller.layout.journal(added[0].id), '');
    rmSync(controller.layout.queue);
    assert.equal(await titles(), keys.join(' '));
    await controller.discard(added[0].id);
    assert.equal((await controller.show(added[0].id)).status, 'discarded');
  });
});

describe('the order of a batch', () => {
  it('has each task after what it needs, and is the given one where that will do', () => {
    const row = fc.record({
      rank: fc.nat(),
      needs: fc.array(fc.nat(), { maxLength: 3 }),
      goal: fc.constantFrom('x', 'y'),
    });
    fc.assert(
      fc.property(fc.array(row), (rows) => {
        const tasks = rows.map(({ rank, needs, goal }, index) => {
          const after = needs.map((need) => need % rows.length).filter((other) => rows[other].rank < rank);
          return task(`${index}`, { goal, after: after.map(String) });
        });
        const sorted = inWorkingOrder(tasks);
        const keys = sorted.map(({ key }) => key);
        assert.equal(new Set(keys).size, tasks.length);
        for (const { key, after } of tasks) assert.ok(after.every((need) => keys.indexOf(need) < keys.indexOf(key)));
        assert.deepEqual(inWorkingOrder(sorted), sorted);
      }),
    );
  });
});
