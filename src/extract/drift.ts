import { evenSample, own, remember } from '../core/collections.ts';
import { type Row, textsOf } from '../core/row.ts';
import { mean, shareOf } from '../core/statistics.ts';
import { shapeOf } from './cues/shape.ts';

/** A known value is kept to this length, which is enough to know it again. */
export const KNOWN_LENGTH = 100;
/** Fewer values than this have no profile to speak of. */
export const MIN_PROFILED = 3;
/** Several values that resemble the known ones less than this are something else. */
export const MIN_RESEMBLANCE = 0.45;
/** This many of a page's values are enough to judge a column by. */
const SAMPLED = 5;
const MAX_KNOWN = 16;
/** Profiles are first taken from a page with this many rows. Until then the layout itself is a guess. */
const MIN_PROFILED_ROWS = 4;
/** A column that this share of the rows fill is one that every design of the site must have. */
const CORE_SHARE = 0.8;
/** Values belong to another column if they look this much more like its values than like their own column's. */
const FOREIGN = 0.35;

/** What a column held on a site's first pages, or in a user's examples. */
export interface ColumnProfile {
  name: string;
  /** Nearly every record has a value. */
  required: boolean;
  known: string[];
}

/** How rows have left their columns' profiles: values have `moved` to other columns, or columns are `renamed`. */
export type Drift = 'moved' | 'renamed';

const shapes = new WeakMap<string[], Set<string>>();

/** How much a value looks like the known ones, from 0 to 1. */
export function resemblance(value: string, known: string[]): number {
  const seen = remember(shapes, known, () => new Set(known.flatMap(shapeOf)));
  return mean(shapeOf(value.slice(0, KNOWN_LENGTH)).map((trait) => Number(seen.has(trait))));
}

export function meanResemblance(values: string[], known: string[]): number {
  return mean(evenSample(values, SAMPLED).map((value) => resemblance(value, known)));
}

/** Whether a page's values for a column could be of the same kind as the known ones. */
export function looksLike(values: string[], known: string[]): boolean {
  return values.length < MIN_PROFILED || meanResemblance(values, known) >= MIN_RESEMBLANCE;
}

/** The first value of each row that has one in a column. */
export function valuesUnder(rows: Row[], column: string): string[] {
  return rows.flatMap((row) => textsOf(own(row, column)).slice(0, 1));
}

function isFilled(rows: Row[], column: string): boolean {
  return rows.some((row) => textsOf(own(row, column)).length > 0);
}

function columnProfileOf(rows: Row[], name: string): ColumnProfile {
  const known = new Set(valuesUnder(rows, name).map((value) => value.slice(0, KNOWN_LENGTH)));
  const required = shareOf(rows, (row) => isFilled([row], name)) >= CORE_SHARE;
  return { name, required, known: evenSample([...known], MAX_KNOWN) };
}

/** The profiles with what a further page's rows add. The same if they add nothing. */
export function widenProfiles(profiles: ColumnProfile[], rows: Row[], columns: string[]): ColumnProfile[] {
  // Discovery may rename its columns as it sees more of them.
  const kept = profiles.every(({ name }) => columns.includes(name)) ? profiles : [];
  if (kept.length === 0 && rows.length < MIN_PROFILED_ROWS) return kept;
  const added = columns.filter((column) => !kept.some(({ name }) => name === column) && isFilled(rows, column));
  if (kept.length === 0) return added.map((name) => columnProfileOf(rows, name));
  const emptied = kept.filter(({ name, required }) => required && !isFilled(rows, name));
  if (added.length + emptied.length === 0) return kept;
  // A column that turns up late is not one that every record has.
  return [...kept, ...added.map((name) => columnProfileOf(rows, name))].map((profile, index) =>
    index >= kept.length || emptied.includes(profile) ? { ...profile, required: false } : profile,
  );
}

/** Whether two columns hold each other's kind of value. One odd column proves nothing: the records may just differ. */
function haveMoved(rows: Row[], profiles: ColumnProfile[]): boolean {
  // A column that has moved has moved in every row, so a few rows tell.
  const sampled = evenSample(rows, MIN_PROFILED);
  const core = profiles.filter(({ required, known }) => required && known.length >= MIN_PROFILED);
  const strangers = core.filter(({ name, known }) => {
    const values = valuesUnder(sampled, name);
    const atHome = meanResemblance(values, known);
    return (
      values.length >= MIN_PROFILED &&
      atHome <= 1 - FOREIGN &&
      core.some((other) => meanResemblance(values, other.known) >= atHome + FOREIGN)
    );
  });
  return strangers.length >= 2;
}

/** Whether a column that was always filled is empty, while one that was never seen has appeared. */
function seemRenamed(rows: Row[], profiles: ColumnProfile[]): boolean {
  const isNew = (column: string): boolean => !profiles.some(({ name }) => name === column);
  return (
    profiles.some(({ name, required }) => required && !isFilled(rows, name)) &&
    Object.keys(rows[0] ?? {}).some((column) => isNew(column) && isFilled(rows, column))
  );
}

/** Checks a page's rows against what their columns held before, however the rows were found. */
export function driftOf(rows: Row[], profiles: ColumnProfile[]): Drift | null {
  if (haveMoved(rows, profiles)) return 'moved';
  return seemRenamed(rows, profiles) ? 'renamed' : null;
}
