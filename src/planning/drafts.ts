// .mpl/drafts: what the planner leaves for the user to look at. The folder ignores itself in git.
import path from 'node:path';
import { writeFile } from 'atomically';
import { DRAFTS_FOLDER } from '../core/planning';
import { exists, hashOf } from '../system/files';

/** A draft is named after its text, so that none is ever written over. Resolves to its path from the root. */
export async function saveDraft(root: string, name: string, text: string): Promise<string> {
  const { name: stem, ext } = path.posix.parse(name);
  const file = `${DRAFTS_FOLDER}/${stem}-${hashOf(text).slice(0, 6)}${ext}`;
  for (const [each, content] of [
    [`${DRAFTS_FOLDER}/.gitignore`, '*\n'],
    [file, text],
  ] as const)
    if (!(await exists(path.join(root, each)))) await writeFile(path.join(root, each), content);
  return file;
}
