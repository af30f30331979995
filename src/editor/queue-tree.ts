import * as vscode from 'vscode';
import { decisionsFor } from '../core/decisions';
import { isClosed } from '../core/task';
import { count, printable } from '../core/text';
import { standingOf } from '../protocol/marks';
import { iconFor } from './plain-text';
import type { ListedTask, Projects } from './projects';

type Row = ListedTask | 'closed';

/** Open tasks, newest first, with the closed ones folded away below them. */
export function createQueueTree(projects: Projects): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const closed = (): ListedTask[] => projects.tasks.filter(({ status }) => isClosed(status));
  const view = vscode.window.createTreeView<Row>('mpl.queue', {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getChildren: (parent) =>
        parent
          ? closed()
          : [
              ...projects.tasks.filter(({ status }) => !isClosed(status)),
              ...(closed().length > 0 ? ['closed' as const] : []),
            ],
      getTreeItem: (row) =>
        row === 'closed'
          ? {
              id: row,
              label: 'Closed',
              description: String(closed().length),
              collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
            }
          : taskItem(row),
    },
  });
  const listening = projects.onDidChange(() => {
    const needing = projects.tasks.filter(({ status }) => status === 'review' || status === 'waiting').length;
    view.badge = { value: needing, tooltip: `${count(needing, 'task')} for you` };
    view.message = projects.problem;
    changes.fire();
  });
  return vscode.Disposable.from(view, listening, changes);
}

function taskItem(task: ListedTask): vscode.TreeItem {
  const { mark, label } = standingOf(task);
  const title = printable(task.title);
  return {
    id: task.id,
    label: title,
    description: label,
    tooltip: `${title}\n${label} · ${task.id} → ${task.target}`,
    iconPath: iconFor(mark),
    accessibilityInformation: { label: `${title}, ${label}` },
    contextValue: ['task', task.status, ...decisionsFor(task).map((decision) => `can-${decision}`)].join(' '),
    command: { command: 'mpl.openDashboard', title: 'Open', arguments: [{ id: task.id }] },
  };
}
