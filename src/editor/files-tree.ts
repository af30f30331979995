import * as vscode from 'vscode';
import { folderOf, nameOf } from '../core/source-tree';
import type { ChangedFile } from '../core/task';
import { printable } from '../core/text';
import { formatLines } from '../protocol/format';
import type { Projects } from './projects';

const KEY = 'viewedFiles';
const KEPT_TASKS = 100;

/** The files of the task in review, to tick off. A tick holds for one version of the task. */
export function createFilesTree(projects: Projects, memory: vscode.Memento): vscode.Disposable {
  const changes = new vscode.EventEmitter<void>();
  const files = (): ChangedFile[] =>
    projects.focused?.status === 'review' ? (projects.focused.work?.files ?? []) : [];
  const stored = (): [tip: string, files: string[]][] => memory.get(KEY, []);
  const viewed = (): Set<string> => new Set(stored().find(([tip]) => tip === projects.focused?.work?.tip)?.[1]);
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  let ticks = new Set<string>();

  const view = vscode.window.createTreeView<ChangedFile>('mpl.files', {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getChildren: files,
      getTreeItem: (file) => ({
        id: `${projects.focused?.work?.tip} ${file.path}`,
        label: printable(nameOf(file.path)),
        description: printable(`${folderOf(file.path)} ${formatLines(file)}`.trim()),
        iconPath: new vscode.ThemeIcon(
          projects.focused?.flags.some((flag) => flag.file === file.path)
            ? 'warning'
            : `diff-${file.change === 'deleted' ? 'removed' : file.change}`,
        ),
        checkboxState: { state: ticks.has(file.path) ? Checked : Unchecked, tooltip: 'Viewed' },
        command: {
          command: 'mpl.review',
          title: 'Open',
          arguments: [{ id: projects.focused?.spec.id, file: file.path }],
        },
      }),
    },
  });
  const update = (): void => {
    ticks = viewed();
    view.description = `${ticks.size} of ${files().length} viewed`;
    void vscode.commands.executeCommand('setContext', 'mpl.hasFilesToReview', files().length > 0);
    changes.fire();
  };
  const ticking = view.onDidChangeCheckboxState(async ({ items }) => {
    const tip = projects.focused?.work?.tip;
    for (const [{ path }, state] of items) ticks[state === Checked ? 'add' : 'delete'](path);
    await memory.update(KEY, [[tip, [...ticks]], ...stored().filter(([other]) => other !== tip)].slice(0, KEPT_TASKS));
    update();
  });
  return vscode.Disposable.from(view, ticking, projects.onDidChange(update), changes);
}
