import type { Query } from '../../core/query.ts';
import {
  fallsShortOfRoughTotal,
  isCommonCap,
  isLongestList,
  mightBeCap,
  refute,
  standingOf,
} from '../evidence/limits.ts';
import { exactTotalOf, type Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/record-set.ts';
import { addListing, createSplit, recordsOf, type Slice } from '../evidence/slice.ts';
import { createPart } from '../gather.ts';
import { sumOf } from '../lists.ts';
import { isMirrored, isSameInOtherOrder, peekAtOrders } from '../orders.ts';
import { open, readToEnd } from '../reading.ts';
import type { Carver, Part, Splitter } from '../splits/carver.ts';
import { candidatesFor, splitterOf } from '../splits/choose.ts';
import { QUIET_SAMPLES } from '../start/quiet-sample.ts';
import type { Plan, Task } from '../state.ts';
import { spotCheck } from './spot-checks.ts';

/** Once this many lists of one length have passed the test, that length is no cap. */
const CLEARANCES = 2;
/** The requests that test a list whose length is no likely cap, however many the sampling phase has spent. */
const ALLOWANCE = { least: 25, afterReversal: 8 };

/** `unclear`: the parts were no shorter than the whole, or left some of it out. */
type Trial = 'capped' | 'whole' | 'unclear';

/** Parts that hold this share of a list, and nothing else, clear it. The rest are records with no value in the field. */
const CLEARING_SHARE = 0.8;

/**
 * Divides a list that looks whole, to see whether its parts hold anything more. With `byTotals`, only the first
 * page of each part is read, and the totals are added up.
 */
function* trial(plan: Plan, slice: Slice, splitter: Splitter, limit: number, byTotals: boolean): Task<Trial> {
  const whole = slice.listing as Listing;
  const shown = recordsOf(slice);
  const split = createSplit(splitter.id, splitter.label);
  const found = new RecordSet();
  let stray: Listing | null = null;

  function* look(settings: Query): Task<Listing> {
    const listing = yield* open(plan, { ...slice.query, ...settings });
    const isQuiet = (): boolean => shown.hasAll(listing.rows.slice(listing.pages.at(-2)?.end ?? 0));
    if (!byTotals) yield* readToEnd(plan, listing, () => plan.pages < limit && isQuiet());
    if (!shown.hasAll(listing.rows)) stray ??= listing;
    return listing;
  }
  function* take(wanted: Part): Task<Slice> {
    const part = yield* createPart(plan, slice, split, wanted);
    part.listing = yield* look(wanted.settings);
    addListing(found, part.listing);
    return part;
  }
  const carver: Carver = { slice, split, found, look, take, hasEnough: () => stray !== null || plan.pages >= limit };
  const isHeeded = yield* splitter.carve(carver);
  if (stray) {
    slice.views.push(stray);
    return 'capped';
  }
  const lists = split.parts.flatMap((part) => part.listing ?? []);
  const sizeOf = (listing: Listing): number => exactTotalOf(listing) ?? listing.rows.length;
  if (!isHeeded || plan.pages >= limit || lists.some((listing) => sizeOf(listing) >= whole.rows.length))
    return 'unclear';
  const addsUp = byTotals ? sumOf(lists, sizeOf) === whole.rows.length : found.size >= shown.size * CLEARING_SHARE;
  return addsUp ? 'whole' : 'unclear';
}

/** Whether another list, with other records, has ended at the very same length. */
function isRepeatedLength(plan: Plan, listing: Listing): boolean {
  const shown = new RecordSet(listing.rows);
  const isTwin = (other: Listing): boolean =>
    other.rows.length === listing.rows.length &&
    standingOf(plan.limits, other) === 'whole' &&
    !shown.hasAll(other.rows);
  return [...plan.shelf.values()].some(isTwin);
}

function* firstClearTrial(plan: Plan, slice: Slice, limit: number, byTotals: boolean): Task<Trial> {
  for (const candidate of candidatesFor(plan, { ...slice, tried: [] })) {
    if (plan.pages >= limit) break;
    const splitter = yield* splitterOf(candidate);
    const outcome = splitter ? yield* trial(plan, slice, splitter, limit, byTotals) : 'unclear';
    if (outcome !== 'unclear') return outcome;
  }
  return 'unclear';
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
  const isCleared = limits.cleared.filter((cleared) => cleared === length).length >= CLEARANCES;
  if (!isLongestList(limits, listing) || isCleared) return 'whole';
  const hasTotal = exactTotalOf(listing) !== null;
  const isRepeated = isRepeatedLength(plan, listing);
  const isRound = isCommonCap(length) || fallsShortOfRoughTotal(listing);
  const wasSampled = (slice === plan.root && listing.pages.length === 1) || plan.options.queries !== null;
  if (!isRound && !isRepeated && (hasTotal || wasSampled) && !mightBeCap(limits, length)) return 'whole';

  if (yield* peekAtOrders(plan, slice)) return listing.refuted ? 'capped' : 'whole';
  // A reversed order settles it, unless the site cuts a list before it sorts it. A short test is enough for that.
  const isSettled = yield* isMirrored(plan, slice, listing);
  const allowance = isSettled
    ? ALLOWANCE.afterReversal
    : Math.max(ALLOWANCE.least, QUIET_SAMPLES - plan.sampledPages) + (hasTotal ? 0 : listing.pages.length / 4);
  const limit = plan.pages + allowance;
  const isThorough = (isRound || isRepeated) && !hasTotal && !isSettled;
  let outcome = hasTotal ? yield* firstClearTrial(plan, slice, limit, true) : 'unclear';
  if (outcome === 'unclear') outcome = yield* firstClearTrial(plan, slice, isThorough ? Infinity : limit, false);
  const left = isThorough ? ALLOWANCE.least : Math.min(ALLOWANCE.least, Math.ceil(limit - plan.pages));
  if (outcome === 'unclear' && (yield* spotCheck(plan, slice, left))) outcome = 'capped';
  if (outcome === 'unclear' && isSettled) return 'whole';

  if (outcome === 'capped' || (outcome === 'unclear' && isRound && isRepeated)) {
    refute(limits, listing);
    return 'capped';
  }
  if (outcome === 'whole') limits.cleared.push(length);
  if (outcome === 'whole' || !isRound || hasTotal || !hasControls(slice)) return 'whole';
  if (yield* isSameInOtherOrder(plan, slice, listing)) return 'whole';
  if (recordsOf(slice).size === listing.distinct) return 'suspect';
  refute(limits, listing);
  return 'capped';
}

/** A list with no controls at all is everything that the site can be asked for. */
function hasControls(slice: Slice): boolean {
  return slice.fields.length > 0 || (slice.listing?.rows.length ?? 0) >= 100;
}
