import { FULL_CAST, FULL_TASK } from './full-task.js';
import { DEFAULT_CAST, goodFix, report, saying, TASK } from './turns.js';
import { createWorld } from './world.js';

export const DEMO_SETTINGS = {
  'window.title': 'MPL demo: the model is scripted, all the rest is real',
  'window.commandCenter': false,
  'workbench.startupEditor': 'readme',
  'security.workspace.trust.enabled': false,
};

const NOTICE = '(This is the scripted model, not Claude.)';

/** The example project, with a model that knows two tasks and does them at a pace that a person can follow. */
export async function createDemo() {
  const world = await createWorld({ name: 'signup-form' });
  const taskIn = ({ prompt }) => /(?:The task|only one phase):\n```\n(.*)/.exec(prompt)?.[1] ?? '';
  const paced = (turn, isFirst) =>
    turn && { ...(isFirst ? saying(`${NOTICE} ${turn.say ?? ''}`, turn) : turn), delayMs: 1200 };

  world.script = (request) => {
    const { turn } = request;
    if (!world.read('src/form.js').includes('??') && /handleSubmit|null check/i.test(taskIn(request)))
      return paced(goodFix[turn] ?? goodFix.at(-1), turn === 0);
    const summary = `The scripted model does two tasks, once each: "${TASK}" and "${FULL_TASK}". For real work, run: npm start -- <folder>`;
    return saying(NOTICE, report({ outcome: 'blocked', summary }));
  };
  const parts = Object.entries(FULL_CAST).map(([name, part]) => [
    name,
    (request) => {
      // Any other task is sent down the Light path, where the runner says what the model knows.
      const isOther = name === 'scout' && (!/admin|role/i.test(taskIn(request)) || world.has('src/admin.js'));
      if (isOther) return DEFAULT_CAST.scout[0];
      return paced(
        typeof part === 'function' ? part(request) : (part[request.turn] ?? part.at(-1)),
        request.turn === 0,
      );
    },
  ]);
  world.cast(Object.fromEntries(parts));
  return world;
}
