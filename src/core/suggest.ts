/** A slip changes about one letter in this many. */
const LETTERS_A_SLIP = 4;

/** The fewest letters to add, remove, replace or swap, to make one text of the other. */
function editDistance(one: string, other: string): number {
  const rows = [Array.from({ length: other.length + 1 }, (_, at) => at)];
  const cost = (row: number, column: number): number => rows[row]?.[column] ?? Infinity;
  for (let row = 1; row <= one.length; row++) {
    const costs = [row];
    rows.push(costs);
    for (let column = 1; column <= other.length; column++) {
      const isSwap = one[row - 1] === other[column - 2] && one[row - 2] === other[column - 1];
      const replaced = cost(row - 1, column - 1) + Number(one[row - 1] !== other[column - 1]);
      const swapped = isSwap ? cost(row - 2, column - 2) + 1 : Infinity;
      costs.push(Math.min(cost(row - 1, column) + 1, cost(row, column - 1) + 1, replaced, swapped));
    }
  }
  return cost(one.length, other.length);
}

/** The name of which a text is most likely a slip of the keys, if any. */
export function nearestName(typed: string, names: readonly string[]): string | undefined {
  const allowed = Math.max(1, Math.floor(typed.length / LETTERS_A_SLIP));
  return names
    .filter((name) => Math.abs(name.length - typed.length) <= allowed)
    .map((name) => ({ name, distance: editDistance(typed.toLowerCase(), name.toLowerCase()) }))
    .filter(({ distance }) => distance <= allowed)
    .toSorted((one, other) => one.distance - other.distance)[0]?.name;
}

/** Such as ` Did you mean "holder"?`, or nothing. */
export function suggestion(typed: string, names: readonly string[]): string {
  const name = nearestName(typed, names);
  return name === undefined ? '' : ` Did you mean "${name}"?`;
}
