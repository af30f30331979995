import { count } from '../core/text';
import { describeOff, isEmpty, KIND_LABELS, type LearningView, type Trend } from '../protocol/learning-view';
import { paintMark, type Paint } from '../protocol/log-lines';

const LISTED = 15;
const BARS = '▁▂▃▄▅▆▇█';

export function learningText(view: LearningView, paint: Paint, isWhole = false): string {
  const { pending, trends } = view;
  const plain = (text: string): string => paint('plain', text);
  const dim = (text: string): string => paint('dim', text);
  const section = <Item extends { id: string }>(
    heading: string,
    items: Item[],
    linesOf: (item: Item) => string[],
  ): string[] => {
    const shown = isWhole ? items : items.slice(0, LISTED);
    const lines = shown.map(
      (item) => `  ${paint('bold', item.id)}  ${linesOf(item).join('\n').replaceAll('\n', '\n    ')}`,
    );
    if (shown.length < items.length) lines.push(dim(`  And ${items.length - shown.length} more, with --all.`));
    return items.length > 0 ? [[paint('bold', heading), ...lines].join('\n')] : [];
  };
  const width = Math.max(...trends.map(({ title }) => title.length));
  const trendLines = trends.map(
    (trend) => `  ${trend.title.padEnd(width)}  ${sparkline(trend)}  ${trend.overall} ${dim(`over ${trend.basis}`)}`,
  );
  return [
    ...(view.offBy ? [describeOff(view)] : []),
    ...view.problems.map((problem) => paintMark(paint, 'warning', problem)),
    ...(isEmpty(view)
      ? ['Nothing is learned yet. MPL learns from fix loops, and from what you approve and reject.']
      : []),
    ...(pending.length > 0
      ? [`To distil: ${count(pending.length, 'task')}. The next run does that, or "mpl learning distil".`]
      : []),
    ...section('Checks', view.checks, ({ id, title, reason, pivotPoint, breaches, proof, status }) =>
      status === 'accepted'
        ? [`${plain(title)} ${dim('(accepted)')}`]
        : [
            plain(title),
            dim(`You said: ${reason}`),
            ...pivotPoint.split('\n').slice(1).map(plain),
            ...breaches.map((breach) => paintMark(paint, 'bad', `Fails on the rejected change, at ${breach}`)),
            paintMark(paint, 'good', proof),
            `mpl learning accept ${plain(id)}`,
          ],
    ),
    ...section('Lessons', view.lessons, ({ kind, isPinned, text, source, record }) => [
      `${KIND_LABELS[kind]}${isPinned ? ', pinned' : ''}: ${plain(text)}`,
      dim(`${source}. ${record}.`),
    ]),
    ...section('Negative constraints', view.constraints, ({ role, task, text }) => [
      dim(`For the ${role}, from task ${task}`),
      plain(text),
    ]),
    ...section('Golden Flows', view.flows, ({ title, steps }) => [
      `${plain(title)} ${dim(`(${count(steps.length, 'step')})`)}`,
    ]),
    ...section('Routing patterns', view.routes, ({ title, effect }) => [`${plain(title)} ${dim(`(${effect})`)}`]),
    ...section('Reputation, in first tries that succeeded', view.reputations, ({ model, usual, why, scores }) => [
      scores.map((score) => `${score.model} ${score.wins} of ${score.tries}`).join(', '),
      ...(model === usual ? [] : [plain(`Gets ${model} instead of ${usual}. ${why}`)]),
    ]),
    ...(trends[0]
      ? [[paint('bold', `Trends, by ${view.period} from ${trends[0].points[0]?.from}`), ...trendLines].join('\n')]
      : []),
  ].join('\n\n');
}

function sparkline({ points, top }: Trend): string {
  return points
    .map(({ value }) => (value === null ? '·' : BARS[Math.round((value / top.value) * (BARS.length - 1))]))
    .join('');
}
