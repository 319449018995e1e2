import type { Page } from '../../html/page.ts';
import {
  blankLayout,
  blankLayoutFor,
  findRecordsBy,
  inTableNames,
  type LayoutEvidence,
  type LayoutRows,
  markupPageOf,
  valuesIn,
} from '../apply/layout.ts';
import { type ColumnProfile, driftOf } from '../drift.ts';
import { matchProfiles } from '../match-columns.ts';
import type { Layout } from '../template.ts';

/** A changed document, read afresh. */
export interface Rediscovered {
  /** Its rows by a new layout, in the earlier column names as far as those were found. Null if it shows no records. */
  rows: LayoutRows | null;
  /** The columns that every record had, and that were not found with certainty. All of them if none was. */
  lost: string[];
}

export const REDESIGNED = 'The site has changed the design of its results';

/** Discovers the records of a changed document as if it were the first, and finds the known columns among theirs. */
export function rediscover(
  { layouts, profiles }: { layouts: Layout[]; profiles: ColumnProfile[] },
  page: Page,
  evidence: LayoutEvidence,
): Rediscovered {
  const envelope = layouts.find((layout) => layout.json && markupPageOf(layout, page));
  const blank = envelope ? blankLayout(envelope.json) : blankLayoutFor(page);
  const found = blank && findRecordsBy(blank, page, { ...evidence, hasResults: true });
  const names = profiles.map(({ name }) => name);
  if (!found || found.sightings.length === 0) return { rows: null, lost: names };
  const rows = valuesIn(found.sightings);
  const isJsonAgain = layouts.length > 0 && [blank, ...layouts].every(({ records }) => records.kind === 'items');
  // What a site still calls by the same key is the same, whatever it now holds.
  const kept = isJsonAgain ? (layouts[0]?.names.filter(([own]) => found.columns.includes(own)) ?? []) : [];
  const open = profiles.filter((profile) => !kept.some(([, name]) => name === profile.name));
  const others = rows.map((row) =>
    Object.fromEntries(Object.entries(row).filter(([key]) => !kept.some(([own]) => own === key))),
  );
  const byName = isJsonAgain || driftOf(rows, profiles) !== 'moved';
  const matches = new Map([...matchProfiles(open, others, { byLooks: !isJsonAgain, byName }), ...kept]);
  const matched = new Set(found.columns.map((column) => matches.get(column)));
  const lost = profiles.filter(({ name, required }) => required && !matched.has(name)).map(({ name }) => name);
  return {
    rows: inTableNames(found, blank, layouts, matches),
    lost: lost.length > 0 || names.some((name) => matched.has(name)) ? lost : names,
  };
}
