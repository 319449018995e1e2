import { keepsWithin } from '../controls/axis-by-column.ts';
import { type Axis, between, positionsOf, trendOf } from '../controls/axis.ts';
import { standingOf } from '../evidence/limits.ts';
import { addListing } from '../evidence/slice.ts';
import { readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import type { Splitter, SplitVisitor } from './carver.ts';

function* splitByLastValue(plan: Plan, axis: Axis, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  const direction = axis.from.length > 0 ? 1 : -1;
  const [first, last] = axis.domain;
  split.followsOrder = true;
  let previous: number | undefined;
  for (let listing = slice.listing; listing && trendOf(axis, listing.values) === direction; ) {
    yield* readToEnd(plan, listing);
    const [position] = positionsOf(axis, listing.last ? [listing.last] : []);
    const isSound = listing.loss === null && listing.distinct + listing.twins === listing.rows.length;
    if (position === undefined || position === previous || !isSound || trendOf(axis, listing.values) !== direction)
      break;
    split.windows.push(listing);
    addListing(visitor.found, listing);
    listing.values = [];
    previous = position;

    const range: [number, number] = direction > 0 ? [position, last] : [first, position];
    listing = yield* visitor.look(between(axis, ...range));
    if (listing.kind !== 'results' || !keepsWithin(axis, listing, ...range)) return false;
    if (standingOf(plan.limits, listing) !== 'overflow') break;
  }
  if (previous === undefined) return false;
  yield* visitor.take({ settings: direction > 0 ? between(axis, previous, last) : between(axis, first, previous) });
  return true;
}

/** Divides a sorted slice by a range with only one end: the last row of each list says where the next one starts. */
export function lastValueSplitter(plan: Plan, axis: Axis): Splitter {
  return { id: axis.id, label: axis.label, walk: (visitor) => splitByLastValue(plan, axis, visitor) };
}
