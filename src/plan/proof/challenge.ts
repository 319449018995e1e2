import type { Query } from '../../core/query.ts';
import { sumOf } from '../../core/statistics.ts';
import { hasBothEnds } from '../controls/axis.ts';
import { fieldsWithRole, isTickBox, roleOf, textBoxesOf, tickExtremesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { rangesOf } from '../controls/ranges.ts';
import { mightBeCap, refute, standingOf } from '../evidence/limits.ts';
import { exactTotalOf, isSameList, type Listing } from '../evidence/listing.ts';
import { findingOf, mainSplitOf, recordsInSlice, reopen, type Slice, unfinishedSlices } from '../evidence/slice.ts';
import { peekAtOrders } from '../orders.ts';
import { open, readToEnd } from '../reading.ts';
import { isCounted } from '../splits/by-counts.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import { checksLeft, choicesWithin, refusesLongRanges, showsMoreAtEnds, sidesOf } from './narrower.ts';
import { keywordBoxesOf, spotCheck } from './spot-checks.ts';

/** The pages of words that are tried against a list of everything: more where it rests on a wildcard, which may mean less. */
const SPOT_CHECKS = { blank: 2, wildcard: 6 };
const MOST_FILTERS = 2;
/** Boxes are ticked in slices that show this many rows, and in no more slices than this. */
const TICKED = { rows: 30, slices: 8 };

/** Whether some searches show a record that the root lacks. Their ends matter if its total is exceeded, or may be a cap. */
function* showsMore(plan: Plan, root: Slice, queries: Query[]): Task<boolean> {
  const lists: Listing[] = [];
  for (const query of queries) lists.push(yield* open(plan, query));
  // What is too wide for the site is no part of a list that it gave whole.
  if (root.listing && root.splits.length === 0 && lists.some(({ kind }) => kind === 'too-many')) return true;
  const narrower = lists.filter((list) => !root.listing || !isSameList(list, root.listing));
  const total = exactTotalOf(root.listing);
  const mayBeCap =
    total !== null &&
    root.splits.length === 0 &&
    mightBeCap(plan.limits, total) &&
    !plan.limits.cleared.includes(total);
  const isMore = mayBeCap || sumOf(narrower, (list) => exactTotalOf(list) ?? 0) > (total ?? Infinity);
  return yield* showsMoreAtEnds(plan, root, narrower, isMore ? Infinity : 0);
}

/** Asks what would show more if a blank form meant "the latest" or "the current ones", or a wildcard less than all. */
function* findsMore(plan: Plan, root: Slice): Task<boolean> {
  const wildcards = textBoxesOf(root.fields).filter((box) => Boolean(root.query[box.name]));
  const blanked = { ...root.query, ...Object.fromEntries(wildcards.map(({ name }) => [name, ''])) };
  for (const choices of choicesWithin(plan, root).slice(0, MOST_FILTERS)) {
    const asked = choices.find((choice) => plan.queryCache.has(keyOf(plan, { ...blanked, ...choice })));
    if (yield* showsMore(plan, root, [{ ...blanked, ...(asked ?? choices[0]) }])) return true;
  }
  for (const range of root.splits.length > 0 ? [] : rangesOf(root.fields).filter(hasBothEnds)) {
    if (range.from.every(({ hint }) => hint === 'number')) continue;
    const sides = (yield* sidesOf(plan, root, range, false)).map((side) => ({ ...root.query, ...side }));
    if (!(yield* sides.length > 0 ? showsMore(plan, root, sides) : refusesLongRanges(plan, root, range))) continue;
    const axis = yield* axisOf(plan, range);
    if (axis) axis.opens = [false, false];
    return true;
  }
  // A test for a cap may have tried words already.
  const tried = [...plan.queryCache.values()].filter(({ query, rows }) =>
    keywordBoxesOf(root).some(({ name }) => rows.length > 0 && query[name] !== root.query[name]),
  );
  const allowance = wildcards.length > 0 ? SPOT_CHECKS.wildcard : Math.min(SPOT_CHECKS.blank, checksLeft(plan, root));
  return yield* spotCheck(plan, root, allowance - tried.length);
}

/** The slices whose lists were read whole. */
function wholeSlicesOf(plan: Plan, slice: Slice): Slice[] {
  if (slice.listing && standingOf(plan.limits, slice.listing) === 'whole') return [slice];
  return (mainSplitOf(slice)?.parts ?? []).flatMap((part) => wholeSlicesOf(plan, part));
}

/** The fullest slices, as many as it takes for a box that adds records to add some to their first pages. */
function fullestOf(plan: Plan): Slice[] {
  const sizeOf = ({ listing }: Slice): number => listing?.distinct ?? 0;
  const slices = wholeSlicesOf(plan, plan.root).sort((left, right) => sizeOf(right) - sizeOf(left));
  const shownBy = ({ listing }: Slice): number => listing?.pages[0]?.end ?? 0;
  return slices
    .slice(0, TICKED.slices)
    .filter(
      (slice, index) => index === 0 || (shownBy(slice) > 0 && sumOf(slices.slice(0, index), shownBy) < TICKED.rows),
    );
}

/** Ticks and unticks each box once more, now that a new record would stand out. True if one showed any. */
function* findsMoreByTicks(plan: Plan, slice: Slice): Task<boolean> {
  const held = recordsInSlice(plan.root);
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
  for (const slice of new Set(isExplained ? [listed, ...fullestOf(plan)] : []))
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
