// A word is the text that a program would be given. Marks stand for the parts that only running the line could tell.

/** Any text at all, as of `$UNSET` or `$(node x)`. */
export const UNKNOWN = '\uE000';
/** Text that came from the network. */
export const DOWNLOADED = '\uE001';

export function isKnown(word: string): boolean {
  return !/[\uE000-\uE00F]/.test(word);
}

/** What is left of some texts once a program has worked on them. */
export function blur(...texts: string[]): string {
  return texts.some((text) => text.includes(DOWNLOADED)) ? DOWNLOADED : UNKNOWN;
}

export function shown(word: string): string {
  return word.replace(/[\uE000-\uE00F]+/g, '…');
}

/** The names in a table, which are written with spaces between them. */
export function names(list: string): string[] {
  return list.split(/\s+/).filter(Boolean);
}
