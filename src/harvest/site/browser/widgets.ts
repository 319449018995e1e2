import { choiceField, type Field } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import { SORT } from '../../../core/words/fields.ts';
import { containing } from '../../../core/words/match.ts';
import { asksForChange } from '../../../forms/commands.ts';
import { controlIndexOf } from '../../../forms/control-index.ts';
import { isNeutral } from '../../../forms/hints.ts';
import { statedLabelOf } from '../../../forms/labels.ts';
import { captionOf, isInSiteFrame, isSafeLink } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { visibleText } from '../../../html/text.ts';
import { attribute, closest, type Element, findAll } from '../../../html/tree.ts';
import { elementsOf, isInRecords } from './panel.ts';

const sorts = containing(SORT);

/** A choice that is drawn by script and known by its ARIA role: a row of tabs, or a menu that opens. */
export interface Widget {
  name: string;
  label: string;
  element: Element;
  isMenu: boolean;
}

const roleOf = (element: Element): string => attribute(element, 'role') ?? '';

function isMenu(element: Element): boolean {
  // A box that can be typed in offers suggestions, and a drawn copy of a real select is set through that select.
  const isReal =
    element.tagName === 'select' || (element.tagName === 'input' && attribute(element, 'readonly') === null);
  const opens = roleOf(element) === 'combobox' || attribute(element, 'aria-haspopup') === 'listbox';
  return (
    opens && !isReal && findAll(element, ({ tagName }) => tagName === 'input' || tagName === 'select').length === 0
  );
}

export function widgetsOf(page: Page, records: Sighting[]): Widget[] {
  const isGroup = (element: Element): boolean => /^(?:tablist|radiogroup)$/.test(roleOf(element));
  return elementsOf(page, (element) => isMenu(element) || isGroup(element))
    .filter((element) => !isInSiteFrame(element) && !isInRecords(element, records))
    .map((element, index) => {
      const name = `${isMenu(element) ? 'menu' : 'tabs'}_${index + 1}`;
      return { name, label: statedLabelOf(controlIndexOf(page), element) || name, element, isMenu: isMenu(element) };
    });
}

/** A widget's choices by their wording, less any count beside it. A menu must be open. */
export function choicesOfWidget(page: Page, { element, isMenu }: Widget): Map<string, Element> {
  const options = isMenu
    ? elementsOf(
        page,
        (option) => roleOf(option) === 'option' && !closest(option, ({ tagName }) => tagName === 'select'),
      )
    : findAll(element, (option) => /^(?:tab|radio)$/.test(roleOf(option)));
  const usable = options.filter((option) => attribute(option, 'aria-disabled') !== 'true' && isSafeLink(page, option));
  return new Map(usable.map((option) => [captionOf(option).replace(/ ?\([\d,. ]{1,12}\)$/, ''), option]));
}

/** What shows a facet's value, in a link, button or label that may add its count. */
export function facetValueOn(page: Page, records: Sighting[], value: string): Element | undefined {
  const isPressed = (element: Element): boolean =>
    /^(?:a|button|label)$/.test(element.tagName) || /^(?:button|checkbox|option|menuitem\w*)$/.test(roleOf(element));
  const countAfter = (element: Element): string | undefined => {
    const text = visibleText(element).toLowerCase();
    return text.startsWith(value.toLowerCase())
      ? /^[\s(]*[\d,.\s]*\)?$/.exec(text.slice(value.length))?.[0]
      : undefined;
  };
  // A bare number is as likely to be the pager's.
  const shows = (element: Element): boolean =>
    /^\d+$/.test(value) ? /^[\s(]+\d/.test(countAfter(element) ?? '') : countAfter(element) !== undefined;
  return elementsOf(page, isPressed).find(
    (element) =>
      shows(element) &&
      !isInRecords(element, records) &&
      !isInSiteFrame(element) &&
      isSafeLink(page, element) &&
      !asksForChange(value),
  );
}

/** Null for one with nothing to choose, and for a menu of page sizes. */
export function fieldOfWidget({ name, label, element }: Widget, options: Map<string, Element>): Field | null {
  const captions = [...options.keys()];
  if (captions.length < 2 || captions.every((caption) => /^\d{1,3}\b/.test(caption))) return null;
  const isOn = (option: Element): boolean =>
    ['aria-selected', 'aria-checked'].some((state) => attribute(option, state) === 'true');
  const chosen = [...options].find(([caption, option]) => isOn(option) || caption === captionOf(element))?.[0];
  const listed = captions.map((caption) => ({ value: caption, label: caption, selected: false, disabled: false }));
  const isEmpty = (caption: string): boolean =>
    ['data-value', 'value'].some((key) => attribute(options.get(caption) ?? element, key) === '');
  const choices = listed.map((option, index) => ({
    setting: option.value,
    label: option.label,
    neutral: isNeutral(option, index, listed) || isEmpty(option.value),
  }));
  const none = chosen === undefined ? [{ setting: '', label: '(none)', neutral: true }] : [];
  return { ...choiceField(name, label, [...none, ...choices], chosen ?? ''), hint: sorts.test(label) ? 'sort' : null };
}
