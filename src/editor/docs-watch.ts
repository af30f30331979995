// What the editor adds to planning's files: warnings in a stale doc, and a button on drafted tasks.
import path from 'node:path';
import * as vscode from 'vscode';
import type { Controller } from '../controller/controller';
import { DRAFTS_FOLDER, type DocsReport } from '../core/planning';
import { describeStale } from '../protocol/planning-view';
import { showProblems } from './problems';
import type { Projects } from './projects';

export class DocsWatch implements vscode.Disposable {
  private readonly problems = vscode.languages.createDiagnosticCollection('MPL docs');
  private readonly subscriptions: vscode.Disposable;

  constructor(private readonly projects: Projects) {
    this.subscriptions = vscode.Disposable.from(
      this.problems,
      vscode.window.onDidChangeActiveTextEditor((editor) => editor && this.notice(editor.document.uri)),
      vscode.workspace.onDidSaveTextDocument(({ uri }) => this.notice(uri)),
      vscode.languages.registerCodeLensProvider(
        { scheme: 'file', pattern: `**/${DRAFTS_FOLDER}/tasks-*.yaml` },
        {
          provideCodeLenses: ({ uri }) => [
            new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), {
              title: '$(add)\u00a0Queue These Tasks',
              command: 'mpl.queueDraft',
              arguments: [{ path: uri.fsPath }],
            }),
          ],
        },
      ),
    );
  }

  /** What may be only planned is listed when the user asks, and not each time that they open a doc. */
  async check({ repository }: Controller, onlyGone = false): Promise<DocsReport> {
    const report = await (await import('../controller/planning')).checkDocs(repository);
    const findings = report.stale
      .filter(({ isGone }) => isGone || !onlyGone)
      .map((found) => ({ ...found, message: describeStale(found) }));
    showProblems(this.problems, repository.root, [], findings);
    return report;
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private async notice(uri: vscode.Uri): Promise<void> {
    if (uri.scheme !== 'file' || !/\/\.mpl\/docs\/[^/]+\.md$/i.test(uri.path)) return;
    // Nobody asked for this check, so its failure is no news.
    await this.projects
      .open(path.dirname(path.dirname(path.dirname(uri.fsPath))))
      .then((controller) => this.check(controller, true))
      .catch(() => undefined);
  }
}
