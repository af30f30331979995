import assert from 'node:assert/strict';
import { parseConfig } from '../../src/checks/config.ts';
import { MplError } from '../../src/core/errors.ts';
import { parsePivotPoints } from '../../src/gates/pivot-points.ts';
import { fc } from '../support/properties.js';

const typing = fc.record({
  end: fc.constantFrom('\n', '\r\n', '\n\n', ' \n'),
  top: fc.constantFrom('', '\ufeff', '# Our rules\n\n', '\n\n'),
  key: fc.constantFrom(
    String,
    (key) => key.toUpperCase(),
    (key) => key.toLowerCase(),
  ),
});

describe('pivot-points.md', () => {
  it('reads the same however it was typed', async () => {
    const style = fc.record({
      heading: fc.constantFrom('## PP-1: Rule', '### pp-1 - Rule', '## **PP-1: Rule**'),
      field: fc.constantFrom('- K: V', '* **K**: V', '**K:** `V`', '  - K : V (as we agreed)'),
    });
    await fc.assert(
      fc.asyncProperty(typing, style, async ({ end, top, key }, { heading, field }) => {
        const fields = { Status: 'PROVISIONAL', Paths: 'src/**', 'Forbid import': 'pg', 'Forbid pattern': 'a\\(b' };
        const lines = Object.entries(fields).map(([name, value]) => field.replace('V', value).replace('K', key(name)));
        const [point, ...others] = await parsePivotPoints(top + [heading, ...lines].join(end));
        assert.deepEqual(
          [point.name, point.isConfirmed, point.paths, point.forbiddenImports, point.forbiddenPatterns, others],
          ['PP-1: Rule', false, ['src/**'], ['pg'], [/a\(b/], []],
        );
      }),
    );
  });

  it('names the line of a check that it cannot take', async () => {
    for (const line of ['- Forbid imprt: pg', '- Forbid pattern: (', '- Status: maybe'])
      await assert.rejects(parsePivotPoints(`## PP-1\n${line}`), /Line 2 of/);
    await assert.rejects(parsePivotPoints('## Rules\n- Protect: a'), /not under a heading/);
  });

  it('takes an example in a code block for no rule', async () => {
    assert.deepEqual(await parsePivotPoints('```\n## PP-1: Example\n- Protect: a\n```\n'), []);
  });
});

describe('config.json', () => {
  it('reads the same with comments, trailing commas and any letter case', () => {
    fc.assert(
      fc.property(typing, ({ end, key }) => {
        const lines = [
          '// Ours',
          `{ "${key('checks')}": {`,
          `"${key('test')}": { "${key('run')}": "make check", },`,
          '} }',
        ];
        assert.deepEqual(parseConfig(lines.join(end)).checks, {
          test: [{ kind: 'test', command: ['make', 'check'], folder: '' }],
        });
      }),
    );
  });

  it('either reads a value or says what is broken', () => {
    fc.assert(
      fc.property(fc.jsonValue(), (test) => {
        try {
          return parseConfig(JSON.stringify({ checks: { test } })).checks.test.every(({ command }) => command[0]);
        } catch (error) {
          return error instanceof MplError;
        }
      }),
    );
  });

  it('keeps reports and folders inside the project', () => {
    for (const report of ['../a.xml', '/etc/*', 'C:\\a.xml', '{a,../b}/c'])
      assert.throws(
        () => parseConfig(JSON.stringify({ checks: { test: { run: 'a', report } } })),
        /inside the project/,
      );
  });
});
