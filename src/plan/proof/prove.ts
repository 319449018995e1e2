import { counted, figure } from '../../core/describe.ts';
import { greatest, sumOf } from '../../core/statistics.ts';
import { describeUntestedList, describeUntestedTotal, isCommonCap, SMALLEST_CAP } from '../../coverage/lists.ts';
import { distrustCappedTotal, refute, standingOf } from '../evidence/limits.ts';
import { exactTotalOf, isTooWide, type Listing } from '../evidence/listing.ts';
import { firstTextIn, RecordSet } from '../evidence/records.ts';
import {
  conclude,
  findingOf,
  mainSplitOf,
  recordsInSlice,
  recordsOfSplit,
  reopen,
  type Slice,
  type Split,
  twinsOf,
} from '../evidence/slice.ts';
import { divide, gather, harvestingVisitor, needsDividing } from '../gather.ts';
import { staysWhole, totalStands } from '../moves.ts';
import { mayBeRefused } from '../mute-refusals.ts';
import { drain, peekAtOrders } from '../orders.ts';
import { topUpPrefixes } from '../splits/by-prefix.ts';
import { keyOf, type Plan, type Task } from '../state.ts';
import { lookOutside } from './outside.ts';
import { testForCap } from './silent-cap.ts';
import { recoverSlid } from './slid.ts';
import { keywordBoxesOf, spotCheck } from './spot-checks.ts';

/** A search by words for records that a split has missed may cost this many requests, and this many for each page of the slice. */
const SPOT_CHECKS = { least: 20, perPage: 2 };

const MISORDERED = 'A field that seemed only to sort it shows other records.';
const MOVED_AMONG_TIES =
  'A list lost records while it was read, and its ties fall in another order at each request, so a row may have stayed out of sight.';

/** The number of records known to be in a slice. Every record seen by any query is in the whole database. */
function heldIn(plan: Plan, slice: Slice): number {
  const isEverything = slice === plan.root && plan.bounds.size === 0;
  return isEverything ? plan.ledger.held : recordsInSlice(slice).size;
}

/** The records that a slice still lacks by the site's own count, or null if it states none. */
export function shortfallOf(plan: Plan, slice: Slice): number | null {
  const total = exactTotalOf(slice.listing);
  if (total === null) return null;
  const held = heldIn(plan, slice);
  return held > total ? null : Math.max(0, total - held - (held < total ? twinsOf(slice) : 0));
}

function quoting(lead: string, listing: Listing): string {
  return listing.message ? `${lead}: "${listing.message}"` : `${lead}. ${listing.diagnosis ?? ''}`.trim();
}

function reasonOfOverflow(plan: Plan, slice: Slice, listing: Listing): string {
  const split = mainSplitOf(slice);
  if (split)
    return `It holds records that no setting of ${split.label} reaches, and no other field reaches all of them.`;
  const limit = isTooWide(listing)
    ? 'refuses it as too wide'
    : `shows only ${figure(plan.limits.cap ?? listing.rows.length)} of its records`;
  return `The site ${limit}, and no field of the form divides it further.`;
}

/** Whether a slice could not be asked for because the site needs text in it. */
function lacksText(plan: Plan, slice: Slice): boolean {
  return slice.listing === null && keywordBoxesOf(slice).some(({ name }) => plan.needed.includes(name));
}

/** Why a slice that is not done falls short, as a sentence. */
function reasonOf(plan: Plan, slice: Slice): string {
  const { listing } = slice;
  if (lacksText(plan, slice)) return 'The site needs search text, and no set of texts is sure to match every record.';
  if (!listing) return 'The site answers only narrower queries, and those that the form allows may leave records out.';
  switch (standingOf(plan.limits, listing)) {
    case 'lost':
      return listing.message ?? listing.diagnosis ?? 'The site gave no usable answer.';
    case 'refused':
      return quoting(
        listing.kind === 'error' ? 'The site fails on this query' : 'The site rejects this query',
        listing,
      );
    case 'overflow':
      return reasonOfOverflow(plan, slice, listing);
    default:
      if (listing.loss) return listing.loss;
      if ((exactTotalOf(listing) ?? 0) > listing.rows.length) return 'The site counts more records than it shows.';
      return 'Its pages repeat some records, and others are probably missing in their place.';
  }
}

/** Judges a slice by its own list. False if that list is not the end of the matter. */
function* judgeList(plan: Plan, slice: Slice, listing: Listing): Task<boolean> {
  if (standingOf(plan.limits, listing) === 'whole' && heldIn(plan, slice) > listing.distinct) {
    // Choices of one size look like orders until the list has been read.
    if (exactTotalOf(listing) !== null && (yield* peekAtOrders(plan, slice)) && !listing.refuted) {
      conclude(slice, 'gap', MISORDERED);
      return true;
    }
    refute(plan.limits, listing);
  }
  if (standingOf(plan.limits, listing) !== 'whole') {
    if (needsDividing(plan, slice, listing)) return false;
    conclude(slice, 'gap', reasonOf(plan, slice));
    return true;
  }
  const test = yield* testForCap(plan, slice, listing);
  // Learning a control for the test may itself have turned up a record.
  if (heldIn(plan, slice) > listing.distinct && recordsInSlice(slice).size === listing.distinct)
    refute(plan.limits, listing);
  if (test === 'capped' || listing.refuted) return false;
  if (heldIn(plan, slice) > listing.distinct) {
    conclude(slice, 'gap', MISORDERED);
    return true;
  }
  if (!(yield* staysWhole(plan, slice, listing))) {
    conclude(slice, 'doubt', MOVED_AMONG_TIES);
    return true;
  }
  const beside = listing.total ? null : slice.count;
  if (beside !== null && beside > listing.rows.length) {
    conclude(
      slice,
      'gap',
      `The site counts ${counted(beside, 'record')} there, and shows ${figure(listing.rows.length)}.`,
    );
  } else if (test === 'suspect') {
    slice.isBottomless = keywordBoxesOf(slice).length === 0;
    const describe = exactTotalOf(listing) === null ? describeUntestedList : describeUntestedTotal;
    conclude(slice, 'doubt', describe(listing.rows.length));
  } else if (mayBeRefused(plan, slice)) {
    const isUntested = plan.limits.refusesMutely === 'yes' || keywordBoxesOf(slice).length === 0;
    slice.isBottomless = slice.stems.size + slice.spans.size === 0 && isUntested;
    conclude(
      slice,
      'doubt',
      'The site says "nothing found" of queries that are too wide, so an empty answer proves nothing.',
    );
  } else conclude(slice, 'list');
  return true;
}

function* proveParts(plan: Plan, slice: Slice, split: Split): Task {
  const box = split.prefixes && plan.controls.prefixes.get(split.id);
  if (box && split.finished) yield* topUpPrefixes(plan, box, harvestingVisitor(plan, slice, split));
  for (const part of split.parts) yield* prove(plan, part);
}

/** The splits whose parts hold every record known to be in the slice. */
export function tightSplitsOf(plan: Plan, slice: Slice): Split[] {
  const held = heldIn(plan, slice);
  return slice.splits.filter((split) => split.finished && (split.overreaches || recordsOfSplit(split).size >= held));
}

/** The split that is shown to leave nothing out, if there is one yet. */
function provenSplitOf(plan: Plan, slice: Slice): Split | undefined {
  const shortfall = shortfallOf(plan, slice);
  if (shortfall !== null) {
    const split = mainSplitOf(slice);
    const inParts = sumOf(split?.parts ?? [], (part) =>
      findingOf(part) === 'done' ? 0 : (shortfallOf(plan, part) ?? 0),
    );
    return split?.finished && inParts >= shortfall ? split : undefined;
  }
  // A record with no value in one field can be found only without that field, so two splits that agree check each other.
  const tight = tightSplitsOf(plan, slice);
  return tight.length > 1 ? tight[0] : tight.find((split) => split.leavesNothingOut);
}

/** Gives a slice the finding of the split that accounts for it. */
function settleBy(slice: Slice, split: Split): void {
  slice.chosen = split;
  conclude(slice, split.doubt ? 'doubt' : 'parts', split.doubt);
}

/** Whether any known record lacks a value in the range that a split cuts. */
function hasSeenBlanks({ controls, ledger }: Plan, split: Split): boolean {
  const column = controls.axes.get(split.id)?.column;
  return Boolean(column) && ledger.sample.some(({ values }) => firstTextIn(values, column?.name ?? '') === '');
}

/** The most records that the site has listed or counted for a query that it did not refuse. */
function mostAnsweredIn({ limits, queryCache }: Plan): number {
  const answered = [...queryCache.values()].filter(({ kind }) => kind === 'results');
  return Math.max(limits.longest, greatest(answered.map((listing) => exactTotalOf(listing) ?? 0)));
}

/** Judges a slice on which every field and order has been tried. */
function* judgeExhausted(plan: Plan, slice: Slice): Task<Split | undefined> {
  const [only] = shortfallOf(plan, slice) === null ? tightSplitsOf(plan, slice) : [];
  if (!only) return undefined;
  yield* lookOutside(plan, slice, only);
  const pages = heldIn(plan, slice) / Math.max(1, plan.limits.pageSize || plan.limits.longest);
  // A site that insists on some setting may take words in its place, and they reach records that lack it.
  yield* spotCheck(plan, slice, Math.ceil(SPOT_CHECKS.least + SPOT_CHECKS.perPage * pages));
  const [split] = tightSplitsOf(plan, slice);
  // A query is refused for holding more than some list that was shown, so parts that hold no more have missed records.
  const [held, own] = [heldIn(plan, slice), slice.listing ?? plan.queryCache.get(keyOf(plan, slice.query))];
  const isFew = held <= mostAnsweredIn(plan);
  if (!split || (isFew && slice.listing && isTooWide(slice.listing))) return undefined;
  if (isFew && own?.kind === 'empty' && held >= SMALLEST_CAP.stated && isCommonCap(held))
    split.doubt = `The site finds ${figure(held)} records by ${split.label}, and none without. It may refuse to show more than so round a number.`;
  if (hasSeenBlanks(plan, split)) {
    if (keywordBoxesOf(slice).length > 0) return undefined;
    split.doubt = `Some records have no value in ${split.label}, and in a list that overflows nothing else can ask for them.`;
  }
  return split;
}

/** Whether two splits each found nearly everything: only a record that lacks both fields can then be missing. */
function isCoveredTwice(plan: Plan, slice: Slice): boolean {
  const isSound = (part: Slice): boolean =>
    part.splits.length > 0 ||
    (part.listing !== null && standingOf(plan.limits, part.listing) === 'whole' && !mayBeRefused(plan, part));
  const sound = slice.splits.filter((split) => split.finished && split.parts.every(isSound));
  const inSplits = sound.reduce((records, split) => recordsOfSplit(split, records), new RecordSet());
  return sound.length > 1 && inSplits.size === heldIn(plan, slice);
}

function* proveDivided(plan: Plan, slice: Slice): Task {
  const isMet = (): boolean => findingOf(slice) === 'done' || shortfallOf(plan, slice) === 0;
  const main = mainSplitOf(slice);
  if (main && !isMet()) yield* proveParts(plan, slice, main);
  while (!isMet() && !provenSplitOf(plan, slice)) {
    const canDivide = main !== null || !lacksText(plan, slice);
    if (canDivide && (yield* divide(plan, slice))) continue;
    if (slice.drained) break;
    yield* drain(plan, slice);
  }
  if (findingOf(slice) === 'done') return;
  if (isMet()) return conclude(slice, 'total');

  const split = provenSplitOf(plan, slice) ?? (yield* judgeExhausted(plan, slice));
  if (split) {
    yield* proveParts(plan, slice, split);
    // A stated total that is not met outweighs any split.
    if (shortfallOf(plan, slice) === 0) return conclude(slice, 'total');
    return settleBy(slice, split);
  }
  if (shortfallOf(plan, slice) === null && isCoveredTwice(plan, slice)) {
    const labels = slice.splits.filter((each) => each.finished).map((each) => each.label);
    return conclude(
      slice,
      'doubt',
      `Some records lack each of ${labels.join(' and ')}, and any that lack them all cannot be asked for.`,
    );
  }
  conclude(slice, 'gap', main?.doubt ?? reasonOf(plan, slice));
}

/** Whether the total that a slice's parts made up has changed since it was stated. */
function* hasStaleTotal(plan: Plan, slice: Slice): Task<boolean> {
  const { listing, conclusion, splits } = slice;
  const isMadeUp = conclusion === 'total' && listing?.kind === 'results' && listing.distinct < heldIn(plan, slice);
  if (!isMadeUp || (splits.length === 0 && plan.lastPause <= listing.firstPage)) return false;
  const main = mainSplitOf(slice);
  const divides = main !== null && recordsOfSplit(main).size === heldIn(plan, slice);
  return !(yield* totalStands(plan, listing, divides));
}

/** Whether a slice that was divided to make up its total has a total that counts only what the site shows. */
function* hasFalseTotal(plan: Plan, slice: Slice): Task<boolean> {
  const { listing } = slice;
  if (!listing || exactTotalOf(listing) !== listing.rows.length) return false;
  distrustCappedTotal(plan.limits, listing);
  if (heldIn(plan, slice) > listing.rows.length) refute(plan.limits, listing);
  return listing.refuted || (findingOf(slice) === 'done' && (yield* testForCap(plan, slice, listing)) === 'capped');
}

/**
 * The second pass over a slice: finds out whether all of its records are held, and goes after those that are not.
 * It leaves the slice with a conclusion.
 */
export function* prove(plan: Plan, slice: Slice): Task {
  if (slice.conclusion !== 'open') return;
  if (slice.listing && slice.splits.length === 0 && !slice.drained) {
    if (yield* judgeList(plan, slice, slice.listing)) return;
    if ((yield* recoverSlid(plan, slice, heldIn(plan, slice))) && (yield* judgeList(plan, slice, slice.listing)))
      return;
    yield* gather(plan, slice);
  }
  yield* proveDivided(plan, slice);
  if (!(yield* hasStaleTotal(plan, slice)) && !(yield* hasFalseTotal(plan, slice))) return;
  reopen(slice);
  yield* proveDivided(plan, slice);
}
