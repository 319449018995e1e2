import type { OutputRow, Value } from '../core/row.ts';

/** A table on its way to a file. */
export interface Table {
  columns: string[];
  /** The rows in batches. Formats with typed columns call it twice, and must get the same rows both times. */
  rows: () => AsyncIterable<OutputRow[]> | Iterable<OutputRow[]>;
  /** How the table was made, for the formats that have room for it. */
  notes?: [label: string, text: string][];
}

/** What writing a table did. */
export interface WrittenTable {
  rows: number;
  /** Whatever had to differ from the table given, in words for the user. */
  notices: string[];
}

export type Cell = Value | number;

/** A row's cell, also in a column with a name such as `constructor`. */
export function cellOf(row: OutputRow, column: string): Cell {
  return Object.hasOwn(row, column) ? (row[column] ?? null) : null;
}

/** A cell as one text, for formats that have no lists. Several values are a JSON array, which loses nothing. */
export function flatten(cell: Exclude<Cell, null>): string {
  if (!Array.isArray(cell)) return String(cell);
  return cell.length > 1 ? JSON.stringify(cell) : (cell[0] ?? '');
}

/** Undoes `flatten`. */
export function unflatten(text: string): string | string[] {
  if (!/^\[\s*"/.test(text)) return text;
  try {
    const items = JSON.parse(text) as unknown[];
    return items.length > 1 && items.every((item) => typeof item === 'string') ? items : text;
  } catch {
    return text;
  }
}

/** The names with each repeat numbered (`name`, `name_2`). Names repeat if `fold` makes them equal. */
export function uniqueNames(names: string[], fold = (name: string): string => name): string[] {
  const given = new Set(names.map(fold));
  const used = new Set<string>();
  return names.map((name) => {
    let unique = name;
    for (let number = 2; used.has(fold(unique)) || (unique !== name && given.has(fold(unique))); number++) {
      unique = `${name}_${number}`;
    }
    used.add(fold(unique));
    return unique;
  });
}
