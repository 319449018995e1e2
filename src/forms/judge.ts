import { memoize } from '../core/memoize.ts';
import { attribute } from '../html/tree.ts';
import { isInSiteFrame, Plainness, plainnessOf, searchButtonOf } from './buttons.ts';
import { isSubmitButton } from './control.ts';
import { evidenceOf } from './evidence.ts';
import { fieldsOf, isFilter, keywordFieldOf } from './fields.ts';
import type { Form } from './form.ts';
import { actionOf } from './request.ts';
import { holdsMeansOfChange, isBoundToChange, isRepeatedByLinks, offersToDestroy } from './safety.ts';
import { type FormModel, TRAINED, type Weights } from './weights.ts';
import { nameAsWords } from './wording.ts';

/** What a form is for, and whether Dredge may send it. */
export interface FormJudgment {
  kind: 'search' | 'login' | 'other';
  /** Sending it, with its search button if it has one, changes nothing. */
  submittable: boolean;
  /** It is not submittable only for want of any sign of its purpose, so the user's word can settle it. */
  undecided: boolean;
  /** The box that takes keywords. */
  keywordField: string | null;
  /** From 0 to 1: how likely it is to be a search form. */
  confidence: number;
  /** Why it is submittable or not, as a clause for the user. */
  reason: string;
}

/** The probability that the weights give to a form with these signs. */
export function probabilityOf(weights: Weights, signs: Iterable<string>): number {
  let sum = 0;
  for (const sign of signs) sum += weights[sign] ?? 0;
  return 1 / (1 + Math.exp(-sum));
}

/** Wrongly sending a form costs far more than wrongly refusing one, so the bar is well below even odds. */
const MAX_CHANCE_OF_CHANGE = 0.25;

/** A form that posts is sent only if it shows one of these, or the model takes it for a search. */
const READING_SIGNS = [
  'search',
  'search page',
  'search box',
  'show in caption',
  'keyword box',
  'choice of all',
  'radio button for all',
  'step of choices',
  'operator',
  'only arranges',
  'arranges too',
];

/** Two of these will do for a form that asks nothing personal, and that the model sees no change in. */
const WEAK_SIGNS = [
  'asking button',
  'asking page',
  'register page',
  'show in action',
  'show in hidden',
  'criteria in prompt',
];

/** The topics of forms that ask about a person in order to act for them. */
const PERSONAL_TOPICS = ['email', 'newsletter', 'contact', 'account', 'order', 'poll', 'login', 'change'];
/** Those of them that also name what records have. */
const FIELD_TOPICS = ['contact', 'account', 'order', 'poll', 'change'];

/** Signs of a form that jumps to a page or sets the site's language, and asks nothing of a database. */
export const NAVIGATING = ['select of links', 'navigation in name', 'navigation in form'];

/** Where a form names itself, as opposed to its fields. A staff directory has an email box, and is still a search. */
const NAMING_PLACES = ['caption', 'action', 'form'];

function isNamedBy(topic: string, signs: Set<string>): boolean {
  return NAMING_PLACES.some((place) => signs.has(`${topic} in ${place}`));
}

function takesSql(form: Form): boolean {
  const isCalledSql = /\bsql\b/i.test(
    `${nameAsWords(attribute(form.element, 'action'))} ${searchButtonOf(form)?.label}`,
  );
  return form.controls.some(
    ({ type, name, label, value }) =>
      type === 'textarea' &&
      (isCalledSql || /sql/i.test(`${name} ${label}`) || /^\s*(?:select|insert|update|delete)\s/i.test(value)),
  );
}

/** The rule that forbids a form whatever the model says, if one does. */
function prohibitionOf(form: Form, signs: Set<string>): string | null {
  const button = searchButtonOf(form);
  if (signs.has('password')) return 'it asks for a password';
  if (takesSql(form)) return 'it runs SQL of any kind';
  if (actionOf(form, button) === null) return 'only a script can send it';
  if (isBoundToChange(form, button)) return 'its address or hidden fields ask for a change';
  const refused = form.buttons.find((candidate) => isSubmitButton(candidate) && !candidate.disabled);
  if (!button && refused) return `its button${refused.label && ` "${refused.label}"`} does not search`;
  const plainness = button ? plainnessOf(form, button) : Plainness.none;
  if (plainness >= Plainness.shows) return null;
  if (signs.has('captcha') && !signs.has('search')) return 'it is guarded by a CAPTCHA';
  const goesWithKeywords = plainness === Plainness.proceeds && signs.has('plain keyword box');
  const actsOnRecords = holdsMeansOfChange(form) || (offersToDestroy(form) && !goesWithKeywords);
  return actsOnRecords ? 'it uploads files or acts on records' : null;
}

/** Whether a form calls itself a search and nothing else. The model has met too few directories to know them. */
function declaresSearch(signs: Set<string>): boolean {
  if (signs.has('textarea') || PERSONAL_TOPICS.some((topic) => isNamedBy(topic, signs))) return false;
  return signs.has('search in caption') || (isNamedBy('search', signs) && signs.has('choice of all'));
}

/** Whether a form is a select and a button that pick what the page lists, whatever their language. */
function picksFromList(form: Form, signs: Set<string>): boolean {
  const button = searchButtonOf(form);
  if (!signs.has('lone select') || !button || isInSiteFrame(button.element)) return false;
  if ([...NAVIGATING, ...PERSONAL_TOPICS, 'navigation in prompt', 'only arranges'].some((sign) => signs.has(sign)))
    return false;
  const [field] = fieldsOf(form);
  if (!field || !isFilter(field) || (field.choices?.length ?? 0) < 2) return false;
  // A quantity or a page is a small number.
  if (field.choices?.every(({ label, neutral }) => neutral || /^\d{1,3}$/.test(label))) return false;
  if (form.method === 'GET') return true;
  // What is posted with a record's number may be stored on that record.
  const namesRecord = form.controls.some(({ type, value }) => type === 'hidden' && /^\d+$/.test(value));
  return (
    !namesRecord && (plainnessOf(form, button) > Plainness.none || signs.has('date') || signs.has('choice of all'))
  );
}

/** Whether a form sends a message or changes a setting. On a search page, such forms borrow the words of searching. */
function postsAside(form: Form, signs: Set<string>): boolean {
  if (form.method === 'GET' || signs.has('search button')) return false;
  const isMessage = signs.has('textarea') && signs.has('contact');
  return isMessage || (signs.has('lone select') && (signs.has('change in action') || signs.has('navigation in name')));
}

export const seemsToPostAside = (form: Form): boolean => postsAside(form, evidenceOf(form));

/**
 * Whether a form asks about a person in order to act for them. Registers have fields such as "Registration number" and
 * "Date of order" too, so those words count for a form that only gets just where it names itself by them.
 */
function asksPersonally(form: Form, signs: Set<string>): boolean {
  const mayBeField = (topic: string): boolean => form.method === 'GET' && FIELD_TOPICS.includes(topic);
  return PERSONAL_TOPICS.some((topic) =>
    mayBeField(topic) ? isNamedBy(topic, signs) && !isRepeatedByLinks(form) : signs.has(topic),
  );
}

type Verdict = Pick<FormJudgment, 'submittable' | 'undecided' | 'reason'>;

function verdictOn(form: Form, signs: Set<string>, isSearch: boolean, chanceOfChange: number): Verdict {
  const refuse = (reason: string, undecided = false): Verdict => ({ submittable: false, undecided, reason });
  const prohibition = prohibitionOf(form, signs);
  if (prohibition) return refuse(prohibition);
  if (signs.has('no inputs') && signs.has('no button')) return refuse('it has nothing to set or press');

  const isPersonal = asksPersonally(form, signs);
  const isHarmless = !isPersonal && !signs.has('textarea') && !signs.has('no inputs');
  const isPlainSearch = declaresSearch(signs) || (isSearch && signs.has('search button'));
  const isSuspect = chanceOfChange > MAX_CHANCE_OF_CHANGE && !isPlainSearch && !isHarmless;
  if (isSuspect || postsAside(form, signs)) {
    return refuse('it looks like a form that signs up, orders or posts', !isPersonal);
  }
  const mayRead =
    isHarmless && chanceOfChange <= MAX_CHANCE_OF_CHANGE && WEAK_SIGNS.filter((sign) => signs.has(sign)).length > 1;
  if (form.method === 'POST' && !isSearch && !mayRead && !READING_SIGNS.some((sign) => signs.has(sign))) {
    return refuse('it posts, and nothing says that it only searches', true);
  }
  return { submittable: true, undecided: false, reason: 'it only reads' };
}

/** Judges a form by its signs. Training passes a model that has not seen the form's site. */
export function judgeBy(model: FormModel, form: Form, signs: Set<string>): FormJudgment {
  const confidence = probabilityOf(model.searches, signs);
  const onlyChanges = signs.has('password') || (signs.has('no safe button') && signs.has('change in caption'));
  const isSearch =
    !onlyChanges &&
    (confidence >= 0.5 || (declaresSearch(signs) && !signs.has('no inputs')) || picksFromList(form, signs));
  const verdict = verdictOn(form, signs, isSearch, probabilityOf(model.changes, signs));
  const passwords = form.controls.filter(({ type }) => type === 'password').length;
  const isLogin = signs.has('password') && (passwords === 1 || signs.has('login in caption'));
  const kind = isLogin ? 'login' : isSearch ? 'search' : 'other';
  const keywordField = kind === 'search' || verdict.submittable ? keywordFieldOf(form) : null;
  return { kind, ...verdict, keywordField, confidence };
}

export const judgeForm = memoize((form: Form) => judgeBy(TRAINED, form, evidenceOf(form)));
