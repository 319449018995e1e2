import { shareOf } from '../../core/statistics.ts';
import { containing, wholly } from '../../core/words/match.ts';
import { SUM } from '../../core/words/records.ts';
import { patternOf } from '../cues/shape.ts';
import { isLone, layOut, spanCount } from '../lists/grid.ts';
import { isHeadingLine } from '../lists/heading-lines.ts';
import { spreadCells } from '../lists/spread.ts';
import {
  attributeOf,
  isBold,
  isEmpty,
  isHeaderRow,
  joinText,
  leavesIn,
  type Outline,
  type Part,
  type Siblings,
  TEXT,
  textIn,
} from '../outline/part.ts';

const NOT_DATA = /pager|pagination|filter|footer|(?:^|[-_])(?:sub|grand)?totals?$/i;
const isTotal = wholly(SUM);
const namesTotal = containing(SUM);
/** A header that is repeated may differ in a cell or so, such as the one with the mark of the sort. */
const SAME_TITLES = 0.7;
/** A filter row echoes the query in a box or two; a record in boxes fills at least this share of them. */
const FILLED_BOXES = 0.5;
/** Two rows are of one list if more than this share of their cells hold the same kind of value. */
const LIKE_CELLS = 0.6;

/** Whether a row only repeats the header, in ordinary cells. */
export function repeatsHeader(outline: Outline, row: Part, header: string[]): boolean {
  const [first] = row.children;
  if (!first || !header[0]?.startsWith(textIn(outline, first).slice(0, 3))) return false;
  return shareOf(row.children, (cell, column) => textIn(outline, cell) === header[column]) > SAME_TITLES;
}

/** Whether a row shows nothing but empty boxes and choices: it filters the table, or adds to it. */
function isBlankForm(outline: Outline, row: Part): boolean {
  const leaves = leavesIn(outline, row);
  if (leaves.some(({ tag }) => tag === '#text' || tag === 'img')) return false;
  return shareOf(leaves, ({ text, tag }) => text !== '' && tag !== 'select') < FILLED_BOXES;
}

/** Whether a row begins with a cell across several columns, and so has no values for those. */
function startsWide({ children: [first] }: Part): boolean {
  return first !== undefined && spanCount(first, 'colspan') > 1;
}

function sumsUp(outline: Outline, row: Part): boolean {
  const [label, ...rest] = leavesIn(outline, row).filter(({ text }) => text);
  return (
    label !== undefined &&
    !label.link &&
    (isTotal.test(label.text) || (startsWide(row) && rest.length > 0 && namesTotal.test(label.text))) &&
    rest.every(({ text }) => /\d/.test(text) && !/\p{L}{4}/u.test(text))
  );
}

/**
 * Whether a row is one text that runs across columns, beside nothing but blank cells, cells that reach down from above, or
 * its label. It has no values for those columns, so it is no record. A mere link may be one.
 */
function isWideText(outline: Outline, row: Part): boolean {
  const filled = row.children.filter((cell) => !isEmpty(cell));
  const [label, text] = [filled.at(-2), filled.at(-1)];
  if (!text || filled.length > 2 || spanCount(text, 'colspan') < 2) return false;
  return label ? /^\D+[:：]$/.test(textIn(outline, label)) : leavesIn(outline, text).some(({ link }) => !link);
}

/** Whether a row is one bold text beside blank cells, above a row whose cell in that column is not bold. */
function headsRows(outline: Outline, row: Part): boolean {
  if (row.children.length < 3 || !isLone(row) || !isBold(leavesIn(outline, row))) return false;
  const next = row.parent?.children[row.parent.children.indexOf(row) + 1];
  const below = next?.children[row.children.findIndex((cell) => !isEmpty(cell))];
  return below !== undefined && !isBold(leavesIn(outline, below)) && isHeadingLine(outline, row);
}

/**
 * The rows of a table section that hold records: all that fill its columns. Under a header this is surer than any
 * likeness between rows, since a record with empty cells is still one.
 */
export function dataRows(outline: Outline, section: Part, header: string[]): Part[] {
  if (section.tag === 'tfoot' || section.tag === 'thead') return [];
  const grid = layOut(section.children);
  const rows = section.children.filter((row) => {
    if (spreadCells(outline, row)) return true;
    const cells = grid.get(row)?.filter(Boolean).length ?? 0;
    if (cells < Math.max(2, header.length / 2) || row.to === row.from || isHeaderRow(row)) return false;
    if (isWideText(outline, row) || headsRows(outline, row)) return false;
    const isNamedOtherwise =
      row.classes.some((name) => NOT_DATA.test(name)) || NOT_DATA.test(attributeOf(row, 'id') ?? '');
    return (
      !(isNamedOtherwise && (cells < header.length || row.parent?.children.at(-1) === row)) &&
      !repeatsHeader(outline, row, header) &&
      !isBlankForm(outline, row)
    );
  });
  const last = rows.at(-1);
  const isSum = (row: Part): boolean =>
    (row === last || startsWide(row) || (outline.leaves[row.from]?.look ?? '').includes(' b')) && sumsUp(outline, row);
  return rows.length > 1 ? rows.filter((row) => !isSum(row)) : rows;
}

/**
 * Each of a section's rows of values with the notes under it, which are rows of one cell. Such a row above the first record,
 * heads what follows it. Unless it is indented, so does one that is marked as a heading, and one after the last is a note
 * only if another record has one, or it `isUsual` on other pages.
 */
export function withNotes(outline: Outline, rows: Part[], isUsual?: (row: Part) => boolean): Siblings[] {
  const siblings = rows[0]?.parent?.children ?? [];
  const records = rows.map((row): Siblings => [row]);
  if (siblings.length === rows.length) return records;
  const markupOf = (row: Part): string => `${row.classes[0]} ${row.children.length} ${outline.leaves[row.from]?.path}`;
  const start = rows[0] ? siblings.indexOf(rows[0]) : 0;
  const headings = new Set(siblings.slice(0, start).filter(isLone).map(markupOf));
  const spansDown = (cell: Part): boolean => spanCount(cell, 'rowspan') > 1;
  // What comes under most rows and under the last one heads nothing, though it may read like a date.
  const [closing] = siblings
    .slice(siblings.findLastIndex((row) => row === rows.at(-1)) + 1)
    .filter(isLone)
    .map(markupOf);
  const closers = new Set(siblings.filter((row) => isLone(row) && markupOf(row) === closing));
  if (closers.size < Math.max(2, rows.length / 2)) closers.clear();
  const notes = new Set<string>();
  let at = 0;
  let open: Siblings | undefined;
  for (const row of siblings.slice(start)) {
    if (row === rows[at]) open = records[at++];
    else if (!isEmpty(row)) {
      const isIndented = row.children.length > 1 || rows[at - 1]?.children.some(spansDown);
      const isSecondLine = isIndented && isWideText(outline, row) && !sumsUp(outline, row);
      const isNote =
        (isSecondLine || closers.has(row) || (isLone(row) && !isHeadingLine(outline, row))) &&
        !headings.has(markupOf(row)) &&
        !row.classes.some((name) => NOT_DATA.test(name));
      if (isNote && (isSecondLine || at < rows.length || notes.has(markupOf(row)) || isUsual?.(row))) open?.push(row);
      else open = undefined;
      if (open) notes.add(markupOf(row));
    }
  }
  return records;
}

/** Whether a row has the kinds of value that another has, a figure among them, whatever their markup. It is no second line. */
export function hasLikeValues(outline: Outline, row: Part, other: Part): boolean {
  const kindsOf = ({ children }: Part): string[] =>
    children.flatMap((cell) => {
      const text = joinText(leavesIn(outline, cell).filter(({ tag }) => tag === TEXT));
      return text ? patternOf(text).slice(0, 3) : [];
    });
  const [own, others] = [kindsOf(row), kindsOf(other)];
  const isTelling = own.length > 1 && own.length === others.length && own.some((kind) => kind.includes('9'));
  return isTelling && shareOf(own, (kind, column) => kind === others[column]) > LIKE_CELLS;
}

/** Whether rows are one record's labels and values under the known titles, as a table on its side leaves its last record. */
export function isSheet(outline: Outline, rows: Part[], titles: string[]): rows is Siblings {
  const names = ({ children: [label, value, ...rest] }: Part, at: number): boolean =>
    label !== undefined && value !== undefined && rest.every(isEmpty) && textIn(outline, label) === titles[at];
  return rows.length > 2 && rows.length === titles.length && rows.every(names);
}
