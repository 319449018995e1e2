import { patternOf } from '../cues/shape.ts';
import { isHeaderRow, leavesIn, type Outline, type Part, textIn } from '../outline/part.ts';

/** A row is compared with this many others. */
const SAMPLE = 12;
/** Fewer texts may match the columns by chance. */
const FEWEST_COLUMNS = 3;

/**
 * The texts of a row of one wide cell, if they are a record's values, as those of a featured record are: there is one for each
 * column, in the pattern of that column's values. Null for any other row.
 */
export function spreadCells(outline: Outline, row: Part): Part[] | null {
  if (row.children.length !== 1 || row.to - row.from < FEWEST_COLUMNS) return null;
  const texts = leavesIn(outline, row).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const rows = (row.parent?.children ?? [])
    .slice(0, 2 * SAMPLE)
    .filter((other) => other.children.length === texts.length && !isHeaderRow(other));
  const patterns = texts.map(({ text }) => patternOf(text));
  const fits = (pattern: string, column: number): boolean =>
    rows.some(({ children }) => patternOf(textIn(outline, children[column] ?? row)) === pattern);
  // A row that repeats the one above it is a copy or a note.
  const above = row.parent?.children[row.parent.children.indexOf(row) - 1];
  const isNew = !above || texts.some(({ text }) => !textIn(outline, above).includes(text));
  const isTelling = texts.length >= FEWEST_COLUMNS && patterns.some((pattern) => pattern.includes('9'));
  return isTelling && isNew && patterns.every(fits) ? texts : null;
}
