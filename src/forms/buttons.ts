import { memoize } from '../core/memoize.ts';
import * as actions from '../core/words/actions.ts';
import { containing, wholly } from '../core/words/match.ts';
import { closest, type Element, findAll, parentElement } from '../html/tree.ts';
import { type Control, isSubmitButton, isTyped, readControl } from './control.ts';
import { type Form, inputsOf } from './form.ts';
import { captionOf } from './labels.ts';
import { scriptEffectOf } from './postback.ts';
import { isSafeButton, isSafeLink, refreshesList } from './safety.ts';
import { attributeWords, markupWordsOf } from './wording.ts';

const searches = containing(actions.SEARCH);
const onlySearches = wholly(actions.SEARCH);
const shows = containing(actions.SHOW);
const onlyProceeds = wholly(actions.PROCEED);
/** Buttons that mention searching and lead somewhere else. */
const DETOUR = /advanced|erweitert|avanc|avanz|help|tips|history|lucky|export|download|print|csv|excel|pdf|高级|詳細/i;

/** How plainly a button says that it searches. From `named` on, it does say so. */
export const Plainness = { none: 0, proceeds: 1, shows: 2, named: 3, captioned: 4 } as const;

export function plainnessOf(form: Form, button: Control): number {
  const { label, element } = button;
  if (DETOUR.test(label)) return Plainness.none;
  if (searches.test(label)) return Plainness.captioned;
  const icons = findAll(element, () => true).map((icon) => attributeWords(icon, ['class', 'src']));
  const markup = [markupWordsOf(button), attributeWords(element, ['class', 'title']), ...icons].join(' ');
  const isVague = !/\p{L}/u.test(label) || onlyProceeds.test(label);
  if (isVague && searches.test(markup)) return Plainness.named;
  if (shows.test(label) || refreshesList(form, button)) return Plainness.shows;
  return label === '' || onlyProceeds.test(label) ? Plainness.proceeds : Plainness.none;
}

/** Links that are drawn as a search button and send the form by script. */
function searchLinksOf(form: Form): Control[] {
  return findAll(form.element, ({ tagName }) => tagName === 'a')
    .filter((link) => link.attrs.some(({ name, value }) => name === 'onclick' || /^\s*javascript:/i.test(value)))
    .map((link) => readControl(link, captionOf(link)))
    .filter((link) => plainnessOf(form, link) >= Plainness.named || onlyProceeds.test(link.label))
    .filter(({ element }) => isSafeLink(form.page, element));
}

function sendsForm(form: Form, button: Control): boolean {
  return isSubmitButton(button) || scriptEffectOf(form.page, button.element)?.form === form;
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
    const isField = isTyped(control) || control.type === 'select';
    if (isField && nearest.length === 1) served.set(nearest[0], (served.get(nearest[0]) ?? 0) + 1);
  }
  const ranked = buttons.map((button) => {
    const tieBreak = onlySearches.test(button.label) ? 0.5 : 0;
    return { button, merit: (served.get(button) ?? 0) * Number(!isInSiteFrame(button.element)) + tieBreak };
  });
  return ranked.sort((left, right) => right.merit - left.merit)[0]?.button;
}

function chooseButton(form: Form): Control | null {
  const usable = [...form.buttons, ...searchLinksOf(form)].filter(
    (button) => !button.disabled && sendsForm(form, button),
  );
  const ranked = usable.map((button) => ({ button, rank: Math.min(plainnessOf(form, button), Plainness.named) }));
  for (const rank of [Plainness.named, Plainness.shows, Plainness.proceeds, Plainness.none]) {
    const safe = ranked.filter((entry) => entry.rank === rank && isSafeButton(form, entry.button));
    if (safe.length > 0)
      return (
        mostCentral(
          form,
          safe.map(({ button }) => button),
        ) ?? null
      );
  }
  return null;
}

/** The button that searches: never Clear, Delete or a cookie banner's. Null if the form has no safe button. */
export const searchButtonOf = memoize(chooseButton);

/** A row of buttons with one name and a value each, such as the letters A to Z, if that is how the form searches. */
export function buttonRowOf(form: Form): Control[] {
  const pressed = searchButtonOf(form);
  if (pressed?.type !== 'submit' || !pressed.name) return [];
  const row = form.buttons.filter(
    (button) =>
      button.name === pressed.name && !button.disabled && !DETOUR.test(button.label) && isSafeButton(form, button),
  );
  const saysSearch = (button: Control): boolean => plainnessOf(form, button) >= Plainness.named;
  const peers = row.filter((button) => saysSearch(button) === saysSearch(pressed));
  return new Set(peers.map(({ value }) => value)).size > 1 ? peers : [];
}
