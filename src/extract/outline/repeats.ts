import { commonest } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { anyOf } from '../../core/words/match.ts';
import { DITTO } from '../../core/words/records.ts';
import { isOnlyDate } from './dates.ts';
import { extentOfParts } from './extent.ts';
import {
  blockOf,
  copyOf,
  isBold,
  isEmpty,
  isHeaderRow,
  leavesIn,
  type Outline,
  type Part,
  rowsOf,
  textIn,
  textLength,
} from './part.ts';

const DITTO_MARK = new RegExp(`^[-–— ]*(?:(?:[〃"“”„″»]|''|’’|,,|//) ?)+[-–— ]*$|^${anyOf(DITTO)}\\.?$`, 'iu');
const LONGEST_MARK = 14;
/** Blank cells in front of a whole record stand for the value above when this share of the rows has them. */
const GROUPED_SHARE = 0.2;

/** Puts in each cell that holds a ditto mark what the cell above it holds. */
function fillDittos(outline: Outline, rows: Part[]): boolean {
  const above: Part[] = [];
  let isChanged = false;
  for (const row of rows) {
    row.children.forEach((cell, column) => {
      const leaf = cell.to - cell.from === 1 ? outline.leaves[cell.from] : undefined;
      const source = above[column];
      if (source && leaf && !leaf.link && leaf.text.length <= LONGEST_MARK && DITTO_MARK.test(leaf.text)) {
        cell.children = source.children.map(copyOf);
        isChanged = true;
      } else above[column] = cell;
    });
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

/** Whether a column's values head groups of rows: none comes twice running, and they are dates, or words in order. */
function headsGroups(outline: Outline, cells: Part[]): boolean {
  const texts = cells.map((cell) => textIn(outline, cell));
  if (new Set(texts).size < texts.length || cells.some(({ from }) => outline.leaves[from]?.tag !== '#text'))
    return false;
  const isInOrder =
    texts.length > 2 &&
    texts.every((text, at) => !/\d/.test(text) && (texts[at - 1] ?? '').localeCompare(text, 'en') < 0);
  return texts.every((text) => isOnlyDate(text)) || isInOrder;
}

/**
 * Reads the lines whose first cells are blank, in a table whose first line has them. One that has little else continues
 * the record above. One that is a record itself takes the blank values from above.
 */
function fillBlanks(outline: Outline, rows: Part[]): boolean {
  const startOf = ({ children }: Part): number => children.findIndex((cell) => !isEmpty(cell));
  const isSum = (row: Part): boolean => row.parent?.tag === 'tfoot' || isBold(leavesIn(outline, row));
  const [first] = rows;
  if (!first || startOf(first) !== 0) return false;
  const lines = rows.filter((row) => startOf(row) > 0 && !isSum(row));
  if (lines.length === 0) return false;
  const full = rows.filter((row) => startOf(row) === 0);
  const keys = full.flatMap(({ children }) => children.slice(0, 1));
  if (shareOf(keys, (cell) => textLength(outline, cell) > 0) < 1) return false;
  const isGrouped = lines.length >= GROUPED_SHARE * rows.length && headsGroups(outline, keys);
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
    row.children.slice(0, start).forEach((cell, column) => {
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

/** Writes out what a table's rows leave to the row above, by ditto marks or blank cells. Tells whether there was any. */
export function fillRepeats(outline: Outline, table: Part): boolean {
  const all = rowsOf(table).filter((row) => row.children.length > 1 && !isEmpty(row));
  const [top] = all;
  if (!top || all.length < 2) return false;
  // Rows of another width have cells that span, or lie under some, so their cells are not in these columns.
  const width = commonest(all.map(({ children }) => children.length));
  const isHeaded = isHeaderRow(top) || isBold(leavesIn(outline, top));
  const rows = all.filter((row) => row.children.length === width && !isHeaderRow(row) && !(isHeaded && row === top));
  const hadDittos = fillDittos(outline, rows);
  // With no header, blank cells more often indent a layout than repeat a value.
  return (isHeaded && (width ?? 0) > 2 && fillBlanks(outline, rows)) || hadDittos;
}
