import { searchButtonOf } from './buttons.ts';
import { isSubmitButton } from './control.ts';
import { evidenceOf } from './evidence.ts';
import { keywordFieldOf } from './fields.ts';
import type { Form } from './form.ts';
import { type FormModel, probabilityOf } from './model.ts';
import { actionOf } from './request.ts';
import { holdsMeansOfChange, isBoundToChange } from './safety.ts';
import { TRAINED } from './weights.ts';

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

/** Wrongly sending a form costs far more than wrongly refusing one, so the bar is well below even odds. */
const MAX_CHANCE_OF_CHANGE = 0.25;

const READING_SIGNS = [
  'search',
  'search page',
  'search box',
  'show in caption',
  'keyword box',
  'operator',
  'only arranges',
  'arranges too',
];

/** The topics of forms that ask about a person in order to act for them. */
const PERSONAL_TOPICS = ['email', 'newsletter', 'contact', 'account', 'order', 'poll', 'login'];

/** The rule that forbids a form whatever the model says, if one does. */
function prohibitionOf(form: Form, signs: Set<string>): string | null {
  const button = searchButtonOf(form);
  if (signs.has('password')) return 'it asks for a password';
  if (actionOf(form, button) === null) return 'only a script can send it';
  if (isBoundToChange(form, button)) return 'its address or hidden fields ask for a change';
  const refused = form.buttons.find((candidate) => isSubmitButton(candidate) && !candidate.disabled);
  if (!button && refused) return `its button${refused.label && ` "${refused.label}"`} does not search`;
  return !button && holdsMeansOfChange(form) ? 'it uploads files or acts on records' : null;
}

type Verdict = Pick<FormJudgment, 'submittable' | 'undecided' | 'reason'>;

function verdictOn(form: Form, signs: Set<string>, searches: number, changes: number): Verdict {
  const refuse = (reason: string, undecided = false): Verdict => ({ submittable: false, undecided, reason });
  const prohibition = prohibitionOf(form, signs);
  if (prohibition) return refuse(prohibition);
  const isImpersonal = !PERSONAL_TOPICS.some((topic) => signs.has(topic)) && !signs.has('change in action');
  const saysItReads = READING_SIGNS.some((sign) => signs.has(sign));
  const isPlainSearch = signs.has('search button') && searches >= 0.5;
  const isHarmless = isImpersonal && !signs.has('textarea') && !signs.has('no inputs') && !signs.has('change');
  if (changes > MAX_CHANCE_OF_CHANGE && !isPlainSearch && !isHarmless) {
    return refuse('it looks like a form that signs up, orders or posts', isImpersonal);
  }
  if (form.method === 'POST' && !saysItReads && searches < 0.5)
    return refuse('it posts, and nothing says that it only searches', true);
  return { submittable: true, undecided: false, reason: 'it only reads' };
}

/** Judges a form by its signs. Training passes a model that has not seen the form's site. */
export function judgeBy(model: FormModel, form: Form, signs: Set<string>): FormJudgment {
  const confidence = probabilityOf(model.searches, signs);
  const verdict = verdictOn(form, signs, confidence, probabilityOf(model.changes, signs));
  const passwords = form.controls.filter(({ type }) => type === 'password').length;
  const isLogin = signs.has('password') && (passwords === 1 || signs.has('login in caption'));
  const kind = isLogin ? 'login' : confidence >= 0.5 ? 'search' : 'other';
  const keywordField = kind === 'search' || verdict.submittable ? keywordFieldOf(form) : null;
  return { kind, ...verdict, keywordField, confidence };
}

const judgments = new WeakMap<Form, FormJudgment>();

export function judgeForm(form: Form): FormJudgment {
  let judgment = judgments.get(form);
  if (!judgment) judgments.set(form, (judgment = judgeBy(TRAINED, form, evidenceOf(form))));
  return judgment;
}
