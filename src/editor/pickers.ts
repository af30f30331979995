import * as vscode from 'vscode';
import type { Controller } from '../controller/controller';
import { MplError } from '../core/errors';
import { HAT_NAMES, HATS, type Hat } from '../core/hats';
import type { VerifyRequest } from '../core/verification';
import { MARKS, standingOf } from '../protocol/marks';
import { addressOf } from './documents';
import { forLabel } from './plain-text';
import type { ListedTask, Projects } from './projects';

/** The project in a folder, or the workspace's only one, or one that the user picks. */
export async function pickProject(projects: Projects, given?: string): Promise<Controller | undefined> {
  const known = projects.overviews.find(({ controller }) => controller.repository.root === given)?.controller;
  const folder = given ?? (await pickFolder())?.uri.fsPath;
  return known ?? (folder === undefined ? undefined : projects.open(folder));
}

async function pickFolder(): Promise<vscode.WorkspaceFolder | undefined> {
  const [first, ...others] = vscode.workspace.workspaceFolders ?? [];
  if (!first)
    throw new MplError(
      'usage',
      'MPL works on a git project, and no folder is open.',
      'Open your project, then try again.',
    );
  return others.length === 0 ? first : vscode.window.showWorkspaceFolderPick({ placeHolder: 'Which project?' });
}

/** What to verify, and against what. Enter twice takes the working tree and the main branch. */
export async function pickChange(controller: Controller): Promise<VerifyRequest | undefined> {
  const branches = (await controller.branches()).map((ref) => ({ label: `$(git-branch) ${forLabel(ref)}`, ref }));
  const pick = (
    step: number,
    placeHolder: string,
    first: vscode.QuickPickItem,
    others: typeof branches,
  ): Thenable<{ ref?: string } | undefined> =>
    vscode.window.showQuickPick<vscode.QuickPickItem & { ref?: string }>([first, ...others], {
      title: `MPL: Verify Changes (${step}/2)`,
      placeHolder,
    });
  const change = await pick(
    1,
    'What do you want to verify?',
    { label: '$(files) The working tree', description: 'with your uncommitted changes' },
    branches,
  );
  const base =
    change &&
    (await pick(
      2,
      'Against where it left which branch?',
      { label: '$(home) The main branch' },
      branches.filter(({ ref }) => ref !== change.ref),
    ));
  return base && { ref: change.ref, base: base.ref };
}

export async function pickHat(current: Hat | null | undefined): Promise<Hat | undefined> {
  const items = HAT_NAMES.map((hat) => ({
    hat,
    label: HATS[hat].label,
    description: hat === current ? 'Current' : '',
    detail: HATS[hat].stages,
  }));
  return (
    await vscode.window.showQuickPick(items, {
      title: 'MPL: Choose the Hat',
      placeHolder: 'How much process should it get?',
    })
  )?.hat;
}

export interface TaskChoice {
  /** What the command does, as in "approve". */
  verb: string;
  fits: (task: ListedTask) => boolean;
}

/** The task that a command is about: the one that it was given, the one on screen, or one that the user picks. */
export async function pickTask(
  projects: Projects,
  id: string | undefined,
  choice: TaskChoice,
): Promise<ListedTask | undefined> {
  return (await pickTasks(projects, id === undefined ? [] : [id], choice, false))[0];
}

export async function pickTasks(
  projects: Projects,
  ids: string[],
  { verb, fits }: TaskChoice,
  canPickMany = true,
): Promise<ListedTask[]> {
  const find = async (id: string): Promise<ListedTask> => {
    const task = await projects.find(id);
    if (task) return task;
    throw new MplError('usage', `There is no task "${id}" in this workspace.`, 'Open the project that it belongs to.');
  };
  await projects.refresh();
  if (ids.length > 0) return Promise.all(ids.map(find));
  const candidates = projects.tasks.filter(fits).reverse();
  const onScreen = addressOf(vscode.window.activeTextEditor?.document.uri)?.id;
  const obvious = candidates.find(({ id }) => id === onScreen);
  if (obvious) return [obvious];
  if (candidates.length === 0) return (void vscode.window.showInformationMessage(`MPL has no task to ${verb}.`), []);

  const items = candidates.map((task) => {
    const { mark, label } = standingOf(task);
    return { label: `$(${MARKS[mark].icon}) ${forLabel(task.title)}`, description: `${label} · ${task.id}`, task };
  });
  const options = {
    title: `MPL: which do you want to ${verb}?`,
    matchOnDescription: true,
    canPickMany: canPickMany && items.length > 1,
  };
  return [(await vscode.window.showQuickPick(items, options)) ?? []].flat().map(({ task }) => task);
}
