import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { findPageSizeOffer } from '../../../results/index.ts';
import { lostReading } from '../answer.ts';
import { parametersOf, withParameter } from './addresses.ts';
import type { Memory } from './memory.ts';
import type { Leaf, Visit } from './visitor.ts';

/** The share by which a stated total may change between two requests. */
const TOTAL_DRIFT = 0.01;

/** What taking a larger page needs from the source. */
export interface Enlarging {
  memory: Memory;
  /** Fetches and reads what a page offers in place of itself. */
  follow(request: HttpRequest): Promise<Leaf>;
  /** Fetches and reads the query's first page anew. */
  searchAgain(): Promise<Leaf>;
}

/** A request that asks for the largest page at once, if the site is known to have a parameter for that. */
export function withPageSize(request: HttpRequest, { pageSize }: Memory): HttpRequest {
  return pageSize ? { ...request, url: withParameter(request.url, pageSize.name, pageSize.value) } : request;
}

/** Runs a search with a large number in the form's box for the page size, and without if the site refuses that. */
export async function withTypedSize(search: () => Promise<Visit>, memory: Memory): Promise<Visit> {
  if (memory.typedSize !== 'untried') return search();
  const large = await search().catch((error: unknown) => void lostReading(error));
  if (large?.look.verdict.kind === 'results') memory.typedSize = 'works';
  if (large && (large.look.verdict.kind !== 'error' || large.look.verdict.reason === 'blocked')) return large;

  memory.typedSize = 'refused';
  let isCured = false;
  try {
    const usual = await search();
    isCured = usual.look.verdict.kind !== 'error';
    return usual;
  } finally {
    // The query itself may be what the site refuses.
    if (!isCured) memory.typedSize = 'untried';
  }
}

/** Whether a larger page is of the same search, and starts with its first record. */
function continues(small: Leaf, large: Leaf): boolean {
  const { kind, sightings, total, range } = large.answer;
  if (kind !== 'results' || sightings.length <= small.answer.sightings.length) return false;
  if ((range?.first ?? 1) > 1 || (large.pager.current ?? 1) > (small.pager.current ?? 1)) return false;
  if (total?.precision === 'exact' && small.answer.total?.precision === 'exact') {
    // A register that is being added to moves by a few. A link that drops the query moves it by more.
    if (Math.abs(total.count - small.answer.total.count) > total.count * TOTAL_DRIFT) return false;
  }
  const shown = new Set(sightings.flatMap(({ url, text }) => [url ?? text, text]));
  return small.answer.sightings.some(({ url, text }) => shown.has(text) || shown.has(url ?? text));
}

/** The one parameter of an offer that holds its size, if the offer goes where the search went. */
function parameterOf(offer: HttpRequest, size: number, small: Leaf): Memory['pageSize'] {
  if (new URL(offer.url).pathname !== new URL(small.request.url).pathname) return null;
  const sent = new Set(parametersOf(small.request).map(String));
  const [only, another] = parametersOf(offer).filter((pair) => pair[1] === String(size) && !sent.has(String(pair)));
  return only && !another ? { name: only[0], value: only[1] } : null;
}

/** The first page of a query at the largest size that it offers by link, select or box. */
export async function enlarge(small: Leaf, site: Enlarging): Promise<Leaf> {
  const { memory } = site;
  const rows = small.answer.sightings.length;
  if (!small.answer.next || memory.enlarging === 'refused' || rows >= (memory.largestPage ?? Infinity)) return small;
  const offer = findPageSizeOffer(small.page, small.look.rows.sightings);
  if (!offer || offer.size <= rows) return small;

  const large = await site.follow(offer.request).catch((error: unknown) => void lostReading(error));
  if (large && continues(small, large)) {
    // Needing a second step although the parameter was sent shows that the site ignores it in a search.
    const isIgnored = memory.enlarging !== 'untried';
    memory.pageSize = isIgnored ? null : parameterOf(offer.request, offer.size, small);
    memory.enlarging = memory.pageSize ? 'works' : 'two-step';
    if (large.answer.next) memory.largestPage = large.answer.sightings.length;
    return large;
  }
  if (large?.answer.sightings.length === rows && memory.enlarging !== 'untried') {
    // The first page held all the matches, or was as large as the site lets one be.
    return large;
  }
  // Page numbers that were handed out for large pages would mean other records on small ones.
  if (memory.enlarging !== 'untried') throw new LostError('The site did not send the larger page that it offers.');
  memory.enlarging = 'refused';
  return site.searchAgain();
}
