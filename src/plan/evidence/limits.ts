import type { Query } from '../../core/query.ts';
import { isCommonCap, SMALLEST_CAP } from '../../coverage/lists.ts';
import { exactTotalOf, type Listing, missingFrom } from './listing.ts';

/** A total this many times the rows shown is the mark of a cap, and not of a few rows that went astray. */
const CAPPED_TOTAL_RATIO = 1.2;
/** A rough total must exceed the rows by this factor to mean anything. */
const ROUGH_TOTAL_SLACK = 1.5;

/** What the site's answers have shown of its limits. */
export interface Limits {
  /** The rows on a full page; 0 until a page with a next page has been seen. */
  pageSize: number;
  /** The most rows that any one list has shown. */
  longest: number;
  /** The most rows that one query gives, where the site has been seen to hold back. */
  cap: number | null;
  /** The cap was only inferred from a list that looked whole, so a longer total would disprove it. */
  capIsInferred: boolean;
  /** The site says so when it refuses a wide query. */
  refusesAloud: boolean;
  /** Whether it refuses wide queries in the words that it uses for "nothing found". */
  refusesMutely: 'no' | 'possibly' | 'likely' | 'yes';
  /** What its empty answers said, without figures. Two are enough to show that they do not all mean the same. */
  emptyWordings: Set<string>;
  /** The empty choices that were met before it gave any sign of that. */
  probedChoices: number;
  /** Its notice of a limit stands on every page, whether or not anything was held back. */
  noticeIsStanding: boolean;
  /** The rows after which a list last broke off, as when a session lasts only so many pages. */
  reach: number | null;
  /** The rows that it repeats from each page on the next. */
  seam: number;
  /** The lengths of the lists that were tested for a silent cap and passed. */
  cleared: number[];
}

/** How much of its query's records a list holds. */
export type ListExtent =
  | 'whole'
  | 'unread' // it has further pages
  | 'overflow' // the site holds records back, or refuses the query as too wide
  | 'short' // it was read to its end, but pages were lost or overlapped
  | 'refused' // the site rejects the query, or fails on it
  | 'lost';

export function createLimits(): Limits {
  return {
    pageSize: 0,
    longest: 0,
    cap: null,
    capIsInferred: false,
    refusesAloud: false,
    refusesMutely: 'no',
    emptyWordings: new Set(),
    probedChoices: 0,
    noticeIsStanding: false,
    reach: null,
    seam: 0,
    cleared: [],
  };
}

/** Whether a list of this length may have been cut off, for all that its length says. */
export function mightBeCap(limits: Limits, count: number): boolean {
  return (
    isCommonCap(count) || (limits.pageSize > 0 && count % limits.pageSize === 0) || (count >= 50 && count % 10 === 0)
  );
}

/** Whether the length of a list says nothing against a cap that the site has not yet shown. */
export function isLongestList(limits: Limits, listing: Listing): boolean {
  const isUnknown = limits.cap === null && !limits.refusesAloud;
  return isUnknown && listing.rows.length >= Math.max(SMALLEST_CAP.shown, limits.longest);
}

/** The site gave a rough total that is far above the rows that it then showed. */
export function fallsShortOfRoughTotal({ total, rows }: Listing): boolean {
  return total?.precision === 'about' && total.count > rows.length * ROUGH_TOTAL_SLACK;
}

function overflows(limits: Limits, listing: Listing): boolean {
  if (listing.kind === 'too-many' || listing.refuted) return true;
  if (listing.kind !== 'results') return false;
  const { total, notice, next } = listing;
  const exact = exactTotalOf(listing);
  const cap = limits.cap ?? Infinity;
  if (exact !== null && exact <= listing.distinct + listing.twins) return limits.capIsInferred && exact >= cap;
  if (exact !== null) return exact > cap || (limits.capIsInferred && exact === cap);
  if (notice && !limits.noticeIsStanding) return true;
  if (total?.precision === 'over') return next ? total.count >= cap : listing.rows.length <= total.count;
  if (total && next) return total.count > cap * ROUGH_TOTAL_SLACK || (limits.capIsInferred && total.count === cap);
  return listing.rows.length >= cap && !next;
}

export function standingOf(limits: Limits, listing: Listing): ListExtent {
  if (overflows(limits, listing)) return 'overflow';
  if (listing.kind === 'lost') return 'lost';
  if (listing.kind === 'invalid' || listing.kind === 'error') return 'refused';
  if (listing.next) return 'unread';
  if (missingFrom(listing) > 0) return 'short';
  return listing.loss !== null && exactTotalOf(listing) === null ? 'short' : 'whole';
}

function setCap(limits: Limits, cap: number, inferred: boolean): void {
  if (cap < Math.max(SMALLEST_CAP.shown, limits.longest)) return;
  limits.capIsInferred = inferred && (limits.cap === null || limits.capIsInferred);
  limits.cap = cap;
  if (limits.refusesMutely !== 'yes') limits.refusesMutely = 'no';
}

/** Whether a query has words that its answer may repeat. */
function hasWords(query: Query): boolean {
  return Object.values(query).some((setting) => /\p{L}/u.test(String(setting)));
}

/** Learns from a list to which a page has just been added. */
export function notePage(limits: Limits, listing: Listing): void {
  const rows = listing.rows.length;
  if (listing.next && listing.pages.length === 1) limits.pageSize = Math.max(limits.pageSize, rows);
  limits.longest = Math.max(limits.longest, rows);
  if (listing.kind === 'empty' && limits.emptyWordings.size < 2 && !hasWords(listing.query))
    limits.emptyWordings.add(listing.message?.replace(/\P{L}+/gu, '') ?? '');
  if (listing.kind === 'too-many') {
    limits.refusesAloud = true;
    limits.refusesMutely = 'no';
  }
  const outgrowsCap = limits.capIsInferred ? Math.max(rows, exactTotalOf(listing) ?? 0) : rows;
  if (limits.cap !== null && outgrowsCap > limits.cap) {
    limits.cap = null;
    limits.capIsInferred = false;
  }
  if (listing.kind === 'results' && listing.notice?.shown) setCap(limits, listing.notice.shown, false);
}

/** Learns from a list whose end has been reached and checked. */
export function noteEnd(limits: Limits, listing: Listing): void {
  const rows = listing.rows.length;
  if (listing.loss !== null || listing.kind !== 'results') return;
  const { total, notice } = listing;
  if (notice && rows < Math.max(notice.shown ?? 0, limits.longest)) limits.noticeIsStanding = true;

  const exact = exactTotalOf(listing) ?? 0;
  const totalSaysCap = exact > rows && (isCommonCap(rows) || exact > rows * CAPPED_TOTAL_RATIO);
  const wordsSayCap = (notice && !limits.noticeIsStanding) || (total?.precision === 'over' && rows <= total.count);
  if (totalSaysCap || wordsSayCap) setCap(limits, rows, false);
}

/** Takes note that a query came back empty, or was rejected, where a narrower one has records. */
export function suspectMuteRefusals(limits: Limits, wide: Listing): void {
  const isKnown = limits.refusesAloud || limits.cap !== null || limits.refusesMutely === 'yes';
  if (!isKnown && limits.refusesMutely !== 'likely')
    limits.refusesMutely = wide.kind === 'empty' ? 'likely' : 'possibly';
}

/** Takes note that a list which looked whole was not. */
export function refute(limits: Limits, listing: Listing): void {
  listing.refuted = true;
  setCap(limits, listing.rows.length, true);
}

/** On a site that counts only what it shows, a total at the cap says nothing. */
export function distrustCappedTotal(limits: Limits, listing: Listing): void {
  if (limits.capIsInferred && exactTotalOf(listing) === limits.cap) listing.refuted = true;
}

/** The number of records in a list, where it states the number or has been read whole. */
export function sizeOf(limits: Limits, listing: Listing): number | null {
  const standing = standingOf(limits, listing);
  if (standing === 'whole') return listing.distinct;
  if (listing.total?.precision === 'about') return listing.total.count;
  const exact = exactTotalOf(listing);
  return exact !== null && standing === 'overflow' && exact === limits.cap ? null : exact;
}
