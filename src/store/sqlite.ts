import { rmSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { InputError } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';
import { checkFormat, createTables, type Schema } from './schema.ts';
import { APPLICATION_ID, damaged, explainFailure, holdsStore, lockStore } from './sqlite-file.ts';

type Sqlite = InstanceType<typeof DatabaseSync>;

/** Statements differ by the number of rows that they insert, so the cache needs a bound. */
const MOST_CACHED_STATEMENTS = 200;
/** A reader and the writer meet only while the log is being opened or folded into the file. */
const BUSY_TIMEOUT_MS = 5000;

function explained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainFailure(error, path);
  }
}

/** Gives Kysely the interface that it expects, with prepared statements kept. */
function adapt(sqlite: Sqlite, path: string): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>();
  const prepare = (sql: string): SqliteStatement => {
    const statement = explained(path, () => sqlite.prepare(sql));
    return {
      reader: statement.columns().length > 0,
      all: (parameters) => explained(path, () => statement.all(...parameters)),
      run: (parameters) => explained(path, () => statement.run(...parameters)),
      iterate: (parameters) => statement.iterate(...parameters),
    };
  };
  return {
    get inTransaction() {
      return sqlite.isTransaction;
    },
    close: () => sqlite.close(),
    prepare(sql) {
      if (statements.size >= MOST_CACHED_STATEMENTS) statements.clear();
      const statement = statements.get(sql) ?? prepare(sql);
      statements.set(sql, statement);
      return statement;
    },
  };
}

async function prepareForWriting(sqlite: Sqlite, database: Kysely<Schema>, path: string): Promise<void> {
  if (sqlite.prepare('select 1 from sqlite_schema').get() === undefined) {
    await database.transaction().execute(async (transaction) => {
      sqlite.exec(`pragma application_id = ${APPLICATION_ID}`);
      await createTables(transaction, 'sqlite');
    });
  }
  if (sqlite.prepare('pragma quick_check(1)').get()?.quick_check !== 'ok') throw damaged(path);
  await checkFormat(database, path);
  // A power cut may cost the last few pages, which are fetched again; it cannot damage the store.
  sqlite.exec('pragma journal_mode = wal; pragma synchronous = normal');
}

export async function openSqlite(path: string, access: Access): Promise<Connection> {
  const existed = holdsStore(path);
  if (!existed && access === 'read') {
    throw new InputError(`There is no store at ${path}. A harvest keeps its store beside its table, as NAME.dredge.`);
  }
  const unlock = access === 'write' ? lockStore(path) : undefined;
  let sqlite: Sqlite | undefined;
  let ready = false;
  const close = async (): Promise<void> => {
    // A harvest that failed at its first request leaves no empty store behind.
    const unused = !existed && ready && sqlite?.prepare('select 1 from harvests').get() === undefined;
    sqlite?.close();
    if (unused) rmSync(path, { force: true });
    unlock?.();
  };
  try {
    sqlite = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
    const database = new Kysely<Schema>({ dialect: new SqliteDialect({ database: adapt(sqlite, path) }) });
    if (access === 'write') {
      await prepareForWriting(sqlite, database, path);
    } else {
      sqlite.exec('pragma query_only = on; begin');
      await checkFormat(database, path);
    }
    ready = true;
    // The lock on the whole file covers every harvest in it.
    return { database, label: path, claim: async () => {}, close };
  } catch (error) {
    await close();
    throw explainFailure(error, path);
  }
}
