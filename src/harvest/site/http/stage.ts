import type { Field, Query, Setting } from '../../../core/query.ts';
import { actionOf, chooseSearchForm, type Form, fieldsOf, formsOf, pageSizeOf } from '../../../forms/index.ts';
import type { Page } from '../../../html/page.ts';
import { agreementIn } from './consent.ts';
import { isSiteBox } from './site-box.ts';

/** A form as it stands at one step of a search. */
export interface Stage {
  form: Form;
  fields: Field[];
  /** The boxes that accept the site's terms. They are no fields, since only the user may tick them. */
  agreement: Query;
  pageSize: Query;
}

export function stageOf(form: Form): Stage {
  const agreement = agreementIn(form);
  const fields = fieldsOf(form).filter(({ name }) => !Object.hasOwn(agreement, name));
  return { form, fields, agreement, pageSize: pageSizeOf(form) };
}

function sameSetting(left: Setting, right: Setting): boolean {
  const [one, other] = [left, right].map((setting) => [setting].flat().toSorted().join('\n'));
  return one === other;
}

/** Whether a query sets a field to something else than it starts with. */
export function changes(query: Query, { name, initial }: Field): boolean {
  return Object.hasOwn(query, name) && !sameSetting(query[name] ?? '', initial);
}

/** The part of a query that a form has controls for. */
export function settingsFor({ controls }: Form, query: Query): Query {
  return Object.fromEntries(Object.entries(query).filter(([name]) => controls.some(({ key }) => key === name)));
}

function shownKeys(form: Form): string[] {
  return form.controls.filter(({ key, type }) => key && type !== 'hidden').map(({ key }) => key);
}

/** The form on another page that is this one drawn again. */
export function counterpartOf(form: Form, page: Page): Form | null {
  const keys = new Set(shownKeys(form));
  const merit = (other: Form): number => {
    const shared = shownKeys(other).filter((key) => keys.has(key)).length;
    return shared === 0
      ? 0
      : 2 * shared + Number(actionOf(other) === actionOf(form)) + Number(other.index === form.index) / 2;
  };
  const [best] = formsOf(page).toSorted((left, right) => merit(right) - merit(left));
  return best && merit(best) > 0 ? best : null;
}

/** Whether a page draws the form filled in as it was sent, which shows that the site took the query in. */
export function echoes(page: Page, { form, fields }: Stage, query: Query): boolean {
  const drawn = counterpartOf(form, page);
  const sent = new Set(fields.filter((field) => changes(query, field)).map(({ name }) => name));
  return drawn !== null && fieldsOf(drawn).some((field) => sent.has(field.name) && !changes(query, field));
}

/** Whether two stages offer the same fields and choices. */
export function offerTheSame(left: Stage, right: Stage): boolean {
  const [one, other] = [left, right].map(({ fields }) =>
    JSON.stringify(fields.map(({ name, choices }) => [name, choices?.map(({ setting }) => setting)])),
  );
  return one === other;
}

/** The further form that a page asks to have filled in, or null if it only draws earlier ones again. */
export function nextStageOn(page: Page, previous: Stage): Stage | null {
  const form = chooseSearchForm(page);
  if (!form || isSiteBox(form)) return null;
  const stage = stageOf(form);
  const earlier = new Set(formsOf(previous.form.page).flatMap(shownKeys));
  const asksMore = stage.fields.some(({ name, hint }) => !earlier.has(name) && hint !== 'sort' && hint !== 'format');
  // A search box that is drawn again among more fields is an offer to refine the search.
  const refines = stage.fields.some(
    ({ name, hint }) => hint === 'keywords' && previous.fields.some((field) => field.name === name),
  );
  return asksMore && !refines ? stage : null;
}
