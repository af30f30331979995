// What a check's run shows, whichever tool made it.
import * as z from 'zod';

/** An error of a compiler or a linter. */
const problemSchema = z.object({ file: z.string(), line: z.number().optional(), message: z.string() });
export type Problem = z.infer<typeof problemSchema>;

export const testCaseSchema = z.object({
  /** What tells apart tests of the same name: a file, a package or a class. */
  suite: z.string(),
  /** With the names of the groups around it, joined by NAME_SEPARATOR. */
  name: z.string(),
  status: z.enum(['passed', 'failed', 'skipped']),
  file: z.string().optional(),
  line: z.number().optional(),
  message: z.string().optional(),
});
export type TestCase = z.infer<typeof testCaseSchema>;

export const NAME_SEPARATOR = ' › ';
/** The name under which a suite is reported when it fails as a whole, as by not loading. */
export const WHOLE_SUITE = '(the whole file)';

export const observationSchema = z.object({
  exitCode: z.number().nullable(),
  timedOut: z.boolean(),
  durationMs: z.number(),
  output: z.string(),
  problems: z.array(problemSchema),
  /** Null where the tool gave no result test by test. */
  tests: z.array(testCaseSchema).nullable(),
});
export type Observation = z.infer<typeof observationSchema>;

export function succeeded({ exitCode, timedOut }: Observation): boolean {
  return exitCode === 0 && !timedOut;
}

export function failingTests({ tests }: Observation): TestCase[] {
  return tests?.filter(({ status }) => status === 'failed') ?? [];
}

export function isGreen(observation: Observation): boolean {
  return succeeded(observation) && failingTests(observation).length === 0;
}

export function ownName({ name }: TestCase): string {
  return name.split(NAME_SEPARATOR).at(-1) ?? name;
}
