import { LostError } from '../../core/errors.ts';
import type { Field, Query, Setting } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import { type Control, isTyped } from '../../forms/index.ts';
import { documentOf } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { fingerprintOf } from '../answer.ts';
import { addedTo, offsetOf } from './elements.ts';
import type { Scroll } from './in-page/act.ts';
import { findNextControl } from './next-control.ts';
import { findOpener, type Panel, readPanel } from './panel.ts';
import type { Expectation, Tab } from './tab.ts';
import { fieldOf, optionsOf, widgetsOf } from './widgets.ts';

/** How long results may take to appear on a page that shows no sign of working on them. */
const PATIENCE_MS = 900;
/** The same where they may well not come: after scrolling, or after typing in a box that may want Enter. */
const SHORT_PATIENCE_MS = 300;

/** Works a page's controls as a person would. Each method gives the page as it then stands. */
export interface Operator {
  /** Loads the page afresh, and brings up its search box if that is tucked away. */
  load(): Promise<Page>;
  /** The fields that a page shows. Menus are opened to see their choices. */
  fieldsOn(page: Page): Promise<Field[]>;
  /** Sets controls, and presses nothing. */
  set(page: Page, settings: Query): Promise<Page>;
  /** Sets controls and searches, at the largest page size if `isLarge`. */
  search(page: Page, query: Query, isLarge: boolean): Promise<Page>;
  /** Goes on to more rows; null if there are none. `number` is that of the pager's present page. */
  advance(page: Page, number: number): Promise<{ page: Page; by: 'page' | 'more' | 'scroll' } | null>;
}

export interface OperatorOptions {
  tab: Tab;
  recordsOn: (page: Page) => Sighting[];
  /** Whether a page says that nothing matches, or refuses. */
  hasMessage: (page: Page) => boolean;
  formIndex?: number;
}

const textOf = (page: Page): string => visibleText(documentOf(page));

export function createOperator({ tab, recordsOn, hasMessage, formIndex }: OperatorOptions): Operator {
  /** What the page showed once it had first loaded in full. */
  let loaded: { records: number; controls: number } | null = null;
  /** Whether typing alone, with no button and no Enter, has been seen to search. Null until that is known. */
  let searchesAsTyped: boolean | null = null;

  const panelOn = (page: Page): Panel => readPanel(page, recordsOn(page), formIndex);
  const click = (element: Element): Promise<boolean> => tab.act({ do: 'click', at: offsetOf(element) });

  function answerTo(before: Page, patienceMs: number): Expectation {
    const shown = fingerprintOf(recordsOn(before));
    const test = (page: Page): boolean => {
      if (page === before) return false;
      const records = recordsOn(page);
      const isNewMessage = (): boolean => hasMessage(page) && (!hasMessage(before) || textOf(page) !== textOf(before));
      return (records.length > 0 && fingerprintOf(records) !== shown) || isNewMessage();
    };
    return { test, patienceMs };
  }

  async function load(): Promise<Page> {
    await tab.load();
    const sizeOf = (page: Page): NonNullable<typeof loaded> => ({
      records: recordsOn(page).length,
      controls: panelOn(page).controls.length,
    });
    const isAsFull = (page: Page): boolean => {
      const size = loaded && sizeOf(page);
      return size !== null && size.records >= (loaded?.records ?? 0) && size.controls >= (loaded?.controls ?? 0);
    };
    const page = await tab.look({ test: isAsFull, patienceMs: loaded ? PATIENCE_MS : SHORT_PATIENCE_MS });
    loaded ??= sizeOf(page);
    const hasBox = (shown: Page): boolean => panelOn(shown).controls.some(isTyped);
    const opener = panelOn(page).fields.length === 0 ? findOpener(page) : null;
    if (!opener) return page;
    await click(opener);
    return tab.look({ test: hasBox, patienceMs: SHORT_PATIENCE_MS });
  }

  async function optionsShown(
    page: Page,
    name: string,
  ): Promise<{ field: Field | null; options: Map<string, Element> }> {
    const widget = widgetsOf(page, recordsOn(page)).find((candidate) => candidate.name === name);
    if (!widget) return { field: null, options: new Map() };
    if (widget.isMenu) await click(widget.element);
    const hasOptions = (shown: Page): boolean => optionsOf(shown, widget).size > 0;
    const options = optionsOf(
      widget.isMenu ? await tab.look({ test: hasOptions, patienceMs: SHORT_PATIENCE_MS }) : page,
      widget,
    );
    return { field: fieldOf(widget, options), options };
  }

  async function fieldsOn(page: Page): Promise<Field[]> {
    const { fields } = panelOn(page);
    // A list with nothing in it yet is filled once another is chosen.
    const hasDependent = fields.some(({ choices }) => choices !== null && choices.length < 2);
    const all = fields.map((field) =>
      hasDependent && (field.choices?.length ?? 0) > 1 ? { ...field, leadsOn: true } : field,
    );
    for (const { name, isMenu } of widgetsOf(page, recordsOn(page))) {
      const { field } = await optionsShown(await tab.look(), name);
      if (isMenu) await tab.press('Escape');
      if (field) all.push(field);
    }
    return all;
  }

  /** Sets one control, and says whether that changed anything. */
  async function setOne(page: Page, name: string, setting: Setting): Promise<boolean> {
    const values = [setting].flat();
    const controls = panelOn(page).controls.filter(({ key }) => key === name);
    const [first] = controls;
    if (!first) {
      const option = (await optionsShown(page, name)).options.get(String(setting));
      if (!option) throw new LostError(`The page does not offer ${name}=${String(setting)}.`);
      return click(option);
    }
    const at = offsetOf(first.element);
    if (isTyped(first)) return tab.act({ do: 'type', at, text: values[0] ?? '' });
    if (first.type === 'select') {
      if (!values.every((value) => first.options.some((option) => option.value === value)))
        throw new LostError(`The page does not offer ${name}=${String(setting)}.`);
      const isSet = first.options.every(({ value, selected }) => selected === values.includes(value));
      return !isSet && tab.act({ do: 'choose', at, values });
    }
    const wrong = controls.find(
      ({ type, value, checked }) => checked !== values.includes(value) && (type === 'checkbox' || !checked),
    );
    if (!wrong) return false;
    await click(wrong.element);
    // The page may draw its boxes anew after each click.
    const after = await tab.look();
    const hasMoved = panelOn(after).controls.some(
      ({ key, value, checked }) => key === name && value === wrong.value && checked !== wrong.checked,
    );
    if (hasMoved) await setOne(after, name, setting);
    return true;
  }

  async function set(start: Page, settings: Query): Promise<Page> {
    let page = start;
    for (const [name, setting] of Object.entries(settings)) {
      if (await setOne(page, name, setting)) page = await tab.look();
    }
    return page;
  }

  /** Enter is the last resort: in a box that searches by itself, it often opens the first result. */
  async function submitBox(before: Page, box: Control): Promise<Page> {
    const suggests = attribute(box.element, 'aria-autocomplete') !== null || attribute(box.element, 'list') !== null;
    if (searchesAsTyped !== false && !suggests) {
      const expectation = answerTo(before, searchesAsTyped ? PATIENCE_MS : SHORT_PATIENCE_MS);
      const page = await tab.look(expectation);
      if (expectation.test(page)) searchesAsTyped = true;
      if (searchesAsTyped) return page;
    }
    await tab.press('Enter');
    const expectation = answerTo(before, PATIENCE_MS);
    const page = await tab.look(expectation);
    if (expectation.test(page)) searchesAsTyped = false;
    return page;
  }

  async function search(start: Page, query: Query, isLarge: boolean): Promise<Page> {
    const panel = panelOn(start);
    const boxes = panel.controls.filter((control) => isTyped(control) && Object.hasOwn(query, control.key));
    const box = boxes.at(-1);
    // Lists go in the page's order, since one may fill the next. The last box is left until there is nothing else.
    const order = panel.fields.map(({ name }) => name);
    const earlier = Object.entries(query)
      .filter(([name]) => name !== box?.key)
      .sort(([left], [right]) => order.indexOf(left) - order.indexOf(right));
    const ready = await set(start, { ...(isLarge && panel.pageSize), ...Object.fromEntries(earlier) });
    const { button, controls } = panelOn(ready);
    if (box) await setOne(ready, box.key, query[box.key] ?? '');
    const isListed =
      Object.keys(query).length === 0 && recordsOn(ready).length > 0 && !hasMessage(ready) && ready === start;
    let page = ready;
    if (button && !isListed) {
      // Typing may have drawn the button anew.
      if (!(await click(button))) await click(panelOn(await tab.look()).button ?? button);
      page = await tab.look(answerTo(box ? ready : start, PATIENCE_MS));
    } else if (box) {
      page = await submitBox(ready, box);
    } else if (earlier.length > 0) {
      page = await tab.look(answerTo(start, PATIENCE_MS));
    } else if (recordsOn(ready).length === 0 && controls.some(isTyped)) {
      await tab.act({ do: 'focus', at: offsetOf((controls.find(isTyped) as Control).element) });
      await tab.press('Enter');
      page = await tab.look(answerTo(ready, SHORT_PATIENCE_MS));
    }
    // A page size may be offered only beside results.
    return isLarge && Object.keys(panel.pageSize).length === 0 ? set(page, panelOn(page).pageSize) : page;
  }

  async function advance(page: Page, number: number): ReturnType<Operator['advance']> {
    const records = recordsOn(page);
    if (records.length === 0) return null;
    const grown = async (patienceMs: number): Promise<Page | null> => {
      const test = (shown: Page): boolean =>
        addedTo(records, recordsOn(shown)).length > 0 || (hasMessage(shown) && !hasMessage(page));
      const after = await tab.look({ test, patienceMs });
      return test(after) ? after : null;
    };
    const scroll = async (how: Scroll, shown: Page): Promise<boolean> =>
      tab.act({ do: 'scroll', how, records: recordsOn(shown).map(({ start }) => start) });
    const control = findNextControl(page, records, number + 1);
    // A grid may draw only the rows that are in view, so those come before the next page.
    let after = (await scroll('step', page)) ? await grown(control ? 0 : SHORT_PATIENCE_MS) : null;
    if (after) return { page: after, by: 'scroll' };
    const now = await tab.look();
    const next = now === page ? control : findNextControl(now, recordsOn(now), number + 1);
    if (next === 'last') return null;
    if (next) {
      if (next.kind === 'page') await scroll('start', now);
      await click(next.element);
      after = await grown(PATIENCE_MS);
      if (after) return { page: after, by: next.kind };
    }
    await scroll('end', await tab.look());
    after = await grown(SHORT_PATIENCE_MS);
    return after && { page: after, by: 'scroll' };
  }

  return { load, fieldsOn, set, search, advance };
}
