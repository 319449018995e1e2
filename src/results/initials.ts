import type { Sighting } from '../core/row.ts';
import { ALL } from '../core/words/fields.ts';
import { wholly } from '../core/words/match.ts';
import type { Page } from '../html/page.ts';
import { isBlock } from '../html/text.ts';
import { closest, type Element } from '../html/tree.ts';
import { isAside } from './markup.ts';
import { senseOf } from './pager/captions.ts';
import { clicking, type Move } from './pager/move.ts';
import { readPager } from './pager/pager.ts';
import { type Piece, type Surroundings, surroundingsOf } from './surroundings.ts';

/** A register may lack many letters, but has more of them than a menu of sizes or grades. */
const MIN_LETTERS = 8;

const LETTER = /^\p{L}$/u;
/** What else such a row holds: digits, a range, a sign for the rest, or a digraph. */
const COMPANION = /^(?:[\p{L}\p{N}] ?[-–] ?[\p{L}\p{N}]|\p{L}{2,3}|\S|others?)$/iu;
const SHORT_WORD = /^\p{L}{2,3}$/u;
export const meansAll = wholly(ALL);

function isInRow({ text, role }: Piece): boolean {
  return role !== 'field' && (COMPANION.test(text) || meansAll.test(text) || !/[\p{L}\p{N}]/u.test(text));
}

/** A run of short links less the words at its ends, such as "Top", and less what stands in the site's frame. */
function trimmed(links: Piece[], surroundings: Surroundings): Piece[] {
  const isHeader = ({ tagName }: Element): boolean => tagName === 'header';
  const isInitial = ({ text }: Piece): boolean => !SHORT_WORD.test(text) || meansAll.test(text);
  return links
    .slice(Math.max(0, links.findIndex(isInitial)), links.findLastIndex(isInitial) + 1)
    .filter((piece) => !senseOf(piece) && !isAside(piece.element, surroundings) && !closest(piece.element, isHeader));
}

/** The row with the links at its ends that are made like its own, whatever they are called: "Others", "Övriga". */
function widened(row: Piece[], { page, pieces }: Surroundings): Piece[] {
  const shapeOf = ({ element }: Piece): string | undefined =>
    clicking(page, element)?.link?.replace(/(?<=[=/_-])[^=/_.&-]*(?=\/?$|\.\w+$)|(?<==)[^&]*/g, '');
  const holderOf = ({ element }: Piece): Element | null =>
    closest(element, (part) => isBlock(part) && part.tagName !== 'li');
  const links = pieces.filter(({ role, text }) => role === 'press' || /[\p{L}\p{N}]/u.test(text));
  const beside = (end: Piece | undefined, step: number): Piece[] => {
    const other = end && links[links.indexOf(end) + step];
    const isSibling = other?.role === 'press' && end && holderOf(other) === holderOf(end);
    return isSibling && !senseOf(other) && shapeOf(end) && shapeOf(other) === shapeOf(end) ? [other] : [];
  };
  return [...beside(row[0], -1), ...row, ...beside(row.at(-1), 1)];
}

/** The links of a page's row of initials, by caption. Empty if it has none. Links to places further down do not count. */
export function initialsOn(page: Page, sightings: Sighting[]): Map<string, Move> {
  const surroundings = surroundingsOf(page, []);
  const rows: Piece[][] = [[]];
  for (const piece of surroundings.pieces) {
    if (!isInRow(piece)) rows.push([]);
    else if (piece.role === 'press') rows.at(-1)?.push(piece);
  }
  const countLetters = (links: Piece[]): number =>
    new Set(links.map(({ text }) => text).filter((text) => LETTER.test(text))).size;
  const isRow = (links: Piece[]): boolean => countLetters(links) >= MIN_LETTERS;
  const row = rows
    .filter(isRow)
    .map((links) => trimmed(links, surroundings))
    .find(isRow);
  if (!row) return new Map();
  // The list's own pager may stand right beside the row.
  const pager = readPager(page, { sightings });
  const paging = new Set([pager.next, ...pager.pages().values()].map((move) => JSON.stringify(move?.request)));
  const moves = new Map(
    widened(row, surroundings).flatMap(({ text, element }) => {
      const move = text === '' ? null : clicking(page, element);
      return move && !paging.has(JSON.stringify(move.request)) ? [[text, move] as const] : [];
    }),
  );
  return moves.size >= MIN_LETTERS ? moves : new Map();
}
