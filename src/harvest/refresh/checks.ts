import { own } from '../../core/collections.ts';
import { counted, figure } from '../../core/describe.ts';
import type { OutputRow } from '../../core/row.ts';
import type { Checks } from '../../recipe/checks.ts';
import type { StoredTable } from '../output/rows.ts';

// A site that is being reloaded, or half broken, may say of half its rows that they are all. Only a person can tell that
// from a real purge, so such a run is held back until one has looked.

/** By default a refresh is held if it removes more than this share of the rows, and at least this many. */
const MOST_REMOVED = { share: 1 / 3, fewest: 10 };
const SHOWN_CHARACTERS = 60;

/** What the checks look at. */
export interface Checked {
  table: StoredTable;
  rows: number;
  /** Null for a first run. `emptied` are the columns that most rows filled, and next to none does now. */
  refresh: { rowsBefore: number; removed: number; emptied: string[] } | null;
}

function removalFault({ rowsBefore, removed }: NonNullable<Checked['refresh']>, most: Checks['mostRemoved']): string[] {
  const seen = `It would remove ${figure(removed)} of the ${counted(rowsBefore, 'row')}`;
  if (most === undefined)
    return removed >= MOST_REMOVED.fewest && removed > MOST_REMOVED.share * rowsBefore ? [`${seen}.`] : [];
  const isOver = typeof most === 'number' ? removed > most : 100 * removed > Number.parseFloat(most) * rowsBefore;
  return isOver ? [`${seen}, and the recipe allows ${most}.`] : [];
}

async function columnFaults(table: StoredTable, { required = [], unique = [] }: Checks): Promise<string[]> {
  const named = [...new Set([...required, ...unique])];
  const tallies = named
    .filter((column) => table.columns.includes(column))
    .map((column) => ({ column, blanks: 0, repeats: 0, example: '', seen: new Set<string>() }));
  const textOf = (row: OutputRow, column: string): string => [own(row, column) ?? []].flat().join('; ');
  for await (const rows of tallies.length > 0 ? table.rows() : []) {
    for (const tally of tallies) {
      for (const text of rows.map((row) => textOf(row, tally.column))) {
        if (text === '') tally.blanks++;
        else if (unique.includes(tally.column) && tally.seen.size === tally.seen.add(text).size) {
          tally.repeats++;
          tally.example ||= text.slice(0, SHOWN_CHARACTERS);
        }
      }
    }
  }
  const missing = named.filter((column) => !table.columns.includes(column));
  return [
    ...missing.map(
      (column) => `The recipe checks the column ${column}, but the table has ${table.columns.join(', ')}.`,
    ),
    ...tallies.flatMap(({ column, blanks, repeats, example }) => [
      ...(blanks > 0 && required.includes(column)
        ? [`The required column ${column} is empty in ${counted(blanks, 'row')}.`]
        : []),
      ...(repeats > 0
        ? [`The unique column ${column} repeats in ${counted(repeats, 'row')}, as with "${example}".`]
        : []),
    ]),
  ];
}

/** What was seen that holds a run back, as sentences. Null if it passes. */
export async function failedChecks({ table, rows, refresh }: Checked, checks: Checks): Promise<string | null> {
  const { leastRows = 0, mostRemoved } = checks;
  const faults = [
    ...(refresh ? removalFault(refresh, mostRemoved) : []),
    ...(refresh?.emptied ?? []).map((column) => `It would empty the column ${column}, which most rows filled.`),
    ...(rows < leastRows
      ? [`It has ${counted(rows, 'row')}, and the recipe asks for at least ${figure(leastRows)}.`]
      : []),
    ...(await columnFaults(table, checks)),
  ];
  return faults.join(' ') || null;
}
