import type { Kysely } from 'kysely';
import { z } from 'zod';

/** Rises with any change that an earlier release could not read. */
export const FORMAT_VERSION = 2;

const integer = z.number();
const text = z.string();
const optionalText = z.string().nullable();
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

const ofRun = { harvest: integer, run: integer };

/** The rows of each table. Text that holds structure is JSON, and bytes are compressed. See docs/store.md. */
export const ROWS = {
  format: z.object({ version: integer }),
  harvests: z.object({ id: integer, name: text, definition: text, created_at: text, state: text }),
  runs: z.object({ ...ofRun, started_at: text, state: text, report: optionalText, held: optionalText }),
  plans: z.object({ ...ofRun, name: text, data: bytes }),
  requests: z.object({ ...ofRun, position: integer, head: text, body: optionalText }),
  pages: z.object({
    ...ofRun,
    id: integer,
    query: text,
    page_number: integer,
    answer: text,
    fetched_at: text,
    numbers: text,
    response: optionalText,
    response_body: optionalText,
    sightings: bytes,
  }),
  linked: z.object({ ...ofRun, key: text, fetched_at: text, head: text, response_body: optionalText }),
  records: z.object({
    ...ofRun,
    number: integer,
    inherited_id: optionalText,
    page: integer,
    place: integer,
    detail: integer,
    carried: integer,
    cells: text,
    extra: optionalText,
    taught: optionalText,
    first_seen: optionalText,
    options: optionalText,
    marks: optionalText,
  }),
  changes: z.object({ ...ofRun, position: integer, change: text }),
  blobs: z.object({ harvest: integer, hash: text, last_run: integer, base: optionalText, data: bytes }),
  archives: z.object({ ...ofRun, name: text, part: integer, last_page: integer, hash: text }),
};

export type Schema = { [Name in keyof typeof ROWS]: z.infer<(typeof ROWS)[Name]> };
export type Database = Kysely<Schema>;
export type Dialect = 'sqlite' | 'postgres';

const KEYS: { [Name in keyof Schema]: (keyof Schema[Name] & string)[] } = {
  format: ['version'],
  harvests: ['id'],
  runs: ['harvest', 'run'],
  plans: ['harvest', 'run', 'name'],
  requests: ['harvest', 'run', 'position'],
  pages: ['harvest', 'id'],
  linked: ['harvest', 'run', 'key'],
  records: ['harvest', 'run', 'number'],
  changes: ['harvest', 'run', 'position'],
  blobs: ['harvest', 'hash'],
  archives: ['harvest', 'run', 'name', 'part'],
};

export async function createTable(database: Database, dialect: Dialect, name: keyof Schema): Promise<void> {
  let table = database.schema.createTable<string>(name).addPrimaryKeyConstraint(`${name}_key`, KEYS[name] as never[]);
  for (const [column, type] of Object.entries<z.ZodType>(ROWS[name].shape)) {
    const sqlType = type === integer ? 'integer' : type !== bytes ? 'text' : dialect === 'sqlite' ? 'blob' : 'bytea';
    table = table.addColumn(column, sqlType, (built) => (type === optionalText ? built : built.notNull()));
  }
  await table.execute();
}

/** Makes the tables of an empty store. The caller holds a transaction, so that there are all or none. */
export async function createTables(database: Database, dialect: Dialect): Promise<void> {
  for (const name of z.object(ROWS).keyof().options) await createTable(database, dialect, name);
  await database.insertInto('format').values({ version: FORMAT_VERSION }).execute();
}
