import type { Query } from '../../core/query.ts';
import type { AnswerKind, Cursor, Facet, StatedTotal, Statement } from '../../core/source.ts';
import type { NumberedPage } from '../state.ts';
import type { Seen } from './records.ts';

/** A list keeps the values of this many rows for choosing how to split it, and only numbers for the rest. */
const MOST_VALUES = 1000;

/** The result list of one query, as far as it has been read. */
export interface Listing {
  query: Query;
  /** The id and the kind of its first page. */
  readonly firstPage: number;
  readonly kind: AnswerKind;
  /** The site's own words for a refusal, and ours for what it showed. */
  message: string | null;
  diagnosis: string | null;
  total: StatedTotal | null;
  /** The number of pages that the site states. */
  pageCount: number | null;
  notice: Statement['cap'] | null;
  facets: Facet[];
  /** The record numbers in the order shown, repeats included. */
  rows: number[];
  /** Each page that had rows: how to ask for it, and how many rows had been read after it. */
  pages: { cursor: Cursor | null; end: number }[];
  /** Records that turned up only when a page was read again. */
  strays: number[];
  /** The records of its last page, where that was asked for out of turn. */
  lastPage: number[] | null;
  distinct: number;
  /** Rows that repeat a record of the same page. The list really has these twice, so they hide nothing. */
  twins: number;
  /** Rows that repeat the end of the page before, on a site that always does so. They hide nothing either. */
  seams: number;
  /** The first rows with their values. Let go once the list has been dealt with. */
  values: Seen[];
  last: Seen | null;
  next: Cursor | null;
  /** Why some page could not be read, as a sentence. */
  loss: string | null;
  /** Records that belong in it were found elsewhere, so neither its end, its total nor its emptiness is to be believed. */
  refuted: boolean;
  /** Its last page has been asked for twice, or did not need to be. */
  endChecked: boolean;
  reread: boolean;
  /** The site's data changed while it was read. */
  hasMoved: boolean;
  /** It has been read through a second time, to see whether it had moved. */
  isReadTwice: boolean;
  /** The exact total on its latest page with rows. */
  latestTotal: number | null;
}

export function createListing(query: Query, first: NumberedPage): Listing {
  return {
    query,
    firstPage: first.id,
    kind: first.kind === 'results' && first.records.length === 0 ? 'empty' : first.kind,
    message: first.message ?? null,
    diagnosis: first.diagnosis ?? null,
    total: null,
    pageCount: null,
    notice: null,
    facets: first.facets ?? [],
    rows: [],
    pages: [],
    strays: [],
    lastPage: null,
    distinct: 0,
    twins: 0,
    seams: 0,
    values: [],
    last: null,
    next: null,
    loss: null,
    refuted: false,
    endChecked: false,
    reread: false,
    hasMoved: false,
    isReadTwice: false,
    latestTotal: null,
  };
}

/** An exact total beats a rough one. Of two exact ones the higher holds: a deletion shifts rows past a page's edge. */
function betterTotal(known: StatedTotal | null, stated: StatedTotal): StatedTotal {
  if (known?.precision !== 'exact') return stated;
  return stated.precision === 'exact' && stated.count > known.count ? stated : known;
}

/** Adds a page. `fresh` is how many of its records the list had not shown before. */
export function appendPage(listing: Listing, cursor: Cursor | null, page: NumberedPage, fresh: number): void {
  if (page.total) listing.total = betterTotal(listing.total, page.total);
  listing.pageCount = page.pages ?? listing.pageCount;
  listing.notice = page.cap ?? listing.notice;
  listing.next = page.next;
  const blocked = page.waysLeft?.find(({ reason }) => reason === 'unfollowable');
  if (blocked) listing.loss = `"${blocked.label}" may lead to more records, and could not be followed.`;
  if (page.records.length === 0) return;

  const numbers = page.records.map((record) => record.number);
  for (const number of numbers) listing.rows.push(number);
  listing.latestTotal = page.total?.precision === 'exact' ? page.total.count : null;
  listing.last = page.records.at(-1) ?? null;
  listing.pages.push({ cursor, end: listing.rows.length });
  listing.distinct += fresh;
  listing.twins += numbers.length - new Set(numbers).size;
  if (listing.values.length < MOST_VALUES) listing.values = listing.values.concat(page.records);
}

export function firstPageOf(listing: Listing): number[] {
  return listing.rows.slice(0, listing.pages[0]?.end ?? 0);
}

/** The number of rows on the page that was read last. */
export function lastPageSizeOf(listing: Listing): number {
  return listing.rows.length - (listing.pages.at(-2)?.end ?? 0);
}

/** The exact total that the site states, unless the list itself or other evidence contradicts it. */
export function exactTotalOf(listing: Listing | null): number | null {
  if (listing?.total?.precision !== 'exact' || listing.refuted) return null;
  const { count } = listing.total;
  // In "the first 200 are shown, 1–20 of 200" the total counts what is shown, not what matches.
  const countsTheShown = listing.notice !== null && count === (listing.notice?.shown ?? count);
  const isRefusalAtLimit = listing.kind !== 'results' && count === 0;
  return count < listing.distinct || countsTheShown || isRefusalAtLimit ? null : count;
}

/** How many records the list is known to have left out between its first row and its last. */
export function missingFrom(listing: Listing): number {
  return Math.max(exactTotalOf(listing) ?? 0, listing.rows.length - listing.seams) - listing.twins - listing.distinct;
}

export function hasSameFirstPage(left: Listing, right: Listing): boolean {
  return left.rows.length > 0 && String(firstPageOf(left)) === String(firstPageOf(right));
}

/** Whether two lists state the same total and start with the same rows, as when a site ignores what they differ in. */
export function isSameList(left: Listing, right: Listing): boolean {
  return exactTotalOf(left) !== null && exactTotalOf(left) === exactTotalOf(right) && hasSameFirstPage(left, right);
}

/** Whether the site refuses a query as too wide, be it in the words for "nothing found". */
export function isTooWide({ kind, refuted }: Listing): boolean {
  return kind === 'too-many' || (kind === 'empty' && refuted);
}

export function isRejected(listing: Listing | null): boolean {
  return listing?.kind === 'invalid' || listing?.kind === 'error';
}
