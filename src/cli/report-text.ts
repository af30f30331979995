import { oneLine } from '../core/text';
import { paintMark, type Paint } from '../protocol/log-lines';
import { describeSpan, describeSpend, type MorningReport, type ReportedTask } from '../protocol/morning-report';
import { page } from './text';

export function reportText(report: MorningReport, paint: Paint): string {
  const { mark, label, notice, ending, ready, parked, others, refused, assumed } = report;
  const rows = (tasks: ReportedTask[]): string[] =>
    tasks.flatMap((task) => [
      `${paint('bold', task.id)}  ${paintMark(paint, task.mark, task.label)}  ${paint('plain', task.title)}  ${paint('dim', describeSpend(task))}`,
      ...(task.why && !notice.includes(task.why.slice(0, 40)) ? [`        ${paint('plain', task.why)}`] : []),
    ]);
  const head = `${paintMark(paint, mark, label)}  ${paint('dim', `${describeSpan(report)} · ${describeSpend(report)}`)}\n${paint('plain', notice)}`;
  return page(head, paint, [
    ['Ready', rows(ready)],
    ['Parked', rows(parked)],
    [ending === 'running' ? 'Running, or decided' : 'Decided since', rows(others)],
    [
      'Refused',
      refused.flatMap(({ action, reason, tasks }) => [
        paint('plain', oneLine(action, 200)),
        `    ${paint('dim', `${oneLine(reason, 200)} (${tasks.join(', ')})`)}`,
      ]),
    ],
    [
      'Assumed',
      assumed.map(
        ({ task, question, answer }) =>
          `${paint('bold', task)}  ${paint('plain', `${oneLine(question, 200)} ${answer}`)}`,
      ),
    ],
    [
      'Next',
      [
        ...(ready.length > 0 ? ['mpl review'] : []),
        ...(ending === 'running' ? ['mpl stop'] : ending === 'done' ? [] : ['mpl resume']),
        ...(parked.length > 0 ? ['mpl show <id>'] : []),
      ],
    ],
  ]);
}
