import type { Kysely } from 'kysely';
import { InputError } from '../core/errors.ts';

/** Rises with any change that an earlier release could not read. */
export const FORMAT_VERSION = 1;

/** The tables of a store. Text columns that hold structure hold JSON; blobs are compressed with zlib or gzip. */
export interface Schema {
  format: { version: number };
  harvests: { id: number; name: string; definition: string; created_at: string; state: string };
  runs: { harvest: number; run: number; started_at: string; state: string; report: string | null };
  pages: {
    harvest: number;
    id: number;
    run: number;
    query: string;
    page_number: number;
    answer: string;
    fetched_at: string;
    sightings: Uint8Array;
    numbers: string;
  };
  responses: { harvest: number; page: number; head: string; body: Uint8Array };
  records: {
    harvest: number;
    run: number;
    number: number;
    inherited_id: string | null;
    page: number;
    place: number;
    detail: number;
    carried: number;
    cells: string;
    extra: string | null;
  };
  linked: { harvest: number; run: number; key: string; fetched_at: string; head: string; body: Uint8Array };
  changes: { harvest: number; run: number; position: number; change: string };
}

export type Database = Kysely<Schema>;
export type Dialect = 'sqlite' | 'postgres';

type ColumnType = 'integer' | 'text' | 'optional text' | 'bytes';

const TABLES: { [Name in keyof Schema]: { key: string[]; columns: Record<keyof Schema[Name], ColumnType> } } = {
  format: { key: ['version'], columns: { version: 'integer' } },
  harvests: {
    key: ['id'],
    columns: { id: 'integer', name: 'text', definition: 'text', created_at: 'text', state: 'text' },
  },
  runs: {
    key: ['harvest', 'run'],
    columns: { harvest: 'integer', run: 'integer', started_at: 'text', state: 'text', report: 'optional text' },
  },
  pages: {
    key: ['harvest', 'id'],
    columns: {
      harvest: 'integer',
      id: 'integer',
      run: 'integer',
      query: 'text',
      page_number: 'integer',
      answer: 'text',
      fetched_at: 'text',
      numbers: 'text',
      sightings: 'bytes',
    },
  },
  responses: {
    key: ['harvest', 'page'],
    columns: { harvest: 'integer', page: 'integer', head: 'text', body: 'bytes' },
  },
  records: {
    key: ['harvest', 'run', 'number'],
    columns: {
      harvest: 'integer',
      run: 'integer',
      number: 'integer',
      inherited_id: 'optional text',
      page: 'integer',
      place: 'integer',
      detail: 'integer',
      carried: 'integer',
      cells: 'text',
      extra: 'optional text',
    },
  },
  linked: {
    key: ['harvest', 'run', 'key'],
    columns: { harvest: 'integer', run: 'integer', key: 'text', fetched_at: 'text', head: 'text', body: 'bytes' },
  },
  changes: {
    key: ['harvest', 'run', 'position'],
    columns: { harvest: 'integer', run: 'integer', position: 'integer', change: 'text' },
  },
};

/** Makes the tables of an empty store. The caller holds a transaction, so that there are all or none. */
export async function createTables(database: Database, dialect: Dialect): Promise<void> {
  const types = {
    integer: 'integer',
    text: 'text',
    'optional text': 'text',
    bytes: dialect === 'sqlite' ? 'blob' : 'bytea',
  } as const;
  for (const [name, { key, columns }] of Object.entries(TABLES)) {
    let table = database.schema.createTable<string>(name).addPrimaryKeyConstraint(`${name}_key`, key as never[]);
    for (const [column, type] of Object.entries<ColumnType>(columns)) {
      table = table.addColumn(column, types[type], (built) => (type === 'optional text' ? built : built.notNull()));
    }
    await table.execute();
  }
  await database.insertInto('format').values({ version: FORMAT_VERSION }).execute();
}

/** Refuses a store that this release cannot read, before anything is written to it. */
export async function checkFormat(database: Database, label: string): Promise<void> {
  const stored = await database.selectFrom('format').select('version').executeTakeFirst();
  if (!stored) throw new InputError(`The store ${label} is damaged: it has no format version. It was left as it was.`);
  if (stored.version > FORMAT_VERSION) {
    throw new InputError(
      `The store ${label} was written by a newer Dredge (format ${stored.version}; this one reads up to ` +
        `${FORMAT_VERSION}). Upgrade Dredge to open it. It was left as it was.`,
    );
  }
}
