// The host's side of the Learning page.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Controller } from '../controller/controller';
import type { Learning } from '../controller/learning';
import { messageOf } from '../core/errors';
import { count } from '../core/text';
import type { Intent, LearningModel } from '../protocol/dashboard';
import { ERASURE } from '../protocol/learning-view';
import type { Parts } from './command-parts';
import type { Page } from './dashboard';
import { forNotification } from './plain-text';

const SETTLE_MS = 150;
const NOTICE_MS = 8000;

export class LearningPage implements Page {
  private notice: LearningModel['notice'] = null;
  private file: string | null = null;
  private post: ((model: LearningModel) => void) | undefined;
  private stopWatching: (() => void) | undefined;
  private timer: NodeJS.Timeout | undefined;
  private isClosed = false;
  private drawing = Promise.resolve();

  constructor(
    private readonly parts: Parts,
    private readonly controller: Controller,
  ) {}

  show(post: (model: LearningModel) => void): void {
    this.post = post;
    this.redraw();
  }

  async receive(intent: Intent): Promise<void> {
    const said = await this.carryOut(intent).then(
      (text) => (text === undefined ? null : { text, isError: false }),
      (error: unknown) => ({ text: messageOf(error), isError: true }),
    );
    this.notice = said;
    // An error stays until it is closed.
    if (said && !said.isError)
      setTimeout(() => this.notice === said && ((this.notice = null), this.redraw()), NOTICE_MS);
    this.redraw();
  }

  dispose(): void {
    this.isClosed = true;
    this.post = undefined;
    this.stopWatching?.();
  }

  private async carryOut(intent: Intent): Promise<string | undefined> {
    const { controller } = this;
    if (intent.type === 'learn') {
      const isWanted =
        intent.action.verb !== 'erase' ||
        (await vscode.window.showWarningMessage(
          'Erase what MPL has learned?',
          { modal: true, detail: ERASURE },
          'Erase',
        ));
      return isWanted ? (await open(controller)).act(intent.action) : undefined;
    }
    if (intent.type === 'distil')
      return this.parts.runs.withProgress('MPL: Distilling', async (options) =>
        (await open(controller)).distil(options, (text) => options.report({ type: 'note', text })),
      );
    if (intent.type === 'export-learning') await exportLearning(controller);
    if (intent.type === 'open-learnings' && this.file) await vscode.window.showTextDocument(vscode.Uri.file(this.file));
    return undefined;
  }

  private redraw(): void {
    this.timer ??= setTimeout(() => {
      this.drawing = this.drawing.then(() => ((this.timer = undefined), this.draw()));
    }, SETTLE_MS);
  }

  private async draw(): Promise<void> {
    try {
      const learning = await open(this.controller);
      // Its folders come and go, so they are looked for each time.
      this.stopWatching?.();
      if (this.isClosed) return;
      this.stopWatching = learning.watch(() => this.redraw());
      const view = await learning.view();
      this.file = view.file;
      this.post?.({ page: 'learning', view, notice: this.notice });
    } catch (error) {
      this.post?.({ page: 'learning', view: null, notice: { text: messageOf(error), isError: true } });
    }
  }
}

export async function exportLearning(controller: Controller, given?: string): Promise<unknown> {
  const title = 'MPL: Export Learning';
  const choices = [
    { label: 'MPLP records', detail: 'Samples, events, plans and contexts', withDataset: false },
    {
      label: 'MPLP records and a dataset',
      detail: 'Also approved and rejected tasks as chats, with their code',
      withDataset: true,
    },
  ];
  const choice = given === undefined ? await vscode.window.showQuickPick(choices, { title }) : choices[0];
  if (!choice) return undefined;
  const where = {
    title,
    openLabel: 'Export Here',
    canSelectFiles: false,
    canSelectFolders: true,
    defaultUri: vscode.Uri.file(path.dirname(controller.repository.root)),
  };
  const folder = given ?? (await vscode.window.showOpenDialog(where))?.[0]?.fsPath;
  if (folder === undefined) return undefined;
  const exported = await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Notification, title },
    async () => (await open(controller)).export(path.resolve(controller.repository.root, folder), choice.withDataset),
  );
  const text = [
    `Exported ${count(exported.files['samples.jsonl'] ?? 0, 'sample')} to ${exported.folder}.`,
    ...exported.problems,
  ];
  void vscode.window[exported.problems.length > 0 ? 'showWarningMessage' : 'showInformationMessage'](
    forNotification(text.join(' ')),
  );
  return exported;
}

async function open(controller: Controller): Promise<Learning> {
  return (await import('../controller/learning')).Learning.open(controller);
}
