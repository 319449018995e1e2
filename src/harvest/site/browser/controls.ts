import { LostError } from '../../../core/errors.ts';
import type { Field, Query, Setting } from '../../../core/query.ts';
import { type Control, takesTyping } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import type { Element } from '../../../html/tree.ts';
import { offsetOf } from './panel.ts';
import { click, type PageDriver, Patience } from './driver.ts';
import { showMore, withChoiceCounts } from './facets.ts';
import { facetValueOn, fieldOfWidget, choicesOfWidget, type Widget, widgetsOf } from './widgets.ts';

function widgetNamed({ recordsOn }: PageDriver, page: Page, name: string): Widget | undefined {
  return widgetsOf(page, recordsOn(page)).find((widget) => widget.name === name);
}

/** A menu that fetches or draws its choices as it is scrolled is scrolled at most this often. */
const MAX_SCROLLS = 60;

/** A widget's choices, as far as the `wanted` one. A menu is left open, and only the elements in its last view can be pressed. */
async function showOptions(
  driver: PageDriver,
  page: Page,
  widget: Widget,
  wanted?: string,
): Promise<Map<string, Element>> {
  if (!widget.isMenu) return choicesOfWidget(page, widget);
  const { tab } = driver;
  await click(driver, widget.element);
  const options = new Map<string, Element>();
  const test = (shown: Page): boolean =>
    [...choicesOfWidget(shown, widget).keys()].some((caption) => !options.has(caption));
  for (let scrolls = 0; scrolls < MAX_SCROLLS; scrolls++) {
    const shown = await tab.look({ test, patienceMs: scrolls === 0 ? Patience.short : 0 });
    const [inView, hasGrown] = [choicesOfWidget(shown, widget), test(shown)];
    for (const [caption, option] of inView) options.set(caption, option);
    const records = [...inView.values()].map(offsetOf);
    if (
      !hasGrown ||
      (wanted !== undefined && inView.has(wanted)) ||
      !(await tab.act({ do: 'scroll', how: 'step', records }))
    )
      break;
  }
  return options;
}

/** The fields that a page shows. Its menus are opened and its lists lengthened, to see their choices. */
export async function fieldsOn(driver: PageDriver, loaded: Page): Promise<Field[]> {
  let start = loaded;
  for (const { name } of driver.panelOn(loaded).fields) start = await showMore(driver, start, name);
  const panel = driver.panelOn(start);
  // A list that is switched off or has nothing in it yet is filled once another is chosen.
  const hasDependent =
    driver.hasChainedLists ||
    panel.controls.some(({ type, disabled, options }) => type === 'select' && (disabled || options.length < 2));
  const fields = panel.fields
    .map((field) => withChoiceCounts(driver, start, field))
    .map((field) => (hasDependent && field.choices ? { ...field, leadsOn: true } : field));
  for (const { name } of widgetsOf(start, driver.recordsOn(start))) {
    const page = await driver.tab.look();
    const widget = widgetNamed(driver, page, name);
    const field = widget && fieldOfWidget(widget, await showOptions(driver, page, widget));
    if (widget?.isMenu) await driver.tab.press('Escape');
    if (field) fields.push(field);
  }
  return fields;
}

/** One at a time, since the page may draw its boxes anew after each click. */
async function tick(driver: PageDriver, start: Page, name: string, values: string[]): Promise<boolean> {
  const isWrong = ({ key, type, value, checked }: Control): boolean =>
    key === name && checked !== values.includes(value) && (type === 'checkbox' || !checked);
  const wrong = driver.panelOn(start).controls.filter(isWrong);
  let page = start;
  for (const { value } of wrong) {
    const box = driver.panelOn(page).controls.find((control) => control.value === value && isWrong(control));
    if (box) await click(driver, box.element);
    page = await driver.tab.look();
  }
  return wrong.length > 0;
}

/** Sets one field and waits for nothing. Says whether that changed anything. */
export async function setField(driver: PageDriver, page: Page, name: string, setting: Setting): Promise<boolean> {
  const values = [setting].flat();
  const notOffered = (): LostError => new LostError(`The page does not offer ${name}=${values.join('|')}.`);
  const control = driver.panelOn(page).controls.find(({ key }) => key === name);
  if (!control) {
    const widget = widgetNamed(driver, page, name);
    if (widget && setting === '') return false;
    const option = widget
      ? (await showOptions(driver, page, widget, String(setting))).get(String(setting))
      : facetValueOn(page, driver.recordsOn(page), String(setting));
    if (!option) throw notOffered();
    return click(driver, option);
  }
  const at = offsetOf(control.element);
  if (takesTyping(control)) return driver.tab.act({ do: 'type', at, text: values[0] ?? '' });
  if (control.type !== 'select') {
    const wanted = values.filter(Boolean);
    const shown = await showMore(driver, page, name, wanted);
    const { controls } = driver.panelOn(shown);
    if (!wanted.every((value) => controls.some((box) => box.key === name && box.value === value))) throw notOffered();
    return tick(driver, shown, name, values);
  }
  if (!values.every((value) => control.options.some((option) => option.value === value))) throw notOffered();
  const isSet = control.options.every(({ value, selected }) => selected === values.includes(value));
  return !isSet && driver.tab.act({ do: 'choose', at, values });
}

/** Sets fields in the page's order, since one list may fill the next. Presses nothing. */
export async function setFields(driver: PageDriver, start: Page, settings: Query): Promise<Page> {
  const order = driver.panelOn(start).controls.map(({ key }) => key);
  const ordered = Object.entries(settings).sort(([left], [right]) => order.indexOf(left) - order.indexOf(right));
  let page = start;
  for (const [name, setting] of ordered) {
    if (await setField(driver, page, name, setting)) page = await driver.tab.look();
  }
  return page;
}
