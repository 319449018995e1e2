import { type Row, textsOf } from '../../core/row.ts';
import type { Scope } from '../../store/connection.ts';
import { putRecords, readRecords, type StoredRecord } from '../../store/records.ts';
import { listColumnsOf, type RunState } from '../state.ts';
import type { Pairs } from './column-changes.ts';

/** Enough records to tell which column is which. */
const RECORDS_COMPARED = 500;

type Extra = NonNullable<StoredRecord['extra']>;
/** The texts that one record has, by the name of a column or list. */
type Cells = Map<string, string[]>;
type Renaming = (name: string) => string;

function cellsOf(rows: Row[]): Cells {
  const cells: Cells = new Map();
  for (const [column, value] of rows.flatMap((row) => Object.entries(row))) {
    cells.set(column, [...(cells.get(column) ?? []), ...textsOf(value)]);
  }
  return cells;
}

function listsOf({ lists }: Extra): Cells {
  return new Map(Object.entries(lists).map(([name, items]) => [name, [...cellsOf(items).values()].flat()]));
}

/** The share of the records with a value in either column that have mostly the same in both. */
function likeness(pairs: [Cells, Cells][], earlier: string, name: string): number {
  const filled = pairs
    .map(([before, now]) => [before.get(earlier) ?? [], now.get(name) ?? []] as const)
    .filter(([old, texts]) => old.length + texts.length > 0);
  const alike = filled.filter(([old, texts]) => 2 * old.filter((text) => texts.includes(text)).length > old.length);
  return alike.length / Math.max(1, filled.length);
}

/** Gives each column the earlier name under which most records had its values, where that name is free. */
function findRenaming(pairs: [Cells, Cells][], earlierNames: string[], names: string[]): Renaming {
  const unsettled = (name: string): boolean => likeness(pairs, name, name) <= 0.5;
  const open = new Set(earlierNames.filter(unsettled));
  const renamed = new Map<string, string>();
  for (const name of names.filter(unsettled)) {
    const earlier = [...open].find((other) => likeness(pairs, other, name) > 0.5);
    if (earlier !== undefined && open.delete(earlier)) renamed.set(name, earlier);
  }
  const isBlocked = ([, earlier]: [string, string]): boolean => names.includes(earlier) && !renamed.has(earlier);
  for (let blocked; (blocked = [...renamed].find(isBlocked)); ) renamed.delete(blocked[0]);
  return (name) => renamed.get(name) ?? name;
}

export function renameCells<Value>(cells: Record<string, Value>, rename: Renaming): Record<string, Value> {
  return Object.fromEntries(Object.entries(cells).map(([name, value]) => [rename(name), value]));
}

/**
 * Gives the columns and lists from detail pages the names that they had in the run before. Each run learns their
 * template anew, and would otherwise name them after whatever labels the pages have now.
 */
export async function keepDetailNames(scope: Scope, pairs: Pairs, before: RunState, now: RunState): Promise<void> {
  if (!before.details || !now.details || now.recipe.detail.user) return;
  const extras: [Extra, Extra][] = [];
  for await (const [earlier, record] of pairs) {
    if (earlier.extra?.hasPage && record.extra && extras.push([earlier.extra, record.extra]) >= RECORDS_COMPARED) break;
  }
  const both = (cells: (extra: Extra) => Cells): [Cells, Cells][] =>
    extras.map(([old, extra]) => [cells(old), cells(extra)]);
  const namesOf = ({ linked }: RunState): string[] => linked.childTables.map(({ name }) => name);
  const column = findRenaming(
    both(({ values }) => cellsOf([values])),
    before.linked.columns.filter((name) => !listColumnsOf(now).includes(name)),
    now.linked.columns,
  );
  const list = findRenaming(both(listsOf), namesOf(before), namesOf(now));
  const children = now.linked.childTables.map(({ name, columns }) => {
    const earlier = before.linked.childTables.find((child) => child.name === list(name))?.columns ?? [];
    const items = extras.map(([old, extra]): [Cells, Cells] => [
      cellsOf(old.lists[list(name)] ?? []),
      cellsOf(extra.lists[name] ?? []),
    ]);
    const rename = findRenaming(items, earlier, columns);
    return { name, rename, columns: columns.map(rename) };
  });
  const renameExtra = ({ values, lists, ...rest }: Extra): Extra => ({
    ...rest,
    values: renameCells(values, column),
    lists: Object.fromEntries(
      Object.entries(lists).map(([name, items]) => {
        const rename = children.find((child) => child.name === name)?.rename;
        return [list(name), rename ? items.map((item) => renameCells(item, rename)) : items];
      }),
    ),
  });
  for await (const records of readRecords(scope)) {
    await putRecords(
      scope,
      records.map((record) => ({ ...record, extra: record.extra && renameExtra(record.extra) })),
    );
  }
  now.linked.columns = now.linked.columns.map(column);
  now.linked.childTables = children.map(({ name, columns }) => ({ name: list(name), columns }));
}
