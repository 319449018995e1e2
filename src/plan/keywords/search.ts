import type { Query } from '../../core/query.ts';
import type { Cursor } from '../../core/source.ts';
import { sumOf } from '../../core/statistics.ts';
import { isCommonCap } from '../../coverage/lists.ts';
import { isLongestList, noteEnd, refute } from '../evidence/limits.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import { addListing } from '../evidence/slice.ts';
import { openAfresh, turnPage } from '../reading.ts';
import { asSent, type Task } from '../state.ts';
import type { KeywordQuery } from './choose.ts';
import { forecastOf, type Outlook, scaleOf } from './forecast.ts';
import { learnFrom, type MadeSearch } from './review.ts';
import { addTermsOf } from './vocabulary.ts';

/** A list is left once its pages bring less than this share of what requests have lately been bringing. */
const PAYING_SHARE = 0.5;
/** The pages by which a list is judged. */
const RECENT_PAGES = 3;
/** How much of a lane's pace is kept at each request. */
const PACE_MEMORY = 0.9;
/** The lists that are kept, to be read on once no term is left. */
const MOST_LEFT = 20;
const MOST_HIGHLIGHTS = 200;
/** The different lists that must end at the longest length for it to be a cap. */
const TELLING_LISTS = { round: 2, other: 4 };

/** Enters the newest page of a list into the crawl. Gives the number of new records on it. */
function absorb({ plan, crawl, lane }: Outlook, listing: Listing, heldBefore: number): number {
  const fresh = new Map(
    listing.values.filter(({ number }) => number >= heldBefore).map((record) => [record.number, record]),
  );
  for (const record of fresh.values()) addTermsOf(crawl.vocabulary, record);
  lane.held.addAll(listing.values.map((record) => record.number));
  listing.values = [];
  crawl.growth.push(plan.ledger.held);
  const { total } = listing;
  crawl.countsTwice ||= listing.twins > 0;
  if (total && total.precision !== 'about') crawl.highestTotal = Math.max(crawl.highestTotal, total.count);
  return fresh.size;
}

/** The first page of a search in a lane. */
function* openSearch(outlook: Outlook, text: string, settings: Query = {}): Task<Listing> {
  const { plan, lane } = outlook;
  const heldBefore = plan.ledger.held;
  const listing = yield* openAfresh(plan, { ...lane.slice.query, ...settings, [lane.box.name]: text });
  const { misses } = outlook.crawl;
  misses.set(lane.box.name, listing.rows.length > 0 ? -Infinity : (misses.get(lane.box.name) ?? 0) + 1);
  absorb(outlook, listing, heldBefore);
  return listing;
}

/** Some pages of a search whose right answer is known. */
export function* controlSearch(outlook: Outlook, text: string, settings: Query = {}, pages = 1): Task<Listing> {
  const listing = yield* openSearch(outlook, text, settings);
  const seen = addListing(new RecordSet(), listing);
  while (listing.next && listing.pages.length < pages) yield* turnSearchPage(outlook, listing, seen);
  return listing;
}

function* turnSearchPage(outlook: Outlook, listing: Listing, seen: RecordSet): Task<number> {
  const heldBefore = outlook.plan.ledger.held;
  yield* turnPage(outlook.plan, listing, seen);
  return absorb(outlook, listing, heldBefore);
}

/** A search that is being read, with the new records on each page so far. */
interface OpenSearch extends MadeSearch {
  gains: number[];
}

/**
 * The new records that each further page of a list should bring. Engines rank first the records that have most of
 * the terms, which are the known ones that the terms came from. Pages of those say nothing against the rest.
 */
function promiseOf(outlook: Outlook, { listing, choice, forecasts, seen, gains }: OpenSearch): number {
  const { cap, pageSize } = outlook.plan.limits;
  const recent = gains.slice(-RECENT_PAGES);
  const lately = sumOf(recent, (gain) => gain) / recent.length;
  const total = listing.total?.precision === 'over' ? 0 : (listing.total?.count ?? 0);
  const unread = total - listing.rows.length;
  if (unread <= 0 && gains.length < 2) return Infinity;

  const fresh = sumOf(gains, (gain) => gain);
  const met = choice.shown.filter(({ number }) => seen.has(number)).length * scaleOf(outlook);
  const due = choice.shown.length * scaleOf(outlook) - met;
  const forecast = sumOf(forecasts, (each) => each.fresh);
  const others = unread > 0 ? Math.max(0, unread - due) : Math.max(forecast - fresh, pageSize / 2);
  // The known matches are undercounted where the engine stems or searches hidden text.
  const freshShare = Math.min(1, (fresh + 1) / (Math.max(fresh, listing.rows.length - met) + 1));
  const rest = unread > 0 ? unread : due + others;
  const isCutOff = listing.rows.length + rest > (cap ?? Infinity);
  const byForecast = (others * freshShare) / Math.ceil(rest / Math.max(1, pageSize));
  return Math.max(lately, isCutOff ? byForecast / gains.length : byForecast);
}

/** Takes lists that keep ending at the same length, and none longer, for cut off by a cap that the site does not state. */
function noteLength({ plan: { limits }, crawl }: Outlook, listing: Listing): void {
  if (listing.next || listing.loss !== null || !isLongestList(limits, listing)) return;
  const { length } = listing.rows;
  crawl.longestLists = crawl.longestLists.filter((rows) => rows.length === length);
  const own = new RecordSet(listing.rows);
  if (!crawl.longestLists.some((rows) => own.hasAll(rows))) crawl.longestLists.push(listing.rows);
  if (crawl.longestLists.length >= (isCommonCap(length) ? TELLING_LISTS.round : TELLING_LISTS.other))
    refute(limits, listing);
}

/** Makes one search, and follows its pages for as long as they pay and `goesOn` holds. */
export function* search(outlook: Outlook, choice: KeywordQuery, goesOn: () => boolean): Task {
  const { plan, crawl, lane } = outlook;
  const heldBefore = plan.ledger.held;
  const forecasts = choice.terms.map((term) => forecastOf(outlook, term));
  const listing = yield* openSearch(outlook, choice.text, choice.settings);
  const gains = [plan.ledger.held - heldBefore];
  const seen = addListing(new RecordSet(), listing);
  const reading = { choice, forecasts, listing, seen, heldBefore, gains };
  const pays = (): boolean => promiseOf(outlook, reading) > Math.min(lane.pace, plan.limits.pageSize) * PAYING_SHARE;
  const isStored = ({ page }: Cursor): boolean =>
    plan.stored.isResuming && plan.stored.find({ query: asSent(plan, listing.query), pageNumber: page }) !== undefined;
  while (listing.next && (isStored(listing.next) || (goesOn() && pays())))
    gains.push(yield* turnSearchPage(outlook, listing, seen));
  if (!listing.next && listing.pages.length > 1) noteEnd(plan.limits, listing);
  if (listing.next && lane.left.length < MOST_LEFT) lane.left.push(listing);
  noteLength(outlook, listing);
  lane.searches++;
  const isHighlight = plan.ledger.held > heldBefore && crawl.highlights.length < MOST_HIGHLIGHTS;
  if (isHighlight)
    crawl.highlights.push({ slice: lane.slice, query: listing.query, records: plan.ledger.held - heldBefore });
  for (const gain of gains) lane.pace = lane.pace * PACE_MEMORY + gain * (1 - PACE_MEMORY);
  learnFrom(outlook, reading);
}

/** Reads on in a list that was left while other searches paid better, for as long as its pages bring new records. */
export function* readOn(outlook: Outlook, listing: Listing): Task {
  const seen = addListing(new RecordSet(), listing);
  while (listing.next && (yield* turnSearchPage(outlook, listing, seen)) > 0);
}
