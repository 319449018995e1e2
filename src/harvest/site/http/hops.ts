import type { HttpRequest } from '../../../core/http.ts';
import type { Cursor } from '../../../core/source.ts';
import { addressOfPage, differInOnePlace, type NumberedAddress } from './addresses.ts';
import { type Leaf, linkFrom } from './visitor.ts';

/** A request for a page of the results. */
export interface Hop {
  page: number;
  request: HttpRequest;
}

/** The furthest page up to the wanted one that a page's own pager leads to. */
export function hopFrom({ pager, context }: Leaf, wanted: number): Hop | null {
  const following = pager.next && { page: context.page + 1, request: pager.next.request };
  if (wanted === context.page + 1) return following;
  const page = Math.max(...[...pager.pages().keys()].filter((number) => number <= wanted));
  const numbered = page > context.page + 1 && pager.pages().get(page);
  return numbered ? { page, request: numbered.request } : following;
}

/** The addresses of pages near this one. The first page's is left out, as it often lacks its number. */
function addressesNear({ pager, context, page }: Leaf): NumberedAddress[] {
  const near = new Map([[context.page, page.url]]);
  if (pager.next?.link) near.set(context.page + 1, pager.next.link);
  for (const [number, { link }] of pager.pages()) if (link) near.set(number, link);
  return [...near].filter(([number]) => number > 1).map(([number, url]) => ({ page: number, url }));
}

/** A way to a page beyond the pager's reach: by its saved link, or by carrying on the pattern of the pager's links. */
export function leapFrom(leaf: Leaf, { page, link }: Cursor): Hop | null {
  const { pager, context } = leaf;
  if (page === context.page + 1 || pager.pages().has(page)) return null;
  const next = pager.next?.request;
  // A link that differs in more than the page's place also names a search of an earlier session.
  const isCurrent = link && next?.method === 'GET' && differInOnePlace(link, next.url);
  const [other, one] = addressesNear(leaf).reverse();
  const url = isCurrent ? link : one && other && addressOfPage(page, one, other);
  return url ? { page, request: linkFrom(leaf.page, url) } : null;
}

/** Whether a page's pager or statement shows that the given page exists. */
export function showsPage({ pager, answer }: Leaf, page: number): boolean {
  return (answer.pages ?? 0) >= page || [...pager.pages().keys()].some((number) => number >= page);
}
