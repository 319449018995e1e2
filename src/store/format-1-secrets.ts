import { deflateSync } from 'node:zlib';
import type { KyselyPlugin, UnknownRow } from 'kysely';
import { z } from 'zod';
import { keysIn } from '../core/secrets/addresses.ts';
import { createSecrets, type Secrets, withoutSecretHeaders } from '../core/secrets/secrets.ts';
import type { Database } from './schema.ts';
import { linkKeyOf, pack, parseStored, unpack } from './values.ts';

// Format 1 stored the keys in a harvest's address wherever the site repeated them, and tokens in response headers.

/** The tables of format 1, each with the columns of its key. */
const TABLES = {
  harvests: ['id'],
  runs: ['harvest', 'run'],
  pages: ['harvest', 'id'],
  responses: ['harvest', 'page'],
  linked: ['harvest', 'run', 'key'],
  records: ['harvest', 'run', 'number'],
  changes: ['harvest', 'run', 'position'],
};
/** A sample page in a run's state, which is compressed on its own. */
const SNAPSHOT = /(?<="snapshot":")[\w+/=]+(?=")/g;
const ADDRESS_IN_JSON = /"https?:[^"\\]+"/g;

const definitionSchema = z.object({ url: z.string() });
const headSchema = z.looseObject({ headers: z.record(z.string(), z.string()) });

/** The keys in the addresses of a store's harvests, or null if there are none. */
async function keysOf(database: Database): Promise<Secrets | null> {
  const harvests = await database.selectFrom('harvests').select('definition').execute();
  const addresses = harvests.map(({ definition }) => parseStored(definitionSchema, definition).url).join(' ');
  return keysIn(addresses).length > 0 ? createSecrets(addresses) : null;
}

/** The head of a response, as JSON, without the tokens in its headers. */
export function blankHead(text: string): string {
  const head = parseStored(headSchema, text);
  return JSON.stringify({ ...head, headers: withoutSecretHeaders(head.headers) });
}

function blankValue(keys: Secrets, column: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return pack(keys.redactBytes(unpack(value)));
  if (typeof value !== 'string' || column === 'name') return value;
  const blankSample = (sample: string): string =>
    deflateSync(keys.redactBytes(unpack(Buffer.from(sample, 'base64')))).toString('base64');
  return keys.redact(column === 'state' ? value.replace(SNAPSHOT, blankSample) : value);
}

function blankRow(keys: Secrets | null, row: UnknownRow): UnknownRow {
  const head = typeof row.head === 'string' && { head: blankHead(row.head) };
  if (!keys) return head ? { ...row, ...head } : row;
  const columns = Object.entries({ ...row, ...head });
  return Object.fromEntries(columns.map(([column, value]) => [column, blankValue(keys, column, value)]));
}

/** A view of the store that gives every row with its secrets blanked, for a reader that may not change it. */
export async function blankingView(database: Database): Promise<Database> {
  const keys = await keysOf(database);
  const blanking: KyselyPlugin = {
    transformQuery: ({ node }) => node,
    transformResult: async ({ result }) => ({ ...result, rows: result.rows.map((row) => blankRow(keys, row)) }),
  };
  return database.withPlugin(blanking);
}

/** Blanks the keys for good, one row at a time. */
export async function blankKeys(database: Database): Promise<void> {
  const keys = await keysOf(database);
  if (!keys) return;
  const tables = database.withTables<Record<string, UnknownRow>>();
  // What a link led to is filed under the hash of the link, which now has another.
  const newLinkKeys = new Map<string, string>();
  for (const [table, columns] of Object.entries(TABLES)) {
    for (const key of await tables.selectFrom(table).select(columns).execute()) {
      const rows = tables.selectFrom(table).selectAll();
      const row = await rows.where((where) => where.and(key)).executeTakeFirstOrThrow();
      const links = [row.cells, row.extra, row.head].join().match(ADDRESS_IN_JSON) ?? [];
      for (const link of links.map((quoted) => quoted.slice(1, -1)))
        newLinkKeys.set(linkKeyOf(link), linkKeyOf(keys.redact(link)));
      const update = tables.updateTable(table).set(blankRow(keys, row));
      await update.where((where) => where.and(key)).execute();
    }
  }
  for (const row of await database.selectFrom('linked').select(['harvest', 'run', 'key']).execute()) {
    const update = database.updateTable('linked').set({ key: newLinkKeys.get(row.key) ?? row.key });
    await update.where((where) => where.and(row)).execute();
  }
}
