import { inspect } from 'node:util';
import { Parser, type FinalResults, type Result } from 'tap-parser';
import { messageOf } from '../../core/errors';
import { NAME_SEPARATOR, WHOLE_SUITE, type TestCase } from '../../core/results';

/** The parser calls itself, and copies the line, for each four spaces. */
const TOO_DEEP = /^ {400}/;

/** Undefined for text that is not TAP. */
export function readTap(text: string): TestCase[] | undefined {
  // The parser would stop, in silence, at the first of any other line end, as a progress bar prints.
  const tap = text
    .replace(/\r\n?/g, '\n')
    .replace(/[\u2028\u2029]/g, ' ')
    .trim();
  if (!/^(TAP version \d+|1\.\.\d+)/m.test(tap) || !/^[ \t]*(not )?ok\b/m.test(tap)) return undefined;
  const tests: TestCase[] = [];
  const listen = (parser: Parser, names: string[]): void => {
    parser.on('child', (child: Parser) => listen(child, [...names, child.name]));
    parser.on('assert', ({ ok, name, skip, todo, diag, id }: Result) => {
      const status = skip || todo ? 'skipped' : ok ? 'passed' : 'failed';
      const message = status === 'failed' && diag ? describe(diag) : undefined;
      tests.push({ suite: '', name: [...names, name || `test ${id}`].join(NAME_SEPARATOR), status, message });
    });
    parser.on('complete', ({ plan, count, bailout }: FinalResults) => {
      if (bailout || count >= (plan.end ?? 0)) return;
      const message = `It planned ${plan.end} tests and ran ${count}.`;
      tests.push({ suite: '', name: WHOLE_SUITE, status: 'failed', message });
    });
    parser.on('bailout', (message: string) => tests.push({ suite: '', name: WHOLE_SUITE, status: 'failed', message }));
  };
  const parser = new Parser();
  listen(parser, []);
  try {
    for (const line of tap.split('\n')) if (!TOO_DEEP.test(line)) parser.write(`${line}\n`);
    parser.end();
  } catch (error) {
    tests.push({
      suite: '',
      name: WHOLE_SUITE,
      status: 'failed',
      message: `Its TAP cannot be read: ${messageOf(error)}`,
    });
  }
  return tests;
}

/** YAML can hold itself, which JSON cannot. */
function describe(diagnostics: unknown): string {
  try {
    return JSON.stringify(diagnostics, null, 1);
  } catch {
    return inspect(diagnostics);
  }
}
