import type { Choice, Field, Setting } from '../core/query.ts';
import { attribute } from '../html/tree.ts';
import { buttonRowOf, searchButtonOf } from './buttons.ts';
import { destroys, isChangingParameter } from './commands.ts';
import { type Control, hasAttribute, takesTyping, type Option } from './control.ts';
import { controlIndexOf } from './control-index.ts';
import { initialValuesOf } from './entry-list.ts';
import type { Form } from './form.ts';
import { type Group, groupsOf } from './groups.ts';
import { hintsOf, isNeutral, isWordedNeutrally, keywordEvidenceOf, widens } from './hints.ts';
import { textAfter } from './labels.ts';
import { largestPageSizeOf } from './page-size.ts';
import { pairOperators, pairRanges } from './pairs.ts';
import { postsBack } from './postback.ts';
import { searchInputsOf } from './scope.ts';
import { ownWordsOf, nameAsWords } from './wording.ts';

/** A date's format as it is written after a box, which serves as a placeholder does: `DD-MON-YYYY`, `tt.mm.jjjj`. */
const DATE_PATTERN = /(\p{L})\1{1,3}([-/. ])\p{L}{2,3}\2(\p{L})\3{1,3}/u;

const BLANK: Choice = { setting: [], label: '(none)', neutral: true };

function choicesAmong(options: Option[]): Choice[] {
  return options.map((option, index) => ({
    setting: option.value,
    label: option.label || option.value,
    neutral: isNeutral(option, index, options),
  }));
}

function choicesOf(form: Form, { first, controls, options, multiple }: Group): Choice[] | null {
  if (!options) return null;
  if (first.type === 'checkbox' && !multiple) {
    const isWidening = widens(first.label);
    return [
      { ...BLANK, neutral: !isWidening },
      { setting: first.value, label: first.label || first.value, neutral: isWidening },
    ];
  }
  // In an address, `action=delete` picks the deletions out of a log. Posted, it deletes.
  const isDeed = ({ value }: Option): boolean =>
    form.method === 'POST' && destroys.test(nameAsWords(value)) && isChangingParameter(first.name, value);
  const choices = choicesAmong(options.filter((option) => !isDeed(option)));
  // Boxes and lists can be left blank. So can radio buttons, until one is pressed.
  const canBeBlank = multiple || controls.every((control) => initialValuesOf(control).length === 0);
  return canBeBlank ? [BLANK, ...choices] : choices;
}

function initialOf({ controls, options, multiple }: Group): Setting {
  const values = controls.flatMap(initialValuesOf);
  return multiple ? values : (values[0] ?? (options ? [] : ''));
}

function acceptsOf({ page }: Form, { type, element }: Control): Field['accepts'] {
  const [pattern] = DATE_PATTERN.exec(textAfter(controlIndexOf(page), element)) ?? [];
  const accepts: Field['accepts'] = { type, ...(pattern && { placeholder: pattern }) };
  for (const name of ['placeholder', 'pattern', 'min', 'max'] as const) {
    const value = attribute(element, name);
    if (value) accepts[name] = value;
  }
  const maxLength = Number(attribute(element, 'maxlength'));
  if (maxLength > 0) accepts.maxLength = maxLength;
  return accepts;
}

/** The choices to try for more records, where nothing but an empty value says that a select starts with no constraint. */
function doubtsOf({ label, options }: Group): string[] {
  const all = options ?? [];
  const blank = all.find(({ value }) => value === '');
  const isPrompt = !blank || blank.label === '' || blank.label.toLowerCase().includes(label.toLowerCase() || '\0');
  if (isPrompt || isWordedNeutrally(blank, all.indexOf(blank), all)) return [];
  const others = all.filter((option) => option !== blank);
  // Periods and reaches are listed in order, so the widest is at an end.
  const likeliest = [others.find((option) => isNeutral(option, all.indexOf(option), all)), others.at(-1), others[0]];
  return [...new Set(likeliest.flatMap((option) => option?.value ?? []))];
}

function fieldOf(form: Form, group: Group): Field {
  const { first, controls, options } = group;
  const prompt = options?.[0]?.value === '' ? options[0].label : '';
  const field: Field = {
    name: first.key,
    label: group.label || prompt || ownWordsOf(first.name),
    choices: choicesOf(form, group),
    multiple: group.multiple,
    initial: initialOf(group),
    required: controls.some(
      ({ element }) => hasAttribute(element, 'required') || attribute(element, 'aria-required') === 'true',
    ),
    ...hintsOf(group),
  };
  const doubts = group.multiple || field.hint ? [] : doubtsOf(group);
  if (doubts.length > 0) field.mayWiden = doubts;
  if (!options) field.accepts = acceptsOf(form, first);
  // ASP.NET leaves the handler off the radio button that is already chosen, so any of the first two will do.
  else if (controls.slice(0, 2).some((control) => postsBack(form, control))) field.leadsOn = true;
  return field;
}

function buttonFieldsOf(form: Form): Field[] {
  const row = buttonRowOf(form);
  const [first] = row;
  if (!first) return [];
  const options = row.map(({ value, label }) => ({ value, label, selected: false, disabled: false }));
  const choices = choicesAmong(options);
  const initial = searchButtonOf(form)?.value ?? first.value;
  return [
    {
      name: first.name,
      label: ownWordsOf(first.name),
      choices,
      multiple: false,
      initial,
      required: false,
      hint: null,
      bound: null,
    },
  ];
}

/** The groups that a query can set: no page size, nothing disabled, nothing of a login or of listed records. */
function searchGroupsOf(form: Form): Group[] {
  const inputs = searchInputsOf(form);
  return groupsOf(form)
    .filter(({ controls }) => controls.some((control) => inputs.has(control) && !control.disabled))
    .filter((group) => largestPageSizeOf(form, group) === null);
}

/** What a query can set in a form. Hidden state and the page size are left out. */
export function fieldsOf(form: Form): Field[] {
  const fields = searchGroupsOf(form).map((group) => fieldOf(form, group));
  pairOperators(fields);
  pairRanges(fields);
  return [...fields, ...buttonFieldsOf(form)];
}

/** Whether a field picks records, as opposed to sorting them, drawing them or saying how another field compares. */
export function isFilter({ hint }: Field): boolean {
  return hint !== 'sort' && hint !== 'format' && hint !== 'operator';
}

/** The name of the box that is likeliest to take keywords, or null if the form has no box for words. */
export function keywordFieldOf(form: Form): string | null {
  const boxes = searchGroupsOf(form)
    .filter((group) => takesTyping(group.first) && ['keywords', null].includes(hintsOf(group).hint))
    .map(({ first }) => ({ name: first.key, evidence: keywordEvidenceOf(first) }));
  return boxes.toSorted((left, right) => right.evidence - left.evidence)[0]?.name ?? null;
}
