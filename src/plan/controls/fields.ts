import type { Role } from '../../core/controls.ts';
import {
  type Choice,
  type Field,
  isSameSetting,
  type Query,
  realChoicesOf,
  type Setting,
  settingOf,
} from '../../core/query.ts';
import { IDENTIFIER_LABEL } from '../../core/words/fields.ts';
import { containing } from '../../core/words/match.ts';
import type { Plan } from '../state.ts';
import { isRangeEnd, rangesOf } from './ranges.ts';

const namesIdentifier = containing(IDENTIFIER_LABEL);

/** Labels and column names are compared by this many letters of each word, so that "Filed" meets "filing". */
const STEM_LENGTH = 3;
/** A form offers no more kinds of search than this. */
const MOST_MODES = 6;

/** Whether a field is one box to tick, or several. A tick may widen a search as well as narrow it. */
export function isTickBox(field: Field): boolean {
  const hasBlank = field.choices?.some((choice) => Array.isArray(choice.setting) && choice.setting.length === 0);
  return field.multiple || (hasBlank === true && field.choices?.length === 2);
}

/** The two extremes of a field of boxes: none ticked, and all. */
export function tickExtremesOf(field: Field): Setting[] {
  if (field.multiple) return [[], realChoicesOf(field).flatMap((choice) => choice.setting)];
  // The neutral choice of "Include archived" is the tick.
  return [[], field.choices?.find(({ setting }) => setting.length > 0)?.setting ?? []];
}

export function neutralChoiceOf(field: Field): Choice | undefined {
  const neutral = (field.choices ?? []).filter((choice) => choice.neutral);
  return neutral.find((choice) => isSameSetting(choice.setting, field.initial)) ?? neutral[0];
}

/** What a field with choices does: what the site has shown, or else what its markup suggests. */
export function roleOf(plan: Plan, field: Field): Role {
  const learned = plan.controls.roles.get(field.name);
  if (learned) return learned;
  // Another format would show the same records as other rows, so it is never tried.
  if (field.hint === 'operator' || field.hint === 'format') return 'inert';
  if (field.hint === 'sort') return 'order';
  if (neutralChoiceOf(field)) return 'filter';
  return (field.choices?.length ?? 0) > 1 ? 'partition' : 'inert';
}

/** The fields with choices, other than the ends of ranges. */
export function choiceFieldsOf(fields: Field[]): Field[] {
  const ranges = rangesOf(fields);
  return fields.filter((field) => realChoicesOf(field).length > 0 && !isRangeEnd(ranges, field));
}

export function fieldsWithRole(plan: Plan, fields: Field[], role: Role): Field[] {
  return choiceFieldsOf(fields).filter((field) => roleOf(plan, field) === role);
}

/** The settings of a field that differ from the one that a query has. */
export function otherSettingsOf(field: Field, query: Query): Setting[] {
  const current = settingOf(query, field);
  const isSingleBox = isTickBox(field) && !field.multiple;
  const choices = isSingleBox ? (field.choices ?? []) : realChoicesOf(field);
  return choices.map((choice) => choice.setting).filter((setting) => !isSameSetting(setting, current));
}

/** The boxes that take free text, the likeliest keyword box first. */
export function textBoxesOf(fields: Field[]): Field[] {
  const ranges = rangesOf(fields);
  // A box that comes filled in with a number sets an option, such as the length of the text shown.
  const isOption = (field: Field): boolean =>
    field.hint === 'format' || field.boundingBox !== undefined || (field.hint === 'number' && field.initial !== '');
  const boxes = fields.filter((field) => !field.choices && !isRangeEnd(ranges, field) && !isOption(field));
  // A box for a record's number seldom takes anything but a whole one.
  const rank = ({ hint, label }: Field): number =>
    hint === 'keywords' ? 0 : hint === null ? 1 + Number(namesIdentifier.test(label)) : 3;
  return boxes.sort((left, right) => rank(left) - rank(right));
}

/** The boxes that words may be typed in: none that takes a number or a date. */
export function wordBoxesOf(fields: Field[]): Field[] {
  return textBoxesOf(fields).filter(({ hint }) => hint === null || hint === 'keywords');
}

/** The select that says how a box is compared: the one that the markup ties to it, or else a free one beside it. */
export function operatorOf(fields: Field[], box: Field): Field | undefined {
  const place = fields.findIndex((field) => field.name === box.name);
  const isFree = ({ name, hint, choices }: Field): boolean =>
    hint === 'operator' && choices !== null && !fields.some(({ comparedBy }) => comparedBy === name);
  const beside = [fields[place + 1], fields[place - 1]].find((field) => field && isFree(field));
  return fields.find(({ name }) => name === box.comparedBy) ?? beside;
}

/** The fields of some role that could be saying which other field is read: they have few choices, and no hint. */
export function modeFieldsOf(plan: Plan, role: Role): Field[] {
  return fieldsWithRole(plan, plan.fields, role).filter(
    (field) => !field.hint && !isTickBox(field) && realChoicesOf(field).length <= MOST_MODES,
  );
}

/** The fields that may change how others are read: operators, and those of few choices that always constrain. */
export function switchFieldsOf(plan: Plan): Field[] {
  const operators = choiceFieldsOf(plan.fields).filter(({ hint }) => hint === 'operator');
  return [...operators, ...modeFieldsOf(plan, 'partition'), ...modeFieldsOf(plan, 'mode')];
}

/** The fields that may say how a box is matched: its own operator, or else any that may, and a box that comes ticked. */
export function matchFieldsOf(plan: Plan, box: Field): Field[] {
  const operator = operatorOf(plan.fields, box);
  const ticked = choiceFieldsOf(plan.fields).filter(
    (field) => isTickBox(field) && !field.multiple && field.initial.length > 0,
  );
  return operator ? [operator] : [...new Set([...switchFieldsOf(plan), ...ticked])];
}

/** The other settings of the fields that changed nothing when tried alone. One may make the site read another field. */
export function modesOf(plan: Plan): Query[] {
  return modeFieldsOf(plan, 'order')
    .filter(({ name }) => plan.unchanging.has(name))
    .flatMap((field) => otherSettingsOf(field, plan.base).map((setting) => ({ [field.name]: setting })))
    .slice(0, MOST_MODES);
}

/** How many words a control's name and label share with a column's name. */
export function labelLikeness(label: string, column: string): number {
  const stemsOf = (text: string): string[] =>
    (text.match(/\p{Lu}?\p{Ll}+|\p{L}+/gu) ?? []).map((word) => word.toLowerCase().slice(0, STEM_LENGTH));
  const stems = new Set(stemsOf(label));
  return stemsOf(column).filter((stem) => stems.has(stem)).length;
}
