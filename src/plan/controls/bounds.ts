import type { Scale } from '../../core/controls.ts';
import { InputError } from '../../core/errors.ts';
import type { Field } from '../../core/query.ts';
import { parseDate, parseNumber } from '../../core/values/index.ts';
import type { PlanOptions } from '../contract.ts';
import { type RangeFields, rangesOf } from './ranges.ts';
import { positionOfYear, positionOfNumber } from './scales.ts';

/** The user's limits on one range, as typed. */
export type Bound = PlanOptions['bounds'][number];

function readsBothWays(text: string): boolean {
  const readings = [parseDate(text, 'day-first'), parseDate(text, 'month-first')];
  return readings.every(Boolean) && readings[0]?.iso !== readings[1]?.iso;
}

function isReadable(text: string): boolean {
  return parseNumber(text) !== null || (parseDate(text) !== null && !readsBothWays(text));
}

function orderedValueOf(text: string): number {
  return parseNumber(text) ?? Date.parse(parseDate(text)?.iso ?? '');
}

function checkBound({ field, min, max }: Bound): void {
  for (const text of [min, max]) {
    if (text === null || isReadable(text)) continue;
    const problem = readsBothWays(text) ? 'could be day first or month first' : 'is neither a number nor a date';
    throw new InputError(`The limit "${text}" on ${field} ${problem}. Write a number, or a date as 2024-03-31.`);
  }
  const areAlike = min !== null && max !== null && (parseNumber(min) === null) === (parseNumber(max) === null);
  if (areAlike && orderedValueOf(min) > orderedValueOf(max)) {
    throw new InputError(`The limits on ${field} are the wrong way round: ${min} comes after ${max}.`);
  }
}

function isNamed(range: RangeFields, name: string): boolean {
  const names = [...range.from, ...range.to].flatMap((field) => [field.name, field.label]);
  return [range.label, ...names].some((each) => each.toLowerCase() === name.toLowerCase());
}

/** The one range that a name means: a field's whole name or label, or else a part of only one range's. */
function rangeNamed(ranges: RangeFields[], name: string): RangeFields | undefined {
  const mentioning = ranges.filter((range) => `${range.id} ${range.label}`.toLowerCase().includes(name.toLowerCase()));
  return ranges.find((range) => isNamed(range, name)) ?? (mentioning.length === 1 ? mentioning[0] : undefined);
}

/** The user's bounds by the id of their range. Throws if one cannot be read, or names no range of the form. */
export function rangeBoundsOf(options: PlanOptions, fields: Field[]): Map<string, Bound> {
  const ranges = rangesOf(fields);
  const entries = options.bounds.map((bound): [string, Bound] => {
    checkBound(bound);
    const range = rangeNamed(ranges, bound.field);
    if (range) return [range.id, bound];
    const offered = ranges.length > 0 ? `It has: ${ranges.map(({ id }) => id).join(', ')}.` : 'It has none.';
    const instead = 'To go through single values, set the field to a range such as {2015..2020}.';
    throw new InputError(`The form has no date or number range called "${bound.field}". ${offered} ${instead}`);
  });
  return new Map(entries);
}

/** Pinned ends of a range are bounds: the plan may then cut the range finer, which it could not do to a pinned one. */
export function withPinnedEndsAsBounds(options: PlanOptions, fields: Field[]): PlanOptions {
  const pinned = new Map(Object.entries(options.pinned));
  const bounds = [...options.bounds];
  for (const { id, from, to } of options.queries ? [] : rangesOf(fields)) {
    const ends = [...from, ...to];
    if (ends.length !== 2 || ends[0] === ends[1] || ends.some((end) => end.choices)) continue;
    const [min = null, max = null] = ends.map((end) => pinned.get(end.name)?.toString());
    if ((min ?? max) === null || [min, max].some((text) => text !== null && !isReadable(text))) continue;
    bounds.push({ field: id, min, max });
    for (const end of ends) pinned.delete(end.name);
  }
  return { ...options, pinned: Object.fromEntries(pinned), bounds };
}

function positionOfLimit(scale: Scale, text: string | null | undefined, isLast: boolean): number | null {
  if (!text) return null;
  const date = parseDate(text);
  if (date) return positionOfYear(scale, date.year, date.month, date.day);
  // On a scale of dates, a bare number is a year.
  const number = parseNumber(text) ?? 0;
  return positionOfNumber(scale, number) ?? positionOfYear(scale, number, isLast ? 12 : 1, isLast ? 31 : 1);
}

export function positionsOfBound(scale: Scale, bound: Bound | undefined): [number | null, number | null] {
  return [positionOfLimit(scale, bound?.min, false), positionOfLimit(scale, bound?.max, true)];
}

/** A bound as a person reads it. */
export function describeBound({ field, min, max }: Bound): string {
  if (min && max) return `${field}: ${min} to ${max}`;
  return `${field}: ${min ? `${min} onward` : `up to ${max}`}`;
}
