import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { initialValuesOf } from '../entries.ts';
import { type Form, formOf, formsOf } from '../form.ts';
import { outlineOf } from '../outline.ts';
import { type Effect, partOf, textOf, type Value } from './effect.ts';
import { formCalled } from './frameworks.ts';

function fieldOf(form: Form, name: string): Value {
  const control =
    form.controls.find((candidate) => candidate.name === name) ??
    form.controls.find(({ element }) => attribute(element, 'id') === name);
  return control && { kind: 'field', form, name: control.name, value: initialValuesOf(control)[0] ?? '' };
}

/** A form or control as a script sees it. */
export function objectOf(page: Page, element: Element | undefined): Value {
  const form = element && formOf(page, element);
  if (!form) return undefined;
  if (form.element === element) return { kind: 'form', form };
  return fieldOf(form, attribute(element, 'name') ?? attribute(element, 'id') ?? '');
}

export function objectWithId(page: Page, id: string): Value {
  return objectOf(page, outlineOf(page).byId.get(id));
}

export function objectNamed(page: Page, name: string): Value {
  const { forms, controls } = outlineOf(page);
  const element = [...forms, ...controls].find((candidate) => attribute(candidate, 'name') === name);
  return objectOf(page, element);
}

/** What a selector finds, if it ends in an id or a name. */
export function objectSelected(page: Page, selector: string): Value {
  const last = selector.trim().split(' ').at(-1) ?? '';
  const name = /\[name=["']?([^"'\]]+)/.exec(last)?.[1];
  if (name) return objectNamed(page, name);
  if (last === 'form') return objectOf(page, formsOf(page)[0]?.element);
  return last.includes('#') ? objectWithId(page, last.slice(last.indexOf('#') + 1)) : undefined;
}

/** Reads `owner.key`. `window` and `document` count as one object. */
export function propertyOf(page: Page, effect: Effect, owner: Value, key: string): Value {
  const part = partOf(owner);
  switch (part?.kind) {
    case 'window':
      if (['window', 'document', 'self', 'top', 'all'].includes(key)) return part;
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
    default:
      return undefined;
  }
}

/** Does `owner.key = value`, where that bears on the request. `value` is undefined if it is not known. */
export function setProperty(effect: Effect, owner: Value, key: string, value: Value): void {
  const part = partOf(owner);
  const text = textOf(value);
  const goesElsewhere =
    (part?.kind === 'location' && key === 'href') || (part?.kind === 'window' && key === 'location');
  if (goesElsewhere) effect.address = text;
  else if (part?.kind === 'form' && (key === 'action' || key === 'method')) effect[key] = text;
  else if (part?.kind === 'field' && key === 'value') effect.settings.set(part.name, text ?? '');
  else if (key === 'value') effect.unclear = true;
  else return;
  if (text === undefined) effect.unclear = true;
}
