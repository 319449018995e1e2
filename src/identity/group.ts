import type { Row } from '../core/row.ts';
import { createAnchorIndex, filingOf } from './anchor-index.ts';
import { mergeCandidates } from './merge.ts';
import { anchorsOf, type Candidate, identifyingLink, type IdentityRule, isSameRecord } from './rule.ts';

/** A record, merged from its sightings. */
export interface MergedRecord extends Candidate {
  /** Counted from 0, in order of first sighting. */
  number: number;
  /** The page that first showed it, and its place there, from 0. */
  page: number;
  place: number;
  /** The columns that a user chose to see. They have no say in which sightings are one record. */
  taught?: Row;
}

/** What one page's sightings did to the records. */
export interface Grouping {
  /** The record that each sighting is. */
  numbers: number[];
  added: MergedRecord[];
  changed: MergedRecord[];
  /** Earlier pages with a record that shares an anchor with a sighting here, yet differs: evidence about the rule. */
  nearMisses: number[];
}

export interface PageOfRows {
  id: number;
  rows: Row[];
  taught?: (Row | undefined)[];
  detail: boolean;
}

export type RecordLoader = (numbers: number[]) => Promise<MergedRecord[]>;

/** Sorts sightings into records under one rule. It keeps only an index, and loads the records that it must compare. */
export interface Grouper {
  readonly count: number;
  /** Takes note of a record that is stored already. */
  remember(record: MergedRecord): void;
  group(page: PageOfRows, load: RecordLoader): Promise<Grouping>;
}

/** A page with this many rows, and nothing in a column, does not show that column at all. */
const ROWS_TO_SHOW_A_COLUMN = 3;

export function candidatesOf({ rows, detail }: PageOfRows): Candidate[] {
  const [first] = rows;
  const unshown =
    first && rows.length >= ROWS_TO_SHOW_A_COLUMN
      ? Object.keys(first).filter((column) => rows.every((row) => row[column] === null))
      : [];
  const shown = (row: Row): Row => Object.fromEntries(Object.entries(row).filter(([name]) => !unshown.includes(name)));
  return rows.map((row) => ({ values: unshown.length > 0 ? shown(row) : row, detail }));
}

export function createGrouper(rule: IdentityRule): Grouper {
  const index = createAnchorIndex();
  let count = 0;

  function remember(record: MergedRecord, anchors = filingOf(index, rule, record.values).filed): void {
    for (const anchor of anchors) index.add(anchor, record.number);
    count = Math.max(count, record.number + 1);
  }

  async function group(page: PageOfRows, load: RecordLoader): Promise<Grouping> {
    const sightings = candidatesOf(page).map((seen) => ({ seen, filing: filingOf(index, rule, seen.values) }));
    const wanted = [...new Set(sightings.flatMap(({ filing }) => index.find(filing.sought)))];
    const records = new Map((wanted.length > 0 ? await load(wanted) : []).map((record) => [record.number, record]));
    const firstNew = count;
    const onPage = new Set<number>();
    const touched = new Map<number, MergedRecord>();
    const nearMisses = new Set<number>();

    const numbers = sightings.map(({ seen, filing: { sought, filed } }, place) => {
      // With no link to say otherwise, rows that one page shows apart are different records.
      const linked = identifyingLink(rule, seen.values) !== '';
      const candidates = index
        .find(sought)
        .filter((number) => linked || !onPage.has(number))
        .flatMap((number) => records.get(number) ?? []);
      const known = candidates.find((record) => isSameRecord(rule, record, seen));
      // The index also finds records that share only a hash.
      const near =
        !known && candidates.find(({ values }) => anchorsOf(rule, values).some((one) => sought.includes(one)));
      if (near) nearMisses.add(near.page);

      const record: MergedRecord = known
        ? { ...known, ...mergeCandidates(known, seen) }
        : { values: seen.values, detail: seen.detail, number: count, page: page.id, place };
      const taught = page.taught?.[place];
      if (taught) {
        const before = { values: known?.taught ?? {}, detail: known?.detail ?? seen.detail };
        record.taught = mergeCandidates(before, { ...seen, values: taught }).values;
      }
      if (!known || JSON.stringify(known) !== JSON.stringify(record)) {
        records.set(record.number, record);
        touched.set(record.number, record);
        remember(record, filed);
      }
      onPage.add(record.number);
      return record.number;
    });

    const all = [...touched.values()];
    return {
      numbers,
      added: all.filter((record) => record.number >= firstNew),
      changed: all.filter((record) => record.number < firstNew),
      nearMisses: [...nearMisses],
    };
  }

  return {
    get count() {
      return count;
    },
    remember,
    group,
  };
}
