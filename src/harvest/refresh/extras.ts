import { isDeepStrictEqual } from 'node:util';
import { countsOf, own } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { type IdentityRule, wholeText } from '../../identity/rule.ts';
import { changedValues } from '../../identity/successor.ts';
import type { Change } from '../../store/changes.ts';
import { allValuesOf, idOf, type StoredRecord } from '../../store/records.ts';
import { inColumns } from '../output/rows.ts';
import { FILE_COLUMNS, listColumnsOf, type RunState } from '../state.ts';
import { cellsOf, childColumn } from './column-changes.ts';
import { renameCells } from './detail-names.ts';
import type { Spellings } from './spelling.ts';

type Lists = Record<string, Row[]>;

/** Some of a record's extra values: those from its page, those that list its documents, or both. */
function extraValues({ extra }: StoredRecord, page: boolean, files: boolean): Row {
  const cells = Object.entries(extra?.values ?? {});
  return Object.fromEntries(cells.filter(([column]) => (FILE_COLUMNS.includes(column) ? files : page)));
}

/** Two runs' records with only what both have read. A page or document that could not be had is no change. */
export function readInBoth(earlier: StoredRecord, now: StoredRecord): [StoredRecord, StoredRecord] {
  const hasPage = Boolean(earlier.extra?.hasPage && now.extra?.hasPage);
  const hasFiles = Boolean(earlier.extra?.hasFiles && now.extra?.hasFiles);
  const cut = (record: StoredRecord): StoredRecord => {
    const lists = (hasPage && record.extra?.lists) || {};
    return { ...record, extra: { values: extraValues(record, hasPage, hasFiles), lists, hasPage, hasFiles } };
  };
  return earlier.extra || now.extra ? [cut(earlier), cut(now)] : [earlier, now];
}

/** The rows of a child table, each as one text. */
export function asShown(items: Row[]): string[] {
  return items.map((item) => Object.values(item).flatMap(textsOf).join(' | '));
}

/** An earlier record in which each value that a later one only respells is spelled as there. */
export function respelled(earlier: StoredRecord, record: StoredRecord, spellings: Spellings): StoredRecord {
  const cells = cellsOf(record);
  const respell = (row: Row, nameOf = (column: string) => column): Row =>
    Object.fromEntries(
      Object.entries(row).map(([column, value]) => [
        column,
        spellings.respell(nameOf(column), value, cells.get(nameOf(column)) ?? []),
      ]),
    );
  const { values, taught, extra } = earlier;
  const lists = Object.entries(extra?.lists ?? {}).map(
    ([list, items]) => [list, items.map((item) => respell(item, (column) => childColumn(list, column)))] as const,
  );
  return {
    ...earlier,
    values: respell(values),
    taught: taught && respell(taught),
    extra: extra && { ...extra, values: respell(extra.values), lists: Object.fromEntries(lists) },
  };
}

/** Whether a taught column is part of a discovered one, in both runs. */
function isPartOf(records: StoredRecord[], column: string, whole: string): boolean {
  const textIn = (row: Row | undefined, name: string): string => textsOf(own(row, name)).join();
  return records.every(({ values, taught }) => textIn(values, whole).includes(textIn(taught, column)));
}

/**
 * The discovered columns that have changed where no taught one shows it, as they were and as they are. A wrapper chooses
 * columns, and hides no change.
 */
function untaughtChanges(
  rule: IdentityRule,
  earlier: StoredRecord,
  record: StoredRecord,
  listed: string[],
): [old: Row, now: Row] {
  const [old, now, { taught }]: [Row, Row, StoredRecord] = [{}, {}, record];
  for (const [column, value] of Object.entries(taught ? changedValues(rule, earlier, record) : {})) {
    const showsIt = (name: string): boolean =>
      own(taught, name) !== undefined && isPartOf([earlier, record], name, column);
    if (column === 'url' || listed.some(showsIt)) continue;
    const name = Object.hasOwn(allValuesOf(record), column) ? `${column}_in_list` : column;
    [old[name], now[name]] = [value, own(record.values, column) ?? null];
  }
  return [old, now];
}

/** Whether a taught column is part of a discovered one that differs without having changed, such as a rank or an excerpt. */
function isPassing(rule: IdentityRule, earlier: StoredRecord, record: StoredRecord, column: string): boolean {
  if (!earlier.taught || !record.taught || !Object.hasOwn(record.taught, column)) return false;
  const changed = changedValues(rule, earlier, record);
  const textIn = (row: Row | undefined, name: string): string => textsOf(own(row, name)).join();
  const holdsIt = (name: string): boolean =>
    [earlier, record].every(({ taught }) => textIn(taught, column)) && isPartOf([earlier, record], column, name);
  const differs = (name: string): boolean => textIn(earlier.values, name) !== textIn(record.values, name);
  const holders = Object.keys(record.values).filter((name) => differs(name) && holdsIt(name));
  return holders.length > 0 && !holders.some((name) => Object.hasOwn(changed, name));
}

/** The items that are left when each of the others has taken one of its like away. */
export function without<Item>(items: Item[], others: Item[], textOf: (item: Item) => string): Item[] {
  const left = countsOf(others.map(textOf));
  return items.filter((item) => {
    const text = textOf(item);
    const count = left.get(text) ?? 0;
    left.set(text, count - 1);
    return count <= 0;
  });
}

/** The rows that a record's child tables have gained and lost. Their order is no news. */
function childChanges(rule: IdentityRule, before: Lists = {}, now: Lists = {}): NonNullable<Change['children']> {
  const changes = Object.keys({ ...before, ...now }).flatMap((list) => {
    const [old, items] = [own(before, list) ?? [], own(now, list) ?? []];
    const textOf = (item: Row): string =>
      wholeText(
        rule,
        renameCells(item, (column) => childColumn(list, column)),
      );
    const [added, removed] = [without(items, old, textOf), without(old, items, textOf)];
    const isNews = !rule.volatile.includes(list) && [...added, ...removed].some(textOf);
    return isNews ? [[list, { added, removed }] as const] : [];
  });
  return Object.fromEntries(changes);
}

/** A change with the rows that differ in each child table as that table's cell. */
export function withChildCells(change: Change): Change {
  if (change.kind !== 'changed') return change;
  const cells = (side: 'added' | 'removed'): Row =>
    Object.fromEntries(
      Object.entries(change.children ?? {}).map(([list, rows]) => [
        list,
        rows[side].length > 0 ? asShown(rows[side]) : null,
      ]),
    );
  return { ...change, values: { ...change.values, ...cells('added') }, old: { ...change.old, ...cells('removed') } };
}

/** How a record differs from its earlier self. Null if it does not, or has only moved to another address. */
export function changeOf(rule: IdentityRule, earlier: StoredRecord, record: StoredRecord): Change | null {
  const [before, now] = readInBoth(earlier, record);
  const inFull = (read: StoredRecord): StoredRecord => ({ ...read, values: allValuesOf(read) });
  const hasMoved = (column: string): boolean => column === 'url' && Boolean(earlier.values.url && record.values.url);
  const columns = Object.keys(changedValues(rule, inFull(before), inFull(now))).filter(
    (column) => !hasMoved(column) && !isPassing(rule, earlier, record, column),
  );
  const children = childChanges(rule, before.extra?.lists, now.extra?.lists);
  const [wasUntaught, untaught] = untaughtChanges(rule, earlier, record, columns);
  const old = { ...inColumns(allValuesOf(earlier), columns), ...wasUntaught };
  if (Object.keys({ ...old, ...children }).length === 0) return null;
  const values = { ...allValuesOf(record), ...untaught };
  return withChildCells({ kind: 'changed', id: idOf(earlier), values, old, children });
}

/** A record that has come or gone, with all the rows of its child tables. */
export function wholeChange(kind: 'added' | 'removed', record: StoredRecord): Change {
  const children = Object.entries(record.extra?.lists ?? {}).map(
    ([list, items]): [string, { added: Row[]; removed: Row[] }] => [list, { added: [], removed: [], [kind]: items }],
  );
  return { kind, id: idOf(record), values: allValuesOf(record), old: {}, children: Object.fromEntries(children) };
}

/** Whether two runs read the records' own pages in the same way. */
export function readsPagesAlike(before: RunState, now: RunState): boolean {
  return before.details && now.details && isDeepStrictEqual(before.recipe.detail.user, now.recipe.detail.user);
}

/** A record whose page could not be had keeps what that last showed, so that the next run can tell what has changed. */
export function withLastPage(record: StoredRecord, earlier: StoredRecord): StoredRecord {
  if (record.extra?.hasPage || !earlier.extra?.hasPage) return record;
  const values = { ...extraValues(earlier, true, false), ...record.extra?.values };
  return {
    ...record,
    extra: { ...earlier.extra, values, further: record.extra?.further, hasFiles: record.extra?.hasFiles ?? false },
  };
}

/** Keeps the earlier run's columns and child tables from detail pages, in their order, even where no page now fills them. */
export function keepDetailColumns({ linked: before }: RunState, state: RunState): void {
  const [now, listed] = [state.linked, listColumnsOf(state)];
  const kept = before.columns.filter((column) => !FILE_COLUMNS.includes(column) || now.columns.includes(column));
  now.columns = [...new Set([...kept, ...now.columns])].filter((column) => !listed.includes(column));
  const children = [...before.childTables, ...now.childTables];
  now.childTables = [...new Set(children.map(({ name }) => name))].map((name) => ({
    name,
    columns: [...new Set(children.flatMap((child) => (child.name === name ? child.columns : [])))],
  }));
}
