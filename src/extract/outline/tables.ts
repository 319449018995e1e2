import { countsOf } from '../../core/collections.ts';
import { greatest, mean, shareOf } from '../../core/statistics.ts';
import { extentOfParts } from './extent.ts';
import { listEntries } from './grids.ts';
import {
  blockOf,
  isBold,
  isEmpty,
  isHeaderRow,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  rowsOf,
  textIn,
  textLength,
} from './part.ts';

/** A record has no more fields than this, and their names are no longer. */
const MOST_FIELDS = 60;
const LABEL_LENGTH = 60;
/** In a table on its side, this share of each row's values look alike, and by this margin fewer of each column's. */
const ROW_AGREEMENT = 0.8;
const MARGINS = { marked: 0.1, plain: 0.35 };
const SAMPLE = 30;
/** A cell of more lines is a column of the page, and no record. */
const TILE_LINES = 12;

/** A text with its words and numbers made alike: "12 kW" and "7 dB" are both "9 a". */
function patternOf(text: string): string {
  return text.replace(/\d[\d,.]*/g, '9').replace(/\p{L}[\p{L}\p{M} .,'’&]*/gu, 'a');
}

function agreement(patterns: string[]): number {
  const filled = patterns.filter(Boolean);
  return filled.length < 2 ? 1 : (greatest([...countsOf(filled).values()]) - 1) / (filled.length - 1);
}

function rowOf(cells: Part[]): Part {
  return { ...blockOf('tr', cells), extent: extentOfParts(cells) };
}

function columnsOf<Cell>(grid: Cell[][]): Cell[][] {
  return (grid[0] ?? []).map((_cell, column) => grid.flatMap((cells) => cells.slice(column, column + 1)));
}

/** Whether the first column names the fields, and each further one is a record: values are alike along rows, not down columns. */
function liesOnItsSide(outline: Outline, grid: Part[][]): boolean {
  const [top = []] = grid;
  if (top.length < 3 || grid.length < 3 || grid.length > MOST_FIELDS) return false;
  const labels = grid.slice(1).flatMap((cells) => cells.slice(0, 1));
  const texts = labels.map((cell) => textIn(outline, cell));
  if (texts.some((text) => text.length > LABEL_LENGTH || !/\p{L}/u.test(text))) return false;
  if (new Set(texts).size < texts.length || shareOf(texts, (text) => /\d/.test(text)) > 0.3) return false;
  if (shareOf(labels, (cell) => outline.leaves[cell.from]?.link !== null) > 0.5) return false;
  const isMarked = labels.every(
    (cell, at) =>
      cell.tag === 'th' ||
      cell.classes[0] !== grid[at + 1]?.[1]?.classes[0] ||
      isBold(leavesIn(outline, cell)) ||
      /[:：]$/.test(texts[at] ?? ''),
  );
  const patterns = grid.map((cells) => cells.slice(1).map((cell) => patternOf(textIn(outline, cell))));
  const values = top[1]?.tag === 'th' ? patterns.slice(1) : patterns;
  if (shareOf(values.flat(), Boolean) < 0.6 || (!isMarked && (top.length < 4 || grid.length < 4))) return false;
  const along = mean(values.map(agreement));
  return (
    along >= ROW_AGREEMENT && along - mean(columnsOf(values).map(agreement)) >= MARGINS[isMarked ? 'marked' : 'plain']
  );
}

/** The rows of a table that lies on its side, perhaps in several bands that each repeat the names. */
function turned(outline: Outline, grid: Part[][]): Part[] | null {
  const labelOf = (cells: Part[] | undefined): string => (cells?.[0] ? textIn(outline, cells[0]) : '');
  const again = grid.slice(0, MOST_FIELDS).findIndex((cells, at) => at > 0 && labelOf(cells) === labelOf(grid[0]));
  const height = again < 0 ? grid.length : again;
  if (!liesOnItsSide(outline, grid.slice(0, height))) return null;
  if (grid.some((cells, at) => labelOf(cells) !== labelOf(grid[at % height]))) return null;
  const rows: Part[] = [];
  for (let start = 0; start < grid.length; start += height) {
    const [names = [], ...records] = columnsOf(grid.slice(start, start + height));
    if (start === 0) rows.push(rowOf(names.map((cell) => ({ ...cell, tag: 'th' }))));
    for (const cells of records)
      if (!cells.every(isEmpty)) rows.push(rowOf(cells.map((cell) => ({ ...cell, tag: 'td' }))));
  }
  return rows;
}

/** The length after which a sequence starts again, twice or more, perhaps with an empty place between the rounds. */
function periodOf(texts: string[]): number | null {
  for (let period = 1; period * 2 <= texts.length + 1; period++) {
    const isWhole = texts.length % period === 0 || ((texts.length + 1) % period === 0 && !texts[period - 1]);
    if (isWhole && texts.every((text, at) => text === texts[at % period])) return period;
  }
  return null;
}

function isAscending(texts: string[]): boolean {
  return texts.every((text, at) => at === 0 || (texts[at - 1] ?? '').localeCompare(text, 'en', { numeric: true }) < 0);
}

/** The rows of a table that has several records on a line: its header repeats, or its values do, in the order of a key. */
function unfolded(outline: Outline, rows: Part[]): Part[] | null {
  const [first] = rows;
  if (!first || first.children.length < 2 || rows.length < 2) return null;
  const textsOf = ({ children }: Part): string[] => children.map((cell) => textIn(outline, cell));
  if (first.children.some((cell) => textLength(outline, cell) > LABEL_LENGTH)) return null;
  const titles = textsOf(first);
  const named = titles.some((title) => /\p{L}/u.test(title)) ? periodOf(titles) : null;
  const isHeaded = named !== null && (isHeaderRow(first) || new Set(titles.filter(Boolean)).size > 1);
  const period = isHeaded ? named : periodOf(titles.map(patternOf));
  if (!period || (!isHeaded && (period < 2 || rows.length < 4 || isHeaderRow(first)))) return null;
  const cut = ({ children }: Part): Part[][] =>
    Array.from({ length: Math.ceil(titles.length / period) }, (_round, at) =>
      children.slice(at * period, (at + 1) * period - Number(!titles[period - 1])),
    );
  const lines = rows.slice(Number(isHeaded)).map((row) => (row.children.length === 1 ? [row.children] : cut(row)));
  const filled = (records: Part[][]): Part[][] => records.filter((cells) => !cells.every(isEmpty));
  const isSorted = (records: Part[][]): boolean =>
    isAscending(records.map(([key]) => (key ? textIn(outline, key) : '')));
  const [across, down] = [filled(lines.flat()), filled(columnsOf(lines).flat())];
  const runsDown = down.length === across.length && isSorted(down);
  if (!isHeaded && !runsDown && !isSorted(across)) return null;
  const header = isHeaded
    ? cut(first)
        .slice(0, 1)
        .map((cells) => cells.map((cell) => ({ ...cell, tag: 'th' })))
    : [];
  return [...header, ...(runsDown ? down : across)].map(rowOf);
}

/** The rows of a table whose cells are tiles: each a whole record of several lines, with the same labels or picture. */
function untiled(outline: Outline, rows: Part[]): Part[] | null {
  const [first] = rows;
  if (!first || isHeaderRow(first) || !first.children.every((cell) => isEmpty(cell) || cell.children[1]?.block))
    return null;
  const cells = rows.flatMap(({ children }) => children);
  const tiles = cells.filter((cell) => !isEmpty(cell));
  // Only the last line is padded.
  if (tiles.length < 2 || cells[tiles.length - 1] !== tiles.at(-1)) return null;
  const marksOf = (tile: Part): string[] =>
    linesOf(tile).flatMap(({ from }) => {
      const { tag = '', text = '' } = outline.leaves[from] ?? {};
      return tag === 'img' ? tag : (/^\p{L}[^\d:：]{0,24}[:：]/u.exec(text)?.[0] ?? []);
    });
  const marks = tiles.slice(0, SAMPLE).map(marksOf);
  const common = new Set(marks[0]?.filter((mark) => shareOf(marks, (own) => own.includes(mark)) >= ROW_AGREEMENT));
  const isTile = (tile: Part, at: number): boolean =>
    linesOf(tile).length <= TILE_LINES && marks[at]?.some((mark) => common.has(mark)) === true;
  // Two cells with a label in common may be the two parties of one record.
  const isTelling = common.size + Number(first.children.length > 2) > 1;
  return isTelling && tiles.slice(0, SAMPLE).every(isTile) ? tiles.map((tile) => rowOf([tile])) : null;
}

/** Takes back the rows that a table's last cell has swallowed, as a stray `<table>` or a missing end tag makes it. */
function regainRows(table: Part): boolean {
  const tableIn = (row: Part | undefined): Part | undefined =>
    row?.children.at(-1)?.children.find(({ tag }) => tag === 'table');
  const [before, last] = rowsOf(table).slice(-2);
  const [inner, cell] = [tableIn(last), last?.children.at(-1)];
  if (!before || !last?.parent || !inner || !cell || tableIn(before)) return false;
  const width = last.children.length;
  const fits = (row: Part): boolean => row.children.length === width && !isHeaderRow(row);
  if (width < 3 || !fits(before) || !rowsOf(inner).every(fits)) return false;
  regainRows(inner);
  const [, ...rest] = cell.children.splice(cell.children.indexOf(inner));
  last.parent.children.push(...rowsOf(inner));
  last.extent = extentOfParts(last.children.slice(0, -1));
  table.parent?.children.splice(table.parent.children.indexOf(table) + 1, 0, ...rest);
  inner.children = [];
  return true;
}

/** Lays a table out with one record to a row, if it has them as columns, side by side or in a grid. Tells whether it did. */
export function straighten(outline: Outline, table: Part): boolean {
  if (regainRows(table) || listEntries(outline, table)) return true;
  const all = rowsOf(table).filter((row) => !isEmpty(row));
  const start = all.findIndex(({ children }) => children.length > 1);
  if (start < 0) return false;
  const rows = all.slice(start);
  const width = rows[0]?.children.length;
  const isEven = rows.slice(0, SAMPLE).every(({ children }) => children.length === width);
  const grid = rows.map(({ children }) => children);
  const laid = untiled(outline, rows) ?? unfolded(outline, rows) ?? (isEven ? turned(outline, grid) : null);
  if (!laid) return false;
  table.children = [
    ...table.children.filter(({ tag }) => tag === 'caption'),
    blockOf('tbody', [...all.slice(0, start), ...laid]),
  ];
  return true;
}
