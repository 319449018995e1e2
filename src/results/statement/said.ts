import { memoize } from '../../core/memoize.ts';
import type { StatedTotal } from '../../core/source.ts';
import { RESULTS } from '../../core/words/counts.ts';
import { wholly } from '../../core/words/match.ts';
import { resolveLink } from '../../html/links.ts';
import { attribute, closest, type Element } from '../../html/tree.ts';
import { isAside } from '../markup.ts';
import { isDisabled } from '../pager/move.ts';
import { isMarkedCurrent } from '../pager/numbers.ts';
import { type TextBlock, distanceFromList, type Piece, type Surroundings } from '../surroundings.ts';
import { plainText } from '../wording.ts';
import { type Claims, claimsOf, countsOther } from './claims.ts';
import { type Figure, figuresIn } from './figures.ts';

/** A line that says something of the size of the result. */
export interface Said {
  line: TextBlock;
  claims: Claims;
  /** It only counts, in the words of a link or label, as a facet does. */
  isCaption: boolean;
}

/** Longer text is prose, whose numbers are about anything. */
const MAX_LINE = 300;

/** A line that gives a range and its whole is one short sentence. */
const MAX_RANGE_LINE = 120;
/** On a shorter page, two numbers lie that far apart by chance. */
const MIN_ROWS = 5;

/** A label or a lone number in a cell of its own is at most this long. */
const MAX_FRAGMENT = 30;

const LONE_NUMBER = /^\d[\d,. ]{0,14}$/;
const isResultsWord = wholly(RESULTS);

const rowOf = ({ element }: TextBlock): Element | null => closest(element, ({ tagName }) => tagName === 'tr');

/** A line with the next, where a number and its label stand in two cells: "Records found:", "87". */
function completed(line: TextBlock, following: TextBlock | undefined): string {
  const { text } = line;
  if (!following || text.length > MAX_FRAGMENT || following.holders.length === 0) return text;
  // A year above a table does not count what the title of the first column names.
  const isPair = text.endsWith(':')
    ? LONE_NUMBER.test(following.text)
    : LONE_NUMBER.test(text) && isResultsWord.test(following.text) && rowOf(line) === rowOf(following);
  return isPair ? `${text} ${following.text}` : text;
}

/** A line's claims, less a count that stands in a box or select, as in "Show [1000] rows". */
function withoutTyped(
  claims: Claims,
  { text, start }: TextBlock,
  following: TextBlock | undefined,
  boxes: Piece[],
): Claims {
  const isInLine = (box: Piece): boolean => box.start >= start && box.start < (following?.start ?? Infinity);
  const isTyped = (number: string): boolean =>
    text.indexOf(number) === text.lastIndexOf(number) && boxes.some((box) => box.text === number && isInLine(box));
  return { ...claims, counts: claims.counts.filter(({ count }) => !isTyped(String(count))) };
}

/** The lines around the records that give a total, a range, a page number or a cap, nearest to the list first. */
export const saidAround = memoize((surroundings: Surroundings): Said[] => {
  const { lines, pieces } = surroundings;
  const boxes = pieces.filter(({ role, text }) => role === 'field' && text !== '');
  const said: Said[] = [];
  for (const [index, line] of lines.entries()) {
    // Without words of its own a line is a menu item or a facet, though a range may be a menu's caption.
    if (line.text.length > MAX_LINE || (line.holders.length === 0 && !/\d/.test(line.text))) continue;
    const following = lines[index + 1];
    const claims = withoutTyped(claimsOf(completed(line, following)), line, following, boxes);
    const isTelling = claims.counts.length > 0 || claims.cap !== undefined;
    const isPlacing = Boolean(claims.range || claims.pages || claims.page);
    if (isPlacing || isTelling) said.push({ line, claims, isCaption: !isPlacing && line.holders.length === 0 });
  }
  const distance = ({ line }: Said): number => distanceFromList(surroundings, line.start);
  return said.sort((left, right) => distance(left) - distance(right));
});

/** Of three numbers, the one that is left when two neighbours are the ranks of a full page. */
function wholeAmong(figures: Figure[], rows: number): Figure | undefined {
  const isRange = (first?: Figure, last?: Figure): boolean =>
    first?.count !== undefined && first.count % rows === 1 && last?.count === first.count + rows - 1;
  const [one, two, three, more] = figures;
  if (more) return undefined;
  const [last, whole] = isRange(one, two) ? [two, three] : isRange(two, three) ? [three, one] : [];
  return last && whole && whole.count > last.count && !countsOther(whole) ? whole : undefined;
}

/**
 * The total of a page that has a next, in words that we lack: a line whose three numbers are this page's ranks and a
 * greater one. It shows that a cap holds records back, but is never exact, and so proves nothing complete.
 */
export function totalByArithmetic(surroundings: Surroundings): StatedTotal | undefined {
  const { lines, rows } = surroundings;
  if (rows < MIN_ROWS) return undefined;
  for (const { text, holders, element } of lines) {
    if (text.length > MAX_RANGE_LINE || holders.length === 0 || !/\p{L}/u.test(text)) continue;
    const whole = wholeAmong(figuresIn(plainText(text)), rows);
    if (whole && !isAside(element, surroundings)) return { count: whole.count, precision: 'about' };
  }
  return undefined;
}

/** The furthest place, a page or a row, that a link like the one to the next page names. */
function furthestPlace({ page, pieces }: Surroundings, next: string): number {
  const parts = next.split(/(\d+)/);
  const places = pieces.flatMap(({ element }) => {
    const own = resolveLink(page, attribute(element, 'href') ?? '')?.split(/(\d+)/) ?? [];
    const differing = own.length === parts.length ? own.filter((part, at) => part !== parts[at]) : [];
    return differing.length === 1 ? Number(differing[0]) || [] : [];
  });
  return Math.max(0, ...places);
}

/** Whether a count needs just the pages that are stated, or else that the pager's links reach, counted from 0 or 1. */
function fitsPager(count: number, surroundings: Surroundings, pages: number | null, next: string | undefined): boolean {
  const { rows } = surroundings;
  const before = Math.ceil(count / rows) - 1;
  if (pages || !next) return before + 1 === pages;
  const furthest = furthestPlace(surroundings, next);
  return before > 0 && [before, before * rows].some((place) => furthest === place || furthest === place + 1);
}

/** The count in the caption of the tab that is open, "List (1046)", if it needs just the pages that the list has. */
export function totalInTab(surroundings: Surroundings, pages: number | null, next?: string): StatedTotal | undefined {
  const { pieces, list } = surroundings;
  const counts = pieces.flatMap(({ text, element, start }) => {
    if (
      start > (list?.start ?? 0) ||
      text.length > MAX_FRAGMENT ||
      !/^\p{L}\D*[\s([（]\d[\d,.\s]*[)\]）]?$/u.test(text)
    )
      return [];
    const isOpen = attribute(element, 'aria-selected') === 'true' || (isMarkedCurrent(element) && !isDisabled(element));
    const [figure] = isOpen && !isAside(element, surroundings) ? figuresIn(plainText(text)) : [];
    return figure && !countsOther(figure) && fitsPager(figure.count, surroundings, pages, next) ? figure.count : [];
  });
  const [count] = counts;
  return count !== undefined && new Set(counts).size === 1 ? { count, precision: 'exact' } : undefined;
}
