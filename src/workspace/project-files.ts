import path from 'node:path';
import { glob } from 'tinyglobby';
import { findProjectFile, PROJECT_FILES, PROMPT_OVERRIDES, type ProjectFiles } from '../core/project-files';
import type { SourceTree } from '../core/source-tree';
import { readText } from '../system/files';

/** As they are on disk, committed or not. */
export async function currentProjectFiles(checkout: string): Promise<ProjectFiles> {
  const patterns = ['.mpl/*', '.mpl/docs/*', `${PROMPT_OVERRIDES}/**`, PROJECT_FILES.include];
  const files = await glob(patterns, { cwd: checkout, dot: true, expandDirectories: false });
  return projectFilesIn({ files: new Set(files), read: (file) => readText(path.join(checkout, file)) });
}

export async function projectFilesIn(tree: SourceTree): Promise<ProjectFiles> {
  const readAll = async (files: [name: string, file: string][]): Promise<Record<string, string>> =>
    Object.fromEntries(
      await Promise.all(
        files.map(async ([name, file]) => [name, (await tree.read(file))?.replaceAll('\r\n', '\n') ?? ''] as const),
      ),
    );
  const named = Object.entries(PROJECT_FILES).map(([name, file]): [string, string] => [
    name,
    findProjectFile(file, tree.files) ?? file,
  ]);
  const overrides = [...tree.files]
    .filter((file) => file.startsWith(`${PROMPT_OVERRIDES}/`) && /\.md$/i.test(file))
    .map((file): [string, string] => [file.slice(PROMPT_OVERRIDES.length + 1).toLowerCase(), file]);
  return { ...((await readAll(named)) as Omit<ProjectFiles, 'prompts'>), prompts: await readAll(overrides) };
}
