import { Parser, type FinalResults, type Result } from 'tap-parser';
import { NAME_SEPARATOR, WHOLE_SUITE, type TestCase } from '../../core/results';

/** Undefined for text that is not TAP. */
export function readTap(text: string): TestCase[] | undefined {
  const tap = `${text.replaceAll('\r\n', '\n').trim()}\n`;
  if (!/^(TAP version \d+|1\.\.\d+)/m.test(tap) || !/^\s*(not )?ok\b/m.test(tap)) return undefined;
  const tests: TestCase[] = [];
  const listen = (parser: Parser, names: string[]): void => {
    parser.on('child', (child: Parser) => listen(child, [...names, child.name]));
    parser.on('assert', ({ ok, name, skip, todo, diag, id }: Result) => {
      const status = skip || todo ? 'skipped' : ok ? 'passed' : 'failed';
      const message = status === 'failed' && diag ? JSON.stringify(diag, null, 1) : undefined;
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
  parser.end(tap);
  return tests;
}
