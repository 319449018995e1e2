import { Kysely, PostgresDialect, type PostgresPoolClient, sql } from 'kysely';
import pg from 'pg';
import { InputError } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';
import { checkFormat, migrate, prepareReading } from './format.ts';
import {
  explainServerFailure,
  KEEP_ALIVE_SECONDS,
  type Server,
  StoreUnavailableError,
  serverAt,
} from './postgres-server.ts';
import { createTables, type Database, FORMAT_VERSION, ROWS, type Schema } from './schema.ts';

/** The store keeps to a schema of its own, so that it can share a database. */
const SCHEMA = 'dredge';

/** By default the server takes two hours to see that a writer's machine is gone, and keeps its lock until then. */
const SESSION_SETTINGS = `
  set tcp_keepalives_idle = ${KEEP_ALIVE_SECONDS};
  set tcp_keepalives_interval = ${KEEP_ALIVE_SECONDS};
  set tcp_keepalives_count = 3`;

async function exists(database: Database): Promise<boolean> {
  const found = sql`select 1 from pg_tables where schemaname = ${SCHEMA} and tablename = 'format'`;
  return (await found.execute(database)).rows.length > 0;
}

async function create(database: Database): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtextextended('dredge schema', 0))`.execute(transaction);
    if (await exists(transaction)) return;
    await transaction.schema.createSchema(SCHEMA).ifNotExists().execute();
    await createTables(transaction, 'postgres');
    // A fleet's store holds many thousands of harvests, and every job finds its own by name.
    await transaction.schema.createIndex('harvests_name').on('harvests').column('name').unique().execute();
  });
}

/** Migrates the store once its readers have left, and not under an earlier release that is harvesting into it. */
async function upgrade(database: Database, label: string): Promise<void> {
  await database.transaction().execute(async (transaction) => {
    await sql`lock ${sql.table(`${SCHEMA}.format`)} in access exclusive mode`.execute(transaction);
    if ((await checkFormat(transaction, label)) === FORMAT_VERSION) return;
    const claims = sql`
      select 1 from pg_locks join pg_stat_activity using (pid)
      where locktype = 'advisory' and application_name = 'dredge' and datname = current_database()`;
    if ((await claims.execute(transaction)).rows.length > 0) {
      throw new StoreUnavailableError(
        `An earlier release of Dredge is harvesting into ${label}, so the store cannot be upgraded. ` +
          'Wait for it to end, or stop it.',
      );
    }
    await migrate(transaction, 'postgres');
  });
}

/** A database whose every statement goes through one client, and whose failures are explained. */
function databaseOver(client: pg.Client, server: Server): Database {
  // Once the connection is broken, the driver says only that. The first error says why.
  let firstError: unknown;
  client.on('error', (error) => (firstError ??= error));
  const query = (text: string, parameters: unknown[]): Promise<unknown> =>
    client.query(text, parameters).catch((error: unknown) => {
      throw explainServerFailure(firstError ?? error, server, 'use');
    });
  const connection = { query, release() {} } as PostgresPoolClient;
  const pool = { connect: async () => connection, end: () => client.end() };
  return new Kysely<Schema>({ dialect: new PostgresDialect({ pool }) }).withSchema(SCHEMA);
}

async function claim(database: Database, name: string): Promise<void> {
  const key = `dredge harvest ${name}`;
  const lock = sql<{ held: boolean }>`select pg_try_advisory_lock(hashtextextended(${key}, 0)) as held`;
  if ((await lock.execute(database)).rows[0]?.held) return;
  throw new StoreUnavailableError(`Another Dredge is running the harvest ${name}. Wait for it to end, or stop it.`);
}

/** A full vacuum waits for the tables' readers, and holds up the store's other harvests meanwhile. */
async function clearFreeSpace(client: pg.Client): Promise<boolean> {
  const tables = Object.keys(ROWS).filter((name) => name !== 'format');
  await client.query("set lock_timeout = '30s'");
  try {
    await client.query(`vacuum full ${tables.map((name) => `${SCHEMA}.${name}`).join(', ')}`);
    return true;
  } catch {
    return false;
  } finally {
    await client.query('reset lock_timeout');
  }
}

/** One connection holds the lock and does the writing, so a process that has lost its lock cannot write. */
export async function openPostgres(location: string, access: Access): Promise<Connection> {
  const server = serverAt(location);
  const { label } = server;
  const client = new pg.Client(server.config);
  let database = databaseOver(client, server);
  try {
    await client.connect();
    await client.query(SESSION_SETTINGS);
    if (!(await exists(database))) {
      if (access === 'read')
        throw new InputError(`There is no store at ${label}. A harvest with this --store makes one.`);
      await create(database);
    }
    if (access === 'read') {
      // The lock comes before the snapshot, so that no migration falls between them.
      await client.query(`begin isolation level repeatable read read only; lock ${SCHEMA}.format in access share mode`);
      database = await prepareReading(database, label);
    } else if ((await checkFormat(database, label)) < FORMAT_VERSION) await upgrade(database, label);
  } catch (error) {
    await client.end();
    throw explainServerFailure(error, server, 'opening');
  }
  return {
    database,
    label,
    claim: (name) => claim(database, name),
    clearFreeSpace: () => clearFreeSpace(client),
    close: () => client.end(),
  };
}
