import { LostError } from '../../../core/errors.ts';
import type { HttpResponse } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import type { Answer, Cursor, Reading } from '../../../core/source.ts';
import type { Page } from '../../../html/page.ts';
import { bareAnswer, fingerprintOf, lostReading, stopAtBarrier, termsOf } from '../answer.ts';
import { advance } from './advance.ts';
import { addedTo, isPlaceholder } from './elements.ts';
import type { Traffic } from '../../../sources/browser/gate.ts';
import type { Visit } from './visit.ts';

/** Where the browser stands in a query's results. */
interface Place {
  query: Query;
  /** The rows that came before this place, and those that it adds. */
  passed: number;
  added: number;
  /** The number that the site's own pager is at. */
  number: number;
  page: Page;
  traffic: Traffic;
  /** The records that were on the page already, where this step added to a list. */
  earlier: Sighting[] | null;
  /** The lists seen in this query, so that a pager that goes round ends. */
  seen: Set<string>;
}

function responseOf({ url, source }: Page): HttpResponse {
  return {
    url,
    redirected: false,
    status: 200,
    headers: { 'content-type': 'text/html; charset=utf-8' },
    body: Buffer.from(source),
  };
}

/** Why a page has not moved on, where its requests tell. Throws `Interruption` if the site wants a person. */
function troubleOf({ failure, refusal }: Traffic): string | null {
  if (refusal?.status === 401) stopAtBarrier({ kind: 'error', reason: 'login' });
  if (refusal?.status === 403) stopAtBarrier({ kind: 'error', reason: 'blocked' });
  return failure ?? refusal?.message ?? null;
}

/** Reads results off the page in the browser, as a source's `read`. */
export function createBrowserReader(
  visit: Visit,
  fields: Field[],
): (query: Query, cursor: Cursor | null) => Promise<Reading> {
  const { tab, searcher, pages, lookAt, recordsOn } = visit;
  let place: Place | null = null;
  /** The longest list that scrolling added nothing to, or null once scrolling has added to any. */
  let longestAtEnd: number | null = 0;
  const showsSame = (left: Page, right: Page): boolean =>
    fingerprintOf(recordsOn(left)) === fingerprintOf(recordsOn(right));

  /** Typing over the last search saves a load, as long as nothing of it stays behind: a setting, or a page number. */
  async function searchInPlace(last: Place, query: Query): Promise<Page | null> {
    const isAlike = Object.keys(last.query).sort().join() === Object.keys(query).sort().join();
    if (!isAlike || last.number > 1 || queryKey(last.query) === queryKey(query) || last.traffic.failure) return null;
    const before = await tab.look();
    const page = await searcher.search(before, query, true).catch((error: unknown) => void lostReading(error));
    // The same rows as before may be the last query's still.
    return page && (recordsOn(page).length === 0 || !showsSame(before, page)) ? page : null;
  }

  async function begin(query: Query, last: Place | null): Promise<Place> {
    let traffic = tab.record();
    let page = last && (await searchInPlace(last, query));
    if (!page) {
      traffic = tab.record();
      const start = await searcher.load();
      page = await searcher.search(start, query, true);
      // The rows of a page whose search has failed are still those that it opened with.
      if (traffic.failure && Object.keys(query).length > 0 && showsSame(start, page))
        throw new LostError(traffic.failure);
    }
    const records = recordsOn(page);
    return {
      query,
      passed: 0,
      added: records.length,
      number: 1,
      page,
      traffic,
      earlier: null,
      seen: new Set([fingerprintOf(records)]),
    };
  }

  /** The next place, or null at the end. Throws `LostError` where the page failed to go on. */
  async function stepOn(from: Place): Promise<Place | null> {
    const traffic = tab.record();
    const before = recordsOn(from.page);
    const moved = await advance(visit, from.page, from.number, before.length >= (longestAtEnd ?? 0));
    const records = moved ? recordsOn(moved.page) : [];
    const gained = addedTo(before, records).length;
    const trouble = gained === 0 ? troubleOf(traffic) : null;
    if (trouble) throw new LostError(trouble);
    if (moved?.by === 'scroll') longestAtEnd = null;
    else if (!moved && longestAtEnd !== null) longestAtEnd = Math.max(longestAtEnd, before.length);
    const kind = moved && lookAt(moved.page).verdict.kind;
    if (!moved || kind === 'empty' || (kind !== 'error' && from.seen.has(fingerprintOf(records)))) return null;
    const hasGrown = records.length > before.length && addedTo(records, before).length === 0;
    const isNewPage = moved.by === 'page' && !hasGrown;
    return {
      ...from,
      passed: from.passed + from.added,
      added: isNewPage ? records.length : gained,
      number: from.number + Number(isNewPage),
      page: moved.page,
      traffic,
      earlier: isNewPage ? null : before,
      seen: from.seen.add(fingerprintOf(records)),
    };
  }

  function readPlace({ query, page, traffic, earlier }: Place, step: number): Reading {
    const terms = termsOf(query, fields);
    const response = responseOf(page);
    const context = { terms, page: step, status: traffic.status ?? undefined };
    const look = pages.look(page, context);
    const { verdict, answer } = pages.read(page, context, look.verdict.kind === 'other' ? lookAt(page) : look);
    if (answer.kind === 'results') {
      const hasBlanks = answer.sightings.some(isPlaceholder);
      if (!earlier && !hasBlanks) return { answer, response, ...(!answer.detail && { terms }) };
      const { total, cap } = answer;
      return {
        answer: {
          kind: 'results',
          total,
          cap,
          sightings: addedTo(earlier ?? [], answer.sightings).filter((row) => !isPlaceholder(row)),
          next: null,
        },
        response,
      };
    }
    // Many pages say "nothing found" when their request fails.
    const trouble = verdict.kind === 'other' ? troubleOf(traffic) : traffic.failure;
    if (trouble) return { answer: bareAnswer('lost', trouble), response };
    if (verdict.kind !== 'other' || answer.misfit) return { answer, response };
    // A page that has finished and shows nothing has found nothing, or wants something typed.
    const silence: Answer =
      terms.length > 0 ? bareAnswer('empty') : bareAnswer('invalid', 'The page shows nothing for this search.');
    return { answer: silence, response };
  }

  /** A place whose first new rows count as read. */
  function withoutFirst(here: Place, count: number): Place {
    const earlier = here.earlier ?? [];
    const read = addedTo(earlier, recordsOn(here.page)).slice(0, count);
    return {
      ...here,
      passed: here.passed + read.length,
      added: here.added - read.length,
      earlier: [...earlier, ...read],
    };
  }

  /** One scroll may load more rows than it did last time, so a cursor's link counts the rows that were read. */
  async function walk(first: Place, cursor: Cursor | null): Promise<Place | null> {
    const rowsRead = Number(cursor?.link);
    let here: Place | null = first;
    for (let step = 1; here; step++) {
      const hasArrived =
        rowsRead > 0 ? here.passed + here.added > rowsRead || here.added === 0 : step >= (cursor?.page ?? 1);
      if (hasArrived) return rowsRead > here.passed ? withoutFirst(here, rowsRead - here.passed) : here;
      here = await stepOn(here);
    }
    return null;
  }

  async function read(query: Query, cursor: Cursor | null): Promise<Reading> {
    const step = cursor?.page ?? 1;
    const last = place;
    place = null;
    const isHere =
      last !== null && step > 1 && String(last.passed) === cursor?.link && queryKey(last.query) === queryKey(query);
    const here = isHere ? last : await walk(await begin(query, last), cursor);
    if (!here) return { answer: bareAnswer('empty'), response: null };
    const reading = readPlace(here, step);
    place = here;
    if (reading.answer.kind !== 'results' || reading.answer.detail) return reading;
    let next: Cursor | null = { page: step + 1, link: String(here.passed + here.added) };
    try {
      // Only trying tells whether there is more.
      place = (await stepOn(here)) ?? here;
      if (place === here) next = null;
    } catch {
      // The trouble comes again when that page is asked for, and this page's rows are not lost with it.
      place = null;
    }
    return { ...reading, answer: { ...reading.answer, next } };
  }

  return (query, cursor) =>
    read(query, cursor)
      .catch(lostReading)
      .finally(() => tab.pause());
}
