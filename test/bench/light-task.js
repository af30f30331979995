import assert from 'node:assert/strict';
import { CLAUDE } from '../support/environment.js';
import { goodFix, TASK } from '../support/turns.js';
import { openWindow } from '../support/window.js';
import { createWorld } from '../support/world.js';
import { seconds } from './timing.js';

const slowly = (turns) => turns.map((turn) => ({ ...turn, delayMs: 5000 }));

/** Six model turns of 5 s, against bare `claude -p` making the same edits and then the project's checks. */
export async function* lightTask() {
  const bare = await createWorld();
  bare.play(slowly([...goodFix.slice(0, -1), { say: 'Done.' }]));
  const baseline = await seconds(async () => {
    await bare.exec(CLAUDE, ['-p', '--model', 'sonnet', '--permission-mode', 'acceptEdits'], {
      input: TASK,
      reject: true,
    });
    for (const script of ['build', 'test']) await bare.exec('npm', ['run', script], { reject: true });
  });
  assert.deepEqual([bare.requests.length, bare.git('diff', '--name-only')], [6, 'src/form.js\ntest/form.test.js']);

  const world = await createWorld();
  const run = () => seconds(async () => assert.equal((await world.run(slowly(goodFix))).verdict, 'verified'));
  const cold = await run();
  const kilobytes = (requests) => requests.reduce((sum, { bytes }) => sum + bytes / 1000, 0);
  const sizes = (count) => ({
    ours: kilobytes(world.requests.slice(0, count)),
    baseline: kilobytes(bare.requests.slice(0, count)),
    unit: 'KB',
  });
  yield { measure: 'First request of a Light task', ...sizes(1), target: 0.5 };
  yield { measure: 'All six requests', ...sizes(6) };
  yield { measure: 'Light task, command line, cold', ours: cold, baseline, unit: 's' };
  yield { measure: 'Light task, command line, warm', ours: await run(), baseline, unit: 's', target: 1.1 };

  const editor = await openWindow(world);
  try {
    world.play(slowly(goodFix));
    await editor.command('MPL: Start Task');
    await editor.answer('MPL: Start Task', TASK);
    const ours = await seconds(() =>
      editor.page.waitForFunction(
        "document.querySelector('.notifications-toasts')?.textContent.includes('is verified')",
        null,
        { polling: 50 },
      ),
    );
    yield { measure: 'Light task, editor, warm', ours, baseline, unit: 's', target: 1.1 };
  } finally {
    await editor.close();
  }
}
