import { extname } from 'node:path';
import { InputError } from '../core/errors.ts';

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
