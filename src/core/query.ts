/** What one field is set to. A list sends each of its values, so the empty list is an unticked box. */
export type Setting = string | string[];

/** The fields that differ from the form as it first appears. The empty query is the default form. */
export type Query = Record<string, Setting>;

/** One way to set a select, a group of radio buttons or boxes, or a row of search buttons. */
export interface Choice {
  setting: Setting;
  label: string;
  /** Its wording or empty value suggests no constraint ("All", "-- Select --", an unticked box). A guess. */
  neutral: boolean;
  /** The number of records that the site says this choice matches. */
  count?: number;
}

/** What a field's markup and wording suggest it is for. Only asking the site proves it. */
export type FieldHint =
  | 'keywords'
  | 'sort'
  | 'format'
  | 'operator' // says how another field is compared: "contains", "=", "all words"
  | 'date'
  | 'number'
  | 'era' // of a Japanese year
  | 'year'
  | 'month'
  | 'day';

/** One thing that a query can set. Hidden state, tokens and page size are the source's business, and are not fields. */
export interface Field {
  name: string;
  label: string;
  /** The ways to set it, or null where text is typed. */
  choices: Choice[] | null;
  /** Several choices can be sent at once, as one list. */
  multiple: boolean;
  initial: Setting;
  /** The markup says so. Sites also require fields without saying. */
  required: boolean;
  hint: FieldHint | null;
  /** Which end of a range its wording suggests. */
  bound: 'from' | 'to' | null;
  /** What the markup says of the text it takes: the input's type, placeholder, `min`, `max` and so on. */
  accepts?: { type?: string; placeholder?: string; pattern?: string; min?: string; max?: string; maxLength?: number };
  /** The name of the field that says how this one is compared, where the markup ties one to it. */
  comparedBy?: string;
  /** Choosing here may change other fields, so ask the source for the fields again. */
  leadsOn?: boolean;
  /** Its neutral choice may be only one list among others, as this year's is. Trying these settings shows whether. */
  mayWiden?: string[];
  /**
   * The field takes a map's bounding box: these edges in this order, as numbers with the separator between them. One that
   * `overreaches` is answered for the circle round the box.
   */
  boundingBox?: { edges: ('west' | 'south' | 'east' | 'north')[]; separator: string; overreaches?: boolean };
}

/** A field that stands for some links or tabs, of which one is chosen. */
export function choiceField(name: string, label: string, choices: Choice[], initial: Setting): Field {
  return { name, label, choices, multiple: false, initial, required: false, hint: null, bound: null };
}

/** What a query leaves a field set to. */
export function settingOf(query: Query, field: Field): Setting {
  return Object.hasOwn(query, field.name) ? (query[field.name] ?? '') : field.initial;
}

export function isSameSetting(left: Setting, right: Setting): boolean {
  const textOf = (setting: Setting): string => JSON.stringify([setting].flat().filter(Boolean).sort());
  return left === right || textOf(left) === textOf(right);
}

/** The choices that constrain. */
export function realChoicesOf(field: Field): Choice[] {
  return (field.choices ?? []).filter((choice) => !choice.neutral);
}

/** One text for all queries that mean the same, whatever the order of their keys. */
export function queryKey(query: Query): string {
  return JSON.stringify(Object.entries(query).sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** A query as a person reads it: `court=north, name=Ab`. */
export function describeQuery(query: Query): string {
  const parts = Object.entries(query).map(([name, setting]) => `${name}=${[setting].flat().join('|')}`);
  return parts.join(', ') || 'the default search';
}

/** A setting in the words of its field's choices. One that leaves the field empty is "any". */
export function describeSetting(setting: Setting, field?: Field): string {
  const labelOf = (wanted: Setting): string | undefined =>
    field?.choices?.find((choice) => isSameSetting(choice.setting, wanted))?.label;
  const labels = [setting].flat().map((value) => labelOf(value) || value);
  return labelOf(setting) || labels.filter(Boolean).join(' or ') || 'any';
}

/** A query in the words of the form: `Court: North District, From: 2020-01-01`. */
export function describeSearch(query: Query, fields: Field[]): string {
  const parts = Object.entries(query).map(([name, setting]) => {
    const field = fields.find((each) => each.name === name);
    return `${field?.label.replace(/[\s:*]+$/, '') || name}: ${describeSetting(setting, field)}`;
  });
  return parts.join(', ') || describeQuery({});
}
