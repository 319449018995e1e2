import { Interruption } from '../../core/errors.ts';
import type { HttpRequest } from '../../core/http.ts';
import type { Query } from '../../core/query.ts';
import * as actions from '../../core/words/actions.ts';
import * as words from '../../core/words/gates.ts';
import { containing, wholly } from '../../core/words/match.ts';
import {
  type Control,
  captionOf,
  chooseSearchForm,
  type Form,
  fieldsOf,
  formsOf,
  isInSiteFrame,
  isSafeAddress,
  isSafeLink,
  isSubmitButton,
  takesTyping,
  postBackOf,
  submit,
  isSiteSearch,
} from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { isHidden, visibleText } from '../../html/text.ts';
import { attribute, closest, type Element } from '../../html/tree.ts';
import { mainPartOf } from './record-page.ts';

const namesTerms = containing(words.TERMS);
const agrees = containing(words.AGREE);
const disagrees = containing(words.DISAGREE);
const namesGuest = containing(words.GUEST);
const namesCookies = containing(words.COOKIES);
const goesOn = containing(actions.ONWARD);
const proceeds = wholly(actions.PROCEED);
const destroys = containing(actions.DESTROY);

/** As much of the terms as a terminal shows at once. The message gives their address for the rest. */
const MAX_SHOWN = 1500;
/** A longer caption is the title of something, such as "States agree on fishing terms". */
const MAX_CAPTION_LENGTH = 60;
/** The text around a control is read from the smallest part of the page that says this much more than its caption. */
const MIN_SURROUNDING_LENGTH = 40;

/** Whether a caption says yes, and not to cookies. */
function isAgreement(caption: string): boolean {
  return agrees.test(caption) && !disagrees.test(caption) && !namesCookies.test(caption) && !destroys.test(caption);
}

/** Whether a control belongs to a notice about cookies, which is never pressed. */
export function isInCookieBanner(element: Element): boolean {
  const isMarked = (part: Element): boolean =>
    !/^(?:body|html)$/.test(part.tagName) &&
    /cookie|gdpr/i.test(['id', 'class', 'name', 'action', 'href'].map((name) => attribute(part, name)).join(' '));
  if (closest(element, isMarked)) return true;
  const enough = visibleText(element).length + MIN_SURROUNDING_LENGTH;
  const around = closest(element, (part) => visibleText(part).length > enough);
  const text = around ? visibleText(around) : '';
  return namesCookies.test(text) && !namesTerms.test(text);
}

/** Whether a link or button says yes to terms of use. */
export function isAcceptance(element: Element): boolean {
  const caption = captionOf(element);
  return caption.length <= MAX_CAPTION_LENGTH && isAgreement(caption) && !isInCookieBanner(element);
}

/** The boxes and radio buttons by which a form asks for agreement, as the settings that give it. */
export function agreementIn(form: Form): Query {
  const isAsked = ({ type, label }: Control): boolean =>
    (type === 'checkbox' || type === 'radio') && (namesTerms.test(label) || /^(?:i|ich)\b/i.test(label));
  const boxes = form.controls.filter((box) => isAsked(box) && isAgreement(box.label) && !isInCookieBanner(box.element));
  return Object.fromEntries(boxes.map(({ key, value }) => [key, value]));
}

function acceptanceByForm(form: Form): HttpRequest | null {
  // A form that takes anything typed signs up or orders, whatever else it asks.
  const takesText = (control: Control): boolean =>
    (takesTyping(control) || control.type === 'password') &&
    attribute(control.element, 'readonly') === null &&
    !isInSiteFrame(control.element);
  if (form.controls.some(takesText)) return null;
  const settings = agreementIn(form);
  const buttons = form.buttons.filter(({ element }) => !isInCookieBanner(element) && !isInSiteFrame(element));
  const button =
    buttons.find(({ label }) => isAgreement(label)) ??
    buttons.find(({ label }) => Object.keys(settings).length > 0 && (goesOn.test(label) || proceeds.test(label)));
  if (!button) return null;
  if (!isSubmitButton(button)) return postBackOf(form.page, button.element, settings);
  // Sites keep the button disabled until the box is ticked, and a disabled button is not sent by itself.
  const enabled = button.disabled && button.name ? { [button.name]: button.value } : {};
  return submit(form, { settings: { ...settings, ...enabled }, button });
}

function acceptanceByLink(page: Page, link: Element): HttpRequest | null {
  if (!isAcceptance(link)) return null;
  const href = attribute(link, 'href') ?? '#';
  const url = href.startsWith('#') ? null : resolveLink(page, href);
  if (!url?.startsWith('http')) return postBackOf(page, link);
  return isSafeAddress(page, url) ? { method: 'GET', url, headers: { referer: page.url } } : null;
}

/** Whether a page's buttons accept or decline one thing. A notice need not call itself terms. */
function asksYesOrNo(page: Page): boolean {
  const buttons = formsOf(page).flatMap((form) => form.buttons.filter(({ element }) => !closest(element, isHidden)));
  const yeses = buttons.filter(({ element }) => isAcceptance(element));
  return yeses.length === 1 && buttons.some(({ label }) => disagrees.test(label));
}

/** The request that accepts the terms of use which a page puts in place of a search, or null if it is no such page. */
export function acceptanceOf(page: Page, isLoggedIn: boolean): HttpRequest | null {
  const content = mainPartOf(page);
  // What a user with a login is asked to accept may be an invitation or an offer.
  if (!content || !(namesTerms.test(visibleText(content)) || (!isLoggedIn && asksYesOrNo(page)))) return null;
  const search = chooseSearchForm(page);
  if (search && !isSiteSearch(search) && fieldsOf(search).length > Object.keys(agreementIn(search)).length) return null;
  const requests = [
    ...formsOf(page).map(acceptanceByForm),
    ...elementsByTag(page, 'a').map((link) => acceptanceByLink(page, link)),
  ];
  return requests.find((request) => request !== null) ?? null;
}

/** The link by which a login page lets in those who have no account, if it has one that asks for no agreement. */
export function guestEntryOf(page: Page): HttpRequest | null {
  for (const link of elementsByTag(page, 'a')) {
    const [caption, href] = [captionOf(link), attribute(link, 'href') ?? '#'];
    if (caption.length > MAX_CAPTION_LENGTH || !namesGuest.test(caption) || agrees.test(caption)) continue;
    const url = href.startsWith('#') ? null : resolveLink(page, href);
    if (url?.startsWith('http') && isSafeLink(page, link))
      return { method: 'GET', url, headers: { referer: page.url } };
  }
  return null;
}

/** Stops the run to show a page's terms to the user. */
export function consentNeeded(page: Page, content: Element | null = mainPartOf(page)): Interruption {
  const text = content ? visibleText(content) : '';
  const shown = text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
  return new Interruption(
    'consent',
    `The site asks you to accept its terms of use:\n\n${shown}\n\nRead them at ${page.url}. ` +
      'If you accept them and they allow a harvest, run the command again with --accept-terms.',
  );
}
