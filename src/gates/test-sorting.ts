// Sorts each test by what it did on the base and on the change. It runs nothing.
import { pairUp } from '../core/collections';
import { ownName, WHOLE_SUITE, type TestCase } from '../core/results';

export interface SortedTests {
  passing: TestCase[];
  /** They passed on the base, or are new, and fail. */
  failing: TestCase[];
  alreadyFailing: TestCase[];
  fixed: TestCase[];
  /** They gave both results on the base. */
  flakyOnBase: TestCase[];
  /** They were skipped on the base too. */
  skipped: TestCase[];
  /** They passed on the base, or are new, and are skipped. */
  newlySkipped: TestCase[];
  vanished: TestCase[];
  added: TestCase[];
}

export function idOf({ suite, name }: TestCase): string {
  return `${suite}\n${name}`;
}

/** `baseRuns` are the results of one command on the base. `renamed` gives tests' new titles. */
export function sortTests(
  baseRuns: TestCase[][],
  tests: TestCase[],
  renamed: ReadonlyMap<string, string>,
): SortedTests {
  const [before = [], ...again] = baseRuns;
  const unsteady = new Set(
    again.flatMap((run) =>
      pairUp(before, run, idOf).pairs.flatMap(([one, other]) => (one.status === other.status ? [] : [one])),
    ),
  );
  const isWhole = ({ name }: TestCase): boolean => name === WHOLE_SUITE;
  const title = (test: TestCase, side: string): string | undefined =>
    isWhole(test) ? undefined : (side === 'before' && renamed.get(ownName(test))) || ownName(test);
  const { pairs, removed, added } = pairUp(
    before,
    tests,
    // Tests that share a name are told apart by their result first, so that one more of them shifts nothing.
    (test) => `${idOf(test)} ${test.status}`,
    idOf,
    (test) => (isWhole(test) ? undefined : test.name),
    (test, side) => title(test, side) && `${test.suite} ${title(test, side)}`,
    title,
    // A name may hold a version, a time or a port.
    (test) => idOf(test).replace(/\d+/g, '#'),
  );

  const sorted: SortedTests = {
    passing: [],
    failing: [],
    alreadyFailing: [],
    fixed: [],
    flakyOnBase: [],
    skipped: [],
    newlySkipped: [],
    vanished: [],
    added: [],
  };
  for (const [old, test] of pairs) {
    const wasFailing = old.status === 'failed';
    if (test.status === 'skipped') sorted[old.status === 'skipped' ? 'skipped' : 'newlySkipped'].push(test);
    else if (unsteady.has(old)) sorted.flakyOnBase.push(test);
    // Only a failure under the very same name is an old one.
    else if (test.status === 'failed')
      sorted[wasFailing && title(old, 'before') === title(test, 'after') ? 'alreadyFailing' : 'failing'].push(test);
    else sorted[wasFailing ? 'fixed' : 'passing'].push(test);
  }
  for (const test of added)
    sorted[({ passed: 'added', failed: 'failing', skipped: 'newlySkipped' } as const)[test.status]].push(test);
  // A file that did not load on the base has no entry of its own once it does.
  const reported = new Set(tests.map(({ suite }) => suite));
  sorted.vanished = removed.filter(
    (test) => test.status !== 'skipped' && !(isWhole(test) && (test.status === 'failed' || reported.has(test.suite))),
  );
  return sorted;
}
