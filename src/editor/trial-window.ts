import * as vscode from 'vscode';
import { oneLine } from '../core/text';
import { forNotification } from './plain-text';
import type { Projects } from './projects';

/** In a window that Try It opened, says whose files these are, and offers to check them once they are edited. */
export function watchTrial(projects: Projects): vscode.Disposable {
  const id = /\/worktrees\/[^/]+\/try-(\w+)(\/|$)/.exec(vscode.workspace.workspaceFolders?.[0]?.uri.path ?? '')?.[1];
  if (id === undefined) return vscode.Disposable.from();
  let isOffering = false;
  void projects.focus(id);
  return vscode.workspace.onDidSaveTextDocument(async () => {
    await projects.focus(id);
    if (isOffering || !projects.focused?.isStale) return;
    isOffering = true;
    const message = forNotification(`Your edits here join "${oneLine(projects.focused.spec.title, 50)}".`);
    const choice = await vscode.window.showInformationMessage(message, 'Run the Gates');
    isOffering = false;
    if (choice) await vscode.commands.executeCommand('mpl.recheck', { id });
  });
}
