import path from 'node:path';
import { findProjectFile, PROJECT_FILES, type ProjectFiles } from '../core/project-files';
import { folderOf, inFolder, type SourceTree } from '../core/source-tree';
import { listFolder, readText } from '../system/files';

export function committedProjectFiles(tree: SourceTree): Promise<ProjectFiles> {
  return readEach((file) => tree.read(findProjectFile(file, tree.files) ?? file));
}

/** As they are on disk, committed or not. */
export function currentProjectFiles(checkout: string): Promise<ProjectFiles> {
  return readEach(async (file) => {
    const names = await listFolder(path.join(checkout, folderOf(file)));
    return readText(
      path.join(
        checkout,
        findProjectFile(
          file,
          names.map((name) => inFolder(folderOf(file), name)),
        ) ?? file,
      ),
    );
  });
}

async function readEach(read: (file: string) => Promise<string | undefined>): Promise<ProjectFiles> {
  const entries = await Promise.all(
    Object.entries(PROJECT_FILES).map(async ([name, file]) => [
      name,
      (await read(file))?.replaceAll('\r\n', '\n') ?? '',
    ]),
  );
  return Object.fromEntries(entries) as ProjectFiles;
}
