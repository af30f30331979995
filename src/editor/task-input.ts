import * as vscode from 'vscode';
import type { NewTask } from '../controller/new-tasks';
import { messageOf } from '../core/errors';
import { HATS } from '../core/hats';
import { readTaskText } from '../core/task';
import { pickHat } from './pickers';
import { forNotification } from './plain-text';

const HAT_BUTTON = { iconPath: new vscode.ThemeIcon('settings'), tooltip: 'Choose the Hat' };
const PLAN_BUTTON = { iconPath: new vscode.ThemeIcon('list-tree'), tooltip: 'Use a Plan File' };

/** Enter is all that it takes. The buttons are for those who want to overrule the router, or have a plan. */
export async function askForTask(
  target: string,
  folder: vscode.Uri,
  draft: NewTask = { text: '' },
): Promise<NewTask | undefined> {
  const chosen = [draft.hat && `${HATS[draft.hat].label} hat`, draft.planFile?.split(/[\\/]/).at(-1)]
    .filter(Boolean)
    .join(', ');
  const box = Object.assign(vscode.window.createInputBox(), {
    title: `MPL: Start Task${chosen && ` (${chosen})`}`,
    prompt: forNotification(`What should change on ${target}? Nothing lands until you approve it.`),
    placeholder: 'fix the null check in handleSubmit',
    value: draft.text,
    ignoreFocusOut: true,
    buttons: [HAT_BUTTON, PLAN_BUTTON],
  });
  const pressed = await new Promise<vscode.QuickInputButton | 'enter' | undefined>((resolve) => {
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(() => {
      try {
        readTaskText(box.value);
        resolve('enter');
      } catch (error) {
        box.validationMessage = messageOf(error);
      }
    });
    box.onDidTriggerButton(resolve);
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  const task = { ...draft, text: box.value };
  box.dispose();
  if (pressed === HAT_BUTTON) return askForTask(target, folder, { ...task, hat: await pickHat(draft.hat) });
  if (pressed !== PLAN_BUTTON) return pressed && task;
  const files = await vscode.window.showOpenDialog({
    title: 'Use a Plan File',
    defaultUri: folder,
    filters: { YAML: ['yaml', 'yml'] },
  });
  return askForTask(target, folder, { ...task, planFile: files?.[0]?.fsPath });
}
