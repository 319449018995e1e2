import { figure } from '../../core/describe.ts';
import { sumOf } from '../../core/statistics.ts';
import { sizeOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/record-set.ts';
import {
  addListing,
  findingOf,
  mainSplitOf,
  ownRecordsOf,
  recordsOf,
  recordsOfSplit,
  type Slice,
  type Split,
} from '../evidence/slice.ts';
import { sizeByRecapture } from '../keywords/unseen.ts';
import type { Plan, Size } from '../state.ts';

/** How far off a total that the site calls rough may be, as a factor. */
const ROUGH_ERROR = 1.3;
/** Standard deviations on either side of a share: 95% for a normal distribution. */
const DEVIATIONS = 1.96;
/** The share that may be missing where all went well but nothing proves it, and where nothing even checks a split. */
const UNPROVEN_SHARE = { usual: 0.03, unwitnessed: 0.09 };

/** A sample must exceed a stated total by this factor to be believed before it. */
const OUTGROWN = 1.4;

const BY_PARTS = 'The size of the database is added up from the slices that were counted or read to the end.';
const BY_OVERLAP =
  'The size of the database is estimated from how many rows of wide lists turned up again in the slices that were read.';

type Figure = 'likely' | 'low' | 'high';

interface SizedPart {
  part: Slice;
  size: Size;
}

function exactly(count: number, method: string): Size {
  return { likely: count, low: count, high: count, method };
}

/** Wilson's interval for a share of `hits` in `tries`. */
function shareInterval(hits: number, tries: number): [number, number] {
  const square = DEVIATIONS ** 2;
  const middle = (hits + square / 2) / (tries + square);
  const margin = (DEVIATIONS * Math.sqrt((hits * (tries - hits)) / tries + square / 4)) / (tries + square);
  return [Math.max(middle - margin, 0.001), Math.min(middle + margin, 1)];
}

function statedSizeOf(plan: Plan, { listing, isUnsure, conclusion }: Slice): Size | null {
  if (isUnsure && conclusion === 'doubt') return { ...exactly(0, BY_PARTS), high: plan.limits.longest / 2 };
  const count = listing && sizeOf(plan.limits, listing);
  if (!listing || count === null) return null;
  if (exactTotalOf(listing) !== null) return exactly(count, `The site states a total of ${figure(count)}.`);
  const isRough = listing.total?.precision === 'about' && count !== listing.distinct;
  if (isRough)
    return {
      likely: count,
      low: count / ROUGH_ERROR,
      high: count * ROUGH_ERROR,
      method: `The site states a total of about ${figure(count)}.`,
    };
  return { ...exactly(count, BY_PARTS), high: count * (1 + UNPROVEN_SHARE.usual) };
}

/** The records of a slice that were found without a split, and so show how much that split leaves out. */
function witnessesOf(slice: Slice, split: Split): RecordSet {
  const records = addListing(new RecordSet(), split.followsOrder ? null : slice.listing);
  for (const other of slice.splits) if (other !== split) recordsOfSplit(other, records);
  return records;
}

/** The size of a slice all of whose parts have one. They may leave out the records that have no value in their field. */
function sizeFromAllParts(slice: Slice, split: Split, sized: SizedPart[]): Size {
  const inParts = recordsOfSplit(split);
  const held = recordsOf(slice).size;
  // Parts may overlap, so only what they lack is added to what is held.
  const lacking = (key: Figure): number => sumOf(sized, ({ part, size }) => size[key] - recordsOf(part).size);
  const isTight = findingOf(slice) === 'split' || slice.chosen === split;
  const witnesses = isTight ? new RecordSet() : witnessesOf(slice, split);
  const outside = recordsOfSplit(split, isTight ? new RecordSet() : witnessesOf(slice, split)).size - inParts.size;
  const hits = witnesses.size - outside;
  const likely = outside > 0 ? hits / witnesses.size : 1;
  const [least, most] = outside > 0 ? shareInterval(hits, witnesses.size) : [1 - UNPROVEN_SHARE.unwitnessed, 1];
  const whole = (key: Figure, share: number): number => {
    const inSplit = inParts.size + lacking(key);
    // What the parts lack may be just what is held from elsewhere.
    return Math.max(held + (key === 'low' ? 0 : lacking(key)), inSplit / Math.max(share, 0.01));
  };
  const high = isTight && !split.doubt ? whole('high', 1) : whole('high', least) + held * UNPROVEN_SHARE.usual;
  return {
    likely: whole('likely', likely),
    low: whole('low', most),
    high,
    method: outside > 0 ? BY_OVERLAP : BY_PARTS,
  };
}

/** Scales the parts whose size is known up to the slice, by the share of the slice's own rows that they hold. */
function sizeFromParts(plan: Plan, slice: Slice): Size | null {
  const split = mainSplitOf(slice);
  if (!split) return null;
  const sized = split.parts.flatMap((part) => {
    const size = part.gathered ? sizeOfSlice(plan, part) : null;
    return size ? [{ part, size }] : [];
  });
  if (split.finished && sized.length === split.parts.length) return sizeFromAllParts(slice, split, sized);
  const sum = (key: Figure): number => sumOf(sized, ({ size }) => size[key]);
  const inParts = sized.reduce((records, { part }) => recordsOf(part, records), new RecordSet());
  const own = split.followsOrder ? [] : (slice.listing?.rows ?? []);
  const hits = inParts.countOf(own);
  if (hits < 2) return null;
  const [least, most] = shareInterval(hits, own.length);
  return {
    likely: (sum('likely') * own.length) / hits,
    low: sum('low') / most,
    high: sum('high') / least,
    method: BY_OVERLAP,
  };
}

/** The number of records in a slice, as far as the evidence says. */
export function sizeOfSlice(plan: Plan, slice: Slice): Size | null {
  if (findingOf(slice) === 'done') return exactly(recordsOf(slice).size, BY_PARTS);
  if (slice.isBottomless) return null;
  const stated = statedSizeOf(plan, slice);
  if (stated && stated.low === stated.high) return stated;
  const isJudged = findingOf(slice) !== 'open';
  const size = isJudged ? (sizeFromParts(plan, slice) ?? stated) : (stated ?? sizeFromParts(plan, slice));
  const held = size ? ownRecordsOf(slice).size : 0;
  return (
    size && {
      ...size,
      likely: Math.max(held, size.likely),
      low: Math.max(held, size.low),
      high: Math.max(held, size.high),
    }
  );
}

/** The size that the user or the site has given for the whole database. It takes no time to find. */
export function givenSizeOf(plan: Plan): Size | null {
  const { expected } = plan.options;
  if (expected !== null) return exactly(expected, `You expect ${figure(expected)} records.`);
  const stated = plan.root.listing?.total ? statedSizeOf(plan, plan.root) : null;
  // A sample is taken only of a round total, which may count just what the site is willing to show.
  const isBelied = Boolean(plan.root.listing?.next) || plan.ledger.held > (stated?.high ?? 0);
  const isOutgrown = stated !== null && isBelied && (plan.sampledSize?.likely ?? 0) > stated.high * OUTGROWN;
  return isOutgrown ? null : stated;
}

/** The number of records in the database, or null where there is no sound basis for one. */
export function sizeOfDatabase(plan: Plan): Size | null {
  const { root, crawl, ledger } = plan;
  const given = givenSizeOf(plan);
  const byRecapture = crawl && sizeByRecapture(plan, crawl);
  const isExact = given !== null && given.low === given.high && given.likely >= ledger.held;
  const size = isExact
    ? given
    : (byRecapture ??
      (given || !root.listing?.total || root.splits.length > 0 ? sizeOfSlice(plan, root) : null) ??
      (root.gathered ? null : plan.sampledSize));
  if (!size || (size === plan.sampledSize && size.likely <= ledger.held)) return null;
  const atLeastHeld = (count: number): number => Math.max(count, ledger.held);
  return {
    likely: atLeastHeld(size.likely),
    low: atLeastHeld(size.low),
    high: atLeastHeld(size.high),
    method: size.method,
  };
}
