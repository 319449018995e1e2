import { best } from '../../../core/collections.ts';
import type { Exchange, HttpResponse } from '../../../core/http.ts';
import { type Field, isSameSetting, realChoicesOf } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import { listsIn } from '../../../extract/json/list.ts';
import { payloadOf } from '../../../extract/json/payload.ts';
import { type Control, formsOf, takesTyping } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute, childrenOf, closest, type Element, findAll, isElement, parentElement } from '../../../html/tree.ts';
import type { Picker } from '../../../recipe/site.ts';
import type { SiteOptions } from '../contract.ts';
import { batchOf, isSameEndpoint, textInColumn } from '../endpoint/exchanges.ts';
import { listSuggestions, type Suggestions } from '../endpoint/suggestions.ts';
import { setField } from './controls.ts';
import { click, type PageDriver, Patience, startDriver } from './driver.ts';
import { elementsOf, offsetOf } from './panel.ts';
import { createPageSearcher } from './search.ts';

/** Typed into a picker that shows nothing until then. Most want one, two or three letters. */
const TEXTS = ['a', 'e', 'an', 'er', 'ma', 'and', 'ter', 'mar', 'sta'];

function controlOn(page: Page, name: string): Control | undefined {
  return formsOf(page)
    .flatMap(({ controls }) => controls)
    .find(({ key }) => key === name);
}

/** What a person presses to open a control: the widget that is drawn around or after it, or else the control itself. */
function handleOf(control: Control): Element {
  const { element } = control;
  if (takesTyping(control)) return element;
  const isCombobox = (part: Element): boolean => attribute(part, 'role') === 'combobox';
  const siblings = childrenOf(parentElement(element) ?? element).filter(isElement);
  const drawn = siblings[siblings.indexOf(element) + 1];
  const inner = drawn && findAll(drawn, isCombobox)[0];
  const isWidget = drawn && /^(?:div|span)$/.test(drawn.tagName);
  return closest(element, isCombobox) ?? inner ?? (isWidget ? drawn : element);
}

/** The innermost elements that show some of these texts, outside any real select. */
function showing(page: Page, texts: Set<string>): Element[] {
  const all = elementsOf(page, (element) => element.tagName !== 'option' && texts.has(visibleText(element)));
  return all.filter((element) => !all.some((other) => parentElement(other) === element));
}

const labelsOf = (rows: Sighting[], label: string): Set<string> => new Set(rows.map((row) => textInColumn(row, label)));

/** The list among some answers that the page shows most of. */
function suggestionsAmong(exchanges: Exchange[], page: Page, typed: string): Suggestions | null {
  const shown = new Set(elementsOf(page, ({ tagName }) => tagName !== 'option').map(visibleText));
  const candidates = exchanges.flatMap((exchange) => {
    const shape = { pageUrl: page.url, headings: [] };
    const payload = payloadOf(exchange.response);
    // A list of bare names is no list of records, and is one of choices.
    const bare = Array.isArray(payload) ? [{ ...shape, path: [], kind: 'items' as const }] : [];
    return [...listsIn(payload, shape), ...bare].flatMap((place) => {
      const first = batchOf(exchange, place);
      return Object.keys(first.rows[0]?.values ?? {}).map((label) => {
        const count = [...labelsOf(first.rows, label)].filter((text) => text !== '' && shown.has(text)).length;
        return { place, label, first, typed, count };
      });
    });
  });
  return (
    best(
      candidates.filter(({ count }) => count > 0),
      ({ count }) => count,
    ) ?? null
  );
}

/** Opens a picker, and types in it if that shows nothing, until it shows choices that it has fetched. */
async function openPicker({ tab }: PageDriver, handle: Element, loaded: Exchange[]): Promise<Suggestions | null> {
  for (const typed of ['', ...TEXTS]) {
    const { exchanges } = tab.record();
    const isSent = await (typed ? tab.typeAtFocus(typed) : tab.act({ do: 'click', at: offsetOf(handle) }));
    if (!isSent) break;
    const among = (page: Page): Suggestions | null =>
      suggestionsAmong(typed ? exchanges : [...loaded, ...exchanges], page, typed);
    const found = among(await tab.look({ test: (page) => among(page) !== null, patienceMs: Patience.short }));
    if (found) return found;
  }
  return null;
}

function optionsIn(control: Control | undefined): Picker['choices'] {
  const options = control?.options.filter(({ value, disabled }) => value !== '' && !disabled) ?? [];
  return options.map(({ value, label }) => ({ label, sends: { [control?.key ?? '']: value } }));
}

async function readPicker(driver: PageDriver, options: SiteOptions, name: string): Promise<Picker | null> {
  const { tab } = driver;
  const { exchanges: loaded } = tab.record();
  const control = controlOn(await createPageSearcher(driver, options.acceptTerms ?? false).load(), name);
  if (!control) return null;
  const filled = optionsIn(control);
  const found = filled.length > 0 ? null : await openPicker(driver, handleOf(control), loaded);
  if (!found) {
    const choices = optionsIn(controlOn(await tab.look(), name));
    return choices.length > 0 ? { field: name, choices, isAll: true } : null;
  }
  const { first, label } = found;
  const offered = async (): Promise<Element[]> => showing(await tab.look(), labelsOf(first.rows, label));
  const records = (await offered()).map(offsetOf);
  const { exchanges } = tab.record();
  await tab.act({ do: 'scroll', how: 'end', records });
  await tab.look({ test: () => exchanges.length > 0, patienceMs: Patience.short });
  const second = exchanges.find(({ request }) => isSameEndpoint(request, first.request));

  // Choosing one shows which controls take which of its values.
  const option = (await offered()).at(-1);
  const entry = option && first.rows.find((row) => textInColumn(row, label) === visibleText(option));
  const before = await tab.formValues();
  if (!entry || !(await click(driver, option))) return null;
  await tab.look();
  const columns = Object.entries(await tab.formValues()).flatMap(([key, value]) => {
    const column = Object.keys(entry.values).find((each) => value !== '' && textInColumn(entry, each) === value);
    return column !== undefined && (key === name || before[key] !== value) ? [[key, column] as const] : [];
  });
  if (columns.length === 0) return null;
  const { entries, isAll } = await listSuggestions(options.session, { ...found, second });
  const choices = entries.map((row) => ({
    label: textInColumn(row, label),
    sends: Object.fromEntries(columns.map(([key, column]) => [key, textInColumn(row, column)])),
  }));
  return { field: name, choices, isAll };
}

/** The choices that a page's scripts give to these controls of a plain form, which can then be sent without them. */
export async function readPickers(options: SiteOptions, start: HttpResponse, names: string[]): Promise<Picker[]> {
  const driver = await startDriver(options, start);
  try {
    const pickers: Picker[] = [];
    for (const name of names) pickers.push(...[(await readPicker(driver, options, name)) ?? []].flat());
    return pickers;
  } finally {
    await driver.tab.close();
  }
}

/** Whether one of these selects gets new choices once a real choice is made in each of a form's other fields. */
export async function fillsOnChoice(options: SiteOptions, start: HttpResponse, lists: Control[]): Promise<boolean> {
  const driver = await startDriver(options, start);
  const choosable = (page: Page): Field[] =>
    driver.panelOn(page).fields.filter((field) => realChoicesOf(field).length > 0);
  const hasGained = (field: Field): boolean =>
    lists.some(
      ({ key, disabled, options: served }) =>
        key === field.name &&
        (disabled || realChoicesOf(field).some(({ setting }) => !served.some(({ value }) => value === setting))),
    );
  const test = (page: Page): boolean => choosable(page).some(hasGained);
  try {
    driver.tab.record();
    let page = await createPageSearcher(driver, options.acceptTerms ?? false).load();
    for (const field of choosable(page).filter(({ name }) => !lists.some(({ key }) => key === name))) {
      const choice = realChoicesOf(field).find(({ setting }) => !isSameSetting(setting, field.initial));
      if (test(page) || !choice || !(await setField(driver, page, field.name, choice.setting))) continue;
      page = await driver.tab.look({ test, patienceMs: Patience.search });
    }
    return test(page);
  } finally {
    await driver.tab.close();
  }
}
