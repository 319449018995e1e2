import type { PageFacts } from '../coverage/proof.ts';
import { rereadPage } from './ask.ts';
import { type Listing, missingFrom } from './evidence/listing.ts';
import { RecordSet } from './evidence/records.ts';
import { addListing } from './evidence/slice.ts';
import { asSent, keyOf, type Page, type Plan, type Task } from './state.ts';

// Rows that are deleted before the reader's place pull as many back over the page's edge, unseen. These are the ways to
// get them back.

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
function changesTotal({ latestTotal }: Listing, { total }: Page): boolean {
  return latestTotal !== null && total?.precision === 'exact' && total.count !== latestTotal;
}

/** Whether a list may have moved before a page. On a site that has been seen to change, any other search is a pause. */
export function mayHaveMoved(plan: Plan, listing: Listing, page: Page): boolean {
  const isTakenUp = plan.observed.get(keyOf(plan, listing.query))?.at(-2)?.id !== page.id - 1;
  return Boolean(page.isAfterPause) || changesTotal(listing, page) || (plan.hasMoved && isTakenUp);
}

/** Joins a list's next page to those before it, where the list may have moved since they were read. */
export function* join(plan: Plan, listing: Listing, next: Page, seen: RecordSet): Task {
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

/** Asks for a divided list's total once more, and gives it up if it has changed: added records may have made it up. */
export function* totalStands(plan: Plan, listing: Listing): Task<boolean> {
  const page = yield* rereadPage(plan, listing, null, addListing(new RecordSet(), listing));
  if (!changesTotal(listing, page) && !listing.hasMoved) return true;
  listing.total = null;
  return false;
}
