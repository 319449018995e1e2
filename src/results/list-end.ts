import { hash } from 'node:crypto';
import { type HttpResponse, PAST_THE_END } from '../core/http.ts';
import type { Sighting } from '../core/row.ts';
import type { Answer } from '../core/source.ts';
import type { Pager } from './pager/pager.ts';

/** How a page of a list may lead to the next. */
export type WayOn =
  | 'none'
  | 'pager' // its pager has a link or button that a plain request follows
  | 'script' // its pager has one that takes a browser
  | 'told' // an endpoint gives a cursor or link, or says that it has more
  | 'counter' // an endpoint takes a position, and says nothing of whether there are rows at it
  | 'unknown'; // the page is open in a browser, where even scrolling may bring more

/** What the judge of a list's end needs of a page, however that was fetched. */
export interface ListPage {
  response: HttpResponse;
  context: { page: number };
  /** All that it shows, also what earlier pages showed. */
  rows: { sightings: Sighting[] };
  answer: Answer;
  pager: Pager;
  wayOn: WayOn;
}

/** What the pages of one list have shown so far. */
export interface ListHistory {
  /** The number of each page, by the fingerprint of its records. */
  numbers: Map<string, number>;
  /** The rows that each page showed, by its number. */
  lengths: Map<number, number>;
  /** The last row of each page whose way on is a cursor, by the page's number. */
  edges: Map<number, string>;
}

/** Why a page is not the one that was asked for: it has no records, is an earlier one again, or says it is another. */
export type PagingFault = { kind: 'missing' } | { kind: 'repeat'; of: number } | { kind: 'wrong' };

/** One text for all pages that show the same records in the same order. */
export function fingerprintOf(sightings: Sighting[]): string {
  return hash('sha1', sightings.map(({ url, text }) => `${url} ${text}`).join('\n'), 'base64');
}

/** The fingerprint of a page's first rows, without the page's own number or size where their links repeat it. */
function printOf({ rows: { sightings }, response }: ListPage, count = sightings.length): string {
  const shared = new Set(response.url.split(/[?&;]/).slice(1));
  const isOwn = (piece: string): boolean => !shared.has(piece);
  const own = (link: string): string => link.split(/[?&;]/).filter(isOwn).join('&');
  return fingerprintOf(sightings.slice(0, count).map((row) => ({ ...row, url: row.url && own(row.url) })));
}

/** The rows of the page before, where "More" gives the same list again with further rows at its end. */
export function repeatedRowsOf(page: ListPage, { numbers, lengths }: ListHistory): Sighting[] {
  const before = page.context.page - 1;
  const count = lengths.get(before) ?? Infinity;
  const hasGrown = page.rows.sightings.length > count && numbers.get(printOf(page, count)) === before;
  return hasGrown ? page.rows.sightings.slice(0, count) : [];
}

/** Whether a page's way on names a record or a time, and not a page or a rank. */
function leadsOnByCursor({ pager: { next, pages }, response }: ListPage): boolean {
  if (!next?.link || pages().size > 0) return false;
  const here = new URL(response.url).searchParams;
  const changed = [...new URL(next.link).searchParams].filter(([name, value]) => here.get(name) !== value);
  return changed.length > 0 && changed.every(([, value]) => /\d/.test(value) && !/^\d{1,7}$/.test(value));
}

/** The row that a cursor names, where the next page starts with it and not after it. No record is displaced by that. */
export function edgeRowOf({ context, rows: { sightings } }: ListPage, { edges }: ListHistory): Sighting[] {
  const [first, second] = sightings;
  return first && second && edges.get(context.page - 1) === fingerprintOf([first]) ? [first] : [];
}

/** Adds a page to its list's history if it is the one that was asked for, and otherwise says why not. */
export function admitPage(page: ListPage, { numbers, lengths, edges }: ListHistory): PagingFault | null {
  const { context, answer, pager, rows } = page;
  if (answer.kind !== 'results') return { kind: 'missing' };
  const print = printOf(page);
  const earlier = numbers.get(print);
  if (earlier !== undefined && earlier < context.page) return { kind: 'repeat', of: earlier };
  const saysAnother = pager.current !== context.page || (answer.range?.first ?? 2) <= 1;
  if (context.page > 1 && pager.current !== null && saysAnother) return { kind: 'wrong' };
  numbers.set(print, context.page);
  lengths.set(context.page, rows.sightings.length);
  if (leadsOnByCursor(page)) edges.set(context.page, fingerprintOf(rows.sightings.slice(-1)));
  return null;
}

/** Whether a list ends with a page, as far as the page shows. `fullPage` is the rows on a full one, or 0 if unknown. */
export function judgeEnd(
  { wayOn, answer, context: { page } }: Pick<ListPage, 'wayOn' | 'answer' | 'context'>,
  fullPage: number,
): 'ends' | 'goes-on' | 'must-try' {
  const { kind, total, pages = 0, sightings } = answer;
  if (wayOn === 'none' || kind !== 'results') return 'ends';
  if (wayOn === 'pager') return 'goes-on';
  if (wayOn === 'unknown') return 'must-try';
  const isShort = sightings.length < fullPage;
  // On a page that is not full, a Next that no request reaches is a disabled one.
  if (wayOn === 'script') return isShort ? 'ends' : 'goes-on';
  const read = (page - 1) * fullPage + sightings.length;
  if (total?.precision === 'exact' ? read < total.count : page < pages) return 'goes-on';
  return isShort && wayOn === 'counter' ? 'ends' : 'must-try';
}

/** Whether a page that was fetched only to see if there is one shows that there is none. */
export function isNothingMore(tried: ListPage, fault: PagingFault | null, before: ListPage, fullPage: number): boolean {
  if (fault?.kind === 'repeat' || tried.answer.kind === 'empty') return true;
  const read = (before.context.page - 1) * fullPage + before.answer.sightings.length;
  const isRefused = PAST_THE_END.has(tried.response.status) && before.wayOn === 'counter';
  return isRefused && read >= (before.answer.total?.count ?? 0);
}

/** What is known of a page that the one before it led on to. */
export interface ExpectedPage {
  number: number;
  /** An earlier page of the list, whose pager or count of pages may promise this one. */
  from: ListPage | null;
  /** The page before was not full, or was a list that can grow. */
  followsShortPage: boolean;
  /** It was asked for in a new search, so no session has expired. */
  isFresh: boolean;
}

/** Whether such a page may lie past the end. Many sites then send their last page again. */
export function mayBePastEnd(fault: PagingFault, { number, from, followsShortPage, isFresh }: ExpectedPage): boolean {
  const isPromised = from && Math.max(from.answer.pages ?? 0, ...from.pager.pages().keys()) >= number;
  const isLastAgain = isFresh && fault.kind === 'repeat' && fault.of === number - 1 && number > 2;
  return !isPromised && (followsShortPage || isLastAgain);
}
