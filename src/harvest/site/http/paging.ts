import { LostError } from '../../../core/errors.ts';
import { type Query, queryKey } from '../../../core/query.ts';
import type { Cursor } from '../../../core/source.ts';
import { bareAnswer, stopAtBarrier } from '../answer.ts';
import { carries } from './addresses.ts';
import { type Hop, hopFrom, leapFrom, showsPage } from './hops.ts';
import type { Memory } from './memory.ts';
import { createTrails, extend, type Fault, type Trail, withoutEarlierRows } from './trail.ts';
import { type Leaf, mayBeShutOut, unread, type Visit, type Visitor } from './visitor.ts';

/** The page that was asked for can be reached only by running the site's scripts. */
export class ScriptsNeeded extends LostError {}

/** What paging needs from the source. */
export interface PagingOptions {
  visitor: Visitor;
  memory: Memory;
  /** Runs a query, and gives its first page at the size and in the order that its later pages have. */
  firstPage: (query: Query) => Promise<Leaf>;
  /** Reads a later page as an answer. */
  settle: (visit: Visit, query: Query) => Leaf;
  termsOf: (query: Query) => string[];
  /** The settings that tell a query from the form as it first appears. */
  changesIn: (query: Query) => Query;
  /** Whether an address can be kept for a later run: it holds no cookie's value. */
  isStorable: (url: string) => boolean;
}

/** The page that was asked for, and what its query has shown so far. */
interface Errand {
  query: Query;
  cursor: Cursor;
  trail: Trail;
}

/** A page that was fetched for a place in the results, and what is wrong with it. */
interface Arrival {
  leaf: Leaf;
  fault: Fault | null;
}

/** Whether the site answers with the page before, as many do when asked for one past their last. */
function isClamped({ fault }: Arrival, { page }: Cursor): boolean {
  return fault?.kind === 'repeat' && fault.of === page - 1 && page > 2;
}

function ended(leaf: Leaf): Leaf {
  return { ...leaf, answer: bareAnswer('empty', 'The site has no further page, and shows an earlier one again.') };
}

/** Gives the function that serves any page of any query, in any order. */
export function createPaging(site: PagingOptions): (query: Query, cursor: Cursor | null) => Promise<Leaf> {
  const { visitor, memory } = site;
  const trailOf = createTrails();
  /** The page that was read last, and its query's trail. */
  let held: { trail: Trail; leaf: Leaf } | null = null;
  /** The rows on a page that is known to have had another after it. */
  let fullPage = 0;
  /** The site's lists grow, so that one which stays as it was has ended. */
  let grows = false;

  /** Whether a link gives its page whatever search the session holds. */
  function standsAlone(link: string, query: Query): boolean {
    const changed = site.changesIn(query);
    // A query that sets nothing cannot be looked for in a link, so the links of the others decide.
    if (!Object.values(changed).flat().some(Boolean)) return memory.linksCarryQuery;
    const isCarried = carries(link, changed);
    memory.linksCarryQuery ||= isCarried;
    return isCarried;
  }

  /** Whether the page before the wanted one may be the last: it was not full, or was a list that can grow. */
  function followsShortPage({ trail: { furthest }, cursor }: Errand): boolean {
    return furthest.page === cursor.page - 1 && (grows || furthest.rows < fullPage);
  }

  async function arrive({ query, trail }: Errand, { page, request }: Hop): Promise<Arrival> {
    const visit = await visitor.visitAnswer(request, { terms: site.termsOf(query), page });
    const leaf = mayBeShutOut(visit) ? unread(visit, bareAnswer('lost')) : site.settle(visit, query);
    const before = trail.furthest;
    const fault = extend(trail, leaf);
    const added = fault ? leaf : withoutEarlierRows(trail, leaf);
    grows ||= added !== leaf;
    if (!fault && !grows && before.page === page - 1) fullPage = before.rows;
    return { leaf: added, fault };
  }

  async function restart({ query, trail }: Errand): Promise<Leaf> {
    const leaf = await site.firstPage(query);
    extend(trail, leaf);
    return leaf;
  }

  /** Runs the query again, and goes through its pager to the wanted page. Gives the page before it too. */
  async function replay(errand: Errand): Promise<Arrival & { from: Leaf }> {
    const { cursor } = errand;
    let from = await restart(errand);
    let mayLeap = true;
    for (;;) {
      const leap: Hop | null = mayLeap ? leapFrom(from, cursor) : null;
      const hop: Hop | null = leap ?? hopFrom(from, cursor.page);
      if (!hop && from.pager.needsScripts) throw new ScriptsNeeded('The site turns its pages by script.');
      if (!hop) throw new LostError(`The search no longer leads as far as page ${cursor.page}.`);
      const arrival = await arrive(errand, hop);
      const isSiteWord = arrival.leaf.answer.kind === 'empty' && hop.request.url === cursor.link;
      if (leap && arrival.fault && !isSiteWord && !isClamped(arrival, cursor)) {
        mayLeap = false;
        from = await restart(errand);
      } else if (hop.page === cursor.page) {
        return { ...arrival, from };
      } else if (arrival.fault) {
        stopAtBarrier(arrival.leaf.verdict);
        throw new LostError(`The search broke off at page ${hop.page} on the way to page ${cursor.page}.`);
      } else {
        from = arrival.leaf;
      }
    }
  }

  /** The wanted page in one request, from the page in hand or by its own link. Null if that fails or cannot be. */
  async function goStraight(errand: Errand, from: Leaf | null): Promise<Leaf | null> {
    const { query, cursor } = errand;
    const { page, link } = cursor;
    const isFree = link !== undefined && standsAlone(link, query);
    const onward = from && from.page === visitor.latest() ? hopFrom(from, page) : null;
    const byLink = isFree ? { page, request: { method: 'GET' as const, url: link } } : null;
    const hop = onward?.page === page ? onward : byLink;
    if (!hop) return null;

    const { leaf, fault } = await arrive(errand, hop);
    if (!fault || leaf.answer.misfit || leaf.verdict.reason === 'scripts') return leaf;
    const isEnd = followsShortPage(errand) && !(from && showsPage(from, page));
    if (fault.kind === 'repeat' && isEnd) return ended(leaf);
    // Where no session can have expired, the site has said what it has. Whether to doubt it is for the planner.
    const isSiteWord = fault.kind === 'missing' && leaf.answer.kind !== 'lost' && !leaf.context.redirected;
    return isSiteWord && (isFree || isEnd) ? leaf : null;
  }

  async function turnTo(errand: Errand): Promise<Leaf> {
    const { cursor, trail } = errand;
    const previous = held?.trail === trail && held.leaf.context.page < cursor.page ? held.leaf : null;
    const straight = await goStraight(errand, previous);
    if (straight) return straight;

    const arrival = await replay(errand);
    const { leaf, fault, from } = arrival;
    stopAtBarrier(leaf.verdict);
    if (!fault || fault.kind === 'missing') return leaf;
    const isPromised = showsPage(previous ?? from, cursor.page);
    const isEnd = isClamped(arrival, cursor) || (fault.kind === 'repeat' && followsShortPage(errand));
    if (isEnd && !isPromised) return ended(leaf);
    const sent = fault.kind === 'repeat' ? `page ${fault.of} again` : 'another';
    throw new LostError(`Asked for page ${cursor.page}, the site sends ${sent}.`);
  }

  function cursorAfter({ answer, pager }: Leaf): Cursor | null {
    // On a page that is not full, a Next that no request reaches is a disabled one.
    if (!answer.next || !pager.next) return answer.sightings.length < fullPage ? null : answer.next;
    const { method, url } = pager.next.request;
    return method === 'GET' && site.isStorable(url) ? { ...answer.next, link: url } : answer.next;
  }

  return async (query, cursor) => {
    const errand = { query, cursor: cursor ?? { page: 1 }, trail: trailOf(queryKey(query)) };
    const leaf = await (errand.cursor.page === 1 ? restart(errand) : turnTo(errand));
    if (leaf.answer.kind === 'results') held = { trail: errand.trail, leaf };
    return { ...leaf, answer: { ...leaf.answer, next: cursorAfter(leaf) } };
  };
}
