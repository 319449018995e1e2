import type { Query } from '../../core/query.ts';
import { pick } from '../../core/random.ts';
import { between, hasBothEnds, knownPositionsOf } from '../controls/axis.ts';
import { fieldsWithRole, isTickBox, otherSettingsOf, roleOf, tickExtremesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { rangesOf } from '../controls/ranges.ts';
import { refute, standingOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { findingOf, mainSplitOf, recordsOf, reopen, type Slice, unfinishedSlices } from '../evidence/slice.ts';
import { peekAtOrders } from '../orders.ts';
import { open, readToEnd } from '../reading.ts';
import { isCounted } from '../splits/by-counts.ts';
import type { Plan, Task } from '../state.ts';
import { keywordBoxesOf, spotCheck } from './spot-checks.ts';

/** The words that are tried against a list of everything: more where it rests on a wildcard, which may mean less. */
const SPOT_CHECKS = { blank: 3, wildcard: 10 };
const MOST_FILTERS = 3;

/** Queries that would show records if a blank form meant "the latest" or "the current ones". */
function* probesOf(plan: Plan, root: Slice): Task<Query[]> {
  const filters = fieldsWithRole(plan, root.fields, 'filter')
    .filter((field) => !isTickBox(field))
    .slice(0, MOST_FILTERS);
  const probes = filters.map(
    (field): Query => ({ [field.name]: pick(plan.random, otherSettingsOf(field, root.query)) ?? '' }),
  );
  for (const range of root.splits.length > 0 ? [] : rangesOf(root.fields).filter(hasBothEnds)) {
    const axis = yield* axisOf(plan, range);
    if (!axis) continue;
    const [first, last] = axis.domain;
    const seen = knownPositionsOf(axis, plan.ledger.sample);
    // Both ends are written out: a blank one may be what stands for "the last thirty days".
    const closed = { ...axis, opens: [false, false] as [boolean, boolean] };
    if (first < (seen[0] ?? last)) probes.push(between(closed, first, (seen[0] ?? last + 1) - 1));
    if (last > (seen.at(-1) ?? last)) probes.push(between(closed, (seen.at(-1) ?? last) + 1, last));
  }
  return probes;
}

function* findsMore(plan: Plan, root: Slice): Task<boolean> {
  const held = recordsOf(root);
  for (const settings of yield* probesOf(plan, root)) {
    const view = yield* open(plan, { ...root.query, ...settings });
    if (held.hasAll(view.rows)) continue;
    root.views.push(view);
    for (const axis of plan.controls.axes.values()) {
      if (axis && Object.hasOwn(settings, axis.id)) axis.opens = [false, false];
    }
    return true;
  }
  const hasWildcard = keywordBoxesOf(root).some((box) => Boolean(root.query[box.name]));
  return yield* spotCheck(plan, root, hasWildcard ? SPOT_CHECKS.wildcard : SPOT_CHECKS.blank);
}

/** The slice with the longest list that was read whole. */
function fullestOf(plan: Plan, slice: Slice): Slice | undefined {
  if (slice.listing && standingOf(plan.limits, slice.listing) === 'whole') return slice;
  const sizeOf = (each: Slice): number => each.listing?.distinct ?? 0;
  const parts = (mainSplitOf(slice)?.parts ?? []).flatMap((part) => fullestOf(plan, part) ?? []);
  return parts.sort((left, right) => sizeOf(right) - sizeOf(left))[0];
}

/** Ticks and unticks each box once more, now that a new record would stand out. True if one showed any. */
function* findsMoreByTicks(plan: Plan, slice: Slice): Task<boolean> {
  const held = recordsOf(plan.root);
  const total = exactTotalOf(slice.listing);
  for (const field of fieldsWithRole(plan, slice.fields, 'filter').filter(isTickBox)) {
    if (isCounted(plan, plan.root, field.name)) continue;
    for (const setting of tickExtremesOf(field)) {
      const view = yield* open(plan, { ...slice.query, [field.name]: setting });
      const isWider = total !== null && (exactTotalOf(view) ?? 0) > total;
      if (isWider) yield* readToEnd(plan, view, () => held.hasAll(view.rows));
      if (!held.hasAll(view.rows)) plan.controls.roles.set(field.name, 'partition');
    }
    if (roleOf(plan, field) === 'partition') return true;
  }
  return false;
}

/** The first slice that has a list of its own, and so can be sorted. */
function firstListed(slice: Slice): Slice | undefined {
  if (slice.listing?.kind === 'results') return slice;
  return slice.splits[0]?.parts.map(firstListed).find(Boolean);
}

/**
 * Tries to disprove that the harvest is complete, with a few queries that could show records outside it. A blank
 * form may show only a default list, and a field that looks like an order may filter. True if the root was reopened.
 */
export function* challenge(plan: Plan): Task<boolean> {
  const { root } = plan;
  const listed = firstListed(root);
  const isExplained = [...unfinishedSlices(root)].every((slice) => findingOf(slice) !== 'gap' || slice === root);
  for (const slice of new Set(isExplained ? [listed, fullestOf(plan, root)] : []))
    if (slice && (yield* findsMoreByTicks(plan, slice))) return true;
  if (!isExplained || findingOf(root) === 'gap') return false;
  const heldBefore = plan.ledger.held;
  const isMisordered = listed && findingOf(listed) === 'done' && (yield* peekAtOrders(plan, listed));
  const isPartial = !isMisordered && plan.needed.length === 0 && (yield* findsMore(plan, root));
  if (!isMisordered && !isPartial && plan.ledger.held === heldBefore) return false;

  if (isPartial && root.listing) refute(plan.limits, root.listing);
  for (let slice: Slice | undefined = isMisordered ? listed : root; slice; slice = slice.parent ?? undefined)
    reopen(slice);
  return true;
}
