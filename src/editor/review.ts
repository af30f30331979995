import * as vscode from 'vscode';
import { decisionsFor } from '../core/decisions';
import type { Work } from '../core/journal';
import type { TaskState } from '../core/state';
import type { ChangedFile } from '../core/task';
import { count, oneLine } from '../core/text';
import { MARKS } from '../protocol/marks';
import { taskView } from '../protocol/task-view';
import { addressOf, documentUri, SCHEME, type DocumentAddress } from './documents';
import { forLabel } from './plain-text';
import type { ListedTask, Projects } from './projects';

/** Whose change is shown. */
export interface Owner {
  project: string;
  id: string;
  title: string;
}

export function ownerOf({ controller, id, title }: ListedTask): Owner {
  return { project: controller.repository.commonFolder, id, title };
}

/** Opens a task's whole change: one file in the plain diff editor, several in the multi-file one. */
export async function openChanges(owner: Owner, work: Work): Promise<void> {
  const [only, ...others] = work.files;
  if (only && others.length === 0) return openCommittedFile(owner, work, only.path);
  const resources = work.files.map((file) => {
    const [before, after] = sidesOf(owner, work, file);
    return [after, file.change === 'added' ? undefined : before, file.change === 'deleted' ? undefined : after];
  });
  await vscode.commands.executeCommand('vscode.changes', `Review: ${forLabel(oneLine(owner.title, 40))}`, resources);
}

/** As a diff if the change touches the file. `onDisk` takes the place of its new side, so that it can be edited. */
export async function openCommittedFile(
  owner: Owner,
  work: Work,
  path: string,
  line?: number,
  onDisk?: vscode.Uri,
): Promise<void> {
  const file = work.files.find((candidate) => candidate.path === path);
  const [before, after] = sidesOf(owner, work, file ?? { path, change: 'modified', lines: null });
  const selection = line === undefined ? undefined : new vscode.Range(line - 1, 0, line - 1, 0);
  const title = forLabel(`${path.split('/').at(-1)} (Review: ${oneLine(owner.title, 30)})`);
  await (file
    ? vscode.commands.executeCommand('vscode.diff', before, onDisk ?? after, title, { selection })
    : vscode.window.showTextDocument(onDisk ?? after, { selection }));
}

export async function openEvidence({ project, id }: Owner, evidence: string): Promise<void> {
  await vscode.window.showTextDocument(
    documentUri({ project, id, side: 'evidence', commit: '', reviewed: false, file: evidence }),
  );
}

/** Puts the verdict, Approve, Reject and the evidence above each file's first change. */
export function provideReviewLenses(projects: Projects): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(
    { scheme: SCHEME },
    {
      onDidChangeCodeLenses: projects.onDidChange,
      async provideCodeLenses(document) {
        const address = addressOf(document.uri);
        const task = address?.reviewed && address.id ? await projects.find(address.id) : undefined;
        if (!address || !task) return [];
        const state = await task.controller.show(task.id);
        const before = state.work && (await task.controller.readFile(state.work.base, address.file));
        return lensesFor(state, address, firstDifference(before ?? '', document));
      },
    },
  );
}

/** Lenses can be turned off, so the title bar has Approve and Reject too while a change that can take them is shown. */
export function trackReviewOnScreen(projects: Projects): vscode.Disposable {
  const update = (): void => {
    const id = addressOf(vscode.window.activeTextEditor?.document.uri)?.id;
    const task = projects.tasks.find((candidate) => candidate.id === id);
    void vscode.commands.executeCommand(
      'setContext',
      'mpl.reviewOnScreen',
      task !== undefined && decisionsFor(task).includes('approve'),
    );
  };
  return vscode.Disposable.from(projects.onDidChange(update), vscode.window.onDidChangeActiveTextEditor(update));
}

/** A diff folds away or scrolls past unchanged lines, and any lens on them. */
function firstDifference(before: string, document: vscode.TextDocument): number {
  const old = before.split(/\r?\n/);
  return (
    Math.max(
      0,
      document
        .getText()
        .split(/\r?\n/)
        .findIndex((line, index) => line !== old[index]),
    ) + 1
  );
}

function lensesFor(state: TaskState, { id, commit }: DocumentAddress, firstChange: number): vscode.CodeLens[] {
  const lens = (title: string, command: string): vscode.CodeLens =>
    new vscode.CodeLens(new vscode.Range(firstChange - 1, 0, firstChange - 1, 0), {
      title: title.replace(') ', ')\u00a0'),
      command,
      arguments: [{ id }],
    });
  // Approving from here would land something other than what is on the screen.
  if (commit !== state.work?.tip && commit !== state.work?.base)
    return [lens('$(history) The task has changed since. Open its latest version', 'mpl.review')];

  const view = taskView(state);
  const { decisions } = view;
  const tests = state.gateReport?.gates.hard2.tests;
  const passed = tests ? `: ${count(tests.passing + tests.fixed + tests.new, 'test')} pass` : '';
  const verdict = state.verdict === 'flagged' ? `${count(view.flags.length, 'flag')} to judge` : `Verified${passed}`;
  return [
    ...(decisions.includes('approve') ? [lens('$(check) Approve', 'mpl.approve')] : []),
    ...(decisions.includes('reject') ? [lens('$(close) Reject', 'mpl.reject')] : []),
    ...(state.status === 'review' ? [lens('$(play) Try It', 'mpl.tryIt')] : []),
    lens(
      `$(${MARKS[view.mark].icon}) ${state.status === 'review' && !state.isStale ? verdict : view.label} · Evidence`,
      'mpl.openDashboard',
    ),
  ];
}

function sidesOf({ project, id }: Owner, { base, tip }: Work, { path, change }: ChangedFile): [vscode.Uri, vscode.Uri] {
  return [
    documentUri({ project, id, side: 'before', commit: base, reviewed: change === 'deleted', file: path }),
    documentUri({ project, id, side: 'after', commit: tip, reviewed: change !== 'deleted', file: path }),
  ];
}
