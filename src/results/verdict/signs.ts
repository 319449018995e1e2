import type { Sighting } from '../../core/row.ts';
import { LOG_IN } from '../../core/words/actions.ts';
import { containing } from '../../core/words/match.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { isHidden, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element } from '../../html/tree.ts';
import { isAside, namesOf } from '../markup.ts';
import type { Surroundings } from '../surroundings.ts';
import { titleOf } from '../standing.ts';

const saysLogIn = containing(LOG_IN);

/** A page with less text than this is nothing but its message. */
const BARE_TEXT = 1200;

/** A page with less text than this says nothing at all. */
const BLANK_TEXT = 200;

/** A menu has at least one entry as short as this. */
const MAX_MENU_ENTRY = 60;

function textLengthOf({ lines }: Surroundings): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

function isBare(surroundings: Surroundings): boolean {
  return textLengthOf(surroundings) < BARE_TEXT;
}

function shownInputs(page: Page, types: string[]): Element[] {
  return elementsByTag(page, 'input').filter(
    (input) => types.includes(attribute(input, 'type')?.toLowerCase() ?? 'text') && !closest(input, isHidden),
  );
}

/** Whether a password is what the page is for, and not a box in the corner of every page. */
export function asksForPassword(surroundings: Surroundings): boolean {
  const { page } = surroundings;
  const [password, another] = shownInputs(page, ['password']);
  if (!password || another || isAside(password, surroundings)) return false;
  if (closest(password, ({ tagName }) => tagName === 'header' || tagName === 'nav')) return false;
  const [heading] = elementsByTag(page, 'h1');
  const path = URL.parse(page.url)?.pathname.replace(/[_/.]/g, ' ');
  if (saysLogIn.test(`${titleOf(page)} ${heading ? visibleText(heading) : ''} ${path}`)) return true;
  return isBare(surroundings) && shownInputs(page, ['text', 'email', 'search']).length <= 1;
}

const CHALLENGE = /captcha|turnstile|challenge-(?:form|platform)|cf-chl/i;

function isPartOfChallenge(element: Element): boolean {
  return CHALLENGE.test(`${namesOf(element)} ${attribute(element, 'src')} ${attribute(element, 'action')}`);
}

/** Whether the page has more fields than a challenge and a site's search box account for. */
export function hasOtherBusiness(page: Page): boolean {
  const boxes = shownInputs(page, ['text', 'email', 'search', 'password']).filter((box) => !isPartOfChallenge(box));
  return boxes.length + elementsByTag(page, 'select').length > 2;
}

/** Whether the markup is that of a challenge and little else. A search or contact form that includes one is not. */
export function isChallenge(surroundings: Surroundings): boolean {
  const { page } = surroundings;
  if (!isBare(surroundings) || !CHALLENGE.test(page.source) || elementsByTag(page, 'select').length > 0) return false;
  if (!shownInputs(page, ['text', 'email', 'search', 'password']).every(isPartOfChallenge)) return false;
  return ['form', 'div', 'iframe', 'img', 'input'].some((tag) => elementsByTag(page, tag).some(isPartOfChallenge));
}

/** Whether a list is part of the frame around every page: a menu, a side panel or a footer. */
export function isFurnitureList(whole: Surroundings, sightings: readonly Sighting[]): boolean {
  const start = sightings[sightings.length >> 1]?.start ?? 0;
  const element = whole.pieces.find((piece) => piece.start >= start)?.element;
  if (!element || sightings.every(({ text }) => text.length > MAX_MENU_ENTRY)) return false;
  const isMenu = (part: Element): boolean =>
    part.tagName === 'nav' || (part.tagName === 'ul' && /menu|\bnav/i.test(namesOf(part)));
  return isAside(element, whole) || closest(element, isMenu) !== null;
}

/** Whether the page leaves its content to scripts: it has some, and next to no text or fields. */
export function isShell(surroundings: Surroundings): boolean {
  const { page, pieces } = surroundings;
  if (elementsByTag(page, 'script').length === 0) return false;
  const isMount = (element: Element): boolean =>
    /^(?:root|app|__next|__nuxt|(?:search-?)?results)$/i.test(attribute(element, 'id') ?? '') &&
    element.childNodes.length === 0;
  if (elementsByTag(page, 'div').some(isMount)) return true;
  return (
    textLengthOf(surroundings) < BLANK_TEXT &&
    !pieces.some(({ role }) => role === 'field') &&
    elementsByTag(page, 'form').length === 0
  );
}

/** Whether the page's content is in frames. */
export function isFramed(surroundings: Surroundings): boolean {
  const { page } = surroundings;
  if (elementsByTag(page, 'frame').length > 0) return true;
  const frames = elementsByTag(page, 'iframe').filter((frame) => attribute(frame, 'src'));
  return frames.length > 0 && textLengthOf(surroundings) < BLANK_TEXT;
}
