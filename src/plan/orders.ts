import { interleaved } from '../core/collections.ts';
import type { Field, Query } from '../core/query.ts';
import { LEAST_OVERLAP, meetInTheMiddle } from '../coverage/lists.ts';
import { fieldsWithRole, otherSettingsOf } from './controls/fields.ts';
import { mightBeCap, refute, standingOf } from './evidence/limits.ts';
import { exactTotalOf, hasSameFirstPage, type Listing, missingFrom } from './evidence/listing.ts';
import { RecordSet } from './evidence/records.ts';
import { addListing, conclude, recordsInSlice, type Slice } from './evidence/slice.ts';
import { keywordBoxesOf } from './proof/spot-checks.ts';
import { askFields, endsAlike, open, readToEnd } from './reading.ts';
import type { Plan, Task } from './state.ts';

/** Six columns in two directions each, for two selects. */
const MOST_ORDERS = 24;
/** The orders that are read through to fill the holes in an unstable list, or peeked at to test a cap. */
const FEW_ORDERS = 4;

/** The other ways to order a query's records: each setting alone, then in pairs, as with a column and a direction. */
function ordersOf(plan: Plan, fields: Field[], query: Query): Query[] {
  const [first = [], second = [], ...others] = fieldsWithRole(plan, fields, 'order').map((field) =>
    otherSettingsOf(field, query).map((setting): Query => ({ [field.name]: setting })),
  );
  const pairs = first
    .slice(0, MOST_ORDERS)
    .flatMap((one) => second.slice(0, MOST_ORDERS).map((other) => ({ ...one, ...other })));
  return [...interleaved([first, second, ...others]), ...pairs]
    .slice(0, MOST_ORDERS)
    .map((order) => ({ ...query, ...order }));
}

/** The source may have learned of sort links since the form was read, so it is asked again. */
function* ordersOfSlice(plan: Plan, slice: Slice): Task<Query[]> {
  return ordersOf(plan, yield* askFields(plan, slice.query), slice.query);
}

function hasSameRecords(left: Listing, right: Listing): boolean {
  return left.distinct === right.distinct && addListing(new RecordSet(), left).hasAll(right.rows);
}

/** Whether some other order starts with the very rows that a list ends with. Anything cut off would come before them. */
export function* isMirrored(plan: Plan, slice: Slice, listing: Listing): Task<boolean> {
  const lastRows = listing.rows.slice(-LEAST_OVERLAP);
  const held = addListing(new RecordSet(), listing);
  for (const query of (yield* ordersOfSlice(plan, slice)).slice(0, 2 * FEW_ORDERS)) {
    const view = yield* open(plan, query);
    const startsAtEnd = new RecordSet(view.rows.slice(0, 2 * LEAST_OVERLAP)).hasAll(lastRows);
    if (startsAtEnd && listing.rows.length > 3 * LEAST_OVERLAP) return held.hasAll(view.rows);
  }
  return false;
}

/** Whether a list, read through in some other order, has the very same records. */
export function* isSameInOtherOrder(plan: Plan, slice: Slice, listing: Listing): Task<boolean> {
  for (const query of (yield* ordersOfSlice(plan, slice)).slice(0, FEW_ORDERS)) {
    const view = yield* open(plan, query);
    if (view.kind !== 'results' || hasSameFirstPage(listing, view)) continue;
    yield* readToEnd(plan, view);
    slice.views.push(view);
    return hasSameRecords(listing, view);
  }
  return false;
}

/** Reads a slice that cannot be divided as far as the site allows, in every order that it offers. */
export function* drain(plan: Plan, slice: Slice): Task {
  const { listing } = slice;
  slice.drained = true;
  if (listing?.kind !== 'results') return;
  const held = recordsInSlice(slice);
  const isWanted = (read: Listing) => (): boolean => {
    held.addAll(read.rows.slice(read.pages.at(-2)?.end ?? 0));
    return held.size !== exactTotalOf(listing);
  };
  yield* readToEnd(plan, listing, isWanted(listing));
  const read = [listing];
  for (const query of yield* ordersOfSlice(plan, slice)) {
    if (!isWanted(listing)()) return;
    const before = held.size;
    const view = yield* open(plan, query);
    slice.views.push(view);
    if (!view.next && hasSameRecords(listing, view)) return;
    if (read.some((other) => hasSameFirstPage(other, view))) continue;
    // Where words can find the rest, an order that starts among known records is not worth reading on.
    const isStale = (): boolean =>
      keywordBoxesOf(slice).length > 0 &&
      exactTotalOf(listing) !== null &&
      view.pages.length > 1 &&
      held.size === before;
    yield* readToEnd(plan, view, () => isWanted(view)() && !isStale());
    addListing(held, view);
    view.values = [];
    // The same records in another order: the site cuts before it sorts, if it cuts at all.
    if (hasSameRecords(listing, view)) return;
    const opposite = read.find((other) => !other.loss && !view.loss && meetInTheMiddle(other.rows, view.rows));
    if (opposite && exactTotalOf(listing) === null) {
      slice.ends = [opposite, view];
      return conclude(slice, 'both ends');
    }
    read.push(view);
  }
}

/** Looks for the records that an unstable order has hidden in other orders, until the list's count is made up. */
export function* fillFromOtherOrders(plan: Plan, slice: Slice, listing: Listing): Task {
  if (listing.pages.length < 2) return;
  const seen = addListing(new RecordSet(), listing);
  const orders = missingFrom(listing) > 0 ? yield* ordersOfSlice(plan, slice) : [];
  for (const query of orders.slice(0, FEW_ORDERS)) {
    if (missingFrom(listing) <= 0) return;
    const view = yield* open(plan, query);
    const isStillShort = (): boolean => {
      for (const number of view.rows.slice(view.pages.at(-2)?.end ?? 0)) {
        if (seen.add(number)) listing.strays.push(number);
      }
      listing.distinct = seen.size;
      // Without a total the list may have a cap, and what another order shows beyond it would make up the count.
      return missingFrom(listing) > 0;
    };
    if (exactTotalOf(listing) === null && listing.rows.length >= plan.limits.longest) {
      yield* readToEnd(plan, view);
      if (standingOf(plan.limits, view) === 'whole' && view.rows.length === listing.rows.length) {
        slice.views.push(listing);
        slice.listing = view;
        return;
      }
      slice.views.push(view);
    } else yield* readToEnd(plan, view, isStillShort);
  }
}

/**
 * Looks at the start of a few other orders of a slice that seems to be done. A new record there means a cap or,
 * if the lists differ in length, that the field is no order at all. True if one turned up.
 */
export function* peekAtOrders(plan: Plan, slice: Slice): Task<boolean> {
  const { listing } = slice;
  if (listing?.kind !== 'results') return false;
  const held = recordsInSlice(slice);
  const changedBy = (query: Query): string[] => Object.keys(query).filter((name) => query[name] !== slice.query[name]);
  const isUnworded = (query: Query): boolean =>
    slice.fields.some(({ name, hint }) => hint !== 'sort' && changedBy(query).includes(name));
  const orders = yield* ordersOfSlice(plan, slice);
  const hasTotal = exactTotalOf(listing) !== null;
  const doubtful = orders.filter(
    (order, index) => index < (hasTotal ? 2 : FEW_ORDERS) || (isUnworded(order) && changedBy(order).length === 1),
  );
  let isEndCompared = false;
  for (const query of doubtful.slice(0, hasTotal ? FEW_ORDERS : MOST_ORDERS)) {
    const view = yield* open(plan, query);
    // What begins with the very same rows sorts nothing. It may be a term or a tariff, in which some later rows differ.
    if (!isEndCompared && isUnworded(query) && hasSameFirstPage(view, listing) && slice.splits.length === 0) {
      isEndCompared = true;
      if (!(yield* endsAlike(plan, view, listing))) yield* readToEnd(plan, view);
    }
    if (held.hasAll(view.rows)) continue;
    yield* readToEnd(plan, view);
    const isCut = view.rows.length === listing.rows.length && slice.splits.length === 0;
    // A total that is no likely cap is believed, rather than that a field with no such wording only sorts.
    const isCounted = exactTotalOf(listing) !== null && !mightBeCap(plan.limits, listing.rows.length);
    if (isCut && !(isCounted && isUnworded(query))) refute(plan.limits, listing);
    // A field whose wording says nothing of order may yet have two choices of one size.
    if (!isCut || isUnworded(query)) for (const name of changedBy(query)) plan.controls.roles.set(name, 'partition');
    slice.views.push(view);
    return true;
  }
  return false;
}
