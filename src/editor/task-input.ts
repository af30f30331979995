import * as vscode from 'vscode';
import type { Controller } from '../controller/controller';
import type { NewTask } from '../controller/new-tasks';
import { messageOf } from '../core/errors';
import { HATS } from '../core/hats';
import { isClosed, readTaskText } from '../core/task';
import { count } from '../core/text';
import { pickHat } from './pickers';
import { forLabel, forNotification } from './plain-text';

type Verb = 'Start Task' | 'Add Task' | 'Edit Task';

interface Extra extends vscode.QuickInputButton {
  offeredFor: Verb[];
  ask: (task: NewTask, controller: Controller, ownId?: string) => Promise<Partial<NewTask>>;
}

const QUEUED: Verb[] = ['Add Task', 'Edit Task'];
const icon = (name: string): Pick<Extra, 'iconPath'> => ({ iconPath: new vscode.ThemeIcon(name) });

const EXTRAS: Extra[] = [
  {
    ...icon('checklist'),
    tooltip: 'Acceptance Criteria',
    offeredFor: QUEUED,
    async ask({ acceptance = [] }) {
      const typed = await vscode.window.showInputBox({
        title: 'Acceptance Criteria',
        prompt: 'Put ;; between them.',
        value: acceptance.join(' ;; '),
        ignoreFocusOut: true,
      });
      return { acceptance: typed?.split(';;').filter((text) => text.trim()) ?? acceptance };
    },
  },
  {
    ...icon('target'),
    tooltip: 'Choose the Goal',
    offeredFor: QUEUED,
    async ask({ goal }, { roadmap }) {
      const goals = (await roadmap.read()).flatMap((milestone) =>
        milestone.goals.map(({ id, name }) => ({ id, label: forLabel(name), description: forLabel(milestone.name) })),
      );
      return {
        goal:
          (await vscode.window.showQuickPick([...goals, { id: '', label: 'No goal' }], { title: 'Choose the Goal' }))
            ?.id ?? goal,
      };
    },
  },
  {
    ...icon('link'),
    tooltip: 'Choose What It Needs',
    offeredFor: QUEUED,
    async ask({ after = [] }, controller, ownId) {
      const others = (await controller.list()).filter(
        ({ id, status }) => id !== ownId && (!isClosed(status) || after.includes(id)),
      );
      const items = others.map(({ id, title }) => ({ id, label: forLabel(title), picked: after.includes(id) }));
      return {
        after:
          (await vscode.window.showQuickPick(items, { title: 'Which tasks does it need?', canPickMany: true }))?.map(
            ({ id }) => id,
          ) ?? after,
      };
    },
  },
  {
    ...icon('settings'),
    tooltip: 'Choose the Hat',
    offeredFor: ['Start Task', ...QUEUED],
    ask: async ({ hat }) => ({ hat: (await pickHat(hat)) ?? hat }),
  },
  {
    ...icon('list-tree'),
    tooltip: 'Use a Plan File',
    offeredFor: ['Start Task', 'Add Task'],
    async ask(_, { repository }) {
      const options = {
        title: 'Use a Plan File',
        defaultUri: vscode.Uri.file(repository.root),
        filters: { YAML: ['yaml', 'yml'] },
      };
      return { planFile: (await vscode.window.showOpenDialog(options))?.[0]?.fsPath };
    },
  },
];

/** Enter is all that it takes. The buttons are for whatever else the user wants to say. */
export async function askForTask(
  verb: Verb,
  controller: Controller,
  draft: NewTask,
  ownId?: string,
): Promise<NewTask | undefined> {
  // Whatever is wrong with the project shows before the user has typed anything.
  const target = await controller.targetBranch();
  const box = Object.assign(vscode.window.createInputBox(), {
    title: `MPL: ${verb}${describeExtras(draft)}`,
    prompt: forNotification(`What should change on ${target}? Nothing lands until you approve it.`),
    placeholder: 'fix the null check in handleSubmit',
    value: draft.text,
    ignoreFocusOut: true,
    buttons: EXTRAS.filter(({ offeredFor }) => offeredFor.includes(verb)),
  });
  const pressed = await new Promise<Extra | 'enter' | undefined>((resolve) => {
    box.onDidChangeValue(() => (box.validationMessage = undefined));
    box.onDidAccept(() => {
      try {
        readTaskText(box.value);
        resolve('enter');
      } catch (error) {
        box.validationMessage = messageOf(error);
      }
    });
    box.onDidTriggerButton((button) => resolve(button as Extra));
    box.onDidHide(() => resolve(undefined));
    box.show();
  });
  const task = { ...draft, text: box.value };
  box.dispose();
  return typeof pressed === 'object'
    ? askForTask(verb, controller, { ...task, ...(await pressed.ask(task, controller, ownId)) }, ownId)
    : pressed && task;
}

function describeExtras({ goal, hat, planFile, after = [], acceptance = [] }: NewTask): string {
  const parts = [
    goal,
    hat && `${HATS[hat].label} hat`,
    planFile?.split(/[\\/]/).at(-1),
    after.length > 0 && `after ${count(after.length, 'task')}`,
    acceptance.length > 0 && `${acceptance.length} to accept`,
  ].filter(Boolean);
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}
