import type { HttpRequest } from '../../../core/http.ts';
import type { Query } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import type { Cursor, Reading, Statement } from '../../../core/source.ts';
import type { Session } from '../../../net/index.ts';
import { bareAnswer, fingerprintOf, lostReading, type PageReader, termsOf } from '../answer.ts';
import { isLapsed, refusalOf, saysMore, statementOf } from './answers.ts';
import { changesForQuery } from './bindings.ts';
import type { Endpoint } from './learn.ts';
import { type Batch, batchOf, fragmentOf, itemsOf, PAST_THE_END } from '../../../extract/json/list.ts';
import { hasPages, nextTokenOf, type Position, requestFor } from './paging.ts';
import type { Changes } from '../../../sources/endpoint/slots.ts';
import { readTotal } from '../../../results/json/totals.ts';

export interface EndpointReaderOptions {
  session: Session;
  endpoint: Endpoint;
  /** For answers that are pieces of HTML. */
  pages: PageReader;
  /** Watches the page again, for its present tokens. */
  relearn: () => Promise<Endpoint | null>;
}

/** Reads an endpoint's pages over plain HTTP, as a source's `read`. */
export function createEndpointReader(
  options: EndpointReaderOptions,
): (query: Query, cursor: Cursor | null) => Promise<Reading> {
  const { session, pages, relearn } = options;
  let { endpoint } = options;
  /** An answer that is at hand and has not been used. */
  let ahead: Batch | null = endpoint.firstPage;
  let hasWorked = true;

  const requestAt = (changes: Changes, position: Position): HttpRequest =>
    requestFor(endpoint.paging, endpoint.firstSlots, changes, position);

  async function fetchPage(changes: Changes, position: Position): Promise<Batch> {
    const request = requestAt(changes, position);
    const held = ahead;
    ahead = null;
    const isFirstPage = held === endpoint.firstPage && changes.size === 0 && position.page === 1;
    if (held && (isFirstPage || isSameRequest(held.request, request))) return held;
    return batchOf({ request, response: await session.send(request, { need: 'data' }) }, endpoint.place);
  }

  /** A saved token may have expired. The way to a fresh one is through the pages before it. */
  async function walkTo(changes: Changes, page: number): Promise<Batch> {
    let batch = await fetchPage(changes, { page: 1 });
    for (let reached = 1; reached < page; reached++) {
      const token = tokenAfter(endpoint, batch);
      if (!token) return { ...batch, payload: null, rows: [] };
      batch = await fetchPage(changes, { page: reached + 1, token });
    }
    return batch;
  }

  /** Where only asking tells whether there is a next page, it is fetched now and kept. */
  async function nextAfter(changes: Changes, batch: Batch, page: number, statement: Statement): Promise<Cursor | null> {
    const { paging } = endpoint;
    const token = tokenAfter(endpoint, batch);
    if (!hasPages(paging) || (paging.token && !token)) return null;
    const next = { page: page + 1, ...(token && { link: token }) };
    const { total, pages: pageCount = 0 } = statement;
    const seen = (page - 1) * paging.size + batch.rows.length;
    if (total?.precision === 'exact' ? seen < total.count : page < pageCount) return next;
    const isTold = paging.token !== null && !paging.token.inLastRow;
    if (batch.rows.length < paging.size && !isTold && !saysMore(batch)) return null;
    try {
      ahead = await fetchPage(changes, { page: next.page, token: next.link });
    } catch {
      // The trouble comes again when that page is asked for, and this page's rows are not lost with it.
      return next;
    }
    const { response, rows } = ahead;
    const isEnd =
      response.status < 300
        ? rows.length === 0 || fingerprintOf(rows) === fingerprintOf(batch.rows)
        : PAST_THE_END.has(response.status) && !isTold && seen >= (total?.count ?? 0);
    if (isEnd) ahead = null;
    return isEnd ? null : next;
  }

  function sightingsOf(batch: Batch, query: Query, page: number): Sighting[] | null {
    const { place, bindings } = endpoint;
    if (batch.response.status >= 300) return null;
    if (place.kind !== 'markup') {
      // Many servers leave out a list that is empty.
      return itemsOf(batch.payload, place) || readTotal(batch, endpoint.totals)?.count === 0 ? batch.rows : null;
    }
    const fragment = fragmentOf(batch.payload, place);
    const terms = termsOf(
      query,
      bindings.map(({ field }) => field),
    );
    return fragment && pages.read(fragment, { terms, page }).answer.sightings;
  }

  async function read(query: Query, cursor: Cursor | null): Promise<Reading> {
    const changes = changesForQuery(endpoint.bindings, endpoint.base, query);
    if (!changes)
      return { answer: bareAnswer('invalid', 'The page sends no search with these settings.'), response: null };
    const page = cursor?.page ?? 1;
    const needsToken = page > 1 && endpoint.paging.token !== null;
    let batch = needsToken && !cursor?.link ? null : await fetchPage(changes, { page, token: cursor?.link });
    if (!batch || (needsToken && batch.rows.length === 0 && !isLapsed(batch, endpoint)))
      batch = await walkTo(changes, page);
    const { response } = batch;
    if (hasWorked && isLapsed(batch, endpoint)) {
      hasWorked = false;
      endpoint = (await relearn()) ?? endpoint;
      return read(query, cursor);
    }
    const sightings = sightingsOf(batch, query, page);
    if (!sightings) return { answer: refusalOf(batch), response };
    hasWorked = true;
    if (sightings.length === 0) return { answer: bareAnswer('empty'), response };
    const statement = statementOf(endpoint, batch, page);
    return {
      answer: { kind: 'results', ...statement, sightings, next: await nextAfter(changes, batch, page, statement) },
      response,
    };
  }

  return (query, cursor) => read(query, cursor).catch(lostReading);
}

function isSameRequest(left: HttpRequest, right: HttpRequest): boolean {
  return left.url === right.url && Buffer.from(left.body ?? []).equals(Buffer.from(right.body ?? []));
}

function tokenAfter({ paging, place }: Endpoint, batch: Batch): string | undefined {
  return (paging.token && nextTokenOf(batch, paging.token, place)) ?? undefined;
}
