import { CompiledQuery, sql } from 'kysely';
import { z } from 'zod';
import type { Row } from '../core/row.ts';
import { readRows } from './archive.ts';
import { inBatches, type Scope } from './connection.ts';
import type { Database, Schema } from './schema.ts';
import { parseStored, rowSchema } from './values.ts';

/** A record as merged in one run. */
export interface StoredRecord {
  number: number;
  /** The page that first showed it, and its place there, from 0. */
  page: number;
  place: number;
  values: Row;
  /** What the user's wrapper reads, which is shown in place of `values`. */
  taught?: Row;
  /** The options that it was found under and does not show, as columns. */
  options?: Row;
  /** What tells it from a look-alike: a hidden id, or a choice that excludes the others. */
  marks?: Record<string, string>;
  /** It is known from its own page alone. */
  detail: boolean;
  /** The id that an earlier run gave it. */
  inheritedId?: string | null;
  /** When the earliest run that had it saw it, if that was an earlier one. It was last seen on `page`. */
  firstSeen?: string | null;
  /** An earlier run saw it. This one has neither seen it nor shown that it is gone. */
  carried?: boolean;
  /** What its own page and its documents add. */
  extra?: {
    values: Row;
    lists: Record<string, Row[]>;
    /** Its page was read, and all of its documents are downloaded. */
    hasPage: boolean;
    hasFiles: boolean;
    /** The addresses of its tabs and of the further pages of its lists. */
    further?: string[];
  };
}

const marksSchema = z.record(z.string(), z.string());

const extraSchema = z.object({
  values: rowSchema,
  lists: z.record(z.string(), z.array(rowSchema)),
  hasPage: z.boolean(),
  hasFiles: z.boolean(),
  further: z.array(z.string()).optional(),
});

/** A record's `_id`. It names the first sighting, so it is given once, however records are regrouped. */
export function idOf(record: StoredRecord): string {
  return record.inheritedId ?? `p${record.page}r${record.place + 1}`;
}

/** The values that a record shows: from the result list, and from its own page where that was read. */
export function allValuesOf({ values, taught = values, options, extra }: StoredRecord): Row {
  return extra || options ? { ...taught, ...options, ...extra?.values } : taught;
}

function recordOf(row: Schema['records']): StoredRecord {
  return {
    number: row.number,
    page: row.page,
    place: row.place,
    values: parseStored(rowSchema, row.cells),
    taught: row.taught ? parseStored(rowSchema, row.taught) : undefined,
    options: row.options ? parseStored(rowSchema, row.options) : undefined,
    marks: row.marks ? parseStored(marksSchema, row.marks) : undefined,
    firstSeen: row.first_seen ?? null,
    detail: row.detail === 1,
    inheritedId: row.inherited_id,
    carried: row.carried === 1,
    extra: row.extra === null ? undefined : parseStored(extraSchema, row.extra),
  };
}

/** The statement that was built last. Most pages bring as many records as the one before, and building costs more than running. */
let lastUpsert = { key: '', text: '' };

function upsertOf(database: Database, rows: Schema['records'][]): string {
  // Each kind of database spells a parameter in its own way.
  const key = sql`${0} ${sql.lit(rows.length)}`.compile(database).sql;
  if (key === lastUpsert.key) return lastUpsert.text;
  const upsert = database
    .insertInto('records')
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(['harvest', 'run', 'number']).doUpdateSet((row) => ({
        inherited_id: row.ref('excluded.inherited_id'),
        detail: row.ref('excluded.detail'),
        cells: row.ref('excluded.cells'),
        extra: row.ref('excluded.extra'),
        taught: row.ref('excluded.taught'),
        first_seen: row.ref('excluded.first_seen'),
        options: row.ref('excluded.options'),
        marks: row.ref('excluded.marks'),
      })),
    );
  lastUpsert = { key, text: upsert.compile().sql };
  return lastUpsert.text;
}

/** Adds records, or replaces those with the same numbers. */
export async function putRecords({ database, harvest, run }: Scope, records: StoredRecord[]): Promise<void> {
  for (const batch of inBatches(records)) {
    const rows = batch.map((record) => ({
      harvest,
      run,
      number: record.number,
      inherited_id: record.inheritedId ?? null,
      page: record.page,
      place: record.place,
      detail: Number(record.detail),
      carried: Number(record.carried ?? false),
      cells: JSON.stringify(record.values),
      extra: record.extra ? JSON.stringify(record.extra) : null,
      taught: record.taught ? JSON.stringify(record.taught) : null,
      first_seen: record.firstSeen ?? null,
      options: record.options ? JSON.stringify(record.options) : null,
      marks: record.marks ? JSON.stringify(record.marks) : null,
    }));
    const parameters: unknown[] = [];
    for (const row of rows) parameters.push(...Object.values(row));
    await database.executeQuery(CompiledQuery.raw(upsertOf(database, rows), parameters));
  }
}

/** Records of a run that is not archived. */
export async function readRecordsByNumber(
  { database, harvest, run }: Scope,
  numbers: number[],
): Promise<StoredRecord[]> {
  const records: StoredRecord[] = [];
  for (const batch of inBatches(numbers)) {
    const rows = await database
      .selectFrom('records')
      .selectAll()
      .where('harvest', '=', harvest)
      .where('run', '=', run)
      .where('number', 'in', batch)
      .execute();
    records.push(...rows.map(recordOf));
  }
  return records;
}

/** The records of the run in order, a batch at a time. */
export async function* readRecords(scope: Scope): AsyncGenerator<StoredRecord[]> {
  for await (const rows of readRows(scope, 'records')) yield rows.map(recordOf);
}

export async function deleteRecords({ database, harvest, run }: Scope, which: 'all' | 'carried'): Promise<void> {
  const all = database.deleteFrom('records').where('harvest', '=', harvest).where('run', '=', run);
  await (which === 'all' ? all : all.where('carried', '=', 1)).execute();
}

export async function countRecords({ database, harvest, run }: Scope): Promise<number> {
  const last = database.selectFrom('records').select('number').where('harvest', '=', harvest).where('run', '=', run);
  return ((await last.orderBy('number', 'desc').limit(1).executeTakeFirst())?.number ?? -1) + 1;
}
