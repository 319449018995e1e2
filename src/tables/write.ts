import { InputError } from '../core/errors.ts';
import { checkWritable } from './atomic.ts';
import { type Format, formatOf } from './format.ts';
import type { Table, WrittenTable } from './table.ts';
import { writeText } from './write-text.ts';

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

/** Writes a table in the format that the file's name asks for, whole or not at all. */
export async function writeTable(path: string, table: Table, options: { format?: Format } = {}): Promise<WrittenTable> {
  const format = options.format ?? formatOf(path);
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
