import { shareOf } from '../../core/statistics.ts';
import { calendarIn } from './calendars.ts';
import { periodIn } from './dates.ts';
import { isDocument } from './documents.ts';
import { areAlike, type Cell, cellsOf, type Grid, HEADING_LENGTH, leadsToMore } from './entries.ts';
import { extentOfParts } from './extent.ts';
import {
  blockOf,
  copyOf,
  hasHidingClass,
  isEmpty,
  isHeaderRow,
  type LeafRange,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  rowsOf,
  type Siblings,
  TEXT,
  textIn,
  textLength,
} from './part.ts';

// In a wall calendar or a timetable the rows are no records. The entries in the cells are, each with its cell's headings.

/** Entries stand in so many columns of any other grid, and this share of a timetable's cells is free. */
const FEWEST_COLUMNS = 3;
const FREE_SHARE = 0.2;
const TOP_ROWS = 5;
const MOST_CELLS = 1000;
const CLOCK = /^\d\d?(?:[:.h]\d\d| ?[ap]\.?m\b| ?h\b)/i;

/** What a grid has, or tells of, that is in no row. */
export interface LeftOfGrid {
  /** The text of an entry for a neighbouring month. */
  stray: string | undefined;
  /** The links to entries that cells have no room for, each after its cell's headings. */
  more: string[];
}

const leftOut = new WeakMap<Part, LeftOfGrid>();

/** What is left of the grids that some records are the entries of. */
export function leftOfGrids(records: Siblings[]): LeftOfGrid[] {
  return [...new Set(records.map(([{ parent }]) => parent))].flatMap((body) => (body && leftOut.get(body)) ?? []);
}

/** Whether cells hold entries of one make, each with several values, in columns that are thus all of one kind. */
function holdLikeEntries(outline: Outline, cells: Cell[]): boolean {
  const entries = cells.flatMap((cell) => cell.entries);
  const [model] = entries[0] ?? [];
  const isLike = (entry: Siblings): boolean => {
    const texts = leavesIn(outline, rangeOf(entry)).filter(({ tag }) => tag === TEXT);
    return (
      !!model && areAlike(outline, model, entry[0]) && texts.length > 1 && !texts.some(({ link }) => isDocument(link))
    );
  };
  const columns = cells.flatMap(({ part, entries: own }) =>
    own.length > 0 ? part.parent?.children.indexOf(part) : [],
  );
  const isMarked = model !== undefined && (model.classes.length > 0 || model.tag === 'li');
  return isMarked && new Set(columns).size >= FEWEST_COLUMNS && entries.every(isLike);
}

/** A grid whose cells each have a heading of their own, over none, one or several entries. */
function boardIn(outline: Outline, rows: Part[]): Grid | null {
  const parts = rows.flatMap((row) => (isHeaderRow(row) ? [] : row.children.filter((cell) => !isEmpty(cell))));
  const markupOf = ({ children: [top] }: Part): string => (top?.block ? `${top.tag} ${top.classes[0]}` : '');
  const markup = parts[0] && markupOf(parts[0]);
  if (!markup || parts.length < 2 * FEWEST_COLUMNS || parts.some((cell) => markupOf(cell) !== markup)) return null;
  const places = parts.map((part) => {
    const { from, to } = part.children[0] ?? part;
    return { part, start: to, headings: [{ from, to, name: 'category' }] };
  });
  const titles = new Set(places.flatMap(({ headings }) => headings.map((heading) => textIn(outline, heading))));
  if (titles.size < parts.length || [...titles].some(({ length }) => length > HEADING_LENGTH)) return null;
  const cells = cellsOf(outline, places);
  const counts = cells.map(({ entries }) => entries.length);
  const isUneven = counts.some((count) => count > 1) && new Set(counts).size > 1;
  return isUneven && !rows.some(isHeaderRow) && holdLikeEntries(outline, cells) ? { cells, rows } : null;
}

/** A grid with times down its side or days along its top, whose cells are headed by their row and their column. */
function timetableIn(outline: Outline, rows: Part[]): Grid | null {
  const [top, ...body] = rows;
  if (!top || !isHeaderRow(top) || body.length === 0) return null;
  const sides = body.flatMap(({ children }) => children.slice(0, 1));
  const isTitle = (cell: Part): boolean => cell.to - cell.from === 1 && textLength(outline, cell) <= HEADING_LENGTH;
  const skipped = Number(sides.every(isTitle));
  const titles = top.children.slice(skipped);
  const areTimes = skipped > 0 && sides.every((cell) => CLOCK.test(textIn(outline, cell)));
  const areDays = titles.every((cell) => periodIn(textIn(outline, cell))?.period === 'date');
  if (!areTimes && !areDays) return null;
  const places = body.flatMap(({ children }) =>
    children.slice(skipped).map((part, column) => ({
      part,
      start: part.from,
      headings: [
        ...children.slice(0, skipped).map(({ from, to }) => ({ from, to, name: areTimes ? 'time' : 'group' })),
        ...titles.slice(column, column + 1).map(({ from, to }) => ({ from, to, name: areDays ? 'day' : 'category' })),
      ],
    })),
  );
  const cells = cellsOf(outline, places);
  const isLoose = areDays || shareOf(cells, ({ entries }) => entries.length === 0) >= FREE_SHARE;
  return isLoose && holdLikeEntries(outline, cells) ? { cells, rows } : null;
}

/** A copy of a part with only some of its leaves. An entry keeps the boxes around it, so that all have one markup. */
function narrowed(part: Part, range: LeafRange): Part {
  if (part.from >= range.from && part.to <= range.to) return copyOf(part);
  const children = part.children.filter(({ from, to }) => to > range.from && from < range.to);
  return { ...part, node: null, children: children.map((child) => narrowed(child, range)) };
}

function rowOfEntry(outline: Outline, { part, headings }: Cell, entry: Siblings): Part {
  // Today's heading is marked up apart, and a heading's link is not the entry's.
  const lines = headings.flatMap((heading) => {
    const leaf = leavesIn(outline, heading).find(({ tag }) => tag === TEXT);
    const text = leaf && { ...leaf, text: textIn(outline, heading), link: null, look: '', spaced: true };
    return text ? { ...blockOf('div', [text]), classes: [heading.name] } : [];
  });
  const cells = [blockOf('td', lines), blockOf('td', narrowed(part, rangeOf(entry)).children)];
  const leaves = leavesIn(outline, rangeOf(entry));
  return { ...blockOf('tr', cells), extent: extentOfParts(entry.every(({ node }) => node) ? entry : leaves) };
}

/** The name of a cell's link to further entries, unless those are only folded away in the cell. */
function moreOf(outline: Outline, { part, headings }: Cell): string | undefined {
  const within = (some: Part): Part[] => [some, ...some.children.flatMap(within)];
  const parts = part.children.flatMap(within);
  const link = parts.find((some) => leadsToMore(outline, some));
  if (!link || parts.some((some) => some.folded || hasHidingClass(some))) return undefined;
  return [...headings, link].map((range) => textIn(outline, range)).join(' ');
}

/** Lays a table that is used as a grid out with one entry to a row. Tells whether it did. */
export function listEntries(outline: Outline, table: Part): boolean {
  const all = rowsOf(table).filter((row) => !isEmpty(row));
  const width = Math.max(0, ...all.slice(0, TOP_ROWS).map(({ children }) => children.length));
  if (width < FEWEST_COLUMNS || all.length * width > MOST_CELLS) return false;
  const rows = all.filter(({ children }) => children.length > 1);
  const isEven = rows.every(({ children }) => children.length === width);
  const grid =
    calendarIn(outline, all, width) ?? (isEven ? (boardIn(outline, rows) ?? timetableIn(outline, rows)) : null);
  if (!grid) return false;
  const start = grid.cells[0]?.part.from ?? 0;
  const others = all.filter((row) => !grid.rows.includes(row));
  const [above, below] = [others.filter(({ to }) => to <= start), others.filter(({ to }) => to > start)];
  // A further row that is short of cells has entries whose place is not known.
  if (below.some(({ to }) => to <= (grid.rows.at(-1)?.from ?? 0))) return false;
  const own = grid.cells.filter((cell) => !grid.foreign?.includes(cell));
  const body = blockOf(
    'tbody',
    own.flatMap((cell) => cell.entries.map((entry) => rowOfEntry(outline, cell, entry))),
  );
  const [stray] = grid.foreign?.flatMap(({ entries }) => entries) ?? [];
  const more = own.flatMap((cell) => moreOf(outline, cell) ?? []);
  leftOut.set(body, { stray: stray && textIn(outline, rangeOf(stray)), more });
  const asCaption = ({ children }: Part): Part =>
    blockOf(
      'caption',
      children.filter((cell) => !isEmpty(cell)).map((cell) => ({ ...cell, tag: 'div' })),
    );
  table.children = [
    ...table.children.filter(({ tag }) => tag === 'caption'),
    ...above.map(asCaption),
    body,
    ...below.map(asCaption),
  ];
  return true;
}
