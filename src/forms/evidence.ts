import { memoize } from '../core/memoize.ts';
import * as actions from '../core/words/actions.ts';
import { REGISTER, REGISTER_TITLE } from '../core/words/databases.ts';
import * as fields from '../core/words/fields.ts';
import { containing, wholly } from '../core/words/match.ts';
import * as purposes from '../core/words/purposes.ts';
import { elementsByTag } from '../html/document.ts';
import { visibleText } from '../html/text.ts';
import { attribute, type Element, findAll, parentElement } from '../html/tree.ts';
import { Plainness, plainnessOf, searchButtonOf } from './buttons.ts';
import { asksForChange, plainlyAsksForChange } from './commands.ts';
import { type Control, isButton, takesTyping, textContent } from './control.ts';
import type { Form } from './form.ts';
import { groupsOf } from './groups.ts';
import { hintsOf, isNeutral, keywordEvidenceOf } from './hints.ts';
import { controlIndexOf } from './control-index.ts';
import { largestPageSizeOf } from './page-size.ts';
import { postsBack } from './postback.ts';
import { searchPartOf } from './scope.ts';
import { attributeWords, markupWordsOf, opening, nameAsWords } from './wording.ts';

/** What a form is for shows in its first controls and words. The rest would only cost time. */
const MAX_CONTROLS = 40;
const MAX_TEXT_LENGTH = 400;

const leadsOn = wholly(actions.ONWARD);
const asks = opening(actions.ASK);
const namesRegister = containing(REGISTER);
const isTitleOfRegister = containing(REGISTER_TITLE);
const meansAll = opening(fields.ALL);
const isAll = wholly(fields.ALL);

const TOPICS = {
  search: containing(actions.SEARCH),
  show: containing(actions.SHOW),
  keywords: containing(fields.KEYWORDS),
  criteria: containing(purposes.CRITERIA),
  login: containing(actions.LOG_IN),
  change: containing(actions.CHANGE),
  email: containing(purposes.EMAIL),
  newsletter: containing(purposes.NEWSLETTER),
  contact: containing(purposes.CONTACT),
  account: containing(purposes.ACCOUNT),
  order: containing(purposes.ORDER),
  captcha: containing(purposes.CAPTCHA),
  poll: containing(purposes.POLL),
  navigation: containing(purposes.NAVIGATION),
};

/** The ids and classes of the two elements around a form. */
function wrapperWords(element: Element): string {
  const parent = parentElement(element);
  const wrappers = [parent, parent && parentElement(parent)].filter((part) => part && part.tagName !== 'body');
  return wrappers.map((part) => (part ? attributeWords(part, ['id', 'class']) : '')).join(' ');
}

/** The few runs of text that lead up to a form's first control, and that stand among its controls. */
function textAround(form: Form, shown: Control[]): string {
  const { steps, places } = controlIndexOf(form.page);
  const [first, last] = [shown[0], shown.at(-1)].map((control) => control && places.get(control.element));
  if (first === undefined || last === undefined) return '';
  const texts = steps.slice(Math.max(0, first - 2), Math.min(last, first + MAX_CONTROLS)).map(({ text }) => text ?? '');
  return texts.map((text) => text.slice(0, MAX_TEXT_LENGTH / 4)).join(' ');
}

function headingOf({ page }: Form): string {
  const [heading] = elementsByTag(page, 'h1');
  return heading ? nameAsWords(visibleText(heading)) : '';
}

/** Whether a heading is a command. "Register your dog" is one, and "Register of orders" and "Public register" are not. */
function invitesChange(heading: string): boolean {
  return isTitleOfRegister.test(heading) ? plainlyAsksForChange(heading) : asksForChange(heading);
}

/** The page's address, title and main heading. */
function pageWords(form: Form): string {
  const { page } = form;
  const [title] = elementsByTag(page, 'title');
  const path = URL.parse(page.url)?.pathname ?? '';
  return [path, title ? textContent(title) : '', headingOf(form)].map(nameAsWords).join(' ');
}

/** The wording of each place in a form where its purpose may be named. */
function wordingByPlace(form: Form, controls: Control[]): Record<string, string> {
  const shown = controls.filter(({ type }) => type !== 'hidden').slice(0, MAX_CONTROLS);
  const hidden = controls.filter(({ type }) => type === 'hidden').slice(0, MAX_CONTROLS);
  const inputs = shown.filter((control) => !isButton(control));
  const buttons = shown.filter(isButton);
  const prompts = inputs
    .filter(takesTyping)
    .map(({ element }) => attributeWords(element, ['placeholder', 'value', 'title']));
  const action = (attribute(form.element, 'action') ?? '').replace(/^(?:https?:)?\/\/(?:www\.)?/, '');
  return {
    action: nameAsWords(action),
    form: attributeWords(form.element, ['id', 'name', 'class', 'role', 'aria-label']),
    wrapper: wrapperWords(form.element),
    caption: buttons.map(({ label }) => label).join(' '),
    button: buttons
      .map((button) => `${markupWordsOf(button)} ${attributeWords(button.element, ['id', 'class'])}`)
      .join(' '),
    name: inputs.map((input) => `${markupWordsOf(input)} ${attributeWords(input.element, ['id'])}`).join(' '),
    prompt: [...prompts, ...inputs.map(({ label }) => label)].join(' ').slice(0, MAX_TEXT_LENGTH),
    hidden: hidden
      .map(({ name, value }) => `${nameAsWords(name)} ${value.length < 30 ? nameAsWords(value) : ''}`)
      .join(' '),
    text: textAround(form, shown).slice(0, MAX_TEXT_LENGTH),
  };
}

function shapeOf(form: Form, controls: Control[]): Record<string, boolean> {
  const count = (type: string): number => controls.filter((control) => control.type === type).length;
  const boxes = controls.filter((control) => takesTyping(control) && control.type !== 'textarea');
  const own = new Set(controls);
  const groups = groupsOf(form)
    .filter(({ first }) => own.has(first))
    .slice(0, MAX_CONTROLS);
  const hints = groups.map((group) => hintsOf(group));
  const arranging = groups.filter(
    (group, index) => /^(?:sort|format)$/.test(hints[index]?.hint ?? '') || largestPageSizeOf(form, group) !== null,
  );
  const selects = controls.filter(({ type }) => type === 'select');
  const button = searchButtonOf(form);
  const inputCount = controls.filter((control) => control.type !== 'hidden' && !isButton(control)).length;
  const isLink = ({ value }: { value: string }): boolean => /^(?:https?:|\/)|\.(?:html?|php|aspx?)\b/.test(value);
  return {
    always: true,
    'sent by POST': form.method === 'POST',
    'no inputs': inputCount === 0,
    'one text box': boxes.length === 1,
    'no text box': boxes.length === 0,
    'many text boxes': boxes.length > 2,
    'lone select': inputCount === 1 && selects.length === 1,
    'several selects': selects.length > 1,
    'only radio buttons': inputCount > 0 && count('radio') === inputCount,
    password: count('password') > 0,
    textarea: count('textarea') > 0,
    upload: count('file') > 0,
    'email box': count('email') > 0,
    'search box': count('search') > 0,
    'keyword box': boxes.some((box) => keywordEvidenceOf(box) > 0),
    'plain keyword box': boxes.some((box) => keywordEvidenceOf(box) > 1),
    'box with an address': boxes.some(({ value }) => /^https?:/.test(value)),
    'neutral choice': selects.some(({ options }) =>
      options.slice(0, 1).some((option) => isNeutral(option, 0, options)),
    ),
    'choice of all': selects.some(({ options }) => meansAll.test(options[0]?.label ?? '')),
    'radio button for all': groups.some(
      ({ first, options }) => first.type === 'radio' && isAll.test(options?.[0]?.label ?? ''),
    ),
    'select of links': selects.some(({ options }) => options.slice(0, 3).some(isLink)),
    range: hints.some(({ bound }) => bound !== null),
    date: hints.some(({ hint }) => hint === 'date' || hint === 'year'),
    operator: hints.some(({ hint }) => hint === 'operator'),
    'only arranges': groups.length > 0 && arranging.length === groups.length,
    'arranges too': arranging.length > 0 && arranging.length < groups.length,
    'step of choices':
      boxes.length === 0 && (leadsOn.test(button?.label ?? '') || selects.some((select) => postsBack(form, select))),
    'no button': form.buttons.length === 0,
    'no safe button': form.buttons.length > 0 && button === null,
    'search button': button !== null && plainnessOf(form, button) >= Plainness.named,
    'search icon': findAll(form.element, (part) => /search|magnif/i.test(attribute(part, 'class') ?? '')).length > 0,
    'search page': TOPICS.search.test(pageWords(form)),
    'register page': namesRegister.test(pageWords(form)) && !invitesChange(headingOf(form)),
    'asking page': asks.test(headingOf(form)),
    'asking button': asks.test(button?.label ?? ''),
  };
}

/** The signs of its purpose that a form shows, by name: `password`, or `search in caption`. */
export const evidenceOf = memoize((form: Form): Set<string> => {
  const controls = searchPartOf(form);
  const signs = Object.entries(shapeOf(form, controls)).flatMap(([sign, isShown]) => (isShown ? [sign] : []));
  for (const [place, wording] of Object.entries(wordingByPlace(form, controls))) {
    for (const [topic, matcher] of Object.entries(TOPICS)) {
      if (matcher.test(wording)) signs.push(`${topic} in ${place}`, topic);
    }
  }
  return new Set(signs);
});
