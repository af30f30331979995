// A planning step's result, as lines for any front end.
import { PLANNING_STEPS, type DocsReport, type StepReport } from '../core/planning';
import type { Mark } from './marks';

export interface Line {
  mark: Mark;
  text: string;
}

const OUTCOMES: Record<StepReport['outcome'], [Mark, string]> = {
  done: ['good', ''],
  skipped: ['skipped', ' skipped'],
  waiting: ['waiting', ' waits'],
};

export function stepHeading({ step, outcome, summary }: StepReport): Line {
  const [mark, word] = OUTCOMES[outcome];
  return { mark, text: `${PLANNING_STEPS[step].label}${word}${summary ? `: ${summary}` : ''}` };
}

export function stepLines({ written, held, assumed, commands, scores, tasks }: StepReport): Line[] {
  const lines = (mark: Mark, texts: string[]): Line[] => texts.map((text) => ({ mark, text }));
  return [
    ...lines(
      'good',
      written.map((file) => `Wrote ${file}`),
    ),
    ...lines(
      'warning',
      held.map(({ what, proposal }) => `Kept your ${what}. The planner's version is in ${proposal}`),
    ),
    ...commands.map(({ command, works, remark }): Line => ({
      mark: works ? 'good' : 'bad',
      text: `${command}: ${works ? '' : 'does not work; '}${remark}`,
    })),
    ...scores.map(({ dimension, before, after, gap }): Line => ({
      mark: after >= 8 ? 'good' : 'warning',
      text: `${dimension}: ${before} → ${after} of 10. ${gap}`.trim(),
    })),
    ...lines(
      'pending',
      assumed.map((text) => `Assumed: ${text}`),
    ),
    ...lines(
      'good',
      tasks.map(({ id, title }) => `Queued ${id} ${title}`),
    ),
  ];
}

export function describeStale({ name, isGone }: DocsReport['stale'][number]): string {
  return isGone ? `Stale: ${name} is gone.` : `${name} does not exist. It is stale, unless it is planned.`;
}
