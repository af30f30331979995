import { brokenFile, tooLong } from './saved';
import { linesOf } from './saved-yaml-lines';

const MAX_CHARACTERS = 1_000_000;

/** The lines of a hand-edited Markdown file, with plain spaces. */
export function markdownLines(markdown: string, file: string): string[] {
  if (markdown.length > MAX_CHARACTERS) throw brokenFile(file, tooLong(MAX_CHARACTERS).problems);
  return linesOf(markdown.replaceAll('\u00a0', ' '));
}
