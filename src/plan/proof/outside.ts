import type { Query } from '../../core/query.ts';
import { isWithin } from '../../coverage/queries.ts';
import { type Axis, between, fullDomainOf, hasBothEnds } from '../controls/axis.ts';
import { formModelOf } from '../controls/learned.ts';
import { addListing, recordsInSlice, type Slice, type Split } from '../evidence/slice.ts';
import { open, readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** The ranges that reach past the ends of a scale of listed values, where leaving an end blank has not been seen to work. */
function pastTheEndsOf(axis: Axis): Query[] {
  const opened: Axis = { ...axis, opens: [true, true] };
  const isListed = hasBothEnds(axis) && axis.from.every(({ choices }) => choices);
  const ends = fullDomainOf(axis).filter((end, side) => isListed && !axis.opens[side] && end === axis.domain[side]);
  return ends.map((end) => between(opened, end, end));
}

/**
 * Looks for records that a split which nothing else checks cannot reach: in the lists that the site has given without its
 * field, and past the ends of its scale. Any that turn up become part of the slice.
 */
export function* lookOutside(plan: Plan, slice: Slice, split: Split): Task {
  const [form, axis, held] = [formModelOf(plan), plan.controls.axes.get(split.id), recordsInSlice(slice)];
  const names = axis ? [...axis.from, ...axis.to].map(({ name }) => name) : [split.id];
  const lists = [...plan.queryCache.values()].filter(
    ({ query, next }) =>
      next && names.every((name) => query[name] === slice.query[name]) && isWithin(form, query, slice.query),
  );
  const isInside = slice.spans.has(split.id);
  for (const settings of axis && !isInside ? pastTheEndsOf(axis) : [])
    lists.push(yield* open(plan, { ...slice.query, ...settings }));
  for (const list of lists) {
    yield* readToEnd(plan, list);
    if (held.hasAll(list.rows)) continue;
    slice.views.push(list);
    addListing(held, list);
  }
}
