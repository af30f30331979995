// A check-up as the terminal and the editor word it.
import { TOPICS, type Checkup, type Diagnosis, type Health, type Refusal } from '../core/doctor';
import { count, oneLine } from '../core/text';
import { paintMark, type Paint } from './log-lines';
import type { Mark, Standing } from './marks';

export const HEALTH_MARKS: Record<Health, Mark> = { ok: 'good', warning: 'warning', broken: 'bad', skipped: 'skipped' };

const TITLE_WIDTH = Math.max(...Object.values(TOPICS).map(({ length }) => length));
const INDENT = ' '.repeat(TITLE_WIDTH + 4);

export function conclusionOf({ findings }: Checkup, isRehearsal: boolean): Standing {
  const [broken = 0, warnings = 0] = ['broken', 'warning'].map(
    (wanted) => findings.filter(({ status }) => status === wanted).length,
  );
  if (broken > 0) return { mark: 'bad', label: `Mend ${count(broken, 'problem')} before you run tasks.` };
  const ready = isRehearsal ? 'The rehearsal passed' : 'Nothing is broken';
  return warnings > 0
    ? { mark: 'warning', label: `${ready}, with ${count(warnings, 'warning')}.` }
    : { mark: 'good', label: `${ready}.` };
}

export function describeTasks({ tasks: [first, ...others] }: Refusal): string {
  const more = others.length > 0 ? ` and ${count(others.length, 'other task')}` : '';
  return first ? `It is in "${oneLine(first.title, 40)}" (${first.id})${more}.` : '';
}

/** For a refusal that no permission lifts. */
export function describeDeadEnd({ decision }: Refusal): string {
  return decision === 'deny'
    ? 'It is denied, and cannot be allowed. Run it yourself.'
    : 'It can be allowed only when a session asks.';
}

/** `allowLine` gives the line to type for a command, where the user is not going to be asked. */
export function checkupText(checkup: Checkup, paint: Paint, allowLine?: (command: string) => string): string {
  const refusals = checkup.refusals.flatMap((refusal) => {
    const way = refusal.always.length === 0 ? describeDeadEnd(refusal) : allowLine?.(refusal.command);
    return [
      '',
      `  ${paintMark(paint, refusal.decision === 'deny' ? 'bad' : 'waiting')} ${paint('bold', indented(refusal.command, '    '))}`,
      `    ${paint('plain', indented(`${refusal.reason} ${describeTasks(refusal)}`, '    '))}`,
      ...(way ? [`    ${paint('cyan', `→ ${way}`)}`] : []),
    ];
  });
  return [...checkup.findings.flatMap((finding) => findingLines(finding, paint)), ...refusals].join('\n');
}

function findingLines({ topic, status, summary, detail, remedy }: Diagnosis, paint: Paint): string[] {
  const title = `${paintMark(paint, HEALTH_MARKS[status])} ${paint('bold', TOPICS[topic].padEnd(TITLE_WIDTH))}`;
  return [
    `${title}  ${paint(status === 'skipped' ? 'dim' : 'plain', indented(summary))}`,
    ...(detail ? [`${INDENT}  ${paint('dim', indented(detail, `${INDENT}  `))}`] : []),
    ...(remedy ? [`${INDENT}${paint('cyan', `→ ${remedy}`)}`] : []),
  ];
}

/** So that no line of foreign text can pass for a finding. */
function indented(text: string, indent = INDENT): string {
  return text.replaceAll('\n', `\n${indent}`);
}
