import { shareOf, sumOf } from '../../core/statistics.ts';
import { attribute, childrenOf, isElement } from '../../html/tree.ts';
import { isDitto } from '../outline/dittos.ts';
import {
  ancestorsOf,
  attributeOf,
  isBold,
  isCell,
  isEmpty,
  isHeaderRow,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { standsOut } from './titles.ts';

/** The HTML standard's own limit on a cell's span of columns. */
const WIDEST_SPAN = 1000;
/** A longer text is a value, not the name of a column. */
const HEADER_LENGTH = 60;
/** The header is sought this many rows above the first record: filters and headings may stand between. */
const HEADER_DISTANCE = 4;
const COMPARED_ROWS = 30;
const HEADER_NAME = /head|hdr|caption|titles?$|labels$/i;

/** The cells of a row by column. A cell that spans columns stands in the first of them. */
export type CellsByColumn = (Part | undefined)[];

export function spanCount(cell: Part, name: 'colspan' | 'rowspan'): number {
  const written = attributeOf(cell, name);
  const count = written === null ? 1 : Number.parseInt(written, 10);
  if (count === 0 && name === 'rowspan') return Number.POSITIVE_INFINITY;
  return count > 1 ? (name === 'colspan' ? Math.min(count, WIDEST_SPAN) : count) : 1;
}

function widthOf(row: Part): number {
  return row.children.reduce((width, cell) => width + spanCount(cell, 'colspan'), 0);
}

/** Whether a row has one cell's worth of content, as a heading and a note have. */
export function isLone({ children }: Part): boolean {
  return children.filter((cell) => !isEmpty(cell)).length === 1;
}

/** Lays out the rows of a table section, with each cell that spans rows standing in all of them. */
export function layOut(rows: Part[]): Map<Part, CellsByColumn> {
  const grid = new Map<Part, CellsByColumn>();
  const hanging: ({ cell: Part | undefined; until: number } | undefined)[] = [];
  rows.forEach((row, index) => {
    const cells: CellsByColumn = [];
    const skipHanging = (): void => {
      for (let above = hanging[cells.length]; above && above.until > index; above = hanging[cells.length])
        cells.push(above.cell);
    };
    for (const cell of row.children) {
      if (!isCell(cell)) continue;
      skipHanging();
      const until = index + spanCount(cell, 'rowspan');
      for (let part = 0, count = spanCount(cell, 'colspan'); part < count && cells.length < WIDEST_SPAN; part++) {
        if (until > index + 1) hanging[cells.length] = { cell: part === 0 ? cell : undefined, until };
        cells.push(part === 0 ? cell : undefined);
      }
    }
    skipHanging();
    grid.set(row, cells);
  });
  return grid;
}

/** The cells of a row that is made of other elements than a table's. Those that the outline left out are empty. */
export function looseCells(row: Part): CellsByColumn {
  const parts = row.children.flatMap((child) => (child.node ? [child] : child.children));
  const byNode = new Map(parts.map((part) => [part.node, part]));
  const elements = row.node ? childrenOf(row.node).filter(isElement) : [];
  const declared = elements.filter((element) => /cell$|header$/.test(attribute(element, 'role') ?? ''));
  return (declared.length > 1 ? declared : elements).map((element) => byNode.get(element));
}

function siblingBefore(part: Part | null | undefined): Part | undefined {
  const siblings = part?.parent?.children ?? [];
  return part ? siblings[siblings.indexOf(part) - 1] : undefined;
}

function lastRowsOf(part: Part | undefined): Part[] {
  if (!part) return [];
  return part.tag === 'tr' ? [part] : part.children.slice(-HEADER_DISTANCE).flatMap(lastRowsOf).slice(-HEADER_DISTANCE);
}

/** The rows above a row, nearest last. Grids with a fixed header keep it in a table of its own, just before. */
function rowsAbove(row: Part): Part[] {
  const siblings = row.parent?.children ?? [];
  const above = siblings
    .slice(0, siblings.indexOf(row))
    .slice(-HEADER_DISTANCE)
    .filter(({ from, to }) => to > from);
  const table = row.parent?.parent;
  const head = table?.children.find((section) => section.tag === 'thead' && section !== row.parent);
  const earlier = head ? head.children : lastRowsOf(siblingBefore(row.parent));
  if (earlier.length > 0 || above.length > 0) return [...earlier, ...above];
  const before = table && [table, ...ancestorsOf(table)].slice(0, HEADER_DISTANCE).map(siblingBefore).find(Boolean);
  return lastRowsOf(before ?? undefined).filter(isHeaderRow);
}

/** The text of a header cell, without sort arrows, filter boxes and the sort order's number. */
function titleOf(outline: Outline, cell: Part): string {
  const leaves = leavesIn(outline, cell);
  const words = leaves.filter((leaf) => leaf.tag === '#text' && (leaves.length === 1 || /[\p{L}#%]/u.test(leaf.text)));
  const text = words.map((leaf) => (leaf.spaced ? ` ${leaf.text}` : leaf.text)).join('');
  return (words.length > 0 ? text : textIn(outline, cell))
    .replace(/[\u2190-\u21ff\u25b2-\u25c5\u2b06\u2b07^]/g, '')
    .trim();
}

/**
 * Whether a table's first row is its header by what it says: it has words where the rows below have figures. One such column
 * may be a record's "none", so it takes two, or other classes, or the row said again further down.
 */
function namesColumns(outline: Outline, row: Part): boolean {
  const siblings = row.parent?.children ?? [];
  const cellsOf = (some: Part): CellsByColumn => (some.tag === 'tr' ? some.children : looseCells(some));
  const place = siblings.indexOf(row);
  const isTop = row.tag === 'tr' ? place === 0 : siblings[place - 1]?.tag !== row.tag;
  if (!isTop || leavesIn(outline, row).some(({ text }) => /\d\d/.test(text))) return false;
  const titles = cellsOf(row);
  const rows = siblings.slice(place + 1).filter((other) => cellsOf(other).length === titles.length && !isEmpty(other));
  if (standsOut(outline, titles, rows.slice(0, COMPARED_ROWS).map(cellsOf))) return true;
  if (leavesIn(outline, row).some(({ link }) => link)) return false;
  const below = rows.slice(0, HEADER_DISTANCE);
  const textOf = (cell: Part | undefined): string => (cell ? textIn(outline, cell) : '');
  const figured = titles.filter((cell, column) => {
    // A box that is empty says nothing of its column.
    const texts = below
      .map((other) => textOf(cellsOf(other)[column]))
      .filter((text) => (text ? !isDitto(text) : row.tag === 'tr'));
    return /^\D*\p{L}\D*$/u.test(textOf(cell)) && texts.length > 1 && texts.every((text) => /\d/.test(text));
  });
  if (below.length < 2 || figured.length === 0) return false;
  const classesOf = (some: Part): string => some.children.map((cell) => attributeOf(cell, 'class')).join();
  const recurs = (other: Part): boolean =>
    textLength(outline, other) === textLength(outline, row) && textIn(outline, other) === textIn(outline, row);
  return figured.length > 1 || below.every((other) => classesOf(other) !== classesOf(row)) || rows.some(recurs);
}

/** Whether a row of ordinary cells is set off from a record's row as headers are: bold, coloured or named so. */
function looksLikeHeader(outline: Outline, row: Part, record: Part): boolean {
  const titles = row.children.map((cell) => textIn(outline, cell)).filter(Boolean);
  if (
    titles.length < 2 ||
    titles.some((title) => title.length > HEADER_LENGTH) ||
    shareOf(titles, (title) => /\d/.test(title)) > 0.3
  )
    return false;
  const bold = (some: Part): number =>
    shareOf(
      leavesIn(outline, some).filter((leaf) => leaf.text),
      (leaf) => leaf.look.includes(' b'),
    );
  const isNamed = (some: Part): boolean =>
    [some, ...some.children.slice(0, 2)].some(({ classes }) => classes.some((name) => HEADER_NAME.test(name)));
  // Cells that span others at the top of a table are headers, however plain.
  const [top, second] = row.parent?.children ?? [];
  const spans = (cell: Part): boolean => spanCount(cell, 'colspan') > 1 && textIn(outline, cell) !== '';
  const isTiered =
    (row === top || row === second) &&
    top !== undefined &&
    top.children.length > 1 &&
    top.children.some(spans) &&
    top.children.some((cell) => spanCount(cell, 'rowspan') > 1);
  if (isTiered && titles.every((title) => !/\d/.test(title)) && leavesIn(outline, row).every(({ link }) => !link))
    return true;
  return (bold(row) > 0.9 && bold(record) < 0.9) || (isNamed(row) && !isNamed(record)) || namesColumns(outline, row);
}

/** Whether a row heads the columns of the record that follows it. */
export function headsRow(outline: Outline, row: Part, record: Part): boolean {
  if (isHeaderRow(row)) return true;
  // The second line of a header has no cells under those that reach down from the first.
  const spansDown = (cell: Part): boolean => spanCount(cell, 'rowspan') > 1;
  const hanging = widthOf(row) < widthOf(record) ? (siblingBefore(row)?.children.filter(spansDown) ?? []) : [];
  const isAsWide = widthOf(row) + sumOf(hanging, (cell) => spanCount(cell, 'colspan')) === widthOf(record);
  return isAsWide && looksLikeHeader(outline, row, record);
}

/** Whether the first cells of rows only mark them, with a box, an icon, a rank or one word, while their last cells hold values. */
function startsWithMarker(outline: Outline, first: Part): boolean {
  const siblings = first.parent?.children ?? [];
  const rows = siblings.slice(siblings.indexOf(first)).slice(0, HEADER_DISTANCE * 2);
  const marks = (column: number): boolean => {
    const texts = rows.flatMap(({ children }) =>
      children.length === first.children.length ? textIn(outline, children.at(column) ?? first) : [],
    );
    const areRanks = texts.every((text, at) => /^\d+\.?$/.test(text) && Number(text) === Number(texts[0]) + at);
    return areRanks || new Set(texts.filter(Boolean)).size <= 1;
  };
  return marks(0) && !marks(-1);
}

function tableHeader(outline: Outline, first: Part): string[] | null {
  const width = widthOf(first);
  const above = rowsAbove(first);
  // A row of plain cells that was not taken for a record, at the top of the table, is its header too.
  const isBareHeader = (row: Part): boolean =>
    row === first.parent?.children[0] &&
    above.length === 1 &&
    !isLone(row) &&
    row.children.length === width &&
    row.children.every((cell) => /^\D{0,30}$/.test(textIn(outline, cell)));
  const grid = layOut(above.filter((row) => headsRow(outline, row, first) || isBareHeader(row)));
  const titles: string[][] = [];
  for (const [row, cells] of grid) {
    const isFilter = leavesIn(outline, row).filter((leaf) => leaf.tag === 'input' || leaf.tag === 'select').length > 1;
    if (row.children.length < 2 || (isFilter && titles.length > 0)) continue;
    let spanning: Part | undefined;
    cells.forEach((cell, column) => {
      spanning = cell ?? spanning;
      const title = spanning ? titleOf(outline, spanning) : '';
      const own = (titles[column] ??= []);
      if (title && own.at(-1) !== title) own.push(title);
    });
  }
  if (titles.length === width - 1 && startsWithMarker(outline, first)) titles.unshift([]);
  const fits = titles.length >= width - 2 && titles.length <= width * 2 + 1;
  return fits && titles.some((own) => own.length > 0) ? titles.map((own) => own.join(' ')) : null;
}

/** The header of rows made of other elements: a row before them with as many cells, which is named, set or worded as a header. */
function looseHeader(outline: Outline, first: Part): string[] | null {
  const width = looseCells(first).length;
  let row = siblingBefore(first) ?? siblingBefore(first.parent);
  let isNamed = false;
  for (; row && width > 1; row = row.children.length === 1 ? row.children[0] : undefined) {
    isNamed ||= row.tag === 'header' || row.classes.some((name) => /head|hdr/i.test(name));
    const cells = looseCells(row);
    if (cells.length !== width) continue;
    const titles = cells.map((cell) => (cell ? titleOf(outline, cell) : ''));
    isNamed ||= cells.some((cell) => cell && attributeOf(cell, 'role') === 'columnheader');
    isNamed ||= cells.every((cell) => cell?.tag === 'b' || cell?.tag === 'strong');
    const isPlain = titles.every((title) => title.length <= HEADER_LENGTH && !/\d/.test(title));
    if (!isPlain || titles.filter(Boolean).length < 2) return null;
    // A line in the rows' own markup has a title over every cell, and none of them is a label with its value.
    const isBare = cells.every((cell) => cell && linesOf(cell).length === 1) && !/[:：]/.test(titles.join());
    const isSetOff = (line: Part): boolean =>
      (width > 2 && isBold(leavesIn(outline, line)) && !isBold(leavesIn(outline, first))) ||
      namesColumns(outline, line);
    return isNamed || (isBare && row.tag === first.tag && isSetOff(row)) ? titles : null;
  }
  return null;
}

/** The titles that a table's cells carry themselves, to show on a narrow screen. */
function labelledHeader(row: Part): string[] | null {
  const titles = row.children.map((cell) => attributeOf(cell, 'data-label') ?? attributeOf(cell, 'data-th') ?? '');
  return titles.length > 1 && shareOf(titles, Boolean) > 0.5 ? titles : null;
}

function withRole(part: Part, role: string): Part[] {
  return attributeOf(part, 'role') === role ? [part] : part.children.flatMap((child) => withRole(child, role));
}

/** The header that a grid declares by ARIA roles, wherever in the grid it stands. */
function declaredHeader(outline: Outline, first: Part): string[] | null {
  if (attributeOf(first, 'role') !== 'row') return null;
  const grid = ancestorsOf(first).find((part) => /^(?:grid|treegrid|table)$/.test(attributeOf(part, 'role') ?? ''));
  const titles = grid ? withRole(grid, 'columnheader').map((cell) => titleOf(outline, cell)) : [];
  return titles.length > 1 && titles.length === looseCells(first).length ? titles : null;
}

/** The titles of the columns of the rows that start with this one, or null where nothing heads them. */
export function headerOf(outline: Outline, first: Part): string[] | null {
  const row = first.tag === 'tbody' ? first.children[0] : first;
  if (!row) return null;
  return row.tag === 'tr'
    ? (tableHeader(outline, row) ?? labelledHeader(row))
    : (declaredHeader(outline, row) ?? looseHeader(outline, row));
}

/** For records of several rows under a header of as many: the titles of all their cells, row after row. */
export function stackedHeader(outline: Outline, record: Siblings): string[] | null {
  if (record.length < 2 || record.some(({ tag }) => tag !== 'tr')) return null;
  const rows = rowsAbove(record[0]).slice(-record.length);
  const isMirrored = record.every((row, index) => {
    const above = rows[index];
    // A row that opens the table's body, under its head, is the heading of a group.
    if (above?.parent !== rows[0]?.parent) return false;
    return above?.children.length === row.children.length && headsRow(outline, above, row);
  });
  return isMirrored ? rows.flatMap(({ children }) => children.map((cell) => titleOf(outline, cell))) : null;
}

/** A grid of boxes without the first, where that one alone heads the next. */
export function withoutHeader(outline: Outline, records: Siblings[]): Siblings[] {
  const heads = (at: number): boolean => {
    const [row, ...further] = records[at] ?? [];
    return row !== undefined && further.length === 0 && row.tag !== 'tr' && headerOf(outline, row) !== null;
  };
  return records.length > 2 && heads(1) && !heads(0) && !heads(2) ? records.slice(1) : records;
}

/** The line of boxes just above a grid's first record, if it has the titles of the columns. */
export function headerLineOf(outline: Outline, first: Part): Part | undefined {
  return first.tag !== 'tr' && looseHeader(outline, first) ? siblingBefore(first) : undefined;
}
