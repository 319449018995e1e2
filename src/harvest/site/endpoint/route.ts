import { isDeepStrictEqual } from 'node:util';
import type { Query } from '../../../core/query.ts';
import { jsonListOf, withJsonList } from '../../../extract/index.ts';
import { rowsOfPayload } from '../../../extract/json/list.ts';
import { payloadIn } from '../../../extract/json/payload.ts';
import { LAPSED, readToken } from '../../../results/data.ts';
import { documentIn, type FetchedDocument } from '../../../sources/document.ts';
import { type Changes, slotsOf } from '../../../sources/endpoint/slots.ts';
import { callEndpoint } from '../../../sources/http.ts';
import type { SiteOptions } from '../contract.ts';
import { accept } from '../knowledge.ts';
import { type Route, type Turn, Unsendable } from '../paging.ts';
import { contextOf, type ResultPage, readDocument } from '../read.ts';
import { changesForQuery } from './bindings.ts';
import type { Endpoint } from './learn.ts';
import { lookUp } from './lookups.ts';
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

  const changesFor = (query: Query): Changes | null =>
    changesForQuery(endpoint, slotsOf(endpoint.paging.request), query);

  /** Looks up what the ids on a page stand for, before it is read. */
  async function joinNames({ page }: FetchedDocument): Promise<void> {
    const { lookups, place } = endpoint;
    if (lookups.length === 0) return;
    const earlier = jsonListOf(known.template)?.joins ?? [];
    const joins = await lookUp(session, lookups, rowsOfPayload(payloadIn(page), place), earlier);
    const codes = earlier.filter((join) => !joins.some(({ column }) => column === join.column));
    known.template = withJsonList(known.template, { ...place, joins: [...joins, ...codes] });
  }

  async function fetchPage(query: Query, page: number, token?: string): Promise<ResultPage> {
    const changes = changesFor(query);
    if (!changes) throw new Unsendable('The page sends no search with these settings.');
    const isStart =
      isUntouched && page === 1 && isDeepStrictEqual(changes, changesFor(endpoint.widest ?? endpoint.base));
    isUntouched = false;
    const document = isStart
      ? documentIn(endpoint.firstPage, 'data')
      : await callEndpoint(session, requestFor(endpoint.paging, changes, { page, token }));
    await joinNames(document);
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
