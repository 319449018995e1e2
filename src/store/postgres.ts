import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { DredgeError, InputError, messageOf } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';
import { checkFormat, createTables, type Database, type Schema } from './schema.ts';

/** The store keeps to a schema of its own, so that it can share a database. */
const SCHEMA = 'dredge';

/** An address without its user and password. */
function labelOf(location: string): string {
  const address = URL.parse(location);
  return address ? `postgres://${address.host}${address.pathname}` : 'in PostgreSQL';
}

async function exists(database: Database): Promise<boolean> {
  const { rows } = await sql`select 1 from pg_tables where schemaname = ${SCHEMA} and tablename = 'format'`.execute(
    database,
  );
  return rows.length > 0;
}

async function createIfMissing(database: Database): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtextextended('dredge schema', 0))`.execute(transaction);
    if (await exists(transaction)) return;
    await transaction.schema.createSchema(SCHEMA).ifNotExists().execute();
    await createTables(transaction, 'postgres');
  });
}

/** One connection holds the lock and does the writing, so a process that has lost its lock cannot write. */
export async function openPostgres(location: string, access: Access): Promise<Connection> {
  const label = labelOf(location);
  const client = new pg.Client({ connectionString: location });
  // A broken connection also fails the next query, which is where it is reported.
  client.on('error', () => {});
  const pool = { connect: async () => Object.assign(client, { release() {} }), end: () => client.end() };
  const database = new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) }).withSchema(SCHEMA);
  try {
    await client.connect();
    if (access === 'write') await createIfMissing(database);
    else if (await exists(database)) await client.query('begin isolation level repeatable read read only');
    else throw new InputError(`There is no store at ${label}. A harvest with this --store makes one.`);
    await checkFormat(database, label);
  } catch (error) {
    await client.end();
    if (error instanceof DredgeError) throw error;
    throw new DredgeError(
      `Cannot open the store ${label}: ${messageOf(error)}. Check the address, and that the server is running.`,
    );
  }
  const claim = async (name: string): Promise<void> => {
    const lock = sql<{
      held: boolean;
    }>`select pg_try_advisory_lock(hashtextextended(${`dredge harvest ${name}`}, 0)) as held`;
    const { rows } = await lock.execute(database);
    if (!rows[0]?.held)
      throw new DredgeError(`Another Dredge is running the harvest ${name}. Wait for it to end, or stop it.`);
  };
  return { database, label, claim, close: () => client.end() };
}
