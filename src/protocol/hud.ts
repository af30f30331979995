import type { TaskSummary } from '../core/task';
import { count } from '../core/text';
import { MARKS, type Mark } from './marks';
import type { TaskView } from './task-view';

export interface Hud {
  mark: Mark | undefined;
  /** Only MPL's own words, so it is safe where icons are expanded. */
  text: string;
}

/** The one line for the status bar: what needs the user first, then what is running. */
export function hudOf(tasks: TaskSummary[], running: TaskView | undefined): Hud {
  const having = (status: TaskSummary['status']): number => tasks.filter((task) => task.status === status).length;
  const fact = (name: string): string =>
    running?.facts.find((other) => other.name === name)?.value.split(' (')[0] ?? '';
  const parts: [Mark, number, string][] = [
    ['waiting', having('waiting'), `${having('waiting')} waiting`],
    [
      'working',
      having('running'),
      having('running') === 1 && running
        ? `${fact('Hat')} · ${running.stage} · ${fact('Tokens')} tokens`
        : `${count(having('running'), 'task')} running`,
    ],
    [
      tasks.some(({ status, verdict }) => status === 'review' && verdict === 'flagged') ? 'warning' : 'good',
      having('review'),
      `${having('review')} to review`,
    ],
    ['pending', having('queued'), `${having('queued')} queued`],
    ['bad', having('failed'), `${having('failed')} failed`],
  ];
  const shown = parts.filter(([, amount]) => amount > 0);
  return { mark: shown[0]?.[0], text: ['MPL', shown.map(([, , text]) => text).join(' · ')].join(' ').trim() };
}

export function hudDetail(view: TaskView): string[] {
  return [
    view.title,
    view.label,
    ...(view.routing ? [view.routing] : []),
    ...view.facts.map(({ name, value }) => `${name}: ${value}`),
    ...view.gates.map(({ mark, name, detail }) => `${MARKS[mark].symbol} ${name} ${detail}`),
  ];
}
