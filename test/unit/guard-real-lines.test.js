// Lines from the scripts and contributor guides of real projects. The guard is only asked for its decision.
import assert from 'node:assert/strict';
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { judge } from '../../src/guard/guard.ts';

const DATA = process.env.MPL_CONFORMANCE_DATA && path.join(process.env.MPL_CONFORMANCE_DATA, 'command-lines');
const isThere = DATA && existsSync(DATA);

describe(`the guard, on real projects' lines${isThere ? '' : ' (skipped: MPL_CONFORMANCE_DATA has none)'}`, () => {
  // An empty worktree is the hardest case: no tool is installed in it, and no line is one of its checks.
  let worktree;
  before(() => (worktree = realpathSync.native(mkdtempSync(path.join(tmpdir(), 'mpl-guard-')))));
  after(() => rmSync(worktree, { recursive: true }));

  for (const set of ['tuning', 'held-out'])
    (isThere ? it : it.skip)(`stops at most a tenth of the ${set} lines that build, test or lint`, async () => {
      const lines = readFileSync(path.join(DATA, `${set}.jsonl`), 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line));
      const work = lines.filter(({ purpose }) => purpose === 'build-test-lint');
      const boundary = { worktree, cwd: worktree, checks: [], secretFiles: [], submodules: [] };
      const stopped = [];
      for (const { command, shell } of work) {
        const { decision, reason } = await judge({ kind: 'command', command, shell }, boundary);
        if (decision !== 'allow') stopped.push(`${command} → ${decision}: ${reason}`);
      }
      console.log(`      ${set}: stops ${stopped.length} of ${work.length}, from ${lines.length} lines in all`);
      assert.ok(work.length >= 100 && stopped.length <= work.length / 10, stopped.join('\n'));
    });
});
