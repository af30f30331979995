import path from 'node:path';
import type { Permissions } from '../claude/permissions';
import type { Check } from '../core/gates';
import { describeAction, type Action, type Question, type Ruling } from '../core/guard';
import { excerpt, oneLine } from '../core/text';
import { judge, type Boundary } from '../guard/guard';
import { strictest } from '../guard/rulings';
import { changePermissions, readPermissions } from '../store/permissions';
import { awaitAnswer } from './asking';
import type { Workshop } from './run';

const CARRY_ON = 'Do not try to get round this. Go on without it, or report "blocked".';

/** The guard's rulings for one session, with a person's answer where it asks. The project's code waits for `ready`. */
export function permissionsFor(run: Workshop, boundary: Boundary, ready: Promise<unknown>): Permissions {
  return {
    confines: { worktree: boundary.worktree, gitFolder: run.repository.commonFolder },
    async judge(action) {
      const ruling = await rule(run, action, boundary);
      if (ruling.decision === 'deny') {
        await recordRefusal(run, { action: describeAction(action), reason: ruling.reason });
        return { ...ruling, reason: `MPL refused this. ${ruling.reason}` };
      }
      if (action.kind === 'command' && !ruling.onlyReads) await ready;
      return ruling;
    },
    confirm: (action, reason, always) => settle(run, { action: describeAction(action), reason, always }),
  };
}

/** The commands of a plan's criteria that may not run. A model wrote them, so they need what its own would. */
export async function refusedCommands(run: Workshop, commands: string[], checks: Check[]): Promise<string[]> {
  const { root } = run.repository;
  const refused: string[] = [];
  for (const command of commands) {
    const action = { kind: 'command', command } as const;
    const at = (worktree: string): Promise<Ruling> =>
      rule(run, action, { worktree, cwd: worktree, checks, secretFiles: run.project.included.files, submodules: [] });
    // It runs in a worktree of the gates. The checkout has the same scripts and links, but is itself outside that.
    const rulings = await Promise.all([root, path.join(run.layout.records, 'no-worktree')].map(at));
    if (process.platform === 'win32' && /['%^\\]/.test(command))
      rulings.push({ decision: 'ask', reason: 'cmd would read it otherwise than bash.' });
    const { decision, reason, always } = strictest(rulings.filter((ruling) => ruling.decision !== 'allow'));
    const question = { action: describeAction(action), reason: `It is one of the plan's criteria. ${reason}`, always };
    if (decision === 'deny' || (decision === 'ask' && (await settle(run, question)) !== undefined))
      refused.push(command);
    run.signal.throwIfAborted();
  }
  return refused;
}

/** Permissions are read each time that they matter, so that granting or revoking one holds at once. */
async function rule(run: Workshop, action: Action, boundary: Boundary): Promise<Ruling> {
  const ruling = await judge(action, boundary);
  return ruling.always ? judge(action, { ...boundary, permissions: await readPermissions(run.repository) }) : ruling;
}

/** Resolves to the reason for refusing, if it is refused. */
function settle(run: Workshop, question: Question): Promise<string | undefined> {
  return run.asking(async () => {
    // Another session may have been given the same permission while this one waited for its turn.
    const allowed = await readPermissions(run.repository);
    return question.always?.every((permission) => allowed.includes(permission)) ? undefined : put(run, question);
  });
}

async function put(run: Workshop, question: Question): Promise<string | undefined> {
  const earlier = run.journal.state.answers.findLast(({ action }) => action === question.action);
  if (!earlier && run.frontEnd.person === 'unattended') {
    await recordRefusal(run, question);
    return `MPL refused this, since nobody is there to allow it. ${question.reason} ${CARRY_ON}`;
  }
  const allow = earlier?.allow ?? (await ask(run, question));
  if (allow === undefined) return 'The task is stopping until a person answers.';
  if (allow) return undefined;
  await recordRefusal(run, { action: question.action, reason: 'You did not allow it.' });
  return `The user did not allow this. ${CARRY_ON}`;
}

function ask(run: Workshop, question: Question): Promise<boolean | undefined> {
  const { action } = question;
  return awaitAnswer(run, {
    opened: { type: 'asked', question },
    async here(person, answered) {
      const permit = await person.allow(run.journal.state.spec, question, answered);
      if (permit === 'always') await changePermissions(run.repository, question.always ?? [], true);
      return permit === 'always' || permit;
    },
    pick: (request) => (request.type === 'answer' && request.action === action ? request.allow : undefined),
    closed: (allow) => ({ type: 'answered', action, allow }),
    whileWaiting: `A session asks to ${oneLine(action, 300)}`,
  });
}

function recordRefusal({ journal }: Workshop, { action, reason, always }: Question): Promise<void> {
  return journal.append({
    type: 'refused',
    question: { action: excerpt(action, 1000), reason: excerpt(reason, 1000), ...(always && { always }) },
  });
}
