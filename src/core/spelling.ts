import { distance } from 'fastest-levenshtein';

/** People write one key as `max_fix_loops`, `Max Fix Loops` and `maxFixLoops`. */
export function folded(key: string): string {
  return key.toLowerCase().replace(/[\s_-]+/g, '');
}

/** The known key that is the given one but for letter case, spaces, hyphens and underscores. */
export function knownKey<Key extends string>(given: string, known: readonly Key[]): Key | undefined {
  return known.find((key) => folded(key) === folded(given));
}

/** The known key that the given one is most likely a slip for, if any is near. */
export function likelyKey<Key extends string>(given: string, known: readonly Key[]): Key | undefined {
  const word = folded(given.slice(0, 100));
  const [nearest] = known
    .map((key) => ({ key, slips: distance(word, folded(key)) }))
    .filter(({ key, slips }) => slips <= Math.min(3, Math.ceil(folded(key).length / 3)) && slips < word.length)
    .sort((one, other) => one.slips - other.slips);
  return nearest?.key;
}
