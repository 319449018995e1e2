import readWorkbook from 'read-excel-file/node';
import { InputError, LimitError, messageOf } from '../../core/errors.ts';
import { tidy } from './grid.ts';
import { countExpected, findHeader, type GridRow, looksLikeTitle } from './header.ts';
import { readNumberFormats, spellNumber } from './number-formats.ts';

/** A time with no date is stored as a time on a day before this year. */
const FIRST_SPREADSHEET_YEAR = 1900;

function spellDate(date: Date): string {
  // The stored fraction of a day is inexact, so 10:30 may come out a millisecond early.
  const rounded = new Date(Math.round(date.getTime() / 1000) * 1000);
  const [day = '', clock = ''] = rounded.toISOString().split('T');
  const time = clock.replace(/(:00)?\.000Z$/, '');
  if (rounded.getUTCFullYear() < FIRST_SPREADSHEET_YEAR) return time;
  return time === '00:00' ? day : `${day} ${time}`;
}

function spell(cell: unknown, numberFormat: string | undefined): string {
  if (typeof cell === 'string') return tidy(cell.replace(/\r\n?/g, '\n'));
  if (typeof cell === 'number') return spellNumber(cell, numberFormat);
  if (typeof cell === 'boolean') return cell ? 'TRUE' : 'FALSE';
  return cell instanceof Date ? spellDate(cell) : '';
}

async function readSheets(bytes: Buffer, path: string): Promise<GridRow[][]> {
  try {
    const formats = readNumberFormats(bytes, path);
    const sheets = await readWorkbook(bytes);
    return sheets.map(({ data }, sheet) =>
      data.map((cells, row) => ({
        line: row + 1,
        cells: cells.map((cell, column) => spell(cell, formats[sheet]?.get(`${row + 1}:${column + 1}`))),
      })),
    );
  } catch (error) {
    if (error instanceof LimitError) throw error;
    throw new InputError(`${path} is not an XLSX workbook that can be read (${messageOf(error)}). Save it as CSV.`);
  }
}

/** The cells of the first sheet that has an expected column, or else of the first that is not a cover page. */
export async function readXlsx(bytes: Buffer, path: string, expectedColumns: string[]): Promise<GridRow[]> {
  const sheets = (await readSheets(bytes, path)).flatMap((grid) => {
    const header = findHeader(grid, expectedColumns);
    return header ? [{ grid, header }] : [];
  });
  const chosen =
    sheets.find(({ header }) => countExpected(header, expectedColumns) > 0) ??
    sheets.find(({ grid, header }) => grid.length > header.line && !looksLikeTitle(header)) ??
    sheets[0];
  return chosen?.grid ?? [];
}
