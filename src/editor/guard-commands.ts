import * as vscode from 'vscode';
import type { Controller } from '../controller/controller';
import { allowCommand, listPermissions, revokePermissions } from '../controller/permissions';
import { describePermissions } from '../core/guard';
import type { Handler, Parts } from './command-parts';
import { pickProject } from './pickers';
import { forLabel, forNotification } from './plain-text';

const TITLE = 'MPL: Manage Permissions';

export function guardCommands({ projects }: Parts): Record<string, Handler> {
  return {
    async managePermissions({ folder }) {
      const controller = await pickProject(projects, folder);
      while (controller && (await changeOne(controller)));
    },
  };
}

/** Resolves to false once the user leaves the list. */
async function changeOne(controller: Controller): Promise<boolean> {
  const permissions = await listPermissions(controller);
  const picked = await vscode.window.showQuickPick<vscode.QuickPickItem & { permission?: string }>(
    [
      { label: '$(add) Always allow a command…', alwaysShow: true },
      { label: 'Always allowed in this project', kind: vscode.QuickPickItemKind.Separator },
      ...permissions.map((permission) => ({ label: `$(trash) ${forLabel(permission)}`, permission })),
    ],
    {
      title: TITLE,
      placeHolder:
        permissions.length > 0 ? 'Pick a permission to revoke it' : 'You always allow nothing in this project',
    },
  );
  if (!picked) return false;
  if (picked.permission === undefined) await allowTyped(controller);
  else {
    await revokePermissions(controller, [picked.permission]);
    vscode.window.setStatusBarMessage(forLabel(`Revoked ${describePermissions([picked.permission])}`), 5000);
  }
  return true;
}

async function allowTyped(controller: Controller): Promise<void> {
  const command = await vscode.window.showInputBox({
    title: TITLE,
    prompt: 'MPL remembers the command and its subcommand. What the guard denies stays denied.',
    placeHolder: 'docker build',
  });
  if (command && (await allowCommand(controller, command)).length === 0)
    void vscode.window.showInformationMessage(forNotification(`The guard already allows "${command}".`));
}
