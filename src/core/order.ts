/** The items in their own order, except that each comes after all that it needs. Or else the way round a cycle. */
export function neededFirst<T>(items: T[], needsOf: (item: T) => T[]): { order: T[] } | { cycle: T[] } {
  const done = new Set<T>();
  // A chain of thousands is deeper than the call stack.
  const trail: { item: T; needs: T[] }[] = [];
  const onTrail = new Set<T>();
  const enter = (item: T): void => {
    trail.push({ item, needs: needsOf(item).toReversed() });
    onTrail.add(item);
  };
  for (const root of items) {
    if (!done.has(root)) enter(root);
    for (let last = trail.at(-1); last; last = trail.at(-1)) {
      const next = last.needs.pop();
      if (next === undefined) {
        trail.pop();
        onTrail.delete(last.item);
        done.add(last.item);
      } else if (onTrail.has(next)) {
        const way = trail.map(({ item }) => item);
        return { cycle: [...way.slice(way.indexOf(next)), next] };
      } else if (!done.has(next)) enter(next);
    }
  }
  return { order: [...done] };
}
