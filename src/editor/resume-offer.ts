// When a window opens, it offers to go on with what a crash or a reload cut off.
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';
import { oneLine } from '../core/text';
import { forNotification } from './plain-text';
import type { Projects } from './projects';

/** After a reload, the window that went may still be bringing its tasks to rest. */
const LOOK_AGAIN_MS = 2000;
const LOOKS = 5;

export async function offerToResume(projects: Projects): Promise<void> {
  await projects.refresh();
  const earlier = new Set(
    projects.tasks.filter(({ status, waitsOn }) => status === 'running' || waitsOn === 'resume').map(({ id }) => id),
  );
  const leftOver = (): Projects['tasks'] => projects.tasks.filter(({ id }) => earlier.has(id));
  const interrupted = (): Projects['tasks'] => leftOver().filter(({ waitsOn }) => waitsOn === 'resume');
  for (let look = 0; look < LOOKS && leftOver().some(({ status }) => status === 'running'); look++) {
    await delay(LOOK_AGAIN_MS);
    await projects.refresh();
  }
  const [first, ...others] = interrupted();
  if (!first) return;
  const [message, resume] =
    others.length === 0
      ? [`"${oneLine(first.title, 50)}" was interrupted. Its finished steps are kept.`, 'Resume']
      : [`${others.length + 1} tasks were interrupted. Their finished steps are kept.`, 'Resume All'];
  const choice = await vscode.window.showInformationMessage(forNotification(message), resume, 'Show Details');
  if (choice === resume)
    await Promise.all(interrupted().map(({ id }) => vscode.commands.executeCommand('mpl.resume', { id })));
  else if (choice) await vscode.commands.executeCommand('mpl.openDashboard', { id: first.id });
}
