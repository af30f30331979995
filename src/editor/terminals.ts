import * as vscode from 'vscode';
import type { TaskSpec } from '../core/task';
import { oneLine } from '../core/text';
import { inColor } from '../protocol/log-lines';
import { forLabel } from './plain-text';

const KEPT_LINES = 2000;
const KEPT_LOGS = 20;

interface Log {
  task: Pick<TaskSpec, 'id' | 'title'>;
  lines: string[];
  terminal?: vscode.Terminal;
  /** Set while the terminal is open and listening. */
  write?: (text: string) => void;
}

/** A terminal for each task that this window runs. Closing one stops nothing, and it can be opened again. */
export class SessionTerminals implements vscode.Disposable {
  private readonly logs = new Map<string, Log>();

  begin(task: Log['task']): void {
    if (this.logs.has(task.id)) return;
    this.logs.set(task.id, {
      task,
      lines: [
        `${inColor('bold', task.id === task.title ? 'MPL' : `MPL ${task.id}`)} ${inColor('plain', task.title)}`,
        '',
      ],
    });
    const [oldest] = this.logs.values();
    if (oldest && this.logs.size > KEPT_LOGS) {
      oldest.terminal?.dispose();
      this.logs.delete(oldest.task.id);
    }
  }

  print(id: string, line: string): void {
    const log = this.logs.get(id);
    if (!log) return;
    if (log.lines.push(line) > KEPT_LINES) log.lines.shift();
    log.write?.(line);
  }

  /** False if the task did not run in this window. */
  reveal(id: string): boolean {
    const log = this.logs.get(id);
    if (log) (log.terminal ??= openTerminal(log)).show(true);
    return log !== undefined;
  }

  dispose(): void {
    for (const { terminal } of this.logs.values()) terminal?.dispose();
  }
}

function openTerminal(log: Log): vscode.Terminal {
  const output = new vscode.EventEmitter<string>();
  return vscode.window.createTerminal({
    name: `MPL: ${forLabel(oneLine(log.task.title, 32))}`,
    iconPath: new vscode.ThemeIcon('checklist'),
    isTransient: true,
    pty: {
      onDidWrite: output.event,
      open() {
        log.write = (text) => output.fire(`${text}\n`.replaceAll('\n', '\r\n'));
        log.write(log.lines.join('\n'));
      },
      close() {
        log.terminal = log.write = undefined;
        output.dispose();
      },
    },
  });
}
