import { LimitError } from '../../core/errors.ts';
import type { OutputRow } from '../../core/row.ts';
import { DAY } from '../../core/values/calendar.ts';
import { flatten, type NulReplacer } from '../cell-text.ts';
import { type Column, typedValue } from '../survey.ts';
import { uniqueNames } from '../table.ts';
import { escapeXml, Style } from './parts.ts';

/** Excel's limits. A cell takes 32,767 units; one is kept spare, so that no emoji is split in two. */
const MOST_COLUMNS = 16_384;
const CELL_LENGTH = 32_766;
/** Excel shows a longer cell in the Text format as a row of #. */
const LONGEST_TEXT_FORMAT = 255;
/** Excel has no dates before 1900, and counts that year's days differently from other programs. */
const FIRST_YEAR = 1901;
/** The number that spreadsheets give to 1 January 1970. */
const EPOCH_SERIAL = 25_569;
const WIDTH = { least: 10, most: 60, margin: 3, dateAndTime: 21 };

/** How the columns of a table lie on a sheet. */
export interface SheetLayout {
  widths: number[];
  /** The XML of the first row. */
  header: string;
  /** The XML of a row, given its number on the sheet. */
  row(row: OutputRow, number: number): string;
  notices: string[];
}

/** What all the sheets of a workbook share. */
export interface WorkbookState {
  numberFormats: string[];
  nuls: NulReplacer;
}

/** One column of the sheet. A text too long for a cell takes several, each for one `part` of it. */
interface SheetColumn {
  column: Column;
  part: number;
}

/** A, B, … Z, AA. */
function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

function isTypedOnSheet({ kind, reading }: Column): boolean {
  return kind === 'number' || (kind === 'date' && reading.years[0] >= FIRST_YEAR);
}

function numberFormatOf({ kind, reading: { clock, scale, currency } }: Column): string {
  if (kind === 'date') return clock === 'none' ? 'yyyy-mm-dd' : 'yyyy-mm-dd hh:mm:ss';
  const fraction = scale > 0 ? `.${'0'.repeat(scale)}` : '';
  if (currency === null) return `0${fraction}`;
  return /\p{Sc}$/u.test(currency) ? `"${currency}"#,##0${fraction}` : `#,##0${fraction}" ${currency}"`;
}

function partOf(text: string, part: number): string {
  const edge = (index: number): number => (/[\udc00-\udfff]/.test(text.charAt(index)) && index > 0 ? index - 1 : index);
  return text.slice(edge(part * CELL_LENGTH), edge((part + 1) * CELL_LENGTH));
}

function textCell(address: string, text: string, style: number): string {
  if (text === '') return '';
  const styleAttribute = style === Style.text && text.length > LONGEST_TEXT_FORMAT ? '' : ` s="${style}"`;
  return `<c r="${address}"${styleAttribute} t="inlineStr"><is><t xml:space="preserve">${escapeXml(text)}</t></is></c>`;
}

type CellWriter = (row: OutputRow, address: string) => string;

function cellWriter({ column, part }: SheetColumn, textStyle: number, workbook: WorkbookState): CellWriter {
  if (!isTypedOnSheet(column)) {
    return (row, address) => {
      const text = flatten(column.cellIn(row) ?? '');
      return textCell(
        address,
        workbook.nuls.replace(column.longest > CELL_LENGTH ? partOf(text, part) : text),
        textStyle,
      );
    };
  }
  const format = numberFormatOf(column);
  if (!workbook.numberFormats.includes(format)) workbook.numberFormats.push(format);
  const style = Style.firstFormat + workbook.numberFormats.indexOf(format);
  return (row, address) => {
    const value = typedValue(column.cellIn(row), column)?.value;
    if (value === undefined) return '';
    return `<c r="${address}" s="${style}"><v>${column.kind === 'date' ? value / DAY + EPOCH_SERIAL : value}</v></c>`;
  };
}

function widthOf({ column }: SheetColumn): number {
  const least = column.kind === 'date' && column.reading.clock !== 'none' ? WIDTH.dateAndTime : WIDTH.least;
  const wanted = Math.max(least, column.longest, column.name.length);
  return Math.min(wanted + WIDTH.margin, WIDTH.most);
}

function noticesOf(column: Column): string[] {
  if (column.longest > CELL_LENGTH) {
    return [`Column "${column.name}" has texts too long for one cell. They go on in the columns beside it.`];
  }
  const tooOld = column.kind === 'date' && !isTypedOnSheet(column);
  return tooOld ? [`Column "${column.name}" stays text, because it has dates before ${FIRST_YEAR}.`] : [];
}

/** Lays columns out on a sheet. Throws a LimitError if they cannot fit. */
export function layOutSheet(columns: Column[], textStyle: number, workbook: WorkbookState): SheetLayout {
  const onSheet = columns.flatMap((column) =>
    Array.from(
      { length: Math.max(1, Math.ceil(column.longest / CELL_LENGTH)) },
      (_, part): SheetColumn => ({ column, part }),
    ),
  );
  if (onSheet.length > MOST_COLUMNS) {
    throw new LimitError(
      `The table needs ${onSheet.length} columns, and XLSX holds ${MOST_COLUMNS}. Write CSV instead.`,
    );
  }
  const names = uniqueNames(
    onSheet.map(({ column, part }) => (part === 0 ? column.name : `${column.name} (${part + 1})`)),
  );
  if (names.some((name) => name.length > CELL_LENGTH)) {
    throw new LimitError('The name of a column is too long for a cell of XLSX. Write CSV instead.');
  }
  const letters = onSheet.map((_, index) => columnLetters(index));
  const writers = onSheet.map((each) => cellWriter(each, textStyle, workbook));
  const header = names.map((name, index) => textCell(`${letters[index]}1`, workbook.nuls.replace(name), Style.header));
  return {
    widths: onSheet.map(widthOf),
    header: `<row r="1">${header.join('')}</row>`,
    row: (row, number) =>
      `<row r="${number}">${writers.map((write, index) => write(row, `${letters[index]}${number}`)).join('')}</row>`,
    notices: columns.flatMap(noticesOf),
  };
}
