import { sql } from 'kysely';
import { InputError } from '../core/errors.ts';
import { putBlob } from './blobs.ts';
import { blankHead, blankingView, blankKeys } from './format-1-secrets.ts';
import { createTable, type Database, type Dialect, FORMAT_VERSION } from './schema.ts';
import { unpack } from './values.ts';

// Format 2 adds tables and columns to format 1, and moves the bodies. Reading never migrates, since the store may be
// read-only or shared with an earlier release: a reader takes what is missing as empty, and the bodies from here.

/** Where format 1 kept bodies. */
type Format1 = {
  responses: { harvest: number; page: number; head: string; body: Uint8Array };
  linked: { body: Uint8Array };
};

const readInFormat1 = new WeakSet<Database>();

export function isFormat1(database: Database): boolean {
  return readInFormat1.has(database);
}

/** The store's format. Refuses one that this release cannot read, before anything is written to it. */
export async function checkFormat(database: Database, label: string): Promise<number> {
  const stored = await database.selectFrom('format').select('version').executeTakeFirst();
  if (!stored) throw new InputError(`The store ${label} is damaged: it has no format version. It was left as it was.`);
  if (stored.version > FORMAT_VERSION) {
    throw new InputError(
      `The store ${label} was written by a newer Dredge (format ${stored.version}; this one reads up to ` +
        `${FORMAT_VERSION}). Upgrade Dredge to open it. It was left as it was.`,
    );
  }
  return stored.version;
}

/** The database through which a snapshot is read, in whichever format it is. */
export async function prepareReading(database: Database, label: string): Promise<Database> {
  if ((await checkFormat(database, label)) !== 1) return database;
  const view = await blankingView(database);
  readInFormat1.add(view);
  return view;
}

/** A page's response in a store of format 1. */
export function readFormat1Response(
  database: Database,
  harvest: number,
  page: number,
): Promise<Format1['responses'] | undefined> {
  const responses = database.withTables<Format1>().selectFrom('responses').selectAll();
  return responses.where('harvest', '=', harvest).where('page', '=', page).executeTakeFirst();
}

async function moveBodies(database: Database, harvest: number): Promise<void> {
  const pages = await database.selectFrom('pages').select(['id', 'run']).where('harvest', '=', harvest).execute();
  for (const { id, run } of pages) {
    const old = await readFormat1Response(database, harvest, id);
    if (!old) continue;
    const hash = await putBlob({ database, harvest, run }, unpack(old.body), old.body);
    const update = database.updateTable('pages').set({ response: blankHead(old.head), response_body: hash });
    await update.where('harvest', '=', harvest).where('id', '=', id).execute();
  }
  const links = await database.selectFrom('linked').select(['run', 'key']).where('harvest', '=', harvest).execute();
  for (const { run, key } of links) {
    const row = { harvest, run, key };
    const bodies = database.withTables<Format1>().selectFrom('linked').select(['head', 'body']);
    const { head, body } = await bodies.where((where) => where.and(row)).executeTakeFirstOrThrow();
    const update = database.updateTable('linked');
    const hash = await putBlob({ database, harvest, run }, unpack(body), body);
    await update
      .set({ head: blankHead(head), response_body: hash })
      .where((where) => where.and(row))
      .execute();
  }
}

/** An id such as `p12r3` names the page on which its record was first seen. */
const pageOfId = sql<number>`cast(substr(rtrim(rtrim(inherited_id, '0123456789'), 'r'), 2) as integer)`;

async function dateRecords(database: Database): Promise<void> {
  await database
    .updateTable('records')
    .set((row) => ({
      first_seen: row
        .selectFrom('pages')
        .select('fetched_at')
        .whereRef('pages.harvest', '=', 'records.harvest')
        .where('pages.id', '=', pageOfId),
    }))
    .where('inherited_id', 'is not', null)
    .execute();
}

const NEW_COLUMNS = {
  runs: ['held'],
  pages: ['response', 'response_body'],
  linked: ['response_body'],
  records: ['taught', 'first_seen', 'options', 'marks'],
};

/** Turns a store of format 1 into one of format 2. The caller holds a transaction, so that it is all or nothing. */
export async function migrate(database: Database, dialect: Dialect): Promise<void> {
  await blankKeys(database);
  for (const table of ['plans', 'requests', 'blobs', 'archives'] as const) await createTable(database, dialect, table);
  for (const [table, columns] of Object.entries(NEW_COLUMNS))
    for (const column of columns) await database.schema.alterTable(table).addColumn(column, 'text').execute();
  for (const { id } of await database.selectFrom('harvests').select('id').execute()) await moveBodies(database, id);
  await dateRecords(database);
  await database.schema.dropTable('responses').execute();
  await database.schema.alterTable('linked').dropColumn('body').execute();
  await database.updateTable('format').set({ version: FORMAT_VERSION }).execute();
}
