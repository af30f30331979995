import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { judge } from '../../src/guard/guard.ts';

const TESTERS = 'test/guarded.test.js';
const SCRIPTS = { tidy: 'rm -rf dist', ship: 'npm test && git push', go: 'npm run ship' };

/** A runner's worktree in a scratch folder, with links that lead out of it, for asking the guard. Nothing runs in it. */
export function createSite() {
  const scratch = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'mpl-guard-')));
  const worktree = path.join(scratch, 'work');
  const files = [
    '.git',
    'package.json',
    'src/a.js',
    'src/.env',
    TESTERS,
    'node_modules/.bin/own-tool',
    '../work-2/deep/file',
  ];
  for (const file of files.map((name) => path.join(worktree, name))) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify({ scripts: SCRIPTS }));
  }
  symlinkSync(path.join(scratch, 'work-2', 'deep'), path.join(worktree, 'out'), 'junction');
  symlinkSync(path.join(scratch, 'not-yet'), path.join(worktree, 'dangling'), 'junction');
  const boundary = {
    worktree,
    cwd: worktree,
    checks: [{ command: ['docker', 'compose', 'run', 'tests'] }],
    secretFiles: ['src/.env', 'config/keys.json'],
    submodules: ['vendor'],
    protectedFiles: () => [TESTERS],
    objectToWrite: (file) => (file === TESTERS ? "It is the tester's." : undefined),
  };
  return {
    scratch,
    worktree,
    judge: (action, changes) =>
      judge(typeof action === 'string' ? { kind: 'command', command: action } : action, { ...boundary, ...changes }),
    close: () => rmSync(scratch, { recursive: true }),
  };
}
