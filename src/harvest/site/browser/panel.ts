import type { Field, Query } from '../../../core/query.ts';
import type { Sighting } from '../../../core/row.ts';
import { SEARCH, SHOW } from '../../../core/words/actions.ts';
import { KEYWORDS } from '../../../core/words/fields.ts';
import { anyOf, containing } from '../../../core/words/match.ts';
import { FILTER } from '../../../core/words/scripted.ts';
import { isInSiteFrame, Plainness, plainnessOf } from '../../../forms/buttons.ts';
import { asksForChange } from '../../../forms/commands.ts';
import { readControl } from '../../../forms/control.ts';
import {
  type Control,
  captionOf,
  chooseSearchForm,
  type Form,
  fieldsOf,
  formsOf,
  isSafeButton,
  isSubmitButton,
  takesTyping,
  judgeForm,
  pageSizeOf,
} from '../../../forms/index.ts';
import { holdsMeansOfChange, isBoundToChange } from '../../../forms/safety.ts';
import { attributeWords, nameAsWords } from '../../../forms/wording.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { attribute, closest, type Element, extentOf, findAll, parentElement } from '../../../html/tree.ts';
import { LOOSE_FORM_ID } from '../../../sources/browser/tab.ts';

const searches = containing({ ...SEARCH, filter: anyOf(FILTER) });
const namesKeywords = containing(KEYWORDS);
const shows = containing(SHOW);

/** Controls of the page itself, and not of its search. */
const FURNITURE =
  /\b(?:(?:theme|dark mode|locale) (?:switch|toggle|select|pick)\w*|pagination|paginator|paging|pager|cookies?|consent|newsletter|select all)\b|^\s*page\b(?! size)/i;
/** How far above a control a class such as `search` still speaks of it. */
const WRAPPER_LEVELS = 3;

/** The search controls that a snapshot shows. */
export interface Panel {
  fields: Field[];
  /** The settings for the largest page. */
  pageSize: Query;
  /** The controls that fields and page sizes are set with. */
  controls: Control[];
  /** What to press once they are set, if the page has such a thing. */
  button: Element | null;
  /** Enter presses a form's first button, whatever that is. */
  isEnterSafe: boolean;
}

/** Where an element starts in its snapshot, which is how the page itself knows it. */
export function offsetOf(element: Element): number {
  return extentOf(element)?.start ?? -1;
}

export function isInRecords(element: Element, records: Sighting[]): boolean {
  const offset = offsetOf(element);
  return records.some(({ start, end }) => start <= offset && offset < end);
}

export function elementsOf(page: Page, test: (element: Element) => boolean): Element[] {
  return findAll(documentOf(page), test);
}

/** All that the markup says of a control and the elements just around it. */
function wordingOf({ element, label, name, type }: Control): string {
  const words = [label, nameAsWords(name), type, attributeWords(element, ['placeholder', 'aria-label', 'title'])];
  let part: Element | null = element;
  for (let level = 0; part && part.tagName !== 'body' && level <= WRAPPER_LEVELS; level++) {
    words.push(attributeWords(part, ['id', 'class', 'role']));
    part = parentElement(part);
  }
  return words.join(' ');
}

/** A form's buttons, and the links and other elements in a part of the page that are made to act as one. */
function buttonsOf(form: Form, scope: Element | null): Control[] {
  const actsAsButton = (element: Element): boolean =>
    element.tagName !== 'button' &&
    (attribute(element, 'role') === 'button' ||
      (element.tagName === 'a' && /^(?:#(?!\/)|$|javascript:)/.test(attribute(element, 'href') ?? '')));
  const others = findAll(scope ?? documentOf(form.page), actsAsButton);
  return [...form.buttons, ...others.map((element) => ({ ...readControl(element, captionOf(element)), type: 'link' }))];
}

/** The buttons that say that they search. `scope` is a real form's element, and null for the loose controls. */
function searchButtonsOf(form: Form, scope: Element | null, records: Sighting[]): Control[] {
  const isToggle = ({ element }: Control): boolean =>
    attribute(element, 'aria-expanded') !== null || attribute(element, 'aria-haspopup') !== null;
  // "Show more" and "View details" are no search, so among loose buttons such a word must stand alone.
  const saysSo = (button: Control): boolean =>
    plainnessOf(form, button) >= Plainness.named ||
    (plainnessOf(form, button) > Plainness.none &&
      button.label !== '' &&
      (scope !== null || !button.label.includes(' ') || /^apply|results$/i.test(button.label))) ||
    (scope !== null && button.type === 'submit');
  return buttonsOf(form, scope)
    .filter((button) => saysSo(button) && !isInRecords(button.element, records) && isSafeButton(form, button))
    .filter((button) => !isToggle(button));
}

/** Where there is no form to vouch for a box, it must say that it searches, or stand beside a button that does. */
function looseControlsOf(form: Form, records: Sighting[]): Control[] {
  const hasPassword = form.controls.some(({ type }) => type === 'password');
  const hasButton =
    !hasPassword && searchButtonsOf(form, null, records).some(({ label }) => searches.test(label) || shows.test(label));
  return form.controls.filter((control) => {
    const wording = wordingOf(control);
    if (isInRecords(control.element, records) || ['email', 'textarea'].includes(control.type)) return false;
    const saysSearch = searches.test(wording) || namesKeywords.test(nameAsWords(control.name));
    if (!takesTyping(control)) return !isInSiteFrame(control.element) && (saysSearch || !asksForChange(control.label));
    const isInHeading = closest(control.element, ({ tagName }) => tagName === 'thead') !== null;
    return saysSearch || isInHeading || (hasButton && !asksForChange(control.label));
  });
}

/** The button that comes first after the controls, or else the last before them. */
function buttonFor(form: Form, controls: Control[], buttons: Control[]): Element | null {
  const best = Math.max(...buttons.map((button) => Math.min(plainnessOf(form, button), Plainness.named)));
  const plainest = buttons
    .filter((button) => Math.min(plainnessOf(form, button), Plainness.named) === best)
    .map(({ element }) => element);
  const start = Math.min(...controls.map(({ element }) => offsetOf(element)));
  return plainest.find((element) => offsetOf(element) > start) ?? plainest.at(-1) ?? null;
}

function looseFormOf(page: Page): Form | undefined {
  return formsOf(page).find(({ element }) => attribute(element, 'id') === LOOSE_FORM_ID);
}

function isSearch(form: Form): boolean {
  const { kind, submittable } = judgeForm(form);
  if (submittable || kind === 'login') return kind === 'search';
  // A form that only a script can send, or whose one button clears it, still searches as one types.
  const hasBox = form.controls.some((control) => takesTyping(control) && searches.test(wordingOf(control)));
  const isPlain =
    !holdsMeansOfChange(form) && !form.controls.some(({ type }) => type === 'email' || type === 'textarea');
  return (kind === 'search' || hasBox) && isPlain && !isBoundToChange(form, null);
}

/** `formIndex` is the user's choice of form. `records` are those on the page, whose own controls are never touched. */
export function readPanel(page: Page, records: Sighting[], formIndex?: number | 'none'): Panel {
  const forms = formsOf(page);
  const loose = looseFormOf(page);
  const looseControls = loose ? looseControlsOf(loose, records) : [];
  const ranked =
    formIndex === undefined ? [chooseSearchForm(page), ...forms] : forms.filter(({ index }) => index === formIndex);
  const chosen = ranked.find((form) => form && form !== loose && isSearch(form));
  // The box in the site's header searches the site, and the page's own controls search the database.
  const real = chosen && !(isInSiteFrame(chosen.element) && looseControls.some(takesTyping)) ? chosen : null;
  const controls = [...(real?.controls ?? []), ...looseControls].filter(
    // A drawn select may keep its value in a box that no person sees.
    (control) =>
      control.type === 'select' ||
      !(control.disabled || (takesTyping(control) && attribute(control.element, 'aria-hidden') === 'true')),
  );
  const used = [real, loose].flatMap((form) => form ?? []);
  const keys = new Set(
    controls
      .filter((control) => real?.controls.includes(control) || !FURNITURE.test(wordingOf(control)))
      .map(({ key }) => key),
  );
  const fields = used.flatMap((form) => fieldsOf(form)).filter(({ name }) => keys.delete(name));
  const fieldControls = controls.filter(({ key }) => fields.some(({ name }) => name === key));
  const main = real ?? loose;
  const firstButton = real?.buttons.find(isSubmitButton);
  return {
    fields,
    pageSize: Object.assign({}, ...used.map((form) => pageSizeOf(form))),
    controls,
    isEnterSafe: !real || !firstButton || isSafeButton(real, firstButton),
    button: main ? buttonFor(main, fieldControls, searchButtonsOf(main, real?.element ?? null, records)) : null,
  };
}

/** The button that brings up a search box, on a page that shows none. */
export function findOpener(page: Page): Element | null {
  const form = looseFormOf(page);
  const opens = (button: Control): boolean =>
    form !== undefined && isSafeButton(form, button) && plainnessOf(form, button) >= Plainness.named;
  return (form && buttonsOf(form, null).find(opens)?.element) ?? null;
}
