import { type Row, type Value } from '../../core/row.ts';
import { isDitto } from '../outline/dittos.ts';
import { ScopePrefix } from './field.ts';
import type { PlannedColumn } from './plan.ts';
import type { Alignment } from './slots.ts';

/** The columns of a row's blank first cells, where the list leaves so many blank to repeat the row above. */
function blankColumns({ indents, scopes }: Alignment, columns: PlannedColumn[], row: Row): string[] {
  for (const indent of indents.toSorted((left, right) => right - left)) {
    const own = Array.from({ length: indent }, (_, at) => scopes[at] ?? `${ScopePrefix.cell}${at + 1}`);
    const names = columns.filter(({ slot }) => own.includes(slot.scope)).map(({ name }) => name);
    if (names.every((name) => row[name] === null)) return names;
  }
  return [];
}

const isMark = (value: Value | undefined): boolean => typeof value === 'string' && isDitto(value);

/** The columns of a row's ditto marks, with those of the link and the further values that such a cell may have. */
function dittoColumns(columns: PlannedColumn[], row: Row): string[] {
  // After a label, "as above" speaks of the line above in the same record.
  const marked = columns.filter(
    ({ name, slot }) =>
      isMark(row[name]) && !slot.scope.startsWith(ScopePrefix.label) && !slot.scope.startsWith(ScopePrefix.unseen),
  );
  const isOfMarked = ({ slot }: PlannedColumn): boolean =>
    marked.some((mark) => mark.slot === slot || (slot.scope !== ScopePrefix.rest && mark.slot.scope === slot.scope));
  return columns
    .filter((column) => marked.includes(column) || (row[column.name] === null && isOfMarked(column)))
    .map(({ name }) => name);
}

/**
 * Takes a page's rows in turn, and gives the columns that each leaves to the page before: by standing above the first
 * heading, or by ditto marks and blanks that reach up to the top. Those under a value of this page are filled in.
 */
export function createCarrier(alignment: Alignment, columns: PlannedColumn[]): (row: Row) => string[] {
  let headings = columns.filter(({ slot }) => slot.scope.startsWith(ScopePrefix.heading)).map(({ name }) => name);
  let open = columns.map(({ name }) => name);
  let above: Row | undefined;
  return (row) => {
    // A heading ends the group that ran over from the page before, and the groups within that.
    const headed = headings.findIndex((name) => row[name] !== null);
    if (headed >= 0) headings = headings.slice(0, headed);
    const repeated = [...blankColumns(alignment, columns, row), ...dittoColumns(columns, row)];
    open = open.filter((name) => repeated.includes(name));
    for (const name of repeated) if (!open.includes(name)) row[name] = above?.[name] ?? null;
    above = row;
    return [...headings, ...open];
  };
}
