import { counted } from '../core/describe.ts';
import type { OutputRow } from '../core/row.ts';
import { flatten, guardFormula } from './cell-text.ts';
import { type Cell, cellOf, uniqueNames } from './table.ts';

export type TextFormat = 'csv' | 'tsv' | 'json' | 'jsonl';

/** Spells a table piece by piece: the head, any number of batches of rows, then the tail. */
export interface TableEncoder {
  head: string;
  encode(rows: OutputRow[]): string;
  tail: string;
  /** Whatever had to differ from the rows so far, in words for the user. */
  notices(): string[];
}

// Semicolons and tabs are quoted too, because some spreadsheets split on them whatever the file's name says.
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function guardNotice(count: number): string {
  const cells = `${counted(count, 'cell')} that a spreadsheet would run as a formula`;
  return `An apostrophe was put before ${cells}. XLSX and JSON keep such text as it is.`;
}

function delimitedEncoder(columns: string[], separator: string, newline: string): TableEncoder {
  let guarded = 0;
  function delimitedField(cell: Cell): string {
    if (cell === null) return '';
    const given = flatten(cell);
    const text = guardFormula(given);
    if (text !== given) guarded++;
    return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  }
  // Readers skip a blank line, so a lone empty cell is quoted.
  const line = (cells: Cell[]): string => (cells.map(delimitedField).join(separator) || '""') + newline;
  return {
    head: columns.length > 0 ? line(uniqueNames(columns)) : '',
    encode: (rows) => rows.map((row) => line(columns.map((column) => cellOf(row, column)))).join(''),
    tail: '',
    notices: () => (guarded > 0 ? [guardNotice(guarded)] : []),
  };
}

/** Spells objects by hand, because JavaScript would move a key such as `2024` to the front. */
function objectSpeller(columns: string[]): (row: OutputRow) => string {
  const keys = uniqueNames(columns).map((name) => `${JSON.stringify(name)}:`);
  return (row) => `{${columns.map((column, index) => keys[index] + JSON.stringify(cellOf(row, column))).join(',')}}`;
}

function jsonLinesEncoder(columns: string[]): TableEncoder {
  const spell = objectSpeller(columns);
  return { head: '', encode: (rows) => rows.map((row) => `${spell(row)}\n`).join(''), tail: '', notices: () => [] };
}

function jsonEncoder(columns: string[]): TableEncoder {
  const spell = objectSpeller(columns);
  let written = 0;
  const element = (row: OutputRow): string => `${written++ > 0 ? ',' : ''}\n${spell(row)}`;
  return { head: '[', encode: (rows) => rows.map(element).join(''), tail: '\n]\n', notices: () => [] };
}

/** An encoder for one table. `newline` ends the rows of CSV and TSV. */
export function createTextEncoder(format: TextFormat, columns: string[], newline = '\n'): TableEncoder {
  if (format === 'json') return jsonEncoder(columns);
  if (format === 'jsonl') return jsonLinesEncoder(columns);
  return delimitedEncoder(columns, format === 'csv' ? ',' : '\t', newline);
}
