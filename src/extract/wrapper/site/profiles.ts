import { evenSample, own } from '../../../core/collections.ts';
import { type Row, textsOf } from '../../../core/row.ts';
import { shareOf } from '../../../core/statistics.ts';
import { KNOWN_LENGTH, MIN_PROFILED, meanResemblance } from '../../apply/profile.ts';

const MAX_KNOWN = 16;
/** A column that this share of the rows fill is one that every design of the site must have. */
const CORE_SHARE = 0.8;
/** Values belong to another column if they look this much more like its values than like their own column's. */
const FOREIGN = 0.35;
/** Few values are checked on each page, since a column that has moved has moved in every row. */
const CHECKED = 3;

/** What a column held on a site's first pages. */
export interface Profile {
  name: string;
  core: boolean;
  known: string[];
}

export function valuesUnder(rows: Row[], column: string): string[] {
  return rows.flatMap((row) => textsOf(own(row, column)).slice(0, 1));
}

export function profilesOf(rows: Row[], columns: string[]): Profile[] {
  return columns.map((name) => {
    const known = new Set(valuesUnder(rows, name).map((value) => value.slice(0, KNOWN_LENGTH)));
    return {
      name,
      core: shareOf(rows, (row) => textsOf(own(row, name)).length > 0) >= CORE_SHARE,
      known: evenSample([...known], MAX_KNOWN),
    };
  });
}

/** Whether two columns hold each other's kind of value. One odd column proves nothing: the records may just differ. */
export function haveChangedPlaces(rows: Row[], profiles: Profile[]): boolean {
  const sampled = evenSample(rows, CHECKED);
  const core = profiles.filter(({ core, known }) => core && known.length >= MIN_PROFILED);
  const strangers = core.filter(({ name, known }) => {
    const values = valuesUnder(sampled, name);
    const atHome = meanResemblance(values, known);
    return (
      values.length >= CHECKED &&
      atHome <= 1 - FOREIGN &&
      core.some((other) => meanResemblance(values, other.known) >= atHome + FOREIGN)
    );
  });
  return strangers.length >= 2;
}

/** Whether a column that was always filled is empty, while one that was never seen has appeared. */
export function seemRenamed(rows: Row[], profiles: Profile[]): boolean {
  const isFilled = (column: string): boolean => rows.some((row) => textsOf(own(row, column)).length > 0);
  const isNew = (column: string): boolean => !profiles.some(({ name, known }) => name === column && known.length > 0);
  return (
    profiles.some(({ name, core }) => core && !isFilled(name)) &&
    Object.keys(rows[0] ?? {}).some((column) => isNew(column) && isFilled(column))
  );
}
