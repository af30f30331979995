// A source goes on changing after an import: items are ticked, added, moved, renumbered and reworded.
import { pairUp } from '../../core/collections';
import { hashOf } from '../../system/files';
import type { Known } from './source';

const SAME_START = 24;

export interface Identity {
  /** Its headings and parents. */
  context: string;
  label: string;
  words: string;
}

/** A key for each item: the one under which it was imported, or else a new one. */
export function keysFor(items: Identity[], known: Known): string[] {
  const seen = new Map<string, number>();
  const contexts = new Map(
    [...new Set(items.map(({ context }) => context))].map((context) => [context, hashOf(folded(context))]),
  );
  const own = items.map(({ context, label, words }) => {
    const plain = folded(words);
    const likeness = `${contexts.get(context)}/${hashOf(plain)}`;
    seen.set(likeness, (seen.get(likeness) ?? 0) + 1);
    const start = label && hashOf([folded(label), plain.slice(0, SAME_START)]);
    return { key: `${likeness}/${seen.get(likeness)}/${start}` };
  });
  const by =
    (...wanted: number[]) =>
    ({ key }: { key: string }): string => {
      const parts = key.split('/');
      return wanted.map((place) => parts[place]).join('');
    };
  const earlier = [...known.keys()].filter((key) => !isGroupKey(key)).map((key) => ({ key }));
  // As it was; renumbered; under another heading; reworded at its end.
  const ways = earlier.length > 0 ? [({ key }: { key: string }) => key, by(0, 1, 2), by(0, 1), by(1), by(3)] : [];
  const { pairs } = pairUp(earlier, own, ...ways);
  for (const [before, after] of pairs) after.key = before.key;
  return own.map(({ key }) => key);
}

/** The key of a task that is made of several items, from that of its first. */
export function groupKey(key: string): string {
  return `+${key}`;
}

function isGroupKey(key: string): boolean {
  return key.startsWith('+');
}

/** Emphasis, punctuation and marks such as ✅ come and go. */
function folded(text: string): string {
  return (
    text
      .normalize('NFKC')
      .toLowerCase()
      .match(/[\p{L}\p{N}+#]+/gu) ?? []
  ).join(' ');
}
