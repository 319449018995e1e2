import { commonest } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { headerOf } from '../lists/grid.ts';
import { isOnlyDate } from './dates.ts';
import { isDitto } from './dittos.ts';
import { extentOfParts } from './extent.ts';
import {
  ancestorsOf,
  attributeOf,
  blockOf,
  copyOf,
  isBold,
  isEmpty,
  isHeaderRow,
  leavesIn,
  type Outline,
  type Part,
  rowsOf,
  TEXT,
  textIn,
  textLength,
} from './part.ts';

const NOTHING = { from: 0, to: 0 };
const WIDEST = 50;
/** Blank cells in front of a whole record stand for the value above when this share of the rows has them, under dates or names. */
const GROUPED_SHARES = { dates: 0.1, names: 0.4 };

const indents = new WeakMap<Part, number>();

/** How many of a row's first cells were blank, and have been given the values above. */
export function indentOf(row: Part): number {
  return indents.get(row) ?? 0;
}

/** Puts in each cell that holds a ditto mark what the cell above it holds, in a table or in rows of other elements. */
export function fillDittos(outline: Outline): boolean {
  const above = new Map<Part, Part | undefined>();
  const rowAbove = (row: Part): Part | undefined => {
    if (!above.has(row)) {
      const last = new Map<string, Part>();
      for (const sibling of row.parent?.children ?? []) {
        const shape = `${sibling.tag} ${sibling.children.length}`;
        above.set(sibling, last.get(shape));
        if (!isHeaderRow(sibling)) last.set(shape, sibling);
      }
    }
    return above.get(row);
  };
  let isChanged = false;
  for (const leaf of outline.leaves) {
    if (leaf.link || !isDitto(leaf.text)) continue;
    const cell = ancestorsOf(leaf).findLast(({ from, to }) => to - from === 1);
    if (!cell?.parent) continue;
    const upper = rowAbove(cell.parent);
    const source = upper?.children[cell.parent.children.indexOf(cell)];
    if (!upper || source?.tag !== cell.tag) continue;
    // A mark right under its column's title reaches back to the page before.
    if (!rowAbove(upper) && headerOf(outline, cell.parent) && !headerOf(outline, upper)) continue;
    cell.children = source.children.map(copyOf);
    isChanged = true;
  }
  return isChanged;
}

/** Adds a line's cells to those of the row that it continues: as further values or, where text only ran over, to that text. */
function join(row: Part, lines: Part[], isWrapped: boolean): void {
  row.children.forEach((cell, column) => {
    const cells = [cell, ...lines.flatMap(({ children }) => children[column] ?? [])].filter((some) => !isEmpty(some));
    if (isWrapped || cells.length < 2) cell.children = cells.flatMap(({ children }) => children);
    else cell.children = cells.map(({ children }) => blockOf('li', children));
  });
  row.extent = extentOfParts([row, ...lines]);
}

/** Whether the few values of a column head groups of rows: each is given once, and they are dates, or names under a title. */
function headsGroups(outline: Outline, cells: Part[], blankShare: number, isTitled: boolean): boolean {
  const texts = cells.map((cell) => textIn(outline, cell));
  if (new Set(texts).size < texts.length || cells.some(({ from }) => outline.leaves[from]?.tag !== TEXT)) return false;
  if (texts.every(isOnlyDate)) return blankShare >= GROUPED_SHARES.dates;
  return isTitled && blankShare >= GROUPED_SHARES.names && texts.every((text) => /^\p{L}\D*$/u.test(text));
}

/**
 * Reads the lines whose first cells are blank, in a table whose first line has them. One that has little else continues
 * the record above. One that is a record itself takes the blank values from above.
 */
function fillBlanks(outline: Outline, rows: Part[], header: Part | null): boolean {
  const startOf = ({ children }: Part): number => children.findIndex((cell) => !isEmpty(cell));
  const isSum = (row: Part): boolean => row.parent?.tag === 'tfoot' || isBold(leavesIn(outline, row));
  const [first] = rows;
  if (!first || startOf(first) !== 0) return false;
  const lines = rows.filter((row) => startOf(row) > 0 && !isSum(row));
  if (lines.length === 0) return false;
  const full = rows.filter((row) => startOf(row) === 0);
  const keys = full.flatMap(({ children }) => children.slice(0, 1));
  if (keys.some((cell) => textLength(outline, cell) === 0)) return false;
  const isGrouped = headsGroups(outline, keys, lines.length / rows.length, !isEmpty(header?.children[0] ?? NOTHING));
  // With no header, blank cells more often indent a layout than repeat a value.
  if (!header && !isGrouped) return false;
  const isUsual = (column: number): boolean =>
    shareOf(full, ({ children }) => !isEmpty(children[column] ?? first)) > 0.9;
  const usual = first.children.map((_cell, column) => isUsual(column));
  const further = new Map<Part, Part[]>();
  let [above, isChanged] = [first, false];
  for (const row of rows) {
    const start = startOf(row);
    const filled = row.children.filter((cell) => !isEmpty(cell));
    const lacking = row.children.filter((cell, column) => usual[column] && isEmpty(cell)).length;
    const isLinked = leavesIn(outline, row).some(({ link }) => link);
    if (start === 0 || isSum(row) || (lacking < 2 && !isGrouped)) {
      above = row;
      continue;
    }
    isChanged = true;
    if (lacking >= 2 && !isLinked && lacking >= filled.length && !(isGrouped && filled.length > 2)) {
      further.set(above, [...(further.get(above) ?? []), row]);
      continue;
    }
    if (isGrouped || start > 1) indents.set(row, start);
    row.children.slice(0, indentOf(row)).forEach((cell, column) => {
      cell.children = above.children[column]?.children.map(unlinked) ?? [];
    });
    above = row;
  }
  const gone = new Set([...further.values()].flat());
  for (const [row, own] of further) {
    const texts = own.flatMap(({ children }) =>
      children.filter((cell) => !isEmpty(cell)).map((cell) => textIn(outline, cell)),
    );
    join(row, own, texts.length === own.length && texts.every((text) => !/\d/.test(text)));
  }
  for (const section of new Set([...gone].map(({ parent }) => parent))) {
    if (section) section.children = section.children.filter((row) => !gone.has(row));
  }
  return isChanged;
}

/** A copy that leads nowhere, since its links would be those of another record. */
function unlinked(part: Part): Part {
  return { ...part, link: null, children: part.children.map(unlinked) };
}

/** The cells of a row, with an empty one for each column that a blank first cell spans. */
function spreadCells(row: Part): Part[] {
  const [first, ...rest] = row.children;
  const span = first && isEmpty(first) ? Math.min(Number(attributeOf(first, 'colspan')), WIDEST) : 0;
  return span > 1 ? [...Array.from({ length: span }, () => blockOf('td', [])), ...rest] : row.children;
}

/** Writes out what a table's rows leave to the row above by their blank cells. Tells whether there was any. */
export function fillRepeats(outline: Outline, table: Part): boolean {
  const all = rowsOf(table).filter((row) => row.children.length > 1 && !isEmpty(row));
  const [top, second] = all;
  if (!top || !second || !all.some(({ children: [cell] }) => cell && isEmpty(cell))) return false;
  const hasFigures = (row: Part): boolean => /\d/.test(textIn(outline, row));
  const isPlainHeader = !hasFigures(top) && hasFigures(second) && leavesIn(outline, top).every(({ link }) => !link);
  const header = isHeaderRow(top) || isBold(leavesIn(outline, top)) || isPlainHeader ? top : null;
  // Rows of another width have cells that span, or lie under some, so their cells are not in these columns.
  const width = commonest(all.map((row) => spreadCells(row).length)) ?? 0;
  const rows = all.filter((row) => spreadCells(row).length === width && !isHeaderRow(row) && row !== header);
  const written = rows.map(({ children }) => children);
  for (const row of rows) row.children = spreadCells(row);
  if (width > 2 && fillBlanks(outline, rows, header)) return true;
  rows.forEach((row, at) => (row.children = written[at] ?? row.children));
  return false;
}
