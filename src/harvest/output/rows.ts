import { own } from '../../core/collections.ts';
import { describeQuery } from '../../core/query.ts';
import type { OutputRow, Row } from '../../core/row.ts';
import { parseColumnType } from '../../core/values/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readRecordsInOrder } from '../../store/order.ts';
import { readPage, type StoredPage } from '../../store/pages.ts';
import { allValuesOf, idOf, readRecords, type StoredRecord } from '../../store/records.ts';
import type { Table } from '../../tables/index.ts';
import { readAnswers, sharedMatchesOf } from '../queries/answers.ts';
import { fitQueries } from '../queries/fit.ts';
import type { Report } from '../report.ts';
import { readHarvests, readLatestRuns } from '../stored/runs.ts';

const META_COLUMNS = [
  '_id',
  '_query',
  '_page',
  '_fetched',
  '_url',
  '_text',
  '_start',
  '_end',
  '_first_seen',
  '_last_seen',
];
/** After a refresh, rows that stand together may be from some pages apart. */
const PAGES_IN_HAND = 50;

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
export function tableShapeOf(
  columns: string[],
  { columnChoices, carried = [] }: Report,
): { rowOf: (values: Row) => Row; types: StoredTable['types'] } {
  const { rename = {}, type = {} } = columnChoices ?? {};
  const ownNames = new Map(Object.entries(rename).map(([name, shown]) => [shown, name]));
  const sources = columns.map((column) => [column, ownNames.get(column) ?? column] as const);
  const constants = carried.filter(({ column, value }) => value !== undefined && columns.includes(column));
  const types = sources.flatMap(([column, source]) => {
    const spelling = own(type, source);
    return spelling ? [[column, parseColumnType(spelling)] as const] : [];
  });
  return {
    rowOf(values) {
      const row: Row = {};
      for (const [column, source] of sources) row[column] = own(values, source) ?? null;
      for (const { column, value = null } of constants) row[column] = value;
      return row;
    },
    types: types.length > 0 ? Object.fromEntries(types) : undefined,
  };
}

/** A run's records in the table's order. One that an earlier release finished keeps the order that it was written in. */
export function recordsOf(scope: Scope, { coverage }: Report): AsyncGenerator<StoredRecord[]> {
  return coverage.earlierRelease ? readRecords(scope) : readRecordsInOrder(scope);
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
    _first_seen: record.firstSeen ?? fetchedAt,
    _last_seen: fetchedAt,
  };
}

/** For each record that several of the user's queries found, all of those. */
async function readSharedMatches(scope: Scope, report: Report): Promise<Map<number, string[]>> {
  const [harvest] = await readHarvests(scope.database, report.harvest);
  const [run] = await readLatestRuns(scope.database, scope.harvest, scope.run);
  const [rows, fields] = [harvest?.definition.queries, run?.state.start?.outline.fields];
  if (!rows || !fields) return new Map();
  const fitted = fitQueries(rows, fields, null);
  return sharedMatchesOf(fitted, await readAnswers(scope, fitted));
}

/** The run's records as a table. With `meta`, each row says where and when it was first seen. */
export function tableOf(scope: Scope, report: Report, meta = false): StoredTable {
  const { columns, childTables } = report;
  const { rowOf, types } = tableShapeOf(columns, report);
  const ours = meta ? META_COLUMNS : childTables.length > 0 ? ['_id'] : [];
  return {
    columns: [...columns, ...ours],
    types,
    async *rows() {
      const pages = new Map<number, StoredPage>();
      const shared = meta && report.queries ? await readSharedMatches(scope, report) : null;
      for await (const records of recordsOf(scope, report)) {
        const rows: OutputRow[] = [];
        for (const record of records) {
          const row = rowOf(allValuesOf(record));
          if (ours.length > 0) row._id = idOf(record);
          if (pages.size > PAGES_IN_HAND) pages.clear();
          if (meta && !pages.has(record.page)) pages.set(record.page, await readPage(scope, record.page));
          const page = pages.get(record.page);
          const queries = shared?.get(record.number);
          rows.push(page ? { ...row, ...metaOf(record, page), ...(queries && { _query: queries }) } : row);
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
  const { rowOf, types } = tableShapeOf(columns, report);
  return {
    types,
    columns: ['_id', ...columns],
    async *rows() {
      for await (const records of recordsOf(scope, report)) {
        yield records.flatMap((record) => {
          const lists = record.extra?.lists ?? {};
          const items = Object.hasOwn(lists, name) ? (lists[name] ?? []) : [];
          return items.map((item) => ({ _id: idOf(record), ...rowOf(item) }));
        });
      }
    },
  };
}
