import { queryKey } from '../core/query.ts';
import { greatest } from '../core/statistics.ts';
import { recordsOn } from '../coverage/audit.ts';
import { isShuffled } from '../coverage/moves.ts';
import type { PageFacts } from '../coverage/proof.ts';
import { isWithin } from '../coverage/queries.ts';
import { ask, rereadPage } from './ask.ts';
import { formModelOf } from './controls/learned.ts';
import { exactTotalOf, type Listing, missingFrom } from './evidence/listing.ts';
import { RecordSet } from './evidence/records.ts';
import { addListing, type Slice } from './evidence/slice.ts';
import { asSent, keyOf, type NumberedPage, type Plan, type Task } from './state.ts';

// Rows that are deleted before the reader's place pull as many back over the page's edge, unseen. These are the ways to
// get them back.

/** The requests of a run that look for deletions: in one list with no total, and in the parts of a divided search. */
const MOST_SECOND_LOOKS = { list: 8, parts: 30 };
/** The earlier pages that are asked for again, before their records may make up a count with later ones. */
const MOST_CONFIRMED_PAGES = 30;
/** A record among ties at a page's edge may take this many requests to show again. */
const TIE_TRIES = 10;

function rowsOn({ rows, pages }: Listing, index: number): number[] {
  return rows.slice(pages[index - 1]?.end ?? 0, pages[index]?.end);
}

/** Asks for a page of a list again, and notes whether it has changed. Null if it cannot be had. */
export function* lookAgain(plan: Plan, listing: Listing, index: number, seen: RecordSet): Task<number[] | null> {
  const cursor = listing.pages[index]?.cursor ?? null;
  let page = yield* rereadPage(plan, listing, cursor, seen);
  if (page.kind !== 'results') page = yield* rereadPage(plan, listing, cursor, seen);
  if (page.kind !== 'results' && page.kind !== 'empty') return null;
  const numbers = page.records.map(({ number }) => number);
  listing.hasMoved ||= String(numbers) !== String(rowsOn(listing, index));
  return numbers;
}

/** Reads back from a page of a list until one begins with a known row. Whatever slid is then on those pages. */
function* readBack(plan: Plan, listing: Listing, from: number, seen: RecordSet): Task {
  const known = new RecordSet(listing.rows.slice(0, listing.pages[from]?.end));
  for (let index = from; index >= 0; index--) {
    const numbers = yield* lookAgain(plan, listing, index, seen);
    if (!numbers) listing.loss ??= `Page ${index + 1} could not be read again, to see whether the list had moved.`;
    if (!numbers || known.has(numbers[0] ?? -1)) return;
  }
}

/** The stored reading of a list's page that was made outside the plan, if the plan has yet to take it in. */
function recheckOf(plan: Plan, { query, pages }: Listing, index: number): PageFacts | undefined {
  const page = plan.stored.find({ query: asSent(plan, query), pageNumber: pages[index]?.cursor?.page ?? 1 });
  return page?.isRecheck ? page : undefined;
}

/** Whether a page states another total than the page before it did. */
function changesTotal({ latestTotal }: Listing, { total }: NumberedPage): boolean {
  return latestTotal !== null && total?.precision === 'exact' && total.count !== latestTotal;
}

/** Whether a list may have moved before a page. On a site that has been seen to change, any other search is a pause. */
export function mayHaveMoved(plan: Plan, listing: Listing, page: NumberedPage): boolean {
  const isTakenUp = plan.observed.get(keyOf(plan, listing.query))?.at(-2)?.id !== page.id - 1;
  return Boolean(page.isAfterPause) || changesTotal(listing, page) || (plan.hasMoved && isTakenUp);
}

/** Joins a list's next page to those before it, where the list may have moved since they were read. */
export function* join(plan: Plan, listing: Listing, next: NumberedPage, seen: RecordSet): Task {
  const overlaps = listing.rows.includes(next.records[0]?.number ?? -1);
  listing.hasMoved ||= overlaps || changesTotal(listing, next);
  const last = listing.pages.length - 1;
  // A reading that was made just before this page joins it as well as one after. An older one does not.
  while ((recheckOf(plan, listing, last)?.id ?? Infinity) < next.id - 1) yield* lookAgain(plan, listing, last, seen);
  if (!overlaps || recheckOf(plan, listing, last)) yield* readBack(plan, listing, last, seen);
  plan.hasMoved ||= listing.hasMoved;
}

/** Takes in the pages of a list that a refresh asked for again, because a record seemed to be gone from between them. */
export function* takeRechecks(plan: Plan, listing: Listing, seen: RecordSet): Task {
  for (let index = listing.pages.length - 1; index >= 0 && plan.stored.unread > 0; index--)
    if (recheckOf(plan, listing, index)) yield* readBack(plan, listing, index, seen);
}

/** Reads a list that has grown again from the top, where new rows mostly stand, until its count is made up. */
export function* findAdded(plan: Plan, listing: Listing): Task {
  if (!listing.hasMoved || listing.isReadTwice) return;
  listing.isReadTwice = true;
  const seen = addListing(new RecordSet(), listing);
  for (let index = 0; index < listing.pages.length && missingFrom(listing) > 0; index++)
    yield* lookAgain(plan, listing, index, seen);
}

/** Whether searches that came after a list's first page have shown all its records again. */
function isShownAgain(plan: Plan, listing: Listing): boolean {
  const shown = new RecordSet();
  for (const other of plan.queryCache.values()) if (other.firstPage > listing.firstPage) addListing(shown, other);
  return shown.hasAll(listing.rows);
}

/** The second looks that are left for a slice. A part's own total hides a deletion if any row is added to that part. */
function secondLooksFor(plan: Plan, { parent, listing }: Slice): number {
  if (parent) return MOST_SECOND_LOOKS.parts - plan.secondLooks;
  return exactTotalOf(listing) === null ? MOST_SECOND_LOOKS.list - plan.secondLooks : 0;
}

/**
 * Looks again at some pages of a list that no total of the whole watches over. Every page between a deleted row and the
 * reader's place at the time now ends further on, and the last of them has the row that slid.
 */
function* findSlid(plan: Plan, listing: Listing, left: number): Task {
  const edges = listing.pages.length - 1;
  if (listing.pages.some(({ cursor }) => cursor?.isSteady)) return;
  if (edges < 1 || left <= 0 || listing.isReadTwice || isShownAgain(plan, listing)) return;
  const [seen, start] = [addListing(new RecordSet(), listing), plan.requests];
  const stride = Math.ceil(edges / left);
  for (let index = stride >> 1, hasSlid = false; index < edges; index += hasSlid ? 1 : stride) {
    if (!hasSlid && plan.requests - start >= left) break;
    const last = (yield* lookAgain(plan, listing, index, seen))?.at(-1);
    hasSlid = last !== undefined && listing.rows.lastIndexOf(last, (listing.pages[index]?.end ?? 0) - 1) < 0;
  }
}

/** Whether the records of a search that only pages before some page have shown are still there. */
function* outlast(plan: Plan, { query, firstPage }: Listing, since: number): Task<boolean> {
  if (since <= firstPage) return true;
  const form = formModelOf(plan);
  const pages = [...plan.observed.values()].flat().filter((page) => isWithin(form, page.query, asSent(plan, query)));
  const fresh = recordsOn(pages.filter(({ id }) => id >= since));
  const isStale = ({ numbers }: PageFacts): boolean => numbers.some((number) => !fresh.has(number));
  function* askAgain({ query, pageNumber }: PageFacts): Task {
    const { numbers } = yield* ask(plan, query, pageNumber > 1 ? { page: pageNumber } : null);
    for (const number of numbers) fresh.add(number);
  }
  const stale = pages.filter(isStale).sort((left, right) => right.numbers.length - left.numbers.length);
  let asked = 0;
  for (const page of stale) {
    if (!isStale(page) || asked++ >= MOST_CONFIRMED_PAGES) continue;
    yield* askAgain(page);
    const tries = isShuffled(plan.observed.get(queryKey(page.query)) ?? []) ? TIE_TRIES : 1;
    for (let tried = 1; tried < tries && isStale(page); tried++) yield* askAgain(page);
    if (isStale(page)) return false;
  }
  return true;
}

/**
 * Takes a second look at a list that seems whole. False if only a count shows it to be so, and records that have since
 * been deleted may have made up that count.
 */
export function* staysWhole(plan: Plan, slice: Slice, listing: Listing): Task<boolean> {
  const search = (): PageFacts[] => plan.observed.get(keyOf(plan, listing.query)) ?? [];
  const [left, start, end] = [secondLooksFor(plan, slice), plan.requests, greatest(search().map(({ id }) => id))];
  const isMadeUp = listing.strays.length > 0 && !listing.hasMoved;
  yield* findSlid(plan, listing, left);
  const restsOnCount = listing.pages.length > 1 && (isMadeUp || isShuffled(search()));
  const since = slice.parent && left > 0 ? end + 1 : plan.lastPause;
  const stays = !restsOnCount || (yield* outlast(plan, listing, since));
  plan.secondLooks += plan.requests - start;
  return stays;
}

/**
 * Tests a total that other searches made up, and gives it up if added records may have done so. Unless they `divide` the
 * list, as many may have come in a pause as went, and hide a record that was never seen.
 */
export function* totalStands(plan: Plan, listing: Listing, divide: boolean): Task<boolean> {
  const seen = addListing(new RecordSet(), listing);
  let page = yield* rereadPage(plan, listing, null, seen);
  if (page.kind !== 'results') page = yield* rereadPage(plan, listing, null, seen);
  const isSame = page.kind === 'results' && !changesTotal(listing, page) && !listing.hasMoved;
  if (isSame && (divide || (yield* outlast(plan, listing, plan.lastPause)))) return true;
  listing.total = null;
  return false;
}
