import type { Field, Query } from '../../core/query.ts';
import { quantile } from '../../core/statistics.ts';
import { type Axis, between, knownPositionsOf, positionOf } from '../controls/axis.ts';
import { otherSettingsOf, switchFieldsOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import type { RangeFields } from '../controls/ranges.ts';
import { hasSameFirstPage, isRejected, type Listing } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { windowGuesses } from './guesses.ts';

// The field that says which date or amount a range applies to.

const MOST_WINDOWS = 4;

/** A list with rows under some settings: by the range that they have, by the widest, or by a likely one. */
function* findRows(plan: Plan, axis: Axis, query: Query): Task<Listing | undefined> {
  for (const range of [{}, between(axis, ...axis.domain), ...windowGuesses(plan, axis).slice(0, MOST_WINDOWS)]) {
    const listing = yield* open(plan, { ...query, ...range });
    if (listing.kind === 'results') return listing;
  }
  return undefined;
}

/** Whether a range applies to something other than its column, under some settings: a record's own value then misses it. */
function* leavesColumn(plan: Plan, axis: Axis, query: Query): Task<boolean> {
  const rows = yield* findRows(plan, axis, query);
  const [record] = rows?.values ?? [];
  if (!rows || !record) return false;
  const position = positionOf(axis, record);
  const asked = position ?? quantile(knownPositionsOf(axis, plan.ledger.sample), 0.5) ?? 0;
  const listing = yield* open(plan, { ...query, ...between(axis, asked, asked) });
  // A range that is not read at all changes nothing.
  if (isRejected(listing) || listing.kind === 'too-many' || hasSameFirstPage(listing, rows)) return false;
  return !listing.next && !listing.rows.includes(record.number);
}

function* choosesColumn(plan: Plan, axis: Axis, field: Field, query: Query): Task<boolean> {
  const others = otherSettingsOf(field, query).map((setting) => ({ ...query, [field.name]: setting }));
  for (const other of others) if (isRejected(yield* open(plan, other))) return false;
  // With no column to go by, a range works alike under each setting, whatever they mean.
  for (const other of axis.column ? others : []) if (yield* leavesColumn(plan, axis, other)) return true;
  return false;
}

/** Lets a range be used whatever it applies to: no column then says where its records lie. */
function forgetColumn(plan: Plan, axis: Axis): void {
  axis.landmark ??= quantile(knownPositionsOf(axis, plan.example?.values ?? []), 0.5) ?? null;
  axis.column = null;
}

/**
 * Finds the fields that say what a range applies to, as in "received, decided". A record may lack any of those values,
 * so each setting is to be gone through.
 */
export function* learnWhichDate(plan: Plan, range: RangeFields): Task {
  // The range's column is learned under the example's settings.
  const query = plan.example?.query ?? plan.base;
  const fields = switchFieldsOf(plan).filter(({ name }) => !plan.controls.roles.has(name));
  const axis = fields.length > 0 ? yield* axisOf(plan, range) : null;
  if (!axis) return;
  for (const field of fields) {
    if (!(yield* choosesColumn(plan, axis, field, query))) continue;
    plan.controls.roles.set(field.name, 'partition');
    return forgetColumn(plan, axis);
  }
}
