import { figure } from '../../core/describe.ts';
import { shareOf, sumOf } from '../../core/statistics.ts';
import {
  atLeast,
  BY_PARTS,
  exactly,
  roughly,
  type Size,
  sizeByOverlap,
  sizeByParts,
  unproven,
} from '../../coverage/estimate.ts';
import { sizeByRecapture } from '../../coverage/recapture.ts';
import { sizeOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import {
  addListing,
  findingOf,
  mainSplitOf,
  ownRecordsOf,
  recordsInSlice,
  recordsOfSplit,
  type Slice,
  type Split,
} from '../evidence/slice.ts';
import type { Crawl } from '../keywords/state.ts';
import type { Plan } from '../state.ts';

/** A sample must exceed a stated total by this factor to be believed before it. */
const OUTGROWN = 1.4;

function statedSizeOf(plan: Plan, { listing, isUnsure, conclusion }: Slice): Size | null {
  if (isUnsure && conclusion === 'doubt') return { ...exactly(0, BY_PARTS), high: plan.limits.longest / 2 };
  const count = listing && sizeOf(plan.limits, listing);
  if (!listing || count === null) return null;
  if (exactTotalOf(listing) !== null) return exactly(count, `The site states a total of ${figure(count)}.`);
  const isRough = listing.total?.precision === 'about' && count !== listing.distinct;
  return isRough ? roughly(count) : unproven(count);
}

/** The records of a slice that were found without a split, and so show how much that split leaves out. */
function witnessesOf(slice: Slice, split: Split): RecordSet {
  const records = addListing(new RecordSet(), split.followsOrder ? null : slice.listing);
  for (const other of slice.splits) if (other !== split) recordsOfSplit(other, records);
  return records;
}

function sizeFromParts(plan: Plan, slice: Slice): Size | null {
  const split = mainSplitOf(slice);
  if (!split) return null;
  const sized = split.parts.flatMap((part) => {
    const size = part.gathered ? sizeOfSlice(plan, part) : null;
    return size ? [{ part, size }] : [];
  });
  if (!split.finished || sized.length < split.parts.length) {
    const inParts = sized.reduce((records, { part }) => recordsInSlice(part, records), new RecordSet());
    const rows = split.followsOrder ? [] : (slice.listing?.rows ?? []);
    return sizeByOverlap(
      sized.map(({ size }) => size),
      inParts.countOf(rows),
      rows.length,
    );
  }
  const isTight = slice.chosen === split;
  const others = isTight ? new RecordSet() : witnessesOf(slice, split);
  const [witnesses, inParts] = [others.size, recordsOfSplit(split).size];
  return sizeByParts({
    parts: sized.map(({ part, size }) => ({ size, held: recordsInSlice(part).size })),
    held: recordsInSlice(slice).size,
    inParts,
    witnesses,
    outside: recordsOfSplit(split, others).size - inParts,
    isSure: isTight && !split.doubt,
  });
}

/** The number of records in a slice, as far as the evidence says. */
function sizeOfSlice(plan: Plan, slice: Slice): Size | null {
  if (findingOf(slice) === 'done') return exactly(recordsInSlice(slice).size, BY_PARTS);
  if (slice.isBottomless) return null;
  const stated = statedSizeOf(plan, slice);
  if (stated && stated.low === stated.high) return stated;
  const isJudged = findingOf(slice) !== 'open';
  const size = isJudged ? (sizeFromParts(plan, slice) ?? stated) : (stated ?? sizeFromParts(plan, slice));
  return size && atLeast(ownRecordsOf(slice).size, size);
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
  const byRecapture = crawl && sizeOfCrawl(plan, crawl);
  const isExact = given !== null && given.low === given.high && given.likely >= ledger.held;
  const size = isExact
    ? given
    : (byRecapture ??
      (given || !root.listing?.total || root.splits.length > 0 ? sizeOfSlice(plan, root) : null) ??
      (root.gathered ? null : plan.sampledSize));
  if (!size || (size === plan.sampledSize && size.likely <= ledger.held)) return null;
  return atLeast(ledger.held, size);
}

/** The size of the database, from how searches by keyword meet known and new records. */
export function sizeOfCrawl({ ledger: { held } }: Plan, crawl: Crawl): Size | null {
  const { growth, recaptures, lanes, vocabulary, countsTwice, highestTotal } = crawl;
  // Only the slices that are left to keywords can lack records.
  const scopes = [...new Set(lanes.map((lane) => lane.held))];
  const searched = Math.min(
    held,
    sumOf(scopes, (records) => records.size),
  );
  const indexed = [...vocabulary.records.values()].filter(({ number }) => scopes.some((scope) => scope.has(number)));
  const caughtOnce = shareOf(indexed, ({ catches }) => catches <= 1);
  return sizeByRecapture({ held, searched, growth, recaptures, caughtOnce, fewest: countsTwice ? 0 : highestTotal });
}
