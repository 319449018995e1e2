import { groupBy } from '../../core/collections.ts';
import type { Sighting } from '../../core/row.ts';
import { SORT } from '../../core/words/fields.ts';
import { containing } from '../../core/words/match.ts';
import { formOf, isSafeLink, isSubmitButton } from '../../forms/index.ts';
import { documentOf } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, childrenOf, closest, type Element, findAll, isElement, parentElement } from '../../html/tree.ts';
import { isNamed } from '../markup.ts';
import { isSameAddress } from '../pager/addresses.ts';
import { pageNumberIn, senseOf } from '../pager/captions.ts';
import { addressOf, isDisabled, moveTo } from '../pager/move.ts';
import { digestOf } from '../standing.ts';
import { distanceFromList, type Piece, surroundingsOf } from '../surroundings.ts';
import { labelOfLead } from './labels.ts';
import { familiesOf, isInSiteMenu, type Lead, leadsOn, YEAR_SHAPE } from './leads.ts';

/** A tab or chip has no longer caption. */
const MAX_CAPTION = 40;
/** More buttons than this in a row are records, each of which opens its details. */
const MAX_CONTROLS = 15;
const SCHEME = 'press:';

const sorts = containing(SORT);

/** Whether an address stands for controls to press. Its parameter names their row, and each value is a caption. */
export function isPress(address: string): boolean {
  return address.startsWith(SCHEME);
}

/** The control that a piece of a snapshot is or stands in, if only a script gives it a use. */
function controlOf({ role, element }: Piece, page: Page): Element | null {
  if (role !== 'press')
    return role === 'text' ? closest(element, (part) => attribute(part, 'data-dredge-pointer') !== null) : null;
  const [address, href] = [addressOf(page, element), attribute(element, 'href') ?? ''];
  if (address !== null) return href.includes('#') && isSameAddress(address, page.url) ? element : null;
  const isTarget = (part: Element): boolean => `#${attribute(part, 'id') ?? attribute(part, 'name')}` === href;
  const isJump = href === '#top' || (/^#./.test(href) && findAll(documentOf(page), isTarget).length > 0);
  return isJump || /^(?!javascript:)[a-z]+:/i.test(href) ? null : element;
}

/** Whether a control sends a form, or is one that turns pages, sorts or opens a menu. */
function isExplained(piece: Piece, page: Page): boolean {
  const { element, text } = piece;
  const form = closest(element, ({ tagName }) => tagName === 'form') && formOf(page, element);
  const sends = form?.buttons.some((button) => button.element === element && isSubmitButton(button));
  const isPaging = senseOf(piece) !== null || (pageNumberIn(text) !== null && !YEAR_SHAPE.test(text));
  const isInHeading = closest(element, ({ tagName }) => /^(?:thead|th|label)$/.test(tagName)) !== null;
  const opens = ['aria-haspopup', 'aria-expanded'].some((name) => attribute(element, name) !== null);
  const isSort = sorts.test(text) || isNamed(element, /\bsort/i, 1);
  return Boolean(sends) || form?.method === 'POST' || isPaging || isInHeading || opens || isSort;
}

/** What holds a control and its like: its parent, or that of the item which it fills. */
function rowOf(control: Element): Element {
  const item = parentElement(control) ?? control;
  const outer = parentElement(item);
  const isItem = (part: Element): boolean => part.tagName === item.tagName && visibleText(part).length <= MAX_CAPTION;
  const isAlone = childrenOf(item).filter((part) => isElement(part) && part.tagName === control.tagName).length === 1;
  return outer && isAlone && childrenOf(outer).filter(isElement).every(isItem) ? outer : item;
}

/** Where an element stands, which tells two rows of buttons apart and is the same after each load. */
function placeOf(element: Element): string {
  const parent = parentElement(element);
  if (!parent) return '';
  const alike = childrenOf(parent).filter((part) => isElement(part) && part.tagName === element.tagName);
  return `${placeOf(parent)}/${element.tagName}${alike.indexOf(element)}`;
}

/** The tabs, chips, buttons and routes around a list in a browser, as leads with addresses that say what to press. */
export function pressesOn(page: Page, sightings: readonly Sighting[]): Lead[] {
  const surroundings = surroundingsOf(page, sightings);
  const byControl = groupBy(surroundings.pieces, (piece) => controlOf(piece, page));
  return [...byControl].flatMap(([element, [first]]) => {
    if (!element || !first) return [];
    const [caption, { start }] = [first.role === 'press' ? first.text : visibleText(element), first];
    const piece: Piece = { text: caption, element, start, role: 'press' };
    const isDated = YEAR_SHAPE.test(caption);
    if (!/[\p{L}\p{N}]/u.test(caption) || caption.length > MAX_CAPTION || isDisabled(element)) return [];
    if (isExplained(piece, page) || !isSafeLink(page, element) || (!isDated && isInSiteMenu(piece, surroundings)))
      return [];
    const family = `buttons-${digestOf(placeOf(rowOf(element))).slice(0, 4)}`;
    const { label } = labelOfLead({ caption, piece });
    const address = new URL(SCHEME + new URL(page.url).search);
    address.searchParams.set(family, label);
    return {
      caption,
      start,
      move: moveTo(page, address.href),
      sets: [[family, label]],
      keepsPath: true,
      isDated,
      isPressed: true,
      family,
      isBelow: start >= (surroundings.list?.end ?? Infinity),
      distance: distanceFromList(surroundings, start),
      piece,
    };
  });
}

/** Whether what passes for a list is only the tabs or buttons that choose one. */
export function isRowOfControls(page: Page, sightings: readonly Sighting[]): boolean {
  if (sightings.length > MAX_CONTROLS || sightings.some(({ text }) => text.length > MAX_CAPTION)) return false;
  const captions = new Set(pressesOn(page, []).map(({ caption }) => caption));
  return sightings.every(({ text }) => captions.has(text));
}

/** The controls that stand in rows of nothing but years. With no "All" among them, the page's list is one of several. */
export function yearControlsOn(page: Page, sightings: readonly Sighting[]): Lead[] {
  return familiesOf(pressesOn(page, sightings))
    .filter((row) => row.length > 1 && row.every(({ isDated }) => isDated))
    .flat();
}

/** The leads on a page that is open in a browser. */
export function liveLeadsOn(page: Page, sightings: readonly Sighting[]): Lead[] {
  return [...leadsOn(page, sightings).filter(({ move }) => move?.link), ...pressesOn(page, sightings)];
}
