import path from 'node:path';
import * as z from 'zod';
import { messageOf, MplError } from '../core/errors';

/** The files of one commit. Paths are relative to the repository's root, with forward slashes. */
export interface SourceTree {
  files: ReadonlySet<string>;
  read(file: string): Promise<string | undefined>;
}

type PackageManager = 'npm' | 'pnpm' | 'yarn' | 'bun';

const strings = z.record(z.string(), z.string()).catch({});
const manifestSchema = z.object({
  packageManager: z.string().catch(''),
  scripts: strings,
  dependencies: strings,
  devDependencies: strings,
  optionalDependencies: strings,
  workspaces: z.unknown().optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export interface NodePackage {
  /** The folder of the nearest package.json. */
  folder: string;
  manifest: Manifest;
  /** The folder that packages are installed from: in a monorepo, its root. */
  installFolder: string;
  lockfile: string | undefined;
  manager: PackageManager;
}

const LOCKFILES: [name: string, manager: PackageManager][] = [
  ['pnpm-lock.yaml', 'pnpm'],
  ['yarn.lock', 'yarn'],
  ['bun.lock', 'bun'],
  ['bun.lockb', 'bun'],
  ['npm-shrinkwrap.json', 'npm'],
  ['package-lock.json', 'npm'],
];

export async function findNodePackage(tree: SourceTree, openedFolder: string): Promise<NodePackage | undefined> {
  const folder = upwardsFrom(openedFolder).find((candidate) => tree.files.has(inFolder(candidate, 'package.json')));
  if (folder === undefined) return undefined;
  const manifest = await readManifest(tree, folder);
  for (const installFolder of upwardsFrom(folder)) {
    if (!tree.files.has(inFolder(installFolder, 'package.json'))) continue;
    const root = installFolder === folder ? manifest : await readManifest(tree, installFolder);
    const named = LOCKFILES.find(([, manager]) => root.packageManager.startsWith(`${manager}@`))?.[1];
    const lock = LOCKFILES.find(
      ([name, manager]) => (named ?? manager) === manager && tree.files.has(inFolder(installFolder, name)),
    );
    const isPnpmRoot = tree.files.has(inFolder(installFolder, 'pnpm-workspace.yaml'));
    if (lock || named || isPnpmRoot || root.workspaces) {
      const manager = lock?.[1] ?? named ?? (isPnpmRoot ? 'pnpm' : 'npm');
      return { folder, manifest, installFolder, lockfile: lock && inFolder(installFolder, lock[0]), manager };
    }
  }
  return { folder, manifest, installFolder: folder, lockfile: undefined, manager: 'npm' };
}

export async function readManifest(tree: SourceTree, folder: string): Promise<Manifest> {
  const file = inFolder(folder, 'package.json');
  return parseManifest((await tree.read(file)) ?? '{}', file);
}

export function parseManifest(text: string, file: string): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(text.trim()));
  } catch (error) {
    throw new MplError(
      'environment',
      `${file} is not a valid package file: ${messageOf(error)}.`,
      'Mend and commit it, then resume the task.',
    );
  }
}

export function inFolder(folder: string, name: string): string {
  return path.posix.join(folder, name);
}

export function upwardsFrom(folder: string): string[] {
  const parts = folder.split('/').filter(Boolean);
  return [...parts.map((_, index) => parts.slice(0, parts.length - index).join('/')), ''];
}
