import { PAGE } from '../../core/words/counts.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element, findAll, parentElement } from '../../html/tree.ts';
import { isAside, isNamed } from '../markup.ts';
import { distanceFromList, type Piece, type Surroundings } from '../surroundings.ts';
import { pattern, word } from '../wording.ts';
import { isSameAddress, positionIn } from './addresses.ts';
import { descriptionsOf, MAX_CAPTION, pageNumberIn } from './captions.ts';
import { addressOf, isDisabled } from './move.ts';

/** One number of a numbered pager. */
export interface Numeral {
  number: number;
  piece: Piece;
  /** The piece's place among the page's pieces. */
  index: number;
}

/** A row of page numbers, such as "1 2 [3] 4 … 50". */
export interface Numbering {
  numerals: Numeral[];
  /** The number that is marked as this page's. */
  current: number | null;
}

export const PAGER_NAMES =
  /pag(?:er|ing|ina|enav|es\b|e[-_]?(?:n[uar]|link|item|list|bar))|pgn|prev[-_]?next|next[-_]?prev/i;
const OTHER_NUMBER_NAMES = /calendar|datepicker|carousel|slide|rating|\bstars?\b|wizard|\bsteps?\b/i;
const CURRENT_NAMES = /(?<!in|non?-?)active(?!:)|current|selected|this-?page|\b(?:cur|curr|on|sel|now|here)\b/i;

const endsWithPageNumber = pattern(`^\\D*${word(PAGE)} \\d{1,6}$`);
const endsWithPages = pattern(`${word(PAGE)}(?:\\(s\\))?[ :(\\[]*$`);

/** How far up the markup names a pager. */
export const PAGER_DEPTH = 4;

/** So much source may lie between the last record and a pager that has nothing else to show for itself. */
export const NEAR_LIST = 600;

/** Numbers that fall are seldom a pager, so they need more signs of being one than this. */
const FALLING_MERIT = 2;

/** A row of numbers that starts in this span is a row of years. */
const YEARS = { from: 1900, to: 2100 };

/** The page that a caption such as "21-30" stands for, given that all before it are as long. */
function pageOfRange(text: string, previous: Numeral | undefined): number | null {
  const ends = /^\[?(\d{1,7}) ?[-–] ?(\d{1,7})\]?$/.exec(text);
  if (!ends) return null;
  const [first, last] = [Number(ends[1]), Number(ends[2])];
  if (previous && Number(/(\d+)\]?$/.exec(previous.piece.text)?.[1]) === first - 1) return previous.number + 1;
  const page = last / (last - first + 1);
  return Number.isInteger(page) && page > 0 ? page : null;
}

function numberOf(piece: Piece, previous: Numeral | undefined): number | null {
  const { text, role, element } = piece;
  if (role === 'field') return null;
  if (text === '') return descriptionsOf(element).map(pageNumberIn).find(Boolean) ?? null;
  if (!/\p{Nd}/u.test(text)) return null;
  // The current number often shares its text with a label: "Result pages: 1".
  const caption = role === 'text' ? text.slice(-MAX_CAPTION).replace(/^.*[:：]|^[<«.…\s]+|[.…>»\s]+$/g, '') : text;
  if (role === 'text' && endsWithPageNumber.test(caption.toLowerCase())) return Number(/\d+$/.exec(caption)?.[0]);
  return caption.length > MAX_CAPTION ? null : (pageNumberIn(caption) ?? pageOfRange(caption, previous));
}

/** Links may skip pages, but plain text is the current page only beside its neighbour. */
function continues(previous: Numeral, numeral: Numeral, step: number): boolean {
  const distance = (numeral.number - previous.number) * step;
  return distance === 1 || (distance > 0 && previous.piece.role === 'press' && numeral.piece.role === 'press');
}

/** The rows whose numbers rise, or with a `step` of -1 fall, from one to the next. Each is given lowest first. */
function rowsOfNumbers(pieces: Piece[], step: 1 | -1): Numeral[][] {
  const rows: Numeral[][] = [];
  let row: Numeral[] = [];
  for (const [index, piece] of pieces.entries()) {
    const previous = row.at(-1);
    const number = numberOf(piece, previous);
    if (number === null) {
      // Screen readers are told "Page" and "(current)" between the numbers.
      const isFiller =
        !/[\p{L}\d]/u.test(piece.text) || /^\(?(?:page|current(?: page)?|you're on page)\)?:?$/i.test(piece.text);
      if (previous && !isFiller) row = [];
      continue;
    }
    const numeral = { number, piece, index };
    if (previous && !continues(previous, numeral, step)) row = [];
    if (row.push(numeral) === 1) rows.push(row);
  }
  return step === 1 ? rows : rows.map((numerals) => numerals.toReversed());
}

export function isMarkedCurrent(element: Element): boolean {
  const parts = [element, parentElement(element) ?? element];
  if (parts.some((part) => (attribute(part, 'aria-current') ?? 'false') !== 'false')) return true;
  return isNamed(element, CURRENT_NAMES, 1) || isDisabled(element);
}

function isBold(element: Element): boolean {
  const isStrong = ({ tagName }: Element): boolean => tagName === 'b' || tagName === 'strong';
  return isStrong(parentElement(element) ?? element) || findAll(element, isStrong).length > 0;
}

/** The one numeral that stands out from the others, by the plainest sign that only one of them has. */
function currentOf(page: Page, numerals: Numeral[]): number | null {
  const signs = [
    ({ role }: Piece) => role === 'text',
    ({ element }: Piece) => isMarkedCurrent(element),
    ({ element }: Piece) =>
      element.tagName === 'a' &&
      /^#?$/.test(attribute(element, 'href') ?? '') &&
      attribute(element, 'onclick') === null,
    ({ element }: Piece) => isSameAddress(addressOf(page, element) ?? '', page.url),
    ({ element }: Piece) => numerals.length > 2 && isBold(element),
  ];
  for (const sign of signs) {
    const [marked, another] = numerals.filter(({ piece }) => sign(piece));
    if (marked && !another) return marked.number;
  }
  return null;
}

/** How much a row of numbers looks like the list's pager; 0 if it does not. */
function meritOf({ numerals, current }: Numbering, surroundings: Surroundings): number {
  const { page } = surroundings;
  const [first] = numerals;
  const link = numerals.findLast(({ piece, number }) => piece.role === 'press' && number !== current);
  if (!first || !link || numerals.filter(({ piece }) => piece.role === 'text').length > 1) return 0;
  if (!numerals.some((numeral, index) => numerals[index + 1]?.number === numeral.number + 1)) return 0;
  const { element } = link.piece;
  const label = surroundings.pieces[first.index - 1]?.text.slice(-MAX_CAPTION).toLowerCase() ?? '';
  const isNamedPager = isNamed(element, PAGER_NAMES, PAGER_DEPTH) || endsWithPages.test(label);
  const positionOf = ({ piece }: Numeral): number | null => positionIn(addressOf(page, piece.element) ?? '');
  const hasPosition = positionOf(link) !== null;
  // Years or wards, whose links each ask for the first page of their own list.
  const starts = numerals.filter((numeral) => numeral.number > 2 && /^[01]$/.test(String(positionOf(numeral))));
  if (starts.includes(link) && (starts.length > 1 || link.number >= YEARS.from)) return 0;
  const isInPage = /^#./.test(attribute(element, 'href') ?? '') && attribute(element, 'onclick') === null;
  const areYears = first.number >= YEARS.from && first.number <= YEARS.to;
  if (!hasPosition && isNamed(element, OTHER_NUMBER_NAMES, PAGER_DEPTH)) return 0;
  const startsBelowList =
    first.number <= 2 && surroundings.list !== null && Math.abs(first.piece.start - surroundings.list.end) < NEAR_LIST;
  const isAnchored = current !== null || startsBelowList;
  if (!hasPosition && !isNamedPager && (!isAnchored || areYears || isInPage)) return 0;
  const sendsNumber = ({ piece, number }: Numeral): boolean =>
    number === current || new RegExp(`=${number}(?:&|$)`).test(addressOf(page, piece.element) ?? '');
  const isNear = distanceFromList(surroundings, first.piece.start) < NEAR_LIST;
  const isPlaced = hasPosition || (isNear && current !== null && numerals.every(sendsNumber));
  const signs = [current !== null, isNamedPager, isPlaced, !isInPage].filter(Boolean).length;
  return isAside(element, surroundings) ? signs / 2 : signs;
}

function bestNumbering(surroundings: Surroundings, step: 1 | -1): Numbering | null {
  const numberings = rowsOfNumbers(surroundings.pieces, step)
    .filter((numerals) => numerals.length > 1)
    .map((numerals) => {
      const numbering = { numerals, current: currentOf(surroundings.page, numerals) };
      const distance = distanceFromList(surroundings, numerals[0]?.piece.start ?? 0);
      return { numbering, distance, merit: meritOf(numbering, surroundings) };
    })
    .filter(({ merit }) => merit > (step === 1 ? 0 : FALLING_MERIT))
    .sort((left, right) => right.merit - left.merit || left.distance - right.distance);
  return numberings[0]?.numbering ?? null;
}

/** The row of page numbers that belongs to the list, if the page has one. */
export function findNumbering(surroundings: Surroundings): Numbering | null {
  return bestNumbering(surroundings, 1) ?? (surroundings.isLive ? null : bestNumbering(surroundings, -1));
}

/** A row whose first page has the number `top`, with its pages counted from there. */
export function countedDown({ numerals, current }: Numbering, top: number): Numbering {
  return {
    numerals: numerals.map((numeral) => ({ ...numeral, number: top + 1 - numeral.number })).toReversed(),
    current: current && top + 1 - current,
  };
}
