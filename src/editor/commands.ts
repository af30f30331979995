import * as vscode from 'vscode';
import { decisionsFor, type Decision } from '../core/decisions';
import { messageOf } from '../core/errors';
import { oneLine } from '../core/text';
import { argumentSchema, type Argument, type Handler, type Parts } from './command-parts';
import { addressOf } from './documents';
import { pickChange, pickFolder, pickTask } from './pickers';
import { forLabel, forNotification } from './plain-text';
import { planningCommands } from './planning-commands';
import type { ListedTask } from './projects';
import { openChanges, openCommittedFile, openEvidence, type Owner } from './review';
import { askForTask } from './task-input';

export function registerCommands(parts: Parts): vscode.Disposable {
  const commands = Object.entries({ ...workCommands(parts), ...planningCommands(parts), ...viewCommands(parts) }).map(
    ([name, handler]) =>
      vscode.commands.registerCommand(`mpl.${name}`, async (given: unknown) => {
        try {
          // A button in an editor's title bar passes the document.
          return await handler(
            given instanceof vscode.Uri ? { id: addressOf(given)?.id } : argumentSchema.parse(given),
          );
        } catch (error) {
          return void vscode.window.showErrorMessage(forNotification(messageOf(error)));
        }
      }),
  );
  return vscode.Disposable.from(...commands);
}

function workCommands({ projects, runs, verifier }: Parts): Record<string, Handler> {
  const deciding =
    (verb: Decision, act: (task: ListedTask, argument: Argument) => Promise<unknown>): Handler =>
    async (argument) => {
      const task = await pickTask(projects, argument.id, {
        verb,
        fits: (candidate) => decisionsFor(candidate).includes(verb),
      });
      return task && act(task, argument);
    };
  return {
    async startTask(argument) {
      const folder = await pickFolder();
      if (!folder) return undefined;
      const controller = await projects.open(folder.uri.fsPath);
      // Whatever is wrong with the project shows before the user has typed anything.
      const target = await controller.targetBranch();
      const { task: text, hat, planFile } = argument;
      const task = text === undefined ? await askForTask(target, folder.uri) : { text, hat, planFile };
      return task && runs.host((options) => controller.start(task, options));
    },
    async verify({ folder: given, ref, base, fresh }) {
      const folder = given ?? (await pickFolder())?.uri.fsPath;
      if (folder === undefined) return undefined;
      const controller = await projects.open(folder);
      const request = ref === undefined ? await pickChange(controller) : { ref: ref || undefined, base, fresh };
      return request && verifier.verify(controller, request);
    },
    approve: deciding('approve', async ({ controller, id, target }) =>
      vscode.window.withProgress(
        { location: vscode.ProgressLocation.Window, title: `Landing on ${forLabel(target)}` },
        () => runs.host((options) => controller.approve(id, options)),
      ),
    ),
    reject: deciding('reject', async (task, argument) => {
      const reason = argument.reason ?? (await askWhy(task));
      return reason === undefined ? undefined : task.controller.reject(task.id, reason);
    }),
    discard: deciding('discard', ({ controller, id }) => controller.discard(id)),
    cancel: deciding('cancel', ({ controller, id }) => controller.cancel(id)),
    resume: deciding('resume', ({ controller, id }) => runs.host((options) => controller.resume(id, options))),
  };
}

function viewCommands({ projects, terminals, dashboard }: Parts): Record<string, Handler> {
  const anyTask = (id: string | undefined): Promise<ListedTask | undefined> =>
    pickTask(projects, id, { verb: 'show', fits: () => true });
  return {
    async review({ id, file, line }) {
      await projects.refresh();
      const next = projects.tasks.findLast(({ status }) => status === 'review');
      const task = await pickTask(projects, id ?? next?.id, { verb: 'review', fits: () => false });
      if (!task) return;
      const [state] = await Promise.all([task.controller.show(task.id), projects.focus(task.id)]);
      if (!state.work?.files.length) return dashboard.reveal();
      await (file === undefined
        ? openChanges(ownerOf(task), state.work)
        : openCommittedFile(ownerOf(task), state.work, file, line));
    },
    async openDashboard({ id }) {
      await (id === undefined ? projects.refresh() : projects.focus(id));
      dashboard.reveal();
    },
    async openEvidence({ id, evidence = '' }) {
      const task = await anyTask(id);
      if (task) await openEvidence(ownerOf(task), evidence);
    },
    async openRunbook({ id }) {
      const task = await anyTask(id);
      if (!task) return;
      await task.controller.show(task.id);
      await vscode.window.showTextDocument(vscode.Uri.file(task.controller.layout.runbook(task.id)));
    },
    async showSession({ id }) {
      const task = await anyTask(id);
      if (task && !terminals.reveal(task.id))
        void vscode.window.showInformationMessage('That task did not run in this window, so its session is not here.');
    },
  };
}

function ownerOf({ controller, id, title }: ListedTask): Owner {
  return { project: controller.repository.commonFolder, id, title };
}

function askWhy({ title, branch }: ListedTask): Thenable<string | undefined> {
  return vscode.window.showInputBox({
    title: `Reject "${oneLine(title, 50)}"`,
    prompt: `What is wrong with it? The work stays on ${branch}.`,
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() === '' ? 'Say what is wrong.' : undefined),
  });
}
