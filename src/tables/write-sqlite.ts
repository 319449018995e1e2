import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { DredgeError, InputError, LimitError, messageOf, Status } from '../core/errors.ts';
import { replaceFile } from './atomic.ts';
import { createNulReplacer, type NulReplacer } from './nul.ts';
import { type Column, currencyNotes, doubtNotices, listValue, surveyTable, typedValue } from './survey.ts';
import { type Cell, cellOf, flatten, type Table, uniqueNames, type WrittenTable } from './table.ts';

/** SQLite's default limit. A build that allows more would write a file that others cannot open. */
const MOST_COLUMNS = 2000;

function declaredType({ type }: Column): string {
  if (type.kind === 'number') return type.scale === 0 ? 'INTEGER' : 'REAL';
  if (type.kind === 'date') return type.clock === 'none' ? 'DATE' : 'DATETIME';
  return 'TEXT';
}

function sqlValue(cell: Cell, { type }: Column, nuls: NulReplacer): string | number | null {
  if (cell === null) return null;
  if (type.kind === 'text') return nuls.replace(flatten(cell));
  if (type.kind === 'list') return JSON.stringify(listValue(cell));
  const value = typedValue(cell, type);
  if (value === null || type.kind === 'number') return value;
  // SQLite has no type for dates. Its date functions read these spellings, and they sort in order of time.
  const iso = new Date(value).toISOString();
  if (type.clock === 'none') return iso.slice(0, iso.indexOf('T'));
  return type.clock === 'utc' ? iso : iso.replace('T', ' ').replace(/(\.000)?Z$/, '');
}

async function insertRecords(
  database: DatabaseSyncInstance,
  table: Table,
  columns: Column[],
  names: string[],
  nuls: NulReplacer,
): Promise<number> {
  const definitions = columns.map(
    (column, index) => `"${names[index]?.replaceAll('"', '""')}" ${declaredType(column)}`,
  );
  database.exec(`CREATE TABLE records (${definitions.join(', ')})`);
  const insert = database.prepare(`INSERT INTO records VALUES (${columns.map(() => '?').join(', ')})`);
  let rows = 0;
  for await (const batch of table.rows()) {
    for (const row of batch) insert.run(...columns.map((column) => sqlValue(cellOf(row, column.name), column, nuls)));
    rows += batch.length;
  }
  return rows;
}

function insertNotes(database: DatabaseSyncInstance, notes: [string, string][], nuls: NulReplacer): void {
  if (notes.length === 0) return;
  database.exec('CREATE TABLE records_notes (label TEXT, text TEXT)');
  const insert = database.prepare('INSERT INTO records_notes VALUES (?, ?)');
  for (const [label, text] of notes) insert.run(nuls.replace(label), nuls.replace(text));
}

/** The tables and views in a database that we did not write. None, where the file is no database. */
function othersIn(path: string): string[] {
  let database: DatabaseSyncInstance | undefined;
  try {
    // As immutable, it gets no journal beside it.
    database = new DatabaseSync(new URL(`${pathToFileURL(path).href}?immutable=1`), { readOnly: true });
    const ours = "name IN ('records', 'records_notes') OR name LIKE 'sqlite%'";
    const others = database.prepare(`SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND NOT (${ours})`);
    return others.all().map(({ name }: { name: string }) => name);
  } catch {
    return [];
  } finally {
    database?.close();
  }
}

/** Refuses a database that is in use, or holds more than an earlier export: the whole file is about to be replaced. */
export function checkReplaceable(path: string): void {
  // SQLite would apply the old database's journal to the new file, and so damage it.
  const journal = [`${path}-wal`, `${path}-journal`].find((name) => statSync(name, { throwIfNoEntry: false })?.size);
  if (journal) {
    throw new InputError(`Cannot write ${path}: ${journal} shows that it is in use. Close it, or choose another name.`);
  }
  const [other] = statSync(path, { throwIfNoEntry: false })?.isFile() ? othersIn(path) : [];
  if (other !== undefined) {
    throw new InputError(
      `Cannot write ${path}: it would replace a database that holds other tables, such as "${other}". Choose another name.`,
    );
  }
}

function explain(error: unknown, path: string): unknown {
  if (!/disk is full|disk I\/O error/.test(messageOf(error))) return error;
  const message = `Cannot write ${path}: the disk is full or failing. Free some space, or choose another place.`;
  return new DredgeError(message, Status.failed, { cause: error });
}

/** Writes a new SQLite database with the tables `records` and, if there are notes, `records_notes`. */
export async function writeSqlite(path: string, table: Table): Promise<WrittenTable> {
  if (table.columns.length > MOST_COLUMNS) {
    throw new LimitError(
      `The table has ${table.columns.length} columns, and SQLite holds ${MOST_COLUMNS}. Write CSV or Parquet instead.`,
    );
  }
  const { columns } = await surveyTable(table);
  const nuls = createNulReplacer();
  const given = table.columns.map((name) => nuls.replace(name));
  const names = uniqueNames(given, (name) => name.toLowerCase());
  let rows = 0;
  await replaceFile(path, async (temporary) => {
    checkReplaceable(path);
    const database = new DatabaseSync(temporary);
    try {
      // A temporary file needs no journal on disk: it is thrown away on failure, and flushed before it is renamed.
      database.exec('PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF; BEGIN');
      rows = await insertRecords(database, table, columns, names, nuls);
      insertNotes(database, [...(table.notes ?? []), ...currencyNotes(columns)], nuls);
      database.exec('COMMIT');
    } catch (error) {
      throw explain(error, path);
    } finally {
      database.close();
    }
  });
  const renamed = given.flatMap((name, index) =>
    name === names[index] ? [] : [`Column "${name}" is named "${names[index]}", because SQLite ignores letter case.`],
  );
  return { rows, notices: [...doubtNotices(columns), ...renamed, ...nuls.notices()] };
}
