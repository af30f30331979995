import { describeFinding } from '../core/gates';
import type { TaskSummary } from '../core/task';
import { formatLines } from '../protocol/format';
import type { GateView } from '../protocol/gate-view';
import { paintMark, type Paint } from '../protocol/log-lines';
import { standingOf } from '../protocol/marks';
import { nextCommands } from '../protocol/next-commands';
import type { TaskView } from '../protocol/task-view';

const OUTPUT_LINES = 25;

export function listText(tasks: TaskSummary[], paint: Paint): string {
  const width = tasks.reduce((widest, task) => Math.max(widest, standingOf(task).label.length), 0);
  return tasks
    .map((task) => {
      const { mark, label } = standingOf(task);
      return `${paint('bold', task.id)}  ${paintMark(paint, mark, label)}${' '.repeat(width - label.length)}  ${paint('plain', task.title)}`;
    })
    .join('\n');
}

export function briefText(view: TaskView, paint: Paint): string {
  return `${paintMark(paint, view.mark, view.label)}  ${paint('bold', view.id)} ${paint('plain', view.title)}\n${paint('plain', view.notice)}`;
}

export function taskText(view: TaskView, paint: Paint, evidencePath: (name: string) => string): string {
  const plain = (text: string): string => paint('plain', text);
  const { question, report } = view;
  const sections: [string, string[]][] = [
    ['Asks to', question ? [plain(question.action), paint('dim', question.reason)] : []],
    ['Task', view.prompt === view.title ? [] : [plain(view.prompt)]],
    ['For you to judge', view.flags.map((flag) => `${paintMark(paint, 'warning')} ${plain(describeFinding(flag))}`)],
    ['Gates', view.gates.flatMap((gate) => gateLines(gate, paint, evidencePath))],
    ['Files', view.files.map((file) => `${plain(file.path)} ${paint('dim', `${file.change}, ${formatLines(file)}`)}`)],
    [
      "The runner's own account",
      report?.outcome === 'done' && view.files.length > 0
        ? [report.summary, report.errorBehaviour, report.notes].filter(Boolean).map(plain)
        : [],
    ],
    ['Notes', view.notes.map(plain)],
    ['Next', nextCommands(view)],
  ];
  const facts = paint('dim', view.facts.map(({ name, value }) => `${name}: ${value}`).join(' · '));
  const shown = sections
    .filter(([, lines]) => lines.length > 0)
    .map(([heading, lines]) => `${paint('bold', heading)}\n${indent(lines.join('\n'), 2)}`);
  return [`${briefText(view, paint)}\n${facts}`, ...shown].join('\n\n');
}

function gateLines(gate: GateView, paint: Paint, evidencePath: (name: string) => string): string[] {
  return [
    `${paintMark(paint, gate.mark)} ${gate.name}: ${gate.label}`,
    ...gate.failures.map((failure) => indent(paint('plain', describeFinding(failure)), 4)),
    ...gate.checks.flatMap(({ command, detail, output, evidence }) => [
      `    ${paint('plain', command)} ${paint('dim', detail)}`,
      ...(output === null
        ? []
        : [
            indent(paint('plain', output.split('\n').slice(-OUTPUT_LINES).join('\n')), 6),
            `    ${paint('dim', `All of it: ${evidencePath(evidence)}`)}`,
          ]),
    ]),
  ];
}

function indent(text: string, spaces: number): string {
  return text.replace(/^(?=.)/gm, ' '.repeat(spaces));
}
