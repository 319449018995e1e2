import { shareOf } from '../../core/statistics.ts';
import { wholly } from '../../core/words/match.ts';
import { SUM } from '../../core/words/records.ts';
import { layOut } from '../lists/grid.ts';
import { attributeOf, isHeaderRow, leavesIn, type Outline, type Part, textIn } from '../outline/part.ts';

const NOT_DATA = /pager|pagination|filter|footer|(?:^|[-_])(?:sub|grand)?totals?$/i;
const isTotal = wholly(SUM);

/** Whether a row only repeats the header, in ordinary cells. */
function repeatsHeader(outline: Outline, row: Part, header: string[]): boolean {
  const [first] = row.children;
  if (!first || !header[0]?.startsWith(textIn(outline, first).slice(0, 3))) return false;
  return shareOf(row.children, (cell, column) => textIn(outline, cell) === header[column]) > 0.7;
}

/** Whether a row shows nothing but empty boxes and choices: it filters the table, or adds to it. */
function isBlankForm(outline: Outline, row: Part): boolean {
  const leaves = leavesIn(outline, row);
  if (leaves.some(({ tag }) => tag === '#text' || tag === 'img')) return false;
  // A filter row echoes the query in a box or two; a record in boxes fills most of them.
  return shareOf(leaves, ({ text, tag }) => text !== '' && tag !== 'select') < 0.5;
}

function sumsUp(outline: Outline, row: Part): boolean {
  const [label, ...rest] = leavesIn(outline, row).filter(({ text }) => text);
  return (
    label !== undefined &&
    !label.link &&
    isTotal.test(label.text) &&
    rest.every(({ text }) => /\d/.test(text) && !/\p{L}{4}/u.test(text))
  );
}

/**
 * The rows of a table section that hold records: all that fill its columns. Under a header this is surer than any
 * likeness between rows, since a record with empty cells is still one.
 */
export function dataRows(outline: Outline, section: Part, header: string[]): Part[] {
  if (section.tag === 'tfoot' || section.tag === 'thead') return [];
  const grid = layOut(section.children);
  const rows = section.children.filter((row) => {
    const cells = grid.get(row)?.filter(Boolean).length ?? 0;
    if (cells < Math.max(2, header.length / 2) || row.to === row.from || isHeaderRow(row)) return false;
    const isNamedOtherwise =
      row.classes.some((name) => NOT_DATA.test(name)) || NOT_DATA.test(attributeOf(row, 'id') ?? '');
    return (
      !(isNamedOtherwise && (cells < header.length || row.parent?.children.at(-1) === row)) &&
      !repeatsHeader(outline, row, header) &&
      !isBlankForm(outline, row)
    );
  });
  const last = rows.at(-1);
  return last && rows.length > 1 && sumsUp(outline, last) ? rows.slice(0, -1) : rows;
}
