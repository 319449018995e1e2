import { leavesIn, type Outline, type Part, type Run } from '../outline/part.ts';
import { headerOf, stackedHeader } from './grid.ts';

function shapeOf(outline: Outline, row: Part): string {
  return `${row.children.length} ${leavesIn(outline, row).map(({ path, look }) => path + look)}`;
}

/**
 * Whether runs only join table rows that are all made alike, because a value such as a weekday comes round every few
 * rows. Rows that start with labels in turn, and rows under as many rows of headers, do belong together.
 */
export function joinsLikeRows(outline: Outline, [first, second]: Run[]): boolean {
  if (!first || !second || first.length < 2 || first[0].children.length < 2) return false;
  const shape = first[0].tag === 'tr' ? shapeOf(outline, first[0]) : null;
  if (!shape || [...first, ...second].some((row) => row.tag !== 'tr' || shapeOf(outline, row) !== shape)) return false;
  if (headerOf(outline, first[0])) return stackedHeader(outline, first) === null;
  const startOf = (row: Part | undefined): string | undefined => row && outline.leaves[row.from]?.text;
  return first.every((row, index) => startOf(row) !== startOf(second[index]));
}
