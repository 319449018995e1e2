import { own } from '../core/collections.ts';
import type { RangeControl, Interval } from '../core/controls.ts';
import {
  type Choice,
  type Field,
  isSameSetting,
  type Query,
  queryKey,
  realChoicesOf,
  type Setting,
} from '../core/query.ts';
import type { Facet } from '../core/source.ts';
import { dayOf, readDay, yearOfEra } from '../core/values/calendar.ts';
import { parseMoney, parseNumber } from '../core/values/index.ts';
import { areaOf, contains } from './areas.ts';
import type { Proof } from './proof.ts';

/** A form's fields, and what they are taken to do. It says what a query asks for. */
export type FormSemantics = Pick<Proof, 'widest' | 'orders' | 'ranges' | 'prefixes'> & { fields: Field[] };

/** The number that a choice stands for, by its value or else by its label. A Japanese era's year counts as Gregorian. */
export function numberOfChoice(choice: Choice): number | null {
  return (
    yearOfEra(choice.label) ??
    parseNumber(String(choice.setting)) ??
    parseNumber(choice.label) ??
    parseMoney(choice.label)?.amount ??
    null
  );
}

/** The fields that give a count for each of their choices. */
export function facetsIn(fields: Field[]): Facet[] {
  return fields
    .filter(
      (field) => realChoicesOf(field).length > 0 && realChoicesOf(field).every(({ count }) => count !== undefined),
    )
    .map((field) => ({ field: field.name, label: field.label, choices: realChoicesOf(field), hasMore: false }));
}

/** The count that stands beside one choice of a field. */
export function countIn(facets: Facet[], name: string, setting: Setting): number | undefined {
  return facets.find(({ field }) => field === name)?.choices.find((choice) => isSameSetting(choice.setting, setting))
    ?.count;
}

function fieldOf(form: FormSemantics, name: string): Field | undefined {
  return form.fields.find((field) => field.name === name);
}

function settingIn(form: FormSemantics, query: Query, name: string): Setting {
  return own(query, name) ?? fieldOf(form, name)?.initial ?? '';
}

export function isBlank(field: Field | undefined, setting: Setting): boolean {
  const isChosen = (choice: Choice): boolean => choice.neutral && isSameSetting(choice.setting, setting);
  return field?.choices ? field.choices.some(isChosen) : setting.length === 0;
}

/** Whether a setting leaves every record in. */
export function isOpen(form: FormSemantics, name: string, setting: Setting): boolean {
  const widest = own(form.widest, name);
  if (widest !== undefined) return isSameSetting(widest, setting);
  return form.orders.includes(name) || isBlank(fieldOf(form, name), setting);
}

/** One text for all queries that send the same, apart from some fields. */
export function sentKeyOf(form: FormSemantics, query: Query, apartFrom: string[] = []): string {
  const isSent = ([name, setting]: [string, Setting]): boolean =>
    !apartFrom.includes(name) && !isSameSetting(setting, settingIn(form, {}, name));
  return queryKey(Object.fromEntries(Object.entries(query).filter(isSent)));
}

function numberIn(field: Field | undefined, setting: Setting): number {
  const choices = field ? realChoicesOf(field) : [];
  const choice = choices.find((each) => isSameSetting(each.setting, setting));
  if (choice && field?.hint === 'month' && choices.length === 12) return choices.indexOf(choice) + 1;
  return (choice && numberOfChoice(choice)) ?? Number(setting);
}

/** The position that one end of a range is set to: null if it is blank, and NaN if it is not in the range's format. */
function positionIn(form: FormSemantics, { scale }: RangeControl, names: string[], query: Query): number | null {
  const end = names.map((name) => ({ field: fieldOf(form, name), setting: settingIn(form, query, name) }));
  const [first] = end;
  if (!first || end.every(({ field, setting }) => isBlank(field, setting))) return null;
  const text = String(first.setting);
  if (scale.kind === 'number') return Math.round(Number(text.replace(scale.mark, '.')) * 10 ** scale.decimals);
  if (scale.kind === 'listed') {
    const place = scale.values.indexOf(numberIn(first.field, first.setting));
    return place < 0 ? Number.NaN : place;
  }
  if (scale.kind === 'date') return readDay(text, scale.format, scale.calendar) ?? Number.NaN;
  const [era = 1, inEra = 0, month = 1, day = 1] = ['era', 'year', 'month', 'day'].map((hint) => {
    const part = end.find(({ field }) => field?.hint === hint);
    return part && numberIn(part.field, part.setting);
  });
  const year = era + inEra - 1;
  if (Number.isNaN(year + month + day)) return Number.NaN;
  return scale.unit === 'day' ? dayOf({ year, month, day }, scale.calendar) : year * 12 + month - 1;
}

/** The positions of a range that a query is sure to match, within the range's limits. */
export function spanOf(form: FormSemantics, range: FormSemantics['ranges'][string], query: Query): Interval {
  const [first, last] = range.limits;
  const [low, high] = [positionIn(form, range, range.from, query), positionIn(form, range, range.to, query)];
  return [
    low === null || low <= first ? first : low + range.padding[0],
    high === null || high >= last ? last : high - range.padding[1],
  ];
}

/** The prefix that a query types into a box. */
export function typedPrefixOf(
  form: FormSemantics,
  { field, wildcard }: FormSemantics['prefixes'][string],
  query: Query,
): string {
  const text = String(settingIn(form, query, field));
  if (isOpen(form, field, text)) return '';
  return text.endsWith(wildcard) ? text.slice(0, text.length - wildcard.length) : text;
}

/** Whether one query can match only records that another matches. */
export function isWithin(form: FormSemantics, inner: Query, outer: Query): boolean {
  return Object.entries(outer).every(([name, setting]) => {
    if (isSameSetting(setting, settingIn(form, inner, name))) return true;
    // A tick may widen a search, so a box that is left unticked constrains.
    if (isOpen(form, name, setting)) return !Array.isArray(setting) || Object.hasOwn(form.widest, name);
    const map = fieldOf(form, name);
    if (map?.boundingBox) return contains(areaOf(map, setting), areaOf(map, settingIn(form, inner, name)));
    const range = Object.values(form.ranges).find(
      ({ from, to, settings }) => [...from, ...to].includes(name) && isWithin({ ...form, orders: [] }, outer, settings),
    );
    if (range) {
      const endless = { ...range, limits: [-Infinity, Infinity] satisfies Interval };
      const [[low, high], [first, last]] = [spanOf(form, endless, inner), spanOf(form, endless, outer)];
      return (low >= first || !range.from.includes(name)) && (high <= last || !range.to.includes(name));
    }
    const box = own(form.prefixes, name);
    return box !== undefined && typedPrefixOf(form, box, inner).startsWith(typedPrefixOf(form, box, outer));
  });
}
