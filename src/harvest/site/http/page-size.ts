import { LostError } from '../../../core/errors.ts';
import type { HttpRequest } from '../../../core/http.ts';
import { findPageSizeOffer } from '../../../results/index.ts';
import type { SiteRecipe } from '../../../recipe/site.ts';
import { type Learner, noteSite } from '../knowledge.ts';
import { unlessLost } from '../read.ts';
import { parametersOf, withParameter } from './addresses.ts';
import type { HttpPage } from './client.ts';

/** The share by which a stated total may change between two requests. */
const TOTAL_DRIFT = 0.01;

type PageSize = SiteRecipe['pageSize'];

/** The moves that taking a larger page needs. */
export interface Enlarging {
  /** Fetches and reads what a page offers in place of itself. */
  follow(request: HttpRequest): Promise<HttpPage>;
  /** Fetches and reads the query's first page anew. */
  searchAgain(): Promise<HttpPage>;
}

function notePageSize(known: Learner, learned: Partial<PageSize>): void {
  noteSite(known, { pageSize: { ...known.site.pageSize, ...learned } });
}

/** A request that asks for the largest page at once, if the site is known to have a parameter for that. */
export function withPageSize(request: HttpRequest, { pageSize: { parameter } }: SiteRecipe): HttpRequest {
  return parameter ? { ...request, url: withParameter(request.url, parameter.name, parameter.value) } : request;
}

/** Runs a search with a large number in the form's box for the page size, and without if the site refuses that. */
export async function withTypedSize(search: () => Promise<HttpPage>, known: Learner): Promise<HttpPage> {
  if (known.site.pageSize.typed !== 'untried') return search();
  const large = await unlessLost(search());
  if (large?.verdict.kind === 'results') notePageSize(known, { typed: 'works' });
  if (large && (large.verdict.kind !== 'error' || large.verdict.reason === 'blocked')) return large;

  notePageSize(known, { typed: 'refused' });
  let isCured = false;
  try {
    const usual = await search();
    isCured = usual.verdict.kind !== 'error';
    return usual;
  } finally {
    // The query itself may be what the site refuses.
    if (!isCured) notePageSize(known, { typed: 'untried' });
  }
}

/** Whether a larger page is of the same search, and starts with its first record. */
function continues(small: HttpPage, large: HttpPage): boolean {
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
function parameterOf(offer: HttpRequest, size: number, small: HttpPage): PageSize['parameter'] {
  if (new URL(offer.url).pathname !== new URL(small.request.url).pathname) return null;
  const sent = new Set(parametersOf(small.request).map(String));
  const [only, another] = parametersOf(offer).filter((pair) => pair[1] === String(size) && !sent.has(String(pair)));
  return only && !another ? { name: only[0], value: only[1] } : null;
}

/** The first page of a query at the largest size that it offers by link, select or box. */
export async function enlarge(small: HttpPage, known: Learner, moves: Enlarging): Promise<HttpPage> {
  const { offered, rows: largest } = known.site.pageSize;
  const rows = small.answer.sightings.length;
  if (!small.answer.next || offered === 'refused' || rows >= (largest ?? Infinity)) return small;
  const offer = findPageSizeOffer(small.page, small.rows.sightings);
  if (!offer || offer.size <= rows) return small;

  const large = await unlessLost(moves.follow(offer.request));
  if (large && continues(small, large)) {
    // Needing a second step although the parameter was sent shows that the site ignores it in a search.
    const parameter = offered === 'untried' ? parameterOf(offer.request, offer.size, small) : null;
    const full = large.answer.next ? large.answer.sightings.length : largest;
    notePageSize(known, { parameter, offered: parameter ? 'works' : 'two-step', rows: full });
    return large;
  }
  if (offered === 'untried') {
    notePageSize(known, { offered: 'refused' });
    return moves.searchAgain();
  }
  // The first page held all the matches, or was as large as the site lets one be.
  if (large?.answer.sightings.length === rows) return large;
  // Page numbers that were handed out for large pages would mean other records on small ones.
  throw new LostError('The site did not send the larger page that it offers.');
}
