import type { HttpRequest } from '../core/http.ts';
import type { Query } from '../core/query.ts';
import type { Page } from '../html/page.ts';
import type { Element } from '../html/tree.ts';
import { isSafeAddress, raisesChange } from './commands.ts';
import { type Control, isButton, isSubmitButton } from './control.ts';
import { type Form, formOf } from './form.ts';
import { actionOf, requestOf, webAddressOf } from './request.ts';
import { holdsMeansOfChange, isBoundToChange, isSafeButton, isSafeLink } from './safety.ts';
import type { Effect } from './scripts/objects.ts';
import { forestallsButton } from './scripts/parse.ts';
import { effectOf } from './scripts/trace.ts';

/** What an element's script does, or null if it has none or it cannot be worked out. */
export function scriptEffectOf(page: Page, element: Element, settings: Query = {}): Effect | null {
  const typed = Object.entries(settings).filter((entry): entry is [string, string] => typeof entry[1] === 'string');
  const effect = effectOf(page, element, typed);
  return effect?.unclear ? null : effect;
}

/** Whether choosing in a control sends its form at once. */
export function postsBack(form: Form, control: Control): boolean {
  return scriptEffectOf(form.page, control.element)?.form === form;
}

/** Sends a form as a script left it. The button is not sent if its script submits in its place. */
export function requestAfter(form: Form, effect: Effect | null, settings: Query, button: Control | null): HttpRequest {
  const isForestalled = effect?.form && button && forestallsButton(button.element);
  return requestOf(form, {
    settings: { ...settings, ...Object.fromEntries(effect?.settings ?? []) },
    button: isForestalled ? null : button,
    action: effect?.action,
    method: effect?.method,
  });
}

/** Whether a script sends a form to an address, or gives it values, that ask for a change. */
export function scriptsChange(form: Form, { action, settings }: Effect): boolean {
  const address = action === undefined ? null : actionOf(form, null, action);
  if (address !== null && !isSafeAddress(form.page, address)) return true;
  return [...settings].some(([name, value]) => raisesChange(name, value));
}

function isSafeEffect(form: Form, effect: Effect): boolean {
  if (actionOf(form, null, effect.action) === null || scriptsChange(form, effect)) return false;
  if (effect.action === undefined && isBoundToChange(form, null)) return false;
  // A bare `submit()` does what the form is for. A value that the script sets says that it is after something else.
  return effect.settings.size > 0 || !holdsMeansOfChange(form);
}

/**
 * The request that a scripted link, button or select makes: `__doPostBack`, its kin in JSF, or a few lines that set
 * fields and submit. `settings` are made first, so they hold the choice in a select. Null if there is no such script,
 * if only a browser can follow it, or if it is not safe.
 */
export function postBackOf(page: Page, element: Element, settings: Query = {}): HttpRequest | null {
  const effect = scriptEffectOf(page, element, settings);
  if (!effect) return null;
  const owner = formOf(page, element);
  const control = owner?.controls.find((candidate) => candidate.element === element);
  const button = control && isButton(control) ? control : null;
  if (owner && button ? !isSafeButton(owner, button) : !isSafeLink(page, element)) return null;

  const form = effect.form ?? (button && isSubmitButton(button) ? owner : null);
  if (form) return isSafeEffect(form, effect) ? requestAfter(form, effect, settings, button) : null;
  const url = effect.address ? webAddressOf(page, effect.address) : null;
  return url && isSafeAddress(page, url) ? { method: 'GET', url } : null;
}
