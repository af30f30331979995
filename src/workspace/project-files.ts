import path from 'node:path';
import { glob } from 'tinyglobby';
import { MplError } from '../core/errors';
import { DOC_NAMES, DOCS_FOLDER, MAX_DOC_CHARACTERS, type Docs } from '../core/foundation';
import { findProjectFile, PROJECT_FILES, PROMPT_OVERRIDES, type ProjectFiles } from '../core/project-files';
import type { SourceTree } from '../core/source-tree';
import { readText } from '../system/files';

/** As they are on disk, committed or not. */
export async function currentProjectFiles(checkout: string): Promise<ProjectFiles> {
  const patterns = ['.mpl/*', '.mpl/docs/*', `${PROMPT_OVERRIDES}/**`, PROJECT_FILES.include];
  return projectFilesIn(await onDisk(checkout, patterns, true));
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

/** The foundation docs of a commit or, with none, of the checkout. */
export async function readDocs(checkout: string, committed?: SourceTree): Promise<Docs> {
  // A link could bring any file of the user's into a prompt.
  const tree = committed ?? (await onDisk(checkout, [`${DOCS_FOLDER}/**`], false));
  const entries = [...tree.files]
    .filter((file) => file.startsWith(`${DOCS_FOLDER}/`) && /\.(md|css|json|js)$/i.test(file))
    .sort()
    .map(async (file): Promise<[string, string]> => {
      const [name, text = ''] = [file.slice(DOCS_FOLDER.length + 1), await tree.read(file)];
      if (text.length <= MAX_DOC_CHARACTERS) return [findProjectFile(name, DOC_NAMES) ?? name, text];
      throw new MplError(
        'environment',
        `${file} is longer than ${MAX_DOC_CHARACTERS} characters.`,
        'Split it, then try again.',
      );
    });
  return Object.fromEntries(await Promise.all(entries));
}

async function onDisk(checkout: string, patterns: string[], followSymbolicLinks: boolean): Promise<SourceTree> {
  const files = await glob(patterns, { cwd: checkout, dot: true, expandDirectories: false, followSymbolicLinks });
  return { files: new Set(files), read: (file) => readText(path.join(checkout, file)) };
}
