import type { Field, Query } from '../core/query.ts';
import type { Cursor } from '../core/source.ts';
import { ask, rereadPage } from './ask.ts';
import { fallsShortOfRoughTotal, noteEnd, notePage, standingOf } from './evidence/limits.ts';
import {
  appendPage,
  createListing,
  exactTotalOf,
  hasSameFirstPage,
  lastPageSizeOf,
  type Listing,
  missingFrom,
} from './evidence/listing.ts';
import { RecordSet } from './evidence/records.ts';
import { addListing } from './evidence/slice.ts';
import { join, mayHaveMoved, takeRechecks } from './moves.ts';
import { asSent, keyOf, openFields, type NumberedPage, type Plan, type Task } from './state.ts';

/** How often a page that contradicts its pager or total is asked for again. */
const SECOND_OPINIONS = 2;
/** After this many pages in a row with nothing new to the list, the pager is going in circles. */
const MOST_BARREN_PAGES = 4;
/** A pager that goes on for longer than this never ends. */
const MOST_PAGES = 100_000;

/** The fields that are open once a query's choices are made. */
export function* askFields(plan: Plan, partial: Query): Task<Field[]> {
  const page = yield { ask: 'fields', partial: asSent(plan, partial) };
  const fields = openFields(plan.options, page.fields ?? []);
  plan.offers.set(fields, page.id);
  return fields;
}

function addPage(plan: Plan, listing: Listing, cursor: Cursor | null, page: NumberedPage, seen: RecordSet): void {
  appendPage(listing, cursor, page, page.records.filter((record) => seen.add(record.number)).length);
  notePage(plan.limits, listing);
}

/** Asks for a query's first page, whether or not it has been asked for before. */
export function* openAfresh(plan: Plan, query: Query): Task<Listing> {
  let page = yield* ask(plan, query, null);
  const promisesRows = page.kind === 'empty' && (page.next || page.total?.count);
  // So much may hang on a first page that a loss gets one more try than the source gave it.
  if (promisesRows || (page.kind === 'lost' && !page.diagnosis)) page = yield* ask(plan, query, null);
  const listing = createListing(query, page);
  addPage(plan, listing, null, page, new RecordSet());
  if (listing.kind !== 'results') listing.next = null;
  if (!listing.next && missingFrom(listing) === 0) noteEnd(plan.limits, listing);
  return listing;
}

/** A query's list, with at least its first page. */
export function* open(plan: Plan, query: Query): Task<Listing> {
  const key = keyOf(plan, query);
  const listing = plan.queryCache.get(key) ?? (yield* openAfresh(plan, query));
  plan.queryCache.set(key, listing);
  return listing;
}

/** Like `open`, for a query whose answer matters: one error may be a passing fault. */
function* openInEarnest(plan: Plan, query: Query): Task<Listing> {
  const listing = yield* open(plan, query);
  if (listing.kind !== 'error' || listing.endChecked) return listing;
  plan.queryCache.delete(keyOf(plan, query));
  const second = yield* open(plan, query);
  second.endChecked = second.kind === 'error';
  return second;
}

/** Whether the site's own statements promise rows after those read. */
function promisesMore(plan: Plan, listing: Listing): boolean {
  const rows = listing.rows.length;
  if (rows >= (plan.limits.cap ?? Infinity)) return false;
  const lastPage = listing.pages.at(-1)?.cursor?.page ?? 1;
  return (exactTotalOf(listing) ?? 0) > rows || (listing.pageCount ?? 0) > lastPage || fallsShortOfRoughTotal(listing);
}

/** Whether pages that have a next one differ in size, as when a site cuts its pages first and then withholds some rows. */
function isThinned({ pages, next }: Listing): boolean {
  const sizes = pages.map(({ end }, index) => end - (pages[index - 1]?.end ?? 0));
  return next !== null && new Set(sizes).size > 1;
}

/** Whether a list could go on: a last page that is not full, a total that is met and a cap all end it. */
function mayGoOn(plan: Plan, listing: Listing): boolean {
  if (promisesMore(plan, listing)) return true;
  const { pageSize, cap } = plan.limits;
  const isFull = (pageSize > 0 && lastPageSizeOf(listing) >= pageSize) || isThinned(listing);
  return isFull && exactTotalOf(listing) === null && listing.rows.length < (cap ?? Infinity);
}

function lossOf(cursor: Cursor, page: NumberedPage): string {
  const cause =
    page.kind === 'empty' || page.kind === 'results'
      ? 'it stayed empty'
      : (page.message ?? page.diagnosis ?? 'it failed');
  return `Page ${cursor.page} could not be read: ${cause.replace(/\.$/, '')}.`;
}

/** Deals with a page that should have had rows and has none, by trying the one after it. */
function* stepOver(plan: Plan, listing: Listing, cursor: Cursor, blank: NumberedPage, seen: RecordSet): Task {
  const mayBeWithheld = blank.kind === 'empty' && isThinned(listing);
  listing.next = null;
  listing.endChecked = true;
  // A site that refuses to page any deeper has a cap.
  if (blank.kind === 'too-many' || blank.kind === 'invalid' || blank.cap) {
    listing.notice = { shown: listing.rows.length };
    return;
  }
  const beyond = blank.next ?? { page: cursor.page + 1 };
  const page = yield* ask(plan, listing.query, beyond);
  const goesOn = page.records.some((record) => !seen.has(record.number));
  const hasFailed = blank.kind === 'lost' || blank.kind === 'error';
  if ((goesOn && !mayBeWithheld) || hasFailed) listing.loss = lossOf(cursor, blank);
  if (goesOn) {
    listing.endChecked = false;
    addPage(plan, listing, beyond, page, seen);
  } else if (hasFailed && listing.pages.length > 1) plan.limits.reach = listing.rows.length;
}

/** Reads a list's next page, and takes whatever comes at its word. */
export function* turnPage(plan: Plan, listing: Listing, seen: RecordSet): Task {
  const cursor = listing.next;
  if (!cursor) return;
  const page = yield* ask(plan, listing.query, cursor);
  if (page.isAfterPause && page.records.length > 0) yield* join(plan, listing, page, seen);
  addPage(plan, listing, cursor, page, seen);
  if (page.records.length > 0) return;
  listing.next = null;
  if (page.kind !== 'empty' || mayGoOn(plan, listing)) listing.loss = lossOf(cursor, page);
}

function* turnPageWarily(plan: Plan, listing: Listing, cursor: Cursor, seen: RecordSet): Task {
  let page = yield* ask(plan, listing.query, cursor);
  const isDoubtful = (): boolean => page.records.length === 0 && (page.kind !== 'empty' || mayGoOn(plan, listing));
  // The source has already retried a page that it reports as lost, so that gets only one more try.
  for (let tries = 0; tries < (page.kind === 'lost' ? 1 : SECOND_OPINIONS) && isDoubtful(); tries++) {
    page = yield* ask(plan, listing.query, cursor);
  }
  if (mayHaveMoved(plan, listing, page)) yield* join(plan, listing, page, seen);
  if (isDoubtful()) return yield* stepOver(plan, listing, cursor, page, seen);
  addPage(plan, listing, cursor, page, seen);
  if (page.records.length > 0) return;
  listing.next = null;
  listing.endChecked = true;
}

/** Asks again for a last page that may have lost its way on. */
function* checkEnd(plan: Plan, listing: Listing, seen: RecordSet): Task {
  const opinions = promisesMore(plan, listing) ? SECOND_OPINIONS : Number(mayGoOn(plan, listing));
  for (let [answers, failures] = [0, 0]; answers < opinions && !listing.next && !listing.loss; ) {
    const cursor = listing.pages.at(-1)?.cursor ?? null;
    const page = yield* rereadPage(plan, listing, cursor, seen);
    listing.next = page.next;
    if (page.kind === 'results' || page.kind === 'empty') answers++;
    else if (++failures >= SECOND_OPINIONS) listing.loss = lossOf(cursor ?? { page: 1 }, page);
  }
  listing.endChecked = !listing.next;
}

/** Reads on to a list's end, or for as long as `wanted` holds. */
export function* readToEnd(plan: Plan, listing: Listing, wanted: () => boolean = () => true): Task {
  if (listing.kind !== 'results' || (!listing.next && listing.endChecked)) return;
  const seen = addListing(new RecordSet(), listing);
  let barren = 0;
  while (listing.next || !listing.endChecked) {
    if (!wanted()) return;
    if (!listing.next) {
      yield* checkEnd(plan, listing, seen);
      continue;
    }
    const before = listing.distinct;
    yield* turnPageWarily(plan, listing, listing.next, seen);
    barren = listing.distinct > before ? 0 : barren + 1;
    // Rows that were added at the top bring those that were read already, for as many pages as they fill.
    const mostBarren = MOST_BARREN_PAGES + (listing.hasMoved ? listing.pages.length / 2 : 0);
    if (listing.next && (barren >= mostBarren || listing.pages.length >= MOST_PAGES)) {
      listing.loss = barren > 0 ? 'The pager keeps showing the same records.' : 'The pager never ends.';
      listing.next = null;
      listing.endChecked = true;
    }
  }
  yield* takeRechecks(plan, listing, seen);
  noteEnd(plan.limits, listing);
}

/** A query's list, read to its end unless it is known to overflow. */
export function* readIfItFits(plan: Plan, query: Query): Task<Listing> {
  const listing = yield* openInEarnest(plan, query);
  yield* readToEnd(plan, listing, () => standingOf(plan.limits, listing) !== 'overflow');
  return listing;
}

/** Goes straight to the last page of a list that states its total, and notes the records there. */
export function* readLastPage(plan: Plan, listing: Listing): Task {
  const count = Math.min(exactTotalOf(listing) ?? 0, plan.limits.longest);
  const page = Math.ceil(count / (listing.pages[0]?.end ?? Infinity));
  if (!listing.next || page < 2 || listing.lastPage) return;
  const { records } = yield* ask(plan, listing.query, page === listing.next.page ? listing.next : { page });
  listing.lastPage = records.map(({ number }) => number);
}

/** Whether a list starts and ends as one that was read whole does. It saves reading the pages between. */
export function* endsAlike(plan: Plan, listing: Listing, whole: Listing): Task<boolean> {
  const page = whole.pages.at(-1)?.cursor?.page ?? 1;
  if (page <= 2 || standingOf(plan.limits, whole) !== 'whole' || !hasSameFirstPage(listing, whole)) return false;
  const { records, next } = yield* ask(plan, listing.query, { page });
  return !next && String(records.map(({ number }) => number)) === String(whole.rows.slice(-lastPageSizeOf(whole)));
}
