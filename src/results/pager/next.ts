import { remembering } from '../../core/memoize.ts';
import { wholly } from '../../core/words/match.ts';
import { BARE_MORE } from '../../core/words/scripted.ts';
import { type Control, type Form, formOf, isSafeAddress, takesTyping, judgeForm } from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { isHiddenByClass, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element, extentOf, findAll, parentElement } from '../../html/tree.ts';
import { hasOwnName, isAside, isNamed } from '../markup.ts';
import { distanceFromList, type Piece, type Surroundings } from '../surroundings.ts';
import { isPositionName, isSameAddress, positionIn, type AddressStep, stepBetween } from './addresses.ts';
import { MAX_CAPTION, namedSenseOf, type Sense, senseOf } from './captions.ts';
import { addressOf, isDisabled, type Move, moveTo } from './move.ts';
import { NEAR_LIST, PAGER_DEPTH, PAGER_NAMES, type Numbering } from './numbers.ts';

/** What each sign adds to a control's claim to be "Next": its caption, its names, its address and its setting. */
const CAPTION_WEIGHTS: Partial<Record<Sense, number>> = { next: 3, further: 2, more: 2, arrow: 2, arrows: 1.5 };
const NAME_WEIGHTS: Partial<Record<Sense, number>> = { next: 2, arrow: 1.5, arrows: 1 };
const STEP_WEIGHTS = { following: 3, later: 2, along: 1 };
const SETTING_WEIGHTS = { inPager: 1.5, button: 1, aside: -1 };

/** The word "Next" is enough by itself. An arrow, a class name or "More" needs a second sign. */
const ENOUGH = 3;

/** "Next" stands within this many pieces of the last page number. */
const REACH = 3;

/** A box with so many items of this length has a list of its own. */
const OWN_ITEMS = { count: 3, length: 20 };

const saysMore = wholly(BARE_MORE);
const namesAStep = remembering((name) => /next|more|older|prev/i.test(name));

const OTHER_WIDGETS =
  /carousel|slider|slick|swiper|\bowl-|slideshow|lightbox|calendar|datepicker|wizard|breadcrumb|facet|refinement|cookie/i;

/** Whether pressing it sends a form or runs a script. */
function actsAsButton(element: Element, { page, isLive }: Surroundings): boolean {
  if (isLive && (element.tagName === 'a' || attribute(element, 'role') === 'button')) return !addressOf(page, element);
  const script = `${attribute(element, 'href')} ${attribute(element, 'onclick')}`;
  return element.tagName === 'input' || element.tagName === 'button' || /postback|submit|page\w{0,9}\(/i.test(script);
}

/** The form that a button sends. In a browser, one that stands outside its form is a script's. */
function formSentBy(element: Element, { page, isLive }: Surroundings): Form | null {
  const isButton = element.tagName === 'input' || element.tagName === 'button';
  return isButton && !(isLive && attribute(element, 'form') !== null) ? formOf(page, element) : null;
}

/**
 * Whether a button may be the "Next" of a registration or an order. A button pages only beside a list, and in a form
 * that searches, holds the list, or has nothing to type but numbers.
 */
function mayBeStepOfForm(element: Element, surroundings: Surroundings): boolean {
  const [form, { list }] = [formSentBy(element, surroundings), surroundings];
  if (!form) return false;
  if (!list) return true;
  const asksForText = form.controls.some(
    (control) => control.type === 'password' || (takesTyping(control) && !/^\d+$/.test(control.value)),
  );
  const extent = extentOf(form.element);
  const holdsList = extent !== null && extent.start <= list.start && extent.end >= list.end;
  return asksForText && !holdsList && !judgeForm(form).submittable;
}

/** Whether an arrow is the "Go" of a jump menu or a search box: the one button of a form that has words to choose or type. */
function isGoButton(element: Element, surroundings: Surroundings): boolean {
  const form = formSentBy(element, surroundings);
  const takesWords = (control: Control): boolean =>
    takesTyping(control) ? !/^\d+$/.test(control.value) : control.options.some(({ label }) => /^\P{N}+$/u.test(label));
  return form?.buttons.length === 1 && form.controls.some(takesWords);
}

/** A form may post to one script and page with another, whose address then names a page or the following record. */
function stepElsewhere(address: string, rows: number): 'along' | null {
  const namesPlace = new RegExp(`=${rows + 1}(?:&|$)|[&?](?:pg|page)=2\\b`).test(address);
  return rows > 1 && namesPlace ? 'along' : null;
}

/** What a control's caption means. Where scripts run, any "More" that is no link lengthens the list. */
export function senseIn(piece: Piece, surroundings: Surroundings): Sense | null {
  const { element, text } = piece;
  const lengthens =
    surroundings.isLive &&
    (isNamed(element, /(?:load|show)[-_]?more/i, 0) || (saysMore.test(text) && actsAsButton(element, surroundings)));
  return lengthens ? 'more' : senseOf(piece);
}

/** What speaks for a control as "Next", apart from its setting. */
interface Signs {
  caption: Sense | null;
  /** Its caption is words, and not ones that lead on. */
  isWordedOtherwise: boolean;
  named: Sense | null;
  step: AddressStep | null;
}

/** The signs of a control, or null for the many that plainly are no "Next" and are spared a look at their address. */
function signsOf(piece: Piece, surroundings: Surroundings): Signs | null {
  const [{ element, text }, { page, rows }] = [piece, surroundings];
  const caption = senseIn(piece, surroundings);
  if (caption === 'last' || caption === 'ellipsis' || caption === 'elsewhere' || /^\d+$/.test(text)) return null;
  const isWordedOtherwise = caption === null ? /[\p{L}\d]/u.test(text) : !(caption in CAPTION_WEIGHTS);
  if (isWordedOtherwise && !hasOwnName(element, namesAStep)) return null;
  const address = addressOf(page, element);
  const step = address === null ? null : (stepBetween(page.url, address) ?? stepElsewhere(address, rows));
  return { caption, isWordedOtherwise, named: namedSenseOf(element), step };
}

function isBelowList({ start }: Piece, { list, isLive }: Surroundings): boolean {
  // What a script draws has much markup for little text.
  return list !== null && start >= list.end && (isLive || start < list.end + NEAR_LIST);
}

function isRuledOut(
  piece: Piece,
  { caption, isWordedOtherwise, named, step }: Signs,
  surroundings: Surroundings,
): boolean {
  if (named === 'last' && caption !== 'next') return true;
  // In a language that we lack, or where older entries are "previous", the address says it.
  if (step === 'following') return false;
  if (caption === 'previous' || (caption === null && !(named && named in NAME_WEIGHTS))) return true;
  if (caption === 'more' && !isBelowList(piece, surroundings)) return true;
  if (step !== 'later' && isNamed(piece.element, OTHER_WIDGETS, PAGER_DEPTH)) return true;
  return (
    isWordedOtherwise && !(named === 'next' && step !== 'along' && isNamed(piece.element, PAGER_NAMES, PAGER_DEPTH))
  );
}

/** Whether a control stands in a box apart from the list, with a heading and items of its own, as in a side bar of news. */
function pagesOtherList({ element, start }: Piece, { list }: Surroundings): boolean {
  const isApart = (part: Element): boolean => {
    const extent = extentOf(part);
    return list !== null && extent !== null && (extent.end <= list.start || extent.start >= list.end);
  };
  const box = closest(element, (part) => !isApart(parentElement(part) ?? part));
  if (!box || !isApart(box)) return false;
  const before = findAll(box, (part) => (extentOf(part)?.end ?? Infinity) <= start);
  const items = before.filter(
    (part) => /^(?:li|article)$/.test(part.tagName) && visibleText(part).length >= OWN_ITEMS.length,
  );
  return items.length >= OWN_ITEMS.count && before.some(({ tagName }) => /^h[2-5]$/.test(tagName));
}

function meritOf(piece: Piece, followsNumbers: boolean, surroundings: Surroundings): number {
  const signs = signsOf(piece, surroundings);
  if (!signs || isRuledOut(piece, signs, surroundings)) return 0;
  const { element } = piece;
  const { caption, named, step } = signs;
  const isInPager = followsNumbers || isNamed(element, PAGER_NAMES, PAGER_DEPTH);
  if (!isInPager && mayBeStepOfForm(element, surroundings)) return 0;
  if (!isInPager && caption !== 'next' && named !== 'next' && isGoButton(element, surroundings)) return 0;

  let merit = (caption && CAPTION_WEIGHTS[caption]) ?? 0;
  // Menus put an arrow after "See more".
  const isMore = caption === 'further' || caption === 'more';
  if (named && (named === 'next' || !isMore)) merit += NAME_WEIGHTS[named] ?? 0;
  if (step) merit += STEP_WEIGHTS[step];
  if (isInPager) merit += SETTING_WEIGHTS.inPager;
  // Any page has "More" buttons, but one just below the list is the list's.
  const loadsMore = isMore && isBelowList(piece, surroundings) && addressOf(surroundings.page, element) === null;
  if (isMore ? loadsMore : actsAsButton(element, surroundings)) merit += SETTING_WEIGHTS.button;
  return merit > ENOUGH && isAside(element, surroundings) ? Math.max(ENOUGH, merit + SETTING_WEIGHTS.aside) : merit;
}

function isDoubleArrow(piece: Piece): boolean {
  const [sense, named] = [senseOf(piece), namedSenseOf(piece.element)];
  return (sense ?? named) === 'arrows' && named !== 'next';
}

/** Whether an arrow is the icon of the worded link after it, as in a tree or a menu. */
function isIconOf({ element, text }: Piece, after: Piece | undefined, { page }: Surroundings): boolean {
  const address = addressOf(page, element);
  if (!after || address === null || /\p{L}/u.test(text) || positionIn(address) !== null) return false;
  return /\p{L}/u.test(after.text) && senseOf(after) === null && addressOf(page, after.element) === address;
}

/** The controls that may mean "Next", likeliest first, with those that are switched off. */
export function findNextControls(surroundings: Surroundings, numbering: Numbering | null): Piece[] {
  const lastIndex = numbering?.numerals.at(-1)?.index ?? Number.POSITIVE_INFINITY;
  const found: { piece: Piece; merit: number; distance: number }[] = [];
  for (const [index, piece] of surroundings.pieces.entries()) {
    if (piece.role !== 'press' || piece.text.length > MAX_CAPTION) continue;
    const merit = meritOf(piece, index > lastIndex && index <= lastIndex + REACH, surroundings);
    if (merit < ENOUGH || isIconOf(piece, surroundings.pieces[index + 1], surroundings)) continue;
    if (!pagesOtherList(piece, surroundings))
      found.push({ piece, merit, distance: distanceFromList(surroundings, piece.start) });
  }
  found.sort((left, right) => right.merit - left.merit || left.distance - right.distance);
  const controls = found.map(({ piece }) => piece);
  // Beside a single step, "»" goes to the last page.
  const steps = controls.filter((piece) => !isDoubleArrow(piece));
  return steps.length > 0 ? steps : controls;
}

/** Whether a "Next" leads nowhere: it is switched off, or points at this page or an earlier one. */
export function isDeadEnd({ element }: Piece, numbering: Numbering | null, { page, isLive }: Surroundings): boolean {
  if (isDisabled(element)) return true;
  if (isLive) return false;
  const address = addressOf(page, element);
  if (address === null) {
    const hasHandler = element.attrs.some(({ name }) => /^(?:on|data-|ng-|@|v-on|hx-|wire:)/.test(name));
    const isInert = element.tagName === 'a' && !attribute(element, 'href') && !hasHandler;
    return isInert || isHiddenByClass(element);
  }
  // Where the session keeps the place, every next page has the one address `?go=next`.
  if (isSameAddress(address, page.url)) return !/next/i.test(address);
  const passed = numbering?.numerals.filter(({ number }) => number <= (numbering.current ?? 0)) ?? [];
  return passed.some(({ piece }) => addressOf(page, piece.element) === address);
}

/** The next page that the head names for search engines. Articles name the next article that way, so it must page. */
export function nextInHead(page: Page): Move | null {
  const link = elementsByTag(page, 'link').find((element) => attribute(element, 'rel')?.toLowerCase() === 'next');
  const address = link ? addressOf(page, link) : null;
  if (address === null || positionIn(address) === null || isSameAddress(address, page.url)) return null;
  return isSafeAddress(page, address) ? moveTo(page, address) : null;
}

/** Whether a position is that of the page after this one: by its number, or by its first record from 0 or 1. */
export function comesNext(there: number, here: number | null, rows: number): boolean {
  return here === null ? [2, rows, rows + 1].includes(there) : there === here + 1 || there === here + rows;
}

/** Whether an address asks for all that this page's does, its place aside. A sort link or a facet changes something. */
function keepsSearch(from: string, address: string): boolean {
  const sent = new URL(address).searchParams;
  return [...new URL(from).searchParams].every(
    ([name, value]) => isPositionName(name) || !sent.has(name) || sent.getAll(name).includes(value),
  );
}

/**
 * The link to the next page on a page with no other sign of a pager: "Continue", "Records 11–20", a bare image, or a
 * word in a language that we lack. Only its address tells, so it must be the one link by the list that leads further.
 */
export function findLoneLink(surroundings: Surroundings): Piece | undefined {
  const { page, pieces, rows } = surroundings;
  if (rows < 2) return undefined;
  const further = pieces.flatMap((piece) => {
    if (piece.role !== 'press' || distanceFromList(surroundings, piece.start) > NEAR_LIST) return [];
    const address = addressOf(page, piece.element);
    const step = address && stepBetween(page.url, address);
    const leadsFurther = address && step && step !== 'along' && senseOf(piece) !== 'last';
    return leadsFurther && !isAside(piece.element, surroundings) ? [{ piece, address }] : [];
  });
  const [first] = further;
  if (!first || further.some(({ address }) => address !== first.address)) return undefined;
  const { piece, address } = first;
  const isNext = comesNext(positionIn(address) ?? 0, positionIn(page.url), rows) && keepsSearch(page.url, address);
  return isNext && piece.text.length <= MAX_CAPTION && senseOf(piece) !== 'elsewhere' ? piece : undefined;
}
