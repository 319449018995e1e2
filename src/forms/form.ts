import { LimitError } from '../core/errors.ts';
import { memoize } from '../core/memoize.ts';
import { elementsByTag, parserFormOf } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { attribute, closest, type Element } from '../html/tree.ts';
import { type Control, isButton, isTickable, readControl } from './control.ts';
import { labelOf } from './labels.ts';
import { controlIndexOf } from './control-index.ts';

/** The longest real lists, of every town or company in a register, hold a few tens of thousands. */
export const MAX_OPTIONS = 100_000;

/** A form as it is when its page has loaded. */
export interface Form {
  /** Its place among the page's forms, counted from 0. */
  index: number;
  element: Element;
  page: Page;
  method: 'GET' | 'POST';
  /** Every control that it owns, buttons and hidden state included, in tree order. */
  controls: Control[];
  /** Those controls that can be pressed. */
  buttons: Control[];
}

/** The standard's form owner: the form that is named, the one that the parser had open, or the one around it. */
function ownerOf(page: Page, control: Element): Element | null {
  const id = attribute(control, 'form');
  if (id !== null) return controlIndexOf(page).byId.get(id) ?? null;
  return parserFormOf(page, control) ?? closest(control, ({ tagName }) => tagName === 'form');
}

/** Of the radio buttons with one name, only the last that is marked stays checked. */
function settleRadios(controls: Control[]): void {
  const settled = new Set<string>();
  for (const radio of controls.filter(({ type, checked }) => type === 'radio' && checked).reverse()) {
    radio.checked = !settled.has(radio.name);
    settled.add(radio.name);
  }
}

/** Rows of an advanced search often repeat a name, and a query must be able to set each. */
function numberNamesakes(controls: Control[]): void {
  const counts = new Map<string, number>();
  for (const control of controls) {
    if (!control.name || control.type === 'hidden' || isButton(control) || isTickable(control)) continue;
    const count = (counts.get(control.name) ?? 0) + 1;
    counts.set(control.name, count);
    if (count > 1) control.key = `${control.name}#${count}`;
  }
}

function checkSize(page: Page): void {
  const count = elementsByTag(page, 'option').length + elementsByTag(page, 'input').length;
  if (count <= MAX_OPTIONS) return;
  const limit = MAX_OPTIONS.toLocaleString('en');
  throw new LimitError(`The page's forms hold more than ${limit} options and inputs. Start from a narrower page.`);
}

function readForms(page: Page): Form[] {
  if (elementsByTag(page, 'form').length === 0) return [];
  checkSize(page);
  const controlIndex = controlIndexOf(page);
  const owned = new Map<Element | null, Control[]>(controlIndex.forms.map((element) => [element, []]));
  for (const element of controlIndex.controls) {
    owned.get(ownerOf(page, element))?.push(readControl(element, labelOf(controlIndex, element)));
  }
  return controlIndex.forms.map((element, index) => {
    const controls = owned.get(element) ?? [];
    settleRadios(controls);
    numberNamesakes(controls);
    const method = attribute(element, 'method')?.toLowerCase() === 'post' ? 'POST' : 'GET';
    return { index, element, page, method, controls, buttons: controls.filter(isButton) };
  });
}

/** The page's forms in document order. Read once, and never to be changed. Throws `LimitError` past `MAX_OPTIONS`. */
export const formsOf = memoize(readForms);

/** The form that owns a control, or that a link or other element stands in. */
export function formOf(page: Page, element: Element): Form | null {
  const owner = ownerOf(page, element);
  return formsOf(page).find((form) => form.element === owner) ?? null;
}

/** The controls that a person can set and that are sent: not buttons, hidden state or nameless ones. */
export function inputsOf(form: Form): Control[] {
  return form.controls.filter((control) => control.name && control.type !== 'hidden' && !isButton(control));
}

/** What a person would take as the label of a control, which need not have a form. */
export function labelOfControl(page: Page, control: Element): string {
  return labelOf(controlIndexOf(page), control);
}
