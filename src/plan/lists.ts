export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** The share of the items that pass a test; 0 of none. */
export function shareOf<Item>(items: readonly Item[], test: (item: Item) => boolean): number {
  return items.length === 0 ? 0 : items.filter(test).length / items.length;
}

export function countsOf<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The distinct items, the commonest first. Ties keep their order. */
export function byFrequency<Item>(items: Iterable<Item>): Item[] {
  return [...countsOf(items)].sort((left, right) => right[1] - left[1]).map(([item]) => item);
}

/** The item that lies a share of the way through a list. */
export function quantile<Item>(sorted: readonly Item[], share: number): Item | undefined {
  return sorted[clamp(Math.floor(sorted.length * share), 0, sorted.length - 1)];
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}

/** The first item of each list, then the second of each, and so on. */
export function interleaved<Item>(lists: readonly Item[][]): Item[] {
  const longest = Math.max(0, ...lists.map((list) => list.length));
  return Array.from({ length: longest }, (_, index) => lists.flatMap((list) => list.slice(index, index + 1))).flat();
}
