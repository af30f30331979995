import { groupBy } from '../core/collections';
import type { Finding } from '../core/gates';
import { ownName, WHOLE_SUITE, type TestCase } from '../core/results';
import { count, oneLine } from '../core/text';
import { searchLines } from '../git/changes';
import type { Inquiry } from './inquiry';

const MAX_LOCATED = 50;

function nameTest({ name, suite, file }: TestCase): string {
  return name === WHOLE_SUITE ? `The suite ${file ?? suite}`.trim() : `The test "${oneLine(name, 160)}"`;
}

/** A finding for each test, on its line. */
export async function aboutTests(
  inquiry: Inquiry,
  tests: TestCase[],
  say: (name: string) => string,
  side: 'base' | 'change' = 'change',
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [index, test] of tests.entries()) {
    const place = index < MAX_LOCATED ? await placeOf(inquiry, test, side) : { file: test.file };
    findings.push({
      ...place,
      about: `${test.suite} ${test.name}`,
      message: say(nameTest(test)),
      detail: test.message,
    });
  }
  return findings;
}

/** One finding for each suite, however many of its tests it is about. */
export async function aboutSuites(
  inquiry: Inquiry,
  tests: TestCase[],
  say: (names: string) => string,
  side: 'base' | 'change',
): Promise<Finding[]> {
  const groups = [...groupBy(tests, ({ suite }) => suite).values()];
  const findings = await aboutTests(
    inquiry,
    groups.flatMap((group) => group.slice(0, 1)),
    (name) => name,
    side,
  );
  return findings.map((finding, index) => {
    const others = (groups[index]?.length ?? 1) - 1;
    return {
      ...finding,
      message: say(others === 0 ? finding.message : `${finding.message}, like ${count(others, 'other')} beside it,`),
    };
  });
}

/** Not every runner says where a test is, so its title is looked for. */
async function placeOf(
  { trees, repository, roleOf, ...inquiry }: Inquiry,
  test: TestCase,
  side: 'base' | 'change',
): Promise<Pick<Finding, 'file' | 'line'>> {
  const { file, line } = test;
  if (line !== undefined || test.name === WHOLE_SUITE) return { file, line };
  const titles = [ownName(test), test.name.split(' › ')[0] ?? '']
    .map((title) => title.replace(/(\[.*\]|\(\))$/, ''))
    .filter(Boolean);
  for (const title of titles) {
    if (file !== undefined) {
      const index = (await trees[side].read(file))?.split('\n').findIndex((text) => text.includes(title)) ?? -1;
      if (index >= 0) return { file, line: index + 1 };
    } else {
      const hits = await searchLines(repository.root, inquiry[side].commit, [title]);
      const hit = hits.find((found) => roleOf(found.file).kind === 'test' || found.file.endsWith('.rs'));
      if (hit) return hit;
    }
  }
  return { file };
}
