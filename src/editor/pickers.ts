import * as vscode from 'vscode';
import { MplError } from '../core/errors';
import { MARKS, standingOf } from '../protocol/marks';
import { addressOf } from './documents';
import { forLabel } from './plain-text';
import type { ListedTask, Projects } from './projects';

export async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const [first, ...others] = vscode.workspace.workspaceFolders ?? [];
  if (!first)
    throw new MplError(
      'usage',
      'MPL works on a git project, and no folder is open.',
      'Open your project, then start the task again.',
    );
  return others.length === 0
    ? first
    : vscode.window.showWorkspaceFolderPick({ placeHolder: 'Which project is the task for?' });
}

export interface TaskChoice {
  /** What the command does, as in "approve". */
  verb: string;
  fits: (task: ListedTask) => boolean;
}

/** The task that a command is about: the one that it was given, the one on screen, or one that the user picks. */
export async function pickTask(
  projects: Projects,
  givenId: string | undefined,
  { verb, fits }: TaskChoice,
): Promise<ListedTask | undefined> {
  if (givenId !== undefined) {
    const task = await projects.find(givenId);
    if (task) return task;
    throw new MplError(
      'usage',
      `There is no task "${givenId}" in this workspace.`,
      'Open the project that it belongs to.',
    );
  }
  await projects.refresh();
  const candidates = projects.tasks.filter(fits);
  const onScreen = addressOf(vscode.window.activeTextEditor?.document.uri)?.id;
  const obvious = candidates.find(({ id }) => id === onScreen);
  if (obvious) return obvious;
  if (candidates.length === 0) return void vscode.window.showInformationMessage(`MPL has no task to ${verb}.`);
  const items = candidates.map((task) => {
    const { mark, label } = standingOf(task);
    return { label: `$(${MARKS[mark].icon}) ${forLabel(task.title)}`, description: `${label} · ${task.id}`, task };
  });
  return (
    await vscode.window.showQuickPick(items, {
      title: `MPL: which task do you want to ${verb}?`,
      matchOnDescription: true,
    })
  )?.task;
}
