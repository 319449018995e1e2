import { createPostgresBackend, type PostgresPoolConfig, withBackend } from 'bullmq';
import pg from 'pg';
import { InputError } from '../../core/errors.ts';
import { isPostgres, openStore } from '../../store/open.ts';
import { explainServerFailure, type Server, serverAt } from '../../store/postgres-server.ts';
import type { SiteJob } from './job.ts';

export const { Queue, Worker } = withBackend(createPostgresBackend);

export const QUEUE_NAME = 'sites';
/** BullMQ's tables, and the table of hosts. The harvests themselves are in the store's schema. */
export const QUEUE_SCHEMA = 'dredge_queue';

/** Connections are what a large fleet runs out of first, and these statements are brief. */
const POOL_SIZE = 2;

const CREATE_HOSTS = `
  select pg_advisory_xact_lock(hashtextextended('dredge hosts', 0));
  create table if not exists ${QUEUE_SCHEMA}.hosts (
    host text primary key, holder text, harvest text, free_at timestamptz not null
  )`;

/** Runs one statement, and gives its rows. */
export type Sql = <Row extends object>(text: string, parameters?: unknown[]) => Promise<Row[]>;

/** The queue in a PostgreSQL database. */
export interface QueueConnection {
  /** How messages name it. Never holds a password. */
  label: string;
  queue: InstanceType<typeof Queue<SiteJob>>;
  sql: Sql;
  /** For a BullMQ worker, which makes connections of its own. */
  config: PostgresPoolConfig;
}

/** Does some work with the queue of a store. With `create`, a store or queue that is missing is made. */
export async function withQueue<T>(
  store: string,
  { create }: { create: boolean },
  work: (connection: QueueConnection) => Promise<T>,
): Promise<T> {
  if (!isPostgres(store)) {
    throw new InputError(
      'The queue needs PostgreSQL: give --store postgres://USER@HOST/DATABASE. ' +
        'With no server, `dredge harvest` takes several addresses or a list.',
    );
  }
  const server = serverAt(store);
  const { label } = server;
  const config = { ...server.config, max: POOL_SIZE, schema: QUEUE_SCHEMA };
  const explained = (error: unknown): never => {
    throw explainServerFailure(error, server, 'use');
  };
  // An idle connection that breaks is replaced. One in use fails its statement, which is where it is reported.
  const pool = new pg.Pool(config).on('error', () => {});
  const sql: Sql = async (text, parameters) => (await pool.query(text, parameters).catch(explained)).rows;
  let queue: QueueConnection['queue'] | undefined;
  try {
    if (create) await (await openStore(store, 'write')).close();
    else await requireQueue(pool, server);
    queue = new Queue<SiteJob>(QUEUE_NAME, { connection: { ...config, migrate: create } }).on('error', () => {});
    await queue.waitUntilReady().catch(explained);
    if (create) await sql(CREATE_HOSTS);
    return await work({ label, queue, sql, config });
  } finally {
    await queue?.close();
    await pool.end();
  }
}

async function requireQueue(pool: pg.Pool, server: Server): Promise<void> {
  const { rowCount } = await pool
    .query(`select 1 from pg_tables where schemaname = $1 and tablename = 'hosts'`, [QUEUE_SCHEMA])
    .catch((error: unknown) => {
      throw explainServerFailure(error, server, 'opening');
    });
  if (!rowCount) throw new InputError(`There is no queue at ${server.label}. \`dredge queue add\` makes one.`);
}
