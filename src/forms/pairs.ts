import { best } from '../core/collections.ts';
import type { Choice, Field } from '../core/query.ts';
import { BETWEEN } from '../core/words/fields.ts';
import { containing } from '../core/words/match.ts';
import { AT_LEAST, AT_MOST } from '../core/words/operators.ts';
import { nameAsWords } from './wording.ts';

const saysBetween = containing(BETWEEN);

/** What stands between the two ends of a range when no word does. */
const RANGE_MARK = /^[-–—~〜～]$/;
const EQUALITY = /^(?:!?=|<>|≠|n?eq|)$/i;

function areEnds(low: Field, high: Field): boolean {
  if ((low.choices === null) !== (high.choices === null) || low.bound === 'to' || high.bound === 'from') return false;
  if (
    ['keywords', 'operator', 'sort', 'format'].includes(low.hint ?? '') ||
    (low.hint && high.hint && low.hint !== high.hint)
  )
    return false;
  const areNumbered = low.hint !== null && low.name.endsWith('1') && high.name === low.name.replace(/1$/, '2');
  const isBetween = saysBetween.test(low.label) && /^(?:\p{L}{1,3}|&)$/u.test(high.label);
  return high.bound === 'to' || isBetween || RANGE_MARK.test(high.label) || areNumbered;
}

/** A date in several parts that is followed by the same parts again is a range, whatever stands between them. */
function pairSplitDates(fields: Field[]): void {
  const partsOf = (date: Field[]): string => date.map(({ hint }) => hint).join(' ');
  for (let start = 0; start < fields.length; start++) {
    for (const size of [4, 3, 2]) {
      const [low, high] = [fields.slice(start, start + size), fields.slice(start + size, start + 2 * size)];
      const isDate = /^(?:(?:era )?year month(?: day)?|(?:day month|month day|month) year)$/.test(partsOf(low));
      if (!isDate || partsOf(low) !== partsOf(high) || low.some(({ bound }) => bound === 'to')) continue;
      for (const part of low) part.bound = 'from';
      for (const part of high) part.bound = 'to';
    }
  }
}

/** Completes the ranges of which only one end is worded, as in "Filed [ ] to [ ]". */
export function pairRanges(fields: Field[]): void {
  pairSplitDates(fields);
  for (const [index, high] of fields.entries()) {
    const low = fields[index - 1];
    if (!low || !areEnds(low, high)) continue;
    low.bound = 'from';
    high.bound = 'to';
    low.hint = high.hint = low.hint ?? high.hint;
  }
}

/** The words of a name that say which row of a form it is in: `size` of `op[size]`, and `2` of `value2`. */
function stemsOf({ name }: Field): string[] {
  return nameAsWords(name)
    .toLowerCase()
    .split(' ')
    .filter((word) => !/^(?:op|operator|v|val|values?|of)$/.test(word));
}

function likeness(left: Field, right: Field): number {
  const [own, other] = [stemsOf(left), stemsOf(right)];
  return other.filter((stem) => own.includes(stem)).length / Math.max(own.length, other.length, 1);
}

const offers = (choice: Choice, kind: { test(text: string): boolean }): boolean =>
  kind.test(choice.label) || kind.test(String(choice.setting));

/** Whether a menu offers "more than" and "less than", and nothing that is done to words, such as "contains". */
function comparesSizes(choices: Choice[]): boolean {
  const kinds = [AT_LEAST, AT_MOST];
  return (
    kinds.every((kind) => choices.some((choice) => offers(choice, kind))) &&
    choices.every((choice) => [...kinds, EQUALITY].some((kind) => offers(choice, kind)))
  );
}

/** Ties each menu of comparisons to the field beside it: the one with the more similar name, or the only free one. */
export function pairOperators(fields: Field[]): void {
  for (const [index, operator] of fields.entries()) {
    const { hint, choices, name } = operator;
    // The menu of columns and the "and" that joins two rows are operators too, and compare nothing.
    const isJoin = choices?.every((choice) => offers(choice, /^(?:and|or|(?:and )?not|)$/i));
    if (hint !== 'operator' || !choices || isJoin || /\bcol(?:umn)?\b/i.test(nameAsWords(name))) continue;
    const isFree = (field: Field): boolean =>
      !field.comparedBy &&
      field.hint !== 'operator' &&
      (field.choices ? likeness(operator, field) === 1 : field.hint !== 'format');
    const neighbours = [fields[index + 1], fields[index - 1]].filter((field) => field !== undefined).filter(isFree);
    const [next = 0, previous] = neighbours.map((field) => likeness(operator, field));
    const value = next === previous ? undefined : best(neighbours, (field) => likeness(operator, field));
    if (!value) continue;
    value.comparedBy = name;
    if (!value.choices && comparesSizes(choices)) value.hint ??= 'number';
  }
}
