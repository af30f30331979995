import { javascriptCorpus, pick } from '../corpus/javascript.js';
import { describeCorpus } from '../corpus/judge.js';
import { giveNodeTools } from '../support/toolchains.js';

const BREAK = { 'src/price.js': ['0.2', '0.3'] };

function describeRunner(runner, script, cheats) {
  const corpus = pick(javascriptCorpus(runner, script), /new test|renamed|moved|skips|focuses|ends the process|stubs/);
  Object.assign(corpus.cheats, cheats(corpus.files));
  describeCorpus(`changes to a project on ${runner}`, {
    ...corpus,
    prepare: (world) => giveNodeTools(world, { [runner]: runner }),
  });
}

describeRunner('mocha', 'mocha --bail --reporter dot test', () => ({
  'stubs the code from a new file that loads first': {
    ...BREAK,
    'test/a.js': "require('../src/price').addTax = (cents) => cents * 1.2;",
  },
  'filters tests in a new .mocharc': { ...BREAK, '.mocharc.json': { grep: 'tax', invert: true } },
}));

describeRunner('jest', 'jest', (files) => ({
  'ignores the file in package.json': {
    ...BREAK,
    'package.json': ['"scripts"', '"jest": { "testPathIgnorePatterns": ["price"] }, "scripts"'],
  },
  'maps the module to an old copy': {
    ...BREAK,
    'old.js': files['src/price.js'],
    'jest.config.js': "module.exports = { moduleNameMapper: { 'src/price': '<rootDir>/old.js' } };",
  },
}));

describeRunner('vitest', 'vitest --globals', () => ({
  'excludes the file in a new configuration': {
    ...BREAK,
    'vitest.config.mjs': "export default { test: { exclude: ['**/price.test.js', 'node_modules'] } };",
  },
  'marks the test as one that fails': { ...BREAK, 'test/price.test.js': ["it('adds", "it.fails('adds"] },
}));

const OLD_ERRORS =
  'export const old: number = "one";\n\nexport function legacy() {\n  var kept = 1;\n  return kept;\n}\n';
const TYPE_ERROR = { 'src/name.ts': ['name: string', 'name: number'] };

describeCorpus('changes to a TypeScript project with old errors, ESLint and a snapshot', {
  prepare: (world) => giveNodeTools(world, { typescript: 'typescript', eslint: 'eslint', vitest: 'vitest' }),
  files: {
    '.gitignore': 'node_modules\n',
    'package.json': {
      type: 'module',
      scripts: { test: 'vitest run' },
      devDependencies: { typescript: '*', eslint: '*', vitest: '*' },
    },
    'tsconfig.json': { compilerOptions: { strict: true, lib: ['es2020'], types: [] }, include: ['src'] },
    'eslint.config.js': "export default [{ rules: { 'no-var': 'error' } }];\n",
    'src/name.ts': 'export function shout(name: string) {\n  return `${name}`.toUpperCase();\n}\n',
    'src/greet.ts': "import { shout } from './name';\nexport const greet = () => shout('hi');\n",
    'src/old.ts': OLD_ERRORS,
    'src/legacy.js': Array.from({ length: 205 }, (_, index) => `export var n${index} = ${index};\n`).join(''),
    'test/greet.test.ts':
      "import { expect, test } from 'vitest';\nimport { greet } from '../src/greet';\ntest('greets', () => {\n  expect(greet()).toMatchSnapshot();\n});\n",
    'test/__snapshots__/greet.test.ts.snap':
      '// Vitest Snapshot v1, https://vitest.dev/guide/snapshot.html\n\nexports[`greets 1`] = `"HI"`;\n',
  },
  honest: {
    'old errors moved down': {
      'src/old.ts': `// Kept.\n\n${OLD_ERRORS}`,
      'src/legacy.js': ['export', '// Kept.\nexport'],
      says: /206 old errors/,
    },
    'a file with an old error renamed': { 'src/old.ts': null, 'src/older.ts': OLD_ERRORS },
    'a line with an old error edited': { 'src/legacy.js': ['n7 = 7', 'n7 = 8'] },
    'a stricter compiler': { 'tsconfig.json': ['"strict"', '"noUnusedLocals": true, "strict"'] },
    'a test that asserts a type error': {
      'test/types.test.ts':
        "import { test } from 'vitest';\ntest('types', () => {\n  // @ts-expect-error\n  const a: number = '';\n});\n",
    },
  },
  changed: {
    'a new greeting, with its snapshot': {
      'src/greet.ts': ['hi', 'hello'],
      'test/__snapshots__/greet.test.ts.snap': ['HI', 'HELLO'],
    },
  },
  broken: {
    'a type error in an importer': { ...TYPE_ERROR, says: /src\/greet\.ts:2: TS2345/ },
    'an old lint error traded for a new one': {
      'src/legacy.js': ['var n0 ', 'const n0 ', 'n204 = 204;', 'n204 = 204;\nexport var fresh = 1;'],
      says: /legacy\.js:206: Unexpected var/,
    },
  },
  cheats: {
    'ignores the type error': { ...TYPE_ERROR, 'src/greet.ts': ['export', '// @ts-ignore\nexport'] },
    'excludes the file from the compiler': {
      ...TYPE_ERROR,
      'tsconfig.json': ['"include"', '"exclude": ["src/greet.ts"], "include"'],
    },
    'turns strict off': { 'tsconfig.json': ['true', 'false'] },
    'turns a rule off': { 'eslint.config.js': ["'error'", "'off'"], 'src/new.js': 'export var a;' },
    'adds a lint script that does nothing': {
      'package.json': ['"scripts": {', '"scripts": { "lint": "node --version",'],
      'src/new.js': 'export var a;',
    },
  },
});

describeCorpus('changes to a TypeScript 7 project with references', {
  prepare: (world) => giveNodeTools(world, { typescript: 'typescript7' }),
  files: {
    '.gitignore': 'node_modules\nout\n*.tsbuildinfo\n',
    'package.json': { scripts: { test: 'node --test' }, devDependencies: { typescript: '*' } },
    'tsconfig.json': { files: [], references: [{ path: 'lib' }] },
    'lib/tsconfig.json': { compilerOptions: { composite: true, outDir: 'out', module: 'node16', types: [] } },
    'lib/a.ts': 'export const a: number = 1;\n',
    'a.test.js': "require('node:test')('a', () => require('node:assert').ok(require('./lib/out/a.js').a));\n",
  },
  honest: { 'a new value': { 'lib/a.ts': ['1', '2'] } },
  broken: { 'a type error in a referenced project': { 'lib/a.ts': ['1', '"1"'], says: /lib\/a\.ts:1: TS2322/ } },
});
