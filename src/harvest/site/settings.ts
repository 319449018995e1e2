import { InputError } from '../../core/errors.ts';
import type { Choice, Field, Query, Setting } from '../../core/query.ts';
import type { Form } from '../../forms/index.ts';

/** A word that no database holds, long enough for any search to take. */
export const NONSENSE = 'zqxjkvw';

/** A message lists this many fields or options. `dredge inspect` shows them all. */
const MAX_LISTED = 12;

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/^ |[ :*]+$/g, '');
}

function listed(names: string[]): string {
  const more = names.length > MAX_LISTED ? `, and ${names.length - MAX_LISTED} more` : '';
  return names.slice(0, MAX_LISTED).join(', ') + more;
}

/** The box that is likeliest to take any word. */
export function keywordBoxOf(fields: Field[]): Field | undefined {
  const boxes = fields.filter(({ choices }) => !choices);
  return boxes.find(({ hint }) => hint === 'keywords') ?? boxes.find(({ hint }) => hint === null);
}

/** The field that the user means by a name or label, or null if there is none. Throws if several have that label. */
export function fieldNamed(fields: Field[], name: string): Field | null {
  const exact = fields.find((field) => field.name === name);
  if (exact) return exact;
  const near = fields.filter((field) => [field.name, field.label].some((text) => plain(text) === plain(name)));
  if (near.length <= 1) return near[0] ?? null;
  throw new InputError(`Several fields are called "${name}". Name one of them: ${listed(near.map((f) => f.name))}.`);
}

/** The option that the user means by a value or label. */
export function findChoice(choices: Choice[], typed: string): Choice | undefined {
  return (
    choices.find(({ setting }) => [setting].flat().join() === typed) ??
    choices.find((candidate) => plain(candidate.label) === plain(typed)) ??
    choices.find(({ setting }) => plain([setting].flat().join()) === plain(typed))
  );
}

function choiceNamed({ name, label }: Field, choices: Choice[], typed: string): Choice {
  const choice = findChoice(choices, typed);
  if (choice) return choice;
  const options = choices.map(({ setting, label }) =>
    label === setting ? label : `${String(setting)} (${label})`.trim(),
  );
  throw new InputError(`"${typed}" is no option of ${label || name}. Give one of: ${listed(options)}.`);
}

/** A setting as the form sends it, from values or labels as the user typed them. */
function resolveSetting(field: Field, typed: Setting): Setting {
  const { choices, multiple, name } = field;
  const values = [typed].flat();
  if (values.length > 1 && !multiple)
    throw new InputError(`The field ${name} takes one value. Give --set once for it.`);
  if (!choices) return values[0] ?? '';
  const settings = values.map((value) => choiceNamed(field, choices, value).setting);
  return multiple ? settings.flat() : (settings[0] ?? []);
}

export function describeFields(fields: Field[]): string {
  return listed(fields.map(({ name, label }) => (label && plain(label) !== plain(name) ? `${name} (${label})` : name)));
}

/** The error for a pinned name that no field has. */
function unknownField(fields: Field[], name: string): InputError {
  if (fields.length === 0) return new InputError(`The page has no search fields, so leave out --set ${name}.`);
  return new InputError(`The form has no field "${name}". Give one of: ${describeFields(fields)}.`);
}

/** The user's settings by field name and option value. Throws `InputError` at one that the fields cannot take. */
export function resolveSettings(given: Query, fields: Field[]): Query {
  const settings = Object.entries(given).map(([name, typed]) => {
    const field = fieldNamed(fields, name);
    if (!field) throw unknownField(fields, name);
    return [field.name, resolveSetting(field, typed)];
  });
  return Object.fromEntries(settings);
}

/** The user's settings, parted by who applies them. */
export interface PartedSettings {
  /** Those of fields, which the planner puts in every query. */
  fields: Query;
  /** Those of hidden state, buttons and the page size, which are added to every search. */
  others: Query;
}

/** Resolves the user's settings one at a time, since each choice may bring up the field or option of the next. */
export async function resolvePins(
  typed: Query,
  fieldsAfter: (partial: Query) => Promise<Field[]>,
  form: Form | null,
): Promise<PartedSettings> {
  const fields: [string, Setting][] = [];
  const waiting = new Map(Object.entries(typed));
  let open: Field[] = [];
  while (waiting.size > 0) {
    open = await fieldsAfter(Object.fromEntries(fields));
    const named = [...waiting].flatMap(([name, setting]) => {
      const field = fieldNamed(open, name);
      return field ? [{ name, setting, field }] : [];
    });
    // A select depends on those above it.
    const [next] = named.toSorted((left, right) => open.indexOf(left.field) - open.indexOf(right.field));
    if (!next) break;
    fields.push([next.field.name, resolveSetting(next.field, next.setting)]);
    waiting.delete(next.name);
  }
  const unknown = [...waiting.keys()].find((name) => !form?.controls.some(({ key }) => key === name));
  if (unknown !== undefined) throw unknownField(open, unknown);
  return { fields: Object.fromEntries(fields), others: Object.fromEntries(waiting) };
}
