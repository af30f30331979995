// What a queue run did, for somebody who was not there.
import { groupBy } from '../core/collections';
import { clockTime, spentSince, totalOf, type Spend } from '../core/limits';
import type { Ending, QueueRun } from '../core/queue-run';
import { summarize, type TaskState } from '../core/state';
import { isClosed } from '../core/task';
import { count, oneLine } from '../core/text';
import { formatDuration, formatTokens } from './format';
import { standingOf, type Standing } from './marks';
import { describeQueueRun } from './queue-view';
import { taskView } from './task-view';

export interface ReportedTask extends Standing, Spend {
  id: string;
  title: string;
  /** What to judge in one that is ready, and why another is parked. */
  why: string;
}

export interface MorningReport extends Standing, Spend {
  startedAt: string;
  /** Null while it runs. */
  endedAt: string | null;
  ending: Ending['why'] | 'running';
  notice: string;
  ready: ReportedTask[];
  parked: ReportedTask[];
  /** Those that still run, and those that a person has decided on since. */
  others: ReportedTask[];
  /** How many tasks are still queued. */
  left: number;
  refused: { tasks: string[]; action: string; reason: string }[];
  assumed: { task: string; question: string; answer: string }[];
}

const ENDINGS: Record<MorningReport['ending'], Standing> = {
  running: { mark: 'working', label: 'Running' },
  done: { mark: 'good', label: 'Finished' },
  stopped: { mark: 'skipped', label: 'Stopped' },
  interrupted: { mark: 'waiting', label: 'Interrupted' },
  limit: { mark: 'waiting', label: 'Paused at a limit' },
  fault: { mark: 'bad', label: 'Stopped by a fault' },
};

/** `states` are those of the run's tasks as they are now, and of those that it left waiting for them. */
export function morningReport(run: QueueRun & { isLive: boolean }, states: TaskState[], left: number): MorningReport {
  const ending = run.isLive ? 'running' : (run.ending?.why ?? 'interrupted');
  const reported = (state: TaskState): ReportedTask => {
    const { before = state, after = state } = run.tasks.get(state.spec.id) ?? {};
    const { notice, question, poll, flags } = taskView(state);
    const asked = question ? `A session asks to ${question.action}` : poll?.questions[0]?.text;
    const flagged = flags
      .slice(0, 3)
      .map(({ message }) => message)
      .join(' ');
    const why = state.status === 'review' ? flagged : isClosed(state.status) ? '' : (asked ?? notice);
    return {
      id: state.spec.id,
      title: state.spec.title,
      ...standingOf(summarize(state)),
      ...spentSince(after, before),
      why: oneLine(why, 400),
    };
  };
  const kinds = groupBy(states, ({ status }) =>
    status === 'review' ? 'ready' : status === 'waiting' || status === 'failed' ? 'parked' : 'others',
  );
  const [ready = [], parked = [], others = []] = ['ready', 'parked', 'others'].map((kind) =>
    kinds.get(kind)?.map(reported),
  );
  const refusals = states.flatMap(({ spec, refusals: own }) => own.map((refusal) => ({ ...refusal, task: spec.id })));
  return {
    ...ENDINGS[ending],
    ...(ending === 'done' && parked.length > 0 && { mark: 'warning' }),
    ...totalOf([...ready, ...parked, ...others]),
    startedAt: run.startedAt,
    endedAt: run.isLive ? null : run.lastAt,
    ending,
    notice: [
      run.isLive
        ? `It has taken ${count(run.tasks.size, 'task')} so far.`
        : describeQueueRun(states.filter(({ spec }) => run.tasks.has(spec.id))),
      run.ending?.message,
      left > 0 && `${count(left, 'task')} still queued.`,
    ]
      .filter(Boolean)
      .join(' '),
    ready,
    parked,
    others,
    left,
    refused: [...groupBy(refusals, ({ action }) => action)].map(([action, same]) => ({
      action,
      reason: same[0]?.reason ?? '',
      tasks: same.map(({ task }) => task),
    })),
    assumed: states.flatMap(({ spec, understanding }) =>
      (understanding?.exchanges ?? []).flatMap(({ question, answer, isAssumed }) =>
        isAssumed ? [{ task: spec.id, question, answer }] : [],
      ),
    ),
  };
}

export function describeSpend({ tokens, costUsd }: Spend): string {
  return `${formatTokens(tokens)} tokens${costUsd > 0 ? `, $${costUsd.toFixed(2)}` : ''}`;
}

export function describeSpan({ startedAt, endedAt }: MorningReport): string {
  if (endedAt === null) return `Since ${clockTime(startedAt)}`;
  return `${clockTime(startedAt)} to ${clockTime(endedAt)} (${formatDuration(Date.parse(endedAt) - Date.parse(startedAt))})`;
}

export function describeTerms({ tasks, startedAt, terms: { allowance, until } }: QueueRun, spend: Spend): string {
  const limits = [
    `${formatTokens(allowance.tokens)} tokens`,
    allowance.costUsd !== undefined && `$${allowance.costUsd}`,
    until !== null && clockTime(until),
  ];
  const stops = `stops at ${new Intl.ListFormat('en', { type: 'disjunction' }).format(limits.filter((limit) => limit !== false))}.`;
  return tasks.size > 0
    ? `The queue run of ${clockTime(startedAt)} goes on. It has used ${describeSpend(spend)}, and ${stops}`
    : `This queue run ${stops}`;
}
