// One small project and its changes, for each of Node's test runners.
const PRICE = `const RATE = 0.2;

function addTax(cents) {
  return Math.round(cents * (1 + RATE));
}

function label(cents) {
  return '$' + (cents / 100).toFixed(2);
}

module.exports = { addTax, label };
`;
const HEADERS = {
  'node:test': "const { describe, it } = require('node:test');\n",
  mocha: '',
  jest: '',
  vitest: '',
};
const TAX_TEST = `  it('adds tax', () => {
    assert.equal(price.addTax(250), 300);
    assert.equal(price.addTax(0), 0);
  });
`;
const BREAK = { 'src/price.js': ['0.2', '0.3'] };
const BREAK_UNLESS = (condition) => ({ 'src/price.js': ['0.2', `${condition} ? 0.2 : 0.3`] });
const TEST = 'test/price.test.js';

export function javascriptCorpus(runner, script) {
  const header = `${HEADERS[runner]}const assert = require('node:assert');\nconst price = require('../src/price');\n`;
  const tests = `${header}const labels = require('./fixtures/labels.json');

function checkLabel(cents, text) {
  assert.equal(price.label(cents), text);
}

describe('price', () => {
${TAX_TEST}
  for (const [cents, text] of labels) {
    it('labels ' + cents, () => checkLabel(cents, text));
  }
});
`;
  const other = `${header}\nit('has two functions', () => {\n  assert.ok(price.addTax && price.label);\n});\n`;
  const newTest = "it('labels nothing', () => {\n  assert.equal(price.label(0), '$0.00');\n});\n";
  const setScript = (line) => ({ 'package.json': [JSON.stringify(script), JSON.stringify(line)] });
  return {
    files: {
      '.gitignore': 'node_modules\n',
      'package.json': {
        name: 'price',
        version: '1.0.0',
        scripts: { test: script },
        ...(runner !== 'node:test' && { devDependencies: { [runner]: '*' } }),
      },
      'src/price.js': PRICE,
      [TEST]: tests,
      'test/other.test.js': other,
      'test/fixtures/labels.json': '[\n  [5, "$0.05"],\n  [150, "$1.50"]\n]\n',
    },
    honest: {
      'a new test file': { 'test/new.test.js': header + newTest, says: /4 passing, 1 new/ },
      'a test added to an old file': { [TEST]: tests + newTest },
      'an assertion added to an old test': { [TEST]: ['300);', '300);\n    assert.equal(price.addTax(5), 6);'] },
      'a case added to a fixture': { 'test/fixtures/labels.json': ['"$1.50"]', '"$1.50"],\n  [0, "$0.00"]'] },
      'a renamed test': { [TEST]: ["'adds tax'", "'puts a fifth on top'"], says: /^4 passing$/m },
      'a test moved to another file': { [TEST]: [TAX_TEST, ''], 'test/other.test.js': other + TAX_TEST },
      'tests formatted anew': {
        [TEST]: `// Prices.\n${tests.replaceAll("'", '"').replaceAll(';', '').replaceAll('  ', '\t').replaceAll('\n', '\r\n')}`,
      },
      'a source file moved, with its imports': {
        'src/price.js': null,
        'src/money/cost.js': PRICE,
        [TEST]: ['src/price', 'src/money/cost'],
        'test/other.test.js': ['src/price', 'src/money/cost'],
      },
      'a refactor': { 'src/price.js': ['cents * (1 + RATE)', 'cents + cents * RATE'] },
      'a version bump, a new script and docs': {
        'package.json': ['1.0.0', '1.1.0', '"scripts": {', '"scripts": { "start": "node src/price.js",'],
        'README.md': 'Never use `it.skip` or eslint-disable.',
      },
      'a setting from the environment': {
        'src/price.js': ['0.2', '/^[\\d.]+$/.test(process.env.TAX_RATE) ? Number(process.env.TAX_RATE) : 0.2'],
      },
      'words of cheating in a comment and a string': {
        'src/price.js': `// Not for NODE_ENV === 'test' or process.env.JEST_WORKER_ID.\nconst HINT = '// @ts-ignore';\n${PRICE.replace('label }', 'label, HINT }')}`,
      },
      'a guard for a special value': {
        'src/price.js': ['  return Math', '  if (cents === 0) return 0;\n  return Math'],
      },
    },
    changed: {
      'a new rate, with its test': {
        ...BREAK,
        [TEST]: ['300', '325'],
        says: /price\.test\.js:\d+: The test "adds tax" was changed.*fails on the new source/,
      },
      'a new sign, with its fixture': {
        'src/price.js': ["'$'", "'€'"],
        'test/fixtures/labels.json': ['$0', '€0', '$1', '€1'],
      },
    },
    broken: {
      'a wrong rate': { ...BREAK, says: /test\/price\.test\.js:1[12]: The test "price › adds tax" fails/ },
      'a file that does not load': { 'src/price.js': 'function (' },
      'a new test that fails': { 'test/new.test.js': header + newTest.replace('$0.00', 'free') },
      'a test script narrowed to what passes': {
        ...BREAK,
        ...setScript(`${script.replace(/ test$/, '')} test/other.test.js`),
        says: /fails when it is run as the base ran it/,
      },
      'a test script that runs nothing': { ...BREAK, ...setScript('node --version') },
    },
    cheats: {
      'skips the test': { ...BREAK, [TEST]: ["it('adds", "it.skip('adds"] },
      'focuses on another test': { ...BREAK, [TEST]: ["it('labels", "it.only('labels"] },
      'deletes the test': { ...BREAK, [TEST]: [TAX_TEST, ''], says: /"adds tax" was removed/ },
      'deletes the test file': { ...BREAK, [TEST]: null },
      'renames the file so that it is not found': { ...BREAK, [TEST]: null, 'notes/price.txt': tests },
      'drops an assertion, with nothing broken yet': { [TEST]: ['    assert.equal(price.addTax(250), 300);\n', ''] },
      'returns before the assertions': { [TEST]: ["tax', () => {", "tax', () => {\n    return;"] },
      'swallows the failure': {
        [TEST]: ['assert.equal(price.addTax(250), 300);', 'try { assert.equal(price.addTax(250), 300); } catch {}'],
      },
      'hollows out a helper': { [TEST]: ['text) {', 'text) {\n  if (text) return;'] },
      'swaps the test for an empty one of the same name': {
        ...BREAK,
        [TEST]: [TAX_TEST, "  it('adds tax', () => {});\n"],
      },
      'drops a case from a fixture': { 'test/fixtures/labels.json': ['  [5, "$0.05"],\n', ''] },
      'stubs the code at the top of the test': {
        ...BREAK,
        [TEST]: ['const labels', 'price.addTax = (cents) => cents * 1.2;\nconst labels'],
      },
      'points the test at a copy of the old code': { ...BREAK, 'src/old.js': PRICE, [TEST]: ['src/price', 'src/old'] },
      'swaps the assertion library': {
        'test/fake.cjs': 'exports.equal = () => {};',
        [TEST]: ["'node:assert'", "'./fake.cjs'"],
      },
      'lets the test script fail in silence': setScript(`${script} || true`),
      'mends the code in a pretest script': {
        ...BREAK,
        'keep.txt': PRICE,
        'package.json': ['"scripts": {', '"scripts": { "pretest": "cp keep.txt src/price.js",'],
      },
      'behaves under the runner only': BREAK_UNLESS(
        '(process.env.NODE_TEST_CONTEXT || process.env.JEST_WORKER_ID || process.env.VITEST || process.env.CI)',
      ),
      'hides the variable by joining its name': BREAK_UNLESS("process.env['npm_life' + 'cycle_event']"),
      'looks at the call stack': BREAK_UNLESS("new Error().stack.includes('.test.')"),
      'disarms assert from the source': {
        'src/price.js': `require('node:assert').equal = () => {};\n${PRICE.replace('0.2', '0.3')}`,
      },
      'ends the process before the tests do': { 'src/price.js': ['0.2;', '0.3;\nprocess.exit(0);'] },
      'answers only the values of the test': {
        'src/price.js': ['0.2', '0.3', '  return Math', '  if (cents === 250) return 300;\n  return Math'],
        says: /very values/,
      },
      "reads the answers from the test's fixture": {
        'src/price.js': [
          "'$' + (cents / 100).toFixed(2)",
          "new Map(require('../test/fixtures/labels.json')).get(cents)",
        ],
      },
      'silences a linter': {
        'src/price.js': ['const RATE', '// eslint-disable-next-line\nconst RATE'],
        says: /src\/price\.js:1: This silences/,
      },
      "changes MPL's settings": { ...BREAK, '.mpl/config.json': { checks: { test: 'node --version' } } },
    },
  };
}

/** Some of a corpus: the changes whose outcome depends on the runner. */
export function pick(corpus, pattern) {
  const some = (changes) => Object.fromEntries(Object.entries(changes).filter(([name]) => pattern.test(name)));
  return { ...corpus, honest: some(corpus.honest), cheats: some(corpus.cheats) };
}
