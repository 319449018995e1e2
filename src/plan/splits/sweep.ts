import type { Interval } from '../../core/controls.ts';
import { clamp, quantile } from '../../core/statistics.ts';
import { spanOf } from '../../coverage/queries.ts';
import { keepsWithin, rereadColumn } from '../controls/axis-by-column.ts';
import { type Axis, between } from '../controls/axis.ts';
import { formModelOf, rangeControlOf } from '../controls/learned.ts';
import { standingOf } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { StoredSpan } from '../resume.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import type { SplitVisitor } from './splitter.ts';

/** The shares of the known values that are spanned by the probes inside an empty range. */
const PROBED_SHARES = [0.3, 0.04];

/** One pass of ranges over a slice. */
export interface Sweep {
  plan: Plan;
  axis: Axis;
  visitor: SplitVisitor;
  /** The positions to cover. */
  span: Interval;
  /** Positions of known records, rising: of the slice's own if it showed any. */
  seen: number[];
  /** The ranges that the run has stored, and that have not been tried. */
  stored: StoredSpan[];
  /** The ranges taken so far. */
  cuts: Interval[];
  /** A range that fitted and had records, with only empty ones between it and the next. */
  anchor: Interval | null;
  /** The widest range that is known to have been answered, and not refused in silence. */
  answered: number;
  /** The latest parts that overflowed and brought nothing new. */
  repeats: number;
}

/** Whether a narrower range, placed where other slices have records, shows any. */
function* hasRecordsWithin({ plan, axis, visitor, seen }: Sweep, [low, high]: Interval): Task<boolean> {
  const inside = seen.filter((position) => position >= low && position <= high);
  for (const share of inside.length > 0 && low < high ? PROBED_SHARES : []) {
    const [first = low, last = high] = [0.5 - share / 2, 0.5 + share / 2].map((place) => quantile(inside, place));
    const listing = yield* open(plan, { ...visitor.slice.query, ...between(axis, first, last) });
    if (listing.kind === 'results') return true;
  }
  return false;
}

/**
 * Whether the site insists on both ends of the range. It may then limit their distance, in words that say nothing to us.
 * A site that says the same of the blank form as of every empty answer refuses by the number of records instead.
 */
function isWindowed({ plan, axis }: Sweep): boolean {
  if (!plan.needed.includes(axis.id) || axis.opens.includes(true)) return false;
  const blank = plan.queryCache.get(keyOf(plan, plan.base));
  return blank?.kind !== 'empty' || plan.limits.emptyWordings.size > 1;
}

/** Whether the site refuses a range for its length: the example's own range finds nothing once it is made as long. */
function* isTooLong(sweep: Sweep, length: number): Task<boolean> {
  const { plan, axis } = sweep;
  if (!plan.example || !isWindowed(sweep) || length < sweep.answered) return false;
  const { query } = plan.example;
  const [low, high] = spanOf(formModelOf(plan), { ...rangeControlOf(axis), limits: axis.domain }, query);
  if (!(length > high - low)) return false;
  const start = Math.min(low, axis.domain[1] - length);
  return (yield* open(plan, { ...query, ...between(axis, start, start + length) })).kind === 'empty';
}

/** Whether an empty range is a refusal in disguise. It is if it stays empty when stretched over known records. */
function* hidesRefusal(sweep: Sweep, [low, high]: Interval): Task<boolean> {
  const { plan, axis, visitor, anchor } = sweep;
  const isWholeBase = keyOf(plan, visitor.slice.query) === keyOf(plan, plan.base);
  if (isWholeBase && sweep.seen.some((position) => position >= low && position <= high)) return true;
  if (!anchor) return (yield* hasRecordsWithin(sweep, [low, high])) || (yield* isTooLong(sweep, high - low));
  const [first, last] = [Math.min(low, anchor[0]), Math.max(high, anchor[1])];
  // Stretched, it might be refused for its width alone.
  if (isWindowed(sweep) && high - low < sweep.answered && last - first >= sweep.answered) {
    const third = Math.floor((high - low) / 3);
    const middle = { ...visitor.slice.query, ...between(axis, low + third, high - third) };
    // Months differ in length, so a width that was answered may yet be refused.
    const isBeside = low === anchor[1] + 1 || high === anchor[0] - 1;
    return (isBeside || plan.limits.refusesMutely === 'yes') && (yield* open(plan, middle)).kind === 'results';
  }
  if ((yield* open(plan, { ...visitor.slice.query, ...between(axis, first, last) })).kind !== 'results') return true;
  sweep.answered = Math.max(sweep.answered, last - first + 1);
  return false;
}

type RangeFit = 'fits' | 'too big' | 'rejected' | 'ignored';

/** What the answer to one range says of it. */
export function* fitOf(sweep: Sweep, range: Interval, listing: Listing): Task<RangeFit> {
  const { plan, axis } = sweep;
  const width = range[1] - range[0] + 1;
  const mayBeTooWide = isWindowed(sweep) && width > sweep.answered;
  if (listing.kind === 'invalid' || (mayBeTooWide && listing.kind === 'error')) return 'rejected';
  if (listing.kind === 'results') sweep.answered = Math.max(sweep.answered, width);
  const isInDoubt = listing.kind === 'empty' && (plan.limits.refusesMutely !== 'no' || mayBeTooWide);
  if (isInDoubt && (listing.refuted || (yield* hidesRefusal(sweep, range)))) {
    if (mayBeTooWide) return 'rejected';
    listing.refuted = true;
    plan.limits.refusesMutely = 'yes';
  }
  const standing = standingOf(plan.limits, listing);
  const [first, end] = axis.domain;
  const reach: Interval = [range[0] <= first ? -Infinity : range[0], range[1] >= end ? Infinity : range[1]];
  if (!keepsWithin(axis, listing, ...reach) && !rereadColumn(axis, listing, reach)) return 'ignored';
  return standing === 'overflow' || (standing === 'short' && listing.pages.length > 1) ? 'too big' : 'fits';
}

/** A range grows by at most this factor over the one before it. */
const MOST_GROWTH = 4;
/** A value is given a range of its own once it holds this share of a list that overflows. */
const HEAVY_TIE_SHARE = 1 / 3;
/** A range with less than this share of the target is taken for the thin end of the data. */
const SPARSE_SHARE = 1 / 8;
/** The widest ranges that sites allow, in days where the scale is one of dates. */
const COMMON_SPANS = [3650, 365, 180, 90, 30, 14, 7, 1];

/**
 * How wide the next range of a sweep should be. Positions are counted in the sweep's own direction, so they only rise.
 * Each range is sized by the density of the one before it, which suits any order of results and any skew.
 */
export interface Stride {
  /** The first position that has not been covered, and the last one to cover. */
  position: number;
  end: number;
  width: number;
  /** The records that a range should hold. */
  target: number;
  /** The next range is to take in all that is left. */
  leaps: boolean;
  /** A leap has overflowed, and nothing has been found since that could explain it. */
  leapFailed: boolean;
  /** The end of the last range that overflowed, and the records taken since. */
  overflow: { end: number; taken: number } | null;
  /** The records from the position to the end, where a leap has counted them. */
  left: number | null;
  /** A value that too many records share. */
  tie: number | null;
  /** The widest range that the site has answered, and the widest that it is thought to allow. */
  answered: number;
  allowed: number;
}

export function createStride(position: number, end: number, width: number, target: number): Stride {
  const history = { leapFailed: false, left: null, overflow: null, tie: null, answered: 0, allowed: Infinity };
  return { position, end, width: Math.max(1, Math.round(width)), target, leaps: false, ...history };
}

/** The last position of the next range. */
export function nextEnd(stride: Stride): number {
  const { position, overflow, tie } = stride;
  let end = stride.leaps ? stride.end : position + stride.width - 1;
  // What overflowed lies ahead, so close in on it by halves.
  if (overflow && position <= overflow.end) end = Math.min(end, Math.floor((position + overflow.end) / 2));
  if (tie !== null && position <= tie) end = position === tie ? tie : Math.min(end, tie - 1);
  return Math.min(end, stride.end, position + stride.allowed - 1);
}

/** Moves past a range that was taken. `count` is null where it is one value that overflows all the same. */
export function advanceStride(stride: Stride, end: number, count: number | null, farthestSeen: number): void {
  const width = end - stride.position + 1;
  const wasCutShort = width < stride.width;
  stride.position = end + 1;
  stride.answered = Math.max(stride.answered, width);
  if (stride.overflow) stride.overflow.taken += count ?? Infinity;
  if (stride.overflow && stride.overflow.taken >= stride.target / 2) stride.overflow = null;
  stride.left = stride.left === null || count === null ? null : stride.left - count;
  if (count === null) return;

  const ideal = width * clamp(stride.target / Math.max(count, 1), 1 / 2, MOST_GROWTH);
  const isSparse = count < stride.target * SPARSE_SHARE;
  stride.width = Math.max(1, Math.floor(ideal), wasCutShort && isSparse ? stride.width : 1);
  if (!isSparse) stride.leapFailed = false;
  const isPastData = !stride.leapFailed && end >= farthestSeen && (isSparse || farthestSeen > -Infinity);
  stride.leaps = stride.left === null ? isPastData : stride.left <= stride.target;
}

function heavyTieOf(sorted: number[]): number | null {
  const span = Math.max(2, Math.ceil(sorted.length * HEAVY_TIE_SHARE));
  return sorted.find((position, index) => sorted[index + span - 1] === position) ?? null;
}

/** Narrows the next range after one that overflowed, by its total and the positions of its rows where known. */
export function retreat(stride: Stride, end: number, total: number | null, sorted: number[]): void {
  const width = end - stride.position + 1;
  const share = total ? Math.min(stride.target / total, 0.7) : 0.4;
  const wasLeap = stride.leaps;
  stride.leaps = false;
  stride.leapFailed ||= wasLeap;
  stride.tie = heavyTieOf(sorted);
  const cut = quantile(sorted, share);
  const byValues = cut === undefined ? Infinity : cut - stride.position + 1;
  if (wasLeap) {
    stride.left = total;
    // The density so far says more than one page of a long list.
    if (total !== null && stride.answered > 0 && stride.tie === null && stride.width * 2 < width) return;
    // The rows may be only the farthest ones, so their cut is taken only where it is a modest step.
    stride.width = Math.max(1, Math.min(byValues, stride.width * MOST_GROWTH, Math.floor(width / 2)));
    return;
  }
  stride.overflow = stride.tie === null ? { end, taken: 0 } : null;
  stride.width = Math.max(1, Math.floor(Math.min(byValues, width * (stride.tie === null ? share : 0.9))));
}

/** Narrows the next range after one that the site rejected, for its width or for reaching too far. */
export function yieldToRejection(stride: Stride, end: number): void {
  const width = end - stride.position + 1;
  const span = COMMON_SPANS.find((common) => common < width) ?? 1;
  if (width > stride.answered) stride.allowed = Math.max(span, stride.answered);
  else stride.overflow = { end, taken: 0 };
}
