import type { Query } from '../../core/query.ts';
import { clamp } from '../../core/statistics.ts';
import { areMuchAlike, CAP_TEST, isCommonCap, SMALLEST_CAP } from '../../coverage/lists.ts';
import { isWithin } from '../../coverage/queries.ts';
import { formModelOf } from '../controls/learned.ts';
import { prefixBoxOf } from '../controls/prefix-box.ts';
import { fallsShortOfRoughTotal, isLongestList, mightBeCap, refute, standingOf } from '../evidence/limits.ts';
import { exactTotalOf, firstPageOf, hasSameFirstPage, type Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import { addListing, createSplit, recordsInSlice, type Slice } from '../evidence/slice.ts';
import { createPartSlice } from '../gather.ts';
import { isMirrored, isSameInOtherOrder, peekAtOrders } from '../orders.ts';
import { open, readToEnd } from '../reading.ts';
import { candidatesFor, splitterOf } from '../splits/choose.ts';
import type { SlicePart, Splitter, SplitVisitor } from '../splits/splitter.ts';
import { QUIET_SAMPLES } from '../start/samples.ts';
import type { Plan, Task } from '../state.ts';
import { followOrder, testByTotals, type CapTrial } from './narrower.ts';
import { keywordBoxesOf, spotCheck } from './spot-checks.ts';

/** The requests that test a list whose length is no likely cap, however many the sampling phase has spent. */
const ALLOWANCE = { least: 25, afterReversal: 8, withTotal: 20 };
/** If a list hid a twentieth of its records, this many rows of narrower lists would show one in 99 cases of 100. */
const TELLING_ROWS = 90;
const LEAST_SPOT_CHECKS = 5;
const LAST_ROWS = 2;

/** Parts that hold this share of a list, and nothing else, clear it. The rest are records with no value in the field. */
const CLEARING_SHARE = 0.8;

/** Divides a list that looks whole, to see whether its parts hold anything more. */
function* trial(plan: Plan, slice: Slice, splitter: Splitter, limit: number): Task<CapTrial> {
  const whole = slice.listing as Listing;
  const shown = recordsInSlice(slice);
  const split = createSplit(splitter.id, splitter.label);
  const found = new RecordSet();
  let stray: Listing | null = null;

  function* look(settings: Query): Task<Listing> {
    const listing = yield* open(plan, { ...slice.query, ...settings });
    const isQuiet = (): boolean => shown.hasAll(listing.rows.slice(listing.pages.at(-2)?.end ?? 0));
    yield* readToEnd(plan, listing, () => plan.pages < limit && isQuiet());
    if (!shown.hasAll(listing.rows)) stray ??= listing;
    return listing;
  }
  function* take(wanted: SlicePart): Task<Slice> {
    const part = yield* createPartSlice(plan, slice, split, wanted);
    part.listing = yield* look(wanted.settings);
    addListing(found, part.listing);
    return part;
  }
  const visitor: SplitVisitor = {
    slice,
    split,
    found,
    look,
    take,
    hasEnough: () => stray !== null || plan.pages >= limit,
  };
  const isHeeded = yield* splitter.walk(visitor);
  const isShorter = ({ listing }: Slice): boolean => (listing?.rows.length ?? 0) < whole.rows.length;
  const isDivided = isHeeded && plan.pages < limit && split.parts.every(isShorter);
  if (stray) {
    slice.views.push(stray);
    return 'capped';
  }
  // What was cut off is like the last rows. If those have no value in this field, the parts could not show it.
  const addsUp = found.size >= shown.size * CLEARING_SHARE && found.hasAll(whole.rows.slice(-LAST_ROWS));
  if (!isDivided || !addsUp) return 'unclear';
  const parts = split.parts.flatMap(({ listing }) => listing ?? []);
  // A test with a limit is of a length that is no likely cap.
  if (limit === Infinity && !split.leavesNothingOut && followOrder(whole, parts)) return 'in order';
  return found.size >= shown.size ? 'whole' : 'whole but for blanks';
}

/** The other lists, with other records, that have ended at the very same length. */
function countEquallyLong(plan: Plan, listing: Listing): number {
  const shown = new RecordSet(listing.rows);
  const isTwin = (other: Listing): boolean =>
    other.rows.length === listing.rows.length &&
    standingOf(plan.limits, other) === 'whole' &&
    !shown.hasAll(other.rows);
  return [...plan.queryCache.values()].filter(isTwin).length;
}

/** Whether enough narrower searches, or other orders, have shown rows for the checker to call the list tested. */
function isTested(plan: Plan, slice: Slice, listing: Listing): boolean {
  const form = formModelOf(plan);
  const isOther = (other: Listing): boolean =>
    other.rows.length > 0 &&
    (other.next
      ? !areMuchAlike(firstPageOf(other), firstPageOf(listing))
      : !hasSameFirstPage(other, listing) || other.distinct < listing.distinct);
  const others = [...plan.queryCache.values()].filter(isOther);
  return others.filter(({ query }) => isWithin(form, query, slice.query)).length >= CAP_TEST.searches;
}

function* firstClearTrial(plan: Plan, slice: Slice, allowance: number): Task<CapTrial> {
  // Learning has an allowance of its own, or it might leave nothing for the test.
  let [left, learning, isNearlyClear, isInOrder] = [allowance, 0, false, false];
  for (const candidate of candidatesFor(plan, { ...slice, tried: [] })) {
    if (left <= 0 || learning > allowance) break;
    // Words test a box for keywords as they are, so a short test need not learn whether it takes prefixes.
    if (allowance < Infinity && slice.fields.some(({ name, hint }) => name === candidate.id && hint === 'keywords'))
      continue;
    const before = plan.pages;
    const splitter = yield* splitterOf(candidate);
    learning += plan.pages - before;
    if (!splitter) continue;
    // A walk of prefixes is too long for a bounded test, and spot checks will use what was learned of the box.
    if ((allowance < Infinity || isNearlyClear) && plan.controls.prefixes.has(splitter.id)) continue;
    const start = plan.pages;
    const outcome = yield* trial(plan, slice, splitter, start + left);
    if (outcome === 'capped' || outcome === 'whole') return outcome;
    isNearlyClear ||= outcome === 'whole but for blanks';
    isInOrder ||= outcome === 'in order';
    left -= plan.pages - start;
  }
  return isNearlyClear ? 'whole but for blanks' : isInOrder ? 'in order' : 'unclear';
}

/** The pages that a bounded test may ask for. A total is good evidence, so its test is short even where pages are dear. */
function allowanceOf(plan: Plan, listing: Listing, isSettled: boolean): number {
  if (isSettled) return ALLOWANCE.afterReversal;
  if (exactTotalOf(listing) !== null) return (ALLOWANCE.withTotal * plan.pages) / Math.max(plan.pages, plan.requests);
  return Math.max(ALLOWANCE.least, QUIET_SAMPLES - plan.sampledPages) + listing.pages.length / 4;
}

/** `suspect`: the length is a likely cap, and the form offers no way to test it. */
export type CapTest = 'capped' | 'whole' | 'suspect';

/**
 * Tests the longest list for a cap that the site does not mention. Any shorter list is below whatever cap there is.
 * A round or repeated length is tested in full, and any other by a bounded sample.
 */
export function* testForCap(plan: Plan, slice: Slice, listing: Listing): Task<CapTest> {
  const { limits } = plan;
  const length = listing.rows.length;
  const isCleared = limits.cleared.filter((cleared) => cleared === length).length >= CAP_TEST.lists;
  if (!isLongestList(limits, listing) || isCleared) return 'whole';
  if (slice.count === length && !isCommonCap(length)) return 'whole';
  if ((slice.count ?? 0) > length && isCommonCap(length)) {
    refute(limits, listing);
    return 'capped';
  }
  if (listing.hasMoved && listing.latestTotal === length && !mightBeCap(limits, length)) return 'whole';
  const hasTotal = exactTotalOf(listing) !== null;
  if (hasTotal && length < SMALLEST_CAP.stated) return 'whole';
  // Where nothing can test it, two lists of one length are only a doubt: years or towns are often of a size.
  const isTestable = candidatesFor(plan, { ...slice, tried: [] }).length + keywordBoxesOf(slice).length > 0;
  const isRepeated = countEquallyLong(plan, listing) > (isTestable ? 0 : 1);
  const isRound = isCommonCap(length) || fallsShortOfRoughTotal(listing);
  const isSuspicious = isRound || isRepeated || mightBeCap(limits, length);
  const wasSampled = slice === plan.root && listing.pages.length === 1 && isTested(plan, slice, listing);
  if (!isSuspicious && (hasTotal || wasSampled)) return 'whole';
  // Ties that fall anew across a cap make up its count with records from behind it.
  if (hasTotal && !isTestable && listing.strays.length > 0 && !listing.hasMoved) return 'suspect';

  if (yield* peekAtOrders(plan, slice)) return listing.refuted ? 'capped' : 'whole';
  // A reversed order settles it, unless the site cuts a list before it sorts it. A short test is enough for that.
  const isSettled = !hasTotal && (yield* isMirrored(plan, slice, listing));
  const isGiven = plan.options.queries !== null;
  const isThorough = (isRound || isRepeated) && !hasTotal && !isSettled;
  const allowance = isThorough ? Infinity : allowanceOf(plan, listing, isSettled || (isGiven && !isSuspicious));
  const limit = plan.pages + allowance;
  let outcome = yield* hasTotal ? testByTotals(plan, slice, listing, limit) : firstClearTrial(plan, slice, allowance);
  if (outcome === 'whole but for blanks' && !isThorough) outcome = 'whole';
  // The starts of a sorted list's last values show at once what it hides.
  const isOpen = outcome !== 'capped' && outcome !== 'whole';
  const [box] = isOpen && hasTotal ? keywordBoxesOf(slice).filter(({ hint }) => !hint) : [];
  if (box) yield* prefixBoxOf(plan, box);
  const left = clamp(Math.ceil(limit - plan.pages), LEAST_SPOT_CHECKS, ALLOWANCE.least);
  const enoughRows = hasTotal || isSettled ? TELLING_ROWS : TELLING_ROWS * 4;
  if (isOpen && (yield* spotCheck(plan, slice, left, enoughRows))) outcome = 'capped';
  if (outcome === 'blank at the end' && isRound && keywordBoxesOf(slice).length === 0) return 'suspect';
  if (outcome === 'whole but for blanks' && isRound) return 'suspect';
  if (outcome !== 'capped' && outcome !== 'unclear') outcome = 'whole';
  if (outcome === 'unclear' && isSettled) return 'whole';

  if (outcome === 'capped' || (outcome === 'unclear' && isRound && isRepeated && !isTested(plan, slice, listing))) {
    refute(limits, listing);
    return 'capped';
  }
  // The user may have millions of queries whose lists are equally long.
  if (outcome === 'whole' || (isGiven && !isSuspicious)) limits.cleared.push(length);
  const isUntested =
    outcome === 'unclear' && (hasTotal ? keywordBoxesOf(slice).length === 0 : !isTested(plan, slice, listing));
  if (isUntested && listing.pages.length <= ALLOWANCE.withTotal) yield* isSameInOtherOrder(plan, slice, listing);
  if (recordsInSlice(slice).size > listing.distinct) {
    refute(limits, listing);
    return 'capped';
  }
  // A site that refuses wide queries has no need to cut lists off.
  const isUnlikely = !isRound || hasTotal || limits.refusesMutely === 'yes';
  if (outcome === 'whole' || isUnlikely) return 'whole';
  if (yield* isSameInOtherOrder(plan, slice, listing)) return 'whole';
  if (recordsInSlice(slice).size === listing.distinct) return 'suspect';
  refute(limits, listing);
  return 'capped';
}
