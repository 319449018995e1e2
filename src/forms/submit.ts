import { ForbiddenError, LostError } from '../core/errors.ts';
import type { HttpRequest } from '../core/http.ts';
import type { Query } from '../core/query.ts';
import { searchButtonOf } from './buttons.ts';
import { type Control, isSubmitButton } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { BUTTON_FIELD, sendingButtonsOf } from './other-buttons.ts';
import { requestAfter, scriptEffectOf } from './postback.ts';
import { isSafeButton } from './safety.ts';

export interface SubmitOptions {
  /** What to set first. A setting with the name and value of a button presses that button. */
  settings?: Query;
  /** The button to press, or null for none. Left out, it is the search button. A given one is not judged. */
  button?: Control | null;
}

/** The button that a setting names, unless a field has that name too. */
function buttonSetIn(form: Form, settings: Query): Control | undefined {
  const named = form.buttons.filter((button) => isSubmitButton(button) && Object.hasOwn(settings, button.name));
  const button = named.find(({ name, value }) => settings[name] === value) ?? named[0];
  if (!button || inputsOf(form).some(({ key }) => key === button.name)) return undefined;
  const pressed = {
    ...button,
    label: settings[button.name] === button.value ? button.label : String(settings[button.name]),
  };
  if (isSafeButton(form, button) && isSafeButton(form, pressed)) return button;
  throw new ForbiddenError(
    `Dredge does not press "${pressed.label}", since it does not search. Leave out ${button.name}.`,
  );
}

/** The request that a browser would send for a form. Throws `InputError` if it is not sent to a web address. */
export function submit(form: Form, { settings = {}, button }: SubmitOptions = {}): HttpRequest {
  const { [BUTTON_FIELD]: caption, ...rest } = settings;
  if (caption !== undefined) {
    const chosen = sendingButtonsOf(form).find(({ label }) => label === caption);
    if (!chosen) throw new LostError(`The form has no button "${String(caption)}".`);
    return submit(form, { settings: rest, button: button === undefined ? chosen.control : button });
  }
  const named = button === undefined ? buttonSetIn(form, settings) : undefined;
  const pressed = button === undefined ? (named ?? searchButtonOf(form)) : button;
  if (named && settings[named.name] !== named.value) return requestAfter(form, null, settings, null);
  const others = Object.fromEntries(Object.entries(settings).filter(([name]) => name !== named?.name));
  return requestAfter(form, pressed && scriptEffectOf(form.page, pressed.element, others), others, pressed);
}
