import { isDeepStrictEqual } from 'node:util';
import { own } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { type IdentityRule, wholeText } from '../../identity/rule.ts';
import { changedValues } from '../../identity/successor.ts';
import { allValuesOf, type StoredRecord } from '../../store/records.ts';
import { inColumns } from '../output/rows.ts';
import { FILE_COLUMNS, listColumnsOf, type RunState } from '../state.ts';
import { childColumn } from './column-changes.ts';
import { renameCells } from './detail-names.ts';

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

function asShown(items: Row[]): string[] {
  return items.map((item) => Object.values(item).flatMap(textsOf).join(' | '));
}

/** A record with its own page's values and lists among its columns, each list as `spell` gives it. */
export function inFull(record: StoredRecord, spell: (items: Row[], list: string) => string[] = asShown): StoredRecord {
  if (!record.extra && !record.taught && !record.options) return record;
  const lists = Object.entries(record.extra?.lists ?? {}).map(([name, items]) => [name, spell(items, name)] as const);
  return { ...record, values: { ...Object.fromEntries(lists), ...allValuesOf(record) } };
}

/** Whether a taught column is part of a discovered one that differs without having changed, such as a rank or an excerpt. */
function isPassing(rule: IdentityRule, earlier: StoredRecord, record: StoredRecord, column: string): boolean {
  if (!earlier.taught || !record.taught || !Object.hasOwn(record.taught, column)) return false;
  const changed = changedValues(rule, earlier, record);
  const textIn = (row: Row | undefined, name: string): string => textsOf(own(row, name)).join();
  const holdsIt = (name: string): boolean =>
    [earlier, record].every(
      ({ values, taught }) => textIn(taught, column) && textIn(values, name).includes(textIn(taught, column)),
    );
  const differs = (name: string): boolean => textIn(earlier.values, name) !== textIn(record.values, name);
  const holders = Object.keys(record.values).filter((name) => differs(name) && holdsIt(name));
  return holders.length > 0 && !holders.some((name) => Object.hasOwn(changed, name));
}

/** The earlier values that have changed. */
export function differencesOf(rule: IdentityRule, earlier: StoredRecord, record: StoredRecord): Row {
  // The order of a list's items is no news.
  const asCompared = (items: Row[], list: string): string[] =>
    items
      .map((item) =>
        wholeText(
          rule,
          renameCells(item, (column) => childColumn(list, column)),
        ),
      )
      .sort();
  const [before, now] = readInBoth(earlier, record);
  const changed = changedValues(rule, inFull(before, asCompared), inFull(now, asCompared));
  const isNews = (column: string): boolean => !isPassing(rule, earlier, record, column);
  return inColumns(inFull(earlier).values, Object.keys(changed).filter(isNews));
}

/** Whether two runs read the records' own pages in the same way. */
export function readsPagesAlike(before: RunState, now: RunState): boolean {
  return before.details && now.details && isDeepStrictEqual(before.recipe.detail.user, now.recipe.detail.user);
}

/** A record whose page could not be had keeps what that last showed, so that the next run can tell what has changed. */
export function withLastPage(record: StoredRecord, earlier: StoredRecord): StoredRecord {
  if (record.extra?.hasPage || !earlier.extra?.hasPage) return record;
  const values = { ...extraValues(earlier, true, false), ...record.extra?.values };
  return { ...record, extra: { ...earlier.extra, values, hasFiles: record.extra?.hasFiles ?? false } };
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
