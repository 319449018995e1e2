import { InputError } from '../errors.ts';
import { wholly } from '../words/match.ts';
import { NO_VALUE } from '../words/missing.ts';
import { type DateOrder, type ParsedDate, parseDate } from './date.ts';
import { type DecimalMark, parseMoney, parseNumber } from './number.ts';

/**
 * How the texts of a column are read. Inference gives one, and a user may set one. Where a set type leaves out the
 * decimal mark or the order, the column's values settle it.
 */
export type ColumnType =
  { kind: 'text' } | { kind: 'number'; decimal?: DecimalMark } | { kind: 'date'; order?: DateOrder };

const NAMED_TYPES = new Map<string, ColumnType>([
  ['text', { kind: 'text' }],
  ['number', { kind: 'number' }],
  ['number:.', { kind: 'number', decimal: '.' }],
  ['number:,', { kind: 'number', decimal: ',' }],
  ['date', { kind: 'date' }],
]);
const ORDERS = new Map<string, DateOrder>([
  ['dmy', 'day-first'],
  ['mdy', 'month-first'],
  ['ymd', 'year-first'],
]);
const DATE_FORMATS = { 'day-first': 'DD/MM/YYYY', 'month-first': 'MM/DD/YYYY', 'year-first': 'YYYY-MM-DD' };

/** The type that a user names: `text`, `number`, `number:,`, `date`, `date:DD/MM/YYYY` or `date:%m/%d/%y`. */
export function parseColumnType(spelling: string): ColumnType {
  const name = spelling
    .replace(/\s*:\s*/, ':')
    .trim()
    .toLowerCase();
  const named = NAMED_TYPES.get(name);
  if (named) return named;
  // Only the order counts: any separator, a month's name and a time of day are read without being told.
  const parts =
    /^date:(.*)/
      .exec(name)?.[1]
      ?.replaceAll('%b', 'm')
      .match(/d+|m+|y+/g) ?? [];
  const order = ORDERS.get(
    parts
      .slice(0, 3)
      .map((part) => part[0])
      .join(''),
  );
  if (order) return { kind: 'date', order };
  throw new InputError(
    `"${spelling}" is no type of column. Give text, number or date; "number:," for a decimal comma; or a date's ` +
      'format, such as date:DD/MM/YYYY.',
  );
}

/** Undoes `parseColumnType`. */
export function formatColumnType(type: ColumnType): string {
  if (type.kind === 'number' && type.decimal) return `number:${type.decimal}`;
  return type.kind === 'date' && type.order ? `date:${DATE_FORMATS[type.order]}` : type.kind;
}

const LONGEST_PLACEHOLDER = 20;
const SAYS_NO_VALUE = wholly(NO_VALUE);

/** Whether a text only says that there is no value, as `N/A`, `None` and a dash do. */
export function isPlaceholder(text: string): boolean {
  return (
    text.length <= LONGEST_PLACEHOLDER &&
    !/\d/.test(text) &&
    (/^[\p{Pd}−.?\s]+$/u.test(text) || SAYS_NO_VALUE.test(text))
  );
}

/** A number, or an amount of money, as a column holds it. */
export interface Amount {
  amount: number;
  currency: string | null;
  /** The digits after the decimal mark, as written. */
  fraction: string;
}

/** A double, and so a spreadsheet, holds this many digits exactly. */
const EXACT_DIGITS = 15;
const FRACTION = { '.': /\d\.(\d+)/, ',': /\d,(\d+)/ };

export function readAmount(text: string, decimal: DecimalMark = '.'): Amount | null {
  const plain = parseNumber(text, decimal);
  const found = plain === null ? parseMoney(text, decimal) : { amount: plain, currency: null };
  if (!found || (text.length > EXACT_DIGITS && text.replace(/\D/g, '').length > EXACT_DIGITS)) return null;
  return { amount: found.amount, currency: found.currency, fraction: FRACTION[decimal].exec(text)?.[1] ?? '' };
}

export type ColumnDate = ParsedDate & { isBuddhist?: boolean };

const FINER_THAN_MILLISECONDS = /:\d\d\.\d{4}/;

/** Years of the Buddhist era, which Thailand counts in. They are this many ahead of the Gregorian ones. */
const BUDDHIST = { year: /(?<!\d)2[4-6]\d\d(?!\d)/, lead: 543 };
/** The turn of a far century is how a database says "never". */
const NEVER = /^2[4-6](?:99-12-31|00-01-01)$/;

/**
 * A date that a typed column can hold, which has no place for each value's own time zone. Also reads `20240304`, and
 * gives a Buddhist year as the Gregorian one.
 */
export function readDate(text: string, order?: DateOrder): ColumnDate | null {
  const digits = order === 'year-first' ? /^(\d\d|\d{4})(\d\d)(\d\d)$/ : /^(\d\d)(\d\d)(\d\d|\d{4})$/;
  const spaced = text.replace(digits, '$1/$2/$3');
  const asWritten = parseDate(spaced, order);
  const isBuddhist = BUDDHIST.year.test(spaced) && !NEVER.test(asWritten?.iso ?? '');
  const gregorian = (year: string): string => String(Number(year) - BUDDHIST.lead);
  const date = isBuddhist ? parseDate(spaced.replace(BUDDHIST.year, gregorian), order) : asWritten;
  if (!date || FINER_THAN_MILLISECONDS.test(text)) return null;
  return date.zone === null || /^(?:z|utc|gmt)$/i.test(date.zone)
    ? isBuddhist
      ? { ...date, isBuddhist }
      : date
    : null;
}

export function instantOf(date: ParsedDate): number {
  return Date.UTC(date.year, date.month - 1, date.day) + (date.time ?? 0);
}

/** A text in a column of this type as a number, or as milliseconds since 1970; null if it is not of the type. */
export function convert(text: string, type: ColumnType): number | null {
  if (type.kind === 'number') return readAmount(text, type.decimal)?.amount ?? null;
  const date = type.kind === 'date' ? readDate(text, type.order) : null;
  return date && instantOf(date);
}

/** `-1200.50`: no currency, no grouping, and every digit that was written. */
export function spellAmount({ amount, fraction }: Amount): string {
  return amount.toFixed(fraction.length);
}

/** `2024-03-04` or `2024-03-04 10:30:00`, or ISO 8601 with `Z` for a time in UTC. */
export function spellDate(date: ParsedDate): string {
  if (date.time === null) return date.iso;
  const iso = new Date(instantOf(date)).toISOString();
  return date.zone === null ? iso.replace('T', ' ').replace(/(\.000)?Z$/, '') : iso;
}
