// A night's queue: two tasks that stack, one that fails, one that is flagged and two that clash.
import { CLASHING, errands } from './errands.js';
import { change, falseClaim, latch, overwrite, report, write } from './turns.js';

export const COMMENT = 'Name the team that answers';
export const NIGHT = {
  guide: 'write a guide to signing up',
  faq: 'add common questions to the guide',
  failing: 'keep the case of addresses',
  flagged: 'loosen the check of the stored address',
  limit: 'set the limit of addresses',
  limitTest: 'test the limit of addresses',
};

/** Returns the latch that holds the failing task, and with it the queue's run. */
export function castNight(world) {
  const pause = latch(falseClaim[0]);
  world.cast({
    runner: errands({
      'the two clash': [...change('src/limit.js', '1', '2'), report({ commitSubject: 'Test the limit' })],
      [COMMENT]: [
        ...overwrite('FAQ.md', '# Questions\n\nAsk the support team.\n'),
        report({ commitSubject: 'Add the questions' }),
      ],
      [NIGHT.faq]: [write('FAQ.md', '# Questions\n\nAsk us.\n'), report({ commitSubject: 'Add the questions' })],
      [NIGHT.guide]: [write('GUIDE.md', '# Signing up\n'), report({ commitSubject: 'Add the guide' })],
      [NIGHT.failing]: falseClaim.with(0, pause),
      [NIGHT.flagged]: [
        ...change(
          'test/form.test.js',
          "assert.deepEqual([...subscribers], ['reader@example.com'])",
          'assert.equal(subscribers.size, 1)',
        ),
        report({ commitSubject: 'Loosen a check', testChanges: 'The task asks for it.' }),
      ],
      ...CLASHING,
    }),
  });
  return pause;
}
