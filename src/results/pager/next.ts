import { isSafeAddress } from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, parentElement } from '../../html/tree.ts';
import { isAside, isHiddenByClass, isNamed, namesOf } from '../markup.ts';
import { distanceFromList, type Piece, type Surroundings } from '../surroundings.ts';
import { isSameAddress, leadsOnFrom, positionIn } from './addresses.ts';
import { MAX_CAPTION, namedSenseOf, type Sense, senseOf } from './captions.ts';
import { addressOf, isDisabled, type Move, moveTo } from './move.ts';
import { PAGER_DEPTH, PAGER_NAMES, type Run } from './numbers.ts';

/** What each sign adds to a control's claim to be "Next". */
const CAPTION_WEIGHTS: Partial<Record<Sense, number>> = { next: 3, further: 2, arrow: 2, arrows: 1.5, ellipsis: 0 };
const WEIGHTS = { namedNext: 2, namedArrow: 1.5, inPager: 1.5, leadsOn: 2, sendsForm: 1, aside: -1 };

/** The word "Next" is enough by itself. An arrow, a class name or "More" needs a second sign. */
const ENOUGH = 3;

/** "Next" stands within this many pieces of the last page number. */
const REACH = 3;

const OTHER_WIDGETS =
  /carousel|slider|slick|swiper|\bowl-|slideshow|lightbox|calendar|datepicker|wizard|breadcrumb|facet/i;

function namedWeightOf({ element }: Piece): number {
  const named = namedSenseOf(element);
  const parent = parentElement(element);
  const isOnlyLink = parent !== null && parent.childNodes.filter((child) => child.nodeName === 'a').length === 1;
  if (named === 'next' || (named === null && isOnlyLink && /next(?![-_]?prev)/i.test(namesOf(parent))))
    return WEIGHTS.namedNext;
  if (named === 'last') return Number.NEGATIVE_INFINITY;
  return named === 'arrow' || named === 'arrows' ? WEIGHTS.namedArrow : 0;
}

function meritOf(piece: Piece, followsNumbers: boolean, { page, list }: Surroundings): number {
  const { element, text } = piece;
  const sense = senseOf(piece);
  const captionWeight = sense === null ? 0 : CAPTION_WEIGHTS[sense];
  if (captionWeight === undefined || /^\d+$/.test(text)) return 0;
  // Most links on a page are none of this, and are spared the look at their address.
  const isUnremarkable = sense === null && text !== '' && !isNamed(element, /next|pag|more|older|previous/i, 2);
  if (isUnremarkable) return 0;

  const address = addressOf(page, element);
  const leadsOn = address !== null && leadsOnFrom(address, page.url);
  if (!leadsOn && isNamed(element, OTHER_WIDGETS, PAGER_DEPTH)) return 0;
  if (sense === null && text !== '' && !leadsOn) return 0;
  if (sense === 'ellipsis') return 0;
  let merit = captionWeight + (sense === 'next' ? Math.max(0, namedWeightOf(piece)) : namedWeightOf(piece));
  if (followsNumbers || isNamed(element, PAGER_NAMES, PAGER_DEPTH)) merit += WEIGHTS.inPager;
  if (leadsOn) merit += WEIGHTS.leadsOn;
  if (element.tagName !== 'a' || /^javascript:.*\w\(.*['\d]/.test(attribute(element, 'href') ?? ''))
    merit += WEIGHTS.sendsForm;
  if (isAside(element, list?.start ?? null)) merit += WEIGHTS.aside;
  return merit;
}

/** The controls that may mean "Next", likeliest first, with those that are switched off. */
export function findNextControls(surroundings: Surroundings, run: Run | null): Piece[] {
  const lastIndex = run?.stops.at(-1)?.index ?? Number.POSITIVE_INFINITY;
  const found: { piece: Piece; merit: number; distance: number }[] = [];
  for (const [index, piece] of surroundings.pieces.entries()) {
    if (piece.role !== 'press' || piece.text.length > MAX_CAPTION) continue;
    const merit = meritOf(piece, index > lastIndex && index <= lastIndex + REACH, surroundings);
    if (merit >= ENOUGH) found.push({ piece, merit, distance: distanceFromList(surroundings, piece.start) });
  }
  found.sort((left, right) => right.merit - left.merit || left.distance - right.distance);
  return found.map(({ piece }) => piece);
}

/** Whether a "Next" leads nowhere: it is switched off, or points at this page or an earlier one. */
export function isDeadEnd(page: Page, { element }: Piece, run: Run | null): boolean {
  if (isDisabled(element)) return true;
  const address = addressOf(page, element);
  if (address === null) {
    const hasHandler = element.attrs.some(({ name }) => /^(?:on|data-|ng-|@|v-on|hx-|wire:)/.test(name));
    const isInert = element.tagName === 'a' && !attribute(element, 'href') && !hasHandler;
    return isInert || isHiddenByClass(element);
  }
  if (isSameAddress(address, page.url)) return true;
  const passed = run?.stops.filter(({ number }) => number <= (run.current ?? 0)) ?? [];
  return passed.some(({ piece }) => addressOf(page, piece.element) === address);
}

/** The next page that the head names for search engines. Articles name the next article that way, so it must page. */
export function nextInHead(page: Page): Move | null {
  const link = elementsByTag(page, 'link').find((element) => attribute(element, 'rel')?.toLowerCase() === 'next');
  const address = link ? addressOf(page, link) : null;
  if (address === null || positionIn(address) === null || isSameAddress(address, page.url)) return null;
  return isSafeAddress(page, address) ? moveTo(page, address) : null;
}
