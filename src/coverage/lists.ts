import { countsOf, groupBy } from '../core/collections.ts';
import { counted, figure } from '../core/describe.ts';
import type { Query } from '../core/query.ts';
import { sumOf } from '../core/statistics.ts';
import { assume, type Audit, insist, lengthOf, pagesOf, recordsOn, Untested } from './audit.ts';
import { hasMoved } from './moves.ts';
import type { PageFacts, ProofNode } from './proof.ts';
import { countIn, facetsIn, sentKeyOf } from './queries.ts';
import { seamOf } from './seams.ts';

// The three kinds of node that rest on pages alone. Each check gives the pages that hold the node's records.

type NodeOf<Kind> = Extract<ProofNode, { kind: Kind }>;

/** No site cuts the answer to a search shorter than this, nor states a lower limit as if it were a total. */
export const SMALLEST_CAP = { shown: 5, stated: 50 };
/** The leading digits of the numbers that people choose as limits: 20, 250, 1,500. */
const ROUND_DIGITS = /^(?:[1-68]|15|25|75)0+$/;
/** Two lists that run into each other from opposite ends must share this many rows for it to be no accident. */
export const LEAST_OVERLAP = 3;
const SAME_PAGE_SHARE = 0.8;
/** A test for a cap takes this many other searches, and once this many lists of one length have passed, it is no cap. */
export const CAP_TEST = { searches: 2, lists: 2 };

/** Whether people would choose this number as a limit. Some count from 0, and some fetch one row more than they show. */
export function isCommonCap(count: number): boolean {
  const isRound = (number: number): boolean => ROUND_DIGITS.test(String(number));
  const isPowerOfTwo = (number: number): boolean => number >= 64 && (number & (number - 1)) === 0;
  if (isRound(count) || isPowerOfTwo(count) || count === 25) return true;
  return count >= 99 && (isRound(count - 1) || isRound(count + 1) || isPowerOfTwo(count + 1));
}

/** Whether two lists end in the same records in opposite orders, so that nothing can lie between them. */
export function meetInTheMiddle(left: number[], right: number[]): boolean {
  const inLeft = new Set(left);
  const shared = new Set(right.filter((number) => inLeft.has(number)));
  const repeats = inLeft.size < left.length || new Set(right).size < right.length;
  if (repeats || shared.size < LEAST_OVERLAP || shared.size === right.length) return false;
  const [leftEnd, rightEnd] = [left.slice(-shared.size), right.slice(-shared.size)];
  const areOpposite = leftEnd[0] === rightEnd.at(-1) && leftEnd.at(-1) === rightEnd[0];
  return areOpposite && [...leftEnd, ...rightEnd].every((number) => shared.has(number));
}

/** Whether two pages could be one, with ties that fell otherwise. */
export function areMuchAlike(page: number[], other: number[]): boolean {
  const shown = new Set(page);
  return other.filter((number) => shown.has(number)).length >= other.length * SAME_PAGE_SHARE;
}

/** The rows that repeat a record on its own page. The site really has these twice, and its counts include them. */
export function twinsOn(pages: PageFacts[]): number {
  const twins = new Map<number, number>();
  for (const { numbers } of pages)
    for (const [number, count] of countsOf(numbers))
      if (count - 1 > (twins.get(number) ?? 0)) twins.set(number, count - 1);
  return sumOf([...twins.values()], (count) => count);
}

/** Follows the search of the first of some pages from its page 1, by the ways on, for as far as they are unbroken. */
export function chainOf(audit: Audit, pages: PageFacts[]): { chain: PageFacts[]; rows: number[]; ends: boolean } {
  const key = sentKeyOf(audit.form, pages[0]?.query ?? {});
  const own = pages.filter((page) => sentKeyOf(audit.form, page.query) === key);
  const readingsOf = groupBy(own, (page) => page.pageNumber);
  const chain: PageFacts[] = [];
  const result = (ends: boolean) => ({ chain, rows: chain.flatMap((page) => page.numbers), ends });
  for (let number = 1; ; ) {
    const readings = (readingsOf.get(number) ?? []).filter(({ kind }) => kind === 'results' || kind === 'empty');
    const page = readings.find(({ numbers }) => numbers.length > 0);
    if (!page) return result(readings.length > 0);
    chain.push(page);
    const next = readings.find((reading) => reading.next)?.next;
    // A full page may have lost its way on, unless it is the same when asked for again.
    if (!next) return result(number === 1 || page.numbers.length < audit.pageSize || readings.length > 1);
    if (next.page <= number) return result(false);
    number++;
  }
}

/** Whether other searches, which the site did not answer with the list itself, brought no record that it lacks. */
function passesTest(audit: Audit, node: NodeOf<'total' | 'list'>, pages: PageFacts[]): boolean {
  const [held, { chain, rows }] = [recordsOn(pages), chainOf(audit, pages)];
  const test = pagesOf(audit, node, node.test).filter(({ numbers }) => numbers.length > 0);
  const isKnown = test.every(({ numbers }) => numbers.every((number) => held.has(number)));
  insist(isKnown, node.query, 'a test for a cap showed records that the list lacks');
  const isEcho = (search: PageFacts[]): boolean =>
    search[0]?.total?.count === chain[0]?.total?.count &&
    (search.at(-1)?.next
      ? areMuchAlike(search[0]?.numbers ?? [], chain[0]?.numbers ?? [])
      : String(search[0]?.numbers) === String(chain[0]?.numbers) && recordsOn(search).size === held.size);
  const others = [...groupBy(test, (page) => sentKeyOf(audit.form, page.query)).values()].filter(
    (search) => !isEcho(search),
  );
  // One search is enough if it comes from the other end, or shows the whole list in another order.
  const isTelling = (search: PageFacts[]): boolean =>
    recordsOn(search).size === held.size ||
    (search[0]?.numbers.slice(0, LEAST_OVERLAP).includes(rows.at(-1) ?? -1) ?? false);
  return others.length >= CAP_TEST.searches || others.some(isTelling);
}

/** The counts that the site gives for a search beside its last choice, on the page of the search without that choice. */
function countsFor({ form, searches }: Audit, query: Query): number[] {
  return Object.entries(query).flatMap(([name, setting]) => {
    const wider = sentKeyOf(form, query, [name]);
    const facets = [...(searches.get(wider)?.[0]?.facets ?? []), ...(wider === '[]' ? facetsIn(form.fields) : [])];
    return countIn(facets, name, setting) ?? [];
  });
}

/** Whether something shows that the site does not cut its lists off at this length. */
function isBelowCap(audit: Audit, node: NodeOf<'total' | 'list'>, pages: PageFacts[], length: number): boolean {
  if (length < audit.longest || length < (audit.statedCap ?? 0)) return true;
  if (!isCommonCap(length) && countsFor(audit, node.query).includes(length)) return true;
  if ([...audit.tested.values()].filter((tested) => tested === length).length >= CAP_TEST.lists) return true;
  if (passesTest(audit, node, pages)) audit.tested.set(node, length);
  if (audit.tested.has(node)) return true;
  if (!audit.refuses) return false;
  assume(audit, node, 'refuses rather than cuts', 'The site refuses wide searches, so it is taken to cut none off.');
  return true;
}

/** Whether a page's total says that its search has more than so many records. */
function countsMoreThan({ total }: PageFacts, count: number): boolean {
  return (total?.precision === 'exact' && total.count > count) || (total?.precision === 'over' && total.count >= count);
}

export function checkTotal(audit: Audit, node: NodeOf<'total'>): PageFacts[] {
  const { query, count, statedOn } = node;
  const { form, proof } = audit;
  const pages = pagesOf(audit, node, node.pages);
  const held = recordsOn(pages).size;
  const isMet = held === count || (held < count && held + twinsOn(pages) >= count);
  insist(isMet, query, `the total is ${figure(count)}, and the pages show ${counted(held, 'record')}`);
  if (statedOn === null) {
    insist(count === proof.given.expected, query, 'the total is not the one that was expected');
    return pages;
  }
  const [stated] = pagesOf(audit, node, [statedOn]);
  const key = sentKeyOf(form, query, form.orders);
  const isStated = stated?.total?.precision === 'exact' && stated.total.count === count;
  insist(
    isStated && sentKeyOf(form, stated.query, form.orders) === key,
    query,
    `the site states no total of ${figure(count)}`,
  );
  insist(!stated.cap || (stated.cap.shown ?? count) !== count, query, 'the total counts only what the site shows');
  // A fall within the list itself is made good by its joins. After any other change, added records may make up the count.
  const isChange = ({ id, query: asked, total }: PageFacts): boolean =>
    total?.precision === 'exact' &&
    sentKeyOf(form, asked, form.orders) === key &&
    (total.count < count
      ? sentKeyOf(form, asked) !== sentKeyOf(form, stated.query)
      : total.count > count && id > stated.id);
  insist(!pages.some(isChange), query, 'the total changed, so records that were added may have made it up');
  // A site that counts only what it shows gives itself away by a round total, unless it counts more elsewhere.
  const isRound = count >= SMALLEST_CAP.stated && isCommonCap(count) && count !== proof.given.expected;
  const ownPages = audit.searches.get(sentKeyOf(form, stated.query)) ?? [];
  if (
    !isRound ||
    lengthOf(ownPages) < count ||
    audit.highestTotal > count ||
    isBelowCap(audit, node, [...ownPages, ...pages], count)
  )
    return pages;
  throw new Untested(describeUntestedTotal(count));
}

export function describeUntestedTotal(count: number): string {
  return `The site states a total of ${figure(count)}, which is met. Such a round total may count only what the site is willing to show, and there was no way to test for such a cap.`;
}

export function checkList(audit: Audit, node: NodeOf<'list'>): PageFacts[] {
  const { query } = node;
  const { form } = audit;
  const pages = pagesOf(audit, node, node.pages);
  const key = sentKeyOf(form, query, form.orders);
  insist(
    pages.every((page) => sentKeyOf(form, page.query, form.orders) === key),
    query,
    'the list is of a narrower search',
  );
  const { chain, rows, ends } = chainOf(audit, pages);
  insist(ends, query, 'the pages do not lead from the first to the last');
  const held = recordsOn(pages).size;
  const twins = sumOf(chain, (page) => twinsOn([page]));
  const seams =
    seamOf(chain.map(({ numbers }) => numbers)) === audit.seam ? audit.seam * Math.max(0, chain.length - 1) : 0;
  insist(held + twins + seams >= rows.length, query, 'the pages repeat some records in place of others');
  const isMoved = node.assumes.includes('moved') && hasMoved(audit.searches.get(sentKeyOf(form, query)) ?? []);
  insist(held <= rows.length || isMoved, query, 'records were seen that the list does not show');

  const promisesMore = (page: PageFacts): boolean => {
    const { total, cap, kind } = page;
    const isCut = kind === 'results' && cap !== undefined && rows.length >= Math.max(cap.shown ?? 0, audit.longest);
    if (total?.precision !== 'exact') return isCut || countsMoreThan(page, rows.length);
    return isCut || (!cap && countsMoreThan(page, Math.max(held, rows.length)));
  };
  const hasMorePages = (chain.at(-1)?.pages ?? 0) > Math.max(chain.length, 1);
  insist(!pages.some(promisesMore) && !hasMorePages, query, 'the site says that there is more than the list shows');
  // A list with no count of its own is held to the one that stands beside its choice.
  const beside = pages.some(({ total }) => total) ? [] : countsFor(audit, query);
  insist(
    beside.length === 0 || beside.some((count) => count <= Math.max(held, rows.length)),
    query,
    `the site counts ${counted(beside[0] ?? 0, 'record')} there, and shows ${figure(held)}`,
  );
  const blocked = pages.flatMap((page) => page.waysLeft ?? []).find(({ reason }) => reason === 'unfollowable');
  insist(!blocked, query, `"${blocked?.label}" may lead to more records, and could not be followed`);

  const isTiny = rows.length < SMALLEST_CAP.shown && form.fields.length > 0;
  const { total } = chain.at(-1) ?? {};
  const endsAtTotal =
    isMoved && total?.precision === 'exact' && total.count === rows.length && !isCommonCap(rows.length);
  if (isTiny || endsAtTotal || isBelowCap(audit, node, pages, rows.length)) return pages;
  throw new Untested(describeUntestedList(rows.length));
}

export function describeUntestedList(length: number): string {
  const round = length >= SMALLEST_CAP.stated && isCommonCap(length) ? ' So round a length is likely to be one.' : '';
  return `A list of ${counted(length, 'record')} was read to its end. The site states no exact total, and there was no way to test for a cap.${round}`;
}

export function checkBothEnds(audit: Audit, node: NodeOf<'both ends'>): PageFacts[] {
  const { form } = audit;
  const [left = [], right = []] = node.ends.map((ids) => pagesOf(audit, node, ids));
  const key = sentKeyOf(form, node.query, form.orders);
  const pages = [...left, ...right];
  insist(
    pages.every((page) => sentKeyOf(form, page.query, form.orders) === key),
    node.query,
    'one end is of a narrower search',
  );
  insist(
    meetInTheMiddle(chainOf(audit, left).rows, chainOf(audit, right).rows),
    node.query,
    'the two ends do not meet',
  );
  const rows = recordsOn(pages).size;
  insist(
    !pages.some((page) => countsMoreThan(page, rows)),
    node.query,
    'the site says that there is more than the two ends show',
  );
  return pages;
}
