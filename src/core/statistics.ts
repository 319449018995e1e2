export function sum(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index] ?? 0;
  return total;
}

export function sumOf<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amountOf(item), 0);
}

/** Zero for no values, as are the five functions below. */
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
export function variation(values: readonly number[]): number {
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

/** The item that lies a share of the way through a list. */
export function quantile<Item>(sorted: readonly Item[], share: number): Item | undefined {
  return sorted[clamp(Math.floor(sorted.length * share), 0, sorted.length - 1)];
}

export function clamp(value: number, lowest: number, highest: number): number {
  return Math.min(highest, Math.max(lowest, value));
}
