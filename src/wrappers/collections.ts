interface Memory<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** What a map holds for a key, made on first use. */
export function remember<Key, Value>(memory: Memory<Key, Value>, key: Key, make: (key: Key) => Value): Value {
  let value = memory.get(key);
  if (value === undefined) {
    value = make(key);
    memory.set(key, value);
  }
  return value;
}

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) remember(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** How often each item occurs. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

/** The first of the items that score highest. */
export function best<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let winner: Item | undefined;
  let highest = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (winner !== undefined && score <= highest) continue;
    winner = item;
    highest = score;
  }
  return winner;
}

export function commonest<Item>(items: Iterable<Item>): Item | undefined {
  return best(tally(items), ([, count]) => count)?.[0];
}

export function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** Zero for no numbers. */
export function mean(numbers: number[]): number {
  return sum(numbers) / (numbers.length || 1);
}

/** The share of the items that pass the test; zero for no items. */
export function share<Item>(items: Item[], test: (item: Item) => boolean): number {
  return items.filter(test).length / (items.length || 1);
}

/** At most `count` of the items, evenly spread. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)] as Item);
}

/** What a record holds under a key that came from the user, which may be one such as `constructor`. */
export function own<Item>(record: Record<string, Item> | undefined, key: string): Item | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}
