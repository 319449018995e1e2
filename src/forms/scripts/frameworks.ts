import type { Page } from '../../html/page.ts';
import { type Form, formsOf } from '../form.ts';
import { type Effect, formCalled, asPagePart, type ScriptContext, asText, type ScriptValue } from './objects.ts';

function formIn(page: Page, value: ScriptValue): Form | undefined {
  const part = asPagePart(value);
  return part?.kind === 'form' ? part.form : formCalled(page, asText(value));
}

/** Sets parameters that come as an object, as a list of pairs, or as `name,value,name,value`. */
function setPairs(effect: Effect, pairs: ScriptValue): void {
  const items = typeof pairs === 'string' ? pairs.split(',') : [pairs ?? []].flat().flat();
  for (let index = 0; index + 1 < items.length; index += 2) {
    const [name, value] = [asText(items[index]), asText(items[index + 1])];
    if (name === undefined || value === undefined) effect.unclear = true;
    else effect.settings.set(name, value);
  }
}

function webFormsPostBack({ page, form, effect }: ScriptContext, args: ScriptValue[]): void {
  const holdsState = ({ controls }: Form): boolean => controls.some(({ name }) => name.startsWith('__VIEWSTATE'));
  effect.form = formsOf(page).find(holdsState) ?? form ?? formsOf(page)[0];
  setPairs(effect, ['__EVENTTARGET', args[0], '__EVENTARGUMENT', args[1] ?? '']);
}

/** Its arguments are target, argument, validation, validation group, action, focus tracking and client submit. */
function webFormsOptions(context: ScriptContext, args: ScriptValue[]): void {
  context.effect.action = asText(args[4]) || undefined;
  if (args[6] === 'true') webFormsPostBack(context, args);
}

function mojarraLink({ page, effect }: ScriptContext, args: ScriptValue[]): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, args[1]);
}

function myFacesLink({ page, effect }: ScriptContext, args: ScriptValue[]): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, [`${asText(args[0])}:_idcl`, args[1]]);
  setPairs(effect, args[3]);
}

/** Oracle ADF and Trinidad: form, whether to validate, parameters. */
function trinidadLink({ page, effect }: ScriptContext, args: ScriptValue[]): void {
  effect.form = formIn(page, args[0]);
  setPairs(effect, args[2]);
}

/** The functions that frameworks supply in files of their own: by name, after the last name of its owner where it has one. */
export const FRAMEWORK_CALLS = new Map<string, (context: ScriptContext, args: ScriptValue[]) => void>([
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
