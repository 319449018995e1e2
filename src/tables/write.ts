import { InputError } from '../core/errors.ts';
import { type Format, formatOf } from './format.ts';
import type { Table, WrittenTable } from './table.ts';
import { writeText } from './write-text.ts';

/** Writes a table in the format that the file's name asks for, whole or not at all. */
export async function writeTable(path: string, table: Table, options: { format?: Format } = {}): Promise<WrittenTable> {
  const format = options.format ?? formatOf(path);
  switch (format) {
    case 'csv':
    case 'tsv':
    case 'json':
    case 'jsonl':
      return writeText(path, table, format);
    default:
      throw new InputError(`Cannot write a table as ${format}. Choose a name such as rows.csv.`);
  }
}
