import type { Sighting } from '../../../core/row.ts';
import { wholly } from '../../../core/words/match.ts';
import { BARE_MORE } from '../../../core/words/scripted.ts';
import { captionOf, isSafeLink } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute, childrenOf, closest, type Element, isElement, parentElement } from '../../../html/tree.ts';
import { isNamed } from '../../../results/markup.ts';
import { MAX_CAPTION, namedSenseOf, numberIn, senseOf } from '../../../results/pager/captions.ts';
import { isDisabled } from '../../../results/pager/move.ts';
import { PAGER_DEPTH, PAGER_NAMES } from '../../../results/pager/numbers.ts';
import { elementsOf, isInRecords, offsetOf } from './elements.ts';

const saysMore = wholly(BARE_MORE);

/** Other things that have a Next or a More. */
const OTHER_WIDGETS = /carousel|slider|swiper|slick|gallery|calendar|datepicker|wizard|facet|refinement|cookie/i;

/** How plainly a control leads on. The word is surest; "»" is as often the last page's as the next one's. */
const Rank = { none: 0, doubleArrow: 1, looseArrow: 2, number: 3, pagerArrow: 4, more: 5, word: 6 } as const;

/** What leads to more rows. `more` adds them to the list, and `page` puts them in its place. */
export interface NextControl {
  element: Element;
  kind: 'more' | 'page';
}

function isControl(element: Element): boolean {
  if (element.tagName === 'input') return /^(?:button|submit|image)$/.test(attribute(element, 'type') ?? '');
  return /^(?:a|button)$/.test(element.tagName) || /^(?:button|link)$/.test(attribute(element, 'role') ?? '');
}

/** Scripts listen to any element. Of those that are no control, the innermost will do: a click rises from there. */
function isClickable(element: Element): boolean {
  const isInnermost = /^(?:li|span|div|td|i|img|svg)$/.test(element.tagName) && !childrenOf(element).some(isElement);
  return isControl(element) || (isInnermost && !closest(element, isControl));
}

/** Whether the page before a number stands in the same row. */
function followsPresentPage(element: Element, number: number): boolean {
  const parent = parentElement(element);
  return [parent, parent && parentElement(parent)].some((row) =>
    row?.childNodes.some((sibling) => numberIn(visibleText(sibling).slice(0, MAX_CAPTION)) === number - 1),
  );
}

function rankOf(element: Element, nextPage: number): number {
  const text = captionOf(element);
  if (text.length > MAX_CAPTION) return Rank.none;
  const isInPager = (): boolean => isNamed(element, PAGER_NAMES, PAGER_DEPTH);
  if (numberIn(text) === nextPage) return followsPresentPage(element, nextPage) ? Rank.number : Rank.none;
  const parent = parentElement(element);
  const isIcon = !/[\p{L}\p{N}]/u.test(text);
  // An icon's meaning is often in the class of the item around it.
  const named = isIcon
    ? (namedSenseOf(element) ?? (parent?.childNodes.length === 1 ? namedSenseOf(parent) : null))
    : null;
  const said = senseOf({ text, element, start: offsetOf(element), role: 'press' });
  if (said === 'next') return Rank.word;
  if (
    said === 'further' ||
    isNamed(element, /(?:load|show)[-_]?more/i, 0) ||
    (isControl(element) && saysMore.test(text))
  )
    return Rank.more;
  const sense = named === 'next' || named === 'last' ? named : (said ?? named);
  if (sense === 'next' || sense === 'arrow') {
    if (isInPager()) return Rank.pagerArrow;
    return isControl(element) ? Rank.looseArrow : Rank.none;
  }
  return sense === 'arrows' && isInPager() ? Rank.doubleArrow : Rank.none;
}

/** Whether it is a link to some other page, where "More" or an arrow leads to another list. */
function leadsAway(page: Page, element: Element): boolean {
  const url = URL.parse(attribute(element, 'href') ?? '', page.url);
  return (
    url?.protocol.startsWith('http') === true &&
    url.pathname !== new URL(page.url).pathname &&
    !/\d/.test(url.pathname + url.search)
  );
}

/** The control that leads to the rows after these, `last` where it is there but switched off, or null. */
export function findNextControl(page: Page, records: Sighting[], nextPage: number): NextControl | 'last' | null {
  const listEnd = records.at(-1)?.end ?? 0;
  const distance = (element: Element): number => Math.abs(offsetOf(element) - listEnd);
  const [best] = elementsOf(page, (element) => !isInRecords(element, records) && isClickable(element))
    .map((element) => ({ element, rank: rankOf(element, nextPage) }))
    .filter(({ element, rank }) => rank > Rank.none && (rank !== Rank.more || offsetOf(element) >= listEnd))
    .filter(
      ({ element }) =>
        isSafeLink(page, element) && !leadsAway(page, element) && !isNamed(element, OTHER_WIDGETS, PAGER_DEPTH),
    )
    .sort((left, right) => right.rank - left.rank || distance(left.element) - distance(right.element));
  if (!best) return null;
  if (isDisabled(best.element)) return best.rank > Rank.looseArrow ? 'last' : null;
  return { element: best.element, kind: best.rank === Rank.more ? 'more' : 'page' };
}
