import { groupBy } from '../../core/collections.ts';
import { meanResemblance } from '../drift.ts';
import { headerOf, headsRow } from '../lists/grid.ts';
import { linesIn } from '../lists/heading-lines.ts';
import { sharedTitles } from '../lists/same-title.ts';
import { isControl } from '../outline/controls.ts';
import {
  ancestorsOf,
  isEmpty,
  isHeaderRow,
  leavesIn,
  type Outline,
  type Part,
  rowsOf,
  type Siblings,
  textIn,
} from '../outline/part.ts';

// One list is often several tables, pasted into a page at different times. Each of them is either read or named.

/** Two tables have one header if they share so many titles, and each has no more than so many of its own. */
const FEWEST_TITLES = 3;
const MOST_OWN_TITLES = 1;
/** Tables are siblings within the box that is so many levels above the list's. */
const REACH = 3;
const APART_TAGS = new Set(['nav', 'aside', 'header', 'footer', 'dialog']);
/** Tables hold like values when this share of the columns of each resemble one of the other's so closely. */
const LIKE_COLUMNS = 0.75;
const LIKE_VALUES = 0.8;
const FEWEST_COLUMNS = 3;
const SAMPLE = 30;

function tablesOf(records: Siblings[]): Part[] {
  const tables = records.map(([{ tag, parent }]) => (tag === 'tr' ? parent?.parent : null));
  return [...new Set(tables)].flatMap((table) => table ?? []);
}

/** The tables near those of some records, which neither hold those nor lie in them, with no form between. */
function tablesBeside(outline: Outline, own: Part[]): Part[] {
  const [first, last] = [own[0], own.at(-1)];
  if (!first || !last) return [];
  const tablesIn = (part: Part): Part[] => {
    if (own.includes(part) || !part.block) return [];
    const holdsOwn = own.some(({ from, to }) => part.from <= from && to <= part.to);
    if (!holdsOwn && APART_TAGS.has(part.tag)) return [];
    return part.tag === 'table' && !holdsOwn ? [part] : part.children.flatMap(tablesIn);
  };
  const isParted = ({ from, to }: Part): boolean =>
    leavesIn(outline, from < first.from ? { from: to, to: first.from } : { from: last.to, to: from }).some(({ tag }) =>
      isControl(tag),
    );
  const boxes = ancestorsOf(first).slice(0, REACH);
  const box = boxes.findLast(({ to }) => to >= last.to) ?? ancestorsOf(first).find(({ to }) => to >= last.to);
  return tablesIn(box ?? first).filter((table) => !isParted(table));
}

function valueRowsOf(outline: Outline, table: Part): Part[] {
  const rows = rowsOf(table).filter((row) => row.children.length > 1 && !isEmpty(row) && !isHeaderRow(row));
  const [top, second] = rows;
  return top && second && headsRow(outline, top, second) ? rows.slice(1) : rows;
}

/** A table with the boxes that hold nothing else, such as one that lets it scroll. */
function withWrappers(table: Part): Part {
  return table.parent?.children.length === 1 ? withWrappers(table.parent) : table;
}

/** The sections of the tables that stand in line with the records' own under the same header, however they are wrapped. */
export function sectionsInLine(outline: Outline, records: Siblings[], header: string[]): Part[] {
  const own = tablesOf(records);
  const boxes = new Set(own.map((table) => withWrappers(table).parent));
  const hasHeader = (table: Part): boolean => {
    const [first] = valueRowsOf(outline, table);
    const titles = (first && headerOf(outline, first)?.filter(Boolean)) ?? [];
    const fewer = Math.min(titles.length, header.filter(Boolean).length);
    return sharedTitles(titles, header) >= Math.max(FEWEST_TITLES, fewer - MOST_OWN_TITLES);
  };
  return tablesBeside(outline, own)
    .filter((table) => boxes.has(withWrappers(table).parent) && hasHeader(table))
    .flatMap(({ children }) => children.filter(({ tag }) => tag === 'tbody'));
}

/** The texts of each column that has any, in the first rows. */
function columnsOf(outline: Outline, rows: Part[]): string[][] {
  const sample = rows.slice(0, SAMPLE);
  return (sample[0]?.children ?? [])
    .map((_cell, column) => sample.map(({ children }) => (children[column] ? textIn(outline, children[column]) : '')))
    .map((texts) => texts.filter(Boolean))
    .filter(({ length }) => length > 0);
}

/** Whether two tables hold the same kinds of value in any order. Words alone look alike in any two, so it takes a figure. */
function holdLikeValues(columns: string[][], known: string[][]): boolean {
  const free = new Set(known);
  const matched = columns.filter((texts) => {
    const match = [...free].find((others) => meanResemblance(texts, others) >= LIKE_VALUES);
    return match !== undefined && free.delete(match);
  });
  return (
    matched.length >= Math.max(FEWEST_COLUMNS, LIKE_COLUMNS * Math.max(columns.length, known.length)) &&
    matched.some(([text = '']) => /\d/.test(text))
  );
}

/** A table that is not read. */
export interface TableLeft {
  /** The line above it or, with none, its first row. */
  name: string;
  rows: Siblings[];
}

/** The tables beside the records' own that have their header or values like theirs, and rows that are not among them. */
export function tablesLeft(outline: Outline, records: Siblings[]): TableLeft[] {
  const own = tablesOf(records);
  const others = tablesBeside(outline, own);
  if (others.length === 0) return [];
  const rows = records.map(([row]) => row);
  const known = [...groupBy(rows, ({ parent }) => parent).values()].map((some) => columnsOf(outline, some));
  const header = (rows[0] && headerOf(outline, rows[0])) ?? [];
  const read = new Set(rows.map((row) => textIn(outline, row)));
  return others.flatMap((table) => {
    const all = valueRowsOf(outline, table);
    const left = all.filter((row) => !read.has(textIn(outline, row)));
    if (!all[0] || !left[0]) return [];
    const columns = columnsOf(outline, all);
    const isLike =
      sharedTitles(headerOf(outline, all[0]) ?? [], header) >= Math.max(FEWEST_TITLES, LIKE_COLUMNS * header.length) ||
      (left.length > 1 && known.some((some) => holdLikeValues(columns, some)));
    if (!isLike) return [];
    const above = linesIn(outline, { from: Math.max(0, table.from - 2), to: rowsOf(table)[0]?.from ?? table.from });
    const name = above.findLast(({ isMarked }) => isMarked)?.text ?? textIn(outline, left[0]);
    return { name, rows: left.map((row): Siblings => [row]) };
  });
}
