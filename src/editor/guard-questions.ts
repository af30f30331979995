// Puts a session's request for permission to the user.
import * as vscode from 'vscode';
import { describePermissions, type Permit, type Question } from '../core/guard';
import type { TaskSpec } from '../core/task';
import { oneLine, printable } from '../core/text';
import { forNotification } from './plain-text';

const LONGEST_ACTION_SHOWN = 200;
const PERMITS = new Map<string | undefined, Permit>([
  ['Allow', true],
  ['Always Allow', 'always'],
  ['Refuse', false],
]);

/** Undefined if the user leaves it for later. */
export async function askInNotification(task: TaskSpec, question: Question): Promise<Permit | undefined> {
  const shown = oneLine(question.action, LONGEST_ACTION_SHOWN);
  // Only what can be read in full can be allowed from here.
  const isWhole = shown === question.action;
  const choice = await vscode.window.showWarningMessage(
    forNotification(
      `MPL asks to ${shown} — ${oneLine(question.reason, 200)}${isWhole ? aboutAlways(question, ' ') : ''}`,
    ),
    ...(isWhole ? [...waysToAllow(question), 'Refuse'] : ['Show All']),
  );
  if (choice === 'Show All') await vscode.commands.executeCommand('mpl.openDashboard', task);
  return PERMITS.get(choice);
}

export async function askInDialog(question: Question): Promise<Permit> {
  const detail = printable(`${question.action}\n\n${question.reason}${aboutAlways(question, '\n\n')}`);
  const choice = await vscode.window.showWarningMessage(
    'May the session do this?',
    { modal: true, detail },
    ...waysToAllow(question),
  );
  return PERMITS.get(choice) ?? false;
}

function waysToAllow({ always }: Question): string[] {
  return always ? ['Allow', 'Always Allow'] : ['Allow'];
}

function aboutAlways({ always }: Question, gap: string): string {
  return always ? `${gap}Always Allow remembers ${describePermissions(always)} for this project.` : '';
}
