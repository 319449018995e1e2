import { leavesIn, type Outline, type Part, type Siblings } from '../outline/part.ts';
import { headerOf, stackedHeader } from './grid.ts';

/** The markup of a part's leaves. The classes of a table's rows and cells are left out, as they often only stripe it. */
function shapeOf(outline: Outline, part: Part): string {
  const classOf = (some: Part | null): string => (part.tag === 'tr' ? '' : (some?.classes[0] ?? ''));
  const leaves = leavesIn(outline, part).map(({ path, look, parent }) => `${path}${look}${classOf(parent)}`);
  return `${part.children.length} ${classOf(part)} ${leaves.join()}`;
}

/** Under a header, any cell but the first may be empty or marked up as its value requires. */
function shapeUnderHeader(outline: Outline, { children }: Part): string {
  return `${children.length} ${children[0] ? shapeOf(outline, children[0]) : ''}`;
}

/**
 * Whether runs only join rows that are all made alike, because a value such as a weekday comes round every few rows.
 * Rows that start with labels in turn, and rows under as many rows of headers, do belong together.
 */
export function joinsLikeRows(outline: Outline, [first, second]: Siblings[]): boolean {
  if (!first || !second || first.length < 2 || first[0].children.length < 2) return false;
  const [opener] = first;
  const rows = [...first, ...second];
  if (rows.some(({ tag, children }) => tag !== opener.tag || children.length !== opener.children.length)) return false;
  const isHeaded = opener.tag === 'tr' && headerOf(outline, opener) !== null;
  if (new Set(rows.map((row) => (isHeaded ? shapeUnderHeader : shapeOf)(outline, row))).size > 1) return false;
  if (isHeaded) return stackedHeader(outline, first) === null;
  const startOf = (row: Part | undefined): string | undefined => row && outline.leaves[row.from]?.text;
  return first.every((row, index) => startOf(row) !== startOf(second[index]));
}
