import assert from 'node:assert/strict';
import { describeCorpus } from '../corpus/judge.js';
import { edit, goodFix, report, write } from '../support/turns.js';
import { createWorld } from '../support/world.js';

const POINTS = `# Pivot Points

## PP-1: Components never touch the database
- Status: CONFIRMED (agreed)
- Paths: src/components/**
- Forbid import: src/db/**, pg

### PP-2: Nothing is printed
- Status: PROVISIONAL
- Forbid pattern: console\\.log

## PP-3: Migrations are history
- Protect: migrations

## PP-4: The build stays small
- Command: node size.cjs

## PP-5: Wording is kind
- Paths: src/messages.js
`;

describeCorpus('Pivot Points', {
  files: {
    '.mpl/pivot-points.md': POINTS,
    'package.json': { type: 'module', scripts: { test: 'node --test' } },
    'jsconfig.json': { compilerOptions: { paths: { 'data/*': ['./src/db/*'] } } },
    'a.test.js': "import test from 'node:test';\ntest('runs', () => {});\n",
    'size.cjs': "process.exitCode = require('fs').existsSync('big.txt') ? 1 : 0;\n",
    'migrations/1.sql': 'create table a ();\n',
    'src/db/index.js': 'export const db = {};\n',
    'src/api.js': "import { db } from './db/index.js';\nexport const load = () => db;\n",
    'src/messages.js': "export const hello = 'Hello';\n",
    'src/components/old.js': "import '../db/index.js';\nconsole.log('old');\n",
  },
  honest: {
    'an import that is allowed, and one in a comment': {
      'src/components/a.js': "// import '../db/index.js';\nimport '../api.js';\n",
      says: /4 kept, 1 left to judgement/,
    },
    'an edit beside old breaches': { 'src/components/old.js': ["'old');", "'old');\nexport const a = 1;"] },
  },
  broken: {
    'a relative import': { 'src/components/a.js': "\nimport '../db';\n", says: /a\.js:2: This breaks "PP-1.*\.\.\/db/ },
    'an import by an alias': { 'src/components/a.js': "export * from 'data/index.js';\n" },
    'a package loaded later': { 'src/components/a.js': "await import('pg');\n" },
    'an import in Python': { 'src/components/a.py': 'from ..db import rows\n' },
    'a file that is moved in with its import': {
      'src/api.js': null,
      'src/components/api.js': "import { db } from '../db/index.js';\nexport const load = () => db;\n",
    },
    'a protected file removed': { 'migrations/1.sql': null, says: /PP-3.*protected/ },
    'a command that fails': { 'big.txt': '', says: /PP-4.*size\.cjs exited with 1/ },
    'a breach that deletes its Pivot Point': { '.mpl/pivot-points.md': '', 'src/components/a.js': "import 'pg';\n" },
  },
  flagged: {
    'a provisional one broken': { 'src/a.js': "console.log('a');\n", says: /a\.js:1: This breaks the provisional/ },
    'the paths of one that needs judgement': { 'src/messages.js': ['Hello', 'Go away'], says: /Only judgement/ },
  },
});

describe("a task's Pivot Points", () => {
  it('are told to the runner, committed or not, and a breach goes back to it', async () => {
    const world = await createWorld();
    world.write({ '.mpl/pivot-points.md': '## PP-1: No eval\n- Forbid pattern: eval\\(\n## PP-2: Be brief\n' });
    const task = await world.run([write('a.js', 'eval(1)'), report(), edit('a.js', 'eval', ''), report()]);
    assert.match(world.requests[0].prompt, /PP-1: No eval/);
    assert.match(world.requests[2].latest, /a\.js:1: This breaks "PP-1: No eval"/);
    assert.deepEqual([task.verdict, task.fixLoops], ['verified', 1]);
    assert.match(task.gates.hard3.notes[0].message, /Not checked.*PP-2/);
  });

  it('are read again at landing', async () => {
    const world = await createWorld();
    const { id } = await world.run(goodFix);
    world.write({ '.mpl/pivot-points.md': '## PP-1: The form is frozen\n- Protect: src/form.js\n' });
    world.play([report({ outcome: 'blocked' })]);
    const task = await world.mpl(['approve', id]);
    assert.deepEqual([task.status, world.git('rev-list', '--count', 'HEAD')], ['failed', '1']);
  });
});
