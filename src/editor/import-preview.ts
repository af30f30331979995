// An import's preview is a list that can be searched. Its first row imports, and any other shows its place in the source.
import * as vscode from 'vscode';
import { count, oneLine } from '../core/text';
import {
  describeDoc,
  describeGain,
  describeSource,
  describeTask,
  skippedByReason,
  tasksWithItems,
  type ImportedItem,
  type ImportView,
} from '../protocol/import-view';
import { MARKS, standingOf } from '../protocol/marks';
import { forLabel } from './plain-text';

type Row = vscode.QuickPickItem & { line?: number | null };

export function confirmImport(view: ImportView, file: string): Promise<boolean> {
  const gain = describeGain(view);
  const action: Row = {
    label: gain ? `$(check) Add ${gain}` : '$(info) There is nothing new to import',
    detail: describeSource(view),
    alwaysShow: true,
  };
  const pick = Object.assign(vscode.window.createQuickPick<Row>(), {
    title: `MPL: Import Tasks (2/2) · ${view.format}`,
    placeholder: `Search the preview of ${oneLine(forLabel(view.source), 200)}`,
    items: [action, ...rowsOf(view)],
    matchOnDescription: true,
    ignoreFocusOut: true,
  });
  return new Promise<boolean>((resolve) => {
    pick.onDidHide(() => resolve(false));
    pick.onDidAccept(() => {
      const [row] = pick.selectedItems;
      if (row === action) resolve(gain !== '');
      if (!row?.line) return;
      const selection = new vscode.Range(row.line - 1, 0, row.line - 1, 0);
      void vscode.window.showTextDocument(vscode.Uri.file(file), { selection, preserveFocus: true });
    });
    pick.show();
  }).finally(() => pick.dispose());
}

function rowsOf(view: ImportView): Row[] {
  const heading = (label: string): Row => ({ label: forLabel(label), kind: vscode.QuickPickItemKind.Separator });
  const section = (label: string, rows: Row[]): Row[] => (rows.length > 0 ? [heading(label), ...rows] : []);
  const itemRow = (icon: string, { label, title, line }: ImportedItem, description?: string): Row => ({
    label: `${icon} ${forLabel(oneLine(`${label} ${title}`, 70))}`,
    description,
    line,
  });
  return [
    ...section(
      'Notes',
      view.notes.map((note) => ({ label: `$(warning) ${forLabel(note)}` })),
    ),
    ...tasksWithItems(view).flatMap(([task, items], index) => [
      ...(index > 0 && task.goal === view.tasks[index - 1]?.goal ? [] : [heading(oneLine(task.goal ?? 'No goal', 30))]),
      {
        label: `$(${MARKS[standingOf({ status: task.status, verdict: 'flagged' }).mark].icon}) #${task.number} ${forLabel(task.title)}`,
        [task.status === 'queued' ? 'detail' : 'description']: forLabel(describeTask(task, items)) || undefined,
        line: items[0]?.line,
      },
      ...items.filter(({ outcome }) => outcome === 'grouped').map((item) => itemRow('$(blank) $(add)', item)),
    ]),
    ...section(
      'Docs',
      view.docs.map((doc) => ({ label: `$(file) ${forLabel(doc.path)}`, description: describeDoc(doc) })),
    ),
    ...skippedByReason(view).flatMap(([reason, items]) =>
      section(
        `${count(items.length, 'item')} skipped`,
        items.map((item) => itemRow('$(circle-slash)', item, reason)),
      ),
    ),
  ];
}
