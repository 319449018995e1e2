import type { Query } from '../../../core/query.ts';
import { payloadIn } from '../../../extract/json/payload.ts';
import { LAPSED, readToken } from '../../../results/data.ts';
import { documentIn } from '../../../sources/document.ts';
import { callEndpoint } from '../../../sources/http.ts';
import type { SiteOptions } from '../contract.ts';
import { accept } from '../knowledge.ts';
import { type Route, type Turn, Unsendable } from '../paging.ts';
import { contextOf, type ResultPage, readDocument } from '../read.ts';
import { changesForQuery } from './bindings.ts';
import type { Endpoint } from './learn.ts';
import { requestFor } from './paging.ts';

/** Reaches an endpoint's lists. `relearn` watches the page again, for its present tokens. */
export function createEndpointRoute(
  options: SiteOptions,
  learned: Endpoint,
  relearn: () => Promise<Endpoint | null>,
): Route<ResultPage> {
  const { session, known } = options;
  let endpoint = learned;
  let isUntouched = true;
  let hasWorked = true;

  /** Whether the site no longer takes the session or the page's token. */
  function isLapsed({ response, page }: ResultPage): boolean {
    const isWebPage = endpoint.place.kind !== 'markup' && typeof payloadIn(page) === 'string';
    return LAPSED.has(response.status) || (response.redirected && isWebPage);
  }

  async function fetchPage(query: Query, page: number, token?: string): Promise<ResultPage> {
    const changes = changesForQuery(endpoint, endpoint.fields, query);
    if (!changes) throw new Unsendable('The page sends no search with these settings.');
    const isStart = isUntouched && changes.size === 0 && page === 1;
    isUntouched = false;
    const document = isStart
      ? documentIn(endpoint.firstPage, 'data')
      : await callEndpoint(session, requestFor(endpoint.paging, changes, { page, token }));
    const result = readDocument(document, known, {
      ...contextOf(query, endpoint.fields, page),
      ...(isStart && { isStart }),
    });
    if (hasWorked && isLapsed(result)) {
      hasWorked = false;
      endpoint = (await relearn()) ?? endpoint;
      return fetchPage(query, page, token);
    }
    hasWorked ||= result.answer.kind === 'results' || result.answer.kind === 'empty';
    return accept(options, result);
  }

  /** A token may have expired, and the way to a fresh one is through the pages before it. */
  function turnTo(query: Query, page: number, token?: string): Turn<ResultPage> | null {
    const isSure = endpoint.paging.token === null;
    return isSure || token ? { page, isSure, take: () => fetchPage(query, page, token) } : null;
  }

  function linkAfter({ response, page, rows }: ResultPage): string | undefined {
    const { paging, place } = endpoint;
    const data = { response, payload: payloadIn(page), rows: rows.sightings };
    return (paging.token && readToken(data, paging.token, place)) ?? undefined;
  }

  return {
    search: (query) => fetchPage(query, 1),
    turn(from, wanted) {
      const { query, page } = from.context;
      return turnTo(query, endpoint.paging.token ? page + 1 : wanted, linkAfter(from));
    },
    jump: (query, { page, link }, from) => (from ? null : turnTo(query, page, link)),
    isLive: () => true,
    linkAfter,
  };
}
