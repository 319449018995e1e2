import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, closest, type Element } from '../../html/tree.ts';
import { isHidden } from '../../html/text.ts';
import { isAside, namesOf } from '../markup.ts';
import type { Surroundings } from '../surroundings.ts';

/** A page with less text than this is nothing but its message. */
const BARE_TEXT = 1200;

/** A page with less text than this says nothing at all. */
const BLANK_TEXT = 200;

function textLengthOf({ lines }: Surroundings): number {
  return lines.reduce((sum, { text }) => sum + text.length, 0);
}

export function isBare(surroundings: Surroundings): boolean {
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
  if (!password || another || isAside(password, null)) return false;
  if (closest(password, ({ tagName }) => tagName === 'header' || tagName === 'nav')) return false;
  const headings = ['title', 'h1'].flatMap((tag) => elementsByTag(page, tag).slice(0, 1));
  const named = headings.flatMap(({ childNodes }) => childNodes.map((node) => ('value' in node ? node.value : '')));
  if (
    /log[ -]?[io]n|sign[ _-]?in|anmeld|connexion|sesión|вход|登录|ログイン/i.test(
      `${named.join(' ')} ${URL.parse(page.url)?.pathname}`,
    )
  )
    return true;
  return isBare(surroundings) && shownInputs(page, ['text', 'email', 'search']).length <= 1;
}

const CHALLENGE = /captcha|turnstile|challenge-(?:form|platform)|cf-chl/i;

/** Whether the page is a challenge and little else. A search or contact form that includes one is not. */
export function isChallenge(surroundings: Surroundings): boolean {
  const { page } = surroundings;
  if (!isBare(surroundings) || !CHALLENGE.test(page.source)) return false;
  const isPart = (element: Element): boolean =>
    CHALLENGE.test(`${namesOf(element)} ${attribute(element, 'src')} ${attribute(element, 'action')}`);
  const asksMore = shownInputs(page, ['text', 'email', 'search', 'password']).some((input) => !isPart(input));
  if (asksMore || elementsByTag(page, 'select').length > 0) return false;
  return ['form', 'div', 'iframe', 'img', 'input'].some((tag) => elementsByTag(page, tag).some(isPart));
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
