import type { Span } from '../../core/controls.ts';
import { quantile } from '../../core/statistics.ts';
import { keepsWithin, rereadColumn } from '../controls/axis-by-column.ts';
import { type Axis, between } from '../controls/axis.ts';
import { standingOf } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { StoredSpan } from '../resume.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import type { SplitVisitor } from './carver.ts';

/** The shares of the known values that are spanned by the probes inside an empty range. */
const PROBED_SHARES = [0.3, 0.04];

/** One pass of ranges over a slice. */
export interface Sweep {
  plan: Plan;
  axis: Axis;
  visitor: SplitVisitor;
  /** The positions to cover. */
  span: Span;
  /** Positions of known records, rising: of the slice's own if it showed any. */
  seen: number[];
  /** The ranges that the run has stored, and that have not been tried. */
  stored: StoredSpan[];
  /** The ranges taken so far. */
  cuts: Span[];
  /** A range that fitted and had records, with only empty ones between it and the next. */
  anchor: Span | null;
  /** The latest parts that overflowed and brought nothing new. */
  repeats: number;
}

/** Whether a narrower range, placed where other slices have records, shows any. */
function* hasRecordsWithin({ plan, axis, visitor, seen }: Sweep, [low, high]: Span): Task<boolean> {
  const inside = seen.filter((position) => position >= low && position <= high);
  for (const share of inside.length > 0 && low < high ? PROBED_SHARES : []) {
    const [first = low, last = high] = [0.5 - share / 2, 0.5 + share / 2].map((place) => quantile(inside, place));
    const listing = yield* open(plan, { ...visitor.slice.query, ...between(axis, first, last) });
    if (listing.kind === 'results') return true;
  }
  return false;
}

/** Whether an empty range is a refusal in disguise. It is if it stays empty when stretched over known records. */
function* hidesRefusal(sweep: Sweep, [low, high]: Span): Task<boolean> {
  const { plan, axis, visitor, anchor } = sweep;
  const isWholeBase = keyOf(plan, visitor.slice.query) === keyOf(plan, plan.base);
  let isRefusal = isWholeBase && sweep.seen.some((position) => position >= low && position <= high);
  if (!isRefusal && anchor) {
    const stretched = between(axis, Math.min(low, anchor[0]), Math.max(high, anchor[1]));
    isRefusal = (yield* open(plan, { ...visitor.slice.query, ...stretched })).kind !== 'results';
  }
  if (!isRefusal && !anchor) isRefusal = yield* hasRecordsWithin(sweep, [low, high]);
  if (isRefusal) plan.limits.refusesMutely = 'yes';
  return isRefusal;
}

type RangeFit = 'fits' | 'too big' | 'rejected' | 'ignored';

/** What the answer to one range says of it. */
export function* fitOf(sweep: Sweep, range: Span, listing: Listing): Task<RangeFit> {
  const { plan, axis } = sweep;
  if (listing.kind === 'invalid') return 'rejected';
  if (listing.kind === 'empty' && plan.limits.refusesMutely !== 'no')
    listing.refuted ||= yield* hidesRefusal(sweep, range);
  const standing = standingOf(plan.limits, listing);
  const [first, end] = axis.domain;
  const reach: Span = [range[0] <= first ? -Infinity : range[0], range[1] >= end ? Infinity : range[1]];
  if (!keepsWithin(axis, listing, ...reach) && !rereadColumn(axis, listing, reach)) return 'ignored';
  return standing === 'overflow' || (standing === 'short' && listing.pages.length > 1) ? 'too big' : 'fits';
}
