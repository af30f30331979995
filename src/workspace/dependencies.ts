import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { findNodePackage, inFolder, parseManifest, type NodePackage, type SourceTree } from '../checks/node-package';
import { runCommand, type CommandRun } from '../checks/run';
import { exists, hashOf, readText } from '../system/files';
import { copyPackages, type Copy } from './copy-packages';

export interface Setup extends Copy {
  /** The files that the worktree holds. */
  tree: SourceTree;
  openedFolder: string;
  /** Records, outside the worktree, which packages it has. */
  stampFile: string;
}

/** Gives a worktree the packages that its files ask for. Resolves to the install's run, if one failed. */
export async function provideDependencies(setup: Setup): Promise<CommandRun | undefined> {
  const { tree, worktree, checkout, stampFile } = setup;
  const project = await findNodePackage(tree, setup.openedFolder);
  if (!project || [...tree.files].some((file) => file.startsWith(inFolder(project.installFolder, 'node_modules/'))))
    return undefined;
  const manifests = [...tree.files].filter(
    (file) =>
      path.posix.basename(file) === 'package.json' &&
      file.startsWith(project.installFolder && `${project.installFolder}/`) &&
      !file.includes('node_modules/'),
  );
  const folders = manifests.map((file) => path.join(path.dirname(file), 'node_modules'));
  const wanted = await fingerprint(worktree, project, manifests);
  const stamp = async (): Promise<string> => hashOf([wanted, await present(worktree, folders)]);
  if ((await readText(stampFile)) === (await stamp())) return undefined;

  await rm(stampFile, { force: true });
  await Promise.all(folders.map((folder) => rm(path.join(worktree, folder), { recursive: true, force: true })));
  if ((await fingerprint(checkout, project, manifests)) === wanted && (await isInstalled(checkout, project))) {
    for (const folder of await present(checkout, folders)) await copyPackages(folder, setup);
  } else if (!(await isInstalled(worktree, project))) {
    const command = installCommand(project, tree);
    const install = await runCommand({ kind: 'setup', command, folder: project.installFolder }, worktree, setup.signal);
    if (install.result.outcome !== 'passed') return install;
  }
  await writeFile(stampFile, await stamp());
  return undefined;
}

/** Changes when the packages to install do, and not with a new version number or script. */
async function fingerprint(root: string, { lockfile }: NodePackage, manifests: string[]): Promise<string> {
  const declared = await Promise.all(
    manifests.map(async (file) => {
      const text = await readText(path.join(root, file));
      try {
        const { dependencies, devDependencies, optionalDependencies, workspaces } = parseManifest(text ?? '', file);
        return [file, dependencies, devDependencies, optionalDependencies, workspaces];
      } catch {
        // A broken package.json may be a test's fixture.
        return text;
      }
    }),
  );
  const locked = lockfile && (await readText(path.join(root, lockfile)));
  return hashOf([declared, locked?.replaceAll('\r\n', '\n')]);
}

/** A checkout can have the right lockfile and still lack packages, as after a pull with no install. */
async function isInstalled(root: string, { folder, installFolder, manifest }: NodePackage): Promise<boolean> {
  const isMonorepo =
    folder !== installFolder ||
    manifest.workspaces !== undefined ||
    (await exists(path.join(root, folder, 'pnpm-workspace.yaml')));
  const names = [
    ...Object.keys({ ...manifest.dependencies, ...manifest.devDependencies }),
    ...(isMonorepo ? [''] : []),
  ];
  const places = names.map((name) =>
    present(
      root,
      [folder, installFolder].map((parent) => path.join(parent, 'node_modules', name)),
    ),
  );
  return (await Promise.all(places)).every((found) => found.length > 0);
}

async function present(root: string, files: string[]): Promise<string[]> {
  const found = await Promise.all(files.map((file) => exists(path.join(root, file))));
  return files.filter((_, index) => found[index]);
}

function installCommand({ manager, lockfile, installFolder }: NodePackage, tree: SourceTree): string[] {
  switch (manager) {
    case 'npm':
      return [
        'npm',
        ...(lockfile ? ['ci'] : ['install', '--no-package-lock']),
        '--include=dev',
        '--no-audit',
        '--no-fund',
      ];
    case 'yarn':
      return [
        'yarn',
        'install',
        tree.files.has(inFolder(installFolder, '.yarnrc.yml')) ? '--immutable' : '--frozen-lockfile',
      ];
    case 'pnpm':
      return ['pnpm', 'install', lockfile ? '--frozen-lockfile' : '--no-lockfile'];
    case 'bun':
      return ['bun', 'install', lockfile ? '--frozen-lockfile' : '--no-save'];
  }
}
