import { goodFix, report, saying } from './turns.js';
import { createWorld } from './world.js';

export const DEMO_SETTINGS = {
  'window.title': 'MPL demo: the model is scripted, all the rest is real',
  'window.commandCenter': false,
  'workbench.startupEditor': 'readme',
  'security.workspace.trust.enabled': false,
};

const NOTICE = '(This is the scripted model, not Claude.)';

/** The example project, with a model that mends its bug at a pace that a person can follow. */
export async function createDemo() {
  const world = await createWorld({ name: 'signup-form' });
  world.script = ({ prompt, turn }) => {
    const task = prompt.split('The task:')[1];
    const summary = world.read('src/form.js').includes('??')
      ? 'The scripted model knows one fix, and it has landed.'
      : !/handleSubmit|null check/i.test(task) &&
        'The scripted model knows only the task "fix the null check in handleSubmit".';
    if (summary)
      return saying(
        NOTICE,
        report({ outcome: 'blocked', summary: `${summary} For real work, run: npm start -- <folder>` }),
      );
    const next = goodFix[turn] ?? goodFix.at(-1);
    return { ...(turn === 0 ? saying(`${NOTICE} ${next.say}`, next) : next), delayMs: 1200 };
  };
  return world;
}
