import { parse as parseJsonWithComments } from 'jsonc-parser';
import type { Check } from '../core/gates';
import { findNodePackage, inFolder, readManifest, type NodePackage, type SourceTree } from './node-package';

const TYPE_SCRIPTS = ['typecheck', 'type-check', 'check-types', 'check:types', 'test:types', 'types', 'tsc'];
const NPM_PLACEHOLDER = /no test specified/;

/** The checks of the project that holds the opened folder, in the order that they run. */
export async function detectChecks(tree: SourceTree, openedFolder: string): Promise<Check[]> {
  const found = await findNodePackage(tree, openedFolder);
  if (!found) return [];
  const { folder, manager, manifest } = found;
  const script = (names: string[]): string[] | undefined => {
    const name = names.find(
      (candidate) => manifest.scripts[candidate]?.trim() && !NPM_PLACEHOLDER.test(manifest.scripts[candidate]),
    );
    return name === undefined ? undefined : [manager, 'run', name];
  };
  const commands = [
    ['build', script(['build'])],
    ['types', script(TYPE_SCRIPTS) ?? (await compilerCommand(tree, found))],
    ['test', script(['test'])],
  ] as const;
  return commands.flatMap(([kind, command]) => (command ? [{ kind, command, folder }] : []));
}

async function compilerCommand(tree: SourceTree, found: NodePackage): Promise<string[] | undefined> {
  const config = await tree.read(inFolder(found.folder, 'tsconfig.json'));
  const manifests = [found.manifest, await readManifest(tree, found.installFolder)];
  const hasCompiler = manifests.some(
    ({ dependencies, devDependencies }) => dependencies.typescript ?? devDependencies.typescript,
  );
  if (config === undefined || !hasCompiler) return undefined;
  const launcher = { npm: ['npx', '--no', '--'], pnpm: ['pnpm', 'exec'], yarn: ['yarn'], bun: ['bun', 'run'] }[
    found.manager
  ];
  // With only references, `tsc --noEmit` checks nothing; without `--force`, a build trusts modification times.
  const { references } = (parseJsonWithComments(config) ?? {}) as { references?: unknown[] };
  return [...launcher, 'tsc', ...(references?.length ? ['--build', '--force'] : ['--noEmit'])];
}
