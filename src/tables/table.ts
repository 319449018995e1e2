import type { OutputRow, Value } from '../core/row.ts';
import type { ColumnType } from '../core/values/index.ts';

/** A table on its way to a file. */
export interface Table {
  columns: string[];
  /** The rows in batches. Formats with typed columns call it twice, and must get the same rows both times. */
  rows: () => AsyncIterable<OutputRow[]> | Iterable<OutputRow[]>;
  /** Types that are set, by column. Every format honours them. Typed formats infer those of the other columns. */
  types?: Record<string, ColumnType>;
  /** Tables whose rows each belong to the row here with the same `_id`. XLSX and SQLite hold them in the one file. */
  children?: Map<string, Table>;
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
