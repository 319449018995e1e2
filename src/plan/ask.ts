import type { Query } from '../core/query.ts';
import type { Cursor } from '../core/source.ts';
import type { Listing } from './evidence/listing.ts';
import { enterRecords, type RecordSet } from './evidence/records.ts';
import { asSent, type NumberedPage, type Plan, type Task } from './state.ts';

/** Asks for one page, and enters its records. */
export function* ask(plan: Plan, query: Query, cursor: Cursor | null): Task<NumberedPage> {
  const page = yield { ask: 'page', query: asSent(plan, query), cursor };
  plan.pages++;
  if (page.isAfterPause) plan.lastPause = page.id;
  plan.requests += page.requests;
  enterRecords(plan.ledger, page.records, plan.random);
  return page;
}

/** Asks for a page of a list again, and notes any record that the list had not shown. */
export function* rereadPage(plan: Plan, listing: Listing, cursor: Cursor | null, seen: RecordSet): Task<NumberedPage> {
  const page = yield* ask(plan, listing.query, cursor);
  for (const { number } of page.records) {
    if (!seen.add(number)) continue;
    listing.strays.push(number);
    listing.distinct++;
  }
  return page;
}
