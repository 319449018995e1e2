// A table file of any size, read a few megabytes at a time by the readers of whole files.
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { LimitError } from '../../core/errors.ts';
import { separatorOf, splitRows, unclosedQuote } from './delimited.ts';
import { type InputTable, tableOfGrid, tableUnder } from './grid.ts';
import { findHeader, type GridRow } from './header.ts';
import { readJson } from './json.ts';
import { LARGEST_FILE_BYTES, readTable } from './read.ts';

const BLOCK_BYTES = 2 ** 21;

async function encodingOf(path: string): Promise<string> {
  const strict = new TextDecoder('utf-8', { fatal: true });
  /** Takes the next bytes or, with none, the end of the file, which must not be within a character. */
  const staysUtf8 = (bytes?: Uint8Array): boolean => {
    try {
      strict.decode(bytes, { stream: bytes !== undefined });
      return true;
    } catch {
      return false;
    }
  };
  let marked: string | null | undefined;
  for await (const bytes of createReadStream(path)) {
    if (marked === undefined) marked = getBOMEncoding(bytes);
    if (marked) return marked;
    if (!staysUtf8(bytes)) return 'windows-1252';
  }
  return staysUtf8() ? 'utf-8' : 'windows-1252';
}

/** A file's text in pieces of whole lines, which end in `\n`. */
async function* piecesOf(path: string, blockBytes: number): AsyncGenerator<string> {
  const decoder = new TextDecoder(await encodingOf(path));
  let rest = '';
  for await (const bytes of createReadStream(path, { highWaterMark: blockBytes })) {
    // A `\r` at the very end may be half of a line's end.
    const text = (rest + decoder.decode(bytes, { stream: true })).replace(/\r\n|\r(?!$)/g, '\n');
    const end = text.lastIndexOf('\n') + 1;
    rest = text.slice(end);
    if (rest.length > LARGEST_FILE_BYTES) throw new LimitError(`${path} has a line of over 20 MB, which no table has.`);
    if (end > 0) yield text.slice(0, end);
  }
  yield `${(rest + decoder.decode()).replace('\r', '')}\n`;
}

async function* jsonBlocks(path: string, pieces: AsyncIterable<string>): AsyncGenerator<InputTable> {
  let firstLine = 1;
  for await (const text of pieces) {
    if (text.trim() !== '') yield readJson(text, path, [], firstLine);
    firstLine += text.split('\n').length - 1;
  }
}

async function* delimitedBlocks(path: string, pieces: AsyncIterable<string>): AsyncGenerator<InputTable> {
  let [separator, firstLine, open] = ['', 1, ''];
  let header: GridRow | undefined;
  for await (let text of pieces) {
    if (!separator) ({ separator, body: text } = separatorOf(text, path, []));
    text = open + text;
    const { grid, badQuoteLine } = splitRows(text, separator, { firstLine });
    // The last row is empty, or has a quoted value that goes on in the next piece.
    const line = grid.pop()?.line ?? firstLine;
    if (badQuoteLine !== undefined && (badQuoteLine < line || open.length > LARGEST_FILE_BYTES))
      throw unclosedQuote(path, badQuoteLine);
    open =
      badQuoteLine === undefined
        ? ''
        : text
            .split('\n')
            .slice(line - firstLine)
            .join('\n');
    firstLine = line;
    header ??= findHeader(grid, []);
    yield header ? tableUnder(header, grid, path, []) : tableOfGrid(grid, path, []);
  }
  if (open) throw unclosedQuote(path, firstLine);
}

/** The table in a file, in parts. CSV, TSV and JSON Lines may be of any size. In JSON Lines a later part may add columns. */
export async function* readTableInBlocks(path: string, blockBytes = BLOCK_BYTES): AsyncGenerator<InputTable> {
  const read = /\.[ct]sv$/i.test(path) ? delimitedBlocks : /\.(?:jsonl|ndjson)$/i.test(path) ? jsonBlocks : null;
  const size = (await stat(path).catch(() => null))?.size ?? 0;
  if (read && size > blockBytes) yield* read(path, piecesOf(path, blockBytes));
  else yield await readTable(path);
}
