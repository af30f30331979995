import * as vscode from 'vscode';
import type { RunOptions } from '../controller/controller';
import type { FrontEnd, Person } from '../core/front-end';
import type { TaskState } from '../core/state';
import { oneLine } from '../core/text';
import { inColor, logLine, paintMark, withoutColor } from '../protocol/log-lines';
import { taskView } from '../protocol/task-view';
import { readApiKey } from './api-key';
import { openLanguageService } from './language-service';
import { forNotification } from './plain-text';
import { pickAnswers } from './polls';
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
    private readonly context: vscode.ExtensionContext,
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
      frontEnd: this.frontEnd({ allow: this.allow, answer: this.answer }, ({ id }, event, source) =>
        this.terminals.print(id, logLine(event, inColor, source)),
      ),
    });
    this.active.add(running);
    const state = await running.finally(() => this.active.delete(running));
    await this.projects.refresh();
    if (hasRunHere && !this.leaving.signal.aborted) void this.announce(state);
    return state;
  }

  /** For an interview that is no task. The user has just asked for it, so its questions come straight up. */
  async interview<T>(run: (options: { frontEnd: FrontEnd; signal: AbortSignal }) => Promise<T>): Promise<T> {
    const options = { location: vscode.ProgressLocation.Notification, title: 'Pivot Points', cancellable: true };
    return vscode.window.withProgress(options, (progress, token) => {
      const cancelling = new AbortController();
      token.onCancellationRequested(() => cancelling.abort());
      const person: Person = { allow: () => Promise.resolve(false), answer: (_, poll) => pickAnswers(poll) };
      const frontEnd = this.frontEnd(person, (_, event) =>
        progress.report({ message: forNotification(oneLine(logLine(event, withoutColor), 80)) }),
      );
      return run({ frontEnd, signal: AbortSignal.any([this.leaving.signal, cancelling.signal]) });
    });
  }

  /** Stops each run at a checkpoint, so that it can be resumed. */
  async stop(): Promise<void> {
    this.leaving.abort();
    await Promise.allSettled(this.active);
  }

  private frontEnd(person: Person, show: FrontEnd['show']): FrontEnd {
    return {
      person,
      show,
      readApiKey: () => readApiKey(this.context.secrets),
      openLanguageService: (site) => openLanguageService(site, this.context.extensionPath),
      claudePath: vscode.workspace.getConfiguration('mpl').get<string>('claudePath'),
    };
  }

  /** A quick pick would take the keyboard from whatever the user is typing, so it waits for a click. */
  private readonly answer: Person['answer'] = (task, { title, questions, isAboutPlan }, signal) => {
    const first = oneLine(questions[0]?.text ?? title, 200);
    this.terminals.print(task.id, `${paintMark(inColor, 'waiting', 'Waiting for you:')} ${inColor('plain', first)}`);
    void vscode.window
      .showInformationMessage(
        forNotification(`"${oneLine(task.title, 40)}": ${first}`),
        isAboutPlan ? 'Read the Plan' : 'Answer',
      )
      .then((choice) => choice && vscode.commands.executeCommand('mpl.answer', { id: task.id }));
    return untilAnswered(signal);
  };

  /** A notification is easily dismissed, so the question stays open, in the dashboard, until it is answered. */
  private readonly allow: Person['allow'] = async (task, { action, reason }, signal) => {
    this.terminals.print(
      task.id,
      `${paintMark(inColor, 'waiting', 'Waiting for you:')} ${inColor('plain', `may a session ${action}?`)}`,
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
    return untilAnswered(signal);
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

/** The answer comes through the controller, as it would from any other window. */
function untilAnswered(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
}
