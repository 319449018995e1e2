import { InputError } from '../core/errors.ts';
import type { HttpRequest } from '../core/http.ts';
import type { Query } from '../core/query.ts';
import { resolveLink } from '../html/links.ts';
import type { Page } from '../html/page.ts';
import { attribute } from '../html/tree.ts';
import { type Control, isSubmitButton } from './control.ts';
import { encodeBody, encodingOf, urlEncode } from './encode.ts';
import { entryListOf } from './entry-list.ts';
import type { Form } from './form.ts';

/** One way to send a form. */
export interface Submission {
  settings: Query;
  button: Control | null;
  /** What a script put in place of the form's own. */
  action?: string;
  method?: string;
}

/** An attribute of the form, unless the pressed button overrides it. */
function chosen(form: Form, button: Control | null, name: 'action' | 'method' | 'enctype'): string {
  const override = button && isSubmitButton(button) ? attribute(button.element, `form${name}`) : null;
  return override ?? attribute(form.element, name) ?? '';
}

/** An address on the web, without its fragment. Null for `javascript:`, `mailto:` and the like. */
export function webAddressOf(page: Page, href: string): string | null {
  const address = resolveLink(page, href);
  // The relative addresses of a saved page stand for those of its site.
  const schemes = page.url.startsWith('file:') ? /^(?:https?|file):/ : /^https?:/;
  return address && schemes.test(address) ? address.replace(/#.*/s, '') : null;
}

/** Where a form is sent. An empty action means the page itself, whatever its `<base>`. */
export function actionOf(form: Form, button: Control | null = null, action?: string): string | null {
  return webAddressOf(form.page, (action ?? chosen(form, button, 'action')).trim() || form.page.url);
}

/** The headers by which sites check that a request came from one of their pages. */
function provenance(page: Page, isPost: boolean): Record<string, string> {
  const from = URL.parse(page.url);
  if (!from?.protocol.startsWith('http')) return {};
  const referer = from.origin + from.pathname + from.search;
  return isPost ? { referer, origin: from.origin } : { referer };
}

/** The standard's "form submission algorithm". Throws `InputError` if the form is not sent to a web address. */
export function requestOf(form: Form, { settings, button, ...scripted }: Submission): HttpRequest {
  const action = actionOf(form, button, scripted.action);
  if (!action) throw new InputError(`Form ${form.index} is not sent to a web address. Choose another with --form.`);
  const encoding = encodingOf(form);
  const entries = entryListOf(form, settings, button, encoding);
  if ((scripted.method ?? chosen(form, button, 'method')).toLowerCase() !== 'post') {
    const url = `${action.replace(/\?.*/s, '')}?${urlEncode(entries, encoding)}`;
    return { method: 'GET', url, headers: provenance(form.page, false) };
  }
  const { body, type } = encodeBody(entries, chosen(form, button, 'enctype').toLowerCase(), encoding);
  return { method: 'POST', url: action, body, headers: { ...provenance(form.page, true), 'content-type': type } };
}
