import { extname } from 'node:path';
import { InputError } from '../core/errors.ts';
import { checkWritable, openElsewhereNotices, writeAtomically } from './atomic.ts';
import { spellSetTypes } from './survey.ts';
import type { Table, WrittenTable } from './table.ts';
import { createTextEncoder, type TextFormat } from './text-formats.ts';

/** What a file can be written as. `warc` holds pages and is written by `writeWarc`; the others hold a table. */
export type Format = 'csv' | 'tsv' | 'json' | 'jsonl' | 'xlsx' | 'parquet' | 'sqlite' | 'warc';

const FORMAT_BY_EXTENSION = new Map<string, Format>([
  ['.csv', 'csv'],
  ['.tsv', 'tsv'],
  ['.json', 'json'],
  ['.jsonl', 'jsonl'],
  ['.ndjson', 'jsonl'],
  ['.xlsx', 'xlsx'],
  ['.parquet', 'parquet'],
  ['.sqlite', 'sqlite'],
  ['.sqlite3', 'sqlite'],
  ['.db', 'sqlite'],
  ['.warc', 'warc'],
  ['.warc.gz', 'warc'],
]);

/** The format that a file's name asks for. Throws an InputError where it names none. */
export function formatOf(path: string): Format {
  const name = path.toLowerCase();
  const format = FORMAT_BY_EXTENSION.get(name.endsWith('.warc.gz') ? '.warc.gz' : extname(name));
  if (format) return format;
  const known = [...FORMAT_BY_EXTENSION.keys()].join(', ');
  throw new InputError(`Cannot tell from its name what format ${path} should have. End it in one of ${known}.`);
}

/** Whether a format has typed columns, and room for notes on how the table was made. */
export function isTyped(format: Format): boolean {
  return format === 'xlsx' || format === 'parquet' || format === 'sqlite';
}

/** Whether a format holds a table's children in the same file. */
export function holdsChildren(format: Format): boolean {
  return format === 'xlsx' || format === 'sqlite';
}

/** Without it, Excel reads UTF-8 in the machine's legacy code page and garbles every accent. */
const BYTE_ORDER_MARK = '\ufeff';

async function writeText(path: string, given: Table, format: TextFormat): Promise<WrittenTable> {
  const { table, notices } = await spellSetTypes(given, format);
  const encoder = createTextEncoder(format, table.columns, '\r\n');
  const forSpreadsheets = (format === 'csv' || format === 'tsv') && table.columns.length > 0;
  let rows = 0;
  async function* pieces(): AsyncGenerator<string> {
    yield (forSpreadsheets ? BYTE_ORDER_MARK : '') + encoder.head;
    for await (const batch of table.rows()) {
      rows += batch.length;
      yield encoder.encode(batch);
    }
    yield encoder.tail;
  }
  await writeAtomically(path, pieces());
  return { rows, notices: [...notices, ...encoder.notices()] };
}

/** Typed formats cannot describe a table with no columns, which is what a harvest that found nothing has. */
function withAColumn(table: Table): Table {
  return table.columns.length > 0 ? table : { ...table, columns: ['url'] };
}

/** Throws an InputError that says why, if the name gives no format or the file must not be written. Changes nothing. */
export async function checkTable(path: string): Promise<void> {
  const format = formatOf(path);
  await checkWritable(path);
  if (format === 'sqlite') (await import('./write-sqlite.ts')).checkReplaceable(path);
}

async function writeAs(format: Format, path: string, table: Table): Promise<WrittenTable> {
  switch (format) {
    case 'csv':
    case 'tsv':
    case 'json':
    case 'jsonl':
      return writeText(path, table, format);
    case 'xlsx':
      return (await import('./xlsx/write.ts')).writeXlsx(path, withAColumn(table));
    case 'parquet':
      return (await import('./write-parquet.ts')).writeParquet(path, withAColumn(table));
    case 'sqlite':
      return (await import('./write-sqlite.ts')).writeSqlite(path, withAColumn(table));
    case 'warc':
      throw new InputError(`${path} would be an archive of pages, not a table. Choose a name such as rows.csv.`);
  }
}

/** Writes a table in the format that the file's name asks for, whole or not at all. */
export async function writeTable(path: string, table: Table, options: { format?: Format } = {}): Promise<WrittenTable> {
  const format = options.format ?? formatOf(path);
  if (table.children?.size && !holdsChildren(format)) {
    throw new InputError(`${path} can hold only one table. Write XLSX or SQLite, or each child table to its own file.`);
  }
  const { rows, notices } = await writeAs(format, path, table);
  return { rows, notices: [...notices, ...(await openElsewhereNotices(path))] };
}
