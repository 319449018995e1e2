import { unescape } from 'node:querystring';
import { memoize } from '../core/memoize.ts';
import * as actions from '../core/words/actions.ts';
import { containing, wholly } from '../core/words/match.ts';
import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { attribute, type Element } from '../html/tree.ts';
import {
  asksForChange,
  commands,
  destroys,
  isChangingParameter,
  isSafeAddress,
  linkAsksForChange,
} from './commands.ts';
import { type Control, hasAttribute, isSubmitButton, takesTyping, type Option } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { captionOf } from './labels.ts';
import { actionOf, webAddressOf } from './request.ts';
import { namesCalledBy } from './scripts/parse.ts';
import { attributeWords, markupWordsOf, nameAsWords } from './wording.ts';

const searches = containing(actions.SEARCH);
const shows = containing(actions.SHOW);
const clears = containing(actions.CLEAR);
const consents = containing(actions.CONSENT);
const namesSettings = containing(actions.SETTINGS);
const startsAgain = containing(actions.NEW_SEARCH);
const onlySearches = wholly(actions.SEARCH);
const onlyProceeds = wholly(actions.PROCEED);
const onlyRefreshes = wholly(actions.REFRESH);

/** Frameworks mark the links and buttons that change something with a method, a question or a telling script. */
function isMarkedAsChange(element: Element, caption: string): boolean {
  const method = attribute(element, 'data-method') ?? attribute(element, 'data-turbo-method') ?? 'get';
  if (method.toLowerCase() !== 'get') return true;
  if (hasAttribute(element, 'data-confirm') || hasAttribute(element, 'hx-delete')) return true;
  // The script of a Search button deletes no more than the prompt in its box.
  if (searches.test(caption)) return false;
  const changesOnlyPage = (name: string): boolean => /^remove(?:Class|Attr\w*|Child)?$/.test(name);
  // "Show all" may ask whether to wait for so many.
  return namesCalledBy(element).some((name) =>
    name === 'confirm' ? !shows.test(caption) : destroys.test(nameAsWords(name)) && !changesOnlyPage(name),
  );
}

/** Whether a link can be followed without logging in or out, ordering, posting, editing or deleting. */
export function isSafeLink(page: Page, link: Element, written: string = captionOf(link)): boolean {
  const caption = nameAsWords(written);
  if (isMarkedAsChange(link, caption) || linkAsksForChange(caption)) return false;
  const href = attribute(link, 'href');
  const address = href === null || href.startsWith('#') ? null : webAddressOf(page, href);
  return address === null || isSafeAddress(page, address);
}

const hasChangingState = memoize((form: Form) =>
  form.controls.some(({ type, name, value }) => type === 'hidden' && isChangingParameter(name, value)),
);

/** Whether a form posts what the site keeps for the user, such as the page size in an account's preferences. */
function savesSettings({ method, element }: Form): boolean {
  const script = attribute(element, 'action')?.split('/').at(-1) ?? '';
  const names = `${attributeWords(element, ['id', 'name'])} ${nameAsWords(script)}`;
  return method === 'POST' && namesSettings.test(names) && !searches.test(names);
}

/**
 * Whether a form's address names what is searched, as `/pay` and `/vote` may: the form only gets, holds nothing hidden and
 * has a button that says search, and the address has no parameters and no word that destroys.
 */
function namesSubject(form: Form, button: Control | null, action: string): boolean {
  const url = URL.parse(action);
  const isBare = form.method === 'GET' && url?.search === '' && !form.controls.some(({ type }) => type === 'hidden');
  return isBare && onlySearches.test(button?.label ?? '') && !destroys.test(nameAsWords(unescape(url.pathname)));
}

/** Whether a form changes something whatever its button says: its address or hidden state asks for it. */
export function isBoundToChange(form: Form, button: Control | null): boolean {
  const action = actionOf(form, button);
  const isUnsafe = action !== null && !isSafeAddress(form.page, action) && !namesSubject(form, button, action);
  return isUnsafe || hasChangingState(form) || savesSettings(form);
}

/** Whether a control is a menu of things to do to the ticked rows. */
export function isMenuOfDeeds({ name, options }: Control): boolean {
  const isDeed = ({ label, value }: Option): boolean => destroys.test(label) || destroys.test(nameAsWords(value));
  return /action|bulk|operation|task/i.test(name) && options.some(isDeed);
}

/** Whether a form holds a password or an upload, or posts a menu of things to do to the ticked rows. */
export const holdsMeansOfChange = memoize((form: Form) =>
  form.controls.some(
    (control) => /^(?:password|file)$/.test(control.type) || (form.method === 'POST' && isMenuOfDeeds(control)),
  ),
);

/** Whether a form posts, and has a button that destroys something. */
export function offersToDestroy(form: Form): boolean {
  return form.method === 'POST' && form.buttons.some((button) => isSubmitButton(button) && destroys.test(button.label));
}

/** Whether links on its page, such as a pager's, carry a form's fields to its address. It then asks no more than they do. */
export const isRepeatedByLinks = memoize((form: Form): boolean => {
  const action = form.method === 'GET' ? URL.parse(actionOf(form) ?? '') : null;
  const names = inputsOf(form).flatMap(({ name }) => name || []);
  if (!action || names.length === 0) return false;
  return elementsByTag(form.page, 'a').some((link) => {
    const href = attribute(link, 'href') ?? '';
    const url = href.includes('?') ? URL.parse(webAddressOf(form.page, href) ?? '') : null;
    const isSamePlace = url?.origin === action.origin && url.pathname === action.pathname;
    return isSamePlace && names.some((name) => url.searchParams.has(name)) && isSafeLink(form.page, link);
  });
});

/** "Update" saves a record, unless the form calls itself a search or a filter, or asks what the page's links do. */
export function refreshesList(form: Form, button: Control): boolean {
  if (!onlyRefreshes.test(button.label) || holdsMeansOfChange(form)) return false;
  if (isRepeatedByLinks(form)) return true;
  const names = attributeWords(form.element, ['id', 'name', 'class', 'role']);
  return (searches.test(names) || /filter/i.test(names)) && !asksForChange(names);
}

/** Whether a button's own wording and markup make it one that Dredge never presses. */
function isForbiddenButton(button: Control): boolean {
  const forbids = (words: string): boolean =>
    asksForChange(words) || commands(clears, words) || commands(consents, words);
  if (button.type === 'reset' || isMarkedAsChange(button.element, button.label) || forbids(button.label)) return true;
  const markup =
    `${markupWordsOf(button)} ${button.element.tagName === 'button' ? nameAsWords(button.value) : ''}`.trim();
  // A caption that says what it does outweighs a careless name, such as `save` on a Search button.
  return searches.test(button.label) || shows.test(button.label) ? destroys.test(markup) : forbids(markup);
}

/** Whether pressing a button only searches, pages or sorts: it does not change, clear or consent to anything. */
export function isSafeButton(form: Form, button: Control): boolean {
  if (isForbiddenButton(button) && !refreshesList(form, button)) return false;
  if (isBoundToChange(form, button)) return false;
  if (startsAgain.test(button.label)) return form.buttons.length === 1 && form.controls.some(takesTyping);
  const isVague = button.label === '' || onlyProceeds.test(button.label);
  const markup = markupWordsOf(button);
  return !isVague || !holdsMeansOfChange(form) || searches.test(markup) || /next|prev|page|first|last/i.test(markup);
}
