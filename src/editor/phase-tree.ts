import * as vscode from 'vscode';
import { printable } from '../core/text';
import { phaseTree, type PhaseNode } from '../protocol/phases';
import { iconFor } from './plain-text';
import type { Projects } from './projects';

interface Row {
  taskId: string;
  node: PhaseNode;
}

/** The steps of the task in focus. A check leads to its evidence. */
export function createPhaseTree(projects: Projects): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const view = vscode.window.createTreeView<Row>('mpl.phases', {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getChildren(parent) {
        if (parent) return parent.node.children?.map((node) => ({ ...parent, node }));
        const state = projects.focused;
        return state && phaseTree(state).map((node) => ({ taskId: state.spec.id, node }));
      },
      getTreeItem: phaseItem,
    },
  });
  const listening = projects.onDidChange(() => {
    view.description = projects.focused && printable(projects.focused.spec.title);
    changes.fire();
  });
  return vscode.Disposable.from(view, listening, changes);
}

function phaseItem({ taskId, node }: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return {
    // A row keeps its fold by its id, so one that gains children needs a new id to open.
    id: `${taskId}/${node.id}/${node.children ? `parent/${node.isFolded}` : 'leaf'}`,
    label: printable(node.label),
    tooltip: printable([node.label, node.detail].filter(Boolean).join('\n')),
    description: printable(node.detail),
    iconPath: iconFor(node.mark),
    accessibilityInformation: { label: `${node.label}, ${node.detail || 'to come'}` },
    collapsibleState: node.children ? (node.isFolded ? Collapsed : Expanded) : None,
    command:
      node.evidence === undefined
        ? undefined
        : { command: 'mpl.openEvidence', title: 'Open Evidence', arguments: [{ id: taskId, evidence: node.evidence }] },
  };
}
