import { type Field, isSameSetting } from '../../../core/query.ts';
import * as forms from '../../../forms/index.ts';
import { isHidden } from '../../../html/text.ts';
import { closest, extentOf } from '../../../html/tree.ts';
import { isInCookieBanner } from '../consent.ts';
import type { HttpPage } from './client.ts';

/** The label of the choice that a field starts on, if that narrows a list. A small number is a page or a page size. */
function presetOf(field: Field): string | null {
  const choice = field.choices?.find(({ setting }) => isSameSetting(setting, field.initial));
  if (!forms.isFilter(field) || !choice || choice.neutral || /^\d{0,3}$/.test(choice.label)) return null;
  return choice.setting.length === 0 || choice.label === field.label ? field.label : `${field.label}: ${choice.label}`;
}

/** The presets of the forms above a page's list that Dredge does not send. For all that it knows, they narrow the list. */
export function presetsAboveList({ page, rows }: HttpPage): string[] {
  const mayFilter = (form: forms.Form): boolean => {
    const { element, controls } = form;
    const { kind, submittable } = forms.judgeForm(form);
    const isMessage = controls.some(({ type }) => type === 'email' || type === 'textarea');
    const isElsewhere = forms.isInSiteFrame(element) || isInCookieBanner(element) || closest(element, isHidden);
    const isAbove = (extentOf(element)?.start ?? 0) < (rows.sightings[0]?.start ?? 0);
    return !submittable && kind !== 'login' && !isMessage && !isElsewhere && isAbove;
  };
  return forms
    .formsOf(page)
    .filter(mayFilter)
    .flatMap((form) => forms.fieldsOf(form).flatMap((field) => presetOf(field) ?? []));
}
