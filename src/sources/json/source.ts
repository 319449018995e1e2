import type { HttpRequest } from '../../core/http.ts';
import type { Query } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Answer, Cursor, Reading, Statement } from '../../core/source.ts';
import { decodePage } from '../../html/page.ts';
import type { Session } from '../../net/index.ts';
import { judgePage } from '../../results/index.ts';
import { bareAnswer, fingerprintOf, lostReading, type PageReader, stopAtBarrier, termsOf } from '../answer.ts';
import { changesForQuery } from './bindings.ts';
import type { Endpoint } from './learn.ts';
import { type Batch, batchOf, fragmentOf, itemsOf, PAST_THE_END } from './list.ts';
import { hasPages, nextTokenOf, type Position, requestFor } from './paging.ts';
import { at, partsOf } from './payload.ts';
import type { Changes } from './slots.ts';
import { readPageCount, readTotal } from './totals.ts';

/** Statuses that say a token or session has lapsed. 419 and 440 are frameworks' own. */
const LAPSED = new Set([401, 403, 419, 440]);
/** An error's text is cut to this length. */
const MAX_MESSAGE_LENGTH = 200;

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
        : PAST_THE_END.has(response.status);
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
    if (!changes) return { answer: bareAnswer('invalid', 'These settings cannot be sent together.'), response: null };
    const page = cursor?.page ?? 1;
    const needsToken = page > 1 && endpoint.paging.token !== null;
    let batch = needsToken && !cursor?.link ? null : await fetchPage(changes, { page, token: cursor?.link });
    if (!batch || (needsToken && batch.rows.length === 0 && !LAPSED.has(batch.response.status)))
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

function isLapsed({ response, payload }: Batch, { place }: Endpoint): boolean {
  return LAPSED.has(response.status) || (response.redirected && place.kind !== 'markup' && typeof payload === 'string');
}

function tokenAfter({ paging, place }: Endpoint, batch: Batch): string | undefined {
  return (paging.token && nextTokenOf(batch, paging.token, place)) ?? undefined;
}

/** Some servers filter a page after cutting it, so that a short page need not be the last. */
function saysMore({ payload }: Batch): boolean {
  return partsOf(payload).some(([path, value]) => value === true && /more|has_?next|exceeded/i.test(path.at(-1) ?? ''));
}

function statementOf({ totals, paging, isWhole, firstPage }: Endpoint, batch: Batch, page: number): Statement {
  const total = isWhole ? { count: batch.rows.length, precision: 'exact' as const } : readTotal(batch, totals);
  const pages = readPageCount(batch, totals);
  // A count of pages holds only if the server made them of the size that was asked for.
  const isSound = pages !== undefined && pages >= page && batch !== firstPage && hasPages(paging);
  return { ...(total && { total }), ...(isSound && !total && { pages }) };
}

/** An answer with no list in it. Throws `Interruption` where the site wants a person. */
function refusalOf({ response, payload }: Batch): Answer {
  const { status, body, url, headers } = response;
  const said = [['message'], ['error', 'message'], ['error'], ['detail'], ['errors', '0', 'message']].map((path) =>
    at(payload, path),
  );
  const message = said.find((text) => typeof text === 'string')?.slice(0, MAX_MESSAGE_LENGTH);
  if (typeof payload === 'string') {
    stopAtBarrier(judgePage(decodePage(body, url, headers['content-type']), { status, sightings: [] }));
  }
  if (LAPSED.has(status)) stopAtBarrier({ kind: 'error', reason: status === 403 ? 'blocked' : 'login', message });
  if (status >= 500)
    return bareAnswer(status === 500 ? 'error' : 'lost', message ?? `The site answered with status ${status}.`);
  if (status === 404) return bareAnswer('error', message ?? 'The site answered with status 404.');
  return bareAnswer(status >= 400 ? 'invalid' : 'error', message ?? 'The answer holds no list of records.');
}
