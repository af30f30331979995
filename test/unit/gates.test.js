import fc from 'fast-check';
import { judgeGate, verdictOf } from '../../src/core/gates.ts';

const findings = fc.array(fc.constant({ message: 'x' }), { maxLength: 1 });
const evidence = fc.tuple(
  fc.array(fc.record({ outcome: fc.constantFrom('passed', 'passed', 'failed', 'timed-out') }), { maxLength: 2 }),
  findings,
  findings,
);

describe('a verdict', () => {
  it('passes a gate only if something ran and all of it passed', () => {
    fc.assert(
      fc.property(evidence, ([checks, failures, flags]) => {
        const isClean =
          checks.length > 0 &&
          checks.every(({ outcome }) => outcome === 'passed') &&
          failures.length + flags.length === 0;
        return (judgeGate(checks, failures, flags).status === 'passed') === isClean;
      }),
    );
  });

  it('is failed by any failure, and otherwise flagged by any flag', () => {
    fc.assert(
      fc.property(evidence, fc.constantFrom('hard1', 'hard2', 'hard3'), ([checks, failures, flags], name) => {
        const none = judgeGate([]);
        const gates = {
          hard1: none,
          hard2: none,
          hard3: none,
          advisory: none,
          [name]: judgeGate(checks, failures, flags),
        };
        const hasFailed = failures.length > 0 || checks.some(({ outcome }) => outcome !== 'passed');
        return verdictOf(gates) === (hasFailed ? 'failed' : flags.length > 0 ? 'flagged' : 'verified');
      }),
    );
  });
});
