import * as actions from '../core/words/actions.ts';
import { containing, wholly } from '../core/words/match.ts';
import { resolveLink } from '../html/links.ts';
import type { Page } from '../html/page.ts';
import { attribute, type Element } from '../html/tree.ts';
import { type Control, hasAttribute } from './control.ts';
import type { Form } from './form.ts';
import { captionOf } from './labels.ts';
import { actionOf } from './request.ts';
import { markupWordsOf, ownWordsOf, wordsOf } from './wording.ts';

const destroys = containing(actions.DESTROY);
const logsIn = containing(actions.LOG_IN);
const changes = containing(actions.CHANGE);
const arranges = containing(actions.ARRANGE);
const searches = containing(actions.SEARCH);
const shows = containing(actions.SHOW);
const clears = containing(actions.CLEAR);
const consents = containing(actions.CONSENT);
const onlyProceeds = wholly(actions.PROCEED);
const isCommandName = wholly(actions.COMMAND_NAMES);

/** In an address these are far more often the name of a thing than a deed: `/post/12`, `/book/7`, `?order=asc`. */
const NOUNS_IN_ADDRESSES = /\b(?:post|order|book|register|comment|reserve|import|update|join|daftar)\b/gi;

/** A link with a longer caption, or an address with a longer part, names a record ("How to delete a file"). */
const MAX_COMMAND_WORDS = 3;

/** Whether some words ask for a change. A leading "Search" or "Show" makes a noun of what follows. */
export function asksForChange(words: string): boolean {
  if (destroys.test(words)) return true;
  if (arranges.test(words)) return false;
  const change = changes.exec(words) ?? logsIn.exec(words);
  const reading = searches.exec(words) ?? shows.exec(words);
  return change !== null && (reading === null || reading.index > change.index);
}

function isCommand(words: string): boolean {
  return words.split(' ').length <= MAX_COMMAND_WORDS && asksForChange(words);
}

function isCommandInAddress(part: string): boolean {
  const words = wordsOf(part.replace(/\.[a-z]{2,6}$/i, ''));
  return isCommand(words.replace(NOUNS_IN_ADDRESSES, 'thing')) && (destroys.test(words) || !searches.test(words));
}

/** Whether a parameter tells the server to change something: `action=delete`, or `logout=1`. */
export function isChangingParameter(name: string, value: string): boolean {
  if (isCommandName.test(ownWordsOf(name))) return isCommandInAddress(value);
  const words = ownWordsOf(name);
  const isSwitchedOn = !/^(?:0|false|no)$/i.test(value);
  return isSwitchedOn && (destroys.exec(words)?.[0] === words || /^add ?to ?(?:cart|basket)$/i.test(words));
}

/**
 * Whether asking for an address changes nothing, as far as its wording tells. What the page's own address holds
 * does not count, so the pages of a search for "delete" can be followed.
 */
export function isSafeAddress(page: Page, address: string): boolean {
  const url = URL.parse(address);
  if (!url) return false;
  const ownParts = new Set(URL.parse(page.url)?.pathname.split('/'));
  const parts = url.pathname.split('/').filter((part) => !ownParts.has(part));
  if (parts.some(isCommandInAddress)) return false;
  return ![...url.searchParams].some(([name, value]) => isChangingParameter(name, value) || endsLogin(name, value));
}

/** Front controllers name the page in any parameter, as in `?title=Special:UserLogout`. What was typed is no such name. */
function endsLogin(name: string, value: string): boolean {
  return (
    /^(?:title|page|p|view|r|module|controller)$/i.test(name) &&
    /[:/.].*(?:log|sign)_?(?:out|off)$/i.test(value.slice(-80))
  );
}

/** Frameworks mark the links and buttons that change something with a method or a question. */
function isMarkedAsChange(element: Element): boolean {
  const method = attribute(element, 'data-method') ?? attribute(element, 'data-turbo-method') ?? 'get';
  const script = `${attribute(element, 'onclick')} ${attribute(element, 'href')}`;
  const asksFirst = hasAttribute(element, 'data-confirm') || /\bconfirm\s*\(/.test(script);
  return asksFirst || method.toLowerCase() !== 'get' || hasAttribute(element, 'hx-delete');
}

/** Whether a link can be followed without logging in or out, ordering, posting, editing or deleting. */
export function isSafeLink(page: Page, link: Element): boolean {
  if (isMarkedAsChange(link)) return false;
  const caption = wordsOf(captionOf(link));
  // "Post Office" and "Order 66" name records, so a noun counts only when it stands alone.
  if (isCommand(caption.includes(' ') ? caption.replace(NOUNS_IN_ADDRESSES, 'thing') : caption)) return false;
  const href = attribute(link, 'href') ?? '';
  const script = `${/^\s*javascript:/i.test(href) ? href : ''} ${attribute(link, 'onclick') ?? ''}`;
  if (destroys.test(wordsOf(script.replace(/\bremove(?=Class|Attr|Child|\()/g, '')))) return false;
  const address = resolveLink(page, href);
  return address === null || !address.startsWith('http') || isSafeAddress(page, address);
}

/** Whether a form changes something whichever button is pressed: its address or hidden state says so. */
export function isBoundToChange(form: Form, button: Control | null): boolean {
  const action = actionOf(form, button);
  if (action !== null && !isSafeAddress(form.page, action)) return true;
  return form.controls.some(
    ({ type, name, value }) => type === 'hidden' && value !== '' && isChangingParameter(name, value),
  );
}

/** Whether a form holds a password, an upload, or a menu of things to do to the ticked rows. */
export function holdsMeansOfChange(form: Form): boolean {
  return form.controls.some(({ type, name, options }) => {
    if (type === 'password' || type === 'file') return true;
    return /action|bulk|operation|task/i.test(name) && options.some(({ label }) => destroys.test(label));
  });
}

/** Whether a button's own wording and markup make it one that Dredge never presses. */
export function isForbiddenButton(button: Control): boolean {
  if (button.type === 'reset' || isMarkedAsChange(button.element)) return true;
  const { label } = button;
  if (asksForChange(label) || clears.test(label) || consents.test(label)) return true;
  const markup = `${markupWordsOf(button)} ${button.element.tagName === 'button' ? wordsOf(button.value) : ''}`;
  if (destroys.test(markup)) return true;
  // A caption that says what it does outweighs a careless name, such as `save` on a Search button.
  if (searches.test(label) || shows.test(label)) return false;
  return asksForChange(markup) || clears.test(markup) || consents.test(markup);
}

/** Whether pressing a button only searches, pages or sorts: it does not change, clear or consent to anything. */
export function isSafeButton(form: Form, button: Control): boolean {
  if (isForbiddenButton(button) || isBoundToChange(form, button)) return false;
  const isVague = button.label === '' || onlyProceeds.test(button.label);
  const saysMore = /next|prev|page|first|last/i.test(markupWordsOf(button)) || searches.test(wordsOf(button.name));
  return !isVague || saysMore || !holdsMeansOfChange(form);
}
