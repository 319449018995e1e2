import type { HttpRequest } from '../core/http.ts';
import { anyOf, wholly } from '../core/words/match.ts';
import { OPEN_OR_CHANGE, OPEN_RECORD, RECORD_ACTIONS, SELECT_RECORD, THE_RECORD } from '../core/words/records.ts';
import type { Page } from '../html/page.ts';
import { visibleText } from '../html/text.ts';
import { attribute, type Element } from '../html/tree.ts';
import { isSafeAddress, linkAsksForChange, plainlyAsksForChange } from './commands.ts';
import { type Control, isSubmitButton } from './control.ts';
import { type Form, formOf, inputsOf } from './form.ts';
import { captionOf } from './labels.ts';
import { postBackOf, scriptEffectOf } from './postback.ts';
import { actionOf, webAddressOf } from './request.ts';
import { holdsMeansOfChange, isSafeButton, isSafeLink } from './safety.ts';
import type { Effect } from './scripts/objects.ts';
import { handlersOf } from './scripts/parse.ts';
import { submit } from './submit.ts';
import { markupWordsOf, nameAsWords, ownWordsOf } from './wording.ts';

const SHOWING = `(?:${anyOf(OPEN_RECORD)}|${anyOf(THE_RECORD)})`;
/** The whole caption must be understood: "View and pay" begins like "View". */
const onlyShows = wholly({ all: `${SHOWING}(?: ${SHOWING})?` });
const mayChange = wholly(OPEN_OR_CHANGE);
const onlySelects = wholly(SELECT_RECORD);
const isOtherAction = wholly(RECORD_ACTIONS);

/** A link, button or scripted element in a record's row, which may lead to the record's own page. */
export interface Opener {
  /** What clicking it sends. Null if that takes a browser, or is not known to change nothing. */
  request: HttpRequest | null;
  /** Its caption says that it shows the record. */
  isPlain: boolean;
}

/** Whether a form is the one in which WebForms or JSF wrap a whole page, search boxes and all. */
const wrapsPage = ({ controls }: Form): boolean => controls.some(({ name }) => /^__VIEWSTATE|\.ViewState$/.test(name));

/** Whether a form may be sent by something in a row. Its names count even under a caption that says "View". */
function onlyNamesRecord(form: Form, button: Control | undefined, effect: Effect | null): boolean {
  if (holdsMeansOfChange(form) || (inputsOf(form).length > 0 && !wrapsPage(form))) return false;
  const own = wrapsPage(form) ? [] : [attribute(form.element, 'name'), attribute(form.element, 'id')].map(nameAsWords);
  const names = [...own, button ? markupWordsOf(button) : '', ...[...(effect?.settings.keys() ?? [])].map(ownWordsOf)];
  return !names.some(plainlyAsksForChange);
}

/** Whether a control only opens a line beneath its row. */
const unfolds = (element: Element, caption: string): boolean =>
  attribute(element, 'aria-expanded') !== null || /^[+＋⊕▸▾▼]$/.test(caption || visibleText(element));

function requestOfForm(page: Page, element: Element, form: Form, effect: Effect | null): HttpRequest | null {
  const button = form.buttons.find((candidate) => candidate.element === element);
  if (!onlyNamesRecord(form, button, effect)) return null;
  if (handlersOf(element).length > 0) return postBackOf(page, element);
  const isPressable = button && !button.disabled && isSafeButton(form, button) && actionOf(form, button) !== null;
  return isPressable ? submit(form, { button }) : null;
}

/**
 * What an element in a row offers. Null if it is no control, or plainly does something else than show the record. An address
 * that a script goes to is a link like any other, but a form is sent only under a caption that says that it shows.
 */
export function openerOf(page: Page, element: Element): Opener | null {
  const href = attribute(element, 'href');
  const isButton =
    element.tagName === 'button' ||
    (element.tagName === 'input' && /^(?:submit|image|button)$/i.test(attribute(element, 'type') ?? ''));
  const isLink = element.tagName === 'a' && href !== null && !/^\s*(?:mailto|tel):/i.test(href);
  const isScripted = element.attrs.some(({ name }) => /click|^hx-get$|^data-(?:href|url)$/.test(name));
  if (!isButton && !isLink && (!isScripted || element.tagName === 'input')) return null;

  const caption = captionOf(element);
  const isPlain = onlyShows.test(caption);
  const selects = onlySelects.test(caption);
  if (!isPlain && !selects && (isOtherAction.test(caption) || linkAsksForChange(caption))) return null;

  const effect = scriptEffectOf(page, element);
  const owner = isButton ? formOf(page, element) : null;
  const submits = owner?.buttons.some((button) => button.element === element && isSubmitButton(button));
  const address = effect?.opens ?? effect?.address;
  if (!address && !effect?.form && !isPlain && unfolds(element, caption)) return null;
  const form = effect?.form ?? (submits && !address ? owner : null);
  if (form) {
    const request = isPlain || selects ? requestOfForm(page, element, form, effect) : null;
    const isSure = request?.method === 'GET' || (selects ? wrapsPage(form) : !mayChange.test(caption));
    return { request: isSure ? request : null, isPlain: isPlain || selects };
  }
  const url = address ? webAddressOf(page, address) : null;
  const isSafe = url && isSafeLink(page, element) && isSafeAddress(page, url);
  return { request: isSafe ? { method: 'GET', url, headers: { referer: page.url } } : null, isPlain };
}
