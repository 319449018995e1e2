import type { Query } from '../../core/query.ts';
import { noteEnd, standingOf } from '../evidence/limits.ts';
import { exactTotalOf, type Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/record-set.ts';
import { addListing } from '../evidence/slice.ts';
import { sumOf } from '../lists.ts';
import { openAfresh, turnPage } from '../reading.ts';
import { isRejected } from '../splits/carver.ts';
import { noteFinished, type Plan, type Task } from '../state.ts';
import { type Choice, evidenceOf } from './choose.ts';
import type { Crawl, Lane, Tally } from './state.ts';
import { enter, reindex } from './vocabulary.ts';

/** A list is left once its pages bring less than this share of what requests have lately been bringing. */
const PAYING_SHARE = 0.5;
/** The pages by which a list without a total is judged. */
const RECENT_PAGES = 3;
/** How much of a lane's pace, and of a tally, is kept at each new observation. */
const MEMORY = { pace: 0.9, kind: 0.9, overall: 0.9 };
/** No box takes less than this, so a shorter text was not rejected for its length. */
const SHORTEST_LIMIT = 40;
const MOST_RECAPTURES = 2000;

/** Enters the newest page of a list into the crawl. Gives the number of new records on it. */
function absorb(plan: Plan, crawl: Crawl, lane: Lane, listing: Listing, heldBefore: number): number {
  for (const record of listing.values.filter(({ number }) => number >= heldBefore)) enter(crawl.vocabulary, record);
  lane.held.addAll(listing.values.map((record) => record.number));
  listing.values = [];
  crawl.growth.push(plan.ledger.held);
  if (listing.total && listing.total.precision !== 'about')
    crawl.highestTotal = Math.max(crawl.highestTotal, listing.total.count);
  return plan.ledger.held - heldBefore;
}

/** The first page of a search in a lane. */
export function* openSearch(plan: Plan, crawl: Crawl, lane: Lane, text: string, settings: Query = {}): Task<Listing> {
  const heldBefore = plan.ledger.held;
  const listing = yield* openAfresh(plan, { ...lane.slice.query, ...settings, [lane.box.name]: text });
  absorb(plan, crawl, lane, listing, heldBefore);
  return listing;
}

/** The new records that a list's further pages should bring, each. A total tells how many are still to come. */
function promiseOf(plan: Plan, listing: Listing, choice: Choice, gains: number[]): number {
  const recent = gains.slice(-RECENT_PAGES);
  const lately = sumOf(recent, (gain) => gain) / recent.length;
  const total = listing.total?.precision === 'over' ? 0 : (listing.total?.count ?? 0);
  const unread = total - listing.rows.length;
  if (unread <= 0) return gains.length < 2 ? Infinity : lately;
  const toCome = Math.max(0, total - choice.knownShown - sumOf(gains, (gain) => gain));
  const byTotal = toCome / Math.ceil(unread / Math.max(1, plan.limits.pageSize));
  // The known matches are undercounted where the engine stems or searches hidden text, so pages have the last word.
  return gains.length < RECENT_PAGES ? Math.max(lately, byTotal) : Math.max(lately, byTotal / gains.length);
}

function fade(tally: Tally, memory: number, expected: number, found: number): Tally {
  return { expected: tally.expected * memory + expected, found: tally.found * memory + found };
}

function noteYield(lane: Lane, choice: Choice, listing: Listing, fresh: number, shownShare: number): void {
  const evidence = sumOf(choice.terms, evidenceOf);
  // A search that misses even the records that its term came from says only that such terms are not searchable.
  if (listing.kind === 'results') lane.overall = fade(lane.overall, MEMORY.overall, evidence * shownShare, fresh);
  for (const term of choice.terms) {
    const share = evidenceOf(term) / evidence;
    const tally = lane.tallies.get(term.kind) ?? { expected: 0, found: 0 };
    const isMiss = listing.kind !== 'results' && choice.knownShown > 0;
    const expected = evidenceOf(term) * shownShare + (isMiss ? tally.expected / 2 : 0);
    lane.tallies.set(term.kind, fade(tally, MEMORY.kind ** share, expected, fresh * share));
  }
}

/** Learns from a search that the site rejected, or refused as too wide. True if its terms deserve another try. */
function noteRefusal(lane: Lane, choice: Choice, listing: Listing): boolean {
  const isCompound = choice.text !== choice.terms[0]?.text;
  const isMute = listing.kind === 'empty' && choice.knownShown >= choice.terms.length + 2;
  if (
    isCompound &&
    choice.text.length > SHORTEST_LIMIT &&
    (isRejected(listing) || listing.kind === 'lost' || isMute || listing.kind === 'too-many')
  ) {
    lane.longestText = Math.floor(choice.text.length * 0.7);
    return true;
  }
  return false;
}

/** Makes one search, and follows its pages for as long as they pay and `goesOn` holds. */
export function* search(plan: Plan, crawl: Crawl, lane: Lane, choice: Choice, goesOn: () => boolean): Task {
  const [heldBefore, isCompound] = [plan.ledger.held, choice.text !== choice.terms[0]?.text];
  const listing = yield* openSearch(plan, crawl, lane, choice.text, isCompound ? lane.dialect?.settings : {});
  const gains = [plan.ledger.held - heldBefore];
  const seen = addListing(new RecordSet(), listing);
  while (
    listing.next &&
    goesOn() &&
    promiseOf(plan, listing, choice, gains) > Math.min(lane.pace, plan.limits.pageSize) * PAYING_SHARE
  ) {
    const before = plan.ledger.held;
    yield* turnPage(plan, listing, seen);
    gains.push(absorb(plan, crawl, lane, listing, before));
  }
  if (!listing.next && listing.pages.length > 1) noteEnd(plan.limits, listing);
  lane.searches++;
  for (const gain of gains) lane.pace = lane.pace * MEMORY.pace + gain * (1 - MEMORY.pace);
  if (noteRefusal(lane, choice, listing)) return;

  const fresh = plan.ledger.held - heldBefore;
  const standing = standingOf(plan.limits, listing);
  const isWhole = standing === 'whole' && (listing.kind === 'results' || choice.knownShown === 0);
  const matches = Math.max(listing.total?.count ?? 0, choice.knownShown + fresh, 1);
  const isRefused = listing.kind === 'too-many' || (listing.kind === 'empty' && choice.known >= 3);
  if (!isRefused)
    noteYield(
      lane,
      choice,
      listing,
      fresh,
      isWhole || listing.rows.length === 0 ? 1 : Math.min(1, listing.rows.length / matches),
    );
  else if (choice.known / heldBefore > 0.02)
    lane.refusedShare = Math.min(lane.refusedShare, (choice.known / heldBefore) * 1.2);
  for (const term of choice.terms) lane.asked.add(term.text);
  if (isWhole) noteWhole(plan, crawl, lane, { choice, listing, fresh });
  const [term] = choice.terms;
  if (
    term &&
    choice.terms.length === 1 &&
    (standing === 'overflow' || listing.kind === 'too-many') &&
    crawl.vocabulary.dialect.spaceMeansAnd
  ) {
    crawl.vocabulary.crowded.add(term.text);
    reindex(crawl.vocabulary, term);
  }
}

function noteWhole(
  plan: Plan,
  crawl: Crawl,
  lane: Lane,
  { choice, listing, fresh }: { choice: Choice; listing: Listing; fresh: number },
): void {
  for (const term of choice.terms) lane.finished.add(term.text);
  const known = listing.distinct - fresh + (choice.known - choice.knownShown);
  crawl.recaptures.push({ known: Math.max(0, known - choice.terms.length), fresh, held: plan.ledger.held });
  if (crawl.recaptures.length > MOST_RECAPTURES) crawl.recaptures.splice(0, MOST_RECAPTURES / 2);
  const isBelowAnyCap = listing.rows.length < plan.limits.longest;
  const endsPlainly =
    exactTotalOf(listing) !== null || listing.rows.length % Math.max(1, plan.limits.pageSize || Infinity) !== 0;
  if (listing.kind === 'results' && isBelowAnyCap && endsPlainly) noteFinished(plan, listing.query);
}
