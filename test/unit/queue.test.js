import assert from 'node:assert/strict';
import { Queue } from '../../src/core/queue.ts';
import { progressOf, slugOf } from '../../src/core/roadmap.ts';
import { newTask, summarize } from '../../src/core/state.ts';
import { ON_ITS_OWN } from '../../src/core/task.ts';
import { moved } from '../../src/store/queue.ts';
import { parseRoadmap } from '../../src/store/roadmap.ts';
import { fc } from '../support/properties.js';

const taskOf = (id, fields) => ({
  ...summarize(newTask({ ...ON_ITS_OWN, id, title: id, prompt: id, target: 'main', folder: '' }, '2030')),
  ...fields,
});
const goal = fc.constantFrom(null, 'one', 'two');
/** Tasks that need only earlier ones. */
const forwards = fc
  .array(fc.record({ needs: fc.array(fc.nat(), { maxLength: 2 }), goal, toJudge: fc.nat(3) }), { minLength: 1 })
  .map((rows) =>
    rows.map(({ needs, ...fields }, index) =>
      taskOf(`t${index}`, { ...fields, after: index === 0 ? [] : needs.map((other) => `t${other % index}`) }),
    ),
  );

describe('the rules of the queue', () => {
  it('get every task to review, each after all that it needs, where there is no cycle', () => {
    fc.assert(
      fc.property(forwards, (tasks) => {
        assert.equal(new Queue(tasks).findCycle(), undefined);
        for (let left = tasks.length; left > 0; left--) {
          const queue = new Queue(tasks);
          const place = tasks.findLastIndex((task) => task.status === 'queued' && !queue.blockerOf(task));
          const { after, goal: own } = tasks[place];
          const needed = tasks.slice(0, place).filter((task) => after.includes(task.id) || (own && task.goal === own));
          assert.ok(needed.every(({ status }) => status === 'review'));
          const stackedOn = queue.stackOf(tasks[place]).map(({ id }) => id);
          tasks = tasks.with(place, { ...tasks[place], status: 'review', branch: 'b', stackedOn });
        }
        const order = new Queue(tasks).forReview().map(({ id }) => id);
        assert.equal(order.length, tasks.length);
        for (const { id, stackedOn } of tasks)
          assert.ok(stackedOn.every((under) => order.indexOf(under) < order.indexOf(id)));
      }),
    );
  });

  it('find a cycle, however long', () => {
    const chain = Array.from({ length: 20_000 }, (_, index) => taskOf(`t${index}`, { goal: 'one' }));
    assert.equal(new Queue(chain.with(0, { ...chain[0], after: ['t19999'] })).findCycle().length, 20_001);
  });

  it('keep every task when one is moved', () => {
    fc.assert(
      fc.property(fc.uniqueArray(fc.string(), { minLength: 2 }), fc.nat(), fc.nat(), (ids, from, to) => {
        const [id, before] = [ids[from % ids.length], ids[to % ids.length]];
        const result = moved(ids, String, id, before);
        assert.deepEqual(result.toSorted(), ids.toSorted());
        assert.equal(result.indexOf(before) - result.indexOf(id), id === before ? 0 : 1);
      }),
    );
  });

  it('count each live task once', () => {
    const roadmap = parseRoadmap('milestones:\n  - name: M\n    goals: [one]');
    const status = fc.constantFrom('queued', 'review', 'approved', 'rejected', 'discarded');
    fc.assert(
      fc.property(fc.array(fc.record({ status, goal })), (rows) => {
        const { milestones, other } = progressOf(
          roadmap,
          rows.map((row, index) => taskOf(`t${index}`, row)),
        );
        assert.equal(milestones[0].total + other.total, rows.filter((row) => !/rej|disc/.test(row.status)).length);
      }),
    );
  });
});

describe('a roadmap', () => {
  it('is read, or refused by name, whatever is in it', () => {
    const line = fc.constantFrom(
      'milestones:',
      '- name: A',
      '  goals:',
      '  - B',
      '  id: x',
      '- [',
      '# c',
      '',
      '1',
      '- &a x',
      '- *a',
      '- *b',
    );
    fc.assert(
      fc.property(fc.array(line), (lines) => {
        try {
          for (const { id, goals } of parseRoadmap(lines.join('\n'))) assert.ok(id && Array.isArray(goals));
        } catch (error) {
          assert.match(error.message, /roadmap\.yaml is broken/);
        }
      }),
    );
  });

  it('gives any name an id that cannot be taken for a place', () => {
    fc.assert(fc.property(fc.string({ unit: 'grapheme' }), (name) => assert.doesNotMatch(slugOf(name), /^[\d.]*$|\s/)));
  });
});
