import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { type Field, type Query, queryKey } from '../../../core/query.ts';
import type { Cursor } from '../../../core/source.ts';
import { linkFrom } from '../../../results/index.ts';
import { isChanged } from '../../../results/silence.ts';
import { clicksFor, SORT_FIELD, sortRequest, sortsOn, withSortField } from '../../../results/sort-links.ts';
import { accept, noteSite } from '../knowledge.ts';
import type { Route, Turn } from '../paging.ts';
import { contextOf, readDocument } from '../read.ts';
import type { PartedSettings } from '../settings.ts';
import { createTotalLearner } from '../totals.ts';
import { addressLike, addressOfPage, carries, differInOnePlace, type NumberedAddress } from './addresses.ts';
import { type Client, type HttpPage, mayBeShutOut } from './client.ts';
import { plainlyLists } from './entrance.ts';
import { enlarge } from './page-size.ts';
import type { Searcher } from './search.ts';
import { showsOldRows } from './stale.ts';
import { straysOn } from './ways/fields.ts';
import { leftByMenus } from './ways/menus.ts';
import type { Onward } from './ways/onward.ts';

/** A firewall refuses `*`, `%` and a quote one after the other. A real block refuses the next plain query too. */
const MAX_REFUSED_SIGNS = 3;

/** A site that was entered and probed. */
export interface Entered {
  searcher: Searcher;
  pins: PartedSettings;
  /** The default query's first page, if it was fetched already. */
  first: HttpPage | null;
  onward: Onward;
}

/** The lists to whose later pages a jump is worked out without searching again. */
const MAX_SECONDS = 64;

/** The part of a query that goes into the form. */
export function formQuery({ [SORT_FIELD]: _sort, ...query }: Query, { others }: PartedSettings): Query {
  return { ...others, ...query };
}

/** The addresses of pages near this one. The first page's is left out, as it often lacks its number. */
function addressesNear({ pager, context, page }: HttpPage): NumberedAddress[] {
  const near = new Map([[context.page, page.url]]);
  if (pager.next?.link) near.set(context.page + 1, pager.next.link);
  for (const [number, { link }] of pager.pages()) if (link) near.set(number, link);
  return [...near].filter(([number]) => number > 1).map(([number, url]) => ({ page: number, url }));
}

/** The address of a page beyond a pager's reach: its saved link, or one that carries on the pattern of the pager's. */
function addressBeyond(from: HttpPage, { page, link }: Cursor): string | null {
  const { pager, context } = from;
  if (page === context.page + 1 || pager.pages().has(page)) return null;
  const next = pager.next?.request;
  // A link that differs in more than the page's place also names a search of an earlier session.
  if (link && next?.method === 'GET' && differInOnePlace(link, next.url)) return link;
  const [other, one] = addressesNear(from).reverse();
  return one && other ? addressOfPage(page, one, other) : null;
}

/** Reaches a site's lists by its forms and links. */
export function createHttpRoute(client: Client, { searcher, pins, first, onward }: Entered): Route<HttpPage> {
  const { known, session } = client;
  let inHand = first;
  let refusedSigns = 0;
  /** The latest search that the site took. */
  let taken: HttpPage | null = null;
  /** The links to the second pages of the latest lists, and those to the second and third of any one. */
  const seconds = new Map<string, string>();
  let model: [string, string] | undefined;
  const learnTotal = createTotalLearner(known);
  let soughtSorts = known.site.sorts.length > 0;

  const fields = (): Field[] => withSortField(known.site.fields, known.site.sorts);
  /** The settings that tell a query from the form as it first appears. */
  const changesIn = (query: Query): Query => {
    const isInitial = (name: string): boolean =>
      fields().some((field) => field.name === name && !isChanged(query, field));
    return Object.fromEntries(Object.entries(query).filter(([name]) => !isInitial(name)));
  };

  function settle(result: HttpPage): HttpPage {
    const { verdict, context } = result;
    const hasSigns = context.page === 1 && context.terms.some((term) => /[^\p{L}\p{N} ]/u.test(term));
    if (verdict.reason === 'blocked' && hasSigns && ++refusedSigns <= MAX_REFUSED_SIGNS) return result;
    const accepted = accept(client, result);
    refusedSigns = 0;
    return accepted;
  }

  async function sendSearch(query: Query): Promise<HttpPage> {
    const ready = queryKey(changesIn(query)) === queryKey(changesIn(pins.fields)) ? inHand : null;
    if (ready) inHand = null;
    // Any request in between may have changed the search that the page's pager goes on with.
    const isFresh = ready !== null && (ready.page === client.latest() || !plainlyLists(ready));
    const result = isFresh
      ? { ...ready, ...readDocument(ready, known, ready.context) }
      : await searcher.search(formQuery(query, pins));
    const context = { ...result.context, query };
    const asked = { ...result, context };
    const isStale = (earlier: HttpPage | null): boolean => earlier !== null && showsOldRows(asked, earlier, fields());
    if (result.answer.kind !== 'results') return settle(asked);
    if (isStale(taken) || isStale(first))
      return { ...asked, ...readDocument(asked, known, { ...context, hasOldRows: true }) };
    return (taken = settle(asked));
  }

  /** A page of a list, with all that trying and counting can add to what it says. */
  async function completed(page: HttpPage): Promise<HttpPage> {
    const result = learnTotal(await onward.lookOn(page));
    const { answer, context } = result;
    if (context.page > 1 || answer.kind !== 'results') return result;
    const [strays, menus] = [straysOn(result, known.site.linkFields), leftByMenus(result, client)];
    const waysLeft = [...(answer.waysLeft ?? []), ...strays, ...menus.waysLeft];
    const inForce = [...(answer.inForce ?? []), ...menus.inForce];
    const leftOver = { ...(waysLeft.length > 0 && { waysLeft }), ...(inForce.length > 0 && { inForce }) };
    return { ...result, answer: { ...answer, ...leftOver } };
  }

  async function search(query: Query): Promise<HttpPage> {
    let result = await sendSearch(query);
    if (result.answer.kind !== 'results' || result.answer.detail) return result;
    const context = { query, terms: result.context.terms, page: 1 };
    const follow = async (request: HttpRequest): Promise<HttpPage> => settle(await client.openAnswer(request, context));
    if (!soughtSorts && result.answer.sightings.length > 1) {
      soughtSorts = true;
      noteSite(known, { sorts: sortsOn(result.page, result.answer.sightings) });
    }
    result = await enlarge(result, known, { follow, searchAgain: () => sendSearch(query) });
    for (const [click, caption] of clicksFor(String(query[SORT_FIELD] ?? '')).entries()) {
      const request = sortRequest(result.page, result.answer.sightings, caption);
      if (request) result = await follow(request);
      // A column that sorts one way only has no link for a second click.
      else if (click === 0 && result.answer.sightings.length > 1)
        throw new LostError(`The results have no link to sort by ${caption}.`);
    }
    return completed(result);
  }

  function turnBy(
    request: HttpRequest,
    query: Query,
    page: number,
    from: HttpPage | null,
    isSure = false,
  ): Turn<HttpPage> {
    async function take(): Promise<HttpPage> {
      const countsDownFrom = from?.pager.countsDownFrom;
      const context = { ...contextOf(query, fields(), page), ...(countsDownFrom && { countsDownFrom }) };
      const tried = from?.context.page === page - 1 && onward.take(from.page);
      const result = tried
        ? { ...tried, ...readDocument(tried, known, context) }
        : await client.openAnswer(request, context);
      // It stops the run only if a new search meets it too.
      return mayBeShutOut(result)
        ? { ...result, answer: { kind: 'lost', sightings: [], next: null } }
        : completed(settle(result));
    }
    return { page, isSure, take };
  }

  /** Whether a link gives its page whatever search the session holds. */
  function standsAlone(link: string, query: Query): boolean {
    const changed = changesIn(query);
    // A query that sets nothing cannot be looked for in a link, so the links of the others decide.
    if (!Object.values(changed).flat().some(Boolean)) return known.site.linksCarryQuery;
    const isCarried = carries(link, changed);
    if (isCarried) noteSite(known, { linksCarryQuery: true });
    return isCarried;
  }

  return {
    search,
    turn(from, wanted) {
      const [{ pager }, { query, page: here }] = [from, from.context];
      const page = wanted > here + 1 ? Math.max(...[...pager.pages().keys()].filter((number) => number <= wanted)) : 0;
      const numbered = page > here + 1 && pager.pages().get(page);
      if (numbered) return turnBy(numbered.request, query, page, from);
      return pager.next && turnBy(pager.next.request, query, here + 1, from);
    },
    jump(query, cursor, from) {
      const { page, link } = cursor;
      if (!from) {
        const second = seconds.get(queryKey(query));
        const url = link ?? (second && (page === 2 ? second : model && addressLike(page, second, model)));
        return url && standsAlone(url, query) ? turnBy({ method: 'GET', url }, query, page, null, url === link) : null;
      }
      const url = addressBeyond(from, cursor);
      return url ? turnBy(linkFrom(from.page, url), query, page, from, url === link) : null;
    },
    isLive: ({ page }) => (onward.peekAfter(page)?.page ?? page) === client.latest(),
    linkAfter({ pager, context, page }) {
      const { method, url = '' } = pager.next?.request ?? {};
      // An address that holds a cookie's value cannot be kept, and numbers that count down may start anew in a later run.
      if (method !== 'GET' || session.redact(url) !== url || pager.countsDownFrom) return undefined;
      if (context.page === 1) seconds.set(queryKey(context.query), url);
      if (context.page === 2 && context.wayOnAt === undefined) model = [page.url, url];
      if (seconds.size > MAX_SECONDS) seconds.delete(seconds.keys().next().value ?? '');
      return url;
    },
  };
}
