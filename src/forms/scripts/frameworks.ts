import type { Page } from '../../html/page.ts';
import { attribute } from '../../html/tree.ts';
import { type Form, formsOf } from '../form.ts';
import { type Effect, partOf, textOf, type Value } from './effect.ts';

/** A call of a function that a framework supplies in a file of its own. */
interface Call {
  page: Page;
  /** The form of the element that holds the script. */
  form: Form | null;
  args: Value[];
  effect: Effect;
}

/** The form with a name or id. */
export function formCalled(page: Page, name: string | undefined): Form | undefined {
  return formsOf(page).find(({ element }) =>
    [attribute(element, 'name'), attribute(element, 'id')].includes(name ?? ''),
  );
}

function formIn(page: Page, value: Value): Form | undefined {
  const part = partOf(value);
  return part?.kind === 'form' ? part.form : formCalled(page, textOf(value));
}

/** Sets parameters that come as an object, as a list of pairs, or as `name,value,name,value`. */
function setPairs(effect: Effect, pairs: Value): void {
  const items = typeof pairs === 'string' ? pairs.split(',') : [pairs ?? []].flat().flat();
  for (let index = 0; index + 1 < items.length; index += 2) {
    const [name, value] = [textOf(items[index]), textOf(items[index + 1])];
    if (name === undefined || value === undefined) effect.unclear = true;
    else effect.settings.set(name, value);
  }
}

function webFormsPostBack({ page, form, args, effect }: Call): void {
  const holdsState = ({ controls }: Form): boolean => controls.some(({ name }) => name.startsWith('__VIEWSTATE'));
  effect.form = formsOf(page).find(holdsState) ?? form ?? formsOf(page)[0];
  setPairs(effect, ['__EVENTTARGET', args[0], '__EVENTARGUMENT', args[1] ?? '']);
}

/** Its arguments are target, argument, validation, validation group, action, focus tracking and client submit. */
function webFormsOptions(call: Call): void {
  call.effect.action = textOf(call.args[4]) || undefined;
  if (call.args[6] === 'true') webFormsPostBack(call);
}

function mojarraLink({ page, args, effect }: Call): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, args[1]);
}

function myFacesLink({ page, args, effect }: Call): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, [`${textOf(args[0])}:_idcl`, args[1]]);
  setPairs(effect, args[3]);
}

/** Oracle ADF and Trinidad: form, whether to validate, parameters. */
function trinidadLink({ page, args, effect }: Call): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, args[2]);
}

/** By the function's name, after the last name of its owner where it has one. */
export const FRAMEWORK_CALLS = new Map<string, (call: Call) => void>([
  ['__doPostBack', webFormsPostBack],
  ['WebForm_PostBackOptions', webFormsOptions],
  ['jsfcljs', mojarraLink],
  ['mojarra.jsfcljs', mojarraLink],
  ['mojarra.cljs', mojarraLink],
  // PrimeFaces chains `.submit(form)` to this call, and takes the same arguments as Mojarra.
  ['PrimeFaces.addSubmitParam', mojarraLink],
  ['oamSubmitForm', myFacesLink],
  ['oam.submitForm', myFacesLink],
  ['submitForm', trinidadLink],
]);
