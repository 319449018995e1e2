import type { Page } from '../html/page.ts';
import { Plainness, plainnessOf, searchButtonOf } from './buttons.ts';
import { keywordFieldOf } from './fields.ts';
import { type Form, formsOf, inputsOf } from './form.ts';
import { holdsMeansOfChange, isBoundToChange } from './safety.ts';

/** What a form is for, and whether Dredge may send it. */
export interface FormJudgment {
  kind: 'search' | 'login' | 'other';
  /** Sending it with its search button changes nothing. */
  submittable: boolean;
  keywordField: string | null;
  /** Why, in a few words for the user. */
  reason: string;
}

export function judgeForm(form: Form): FormJudgment {
  const button = searchButtonOf(form);
  const saysSearch = button !== null && plainnessOf(button) >= Plainness.shows;
  const isPlain = form.method === 'GET' && !holdsMeansOfChange(form) && (button !== null || form.buttons.length === 0);
  if ((saysSearch || isPlain) && !isBoundToChange(form, button) && inputsOf(form).length > 0) {
    return { kind: 'search', submittable: true, keywordField: keywordFieldOf(form), reason: 'it only searches' };
  }
  const kind = form.controls.some(({ type }) => type === 'password') ? 'login' : 'other';
  return { kind, submittable: false, keywordField: null, reason: 'it may change something' };
}

/** The form that searches the page's database, or null if no form is safe to send. */
export function chooseSearchForm(page: Page): Form | null {
  const safe = formsOf(page).filter((form) => judgeForm(form).submittable);
  return safe.toSorted((left, right) => inputsOf(right).length - inputsOf(left).length)[0] ?? null;
}
