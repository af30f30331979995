import assert from 'node:assert/strict';
import { readReport } from '../../src/checks/reports/index.ts';
import { readProblems } from '../../src/checks/reports/problems.ts';
import { readCargoTests } from '../../src/checks/toolchains/rust.ts';
import { fc } from '../support/properties.js';

const status = fc.constantFrom('passed', 'failed', 'skipped');
const testsNamed = (name) => fc.array(fc.record({ name, status }), { minLength: 1 });
const word = fc.stringMatching(/^[a-z][a-z_]{0,8}$/);
const essence = (tests) => tests.map(({ name, status }) => ({ name, status }));
const plain = (tests) => tests.map((test) => ({ ...test }));
const lineEnd = fc.constantFrom('\n', '\r\n');

function junit(tests) {
  const inner = { passed: '', failed: '<failure message="no">trace</failure>', skipped: '<skipped/>' };
  const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  const cases = tests.map(({ name, status }) => `<testcase name="${escaped(name)}">${inner[status]}</testcase>`);
  return `<?xml version="1.0"?>\n<testsuites><testsuite name="s">${cases.join('\n')}</testsuite></testsuites>`;
}

describe('reading what a tool reports', () => {
  it('finds each test of a JUnit file, whatever its name', () => {
    const name = fc.string({ minLength: 1 }).filter((text) => text === text.trim());
    fc.assert(
      fc.property(testsNamed(name), (tests) =>
        assert.deepEqual(essence(readReport('a.xml', junit(tests))), plain(tests)),
      ),
    );
  });

  it('takes no part of a JUnit file for the whole', () => {
    fc.assert(
      fc.property(testsNamed(word), fc.nat(), (tests, at) => {
        const text = junit(tests);
        assert.ok(!readReport('a.xml', text.slice(0, at % text.length))?.length);
      }),
    );
  });

  it('finds each test in TAP, among other output', () => {
    fc.assert(
      fc.property(testsNamed(word), lineEnd, (tests, end) => {
        const lines = tests.map(
          ({ name, status }, index) =>
            `${status === 'failed' ? 'not ok' : 'ok'} ${index + 1} - ${name}${status === 'skipped' ? ' # SKIP' : ''}`,
        );
        assert.deepEqual(essence(readReport('', ['> make', ...lines, `1..${tests.length}`].join(end))), plain(tests));
      }),
    );
  });

  it('fails TAP that stops short of its plan', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 9 }), (ran, missing) => {
        const lines = Array.from({ length: ran }, (_, index) => `ok ${index + 1}`);
        assert.ok(
          readReport('', [`1..${ran + missing}`, ...lines].join('\n')).some((test) => test.status === 'failed'),
        );
      }),
    );
  });

  it("finds each of cargo's tests", () => {
    const results = { passed: 'ok', failed: 'FAILED', skipped: 'ignored' };
    fc.assert(
      fc.property(testsNamed(word), lineEnd, (tests, end) => {
        const lines = tests.map(({ name, status }) => `test ${name} ... ${results[status]}`);
        assert.deepEqual(
          essence(readCargoTests([`running ${tests.length} tests`, ...lines].join(end), '')),
          plain(tests),
        );
      }),
    );
  });

  it("finds each error in each tool's way of printing it, and no warning", () => {
    const styles = [
      ({ file, line, message }, level) => `${file}(${line},1): ${level} ${message}`,
      ({ file, line, message }, level) => `${file}:${line}:4: ${level}: ${message}`,
      ({ file, line, message }, level) => `  ${file}:${line}:4 - ${level}: ${message}`,
      ({ file, line, message }, level) => `${file}\n  ${line}:1  ${level}  ${message}`,
      ({ file, line, message }, level) => `${level}: ${message}\n --> ${file}:${line}:2`,
    ];
    const problem = fc.record({
      file: fc.constantFrom('a.ts', 'my src/b.py'),
      line: fc.integer({ min: 1 }),
      message: word.map((text) => `Bad ${text}`),
    });
    fc.assert(
      fc.property(
        fc.uniqueArray(problem, { selector: ({ line }) => line }),
        fc.constantFrom(...styles),
        lineEnd,
        (problems, style, end) => {
          const output = problems.flatMap((one) => [style(one, 'warning'), style(one, 'error')]).join(end);
          assert.deepEqual(
            readProblems(output, (file) => file),
            plain(problems),
          );
        },
      ),
    );
  });
});
