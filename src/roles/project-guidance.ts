import { folderOf, inFolder, upwardsFrom, type SourceTree } from '../core/source-tree';
import { excerpt } from '../core/text';

export interface Guidance {
  file: string;
  text: string;
}

const NAMES = ['CLAUDE.md', '.claude/CLAUDE.md', 'AGENTS.md'];
const MAX_CHARACTERS = 40_000;

/**
 * What the project tells coding agents, from the root down to the opened folder. Claude Code would load CLAUDE.md
 * only together with the repository's settings and hooks, which sessions do not get.
 */
export async function readGuidance(tree: SourceTree, openedFolder: string): Promise<Guidance[]> {
  const guidance: Guidance[] = [];
  const add = async (file: string): Promise<void> => {
    if (!tree.files.has(file) || guidance.some((other) => other.file === file)) return;
    const text = ((await tree.read(file)) ?? '').trim();
    guidance.push({ file, text: excerpt(text, MAX_CHARACTERS) });
    // `@path` brings in another file. A link's text is the bare path that it leads to.
    const named = [text, ...Array.from(text.matchAll(/(?:^|\s)@(\S+\.md)\b/g), (match) => match[1] ?? '')];
    for (const name of named) await add(inFolder(folderOf(file), name));
  };
  for (const folder of upwardsFrom(openedFolder).reverse()) {
    const file = NAMES.map((name) => inFolder(folder, name)).find((candidate) => tree.files.has(candidate));
    if (file !== undefined) await add(file);
  }
  return guidance;
}
