import { memoize } from '../core/memoize.ts';
import { KEEP_SEARCH } from '../core/words/fields.ts';
import { containing } from '../core/words/match.ts';
import { CAPTCHA } from '../core/words/purposes.ts';
import { isHidden, visibleText } from '../html/text.ts';
import { attribute, closest, type Element, findAll, isElement } from '../html/tree.ts';
import { isInSiteFrame, nearestButtons, Plainness, plainnessOf, searchButtonOf } from './buttons.ts';
import { asksForChange } from './commands.ts';
import { type Control, hasAttribute, takesTyping } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { statedLabelOf } from './labels.ts';
import { controlIndexOf } from './control-index.ts';
import { isMenuOfDeeds } from './safety.ts';
import { markupWordsOf, ownWordsOf, nameAsWords } from './wording.ts';

const namesCaptcha = containing(CAPTCHA);
const keepsSearch = containing(KEEP_SEARCH);

/** A box with such a name that says 1 is the pager's. Left blank, it may ask for the page of a book. */
const PAGE_BOX = /^(?:current )?(?:paged?|pg)(?: ?(?:no|nr|num|number|index))?$/i;
const TAKES_SQL = /\bwhere\W{1,2}clause\b|\bsql (?:condition|expression|filter|where)/i;

/** A table row with this many cells of text is a record, not a labelled field. */
const MIN_RECORD_CELLS = 2;
/** This many filled boxes with one name, digits aside, are a column of records. */
const MIN_RECORD_ROWS = 3;

/** Whether the framework puts one form around the whole page, whatever is on it. */
export function wrapsPage(form: Form): boolean {
  return form.controls.some(({ name }) => /^__VIEWSTATE|\.faces\.ViewState$/.test(name));
}

const rowOf = (element: Element): Element | null => closest(element, ({ tagName }) => tagName === 'tr');

/** A box that only marks a record for some other action. */
function marksRecord(form: Form, { type, element, checked }: Control): boolean {
  if (type !== 'checkbox' || checked) return false;
  const cells = rowOf(element)?.childNodes.filter(isElement) ?? [];
  const ownCell = closest(element, (part) => cells.includes(part));
  if (!ownCell) return false;
  const others = cells.filter((cell) => cell !== ownCell && visibleText(cell) !== '');
  const isLabelled = visibleText(ownCell) !== '' || Boolean(statedLabelOf(controlIndexOf(form.page), element));
  if (!isLabelled) return others.length >= MIN_RECORD_CELLS;
  // A record's box may have a label for screen readers. A table of options has further controls in its rows.
  const holdsBox = (cell: Element): boolean =>
    findAll(cell, (part) => attribute(part, 'type') === 'checkbox').length > 0;
  return others.length > MIN_RECORD_CELLS && !others.some(holdsBox);
}

/** Text boxes that show the values of records. */
function recordValuesIn(inputs: Control[]): Control[] {
  const columns = new Map<string, Control[]>();
  for (const input of inputs.filter((control) => takesTyping(control) && control.value !== '')) {
    const pattern = input.name.replace(/\d+/g, '#');
    const column = columns.get(pattern);
    if (column) column.push(input);
    else columns.set(pattern, [input]);
  }
  return [...columns.values()].filter((column) => column.length >= MIN_RECORD_ROWS).flat();
}

/** In a form around a whole page: the boxes of its login, its newsletter and its other search. */
function boxesOfOtherParts(form: Form, inputs: Control[]): Control[] {
  const search = searchButtonOf(form);
  if (!search || !wrapsPage(form)) return [];
  const rivals = form.buttons.filter(
    (button) => asksForChange(button.label || markupWordsOf(button)) || plainnessOf(form, button) >= Plainness.named,
  );
  // A select is kept wherever it stands: its default may hide records.
  const boxes = inputs.filter((input) => takesTyping(input) || (input.type === 'checkbox' && !input.checked));
  const isSameSearch = ({ label }: Control): boolean => label === search.label;
  const nearest = nearestButtons(boxes, [...new Set([search, ...rivals])]);
  const servesOwn = [...nearest.values()].some((buttons) => buttons.includes(search));
  return boxes.filter((box) => {
    const buttons = nearest.get(box) ?? [];
    return !buttons.includes(search) && (servesOwn || !buttons.some(isSameSearch));
  });
}

function isOutOfReach({ type, name, label, value, element }: Control): boolean {
  if (type !== 'select' && value === '1' && PAGE_BOX.test(ownWordsOf(name))) return true;
  if (type === 'password' || type === 'file' || type === 'color') return true;
  if (type !== 'select' && (keepsSearch.test(label) || keepsSearch.test(ownWordsOf(name)))) return true;
  // Typing words into a CAPTCHA would be guessing at it.
  if (namesCaptcha.test(`${nameAsWords(name)} ${label}`)) return true;
  // What is typed there would be run as part of a statement.
  if (type !== 'select' && TAKES_SQL.test(`${nameAsWords(name)} ${label}`)) return true;
  // A hidden text box is a trap for robots or a script's own. A read-only one is set by a date picker, if at all.
  const isFixed =
    hasAttribute(element, 'readonly') &&
    !/date|cal/i.test(`${attribute(element, 'name')} ${attribute(element, 'class')}`);
  return type === 'text' && (isHidden(element) || isFixed);
}

/** The controls that are part of the form's search. */
export const searchInputsOf = memoize((form: Form): Set<Control> => {
  const inputs = inputsOf(form);
  const foreign = new Set([...recordValuesIn(inputs), ...boxesOfOtherParts(form, inputs)]);
  const hasManyBoxes = inputs.filter(({ type }) => type === 'checkbox').length >= MIN_RECORD_ROWS;
  const isMark = (input: Control): boolean => hasManyBoxes && marksRecord(form, input);
  const others = inputs.filter((input) => !isMark(input));
  // In an address, `action=delete` may pick the deletions out of a log. Beside records to tick, it deletes.
  const mayAct = others.length < inputs.length;
  return new Set(
    others.filter((input) => !foreign.has(input) && !isOutOfReach(input) && !(mayAct && isMenuOfDeeds(input))),
  );
});

/**
 * The controls to judge a form by. Where one form holds a whole page whose main part is a search, they are that
 * search's alone, so that a login box in the corner does not make it a login form.
 */
export function searchPartOf(form: Form): Control[] {
  const button = searchButtonOf(form);
  if (!button || !wrapsPage(form) || plainnessOf(form, button) < Plainness.shows) return form.controls;
  const inputs = searchInputsOf(form);
  const isSiteSearch = isInSiteFrame(button.element) || inputs.size <= 1;
  const hasMainPart = form.controls.some(
    ({ type, element }) => /^(?:password|textarea)$/.test(type) && !isInSiteFrame(element),
  );
  return isSiteSearch && hasMainPart ? form.controls : [...inputs, button];
}
