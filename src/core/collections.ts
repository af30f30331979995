/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export interface Pairing<T> {
  pairs: [before: T, after: T][];
  removed: T[];
  added: T[];
}

/** Pairs items of two lists one to one: by the first key, then what is left by the second, and so on. */
export function pairUp<T>(
  before: T[],
  after: T[],
  ...keys: ((item: T, side: 'before' | 'after') => string | undefined)[]
): Pairing<T> {
  const pairs: [T, T][] = [];
  let [removed, added] = [before, after.map((item) => ({ item }))];
  for (const keyOf of keys) {
    const waiting = groupBy(added.toReversed(), ({ item }) => keyOf(item, 'after') ?? '');
    const taken = new Set<object>();
    removed = removed.filter((item) => {
      const key = keyOf(item, 'before');
      const match = key ? waiting.get(key)?.pop() : undefined;
      if (!match) return true;
      taken.add(match);
      pairs.push([item, match.item]);
      return false;
    });
    added = added.filter((entry) => !taken.has(entry));
  }
  return { pairs, removed, added: added.map(({ item }) => item) };
}
