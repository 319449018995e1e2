import type { Query } from '../../core/query.ts';
import { noteEnd } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/record-set.ts';
import { addListing } from '../evidence/slice.ts';
import { sumOf } from '../lists.ts';
import { openAfresh, turnPage } from '../reading.ts';
import type { Task } from '../state.ts';
import type { Choice } from './choose.ts';
import { forecastOf, type Outlook, scaleOf } from './forecast.ts';
import { learnFrom } from './review.ts';
import { enter } from './vocabulary.ts';

/** A list is left once its pages bring less than this share of what requests have lately been bringing. */
const PAYING_SHARE = 0.5;
/** The pages by which a list is judged. */
const RECENT_PAGES = 3;
/** How much of a lane's pace is kept at each request. */
const PACE_MEMORY = 0.9;
const MOST_HIGHLIGHTS = 200;

/** Enters the newest page of a list into the crawl. Gives the number of new records on it. */
function absorb({ plan, crawl, lane }: Outlook, listing: Listing, heldBefore: number): number {
  const fresh = new Map(
    listing.values.filter(({ number }) => number >= heldBefore).map((record) => [record.number, record]),
  );
  for (const record of fresh.values()) enter(crawl.vocabulary, record);
  lane.held.addAll(listing.values.map((record) => record.number));
  listing.values = [];
  crawl.growth.push(plan.ledger.held);
  const { total } = listing;
  if (total && total.precision !== 'about') crawl.highestTotal = Math.max(crawl.highestTotal, total.count);
  return fresh.size;
}

/** The first page of a search in a lane. */
export function* openSearch(outlook: Outlook, text: string, settings: Query = {}): Task<Listing> {
  const { plan, lane } = outlook;
  const heldBefore = plan.ledger.held;
  const listing = yield* openAfresh(plan, { ...lane.slice.query, ...settings, [lane.box.name]: text });
  absorb(outlook, listing, heldBefore);
  return listing;
}

/** The new records that each further page of a list should bring. A total tells how many are still to come. */
function promiseOf(outlook: Outlook, listing: Listing, choice: Choice, gains: number[]): number {
  const recent = gains.slice(-RECENT_PAGES);
  const lately = sumOf(recent, (gain) => gain) / recent.length;
  const total = listing.total?.precision === 'over' ? 0 : (listing.total?.count ?? 0);
  const unread = total - listing.rows.length;
  if (unread <= 0) return gains.length < 2 ? Infinity : lately;
  const toCome = Math.max(0, total - choice.shown.length * scaleOf(outlook) - sumOf(gains, (gain) => gain));
  const byTotal = toCome / Math.ceil(unread / Math.max(1, outlook.plan.limits.pageSize));
  // The known matches are undercounted where the engine stems or searches hidden text, so pages have the last word.
  return Math.max(lately, gains.length < RECENT_PAGES ? byTotal : byTotal / gains.length);
}

/** Makes one search, and follows its pages for as long as they pay and `goesOn` holds. */
export function* search(outlook: Outlook, choice: Choice, goesOn: () => boolean): Task {
  const { plan, crawl, lane } = outlook;
  const heldBefore = plan.ledger.held;
  const forecasts = choice.terms.map((term) => forecastOf(outlook, term));
  const isCompound = choice.terms.length + choice.unwanted.length > 1;
  const listing = yield* openSearch(outlook, choice.text, isCompound ? lane.dialect?.settings : {});
  const gains = [plan.ledger.held - heldBefore];
  const seen = addListing(new RecordSet(), listing);
  const pays = (): boolean =>
    promiseOf(outlook, listing, choice, gains) > Math.min(lane.pace, plan.limits.pageSize) * PAYING_SHARE;
  while (listing.next && goesOn() && pays()) {
    const before = plan.ledger.held;
    yield* turnPage(plan, listing, seen);
    gains.push(absorb(outlook, listing, before));
  }
  if (!listing.next && listing.pages.length > 1) noteEnd(plan.limits, listing);
  lane.searches++;
  const isHighlight = plan.ledger.held > heldBefore && crawl.highlights.length < MOST_HIGHLIGHTS;
  if (isHighlight)
    crawl.highlights.push({ slice: lane.slice, query: listing.query, records: plan.ledger.held - heldBefore });
  for (const gain of gains) lane.pace = lane.pace * PACE_MEMORY + gain * (1 - PACE_MEMORY);
  learnFrom(outlook, { choice, forecasts, listing, seen, heldBefore });
}
