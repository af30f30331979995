// What the planner is told of a project before it looks for itself.
import { DOC_NAMES, type DocName } from '../core/foundation';
import { groupBy } from '../core/collections';
import { folderOf, inFolder, nameOf, upwardsFrom } from '../core/source-tree';
import { count, excerpt } from '../core/text';
import { readGuidance } from '../roles/project-guidance';
import { commandLineOf } from './commands';
import { Manuscript } from './manuscript';
import type { Studio } from './studio';

const DOC_CHARACTERS = 20_000;
const README_CHARACTERS = 8000;
const LISTED_FILES = 200;

export async function dossierOf(studio: Studio, wanted: readonly DocName[] = DOC_NAMES): Promise<object> {
  const { repository, tree, checks, words } = studio;
  const files = ownFiles(studio);
  const readme = upwardsFrom(repository.folder)
    .map((folder) =>
      files.find((file) => /^readme(\.\w+)?$/i.test(nameOf(file)) && file === inFolder(folder, nameOf(file))),
    )
    .find((file) => file !== undefined);
  const manuscript = await Manuscript.open(studio);
  return {
    words,
    guidance: await readGuidance(tree, repository.folder),
    pivotPoints: '',
    readme: readme === undefined ? '' : excerpt((await tree.read(readme)) ?? '', README_CHARACTERS),
    files: outlineOf(files),
    checks: checks
      .filter(({ kind }) => kind !== 'setup')
      .slice(0, 30)
      .map(commandLineOf),
    docs: wanted.flatMap((name) => {
      const text = manuscript.textOf(name);
      return text === undefined
        ? []
        : [{ name, text: excerpt(text, DOC_CHARACTERS), held: manuscript.heldHeadings(name) }];
    }),
  };
}

/** The project's files, without MPL's. */
export function ownFiles({ tree }: Studio): string[] {
  return [...tree.files].filter((file) => !file.startsWith('.mpl/'));
}

function outlineOf(files: string[]): string[] {
  if (files.length <= LISTED_FILES) return files;
  const folders = groupBy(files, (file) => folderOf(file).split('/').slice(0, 2).join('/'));
  return [...folders]
    .flatMap(([folder, own]) => (folder === '' ? own : [`${folder}/ (${count(own.length, 'file')})`]))
    .slice(0, LISTED_FILES);
}
