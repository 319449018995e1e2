import type { HttpResponse } from '../../core/http.ts';
import { type Field, type Query, queryKey } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Answer, Cursor, Reading } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import { bareAnswer, fingerprintOf, lostReading, stopAtBarrier, termsOf } from '../answer.ts';
import { advance } from './advance.ts';
import { addedTo } from './elements.ts';
import type { Traffic } from './gate.ts';
import type { Visit } from './visit.ts';

/** Where the browser stands in a query's results. */
interface Place {
  query: Query;
  /** The cursor's page: one more for each step, whether that was a click or a scroll. */
  step: number;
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

  /** Typing over the last search saves a load, as long as nothing of it stays behind: a setting, or a page number. */
  async function searchInPlace(last: Place, query: Query): Promise<Page | null> {
    const isAlike = Object.keys(last.query).sort().join() === Object.keys(query).sort().join();
    if (!isAlike || last.number > 1 || queryKey(last.query) === queryKey(query) || last.traffic.failure) return null;
    const before = await tab.look();
    const page = await searcher.search(before, query, true).catch((error: unknown) => void lostReading(error));
    const shown = page ? recordsOn(page) : [];
    // The same rows as before may be the last query's still.
    return page && (shown.length === 0 || fingerprintOf(shown) !== fingerprintOf(recordsOn(before))) ? page : null;
  }

  async function begin(query: Query, last: Place | null): Promise<Place> {
    let traffic = tab.record();
    let page = last && (await searchInPlace(last, query));
    if (!page) {
      traffic = tab.record();
      page = await searcher.search(await searcher.load(), query, true);
    }
    return { query, step: 1, number: 1, page, traffic, earlier: null, seen: new Set([fingerprintOf(recordsOn(page))]) };
  }

  /** The next place, `end`, or why it could not be reached. */
  async function stepOn(from: Place): Promise<Place | 'end' | { trouble: string }> {
    const traffic = tab.record();
    const moved = await advance(visit, from.page, from.number);
    const records = moved ? recordsOn(moved.page) : [];
    const before = recordsOn(from.page);
    const trouble = addedTo(before, records).length === 0 ? troubleOf(traffic) : null;
    if (trouble) return { trouble };
    const kind = moved && lookAt(moved.page).verdict.kind;
    if (!moved || kind === 'empty' || (kind !== 'error' && from.seen.has(fingerprintOf(records)))) return 'end';
    const hasGrown = records.length > before.length && addedTo(records, before).length === 0;
    const isNewPage = moved.by === 'page' && !hasGrown;
    return {
      ...from,
      step: from.step + 1,
      number: from.number + Number(isNewPage),
      page: moved.page,
      traffic,
      earlier: isNewPage ? null : before,
      seen: from.seen.add(fingerprintOf(records)),
    };
  }

  function readPlace({ query, page, step, traffic, earlier }: Place): Reading {
    const terms = termsOf(query, fields);
    const response = responseOf(page);
    const { verdict, answer } = pages.read(page, { terms, page: step, status: traffic.status ?? undefined });
    if (answer.kind === 'results') {
      if (!earlier) return { answer, response, ...(!answer.detail && { terms }) };
      const { total, cap } = answer;
      return {
        answer: { kind: 'results', total, cap, sightings: addedTo(earlier, answer.sightings), next: null },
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

  async function read(query: Query, cursor: Cursor | null): Promise<Reading> {
    const wanted = cursor?.page ?? 1;
    const last = place;
    place = null;
    const isOnTheWay = last !== null && wanted > 1 && last.step <= wanted && queryKey(last.query) === queryKey(query);
    let here = isOnTheWay ? last : await begin(query, last);
    while (here.step < wanted) {
      const next = await stepOn(here);
      if (next === 'end') return { answer: bareAnswer('empty'), response: null };
      if ('trouble' in next) return { answer: bareAnswer('lost', next.trouble), response: null };
      here = next;
    }
    const reading = readPlace(here);
    place = here;
    if (reading.answer.kind !== 'results' || reading.answer.detail) return reading;
    // Only trying tells whether there is more. Any trouble comes again when that page is asked for.
    const next = await stepOn(here).catch(() => null);
    if (next !== 'end') place = next && 'page' in next ? next : null;
    return { ...reading, answer: { ...reading.answer, next: next === 'end' ? null : { page: wanted + 1 } } };
  }

  return (query, cursor) =>
    read(query, cursor)
      .catch(lostReading)
      .finally(() => tab.pause());
}
