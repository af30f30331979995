// What the guard would say to a command, and what the user always allows. Nothing here runs a command.
import path from 'node:path';
import { planChecks } from '../checks/plan';
import { MplError } from '../core/errors';
import type { Ruling, Shell } from '../core/guard';
import { findCommit } from '../git/bases';
import type { Repository } from '../git/repository';
import { judge, type Boundary } from '../guard/guard';
import { changePermissions, readPermissions } from '../store/permissions';
import { findIncludedFiles } from '../workspace/included-files';
import { currentProjectFiles } from '../workspace/project-files';
import { sourceTreeAt } from '../workspace/source-tree';

interface Project {
  repository: Repository;
}

/** The ruling on each command for a runner, with the checkout standing in for its worktree. */
export async function judgeCommands({ repository }: Project, commands: string[], shell?: Shell): Promise<Ruling[]> {
  const boundary = await boundaryOf(repository);
  return Promise.all(commands.map((command) => judge({ kind: 'command', command, shell }, boundary)));
}

export function listPermissions({ repository }: Project): Promise<string[]> {
  return readPermissions(repository);
}

/** "Always allow", for a question, a refusal or a ruling. */
export async function grantAlways(
  { repository }: Project,
  { reason, always }: Pick<Ruling, 'reason' | 'always'>,
): Promise<void> {
  if (!always)
    throw new MplError(
      'usage',
      `That cannot be always allowed. ${reason}`,
      'It can only be allowed each time that a session asks.',
    );
  await changePermissions(repository, always, true);
}

/** Always allows what the guard would ask about in a command. Resolves to the new permissions, if it needs any. */
export async function allowCommand(project: Project, command: string, shell?: Shell): Promise<string[]> {
  const [{ decision, reason, always }] = (await judgeCommands(project, [command], shell)) as [Ruling];
  if (decision === 'allow') return [];
  if (decision === 'deny')
    throw new MplError('usage', `The guard denies that. ${reason}`, 'No permission lifts a denial: run it yourself.');
  await grantAlways(project, { reason, always });
  return always ?? [];
}

export async function revokePermissions({ repository }: Project, permissions: string[]): Promise<void> {
  const allowed = await readPermissions(repository);
  const stranger = permissions.find((permission) => !allowed.includes(permission));
  if (stranger !== undefined)
    throw new MplError(
      'usage',
      `"${stranger}" is not one of this project's permissions.`,
      'See them with "mpl permissions".',
    );
  await changePermissions(repository, permissions, false);
}

async function boundaryOf(repository: Repository): Promise<Boundary> {
  const { root, folder } = repository;
  const [files, head, permissions] = await Promise.all([
    currentProjectFiles(root),
    findCommit(repository, 'HEAD'),
    readPermissions(repository),
  ]);
  return {
    worktree: root,
    cwd: path.join(root, folder),
    checks: head === undefined ? [] : await planChecks(await sourceTreeAt(repository, head), folder, files),
    secretFiles: (await findIncludedFiles(root, files.include)).files,
    submodules: [],
    permissions,
  };
}
