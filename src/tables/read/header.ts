import { parseNumber } from '../../core/values/index.ts';

/** One row of a CSV file or sheet. An empty cell is the empty text. */
export interface GridRow {
  line: number;
  cells: string[];
}

/** Titles and export details take a few rows, so the header is looked for among this many. */
export const HEADER_SEARCH_ROWS = 30;
/** A lone cell with fewer words may as well be the name of a table's only column. */
const FEWEST_TITLE_WORDS = 3;

function filled(row: GridRow): string[] {
  return row.cells.filter((cell) => cell !== '');
}

export function isBlankRow(row: GridRow): boolean {
  return row.cells.every((cell) => cell === '');
}

function fold(name: string): string {
  return name.toLowerCase().replace(/(?<=[^\s_])[\s_]+/g, ' ');
}

function expectedSpelling(name: string, expectedColumns: string[]): string | undefined {
  if (name === '') return undefined;
  return expectedColumns.includes(name) ? name : expectedColumns.find((expected) => fold(expected) === fold(name));
}

/** A column's name as the caller spells it, whatever its letter case. Dredge's own keys are in lower case. */
export function nameColumn(name: string, expectedColumns: string[]): string {
  return expectedSpelling(name, expectedColumns) ?? (/^_[a-z]+$/i.test(name) ? name.toLowerCase() : name);
}

/** How many of a row's cells name an expected column. */
export function countExpected(row: GridRow, expectedColumns: string[]): number {
  return row.cells.filter((cell) => expectedSpelling(cell, expectedColumns) !== undefined).length;
}

export function looksLikeTitle(row: GridRow): boolean {
  const [first = '', ...others] = filled(row);
  return others.length === 0 && first.split(/\s+/).length >= FEWEST_TITLE_WORDS;
}

function couldBeHeader(row: GridRow): boolean {
  return filled(row).every((cell) => parseNumber(cell) === null);
}

/** Whether a row is a title, a comment, an export detail or a row of group names, given the rows below it. */
function isPreamble(row: GridRow, below: GridRow[]): boolean {
  const cells = filled(row);
  const [first = ''] = cells;
  const next = below.find((other) => !isBlankRow(other));
  if (!next) return false;
  if (/^# \S/.test(first) && (cells.length === 1 || cells.length !== filled(next).length)) return true;

  const gap = below.findIndex(isBlankRow);
  const afterGap = gap === -1 ? undefined : below.slice(gap).find((other) => !isBlankRow(other));
  const isTitle = looksLikeTitle(row);
  if (afterGap && couldBeHeader(afterGap)) {
    const narrower = [row, ...below.slice(0, gap)].every((above) => filled(above).length < filled(afterGap).length);
    if (narrower || (isTitle && gap === 0) || (first.endsWith(':') && !cells.at(-1)?.endsWith(':'))) return true;
  }

  // With no empty row to go by, it must be far sparser than a row under it. "name" over "Doe, Jo" is no title.
  const wider = below.find((other) => filled(other).length >= 2 * cells.length);
  const leadsToHeader = wider !== undefined && couldBeHeader(wider) && (wider === next || isTitle);
  return leadsToHeader && (isTitle || row.cells.length >= wider.cells.length);
}

/** The row that names the columns: the one with most of the expected names, or else the first after any preamble. */
export function findHeader(grid: GridRow[], expectedColumns: string[]): GridRow | undefined {
  const start = grid.findIndex((row) => !isBlankRow(row));
  if (start === -1) return undefined;
  const top = grid.slice(start, start + HEADER_SEARCH_ROWS);
  const matches = top.map((row) => countExpected(row, expectedColumns));
  const most = Math.max(...matches);
  if (most > 0) return top[matches.indexOf(most)];
  return top.find((row, index) => !isBlankRow(row) && !isPreamble(row, top.slice(index + 1)));
}
