import { DredgeError, Interruption } from '../../../core/errors.ts';
import { type Field, type Query, realChoicesOf } from '../../../core/query.ts';
import { type Control, type Form, fieldsOf, takesTyping } from '../../../forms/index.ts';
import { attributeWords } from '../../../forms/wording.ts';
import { elementsByTag } from '../../../html/document.ts';
import type { Picker } from '../../../recipe/site.ts';
import { noteSite } from '../knowledge.ts';
import type { Client, HttpPage } from './client.ts';
import type { Searcher } from './search.ts';

/** A box that must be filled in from its suggestions keeps the chosen one's id in a blank hidden field beside it. */
function isTypeAhead(control: Control, { controls }: Form, isRequired: boolean): boolean {
  const at = controls.indexOf(control);
  const hasTwin = [controls[at - 1], controls[at + 1]].some((other) => other?.type === 'hidden' && other.value === '');
  const suggests = /combobox|auto ?complete|type ?ahead|suggest|picker/i.test(
    attributeWords(control.element, ['role', 'class']),
  );
  return takesTyping(control) && hasTwin && (isRequired || suggests);
}

/** The fields of a form whose choices only a script can give. A list that follows a filled one may depend on it. */
function unfilledIn(form: Form): Field[] {
  const fields = elementsByTag(form.page, 'script').length > 0 ? fieldsOf(form) : [];
  if (fields.some(({ leadsOn }) => leadsOn)) return [];
  return fields.filter((field, index) => {
    const control = form.controls.find(({ key }) => key === field.name);
    if (control?.type !== 'select')
      return control && field.hint !== 'date' && isTypeAhead(control, form, field.required);
    const mayDepend = fields.slice(0, index).some((other) => realChoicesOf(other).length > 0);
    return realChoicesOf(field).length === 0 && (field.required || !mayDepend);
  });
}

/**
 * Looks in a browser for the choices that a form's HTML lacks, and notes them. False if the form has a list that must
 * be chosen from, and its choices could not be had: it can then be worked only in the browser.
 */
export async function learnPickers(client: Client, start: HttpPage, form: Form): Promise<boolean> {
  const { known, isResumed, onNotice } = client;
  if (isResumed && known.site.isProbed) return true;
  const unfilled = unfilledIn(form);
  let pickers: Picker[] = [];
  if (unfilled.length > 0) {
    const { readPickers } = await import('../browser/pickers.ts');
    onNotice(`Looking in a browser for the choices of ${unfilled.map(({ label }) => label).join(', ')}.`);
    try {
      pickers = await readPickers(
        client,
        start.response,
        unfilled.map(({ name }) => name),
      );
    } catch (error) {
      if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
      onNotice(error.message);
    }
  }
  const labelOf = ({ field }: Picker): string => unfilled.find(({ name }) => name === field)?.label ?? field;
  const partial = pickers.filter(
    ({ field, isAll }) => !isAll && unfilled.some(({ name, required }) => name === field && required),
  );
  noteSite(known, { pickers, inForce: partial.map((picker) => `the choices of ${labelOf(picker)} that were found`) });
  return unfilled.every(
    ({ name, required, choices }) => !(required && choices) || pickers.some(({ field }) => field === name),
  );
}

const settingOf = ({ field }: Picker, { label, sends }: Picker['choices'][number]): string =>
  Object.keys(sends).length === 1
    ? (sends[field] ?? Object.values(sends).join())
    : `${label} (${Object.values(sends).find((value) => value !== label) ?? ''})`;

/** A form's searcher, with the choices that scripts give it. */
export function withPickers(searcher: Searcher, pickers: Picker[] = []): Searcher {
  const sent = (query: Query): Query => {
    const chosen = pickers.map((picker) =>
      picker.choices.find((choice) => settingOf(picker, choice) === [query[picker.field]].flat()[0]),
    );
    return Object.assign({}, query, ...chosen.map((choice) => choice?.sends));
  };
  const filled = (field: Field): Field => {
    const picker = pickers.find((each) => each.field === field.name);
    if (!picker) return field;
    const choices = picker.choices.map((choice) => ({
      setting: settingOf(picker, choice),
      label: choice.label,
      neutral: false,
    }));
    return {
      ...field,
      hint: null,
      bound: null,
      multiple: false,
      initial: '',
      choices: [{ setting: '', label: '(none)', neutral: true }, ...choices],
    };
  };
  return {
    search: (query) => searcher.search(sent(query)),
    fields: async (partial) => (await searcher.fields(sent(partial))).map(filled),
  };
}
