import type { Permissions } from '../claude/permissions';
import { describeAction, type Question } from '../core/guard';
import { excerpt, oneLine } from '../core/text';
import { judge, type Boundary } from '../guard/guard';
import type { Run } from './run';

const CARRY_ON = 'Do not try another way to the same end. Go on without it, or report "blocked".';

/** The guard's rulings for one session, with a person's answer where it asks. The project's code waits for `ready`. */
export function permissionsFor(run: Run, boundary: Boundary, ready: Promise<unknown>): Permissions {
  // The journal holds one open question, so they are put one at a time.
  let asking: Promise<unknown> = Promise.resolve();
  return {
    async judge(action) {
      const ruling = await judge(action, boundary);
      if (ruling.decision === 'deny') {
        await recordRefusal(run, { action: describeAction(action), reason: ruling.reason });
        return { ...ruling, reason: `MPL refused this. ${ruling.reason}` };
      }
      if (action.kind === 'command' && !ruling.onlyReads) await ready;
      return ruling;
    },
    confirm(action, reason) {
      const settled = asking.then(() => settle(run, { action: describeAction(action), reason }));
      asking = settled.catch(() => undefined);
      return settled;
    },
  };
}

async function settle(run: Run, question: Question): Promise<string | undefined> {
  const earlier = run.journal.state.answers.findLast(({ action }) => action === question.action);
  if (!earlier && run.frontEnd.person === 'unattended') {
    await recordRefusal(run, question);
    return `MPL refused this, since nobody is there to allow it. ${question.reason} ${CARRY_ON}`;
  }
  const allow = earlier?.allow ?? (await ask(run, question));
  if (allow === undefined) return 'The task is stopping until a person answers.';
  if (allow) return undefined;
  await recordRefusal(run, { ...question, reason: 'You did not allow it.' });
  return `The user did not allow this. ${CARRY_ON}`;
}

async function ask(run: Run, question: Question): Promise<boolean | undefined> {
  const {
    journal,
    frontEnd: { person },
  } = run;
  if (run.signal.aborted) return undefined;
  const elsewhere = run.answerFromElsewhere(question.action);
  await journal.append({ type: 'asked', question });
  const answered = new AbortController();
  const signal = AbortSignal.any([run.signal, answered.signal]);
  const here = typeof person === 'function' ? person(journal.state.spec, question, signal) : undefined;
  const allow = await Promise.race([here, elsewhere]).finally(() => answered.abort());
  if (run.signal.aborted) return undefined;
  if (allow === undefined)
    run.halt({ status: 'waiting', on: 'answer', message: `The runner asks to ${oneLine(question.action, 300)}` });
  else await journal.append({ type: 'answered', action: question.action, allow });
  return allow;
}

function recordRefusal({ journal }: Run, { action, reason }: Question): Promise<void> {
  return journal.append({
    type: 'refused',
    question: { action: excerpt(action, 1000), reason: excerpt(reason, 1000) },
  });
}
