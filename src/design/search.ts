import MiniSearch from 'minisearch';
import type { CatalogueEntry } from '../core/design';

/** Ids, best first. */
export type Search = (query: string) => string[];

/** What an entry says to avoid is left out, or a search would find the opposite of what it asks for. */
const WEIGHTS = {
  id: 1,
  name: 2,
  topic: 2,
  suits: 2,
  look: 1,
  rule: 1,
  harmony: 1,
  wcag: 1,
  themes: 1,
  rules: 0.5,
  why: 0.5,
};
const COMMON_WORDS = new Set(
  'a an and are as at be by can do for from has have in is it its no not of on or so that the their them they this to we what when which who will with you'.split(
    ' ',
  ),
);

/** `themes` gives broad words, and for each set of them the narrow words that stand for it. */
export function searchOver(entries: CatalogueEntry[], themes: Record<string, string>): Search {
  const narrow = Object.entries(themes).map(([broad, words]) => ({ broad, terms: termsOf(words) }));
  const index = new MiniSearch({ fields: Object.keys(WEIGHTS), tokenize: termsOf, processTerm: (term) => term });
  for (const entry of entries) {
    const about =
      entry.kind === 'guideline'
        ? entry.wcag
          ? 'wcag'
          : ''
        : `${entry.name} ${entry.suits} ${'look' in entry ? entry.look : ''}`;
    const own = new Set(termsOf(about));
    const found = narrow.filter(({ terms }) => terms.some((term) => own.has(term)));
    index.add({ ...entry, themes: found.map(({ broad }) => broad).join(' ') });
  }
  const isUnknown = (term: string): boolean => index.search(term).length === 0;
  return (query) =>
    index
      .search(query, {
        boost: WEIGHTS,
        tokenize: (text) => [...new Set(termsOf(text))],
        prefix: (term) => term.length > 2,
        // Only a word that finds nothing is taken for a slip: "banking" is not one for "baking".
        fuzzy: (term) => (term.length > 4 && isUnknown(term) ? 1 : false),
      })
      .map(({ id }) => String(id));
}

function termsOf(text: string): string[] {
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])
    .filter((word) => !COMMON_WORDS.has(word))
    .map((word) =>
      word
        .replace('colour', 'color')
        .replace('grey', 'gray')
        .replace(/(?<=..)ies$/, 'y')
        .replace(/(?<=..[^s])(?<!^new)s$/, ''),
    );
}
