// The reports that media/hooks asks of Node's test runners.
import * as z from 'zod';
import { NAME_SEPARATOR, testCaseSchema, WHOLE_SUITE, type TestCase } from '../../core/results';
import { jsonLines } from './json-lines';

const ownSchema = testCaseSchema
  .pick({ status: true, file: true, line: true, message: true })
  .extend({ names: z.array(z.string()) });
const assertionSchema = z.object({
  ancestorTitles: z.array(z.string()),
  title: z.string(),
  status: z.string(),
  failureMessages: z.array(z.string()).nullish(),
  location: z.object({ line: z.number() }).nullish(),
});
const jestSchema = z.object({
  testResults: z.array(
    z.object({
      name: z.string(),
      status: z.string(),
      message: z.string().nullish(),
      assertionResults: z.array(assertionSchema),
    }),
  ),
});

/** From MPL's own reporters for mocha and node:test. */
export function readOwnReport(text: string): TestCase[] {
  return jsonLines(text, ownSchema).map(({ names, ...test }) => ({
    ...test,
    suite: test.file ?? '',
    name: names.join(NAME_SEPARATOR) || WHOLE_SUITE,
  }));
}

/** Jest's JSON, which Vitest writes too. */
export function readJestReport(text: string): TestCase[] {
  const files = jsonLines(text.replaceAll('\n', ''), jestSchema).flatMap(({ testResults }) => testResults);
  return files.flatMap(({ name: file, status, message, assertionResults }) => {
    const tests = assertionResults.map((test): TestCase => ({
      suite: file,
      file,
      line: test.location?.line,
      name: [...test.ancestorTitles.filter(Boolean), test.title].join(NAME_SEPARATOR),
      status: test.status === 'passed' || test.status === 'failed' ? test.status : 'skipped',
      message: test.failureMessages?.join('\n') || undefined,
    }));
    const failedAsWhole = status === 'failed' && tests.every((test) => test.status !== 'failed');
    return failedAsWhole
      ? [...tests, { suite: file, file, name: WHOLE_SUITE, status: 'failed' as const, message: message ?? undefined }]
      : tests;
  });
}
