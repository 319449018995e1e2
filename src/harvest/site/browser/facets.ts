import type { Field } from '../../../core/query.ts';
import { wholly } from '../../../core/words/match.ts';
import { BARE_MORE } from '../../../core/words/scripted.ts';
import { captionOf, type Control } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { attribute, type Element, findAll, parentElement } from '../../../html/tree.ts';
import { click, type PageDriver, Patience } from './driver.ts';
import { isInRecords, offsetOf } from './panel.ts';

/** Some lists add ten values at a press. */
const MAX_PRESSES = 20;
/** How far above its last box a list may keep its "Show more". */
const MAX_LEVELS = 6;

const saysMore = wholly(BARE_MORE);

function boxesOf(driver: PageDriver, page: Page, name: string): Control[] {
  return driver
    .panelOn(page)
    .controls.filter(({ key, type }) => key === name && (type === 'checkbox' || type === 'radio'));
}

/** The button that lengthens a list of boxes: after them, in a part of the page that has no other boxes and no records. */
function findShowMore(driver: PageDriver, page: Page, boxes: Control[]): Element | undefined {
  const last = boxes.at(-1)?.element;
  if (!last || boxes.length < 2) return undefined;
  const isForeign = (element: Element): boolean =>
    isInRecords(element, driver.recordsOn(page)) ||
    (/^(?:checkbox|radio)$/.test(attribute(element, 'type') ?? '') && !boxes.some((box) => box.element === element));
  const isMore = (element: Element): boolean =>
    (element.tagName === 'button' ||
      attribute(element, 'role') === 'button' ||
      /^(?:#|javascript:)/.test(attribute(element, 'href') ?? '')) &&
    attribute(element, 'disabled') === null &&
    offsetOf(element) > offsetOf(last) &&
    saysMore.test(captionOf(element));
  let part = parentElement(last);
  for (let level = 0; part && level < MAX_LEVELS && findAll(part, isForeign).length === 0; level++) {
    const [button] = findAll(part, isMore);
    if (button) return button;
    part = parentElement(part);
  }
  return undefined;
}

/** Presses a list's "Show more" until it shows the `wanted` values, or without them, all that it has. */
export async function showMore(driver: PageDriver, start: Page, name: string, wanted?: string[]): Promise<Page> {
  let page = start;
  for (let presses = 0; presses < MAX_PRESSES; presses++) {
    const boxes = boxesOf(driver, page, name);
    const isShown = wanted?.every((value) => boxes.some((box) => box.value === value));
    const button = isShown ? undefined : findShowMore(driver, page, boxes);
    if (!button || !(await click(driver, button))) break;
    const test = (shown: Page): boolean => boxesOf(driver, shown, name).length > boxes.length;
    page = await driver.tab.look({ test, patienceMs: Patience.short });
    if (!test(page)) break;
  }
  return page;
}

/** A list of boxes with the counts that the snapshot found beside them. */
export function withChoiceCounts(driver: PageDriver, page: Page, field: Field): Field {
  const boxes = boxesOf(driver, page, field.name);
  const choices = field.choices?.map((choice) => {
    const box = boxes.find(({ value }) => value === String(choice.setting));
    const [count, label] = ['data-dredge-count', 'data-dredge-label'].map(
      (name) => box && attribute(box.element, name),
    );
    return count && label ? { ...choice, label, count: Number(count) } : choice;
  });
  return choices ? { ...field, choices } : field;
}
