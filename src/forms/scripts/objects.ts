import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { initialValuesOf } from '../entry-list.ts';
import { type Form, formOf, formsOf } from '../form.ts';
import { controlIndexOf } from '../control-index.ts';

/** What a script does to a form, or where it sends the browser. */
export interface Effect {
  /** The values that it puts in fields, by name. */
  settings: Map<string, string>;
  /** The form that it submits. */
  form?: Form;
  action?: string;
  method?: string;
  /** The address that it goes to instead. */
  address?: string;
  /** The address that it goes to if some test is passed. */
  mayGoTo?: string;
  /** The address that it opens in another window. */
  opens?: string;
  /** It does something to the request that could not be worked out, so only a browser can follow it. */
  unclear?: boolean;
}

/** What an expression stands for. `undefined` is anything that is not known. */
export type ScriptValue =
  | string
  | number
  | ScriptValue[]
  | { kind: 'form'; form: Form }
  | { kind: 'field'; form: Form; name: string; value: string }
  | { kind: 'formless select'; element: Element }
  | { kind: 'window' | 'forms' | 'location' }
  | undefined;

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' ? String(value) : undefined;
}

/** The value, if it is a part of the page. */
export function asPagePart(value: ScriptValue): Extract<ScriptValue, { kind: string }> | undefined {
  return typeof value === 'object' && !Array.isArray(value) ? value : undefined;
}

/** Where a script stands, and what it has done so far. */
export interface ScriptContext {
  page: Page;
  /** The form of the element that holds the script. */
  form: Form | null;
  effect: Effect;
  /** The select that has just been changed, and its new value. It need have no form. */
  changed?: { element: Element; value: string };
}

/** The form with a name or id. */
export function formCalled(page: Page, name: string | undefined): Form | undefined {
  return formsOf(page).find(({ element }) =>
    [attribute(element, 'name'), attribute(element, 'id')].includes(name ?? ''),
  );
}

function fieldOf(form: Form, name: string): ScriptValue {
  const control =
    form.controls.find((candidate) => candidate.name === name) ??
    form.controls.find(({ element }) => attribute(element, 'id') === name);
  return control && { kind: 'field', form, name: control.name, value: initialValuesOf(control)[0] ?? '' };
}

/** A form or control as a script sees it. */
export function objectOf(page: Page, element: Element | undefined): ScriptValue {
  const form = element && formOf(page, element);
  if (!form) return element?.tagName === 'select' ? { kind: 'formless select', element } : undefined;
  if (form.element === element) return { kind: 'form', form };
  return fieldOf(form, attribute(element, 'name') ?? attribute(element, 'id') ?? '');
}

function objectWithId(page: Page, id: string): ScriptValue {
  return objectOf(page, controlIndexOf(page).byId.get(id));
}

function objectNamed(page: Page, name: string): ScriptValue {
  const { forms, controls } = controlIndexOf(page);
  const element = [...forms, ...controls].find((candidate) => attribute(candidate, 'name') === name);
  return objectOf(page, element);
}

/** What a selector finds, if it ends in an id or a name. */
export function objectSelected(page: Page, selector: string): ScriptValue {
  const last = selector.trim().split(' ').at(-1) ?? '';
  const name = /\[name=["']?([^"'\]]+)/.exec(last)?.[1];
  if (name) return objectNamed(page, name);
  if (last === 'form') return objectOf(page, formsOf(page)[0]?.element);
  return last.includes('#') ? objectWithId(page, last.slice(last.indexOf('#') + 1)) : undefined;
}

/** The steps from an event to its select, and from that to the chosen option. All have the select's value. */
const TO_CHOICE = /^(?:0|target|currentTarget|selectedOptions)$/;

/** Reads `owner.key`. `window` and `document` count as one object. */
export function propertyOf({ page, effect, changed }: ScriptContext, owner: ScriptValue, key: string): ScriptValue {
  const part = asPagePart(owner);
  if (changed && TO_CHOICE.test(key) && (part?.kind === 'field' || part?.kind === 'formless select')) return part;
  switch (part?.kind) {
    case 'window':
      if (['window', 'document', 'self', 'top', 'parent', 'all'].includes(key)) return part;
      if (key === 'forms' || key === 'location') return { kind: key };
      return objectOf(page, formCalled(page, key)?.element) ?? objectWithId(page, key);
    case 'forms':
      return objectOf(page, (formsOf(page)[Number(key)] ?? formCalled(page, key))?.element);
    case 'form':
      return key === 'elements' || key === '0' ? part : fieldOf(part.form, key);
    case 'field':
      if (key === 'form') return { kind: 'form', form: part.form };
      if (key === 'value') return effect.settings.get(part.name) ?? part.value;
      return key === '0' ? part : undefined;
    case 'formless select':
      return key === 'value' && part.element === changed?.element ? changed.value : undefined;
    case 'location':
      return changed && (key === 'pathname' || key === 'origin') ? new URL(page.url)[key] : undefined;
    default:
      return undefined;
  }
}

/** Whether setting `owner.key` sends the browser elsewhere. */
export function isAddress(owner: ScriptValue, key: string): boolean {
  const kind = asPagePart(owner)?.kind;
  return (kind === 'location' && key === 'href') || (kind === 'window' && key === 'location');
}

/** Does `owner.key = value`, where that bears on the request. `value` is undefined if it is not known. */
export function setProperty(effect: Effect, owner: ScriptValue, key: string, value: ScriptValue): void {
  const part = asPagePart(owner);
  const text = asText(value);
  if (isAddress(owner, key)) effect.address = text;
  else if (part?.kind === 'form' && (key === 'action' || key === 'method')) effect[key] = text;
  else if (part?.kind === 'field' && key === 'value') effect.settings.set(part.name, text ?? '');
  else if (key === 'value') effect.unclear = true;
  else return;
  if (text === undefined) effect.unclear = true;
}

/** Does `owner.name(...args)`, for the methods of the DOM and of jQuery that find, fill in or send a form. */
export function callMethod(context: ScriptContext, owner: ScriptValue, name: string, args: ScriptValue[]): ScriptValue {
  const { page, effect } = context;
  const part = asPagePart(owner);
  const first = asText(args[0]) ?? '';
  if (name === 'getElementById') return objectWithId(page, first);
  if (name === 'getElementsByName') return objectNamed(page, first);
  if (name === 'find' && /:(?:selected|checked)$/.test(first)) return owner;
  if (name === 'querySelector' || name === 'find') return objectSelected(page, first);
  if (name === 'closest' && first === 'form') return objectOf(page, context.form?.element);
  if (name === 'val' && args.length === 0) return propertyOf(context, owner, 'value');
  if (name === 'val') setProperty(effect, owner, 'value', args[0]);
  if (/^(?:attr|prop|setAttribute)$/.test(name) && args.length > 1) setProperty(effect, owner, first, args[1]);
  if (/^(?:assign|replace)$/.test(name) && part?.kind === 'location') setProperty(effect, owner, 'href', args[0]);
  if (/^(?:submit|requestSubmit)$/.test(name) && part?.kind === 'form') effect.form = part.form;
  // jQuery's setters return what they were called on.
  return part && /^(?:val|attr|prop|get)$/.test(name) ? owner : undefined;
}
