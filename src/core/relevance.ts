// Which texts bear on a piece of work.
import MiniSearch from 'minisearch';

const COMMON = new Set(
  `a about add after all also an and any are as at be been before but by can change do does each fix for from has have how if
  in into is it its js json jsx make may md must new no not of on one only or our should so src test than that the their them
  then there these they this to ts tsx up update use was we what when where which while will with would you your`.split(
    /\s+/,
  ),
);
/** Scripts that put no space between words, or join endings to them. They are matched two characters at a time. */
const UNSPACED = /([\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]+)/u;
/** A match that scores less than this share of the best is chance. */
const LEAST_SHARE = 0.2;

/** Those that share telling words with the query, the best first. */
export function rankByRelevance<T extends { title: string; text: string }>(items: T[], query: string): T[] {
  const wanted = new Set(termsOf(query.slice(0, 20_000)));
  // Most words come again and again, and finding their terms is most of the work.
  const known = new Map<string, string[]>();
  const tokenize = (text: string): string[] => {
    const terms: string[] = [];
    for (const word of text.split(/\s+/)) {
      if (!known.has(word)) known.set(word, termsOf(word));
      for (const term of known.get(word) ?? []) terms.push(term);
    }
    return terms;
  };
  const index = new MiniSearch<{ id: number }>({
    fields: ['title', 'text'],
    tokenize,
    // There is one query, so no other word is worth indexing.
    processTerm: (term) => wanted.has(term) && term,
  });
  index.addAll(items.map(({ title, text }, id) => ({ id, title, text })));
  const hits = index.search('any', { tokenize: () => [...wanted], boost: { title: 3 } });
  // The library multiplies a score by the number of matched words, which would bury a short section that is right.
  const scored = hits.map(({ id, score, queryTerms }) => ({ id: id as number, score: score / queryTerms.length }));
  scored.sort((one, other) => other.score - one.score);
  return scored.flatMap(({ id, score }) => (score >= LEAST_SHARE * (scored[0]?.score ?? 0) ? (items[id] ?? []) : []));
}

function termsOf(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.flatMap((word) => {
    if (!UNSPACED.test(word)) return word.length < 2 || COMMON.has(word) ? [] : [stemOf(word)];
    return word.split(UNSPACED).flatMap((part, place) => {
      if (place % 2 === 0) return part.length < 2 ? [] : [part];
      return Array.from({ length: Math.max(1, part.length - 1) }, (_, at) => part.slice(at, at + 2));
    });
  });
}

function stemOf(word: string): string {
  return word.replace('colour', 'color').replace(/(?<=\p{L}{3})(ions?|ing|ed|es|e|(?<!s)s)$/u, '');
}
