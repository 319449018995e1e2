import { memoize } from '../core/memoize.ts';
import * as actions from '../core/words/actions.ts';
import { ALL } from '../core/words/fields.ts';
import { containing, wholly } from '../core/words/match.ts';
import { attribute, closest, type Element, findAll, parentElement } from '../html/tree.ts';
import { type Control, isSubmitButton, takesTyping, readControl } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { captionOf } from './labels.ts';
import { scriptEffectOf, scriptsChange } from './postback.ts';
import { isSafeButton, isSafeLink, refreshesList } from './safety.ts';
import { attributeWords, markupWordsOf, opening } from './wording.ts';

const searches = containing(actions.SEARCH);
const onlySearches = wholly(actions.SEARCH);
const shows = containing(actions.SHOW);
const onlyProceeds = wholly(actions.PROCEED);
const detours = containing(actions.DETOUR);
const meansAll = opening(ALL);

/** The caption of a button that stands for an initial, a year or a range of them: "A", "0-9", "2019". */
const INDEX_CAPTION = /^(?:\p{L}|\d+)(?: ?[-–] ?(?:\p{L}|\d+))?$/u;

/** How plainly a button says that it searches: not at all, "Go", "Show", or in so many words. */
export const Plainness = { none: 0, proceeds: 1, shows: 2, named: 3 } as const;

export function plainnessOf(form: Form, button: Control): number {
  const { label, element } = button;
  if (detours.test(label)) return Plainness.none;
  if (searches.test(label)) return Plainness.named;
  const icons = findAll(element, () => true).map((icon) => attributeWords(icon, ['class', 'src']));
  const markup = [markupWordsOf(button), attributeWords(element, ['class', 'title']), ...icons].join(' ');
  const isVague = !/\p{L}/u.test(label) || onlyProceeds.test(label);
  if (isVague && searches.test(markup)) return Plainness.named;
  if (shows.test(label) || refreshesList(form, button)) return Plainness.shows;
  return label === '' || onlyProceeds.test(label) ? Plainness.proceeds : Plainness.none;
}

/** The links in a form that run a script, and so may send it. */
export function scriptLinksOf(form: Form): Control[] {
  return findAll(form.element, ({ tagName }) => tagName === 'a')
    .filter((link) => link.attrs.some(({ name, value }) => name === 'onclick' || /^\s*javascript:/i.test(value)))
    .map((link) => readControl(link, captionOf(link)));
}

/** Links that are drawn as a search button and send the form by script. */
function searchLinksOf(form: Form): Control[] {
  return scriptLinksOf(form)
    .filter((link) => plainnessOf(form, link) >= Plainness.named || onlyProceeds.test(link.label))
    .filter(({ element }) => isSafeLink(form.page, element));
}

/** Whether a button sends its form by GET, whatever the form's own method. */
export function onlyGets(form: Form, { element }: Control): boolean {
  const method = scriptEffectOf(form.page, element)?.method ?? attribute(element, 'formmethod') ?? form.method;
  return method.toUpperCase() !== 'POST';
}

export function sendsFormSafely(form: Form, button: Control): boolean {
  if (button.disabled) return false;
  const effect = scriptEffectOf(form.page, button.element);
  if (!isSubmitButton(button) && effect?.form !== form) return false;
  return isSafeButton(form, button) && !(effect && scriptsChange(form, effect));
}

/** For each control, the buttons that share the smallest part of the page with it. */
export function nearestButtons(controls: Control[], buttons: Control[]): Map<Control, Control[]> {
  const buttonsWithin = new Map<Element, Control[]>();
  for (const button of buttons) {
    for (let part = parentElement(button.element); part; part = parentElement(part)) {
      const within = buttonsWithin.get(part);
      if (within) within.push(button);
      else buttonsWithin.set(part, [button]);
    }
  }
  return new Map(
    controls.map((control) => {
      const part = closest(control.element, (element) => buttonsWithin.has(element));
      return [control, (part && buttonsWithin.get(part)) ?? []];
    }),
  );
}

/** Whether an element is in the frame that a site draws around every page. */
export function isInSiteFrame(element: Element): boolean {
  const isFrame = (part: Element): boolean => {
    if (/^(?:header|nav|footer)$/.test(part.tagName)) return true;
    if (/^(?:body|html)$/.test(part.tagName)) return false;
    return /\b(?:header|masthead|navbar|topbar|navigation|banner|footer)\b/i.test(attributeWords(part, ['id', 'role']));
  };
  return closest(element, isFrame) !== null;
}

/** Of equally plain buttons, the one that serves most fields: the page's own search rather than the site's box. */
function mostCentral(form: Form, buttons: Control[]): Control | undefined {
  const served = new Map<Control | undefined, number>();
  for (const [control, nearest] of nearestButtons(inputsOf(form), buttons)) {
    const isField = takesTyping(control) || control.type === 'select';
    if (isField && nearest.length === 1) served.set(nearest[0], (served.get(nearest[0]) ?? 0) + 1);
  }
  const ranked = buttons.map((button) => {
    const tieBreak = onlySearches.test(button.label) ? 0.5 : 0;
    return { button, merit: (served.get(button) ?? 0) * Number(!isInSiteFrame(button.element)) + tieBreak };
  });
  return ranked.sort((left, right) => right.merit - left.merit)[0]?.button;
}

/**
 * The buttons that show a list and have fields of their own, away from the site's frame. A mere "Go" counts beside
 * a choice of "All".
 */
function ownListButtons(form: Form, buttons: Control[]): Control[] {
  const framed = new Set(buttons.filter(({ element }) => isInSiteFrame(element)));
  if (framed.size === 0) return [];
  const own = [...nearestButtons(inputsOf(form), buttons)].flatMap(([{ options }, nearest]) => {
    if (nearest.some((button) => framed.has(button))) return [];
    const least = meansAll.test(options[0]?.label ?? '') ? Plainness.proceeds : Plainness.shows;
    return nearest.filter((button) => plainnessOf(form, button) >= least);
  });
  return [...new Set(own)];
}

function chooseButton(form: Form): Control | null {
  const safe = [...form.buttons, ...searchLinksOf(form)].filter((button) => sendsFormSafely(form, button));
  // In a form around the whole page, the site's Search must not win over the page's own "Show".
  const own = ownListButtons(form, safe);
  const ranked = (own.length > 0 ? own : safe).map((button) => ({ button, rank: plainnessOf(form, button) }));
  const best = ranked.reduce((highest, { rank }) => Math.max(highest, rank), 0);
  const plainest = ranked.filter(({ rank }) => rank === best).map(({ button }) => button);
  return mostCentral(form, plainest) ?? null;
}

/** The button that searches: never Clear, Delete or a cookie banner's. Null if the form has no safe button. */
export const searchButtonOf = memoize(chooseButton);

/** A row of buttons with one name and a value each, such as the letters A to Z, if that is how the form searches. */
export function buttonRowOf(form: Form): Control[] {
  const pressed = searchButtonOf(form);
  if (pressed?.type !== 'submit' || !pressed.name) return [];
  const saysSearch = (button: Control): boolean => plainnessOf(form, button) === Plainness.named;
  // A posted caption that is not understood could mean anything.
  const isUnderstood = (button: Control): boolean =>
    onlyGets(form, button) ||
    plainnessOf(form, button) >= Plainness.shows ||
    INDEX_CAPTION.test(button.label) ||
    meansAll.test(button.label);
  const peers = form.buttons
    .filter((button) => button.name === pressed.name && saysSearch(button) === saysSearch(pressed))
    .filter((button) => !detours.test(button.label) && isUnderstood(button) && sendsFormSafely(form, button));
  return new Set(peers.map(({ value }) => value)).size > 1 ? peers : [];
}
