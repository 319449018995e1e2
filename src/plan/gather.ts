import type { Query } from '../core/query.ts';
import { countIn, facetsIn } from '../coverage/queries.ts';
import { distrustCappedTotal, standingOf } from './evidence/limits.ts';
import { exactTotalOf, isRejected, type Listing } from './evidence/listing.ts';
import {
  createSlice,
  createSplit,
  mainSplitOf,
  recordsInSlice,
  recordsOfSplit,
  type Slice,
  type Split,
} from './evidence/slice.ts';
import { findAdded } from './moves.ts';
import { checkEmpty } from './mute-refusals.ts';
import { drain, fillFromOtherOrders } from './orders.ts';
import { closeSeams, overlapOfPages, rereadOverlaps } from './overlaps.ts';
import { askFields, readIfItFits } from './reading.ts';
import { type SplitOption, candidatesFor, obligationOf, splitterOf } from './splits/choose.ts';
import type { SlicePart, SplitVisitor } from './splits/splitter.ts';
import { keyOf, type Plan, type Task } from './state.ts';

/** A query's list, read unless it overflows, with any overlap of its pages made good where sorting or a little rereading can. */
function* readWell(plan: Plan, query: Query, slice?: Slice): Task<Listing> {
  const listing = yield* readIfItFits(plan, query);
  distrustCappedTotal(plan.limits, listing);
  const isShort = (): boolean => standingOf(plan.limits, listing) === 'short' && (!slice || slice.listing === listing);
  if (slice) slice.listing = listing;
  if (isShort()) closeSeams(plan, listing);
  if (isShort()) yield* findAdded(plan, listing);
  if (isShort() && overlapOfPages(listing) === 'few') yield* rereadOverlaps(plan, listing);
  if (isShort() && slice) yield* fillFromOtherOrders(plan, slice, listing);
  if (isShort() && overlapOfPages(listing) !== 'apart') yield* rereadOverlaps(plan, listing);
  if (isShort()) closeSeams(plan, listing);
  return slice?.listing ?? listing;
}

/** A slice for one part of a split. Controls that earlier splits have used are barred, to find what those missed. */
export function* createPartSlice(
  plan: Plan,
  slice: Slice,
  split: Split,
  { settings, stem, span, count, opener }: SlicePart,
): Task<Slice> {
  const query = { ...slice.query, ...settings };
  const part = createSlice(query, opener ? yield* askFields(plan, query) : slice.fields, slice);
  // The search page counts for the form as it first appears.
  const facets = keyOf(plan, slice.query) === '[]' ? facetsIn(slice.fields) : [];
  part.count = count ?? countIn(facets, split.id, settings[split.id] ?? []) ?? null;
  const earlier = slice.tried.filter((id) => id !== split.id);
  const goesFiner = stem !== undefined || (span !== undefined && span[0] < span[1]);
  part.spent = [...slice.spent, ...earlier, ...(goesFiner ? [] : [split.id])];
  if (span) part.spans = new Map(slice.spans).set(split.id, span);
  part.isCheck ||= slice.splits.some((other) => other !== split && !other.abandoned);
  if (stem !== undefined) part.stems = new Map(slice.stems).set(split.id, stem);
  split.parts.push(part);
  return part;
}

/** A visitor that harvests each part, and stops as soon as the slice's total is met. */
export function harvestingVisitor(plan: Plan, slice: Slice, split: Split): SplitVisitor {
  const found = recordsOfSplit(split);
  const held = recordsInSlice(slice);
  function* take(wanted: SlicePart): Task<Slice> {
    const part = yield* createPartSlice(plan, slice, split, wanted);
    yield* gather(plan, part, wanted.isSurelyEmpty);
    recordsInSlice(part, found);
    recordsInSlice(part, held);
    return part;
  }
  return {
    slice,
    split,
    found,
    take,
    look: (settings) => readWell(plan, { ...slice.query, ...settings }),
    // Records that were added in a pause could make up an earlier total, so the first split then goes on to its end.
    hasEnough: () =>
      held.size === exactTotalOf(slice.listing) &&
      (plan.lastPause <= (slice.listing?.firstPage ?? 0) || mainSplitOf(slice) !== split),
  };
}

function* divideBy(plan: Plan, slice: Slice, candidate: SplitOption): Task<boolean> {
  slice.tried.push(candidate.id);
  const splitter = yield* splitterOf(candidate);
  if (!splitter) return false;
  const split = createSplit(splitter.id, splitter.label);
  slice.splits.push(split);
  const visitor = harvestingVisitor(plan, slice, split);
  split.abandoned = !(yield* splitter.walk(visitor));
  split.finished = !split.abandoned && !visitor.hasEnough();
  return !split.abandoned;
}

/** Divides a slice by the best control that it has not tried, and gathers the parts. False if none is left. */
export function* divide(plan: Plan, slice: Slice): Task<boolean> {
  for (const candidate of candidatesFor(plan, slice)) {
    if (yield* divideBy(plan, slice, candidate)) return true;
  }
  return false;
}

/** Whether narrower queries could show what a slice's own list does not. */
export function needsDividing(plan: Plan, slice: Slice, listing: Listing): boolean {
  const standing = standingOf(plan.limits, listing);
  // A failure may come from the query's width or from a field that it leaves blank, but not twice over.
  if (standing === 'refused') return !slice.isCheck && !isRejected(slice.parent?.listing ?? null);
  // What one short page leaves out, no narrower page will show.
  const isOneShortPage =
    listing.pages.length === 1 && listing.loss === null && listing.rows.length < plan.limits.longest;
  return standing === 'overflow' || (standing === 'short' && !isOneShortPage);
}

/**
 * The first pass over a slice: gets its records as directly as the form allows, by reading it or by dividing it.
 * Proof waits for a second pass, so that a run that is cut short has spent its requests on records.
 */
export function* gather(plan: Plan, slice: Slice, isSurelyEmpty = false): Task {
  const obligation = obligationOf(plan, slice);
  if (obligation) yield* divideBy(plan, slice, obligation);
  else {
    const listing = yield* readWell(plan, slice.query, slice);
    if (listing.kind === 'empty' && !listing.refuted && !isSurelyEmpty) yield* checkEmpty(plan, slice, listing);
    if (needsDividing(plan, slice, listing) && !(yield* divide(plan, slice))) {
      if (standingOf(plan.limits, listing) === 'short') yield* rereadOverlaps(plan, listing);
      if (needsDividing(plan, slice, listing)) yield* drain(plan, slice);
    }
    if (listing !== plan.example) listing.values = [];
  }
  slice.gathered = true;
}
