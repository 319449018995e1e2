import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { InputError, LimitError, messageOf } from '../../core/errors.ts';
import { type InputTable, tableOfGrid } from './grid.ts';
import type { GridRow } from './header.ts';
import { readJson } from './json.ts';

/** The whole table is held in memory. This is room for several hundred thousand queries. */
const LARGEST_FILE_MEGABYTES = 20;
export const LARGEST_FILE_BYTES = LARGEST_FILE_MEGABYTES * 2 ** 20;
const ZIP_SIGNATURE = 'PK\u0003\u0004';
/** Files that hold tables in ways that are not read here, and would be gibberish as text. */
const OTHER_FORMATS = /\.(xls|xlsb|ods|numbers|parquet|sqlite3?|db|pdf|docx?|gz|zip)$/i;

async function readBytes(path: string): Promise<Buffer> {
  // A stream, because a pipe does not tell its size.
  const bytes = await buffer(createReadStream(path, { end: LARGEST_FILE_BYTES })).catch(
    (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'ENOENT' ? 'there is no such file' : messageOf(error);
      throw new InputError(
        `Cannot read ${path}: ${error.code === 'EISDIR' ? 'it is a folder' : cause}. Check the name.`,
      );
    },
  );
  if (bytes.length > LARGEST_FILE_BYTES) {
    throw new LimitError(
      `${path} is larger than ${LARGEST_FILE_MEGABYTES} MB. Split it, or for a merge save it as .csv or .jsonl.`,
    );
  }
  return bytes;
}

/** Blanks the code fence round a table that was copied from a web page, keeping the numbers of the lines. */
function withoutFence(text: string): string {
  return text.startsWith('```') ? text.replace(/^```\w*$/gm, '') : text;
}

/** What a file holds, before any row is taken for a header. Lines of text end in `\n`. */
export type Contents = { sheet: GridRow[] } | { json: string } | { text: string };

export async function readContents(path: string, expectedColumns: string[]): Promise<Contents> {
  if (OTHER_FORMATS.test(path)) {
    throw new InputError(`Cannot read a table from ${path}. Save it as CSV, XLSX or JSON Lines.`);
  }
  const bytes = await readBytes(path);
  if (bytes.toString('latin1', 0, ZIP_SIGNATURE.length) === ZIP_SIGNATURE) {
    const { readXlsx } = await import('./xlsx.ts');
    return { sheet: await readXlsx(bytes, path, expectedColumns) };
  }

  const decoded = legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
  const text = withoutFence(decoded.replace(/\r\n?/g, '\n'));
  if (/\.(jsonl?|ndjson)$/i.test(path) || /^\s*\{\s*"/.test(text)) return { json: text };
  if (/\.xlsx$/i.test(path) || text.split('\n', 1)[0]?.includes('\0')) {
    throw new InputError(`${path} is damaged, or not in the format that its name says. Save it again as CSV (UTF-8).`);
  }
  return { text };
}

/**
 * Reads a table that a user made, in CSV, TSV, XLSX, JSON Lines or JSON. `expectedColumns` are names that it may
 * have: they settle which row is the header, and a column that differs only in letter case gets their spelling.
 * Throws an InputError that names the line where the file cannot be read in just one way.
 */
export async function readTable(path: string, options: { expectedColumns?: string[] } = {}): Promise<InputTable> {
  const { expectedColumns = [] } = options;
  const contents = await readContents(path, expectedColumns);
  if ('json' in contents) return readJson(contents.json, path, expectedColumns);
  if ('sheet' in contents) return tableOfGrid(contents.sheet, path, expectedColumns);
  const { readDelimited } = await import('./delimited.ts');
  return tableOfGrid(readDelimited(contents.text, path, expectedColumns), path, expectedColumns);
}
