import { statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { DatabaseSync, type DatabaseSyncInstance } from '@photostructure/sqlite';
import { DredgeError, InputError, LimitError, messageOf, Status } from '../core/errors.ts';
import { replaceFile } from './atomic.ts';
import { createNulReplacer, flatten, type NulReplacer } from './cell-text.ts';
import { type Column, currencyNotes, listValue, surveyTable, typedValue, withinChild } from './survey.ts';
import { type Cell, type Table, uniqueNames, type WrittenTable } from './table.ts';

/** SQLite's default limit. A build that allows more would write a file that others cannot open. */
const MOST_COLUMNS = 2000;
/** Stays in the schema, and tells an exported child table from a table that the user has added. */
const MARK = '/* exported by Dredge */';

/**
 * Opens a file as the schema `file` of a database in memory. The driver cannot finalize a statement, and a connection
 * that has one keeps its own file open after `close`, which on Windows forbids renaming or deleting it. `DETACH` closes.
 */
function attach(path: string, query = ''): { database: DatabaseSyncInstance; close(): void } {
  const database = new DatabaseSync(new URL('file:memory?mode=memory'));
  try {
    database.prepare('ATTACH ? AS file').run(pathToFileURL(path).href + query);
  } catch (error) {
    database.close();
    throw error;
  }
  return {
    database,
    close() {
      if (database.isTransaction) database.exec('ROLLBACK');
      database.exec('DETACH file');
      database.close();
    },
  };
}

function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function declaredType({ kind, reading }: Column): string {
  if (kind === 'number') return reading.scale === 0 ? 'INTEGER' : 'REAL';
  if (kind === 'date') return reading.clock === 'none' ? 'DATE' : 'DATETIME';
  return 'TEXT';
}

function sqlValue(cell: Cell, column: Column, nuls: NulReplacer): string | number | null {
  if (cell === null) return null;
  if (column.kind === 'text') return nuls.replace(flatten(cell));
  if (column.kind === 'list') return JSON.stringify(listValue(cell));
  const found = typedValue(cell, column);
  if (!found || column.kind === 'number') return found?.value ?? null;
  // SQLite has no type for dates. Its date functions read these spellings, and they sort in order of time.
  const lacksTime = column.reading.clock !== 'none' && !found.spelling.includes(':');
  return lacksTime ? `${found.spelling} 00:00:00` : found.spelling;
}

/** A table with its name in the file, and the constraint on its `_id`. */
interface NamedTable {
  name: string;
  table: Table;
  constraint: string;
}

async function insertTable(
  database: DatabaseSyncInstance,
  { name, table, constraint }: NamedTable,
  nuls: NulReplacer,
): Promise<WrittenTable & { currencies: [string, string][] }> {
  const { columns, notices } = await surveyTable(table);
  if (columns.length > MOST_COLUMNS) {
    throw new LimitError(
      `The table has ${columns.length} columns, and SQLite holds ${MOST_COLUMNS}. Write CSV or Parquet instead.`,
    );
  }
  const given = columns.map((column) => nuls.replace(column.name));
  const names = uniqueNames(given, (each) => each.toLowerCase());
  const definitions = columns.map(
    (column, index) =>
      `${quoted(names[index] ?? '')} ${declaredType(column)}${names[index] === '_id' ? constraint : ''}`,
  );
  database.exec(`CREATE TABLE file.${quoted(name)} (${MARK} ${definitions.join(', ')})`);
  const insert = database.prepare(`INSERT INTO file.${quoted(name)} VALUES (${columns.map(() => '?').join(', ')})`);
  let rows = 0;
  for await (const batch of table.rows()) {
    for (const row of batch) insert.run(...columns.map((column) => sqlValue(column.cellIn(row), column, nuls)));
    rows += batch.length;
  }
  const renamed = given.flatMap((each, index) =>
    each === names[index] ? [] : [`Column "${each}" is named "${names[index]}", because SQLite ignores letter case.`],
  );
  return { rows, notices: [...notices, ...renamed], currencies: currencyNotes(columns) };
}

async function insertAll(database: DatabaseSyncInstance, table: Table): Promise<WrittenTable> {
  const nuls = createNulReplacer();
  const children = [...(table.children ?? [])];
  const constraint = children.length > 0 ? ' PRIMARY KEY' : '';
  const { rows, notices, currencies } = await insertTable(database, { name: 'records', table, constraint }, nuls);
  // SQLite keeps names that start with sqlite_ for itself.
  const wanted = children.map(([name]) => nuls.replace(name).replace(/^(?=sqlite_)/i, '_'));
  const names = uniqueNames(['records', 'records_notes', ...wanted], (name) => name.toLowerCase()).slice(2);
  for (const [index, [title, child]] of children.entries()) {
    const name = names[index] ?? title;
    const written = await insertTable(database, { name, table: child, constraint: ' REFERENCES records (_id)' }, nuls);
    notices.push(...withinChild(name, written.notices));
    for (const [label, currency] of written.currencies) currencies.push([`${label} in ${name}`, currency]);
  }
  const notes = [...(table.notes ?? []), ...currencies];
  if (notes.length > 0) {
    database.exec('CREATE TABLE file.records_notes (label TEXT, text TEXT)');
    const insert = database.prepare('INSERT INTO file.records_notes VALUES (?, ?)');
    for (const [label, text] of notes) insert.run(nuls.replace(label), nuls.replace(text));
  }
  return { rows, notices: [...notices, ...nuls.notices()] };
}

/** The tables and views in a database that we did not write. None, where the file is no database. */
function othersIn(path: string): string[] {
  let opened: ReturnType<typeof attach> | undefined;
  try {
    // As immutable, it gets no journal beside it.
    opened = attach(path, '?immutable=1');
    const ours = "name IN ('records', 'records_notes') OR name LIKE 'sqlite%' OR instr(sql, ?)";
    const others = `SELECT name FROM file.sqlite_schema WHERE type IN ('table', 'view') AND NOT (${ours})`;
    return opened.database
      .prepare(others)
      .all(MARK)
      .map(({ name }: { name: string }) => name);
  } catch {
    return [];
  } finally {
    opened?.close();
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

/** Writes a new SQLite database with the table `records`, one for each child table, and `records_notes` for any notes. */
export async function writeSqlite(path: string, table: Table): Promise<WrittenTable> {
  let written: WrittenTable = { rows: 0, notices: [] };
  await replaceFile(path, async (temporary) => {
    checkReplaceable(path);
    const opened = attach(temporary);
    const { database } = opened;
    try {
      // A temporary file needs no journal on disk: it is thrown away on failure, and flushed before it is renamed.
      database.exec('PRAGMA file.journal_mode = MEMORY; PRAGMA file.synchronous = OFF; BEGIN');
      written = await insertAll(database, table);
      database.exec('COMMIT');
    } catch (error) {
      throw explain(error, path);
    } finally {
      opened.close();
    }
  });
  return written;
}
