// Holds the foundation docs against the project as it is now.
import path from 'node:path';
import { DOCS_FOLDER } from '../core/foundation';
import type { DocsReport } from '../core/planning';
import { findProjectFile } from '../core/project-files';
import type { SourceTree } from '../core/source-tree';
import { listWorkingFiles, type Repository } from '../git/repository';
import { findMissing } from '../roles/stale-docs';
import { readText } from '../system/files';
import { readDocs } from '../workspace/project-files';

export async function checkDocs(repository: Repository): Promise<DocsReport> {
  const [docs, files] = await Promise.all([readDocs(repository.root), listWorkingFiles(repository)]);
  const tree: SourceTree = { files, read: (file) => readText(path.join(repository.root, file)) };
  const fileOf = (name: string): string =>
    findProjectFile(`${DOCS_FOLDER}/${name}`, tree.files) ?? `${DOCS_FOLDER}/${name}`;
  const prose = Object.entries(docs).filter(([name]) => /\.md$/i.test(name));
  const missing = await findMissing(
    repository,
    'HEAD',
    tree,
    prose.map(([, text]) => text),
  );
  return {
    docs: Object.keys(docs).map(fileOf),
    stale: prose.flatMap(([name], index) => {
      const file = fileOf(name);
      return missing[index]?.map((found) => ({ file, ...found })) ?? [];
    }),
  };
}
