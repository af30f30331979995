// A person's decisions. Each takes the task's claim, checks that the decision still makes sense, and journals it.
import { setTimeout as delay } from 'node:timers/promises';
import { decisionsFor, type Decision } from '../core/decisions';
import { MplError } from '../core/errors';
import type { TaskRequest } from '../core/journal';
import { summarize, type TaskState } from '../core/state';
import type { Repository } from '../git/repository';
import { Journal, readTask } from '../store/journal';
import type { Layout } from '../store/layout';
import { saveSummary } from '../store/queue';
import { clearRequests, leaveRequest } from '../store/requests';
import { asAbandoned } from './tasks';

const REQUEST_TIMEOUT_MS = 30_000;
const PAST_TENSE: Record<Decision, string> = {
  approve: 'approved',
  reject: 'rejected',
  discard: 'discarded',
  resume: 'resumed',
  cancel: 'cancelled',
  restack: 'restacked',
  recheck: 'checked again',
  revert: 'reverted',
  edit: 'edited',
};

const SETTLES_AS: Partial<Record<Decision, string>> = {
  approve: 'approved',
  reject: 'rejected',
  discard: 'discarded',
  cancel: 'cancelled',
};

export interface Records {
  repository: Repository;
  layout: Layout;
}

/** Carries out a decision on a task that nobody is running. Making the same decision twice changes nothing. */
export async function decide(
  records: Records,
  id: string,
  decision: Decision,
  act: (journal: Journal) => Promise<void>,
): Promise<TaskState> {
  const { journal, isSettled } = await openFor(records, id, decision);
  const state = await holding(records.layout, journal, () =>
    isSettled ? saveSummary(records.layout, summarize(journal.state)) : act(journal),
  );
  // The other decisions run the task, and the end of a run is learned from.
  if (!isSettled && decision in SETTLES_AS) await (await import('./capturing')).learnFrom(records, state);
  return state;
}

/** Takes a task's claim, if the decision makes sense or was made already. The caller closes the journal. */
export async function openFor(
  records: Records,
  id: string,
  decision: Decision,
): Promise<{ journal: Journal; isSettled: boolean }> {
  const journal = await openWhenAtRest(records.layout, id);
  if (!journal)
    throw new MplError(
      'usage',
      `Task ${id} is running, so it cannot be ${PAST_TENSE[decision]} now.`,
      'Wait for it, or cancel it.',
    );
  try {
    const hasJustLanded = await noticeLanding(records, journal);
    const state = asAbandoned(journal.state);
    const isSettled = state.status === SETTLES_AS[decision] || (hasJustLanded && decision === 'resume');
    if (!isSettled && !decisionsFor(summarize(state)).includes(decision)) throw refusal(state, decision);
    return { journal, isSettled };
  } catch (error) {
    await journal.close();
    throw error;
  }
}

export async function holding(layout: Layout, journal: Journal, work: () => Promise<void>): Promise<TaskState> {
  try {
    await clearRequests(layout, journal.state.spec.id);
    await work();
    return journal.state;
  } finally {
    await journal.close();
  }
}

/** Asks the process that runs a task, if any does, and waits until `isDone` or until it lets the task go. */
export async function askHolder(
  layout: Layout,
  id: string,
  request: TaskRequest,
  isDone: (state: TaskState) => boolean,
): Promise<void> {
  const deadline = Date.now() + REQUEST_TIMEOUT_MS;
  for (let round = 0; Date.now() < deadline; round++) {
    const journal = await Journal.open(layout, id);
    if (journal) return journal.close();
    if (isDone(await readTask(layout, id))) return;
    // A holder clears old requests as it starts, so this one is left again now and then.
    if (round % 10 === 0) await leaveRequest(layout, id, request);
    await delay(50);
  }
  throw new MplError(
    'environment',
    `The process that runs task ${id} does not answer.`,
    'If it is suspended, bring it back or end it, then try again.',
  );
}

/** A task shows as stopped while its holder still learns from it, and a quick decision must not fail on that. */
export async function openWhenAtRest(layout: Layout, id: string): Promise<Journal | undefined> {
  for (let round = 0; round < 500; round++) {
    const journal = await Journal.open(layout, id);
    if (journal) return journal;
    const { stop, status } = await readTask(layout, id);
    if (stop === null && status !== 'queued') return undefined;
    await delay(20);
  }
  return undefined;
}

/** Resolves to whether the task had landed without its journal saying so. */
async function noticeLanding({ repository }: Records, journal: Journal): Promise<boolean> {
  if (!journal.state.approval || journal.state.status === 'approved') return false;
  const { landedCommit } = await import('../pipeline/landing');
  const commit = await landedCommit(repository, journal.state);
  if (commit !== undefined) await journal.append({ type: 'stopped', stop: { status: 'approved', commit } });
  return commit !== undefined;
}

function refusal(state: TaskState, decision: Decision): MplError {
  const others = decisionsFor(summarize(state));
  const standing = { review: 'waits for review', failed: 'failed' }[state.status as string] ?? `is ${state.status}`;
  const nextStep =
    others.length > 0
      ? `You can ${new Intl.ListFormat('en', { type: 'disjunction' }).format(others)} it.`
      : 'Start a new task instead.';
  return new MplError('usage', `Task ${state.spec.id} ${standing}, so it cannot be ${PAST_TENSE[decision]}.`, nextStep);
}
