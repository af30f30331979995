import * as vscode from 'vscode';
import { printable } from '../core/text';
import { hudDetail, hudOf } from '../protocol/hud';
import { MARKS } from '../protocol/marks';
import { taskView } from '../protocol/task-view';
import type { Projects } from './projects';

/** The HUD. It is hidden in a project that has never had a task. */
export function createStatusBar(projects: Projects): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('hud', vscode.StatusBarAlignment.Left, 10);
  item.name = 'MPL';
  const listening = projects.onDidChange(() => {
    const shown = projects.running ?? projects.focused;
    if (!shown) return item.hide();
    const view = taskView(shown);
    const { mark, text } = hudOf(projects.tasks, projects.running && view);
    item.text = `$(${mark ? MARKS[mark].icon : 'checklist'}) ${text}`;
    item.tooltip = printable(hudDetail(view).join('\n'));
    item.backgroundColor = mark === 'waiting' ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.command = { command: 'mpl.openDashboard', title: 'Open Dashboard', arguments: [{ id: view.id }] };
    item.show();
  });
  return vscode.Disposable.from(item, listening);
}
