import { describeQuery } from '../../core/query.ts';
import type { OutputRow, Row } from '../../core/row.ts';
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
export function tableOf(scope: Scope, { columns, childTables }: Report, meta = false): StoredTable {
  const own = meta ? META_COLUMNS : childTables.length > 0 ? ['_id'] : [];
  return {
    columns: [...columns, ...own],
    async *rows() {
      // Records are in the order of their first pages, so one page in hand is enough.
      let page: StoredPage | undefined;
      for await (const records of readRecords(scope)) {
        const rows: OutputRow[] = [];
        for (const record of records) {
          const row = inColumns(allValuesOf(record), columns);
          if (own.length > 0) row._id = idOf(record);
          if (meta && page?.id !== record.page) page = await readPage(scope, record.page);
          rows.push(page ? { ...row, ...metaOf(record, page) } : row);
        }
        yield rows;
      }
    },
  };
}

/** A list from the records' own pages, each row with the `_id` of its record. */
export function childTableOf(scope: Scope, { name, columns }: Report['childTables'][number]): StoredTable {
  return {
    columns: ['_id', ...columns],
    async *rows() {
      for await (const records of readRecords(scope)) {
        yield records.flatMap((record) => {
          const lists = record.extra?.lists ?? {};
          const items = Object.hasOwn(lists, name) ? (lists[name] ?? []) : [];
          return items.map((item) => ({ _id: idOf(record), ...inColumns(item, columns) }));
        });
      }
    },
  };
}

/** What the run added, changed and removed. A changed row has `_old_NAME` for each column in `_changed`. */
export async function changesOf(scope: Scope, columns: string[]): Promise<StoredTable> {
  const [shown, changed] = [new Set(columns), new Set<string>()];
  for await (const changes of readChanges(scope)) {
    for (const { old } of changes) for (const column in old) changed.add(column);
  }
  for (const column of changed) shown.add(column);
  return {
    columns: ['_change', '_id', ...shown, '_changed', ...[...changed].map((column) => `_old_${column}`)],
    async *rows() {
      for await (const changes of readChanges(scope)) {
        yield changes.map(({ kind, id, values, old }) => ({
          _change: kind,
          _id: id,
          ...inColumns(values, [...shown]),
          _changed: kind === 'changed' ? Object.keys(old) : null,
          ...Object.fromEntries(Object.entries(old).map(([column, value]) => [`_old_${column}`, value])),
        }));
      }
    },
  };
}
