import { best } from '../../core/collections.ts';
import type { Interval } from '../../core/controls.ts';
import { clamp, least, quantile } from '../../core/statistics.ts';
import { keepsWithin } from '../controls/axis-by-column.ts';
import {
  type Axis,
  between,
  fullDomainOf,
  knownPositionsOf,
  positionsOf,
  takesOneValue,
  trendOf,
} from '../controls/axis.ts';
import { cutKeyOf } from '../controls/learned.ts';
import { countsDays, positionOfYear } from '../controls/scales.ts';
import { sizeOf, standingOf } from '../evidence/limits.ts';
import { isRejected, type Listing } from '../evidence/listing.ts';
import { addListing } from '../evidence/slice.ts';
import { open, readToEnd } from '../reading.ts';
import { storedSpansOf } from '../resume.ts';
import { asSent, type Plan, type Task } from '../state.ts';
import type { Splitter, SplitVisitor } from './splitter.ts';
import {
  advanceStride,
  createStride,
  fitOf,
  nextEnd,
  retreat,
  type Stride,
  type Sweep,
  yieldToRejection,
} from './sweep.ts';

/** The share of the cap that a range aims at. It is lower where an overflow shows only after every page is read. */
export const FILL = { plainOverflow: 0.8, silentOverflow: 0.65 };
/** With no size to go by, a slice that overflows is taken to hold this many times the cap. */
const GUESSED_CAPS = 3;
/** Where ranges must be narrow, a sweep ends after this many empty ones in a row, and this many days of them. */
const BARREN = { ranges: 12, days: 730 };
/** With no value to start from, a sweep starts in this year or at 0, with ranges this wide. */
const BLIND_START = { year: 2015, width: 100 };
const MOST_VALUES = 200;
const MOST_REPEATS = 4;

type Direction = 1 | -1;

function targetOf(plan: Plan, visitor: SplitVisitor): number {
  const { cap, longest, pageSize, reach, refusesAloud, refusesMutely } = plan.limits;
  const { listing } = visitor.slice;
  const isShort = listing !== null && standingOf(plan.limits, listing) === 'short';
  if (isShort) return Math.max(1, Math.min(listing.rows.length / 2, reach ?? Infinity) * FILL.plainOverflow);
  // A refusal costs one request and names no limit, so ranges press on past the longest list so far.
  if (cap === null && (refusesAloud || refusesMutely === 'yes')) return Math.max(longest * 0.9, pageSize, 10);
  // Ranges that the site only insists on may be as wide as it allows.
  if (cap === null && listing === null) return Math.max(longest * 2, pageSize * 4, 10);
  const isPlain = Boolean(listing?.total ?? listing?.notice);
  return Math.max(
    1,
    Math.min(cap ?? longest, reach ?? Infinity) * (isPlain ? FILL.plainOverflow : FILL.silentOverflow),
  );
}

/** Takes a range as a part. False if it is one more value that overflows with nothing new, as when the site ignores it. */
function* takeRange(sweep: Sweep, range: Interval, listing: Listing, fits: boolean): Task<boolean> {
  const before = sweep.visitor.found.size;
  const isSurelyEmpty = sweep.anchor !== null;
  yield* sweep.visitor.take({ settings: between(sweep.axis, ...range), span: range, isSurelyEmpty });
  sweep.cuts.push(range);
  if (!fits) sweep.anchor = null;
  else if (listing.kind === 'results') sweep.anchor = range;
  sweep.repeats = !fits && before > 0 && sweep.visitor.found.size === before ? sweep.repeats + 1 : 0;
  return sweep.repeats < MOST_REPEATS;
}

function firstStride(sweep: Sweep, start: number, end: number, direction: Direction): Stride {
  const { plan, axis, visitor, seen } = sweep;
  const { slice } = visitor;
  const target = targetOf(plan, visitor);
  const sampled = slice === plan.root ? plan.sampledSize?.likely : undefined;
  const size = (slice.listing && sizeOf(plan.limits, slice.listing)) ?? sampled ?? target * GUESSED_CAPS;
  const share = target / Math.max(size, 1);
  const reach = quantile(seen, 0.5 + direction * share);
  const spread = (quantile(seen, 0.9) ?? 0) - (quantile(seen, 0.1) ?? 0);
  const byValues = share * seen.length >= 3 ? Math.abs((reach ?? start) - start) + 1 : spread * share;
  const stride = createStride(start * direction, end * direction, spread > 0 ? byValues : BLIND_START.width, target);
  stride.leaps = share >= 0.5 || (slice.listing === null && plan.limits.cap === null && !plan.limits.refusesAloud);
  if (takesOneValue(axis)) stride.allowed = 1;
  return stride;
}

/** Whether a sweep of narrow ranges has run so far past the data that the rest would be asked in vain. */
function hasRunDry({ axis }: Sweep, stride: Stride, barrenSince: number, direction: Direction): boolean {
  const isBounded = stride.end * direction !== fullDomainOf(axis)[direction > 0 ? 1 : 0];
  const barren = stride.position - barrenSince;
  const isLongEnough = barren >= BARREN.ranges * stride.allowed && (!countsDays(axis.scale) || barren >= BARREN.days);
  return !isBounded && isLongEnough && stride.end - stride.position > BARREN.ranges * stride.allowed;
}

/** Whether the site rejects even the narrowest range: it lies past what the form can ask for, or another field is wanted. */
function* rejectsOneValue({ plan, axis, visitor }: Sweep, position: number): Task<boolean> {
  const listing = yield* open(plan, { ...visitor.slice.query, ...between(axis, position, position) });
  if (listing.kind === 'invalid') visitor.split.passedOver.push(listing);
  return listing.kind === 'invalid';
}

/** The next range: the widest stored one that has the stride's position in it, or else one that stops short of any. */
function nextRange(sweep: Sweep, stride: Stride, direction: Direction): Interval {
  const turned = ([low, high]: Interval): Interval => (direction > 0 ? [low, high] : [-high, -low]);
  const ahead = sweep.stored.filter(({ span }) => turned(span)[1] >= stride.position);
  const here = best(
    ahead.filter(({ span }) => turned(span)[0] <= stride.position),
    ({ span }) => turned(span)[1],
  );
  sweep.stored = sweep.stored.filter((stored) => stored !== here);
  if (here) return here.span;
  const starts = ahead.filter(({ pages }) => pages > 1).map(({ span }) => turned(span)[0] - 1);
  return turned([stride.position, least([nextEnd(stride), ...starts])]);
}

/** Covers the positions from `start` to `end`, one range after another. False if the site ignores the ranges. */
function* march(sweep: Sweep, start: number, end: number, direction: Direction): Task<boolean> {
  const { plan, axis, visitor } = sweep;
  const stride = firstStride(sweep, start, end, direction);
  let farthestSeen = Math.max(...sweep.seen.map((position) => position * direction));
  let barrenSince = stride.position;
  while (stride.position <= stride.end && !visitor.hasEnough()) {
    const range = nextRange(sweep, stride, direction);
    const far = direction > 0 ? range[1] : -range[0];
    const listing = yield* visitor.look(between(axis, ...range));
    const fit = yield* fitOf(sweep, range, listing);
    const isOneValue = range[0] === range[1];
    if (fit === 'ignored') return false;
    const mayBeEdge = fit === 'rejected' && (isOneValue || stride.answered === 0);
    if (mayBeEdge && (yield* rejectsOneValue(sweep, stride.position * direction))) return true;

    if (fit === 'rejected') yieldToRejection(stride, far);
    else if (fit === 'too big' && !isOneValue) {
      const positions = positionsOf(axis, listing.values.slice(0, MOST_VALUES)).map((position) => position * direction);
      const inside = positions.filter((position) => position >= stride.position && position <= far);
      farthestSeen = Math.max(farthestSeen, ...inside);
      retreat(
        stride,
        far,
        sizeOf(plan.limits, listing),
        inside.sort((left, right) => left - right),
      );
      listing.values = [];
      visitor.slice.views.push(listing);
    } else {
      if (!(yield* takeRange(sweep, range, listing, fit === 'fits'))) return false;
      stride.target = targetOf(plan, visitor);
      advanceStride(
        stride,
        far,
        fit === 'fits' ? (sizeOf(plan.limits, listing) ?? listing.distinct) : null,
        farthestSeen,
      );
      if (listing.kind !== 'empty' || listing.refuted) barrenSince = stride.position;
    }
    if (hasRunDry(sweep, stride, barrenSince, direction)) {
      visitor.split.doubt = `The site takes only narrow ranges of ${axis.label}, so the search ended after a long run of empty ones.`;
      break;
    }
  }
  return true;
}

/** Asks for the ranges of an earlier run again, and cuts anew only those that have outgrown the cap. */
function* followCuts(sweep: Sweep, cuts: Interval[]): Task<boolean> {
  for (const range of cuts) {
    if (sweep.visitor.hasEnough()) break;
    const { anchor } = sweep;
    const previous = sweep.cuts.at(-1);
    // The sweep turned round here, so the anchor is no longer beside it.
    if (anchor && previous && range[0] !== previous[1] + 1 && range[1] !== previous[0] - 1)
      sweep.anchor = firstAnchorOf(sweep);
    const listing = yield* sweep.visitor.look(between(sweep.axis, ...range));
    const fit = yield* fitOf(sweep, range, listing);
    if (fit === 'ignored') return false;
    const isTaken = fit === 'fits' || (fit === 'too big' && range[0] === range[1]);
    if (isTaken) yield* takeRange(sweep, range, listing, fit === 'fits');
    else if (!(yield* march(sweep, ...range, 1))) return false;
  }
  return true;
}

/** The sweep's first range, if it can serve as an anchor when the sweep turns round. */
function firstAnchorOf({ plan, visitor, cuts }: Sweep): Interval | null {
  const listing = visitor.split.parts[0]?.listing;
  const isFit = listing?.kind === 'results' && standingOf(plan.limits, listing) === 'whole';
  return isFit ? (cuts[0] ?? null) : null;
}

function* marchOutwards(sweep: Sweep): Task<boolean> {
  const { axis, seen } = sweep;
  const [first, last] = sweep.span;
  const blind = axis.scale.kind === 'number' ? 0 : (positionOfYear(axis.scale, BLIND_START.year) ?? 0);
  const middle = clamp(quantile(seen, 0.5) ?? blind, first, last);
  if (!(yield* march(sweep, middle, last, 1))) return false;
  sweep.anchor = firstAnchorOf(sweep);
  return yield* march(sweep, (sweep.cuts[0]?.[0] ?? middle) - 1, first, -1);
}

function* splitByRange(plan: Plan, axis: Axis, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  const own = slice.listing?.values.slice(0, MOST_VALUES) ?? [];
  split.followsOrder = trendOf(axis, own) !== 0;
  const isFairSample = own.length >= 10 && !split.followsOrder && slice !== plan.root;
  const span = slice.spans.get(axis.id) ?? axis.domain;
  const positions = knownPositionsOf(axis, isFairSample ? own : plan.ledger.sample.slice(0, MOST_VALUES));
  const seen = positions.filter((position) => position >= span[0] && position <= span[1]);
  const stored = storedSpansOf(plan, slice, axis).filter(({ span: [low, high] }) => low >= span[0] && high <= span[1]);
  const sweep: Sweep = { plan, axis, visitor, span, seen, stored, cuts: [], anchor: null, answered: 1, repeats: 0 };

  const query = asSent(plan, slice.query);
  const remembered = plan.controls.cuts.get(cutKeyOf(query, axis.id))?.spans;
  const isHeeded = yield* remembered ? followCuts(sweep, remembered) : marchOutwards(sweep);
  if (!isHeeded || split.parts.every((part) => isRejected(part.listing))) return false;
  const isWorthKeeping = !split.doubt && slice.splits.includes(split);
  const spans = [...sweep.cuts, ...restOf(span, sweep.cuts)];
  if (isWorthKeeping) plan.controls.cuts.set(cutKeyOf(query, axis.id), { query, range: axis.id, spans });
  return true;
}

/** What lies beyond the ranges taken, which a sweep leaves out once a total is met. */
function restOf([first, last]: Interval, cuts: Interval[]): Interval[] {
  const lowest = cuts.reduce((least, [low]) => Math.min(least, low), last);
  const highest = cuts.reduce((most, [, high]) => Math.max(most, high), first);
  const rest: Interval[] = [
    [highest + 1, last],
    [first, lowest - 1],
  ];
  return rest.filter(([low, high]) => low <= high);
}

/** Divides a slice into ranges that each fit. A value that overflows alone becomes a part for other fields to divide. */
export function rangeSplitter(plan: Plan, axis: Axis): Splitter {
  return { id: axis.id, label: axis.label, walk: (visitor) => splitByRange(plan, axis, visitor) };
}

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
