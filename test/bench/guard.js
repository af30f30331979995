import path from 'node:path';
import { writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { BASH, POWERSHELL } from '../support/guard-lines.js';
import { createSite } from '../support/guard-site.js';
import { medianSeconds } from './timing.js';

/** The least that a command hook can do: start Node, read the call, try one pattern and answer. */
const HOOK = `const { tool_input } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
console.log(JSON.stringify({ decision: /rm -rf/.test(tool_input.command) ? 'block' : 'approve' }));`;
const BUDGET_MS = 2;

/** The guard on every line of its own tests, against a hook that is a Node command. */
export async function* guard() {
  const site = createSite();
  try {
    const hook = path.join(site.scratch, 'hook.cjs');
    writeFileSync(hook, HOOK);
    const input = JSON.stringify({ tool_name: 'Bash', tool_input: { command: 'npm test' } });
    const baseline = 1000 * (await medianSeconds(15, () => execa(process.execPath, [hook], { input })));
    const time = async (command, shell) =>
      1000 * (await medianSeconds(5, () => site.judge({ kind: 'command', command, shell })));

    const times = [];
    for (const [shell, decisions] of Object.entries({ bash: BASH, powershell: POWERSHELL }))
      for (const command of Object.values(decisions).flatMap(Object.values).flat())
        times.push(await time(command, shell));
    times.sort((one, other) => one - other);
    const mean = times.reduce((sum, one) => sum + one) / times.length;
    yield {
      measure: 'A decision of the guard, mean, against a Node command hook',
      ours: mean,
      baseline,
      unit: 'ms',
      target: 0.05,
    };
    yield {
      measure: 'A decision of the guard, 99th percentile, against 2 ms',
      ours: times[Math.floor(times.length * 0.99)],
      baseline: BUDGET_MS,
      unit: 'ms',
      target: 1,
    };

    const script = (lines) => 'cat src/a.js | grep -n x > found.txt && npm test\n'.repeat(lines);
    yield {
      measure: 'A script of 1,000 lines, against one of 100',
      ours: await time(script(1000)),
      baseline: await time(script(100)),
      unit: 'ms',
      target: 12,
    };
  } finally {
    site.close();
  }
}
