import { memoize } from '../../core/memoize.ts';
import type { Sighting } from '../../core/row.ts';
import { isSafeLink } from '../../forms/index.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import type { Claims } from '../statement/claims.ts';
import { saidAround } from '../statement/said.ts';
import { type Piece, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { positionIn, stepBetween } from './addresses.ts';
import { senseOf } from './captions.ts';
import { addressOf, choosing, clicking, type Move } from './move.ts';
import { findNamedControl } from './named.ts';
import { findLoneLink, findNextControls, isDeadEnd, nextInHead, senseIn } from './next.ts';
import { countedDown, findNumbering, type Numbering } from './numbers.ts';
import { findPageField, type PageField } from './select.ts';
import { unwrittenPagerOn } from './unwritten.ts';

/** The ways from a page of results to the others. */
export interface Pager {
  /** This page's number, counted from 1, where the page shows it or the caller gave it. */
  current: number | null;
  next: Move | null;
  /** The page shows a next page that no plain request reaches. A missing `next` is then not the end. */
  needsScripts: boolean;
  /** The number of the last page, where the pager plainly shows it. */
  last: number | null;
  /** The site's number for the list's first page, where its numbers count down. All others here count up from 1. */
  countsDownFrom?: number;
  /** The other pages that one move reaches, by number. A getter here would keep each page alive in V8's old heap. */
  pages: () => Map<number, Move>;
}

export interface PagerEvidence {
  /** The page's records, whose own links are no part of the pager. */
  sightings: readonly Sighting[];
  /** Which page the caller asked for. It counts where the pager does not mark its own. */
  page?: number;
  /** What the pager of the list's first page gave under this name. */
  countsDownFrom?: number;
  /** The way on that the user named, by its text or a selector. No other counts then. */
  named?: string;
}

/** A select or box reaches any page, but each move costs a form submission to work out. */
const MAX_FIELD_MOVES = 200;

/** Whether a control does what the last number's link does, for the page after it. */
function carriesOn({ element }: Piece, { numerals }: Numbering): boolean {
  const link = numerals.findLast(({ piece }) => piece.role === 'press');
  const actOf = (each: Element): string => `${attribute(each, 'href')} ${attribute(each, 'onclick')}`;
  const beyond = String((numerals.at(-1)?.number ?? 0) + 1);
  const model = link ? actOf(link.piece.element) : '';
  const wanted = model.replace(/\d+/g, (digits) => (Number(digits) === link?.number ? beyond : digits));
  return wanted !== model && wanted === actOf(element);
}

/** The "…", or the picture or word in its place, that follows the last number and opens the next set of numbers. */
function ellipsisAfter(numbering: Numbering, { pieces }: Surroundings): Piece | undefined {
  const after = (numbering.numerals.at(-1)?.index ?? 0) + 1;
  const following = pieces.slice(after, after + 2).find(({ role }) => role === 'press');
  return following && (senseOf(following) === 'ellipsis' || carriesOn(following, numbering)) ? following : undefined;
}

/** The last page's number, where the row jumps to it after a gap and no "…" or "Last" follows. */
function lastOf(numbering: Numbering, { pieces }: Surroundings): number | null {
  const { numerals } = numbering;
  const end = numerals.at(-1);
  const gaps = numerals.filter(
    (numeral, index) => index > 0 && numeral.number !== (numerals[index - 1]?.number ?? 0) + 1,
  );
  const gap = gaps.at(-1);
  if (!end || !gap || numbering.current === null || gap.number <= numbering.current || gaps.length > 2) return null;
  const goesFurther = pieces
    .slice(end.index + 1, end.index + 4)
    .some((piece) => /^(?:…|\.\.)/.test(piece.text) || senseOf(piece) === 'last');
  return goesFurther ? null : end.number;
}

function movesOf(
  surroundings: Surroundings,
  numbering: Numbering | null,
  field: PageField | null,
  current: number,
): Map<number, Move> {
  const { page } = surroundings;
  const moves = new Map<number, Move>();
  const add = (number: number, move: () => Move | null): void => {
    const found = number === current || moves.has(number) ? null : move();
    if (found) moves.set(number, found);
  };
  for (const { number, piece } of numbering?.numerals ?? []) {
    if (piece.role === 'press') add(number, () => clicking(page, piece.element));
  }
  const ellipsis = numbering && ellipsisAfter(numbering, surroundings);
  const beyond = (numbering?.numerals.at(-1)?.number ?? 0) + 1;
  // Some sites make "…" jump further, so it counts only where it names the following page.
  if (ellipsis?.element.attrs.some(({ value }) => value.match(/\d+/g)?.at(-1) === String(beyond))) {
    add(beyond, () => clicking(page, ellipsis.element));
  }
  for (let number = 1; field && number <= Math.min(field.last, MAX_FIELD_MOVES); number++) {
    add(number, () => choosing(page, field.element, field.valueFor(number)));
  }
  return moves;
}

/** "Page 5 of 5", or "41–47 of 47". */
function saysLastPage({ page, pages, range, counts }: Claims): boolean {
  if (pages !== undefined && page === pages) return true;
  return counts.some(({ count, precision }) => precision === 'exact' && count === range?.last);
}

/** The parts of a page that could be its pager. */
interface Parts {
  numbering: Numbering | null;
  field: PageField | null;
  /** The controls that may mean "Next", likeliest first. */
  controls: Piece[];
}

const partsOf = memoize((surroundings: Surroundings): Parts => {
  const numbering = findNumbering(surroundings);
  const [field, controls] = [findPageField(surroundings), findNextControls(surroundings, numbering)];
  const lone = !numbering && !field && controls.length === 0 && findLoneLink(surroundings);
  return { numbering, field, controls: lone ? [lone] : controls };
});

/** The controls that lead to the page after `current`, surest first. */
function waysOn(surroundings: Surroundings, { numbering, controls }: Parts, current: number | null): Piece[] {
  const { page } = surroundings;
  const [likeliest, ...others] = controls.filter((piece) => !isDeadEnd(piece, numbering, surroundings));
  // The following number goes first, as "Next" and "»" can mean the next ten pages.
  const following = numbering?.numerals.find(({ number }) => number === (current ?? Number.NaN) + 1)?.piece;
  const second =
    current === null && controls.length === 0 ? numbering?.numerals.find(({ number }) => number === 2) : undefined;
  const ellipsis = numbering?.numerals.at(-1)?.number === current ? ellipsisAfter(numbering, surroundings) : undefined;
  // Where the likeliest takes a browser, a lesser control must be its twin or stay in this list.
  const reserves = others.filter(
    ({ text, element }) => text === likeliest?.text || stepBetween(page.url, addressOf(page, element) ?? '') !== null,
  );
  return [following, second?.piece, likeliest, ellipsis, ...reserves].filter((way) => way !== undefined);
}

function readPagerIn(surroundings: Surroundings, asked: number | undefined, parts = partsOf(surroundings)): Pager {
  const { page } = surroundings;
  const { numbering, field, controls } = parts;
  const stated = saidAround(surroundings).find(({ claims }) => claims.page)?.claims;
  const current = numbering?.current ?? field?.current ?? stated?.page ?? asked ?? null;
  const ways = waysOn(surroundings, parts, current);
  const endsNumbering = numbering?.numerals.at(-1)?.number === current;

  let next: Move | null = null;
  for (const way of ways) next ??= clicking(page, way.element);
  const fieldGoesOn = field !== null && field.current < field.last;
  if (fieldGoesOn) next ??= choosing(page, field.element, field.valueFor(field.current + 1));
  if (ways.length > 0 || (!endsNumbering && controls.length === 0)) next ??= nextInHead(page);

  const isStatedLast = saidAround(surroundings).some(({ claims }) => saysLastPage(claims));
  let pages: Map<number, Move> | undefined;
  return {
    current,
    next,
    needsScripts: next === null && (ways.length > 0 || fieldGoesOn) && !isStatedLast,
    last: field?.last ?? (numbering && lastOf(numbering, surroundings)),
    pages: () => (pages ??= movesOf(surroundings, numbering, field, current ?? 0)),
  };
}

const PAGER_MARKUP = /pag(?:er|ing|ina)|page[dn/=$]|next|older/i;

/**
 * The pager of a page whose "records" swallowed it, as a grid's last row does. Records have links such as "Next"
 * of their own, so it must mark its current page or lead to a later place in this list.
 */
function pagerAmongRecords({ page, list }: Surroundings, asked: number | undefined): Pager | null {
  if (!list || !PAGER_MARKUP.test(page.source.slice(list.start, list.end))) return null;
  const whole = surroundingsOf(page, []);
  const pager = readPagerIn(whole, asked);
  const link = pager.next?.link;
  const isMarked = (partsOf(whole).numbering?.current ?? null) !== null;
  if (link === undefined) return isMarked ? pager : null;
  const step = stepBetween(page.url, link);
  return step === 'following' || step === 'later' || (isMarked && (step !== null || positionIn(link) !== null))
    ? pager
    : null;
}

/** Whether a script writes the pager. It stands there also where the page's count shows that it has nothing to write. */
function hasScriptedPager(surroundings: Surroundings): boolean {
  if (unwrittenPagerOn(surroundings.page, surroundings.list) !== 'script') return false;
  const counts = saidAround(surroundings).flatMap(({ claims }) => claims.counts.map(({ count }) => count));
  return Math.max(...counts) !== surroundings.rows;
}

function findPager(surroundings: Surroundings, asked: number | undefined): Pager {
  const pager = readPagerIn(surroundings, asked);
  const { numbering, field, controls } = partsOf(surroundings);
  const isAbsent = numbering === null && field === null && controls.length === 0;
  const found = (isAbsent && pagerAmongRecords(surroundings, asked)) || pager;
  return !found.next && hasScriptedPager(surroundings) && found.pages().size === 0
    ? { ...found, needsScripts: true }
    : found;
}

/** The number of a list's first page, if that is the highest of its pager and nothing says that it is the last. */
function topOf(surroundings: Surroundings, { numerals, current }: Numbering): number | undefined {
  if (current !== numerals.at(-1)?.number || positionIn(surroundings.page.url) !== null) return undefined;
  return saidAround(surroundings).some(({ claims }) => (claims.range?.first ?? 1) > 1) ? undefined : current;
}

const pagerOf = memoize((surroundings: Surroundings) => findPager(surroundings, undefined));

/** Finds the list's pager: links, numbers, buttons, images, post-backs, or a select or box for the page. */
export function readPager(page: Page, evidence: PagerEvidence): Pager {
  if (evidence.named) {
    const control = findNamedControl(page, evidence.sightings, evidence.named);
    const next = control && clicking(page, control);
    return { current: null, next, needsScripts: control !== null && !next, last: null, pages: () => new Map() };
  }
  const surroundings = surroundingsOf(page, evidence.sightings);
  const { numbering } = partsOf(surroundings);
  const top = numbering && (evidence.page === 1 ? topOf(surroundings, numbering) : evidence.countsDownFrom);
  if (numbering && top) {
    // "Next" may mean either way here, so only the numbers lead on.
    const parts = { numbering: countedDown(numbering, top), field: null, controls: [] };
    return { ...readPagerIn(surroundings, evidence.page, parts), last: top, countsDownFrom: top };
  }
  const pager = pagerOf(surroundings);
  if (pager.current !== null || evidence.page === undefined) return pager;
  // Only a row of numbers is read differently once the page's own is known.
  if (numbering) return findPager(surroundings, evidence.page);
  return { ...pager, current: evidence.page };
}

/** What to press in a browser for more rows. `more` adds them to the list, and `page` puts them in its place. */
export interface NextControl {
  element: Element;
  kind: 'more' | 'page';
}

/** The same pager on a page that is open in a browser: its way on, `last` where that is switched off, or null. */
export function findNextControl(page: Page, evidence: PagerEvidence): NextControl | 'last' | null {
  if (evidence.named) {
    const element = findNamedControl(page, evidence.sightings, evidence.named, true);
    return element && isSafeLink(page, element) ? { element, kind: 'page' } : 'last';
  }
  const surroundings = surroundingsOf(page, evidence.sightings, true);
  const parts = partsOf(surroundings);
  const { numbering, controls } = parts;
  const way = waysOn(surroundings, parts, numbering?.current ?? evidence.page ?? null).find(({ element }) =>
    isSafeLink(page, element),
  );
  const [likeliest] = controls;
  const isOutranked = !way || controls.includes(way);
  if (likeliest && isOutranked && isDeadEnd(likeliest, numbering, surroundings)) return 'last';
  if (!way) return null;
  const sense = senseIn(way, surroundings);
  return { element: way.element, kind: sense === 'more' || sense === 'further' ? 'more' : 'page' };
}
