import * as vscode from 'vscode';
import type { RunOptions } from '../controller/controller';
import type { AskPerson } from '../core/front-end';
import type { TaskState } from '../core/state';
import { oneLine } from '../core/text';
import { inColor, logLine, paintMark } from '../protocol/log-lines';
import { taskView } from '../protocol/task-view';
import { openLanguageService } from './language-service';
import { forNotification } from './plain-text';
import type { Projects } from './projects';
import type { SessionTerminals } from './terminals';

const LONGEST_ACTION_SHOWN = 200;

/** The editor's side of the runs that this window hosts: their terminals, questions and endings. */
export class Runs {
  private readonly leaving = new AbortController();
  private readonly active = new Set<Promise<unknown>>();

  constructor(
    private readonly projects: Projects,
    private readonly terminals: SessionTerminals,
    private readonly extensionPath: string,
  ) {}

  async host(run: (options: RunOptions) => Promise<TaskState>): Promise<TaskState> {
    let hasRunHere = false;
    const running = run({
      signal: this.leaving.signal,
      onStart: ({ spec, approval }) => {
        hasRunHere = true;
        this.terminals.begin(spec);
        if (!approval) this.terminals.reveal(spec.id);
        void this.projects.focus(spec.id);
      },
      frontEnd: {
        person: this.ask,
        openLanguageService: (site) => openLanguageService(site, this.extensionPath),
        claudePath: vscode.workspace.getConfiguration('mpl').get<string>('claudePath'),
        show: ({ id }, event) => this.terminals.print(id, logLine(event, inColor)),
      },
    });
    this.active.add(running);
    const state = await running.finally(() => this.active.delete(running));
    await this.projects.refresh();
    if (hasRunHere && !this.leaving.signal.aborted) void this.announce(state);
    return state;
  }

  /** Stops each run at a checkpoint, so that it can be resumed. */
  async stop(): Promise<void> {
    this.leaving.abort();
    await Promise.allSettled(this.active);
  }

  /** A notification is easily dismissed, so the question stays open, in the dashboard, until it is answered. */
  private readonly ask: AskPerson = async (task, { action, reason }, signal) => {
    this.terminals.print(
      task.id,
      `${paintMark(inColor, 'waiting', 'Waiting for you:')} ${inColor('plain', `may the runner ${action}?`)}`,
    );
    const shown = oneLine(action, LONGEST_ACTION_SHOWN);
    // Only what can be read in full can be allowed from here.
    const buttons = shown === action ? ['Allow', 'Refuse'] : ['Show All'];
    const choice = await vscode.window.showWarningMessage(
      forNotification(`MPL asks to ${shown} — ${oneLine(reason, 200)}`),
      ...buttons,
    );
    if (choice === 'Allow' || choice === 'Refuse') return choice === 'Allow';
    if (choice) await vscode.commands.executeCommand('mpl.openDashboard', task);
    return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  };

  private async announce(state: TaskState): Promise<void> {
    const view = taskView(state);
    const { id, status, notice } = view;
    this.terminals.print(id, `\n${paintMark(inColor, view.mark, `${view.label}.`)} ${inColor('plain', notice)}\n`);
    if (status === 'cancelled') return;
    const title = `"${oneLine(view.title, 50)}"`;
    const message = forNotification(
      status === 'review'
        ? `${title} is ${state.verdict} and ready for your review.`
        : `${title}${status === 'failed' ? ' failed' : ''}: ${oneLine(notice, 500)}`,
    );
    const retry: Record<string, string> = view.decisions.includes('approve')
      ? { 'Approve Again': 'mpl.approve' }
      : { Resume: 'mpl.resume' };
    const details = { 'Show Details': 'mpl.openDashboard' };
    const offers: Partial<Record<typeof status, Record<string, string>>> = {
      review: { Review: 'mpl.review' },
      waiting: { ...retry, ...details },
      failed: details,
    };
    const buttons = offers[status] ?? {};
    const { showErrorMessage, showWarningMessage, showInformationMessage } = vscode.window;
    const show =
      status === 'failed' ? showErrorMessage : status === 'waiting' ? showWarningMessage : showInformationMessage;
    const command = buttons[(await show(message, ...Object.keys(buttons))) ?? ''];
    if (command) await vscode.commands.executeCommand(command, { id });
  }
}
