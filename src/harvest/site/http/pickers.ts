import { DredgeError, Interruption } from '../../../core/errors.ts';
import { type Field, type Query, realChoicesOf } from '../../../core/query.ts';
import { type Control, type Form, fieldsOf, takesTyping } from '../../../forms/index.ts';
import { attributeWords } from '../../../forms/wording.ts';
import { elementsByTag } from '../../../html/document.ts';
import type { Picker } from '../../../recipe/site.ts';
import { unseenAmong } from '../../../results/leads/likeness.ts';
import { noteSite } from '../knowledge.ts';
import type { Client, HttpPage } from './client.ts';
import { findsByChoices, type Probing, tryOut } from './probe.ts';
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

/** A form's fields, unless no script can fill them: the page has none, or posts its choices back. */
function scriptedFieldsOf(form: Form): Field[] {
  const fields = elementsByTag(form.page, 'script').length > 0 ? fieldsOf(form) : [];
  return fields.some(({ leadsOn }) => leadsOn) ? [] : fields;
}

/** The fields of a form whose choices only a script can give. A list that follows a filled one may depend on it. */
function unfilledIn(form: Form): Field[] {
  const fields = scriptedFieldsOf(form);
  return fields.filter((field, index) => {
    const control = form.controls.find(({ key }) => key === field.name);
    if (control?.type !== 'select')
      return control && field.hint !== 'date' && isTypeAhead(control, form, field.required);
    const mayDepend = fields.slice(0, index).some((other) => realChoicesOf(other).length > 0);
    return realChoicesOf(field).length === 0 && (field.required || !mayDepend);
  });
}

/** What a look in the browser shows. Null, with a notice, if there is no browser or it fails. */
async function lookFor<Seen>({ onNotice }: Client, labels: string[], look: () => Promise<Seen>): Promise<Seen | null> {
  onNotice(`Looking in a browser for the choices of ${labels.join(', ')}.`);
  try {
    return await look();
  } catch (error) {
    if (error instanceof Interruption || !(error instanceof DredgeError)) throw error;
    onNotice(error.message);
    return null;
  }
}

/**
 * Looks in a browser for the choices that a form's HTML lacks, and notes them. False if the form has a list that must
 * be chosen from, and its choices could not be had: it can then be worked only in the browser.
 */
export async function learnPickers(client: Client, start: HttpPage, form: Form): Promise<boolean> {
  const { known, isResumed } = client;
  if (isResumed && known.site.isProbed) return true;
  const unfilled = unfilledIn(form);
  const [names, labels] = [unfilled.map(({ name }) => name), unfilled.map(({ label }) => label)];
  const read = async (): Promise<Picker[]> =>
    (await import('../browser/pickers.ts')).readPickers(client, start.response, names);
  const pickers = (unfilled.length > 0 && (await lookFor(client, labels, read))) || [];
  const labelOf = ({ field }: Picker): string => unfilled.find(({ name }) => name === field)?.label ?? field;
  const partial = pickers.filter(
    ({ field, isAll }) => !isAll && unfilled.some(({ name, required }) => name === field && required),
  );
  noteSite(known, { pickers, inForce: partial.map((picker) => `the choices of ${labelOf(picker)} that were found`) });
  return unfilled.every(
    ({ name, required, choices }) => !(required && choices) || pickers.some(({ field }) => field === name),
  );
}

/** The selects that are empty or switched off, where no plain search shows a record. */
async function emptyListsIn(form: Form, site: Probing): Promise<Control[]> {
  const isEmpty = ({ key, type, disabled }: Control): boolean =>
    type === 'select' &&
    !Object.hasOwn(site.query, key) &&
    ((disabled && key !== '') || site.fields.some((field) => field.name === key && realChoicesOf(field).length === 0));
  const empty = form.controls.filter(isEmpty);
  return empty.length === 0 || (await findsByChoices(site)) ? [] : empty;
}

/** The select after a preselected one, if its choices show nothing new with another choice there: they may be that one's own. */
async function staleListsIn(form: Form, site: Probing, listed: HttpPage | null): Promise<Control[]> {
  const selectOf = ({ name }: Field): Control[] =>
    form.controls.filter(({ key, type }) => key === name && type === 'select');
  const isOpen = (field: Field): boolean =>
    field.hint === null && !field.multiple && !Object.hasOwn(site.query, field.name) && selectOf(field).length > 0;
  const isSet = (field: Field): boolean => realChoicesOf(field).some(({ setting }) => setting === field.initial);
  for (const [index, field] of site.fields.entries()) {
    const next = site.fields[index + 1];
    if (!next || !isOpen(field) || !isOpen(next) || !isSet(field) || (listed && !isSet(next))) continue;
    const other = realChoicesOf(field).find(({ setting }) => setting !== field.initial);
    const kept = isSet(next) ? next.initial : realChoicesOf(next)[0]?.setting;
    if (!other || kept === undefined) continue;
    const found = await tryOut(site, { [field.name]: other.setting, [next.name]: kept });
    const rows = found?.verdict.kind === 'results' ? found.rows.sightings : [];
    if (unseenAmong(rows, [listed?.rows.sightings ?? []]).length === 0) return selectOf(next);
  }
  return [];
}

/**
 * Whether a form can be worked only in a browser, because a script fills one list that searches need when another is
 * chosen from. `listed` is the default search's page, if that showed records.
 */
export async function hasChainedLists(
  client: Client,
  start: HttpPage,
  form: Form,
  site: Probing,
  listed: HttpPage | null,
): Promise<boolean> {
  if (scriptedFieldsOf(form).length === 0) return false;
  const empty = listed ? [] : await emptyListsIn(form, site);
  const lists = empty.length > 0 ? empty : await staleListsIn(form, site, listed);
  if (lists.length === 0) return false;
  const fills = async (): Promise<boolean> =>
    (await import('../browser/pickers.ts')).fillsOnChoice(client, start.response, lists);
  const labels = lists.map(({ key, label }) => label || key);
  const isChained = await lookFor(client, labels, fills);
  if (isChained) noteSite(client.known, { hasChainedLists: true });
  if (isChained === null) {
    const unchecked = labels.map((label) => `the choices of ${label} that the page comes with`);
    noteSite(client.known, { inForce: [...(client.known.site.inForce ?? []), ...unchecked] });
  }
  return isChained === true;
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
