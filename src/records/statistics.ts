export function sum(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] ?? 0;
  return total;
}

/** Zero for no values, as are the functions below. */
export function mean(values: readonly number[]): number {
  return values.length > 0 ? sum(values) / values.length : 0;
}

export function median(values: readonly number[]): number {
  return new Float64Array(values).sort()[values.length >> 1] ?? 0;
}

export function least(values: readonly number[]): number {
  return values.reduce((low, value) => Math.min(low, value), values[0] ?? 0);
}

export function greatest(values: readonly number[]): number {
  return values.reduce((high, value) => Math.max(high, value), values[0] ?? 0);
}

/** The standard deviation as a share of the mean. */
export function spread(values: readonly number[]): number {
  const middle = mean(values);
  return middle > 0 ? Math.sqrt(mean(values.map((value) => (value - middle) ** 2))) / middle : 0;
}

/** The share of the items that pass the test. */
export function shareOf<Item>(items: readonly Item[], test: (item: Item, index: number) => boolean): number {
  let count = 0;
  items.forEach((item, index) => {
    if (test(item, index)) count++;
  });
  return items.length > 0 ? count / items.length : 0;
}

/** The item with the highest score; the first of them where several have it. */
export function best<Item>(items: Iterable<Item>, score: (item: Item) => number): Item | undefined {
  let found: Item | undefined;
  let highest = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const value = score(item);
    if (value <= highest) continue;
    found = item;
    highest = value;
  }
  return found;
}

/** The items by key, in their order. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
