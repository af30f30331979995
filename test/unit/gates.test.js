import assert from 'node:assert/strict';
import { pairUp } from '../../src/core/collections.ts';
import { judgeGate, verdictOf } from '../../src/core/gates.ts';
import { hunksOf } from '../../src/gates/change.ts';
import { pairProblems } from '../../src/gates/old-problems.ts';
import { sortTests } from '../../src/gates/test-sorting.ts';
import { fc } from '../support/properties.js';

const findings = fc.array(fc.constant({ message: 'x' }), { maxLength: 1 });
const evidence = fc.record({ failures: findings, flags: findings, notes: findings });
const suite = fc.uniqueArray(
  fc.record({
    suite: fc.constantFrom('a', 'b'),
    name: fc.stringMatching(/^[a-z]{1,3}$/),
    status: fc.constantFrom('passed', 'failed', 'skipped'),
  }),
  { selector: ({ name }) => name },
);
const shuffled = (items) => fc.shuffledSubarray(items, { minLength: items.length });

describe('a verdict', () => {
  it('passes a gate only if something was checked and nothing was found', () => {
    fc.assert(
      fc.property(
        fc.boolean(),
        evidence,
        (hasChecked, found) =>
          (judgeGate(hasChecked, found).status === 'passed') ===
          (hasChecked && found.failures.length + found.flags.length === 0),
      ),
    );
  });

  it('is failed by any failure, and otherwise flagged by any flag', () => {
    fc.assert(
      fc.property(fc.boolean(), evidence, fc.constantFrom('hard1', 'hard2', 'hard3'), (hasChecked, found, name) => {
        const none = judgeGate(false);
        const gates = { hard1: none, hard2: none, hard3: none, advisory: none, [name]: judgeGate(hasChecked, found) };
        return (
          verdictOf(gates) === (found.failures.length > 0 ? 'failed' : found.flags.length > 0 ? 'flagged' : 'verified')
        );
      }),
    );
  });
});

describe('comparing with the base', () => {
  it('pairs each item once', () => {
    fc.assert(
      fc.property(fc.array(fc.nat(9)), fc.array(fc.nat(9)), (before, after) => {
        const { pairs, removed, added } = pairUp(before, after, String, (item) => String(item % 2));
        assert.deepEqual([...pairs.map(([old]) => old), ...removed].sort(), before.toSorted());
        assert.deepEqual([...pairs.map(([, now]) => now), ...added].sort(), after.toSorted());
        assert.ok(removed.every((old) => added.every((now) => old % 2 !== now % 2)));
      }),
    );
  });

  it('finds nothing new in the same results, in any order', () => {
    fc.assert(
      fc.property(
        suite.chain((tests) => fc.tuple(fc.constant(tests), shuffled(tests))),
        ([before, after]) => {
          const { failing, vanished, newlySkipped, added, fixed } = sortTests([before], after, new Map());
          assert.deepEqual([failing, vanished, newlySkipped, added, fixed].flat(), []);
        },
      ),
    );
  });

  it('takes no failure for old unless that test failed on the base', () => {
    fc.assert(
      fc.property(suite, suite, (before, after) => {
        const isOld = ({ name }) => before.some((old) => old.name === name && old.status === 'failed');
        const expected = after.filter((test) => test.status === 'failed' && !isOld(test));
        assert.deepEqual(new Set(sortTests([before], after, new Map()).failing), new Set(expected));
      }),
    );
  });

  it('does not let a fixed test hide a broken one of a like name', () => {
    const run = (...statuses) => statuses.map((status, index) => ({ suite: `file ${index}`, name: 'works', status }));
    assert.equal(sortTests([run('failed', 'passed')], run('passed', 'failed'), new Map()).failing.length, 1);
  });

  it('keeps an error old wherever lines are added around it, and finds each new one', () => {
    const lines = fc.array(fc.tuple(fc.boolean(), fc.boolean()), { maxLength: 30 });
    fc.assert(
      fc.property(lines, (plan) => {
        const all = plan.map(([isNew, isBad], index) => ({ isNew, text: `${isBad ? 'bad' : 'good'} ${index}` }));
        const [oldText, newText] = [all.filter(({ isNew }) => !isNew), all].map((rows) =>
          rows.map(({ text }) => text).join('\n'),
        );
        const errorsIn = (text) =>
          text
            .split('\n')
            .flatMap((row, index) => (row.startsWith('bad') ? [{ file: 'a', line: index + 1, message: 'Bad' }] : []));
        const { added } = pairProblems(errorsIn(oldText), errorsIn(newText), [
          { path: 'a', oldText, newText, hunks: () => hunksOf(oldText, newText) },
        ]);
        assert.deepEqual(
          added,
          errorsIn(newText).filter(({ line }) => all[line - 1].isNew),
        );
      }),
    );
  });
});
