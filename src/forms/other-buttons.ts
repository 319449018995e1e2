import { memoize } from '../core/memoize.ts';
import * as actions from '../core/words/actions.ts';
import { containing } from '../core/words/match.ts';
import { isHidden } from '../html/text.ts';
import { closest, extentOf } from '../html/tree.ts';
import {
  buttonRowOf,
  isInSiteFrame,
  onlyGets,
  Plainness,
  plainnessOf,
  scriptLinksOf,
  searchButtonOf,
  sendsFormSafely,
} from './buttons.ts';
import type { Control } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { isSafeLink } from './safety.ts';
import { wrapsPage } from './scope.ts';
import { markupWordsOf } from './wording.ts';

/** The field that says which button is pressed, where the buttons have no one name. Its settings are their captions. */
export const BUTTON_FIELD = '(button)';

/** Buttons of one row have no more text than this between them, their own captions included. */
const MAX_TEXT_BETWEEN = 120;

const searches = containing(actions.SEARCH);
const detours = containing(actions.DETOUR);
const deeds = [containing(actions.CHANGE), containing(actions.KEEP)];

/** A button that sends a form, and that neither its wording nor its kind shows to be a reset, export or other command. */
export interface SendingButton {
  control: Control;
  /** Its caption, or else its name. No other of the form has the same. */
  label: string;
  /** Its caption or name says that it searches. */
  saysSearch: boolean;
  /** They say that it searches or shows. */
  saysRead: boolean;
  /** They also name a change. "Search and save" makes one and "Search pay scales" does not, and no rule tells which. */
  mayChange: boolean;
  /** It sends by GET. */
  onlyGets: boolean;
  /** It stands in a row with the search button, and so sends the same fields. */
  isBeside: boolean;
  /** It is a choice of the field that buttons with one name make. */
  isInRow: boolean;
}

const startOf = ({ element }: Control): number => extentOf(element)?.start ?? 0;

function standTogether(form: Form, one: Control, other: Control): boolean {
  const [from = 0, to = 0] = [startOf(one), startOf(other)].sort((left, right) => left - right);
  if (inputsOf(form).some((input) => startOf(input) > from && startOf(input) < to)) return false;
  return form.page.source.slice(from, to).replace(/<[^<>]*>|&\w+;|\s/g, '').length <= MAX_TEXT_BETWEEN;
}

function findSendingButtons(form: Form): SendingButton[] {
  const pressed = searchButtonOf(form);
  if (!pressed) return [];
  const row = buttonRowOf(form);
  const isUnexplained = (control: Control): boolean =>
    control.element !== pressed.element &&
    !detours.test(control.label || markupWordsOf(control)) &&
    !closest(control.element, isHidden) &&
    isInSiteFrame(control.element) === isInSiteFrame(pressed.element) &&
    (control.type !== 'link' || isSafeLink(form.page, control.element)) &&
    sendsFormSafely(form, control);
  const uses = new Map<string, number>();
  return [pressed, ...[...form.buttons, ...scriptLinksOf(form)].filter(isUnexplained)].flatMap((control) => {
    const markup = markupWordsOf(control);
    const plainness = plainnessOf(form, control);
    const saysSearch = plainness === Plainness.named || (searches.test(markup) && !detours.test(markup));
    const saysRead = saysSearch || plainness === Plainness.shows;
    const isBeside = [pressed, ...row].some((known) => standTogether(form, known, control));
    // A form round the whole page also holds the buttons of its menus, calendars and grids.
    if (!isBeside && !saysSearch && (wrapsPage(form) || control.type === 'link')) return [];
    const caption = control.label || markup || 'Button';
    const use = (uses.get(caption) ?? 0) + 1;
    uses.set(caption, use);
    const label = use > 1 ? `${caption} (${use})` : caption;
    return {
      control,
      label,
      saysSearch,
      saysRead,
      mayChange: deeds.some((deed) => deed.test(`${control.label} ${markup}`)),
      isBeside,
      isInRow: row.includes(control),
      onlyGets: onlyGets(form, control),
    };
  });
}

/** The search button, and after it the others that may search too. */
export const sendingButtonsOf = memoize(findSendingButtons);
