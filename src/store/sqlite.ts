import { existsSync, rmSync } from 'node:fs';
import { DatabaseSync } from '@photostructure/sqlite';
import { Kysely, type SqliteDatabase, SqliteDialect, type SqliteStatement } from 'kysely';
import { InputError } from '../core/errors.ts';
import type { Access, Connection } from './connection.ts';
import { checkFormat, migrate, prepareReading } from './format.ts';
import { createTables, type Database, FORMAT_VERSION, type Schema } from './schema.ts';
import { damaged, explainFailure, lockStore, notAStore, releaseClosedFiles } from './sqlite-file.ts';

type Sqlite = InstanceType<typeof DatabaseSync>;

/** "DRDG", which SQLite keeps in the file's header. */
const APPLICATION_ID = 0x44524447;
/** Statements differ by the number of rows that they insert, so the cache needs a bound. */
const MOST_CACHED_STATEMENTS = 200;
/** A reader and the writer meet only while the log is being started or folded into the file. */
const BUSY_TIMEOUT_MS = 5000;
/** The share of the file that may lie unused, as after archiving a run, before the file is rebuilt. */
const MOST_UNUSED = 0.05;

function explained<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw explainFailure(error, path);
  }
}

/** Gives Kysely the interface that it expects, with prepared statements kept. */
function adapt(sqlite: Sqlite, path: string, statements: Map<string, SqliteStatement>): SqliteDatabase {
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

function pragma(sqlite: Sqlite, name: string): unknown {
  return Object.values(sqlite.prepare(`pragma ${name}`).all()[0] ?? {})[0];
}

/** Makes sure that the file is a sound store of ours, and migrates it for a writer. True if it is empty. */
async function checkStore(sqlite: Sqlite, database: Database, path: string, access: Access): Promise<boolean> {
  if (access === 'write' && pragma(sqlite, 'page_count') === 0) return true;
  if (pragma(sqlite, 'application_id') !== APPLICATION_ID) throw notAStore(path);
  // A reader finds damage where it meets it. A writer could make it worse, so it looks first.
  if (access === 'write' && pragma(sqlite, 'quick_check(1)') !== 'ok') throw damaged(path);
  if (access === 'write' && (await checkFormat(database, path)) < FORMAT_VERSION) {
    await database.transaction().execute((transaction) => migrate(transaction, 'sqlite'));
    // Secrets that the migration blanked still stand in the file's unused space.
    sqlite.exec('vacuum');
  }
  return false;
}

/** Leaves the store as one plain file, which can be copied alone and read from anywhere. */
function foldLog(sqlite: Sqlite): void {
  try {
    sqlite.exec('pragma busy_timeout = 0; pragma wal_checkpoint(truncate); pragma journal_mode = delete');
    if (Number(pragma(sqlite, 'freelist_count')) > MOST_UNUSED * Number(pragma(sqlite, 'page_count')))
      sqlite.exec('vacuum');
  } catch {
    // A reader has the store open, or the disk is full. The log stays beside the store, and nothing is lost.
  }
}

function clearFreeSpace(sqlite: Sqlite, path: string): boolean {
  explained(path, () => sqlite.exec('pragma secure_delete = on; vacuum'));
  return pragma(sqlite, 'wal_checkpoint(truncate)') === 0;
}

export async function openSqlite(path: string, access: Access): Promise<Connection> {
  if (access === 'read' && !existsSync(path)) {
    throw new InputError(`There is no store at ${path}. A harvest keeps its store beside its table, as NAME.dredge.`);
  }
  const unlock = access === 'write' ? lockStore(path) : undefined;
  let sqlite: Sqlite | undefined;
  const statements = new Map<string, SqliteStatement>();
  const release = async (remove = false): Promise<void> => {
    // The connection lingers until its statements are garbage, so closing it does not end its transaction.
    if (sqlite?.isTransaction) sqlite.exec('rollback');
    sqlite?.close();
    statements.clear();
    try {
      await releaseClosedFiles();
      if (remove) rmSync(path, { force: true });
    } finally {
      unlock?.();
    }
  };
  try {
    const opened = (sqlite = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS }));
    const database = new Kysely<Schema>({ dialect: new SqliteDialect({ database: adapt(opened, path, statements) }) });
    if (access === 'read') opened.exec('pragma query_only = on; begin');
    const isNew = await checkStore(opened, database, path, access);
    if (isNew) {
      await database.transaction().execute(async (transaction) => {
        opened.exec(`pragma application_id = ${APPLICATION_ID}`);
        await createTables(transaction, 'sqlite');
      });
    }
    // A power cut may cost the last few pages, which are fetched again; it cannot damage the store.
    if (access === 'write') opened.exec('pragma journal_mode = wal; pragma synchronous = normal');
    const close = async (): Promise<void> => {
      if (access === 'write') foldLog(opened);
      // A harvest that failed at its first request leaves no empty store behind.
      const unused = isNew && opened.prepare('select 1 from harvests limit 1').all().length === 0;
      await release(unused);
    };
    // The lock on the whole file covers every harvest in it.
    const view = access === 'read' ? await prepareReading(database, path) : database;
    return {
      database: view,
      label: path,
      claim: async () => {},
      clearFreeSpace: async () => clearFreeSpace(opened, path),
      close,
    };
  } catch (error) {
    await release();
    throw explainFailure(error, path);
  }
}
