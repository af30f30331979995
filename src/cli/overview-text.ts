import type { Progress, Tally } from '../core/roadmap';
import type { TaskSummary } from '../core/task';
import { oneLine } from '../core/text';
import type { Paint } from '../protocol/log-lines';
import { barOf, describeTally, type Overview } from '../protocol/queue-view';
import { listText } from './text';

const LISTED = 15;

export function progressText({ milestones, other }: Progress, paint: Paint): string {
  const line = (indent: string, name: string, tally: Tally, style: 'bold' | 'plain'): string =>
    `${paint('green', barOf(tally))}  ${indent}${paint(style, oneLine(name, 60))}  ${paint('dim', describeTally(tally))}`;
  return [
    ...milestones.flatMap((milestone) => [
      line(
        '',
        `${milestone.number} ${milestone.name}${milestone.isActive && milestones.length > 1 ? ' (active)' : ''}`,
        milestone,
        'bold',
      ),
      ...milestone.goals.map((goal) => line('  ', `${goal.number} ${goal.name}`, goal, 'plain')),
    ]),
    ...(other.total > 0 || milestones.length === 0
      ? [line('', milestones.length > 0 ? 'Other tasks' : 'Tasks', other, 'bold')]
      : []),
  ].join('\n');
}

export function statusText({ progress, running, needsYou, upcoming }: Overview, paint: Paint): string {
  const section = (heading: string, tasks: TaskSummary[], hint = ''): string[] => {
    const more = tasks.length > LISTED ? `\nand ${tasks.length - LISTED} more` : '';
    const body = (listText(tasks.slice(0, LISTED), paint) + more).replace(/^/gm, '  ');
    return tasks.length > 0 ? [`${paint('bold', heading)}${hint && ` ${paint('dim', hint)}`}\n${body}`] : [];
  };
  return [
    progressText(progress, paint),
    ...section('Running', running),
    ...section('Needs you', needsYou, needsYou[0]?.status === 'review' ? 'mpl review' : 'mpl show <id>'),
    ...section('Up next', upcoming, running.length === 0 ? 'mpl autonext --yes' : ''),
  ].join('\n\n');
}
