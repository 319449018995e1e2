import { own } from '../../core/collections.ts';
import { describeQuery } from '../../core/query.ts';
import type { OutputRow, Row } from '../../core/row.ts';
import { parseColumnType } from '../../core/values/index.ts';
import { isDropped } from '../../recipe/columns.ts';
import { readChanges } from '../../store/changes.ts';
import type { Scope } from '../../store/connection.ts';
import { readPage, type StoredPage } from '../../store/pages.ts';
import { allValuesOf, idOf, readRecords, type StoredRecord } from '../../store/records.ts';
import type { Table } from '../../tables/index.ts';
import type { Report } from '../report.ts';

const META_COLUMNS = ['_id', '_query', '_page', '_fetched', '_url', '_text', '_start', '_end'];

/** A table whose rows come from a store. */
export interface StoredTable extends Table {
  rows: () => AsyncGenerator<OutputRow[]>;
}

/** A row with exactly these columns, in their order. */
export function inColumns(values: Row, columns: string[]): Row {
  const row: Row = {};
  for (const column of columns) row[column] = Object.hasOwn(values, column) ? (values[column] ?? null) : null;
  return row;
}

/** Gives rows the columns of a table, under the names and with the types that the user chose. */
export function shapeOf(
  columns: string[],
  { columnChoices }: Report,
): { rowOf: (values: Row) => Row; types: StoredTable['types'] } {
  const { rename = {}, type = {} } = columnChoices ?? {};
  const ownNames = new Map(Object.entries(rename).map(([name, shown]) => [shown, name]));
  const sources = columns.map((column) => [column, ownNames.get(column) ?? column] as const);
  const types = sources.flatMap(([column, source]) => {
    const spelling = own(type, source);
    return spelling ? [[column, parseColumnType(spelling)] as const] : [];
  });
  return {
    rowOf(values) {
      const row: Row = {};
      for (const [column, source] of sources) row[column] = own(values, source) ?? null;
      return row;
    },
    types: types.length > 0 ? Object.fromEntries(types) : undefined,
  };
}

function metaOf(record: StoredRecord, { query, answer, fetchedAt, sightings }: StoredPage): OutputRow {
  const sighting = sightings[record.place];
  return {
    _query: describeQuery(query),
    _page: answer.url ?? null,
    _fetched: fetchedAt,
    _url: sighting?.url ?? null,
    _text: sighting?.text ?? null,
    _start: sighting?.start ?? null,
    _end: sighting?.end ?? null,
  };
}

/** The run's records as a table. With `meta`, each row says where and when it was first seen. */
export function tableOf(scope: Scope, report: Report, meta = false): StoredTable {
  const { columns, childTables } = report;
  const { rowOf, types } = shapeOf(columns, report);
  const ours = meta ? META_COLUMNS : childTables.length > 0 ? ['_id'] : [];
  return {
    columns: [...columns, ...ours],
    types,
    async *rows() {
      // Records are in the order of their first pages, so one page in hand is enough.
      let page: StoredPage | undefined;
      for await (const records of readRecords(scope)) {
        const rows: OutputRow[] = [];
        for (const record of records) {
          const row = rowOf(allValuesOf(record));
          if (ours.length > 0) row._id = idOf(record);
          if (meta && page?.id !== record.page) page = await readPage(scope, record.page);
          rows.push(page ? { ...row, ...metaOf(record, page) } : row);
        }
        yield rows;
      }
    },
  };
}

/** A list from the records' own pages, each row with the `_id` of its record. */
export function childTableOf(
  scope: Scope,
  { name, columns }: Report['childTables'][number],
  report: Report,
): StoredTable {
  const { rowOf, types } = shapeOf(columns, report);
  return {
    types,
    columns: ['_id', ...columns],
    async *rows() {
      for await (const records of readRecords(scope)) {
        yield records.flatMap((record) => {
          const lists = record.extra?.lists ?? {};
          const items = Object.hasOwn(lists, name) ? (lists[name] ?? []) : [];
          return items.map((item) => ({ _id: idOf(record), ...rowOf(item) }));
        });
      }
    },
  };
}

/** What the run added, changed and removed. A changed row has `_old_NAME` for each column in `_changed`. */
export async function changesOf(scope: Scope, report: Report): Promise<StoredTable> {
  const { rename, drop = [] } = report.columnChoices ?? {};
  const namesIn = (old: Row): string[] =>
    Object.keys(old).flatMap((column) => (isDropped(drop, column) ? [] : (own(rename, column) ?? column)));
  const [shown, changed] = [new Set(report.columns), new Set<string>()];
  for await (const changes of readChanges(scope)) {
    for (const { old } of changes) for (const column of namesIn(old)) changed.add(column);
  }
  for (const column of changed) shown.add(column);
  const { rowOf, types = {} } = shapeOf([...shown], report);
  const ofOld = <Cell>(cells: Record<string, Cell>, columns: string[]): Record<string, Cell> =>
    Object.fromEntries(
      Object.entries(cells).flatMap(([name, cell]) => (columns.includes(name) ? [[`_old_${name}`, cell]] : [])),
    );
  return {
    types: { ...types, ...ofOld(types, [...changed]) },
    columns: ['_change', '_id', ...shown, '_changed', ...[...changed].map((column) => `_old_${column}`)],
    async *rows() {
      for await (const changes of readChanges(scope)) {
        yield changes.map(({ kind, id, values, old }) => ({
          _change: kind,
          _id: id,
          ...rowOf(values),
          _changed: kind === 'changed' ? namesIn(old) : null,
          ...ofOld(rowOf(old), namesIn(old)),
        }));
      }
    },
  };
}
