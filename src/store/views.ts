import path from 'node:path';
import { writeFile } from 'atomically';
import { hasCode } from '../core/errors';
import type { TaskState } from '../core/state';
import { renderRunbook } from '../protocol/runbook';
import { taskJson } from '../protocol/task-json';
import { exists } from '../system/files';
import type { Layout } from './layout';

/** Writes a task's files for people into the checkout, where they ignore themselves in git. */
export async function writeViews(layout: Layout, state: TaskState): Promise<void> {
  const runbook = layout.runbook(state.spec.id);
  const ignoreFile = path.join(layout.views, '.gitignore');
  const options = { fsync: false, timeout: 200 };
  try {
    if (!(await exists(ignoreFile))) await writeFile(ignoreFile, '*\n', options);
    await Promise.all([
      writeFile(runbook, renderRunbook(state), options),
      writeFile(
        path.join(path.dirname(runbook), 'state.json'),
        `${JSON.stringify(taskJson(state), null, 2)}\n`,
        options,
      ),
    ]);
  } catch (error) {
    // Views hold nothing of their own, so a checkout that is read-only or being cleaned must not stop a task.
    if (!hasCode(error, 'EACCES', 'EPERM', 'EROFS', 'EBUSY', 'ENOENT', 'ENOTDIR', 'EEXIST')) throw error;
  }
}

export async function restoreViews(layout: Layout, state: TaskState): Promise<void> {
  if (!(await exists(layout.runbook(state.spec.id)))) await writeViews(layout, state);
}
