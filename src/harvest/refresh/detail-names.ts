import { groupBy } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { namesAfter } from '../../extract/index.ts';
import type { Scope } from '../../store/connection.ts';
import { allValuesOf, putRecords, readRecords, type StoredRecord } from '../../store/records.ts';
import { listColumnsOf, type RunState } from '../state.ts';
import type { Pairs } from './column-changes.ts';
import { hasAllLabels, matchByRecords, underSameLabels } from './redesign.ts';

/** Enough records to tell which column is which. */
const RECORDS_COMPARED = 500;

type Extra = NonNullable<StoredRecord['extra']>;
type Renaming = (name: string) => string;

/** Several rows as one, with all their texts under each column. */
function gathered(rows: Row[]): Row {
  const cells = groupBy(
    rows.flatMap((row) => Object.entries(row)),
    ([column]) => column,
  );
  return Object.fromEntries([...cells].map(([column, all]) => [column, all.flatMap(([, value]) => textsOf(value))]));
}

/** A record's lists as a row, with all the texts of each under its name. */
function listsOf({ lists }: Extra): Row {
  return Object.fromEntries(
    Object.entries(lists).map(([name, items]) => [name, items.flatMap((item) => Object.values(item).flatMap(textsOf))]),
  );
}

/** Gives each column the earlier name under which most records had its values. */
function findRenaming(pairs: [Row, Row][], earlierNames: string[], names: string[]): Renaming {
  const found = matchByRecords(pairs, earlierNames, names);
  const renamed = new Map(namesAfter(names, hasAllLabels(earlierNames, names) ? underSameLabels(found) : found));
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
  // A redesign may move a column from the list to the records' own pages.
  const listed = new Set<string>();
  for await (const [earlier, record] of pairs) {
    if (!earlier.extra?.hasPage || !record.extra) continue;
    for (const [name, value] of Object.entries(record.taught ?? record.values)) if (value !== null) listed.add(name);
    if (extras.push([{ ...earlier.extra, values: allValuesOf(earlier) }, record.extra]) >= RECORDS_COMPARED) break;
  }
  const both = (cells: (extra: Extra) => Row): [Row, Row][] => extras.map(([old, extra]) => [cells(old), cells(extra)]);
  const namesOf = ({ linked }: RunState): string[] => linked.childTables.map(({ name }) => name);
  const column = findRenaming(
    both(({ values }) => values),
    [...listColumnsOf(before), ...before.linked.columns].filter((name) => !listed.has(name)),
    now.linked.columns,
  );
  const list = findRenaming(both(listsOf), namesOf(before), namesOf(now));
  const children = now.linked.childTables.map(({ name, columns }) => {
    const earlier = before.linked.childTables.find((child) => child.name === list(name))?.columns ?? [];
    const items = extras.map(([old, extra]): [Row, Row] => [
      gathered(old.lists[list(name)] ?? []),
      gathered(extra.lists[name] ?? []),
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
