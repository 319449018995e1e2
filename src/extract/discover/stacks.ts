import { shareOf } from '../../core/statistics.ts';
import { childrenOf, type Element, isElement } from '../../html/tree.ts';
import { isHidden } from '../../html/text.ts';
import { headsRow, stackedHeader } from '../lists/grid.ts';
import {
  attributeOf,
  createPart,
  isHeaderRow,
  type Outline,
  type Part,
  type Siblings,
  textIn,
} from '../outline/part.ts';

// A table may give each record two or three rows of the same cells, under a header of as many. A header of two tiers
// over plain rows looks the same, so the rows must show that they come in turns.

const HEIGHTS = [3, 2];
const SAMPLE = 30;
/** In this share of the records, a column's lines must differ in the same way. */
const MOSTLY = 0.7;

/** A table section as records of several rows, and the titles of their cells, row after row. */
export interface Stacks {
  titles: string[];
  records: Siblings[];
}

/** The rows from one on that have as many cells. A blank one, which the outline lacks, keeps its turn. */
function linesFrom(first: Part): Part[] {
  const { parent, children: cells, node: start } = first;
  const parts = new Map(parent?.children.map((row) => [row.node, row]));
  const elements = parent?.node ? childrenOf(parent.node).filter(isElement) : [];
  const isLine = (row: Element): boolean =>
    row.childNodes.filter(isElement).length === cells.length && (parts.has(row) || !isHidden(row));
  let end = first.from;
  return elements
    .slice(elements.findIndex((element) => element === start))
    .filter(isLine)
    .map((element) => {
      const row = parts.get(element) ?? createPart('tr', element, parent, end);
      if (!parts.has(element)) row.children = cells.map(() => createPart('td', null, row, end));
      end = row.to;
      return row;
    });
}

/** The section's rows in stacks as high as its header, if that has several rows with the same cells as theirs. */
export function stacksIn(outline: Outline, { children: rows }: Part): Stacks | null {
  const top = rows.slice(0, 2 * Math.max(...HEIGHTS));
  const heads = (row: Part, at: number): boolean =>
    isHeaderRow(row) || top.slice(at + 1).some((below) => headsRow(outline, row, below));
  const first = top.find((row, at) => row.children.length > 1 && !heads(row, at));
  const height =
    first && HEIGHTS.find((count) => stackedHeader(outline, [first, ...Array<Part>(count - 1).fill(first)]));
  if (!first || !height) return null;
  const lines = linesFrom(first).filter((row) => !isHeaderRow(row));
  const records = lines.flatMap((row, at): Siblings[] =>
    at % height === 0 ? [[row, ...lines.slice(at + 1, at + height)]] : [],
  );
  const titles = records[0]?.length === height && stackedHeader(outline, records[0]);
  if (!titles) return null;
  const repeatsHeader = ([{ children }]: Siblings): boolean =>
    children.every((cell, column) => textIn(outline, cell) === titles[column]);
  return { titles, records: records.filter((record) => !repeatsHeader(record)) };
}

/** Whether the first and second rows of stacks hold other kinds of value, or the stacks are striped and not their rows. */
export function linesDiffer(outline: Outline, stacks: Siblings[]): boolean {
  const records = stacks.slice(0, SAMPLE);
  const kindOf = (cell: Part | undefined): string =>
    cell && cell.to > cell.from
      ? `${/\d/.test(textIn(outline, cell))} ${outline.leaves[cell.from]?.link !== null}`
      : '';
  const differing = (records[0]?.[0].children ?? []).filter((_cell, column) => {
    const pairs = records
      .map((rows) => rows.map(({ children }) => kindOf(children[column])))
      .filter((kinds) => kinds.every(Boolean));
    const [usual = []] = pairs.filter((kinds) => new Set(kinds).size > 1);
    return pairs.length * 2 > records.length && shareOf(pairs, (kinds) => kinds.join() === usual.join()) >= MOSTLY;
  });
  const stripeOf = (row: Part): string => ['class', 'bgcolor', 'style'].map((name) => attributeOf(row, name)).join();
  const isStriped = records.every(
    (rows, at) =>
      new Set(rows.map(stripeOf)).size === 1 &&
      (at === 0 || stripeOf(rows[0]) !== stripeOf(records[at - 1]?.[0] ?? rows[0])),
  );
  return records.length > 1 ? differing.length > 0 || isStriped : differing.length > 1;
}
