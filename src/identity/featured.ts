import { groupBy } from '../core/collections.ts';
import { type Row, textsOf } from '../core/row.ts';
import { shareOf } from '../core/statistics.ts';
import type { EvidencePage } from './features.ts';

// A box such as "Closing soon" repeats some records of the list under a heading of its own. Its rows differ from theirs
// in that heading and perhaps in a badge, which say where a row stands and not which record it is.

const textIn = (row: Row | undefined, column: string): string => textsOf(row?.[column]).join('\n');

/** The heading of such a box, and the columns in which its rows differ from the same records' rows in the list. */
export interface FeaturedBox {
  heading: string;
  columns: string[];
}

const headingColumnsOf = (row: Row = {}): string[] => Object.keys(row).filter((name) => /^group(?:_|$)/.test(name));

/** The columns that set a box apart, if this column holds its heading: one value in a reading's first rows, another in the rest. */
function columnsOfBox(pages: EvidencePage[], column: string): string[] {
  const rows = pages.flatMap((page) => page.rows);
  const [box = [], list = [], third] = groupBy(rows, (row) => textIn(row, column)).values();
  if (third || box.length >= list.length) return [];
  const boxed = new Set(box);
  const leads = ({ rows: shown }: EvidencePage): boolean =>
    shown.every((row, place) => !boxed.has(row) || boxed.has(shown[place - 1] ?? row));
  if (!pages.every(leads)) return [];
  const columns = Object.keys(box[0] ?? {});
  const own = columns.filter(
    (name) => name === column || (box.some((row) => textIn(row, name)) && !list.some((row) => textIn(row, name))),
  );
  const listed = groupBy(list, (row) => textIn(row, 'url'));
  const twinsOf = (row: Row): Row[] => (row.url ? (listed.get(textIn(row, 'url')) ?? []) : []);
  const isRepeat = (row: Row): boolean =>
    twinsOf(row).some((twin) =>
      columns.every((name) => own.includes(name) || textIn(row, name) === textIn(twin, name)),
    );
  // A first group that is the same on a further page is no part of the list, however few of its records were met again.
  const comesAgain = new Set(box.map((row) => textIn(row, 'url'))).size * 2 <= box.length;
  const repeated = shareOf(box, isRepeat);
  return repeated > (comesAgain ? 0 : 0.5) ? own : [];
}

export function findFeaturedBox(pages: EvidencePage[]): FeaturedBox | null {
  for (const reading of groupBy(pages, (page) => page.reading).values()) {
    const first = reading[0]?.rows[0];
    for (const column of headingColumnsOf(first)) {
      const [heading, columns] = [textIn(first, column), columnsOfBox(reading, column)];
      if (columns.length > 0) return { heading, columns };
    }
  }
  return null;
}

/** The places of a page's rows that stand under a box's heading. */
export function featuredPlaces(heading: string, rows: Row[]): number[] {
  const columns = headingColumnsOf(rows[0]);
  return rows.flatMap((row, place) => (columns.some((column) => textIn(row, column) === heading) ? place : []));
}
