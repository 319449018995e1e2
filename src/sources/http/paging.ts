import { LostError } from '../../core/errors.ts';
import type { HttpRequest } from '../../core/http.ts';
import { type Query, queryKey } from '../../core/query.ts';
import type { Cursor } from '../../core/source.ts';
import { bareAnswer, NO_PAGER, stopAtBarrier } from '../answer.ts';
import { addressOfPage, carries, differInOnePlace } from './addresses.ts';
import type { Memory } from './memory.ts';
import { createTrails, endsBefore, extend, type Fault, type Trail } from './trail.ts';
import { type Leaf, linkFrom, type Purpose, type Visit, type Visitor } from './visitor.ts';

/** What paging needs from the source. */
export interface PagingOptions {
  visitor: Visitor;
  memory: Memory;
  /** Runs a query, and gives its first page at the size and in the order that its later pages have. */
  firstPage(query: Query): Promise<Leaf>;
  /** Reads a later page as an answer. */
  settle(visit: Visit, query: Query): Leaf;
  termsOf(query: Query): string[];
  /** The settings that tell a query from the default one. */
  changesIn(query: Query): Query;
  /** Whether an address can be kept for a later run: it holds no cookie's value. */
  isStorable(url: string): boolean;
}

/** Serves any page of any query, in any order. */
export interface Paging {
  read(query: Query, cursor: Cursor | null): Promise<Leaf>;
}

/** A page to go to on the way to another. */
interface Hop {
  page: number;
  request: HttpRequest;
}

/** A page that was fetched for a place in the results, and what is wrong with it. */
interface Arrival {
  leaf: Leaf;
  fault: Fault | { kind: 'missing' } | null;
}

/** The furthest page up to the wanted one that a page's own pager leads to. */
function hopFrom({ pager, context }: Leaf, wanted: number): Hop | null {
  const page = Math.max(...[...pager.pages.keys()].filter((number) => number <= wanted));
  const numbered = page > context.page + 1 ? pager.pages.get(page) : undefined;
  if (numbered) return { page, request: numbered.request };
  return pager.next && { page: context.page + 1, request: pager.next.request };
}

/** A way straight to the wanted page, by its saved link or by carrying on the pattern of the pager's links. */
function leapFrom(leaf: Leaf, { page, link }: Cursor): Hop | null {
  const { pager, context } = leaf;
  const next = pager.next?.link;
  if (page === context.page + 1 || pager.pages.has(page)) return null;
  if (link && next && differInOnePlace(link, next)) return { page, request: linkFrom(leaf.page, link) };
  // The first page's link often leaves its number out.
  const known = [...pager.pages].flatMap(([number, move]): [number, string][] =>
    number > 1 && move.link ? [[number, move.link]] : [],
  );
  const [one, other] =
    known.length > 1 || !next
      ? known
      : ([
          [context.page, leaf.page.url],
          [context.page + 1, next],
        ] satisfies typeof known);
  const url = one && other && addressOfPage(page, one, other);
  return url ? { page, request: linkFrom(leaf.page, url) } : null;
}

function ended(leaf: Leaf): Leaf {
  return { ...leaf, answer: bareAnswer('empty', 'The site shows its last page again.') };
}

export function createPaging(site: PagingOptions): Paging {
  const { visitor, memory } = site;
  const trailOf = createTrails();
  /** The page that was read last, and its query. */
  let held: { key: string; leaf: Leaf } | null = null;
  /** The most rows on a page that had another after it. */
  let fullPage = 0;

  /** Whether a link gives its page whatever search the session holds. */
  function standsAlone(link: string, query: Query): boolean {
    const changed = site.changesIn(query);
    const says = Object.values(changed).flat().some(Boolean);
    if (!says) return memory.linksCarryQuery;
    memory.linksCarryQuery ||= carries(link, changed);
    return carries(link, changed);
  }

  async function arrive(query: Query, { page, request }: Hop, trail: Trail): Promise<Arrival> {
    const purpose: Purpose = { terms: site.termsOf(query), page };
    const visit = await visitor.visitAnswer(request, purpose);
    // A session that has expired may ask for a login, though a new visitor needs none.
    const { verdict } = visit.look;
    const isShut =
      verdict.reason === 'login' ||
      (verdict.reason === 'blocked' && request.method === 'POST' && visit.response.status === 403);
    const leaf = isShut
      ? { ...visit, verdict, answer: bareAnswer('lost'), pager: NO_PAGER }
      : site.settle(visit, query);
    return { leaf, fault: leaf.answer.kind === 'results' ? extend(trail, leaf) : { kind: 'missing' } };
  }

  /** Runs the query again, and goes through its pager to the wanted page. */
  async function replay(query: Query, cursor: Cursor, trail: Trail): Promise<Arrival> {
    let leaf = await site.firstPage(query);
    if (leaf.answer.kind === 'results') extend(trail, leaf);
    let mayLeap = true;
    for (;;) {
      const leap: Hop | null = mayLeap ? leapFrom(leaf, cursor) : null;
      const hop: Hop | null = leap ?? hopFrom(leaf, cursor.page);
      if (!hop) throw new LostError(`The search no longer leads as far as page ${cursor.page}.`);
      const arrival = await arrive(query, hop, trail);
      if (leap && arrival.fault) {
        mayLeap = false;
        leaf = await site.firstPage(query);
      } else if (hop.page === cursor.page) return arrival;
      else if (!arrival.fault) leaf = arrival.leaf;
      else {
        stopAtBarrier(arrival.leaf.verdict);
        throw new LostError(`The search broke off at page ${hop.page} on the way to page ${cursor.page}.`);
      }
    }
  }

  async function turnTo(query: Query, key: string, cursor: Cursor): Promise<Leaf> {
    const { page, link } = cursor;
    const trail = trailOf(key);
    const isHeld = held?.key === key && held.leaf.page === visitor.latest() && held.leaf.context.page < page;
    const onward = held && isHeld ? hopFrom(held.leaf, page) : null;
    const isFree = link !== undefined && standsAlone(link, query);
    const hop = onward?.page === page ? onward : isFree && { page, request: { method: 'GET' as const, url: link } };
    if (hop) {
      const { leaf, fault } = await arrive(query, hop, trail);
      const isLast = endsBefore(trail, page, fullPage);
      if (!fault) return leaf;
      if (fault.kind === 'repeat' && isLast) return ended(leaf);
      // Without a session to expire, asking again would only repeat the question. That is left to the planner.
      const isOwnWord = fault.kind === 'missing' && leaf.answer.kind !== 'lost' && !leaf.context.redirected;
      if (leaf.answer.misfit || leaf.verdict.reason === 'scripts' || (isOwnWord && (isFree || isLast))) return leaf;
    }
    const { leaf, fault } = await replay(query, cursor, trail);
    stopAtBarrier(leaf.verdict);
    if (!fault || fault.kind === 'missing') return leaf;
    const isClamped = fault.kind === 'repeat' && fault.of === page - 1 && page > 2 && !trail.furthest.promisesMore;
    if (isClamped || (fault.kind === 'repeat' && endsBefore(trail, page, fullPage))) return ended(leaf);
    throw new LostError(
      `Asked for page ${page}, the site sends ${fault.kind === 'repeat' ? `page ${fault.of} again` : 'another'}.`,
    );
  }

  async function read(query: Query, cursor: Cursor | null): Promise<Leaf> {
    const key = queryKey(query);
    const isFirst = !cursor || cursor.page === 1;
    const leaf = await (isFirst ? site.firstPage(query) : turnTo(query, key, cursor));
    held = { key, leaf };
    const { answer, pager } = leaf;
    if (answer.kind !== 'results') return leaf;
    if (isFirst) extend(trailOf(key), leaf);
    if (!answer.next || !pager.next) return leaf;
    if (!isFirst) fullPage = Math.max(fullPage, trailOf(key).widest);
    const { method, url } = pager.next.request;
    if (method !== 'GET' || !site.isStorable(url)) return leaf;
    return { ...leaf, answer: { ...answer, next: { ...answer.next, link: url } } };
  }

  return { read };
}
