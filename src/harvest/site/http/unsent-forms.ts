import { type Field, isSameSetting } from '../../../core/query.ts';
import * as forms from '../../../forms/index.ts';
import { isHidden } from '../../../html/text.ts';
import { closest, extentOf } from '../../../html/tree.ts';
import { isAside } from '../../../results/markup.ts';
import { isInCookieBanner } from '../consent.ts';
import type { HttpPage } from './client.ts';

/** The setting that a field starts with, if that narrows a list. A small number is a page or a page size. */
function presetOf(field: Field): string | null {
  // A box may come filled in too, as a range of dates does. Words in it are more likely a prompt.
  if (!field.choices)
    return forms.isFilter(field) && /\d{4}/.test(String(field.initial))
      ? `${field.label}: ${String(field.initial)}`
      : null;
  const choice = field.choices.find(({ setting }) => isSameSetting(setting, field.initial));
  if (!forms.isFilter(field) || !choice || choice.neutral || /^\d{0,3}$/.test(choice.label)) return null;
  return choice.setting.length === 0 || choice.label === field.label ? field.label : `${field.label}: ${choice.label}`;
}

/** The forms of a page's own that Dredge does not send and that may yet be its search. */
function unsentFiltersOn({ page, rows, verdict }: HttpPage): forms.Form[] {
  const listStart = verdict.kind === 'results' ? (rows.sightings[0]?.start ?? 0) : Infinity;
  return forms.formsOf(page).filter((form) => {
    const { element, controls } = form;
    const { kind, submittable } = forms.judgeForm(form);
    const isMessage = controls.some(({ type }) => type === 'email' || type === 'textarea');
    const isElsewhere = forms.isInSiteFrame(element) || isInCookieBanner(element) || closest(element, isHidden);
    const isAbove = (extentOf(element)?.start ?? 0) < listStart;
    // Below a list, a lone field more likely asks what the reader thinks of the page.
    const isBeside =
      isAbove || (forms.fieldsOf(form).filter(forms.isFilter).length > 1 && !isAside(element, { page, list: null }));
    return !submittable && kind !== 'login' && !isMessage && !isElsewhere && isBeside;
  });
}

/** The presets of those forms. For all that Dredge knows, they narrow the list. */
export function unsentPresetsOn(start: HttpPage): string[] {
  return unsentFiltersOn(start).flatMap((form) => forms.fieldsOf(form).flatMap((field) => presetOf(field) ?? []));
}

/** Whether the page's main part has a form that may well be the search that the user means, and needs the user's word. */
export function hasUndecidedSearch(start: HttpPage): boolean {
  return unsentFiltersOn(start).some(
    (form) =>
      forms.judgeForm(form).undecided &&
      forms.actionOf(form) !== null &&
      forms.fieldsOf(form).some(forms.isFilter) &&
      !isAside(form.element, { page: start.page, list: null }),
  );
}
