import type { HttpRequest } from '../../core/http.ts';
import type { Query } from '../../core/query.ts';
import {
  actionOf,
  type Control,
  type Form,
  formOf,
  isSafeAddress,
  isSafeButton,
  isSafeLink,
  isSubmitButton,
  postBackOf,
  searchButtonOf,
  submit,
} from '../../forms/index.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { ownNamesOf } from '../markup.ts';
import { isSameAddress } from './addresses.ts';

/** A way from one page of results to another. It never changes anything on the site. */
export interface Move {
  request: HttpRequest;
  /** The address, where the move is a plain link. */
  link?: string;
}

/** The web address that an element links to, without its fragment. Null for a link to a place on the page. */
export function addressOf(page: Page, element: Element): string | null {
  const href = (attribute(element, 'data-href') ?? attribute(element, 'href'))?.trim();
  if (!href || href.startsWith('#')) return null;
  const address = resolveLink(page, href);
  if (!address?.startsWith('http')) return null;
  // A scripted link often carries the page's own address, for want of another.
  const isStandIn = attribute(element, 'onclick') !== null && isSameAddress(address, page.url);
  return isStandIn ? null : address.replace(/#.*/s, '');
}

/** The request for a link on a page. */
export function linkFrom(page: Page, url: string): HttpRequest {
  return { method: 'GET', url, headers: { referer: page.url } };
}

export function moveTo(page: Page, link: string): Move {
  return { request: linkFrom(page, link), link };
}

/** Whether a link or button is switched off, by itself or by the item that holds it. */
export function isDisabled(element: Element): boolean {
  if (attribute(element, 'disabled') !== null || attribute(element, 'aria-disabled') === 'true') return true;
  return /disabled(?!:)|unavailable/i.test(ownNamesOf(element));
}

/** "Next" after one of these is a step of logging in or sending something. */
const PERSONAL_FIELDS = new Set(['password', 'email', 'file', 'textarea']);

function shownControlsOf(form: Form): Control[] {
  return form.controls.filter(({ type }) => type !== 'hidden');
}

function pressing(form: Form, button: Control, settings: Query): Move | null {
  const shown = shownControlsOf(form);
  const isAlone = form.buttons.length === 1;
  const before = isAlone ? shown : [shown[shown.indexOf(button) - 1]];
  if (before.some((control) => control && PERSONAL_FIELDS.has(control.type))) return null;
  if (button.disabled || !isSafeButton(form, button) || actionOf(form, button) === null) return null;
  return { request: submit(form, { button, settings }) };
}

/** What clicking a link or button sends. Null if that is unsafe, or takes a browser. */
export function clicking(page: Page, element: Element): Move | null {
  const address = addressOf(page, element);
  if (address !== null)
    return isSafeLink(page, element) && (attribute(element, 'data-href') === null || isSafeAddress(page, address))
      ? moveTo(page, address)
      : null;
  const scripted = postBackOf(page, element);
  if (scripted) return { request: scripted };
  const form = element.tagName === 'a' ? null : formOf(page, element);
  const button = form?.buttons.find((candidate) => candidate.element === element);
  return form && button && isSubmitButton(button) ? pressing(form, button, {}) : null;
}

/** A "Go" button stands within this many controls of the field that it sends. */
const BUTTON_REACH = 2;

function buttonFor(form: Form, field: Control): Control | null {
  const shown = shownControlsOf(form);
  const place = shown.indexOf(field);
  const following = shown.slice(place + 1, place + 1 + BUTTON_REACH).find(isSubmitButton);
  return following ?? searchButtonOf(form);
}

/** What setting a select or box to a value sends: by its own script, as an address, or with the button beside it. */
export function choosing(page: Page, element: Element, value: string, further: Query = {}): Move | null {
  if (/^(?:https?:|[/?])/.test(value)) {
    const address = resolveLink(page, value);
    return address !== null && isSafeAddress(page, address) ? moveTo(page, address) : null;
  }
  const form = formOf(page, element);
  const field = form?.controls.find((control) => control.element === element);
  const settings = { ...further, [field?.key ?? attribute(element, 'name') ?? '']: value };
  const scripted = postBackOf(page, element, settings);
  if (scripted) return { request: scripted };
  if (!form || !field?.name || field.disabled) return null;
  const button = buttonFor(form, field);
  return button && isSubmitButton(button) ? pressing(form, button, settings) : null;
}
