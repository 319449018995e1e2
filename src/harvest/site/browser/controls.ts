import { LostError } from '../../../core/errors.ts';
import type { Field, Query, Setting } from '../../../core/query.ts';
import { type Control, isTyped } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import type { Element } from '../../../html/tree.ts';
import { offsetOf } from './elements.ts';
import { click, type Hands, Patience } from './hands.ts';
import { fieldOf, optionsOf, type Widget, widgetsOf } from './widgets.ts';

function widgetNamed({ recordsOn }: Hands, page: Page, name: string): Widget | undefined {
  return widgetsOf(page, recordsOn(page)).find((widget) => widget.name === name);
}

/** A widget's choices. A menu is left open. */
async function showOptions(hands: Hands, page: Page, widget: Widget): Promise<Map<string, Element>> {
  if (!widget.isMenu) return optionsOf(page, widget);
  await click(hands, widget.element);
  const test = (shown: Page): boolean => optionsOf(shown, widget).size > 0;
  return optionsOf(await hands.tab.look({ test, patienceMs: Patience.short }), widget);
}

/** The fields that a page shows. Its menus are opened, to see their choices. */
export async function fieldsOn(hands: Hands, start: Page): Promise<Field[]> {
  const panel = hands.panelOn(start);
  // A list that is switched off or has nothing in it yet is filled once another is chosen.
  const hasDependent = panel.controls.some(
    ({ type, disabled, options }) => type === 'select' && (disabled || options.length < 2),
  );
  const fields = panel.fields.map((field) => (hasDependent && field.choices ? { ...field, leadsOn: true } : field));
  for (const { name } of widgetsOf(start, hands.recordsOn(start))) {
    const page = await hands.tab.look();
    const widget = widgetNamed(hands, page, name);
    const field = widget && fieldOf(widget, await showOptions(hands, page, widget));
    if (widget?.isMenu) await hands.tab.press('Escape');
    if (field) fields.push(field);
  }
  return fields;
}

/** One at a time, since the page may draw its boxes anew after each click. */
async function tick(hands: Hands, start: Page, name: string, values: string[]): Promise<boolean> {
  const isWrong = ({ key, type, value, checked }: Control): boolean =>
    key === name && checked !== values.includes(value) && (type === 'checkbox' || !checked);
  const wrong = hands.panelOn(start).controls.filter(isWrong);
  let page = start;
  for (const { value } of wrong) {
    const box = hands.panelOn(page).controls.find((control) => control.value === value && isWrong(control));
    if (box) await click(hands, box.element);
    page = await hands.tab.look();
  }
  return wrong.length > 0;
}

/** Sets one field and waits for nothing. Says whether that changed anything. */
export async function setField(hands: Hands, page: Page, name: string, setting: Setting): Promise<boolean> {
  const values = [setting].flat();
  const notOffered = (): LostError => new LostError(`The page does not offer ${name}=${values.join('|')}.`);
  const control = hands.panelOn(page).controls.find(({ key }) => key === name);
  if (!control) {
    const widget = widgetNamed(hands, page, name);
    if (widget && setting === '') return false;
    const option = widget && (await showOptions(hands, page, widget)).get(String(setting));
    if (!option) throw notOffered();
    return click(hands, option);
  }
  const at = offsetOf(control.element);
  if (isTyped(control)) return hands.tab.act({ do: 'type', at, text: values[0] ?? '' });
  if (control.type !== 'select') return tick(hands, page, name, values);
  if (!values.every((value) => control.options.some((option) => option.value === value))) throw notOffered();
  const isSet = control.options.every(({ value, selected }) => selected === values.includes(value));
  return !isSet && hands.tab.act({ do: 'choose', at, values });
}

/** Sets fields in the page's order, since one list may fill the next. Presses nothing. */
export async function setFields(hands: Hands, start: Page, settings: Query): Promise<Page> {
  const order = hands.panelOn(start).controls.map(({ key }) => key);
  const ordered = Object.entries(settings).sort(([left], [right]) => order.indexOf(left) - order.indexOf(right));
  let page = start;
  for (const [name, setting] of ordered) {
    if (await setField(hands, page, name, setting)) page = await hands.tab.look();
  }
  return page;
}
