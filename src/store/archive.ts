import { sql } from 'kysely';
import { z } from 'zod';
import { putBlob, readBlob, restOn, THOROUGH } from './blobs.ts';
import { inBatches, type Scope } from './connection.ts';
import { isFormat1 } from './format.ts';
import { ROWS, type Schema } from './schema.ts';
import { pack, parseStored, unpack } from './values.ts';

// Only the latest run needs rows that can be looked up and changed. Once it has ended, the rows of the run before go
// into an archive: blobs of about a megabyte, each kept as its difference from the next run's.

/** The tables that are archived, each with the column that orders a run's rows, and how many are read at once. */
const TABLES = {
  pages: { order: 'id', atOnce: 20 },
  linked: { order: 'key', atOnce: 200 },
  records: { order: 'number', atOnce: 1000 },
  requests: { order: 'position', atOnce: 1000 },
} as const;

type Table = keyof typeof TABLES;
type Cells = Record<string, unknown>;

export const ARCHIVED_TABLES = z.object(ROWS).keyof().extract(['pages', 'linked', 'records', 'requests']).options;

const SCHEMAS: { [Name in Table]: z.ZodType<Schema[Name]> } = ROWS;
const PART_LENGTH = 1_000_000;

/** Column by column, since a refresh shifts every number and time, and leaves the values between them as they were. */
const partSchema = z.record(z.string(), z.array(z.union([z.string(), z.number(), z.null()])));

/** The rows that a run has in a table, in order. */
async function* readLive<Name extends Table>(scope: Scope, table: Name): AsyncGenerator<Schema[Name][]> {
  const { order, atOnce } = TABLES[table];
  const all = scope.database
    .selectFrom(table as Table)
    .selectAll()
    .where('harvest', '=', scope.harvest)
    .where('run', '=', scope.run)
    .orderBy(order)
    .limit(atOnce);
  for (let query = all; ; ) {
    const rows: Cells[] = await query.execute();
    const last = rows.at(-1);
    if (!last) return;
    // These are the table's own rows. Kysely cannot follow a table's name through a type parameter.
    yield rows as Schema[Name][];
    query = all.where(sql.ref(order), '>', last[order]);
  }
}

async function partsOf({ database, harvest, run }: Scope, table: string): Promise<string[]> {
  if (isFormat1(database)) return [];
  const parts = database.selectFrom('archives').select('hash').where('harvest', '=', harvest).where('run', '=', run);
  return (await parts.where('name', '=', table).orderBy('part').execute()).map(({ hash }) => hash);
}

async function readPart<Name extends Table>(scope: Scope, table: Name, hash: string): Promise<Schema[Name][]> {
  const columns = parseStored(partSchema, (await readBlob(scope, hash)).toString());
  return (columns[TABLES[table].order] ?? []).map((_, at) => {
    const row: Cells = { harvest: scope.harvest, run: scope.run };
    for (const [name, cells] of Object.entries(columns)) row[name] = cells[at];
    if (typeof row.sightings === 'string') row.sightings = pack(row.sightings, 0);
    return SCHEMAS[table].parse(row);
  });
}

export async function hasArchive(scope: Scope): Promise<boolean> {
  return (await partsOf(scope, 'records')).length > 0;
}

/** A run's rows in its archive, if it has one. */
export async function* readArchived<Name extends Table>(scope: Scope, table: Name): AsyncGenerator<Schema[Name][]> {
  for (const hash of await partsOf(scope, table)) yield await readPart(scope, table, hash);
}

/** A run's rows in order, a batch at a time, whether or not they are archived. */
export async function* readRows<Name extends Table>(scope: Scope, table: Name): AsyncGenerator<Schema[Name][]> {
  const archived = (await partsOf(scope, table)).length > 0;
  yield* archived ? readArchived(scope, table) : readLive(scope, table);
}

/** The part that was read last. Pages are mostly asked for in order. */
let lastPart: { key: string; rows: Schema['pages'][] } | undefined;

/** An archived page of any run. */
export async function findArchivedPage(scope: Scope, id: number): Promise<Schema['pages'] | undefined> {
  if (isFormat1(scope.database)) return undefined;
  const parts = scope.database.selectFrom('archives').selectAll().where('harvest', '=', scope.harvest);
  const part = await parts.where('last_page', '>=', id).orderBy('last_page').limit(1).executeTakeFirst();
  if (!part) return undefined;
  const key = `${part.harvest} ${part.run} ${part.hash}`;
  const rows = lastPart?.key === key ? lastPart.rows : await readPart({ ...scope, run: part.run }, 'pages', part.hash);
  lastPart = { key, rows };
  return rows.find((row) => row.id === id);
}

async function* inParts(scope: Scope, table: Table): AsyncGenerator<Record<string, unknown[]>> {
  let [columns, length]: [Record<string, unknown[]>, number] = [{}, 0];
  for await (const rows of readLive(scope, table)) {
    for (const { harvest: _harvest, run: _run, ...row } of rows) {
      for (const [name, stored] of Object.entries<unknown>(row)) {
        const cell = stored instanceof Uint8Array ? unpack(stored).toString() : stored;
        (columns[name] ??= []).push(cell);
        length += String(cell).length;
      }
      if (length < PART_LENGTH) continue;
      yield columns;
      [columns, length] = [{}, 0];
    }
  }
  if (length > 0) yield columns;
}

async function addPart(
  scope: Scope,
  place: Pick<Schema['archives'], 'name' | 'part' | 'last_page'>,
  text: string,
): Promise<void> {
  const { database, harvest, run } = scope;
  const bytes = Buffer.from(text);
  const hash = await putBlob(scope, bytes, pack(bytes, THOROUGH));
  await database
    .insertInto('archives')
    .values({ harvest, run, hash, ...place })
    .execute();
  const counterpart = (await partsOf({ ...scope, run: run - 1 }, place.name))[place.part];
  if (counterpart) await restOn(scope, counterpart, hash);
}

async function archiveTable(scope: Scope, name: Table): Promise<void> {
  let part = 0;
  for await (const columns of inParts(scope, name))
    await addPart(scope, { name, part: part++, last_page: Number(columns.id?.at(-1) ?? 0) }, JSON.stringify(columns));
}

/** Keeps each body that the next run no longer has as its difference from the same page of that run. */
async function restOnNextRun(scope: Scope, table: 'pages' | 'linked'): Promise<void> {
  const placeOf = (row: Schema[typeof table]): string => ('key' in row ? row.key : `${row.page_number} ${row.query}`);
  const successors = new Map<string, string | null>();
  for await (const rows of readLive({ ...scope, run: scope.run + 1 }, table))
    for (const row of rows) successors.set(placeOf(row), row.response_body);
  for await (const rows of readLive(scope, table)) {
    for (const row of rows) {
      const [body, successor] = [row.response_body, successors.get(placeOf(row))];
      if (body && successor && body !== successor) await restOn(scope, body, successor);
    }
  }
}

/** The state of an archived run, whose own row has none. */
export async function readArchivedState(scope: Scope): Promise<string> {
  const [hash = ''] = await partsOf(scope, 'runs');
  return (await readBlob(scope, hash)).toString();
}

async function archiveState(scope: Scope): Promise<void> {
  const { database, harvest, run } = scope;
  const runs = database
    .selectFrom('runs')
    .select('state')
    .where((row) => row.and({ harvest, run }));
  const { state } = await runs.executeTakeFirstOrThrow();
  if (state === '') return;
  await addPart(scope, { name: 'runs', part: 0, last_page: 0 }, state);
  await database
    .updateTable('runs')
    .set({ state: '' })
    .where((row) => row.and({ harvest, run }))
    .execute();
}

/** Moves the rows of a run that a later one has replaced into its archive. The caller holds a transaction. */
export async function archiveRun(scope: Scope): Promise<void> {
  const { database, harvest, run } = scope;
  await archiveState(scope);
  for (const table of ARCHIVED_TABLES) {
    // A replaced run never changes, so the archive of one that was restored is still good.
    if ((await partsOf(scope, table)).length === 0) {
      if (table === 'pages' || table === 'linked') await restOnNextRun(scope, table);
      await archiveTable(scope, table);
    }
    await database.deleteFrom(table).where('harvest', '=', harvest).where('run', '=', run).execute();
  }
}

/** Lets an archived run's records and linked pages be looked up again, until it is archived once more. */
export async function restoreRun(scope: Scope): Promise<void> {
  for (const table of ['records', 'linked'] as const) {
    for await (const rows of readArchived(scope, table)) {
      for (const batch of inBatches(rows)) {
        const insert = scope.database.insertInto(table).values(batch);
        await insert.onConflict((conflict) => conflict.doNothing()).execute();
      }
    }
  }
}
