import { TWO_WAY_MONTH } from '../words/calendar.ts';
import { type ColumnDate, type ColumnType, instantOf, readAmount, readDate } from './column-type.ts';
import { type DateOrder, parseDate } from './date.ts';
import type { DecimalMark } from './number.ts';

// The ways in which a column may be read as numbers or dates, each with the doubts that it watches for.

/** What the values that fit a type have in common. */
export interface ColumnTraits {
  /** The most digits that any number has after its decimal mark. */
  scale: number;
  currency: string | null;
  /** Whether there are times of day, and whether they say that they are in UTC. */
  clock: 'none' | 'local' | 'utc';
  years: [first: number, last: number];
  /** Some years have two digits. */
  shortYears: boolean;
}

/** One way to read a column. `read` gives null for a text that does not fit, and updates the traits otherwise. */
export interface ReadingCandidate {
  type: ColumnType;
  traits: ColumnTraits;
  read(text: string): number | null;
  /** Whether a text that does not fit would fit with another decimal mark or order. */
  fitsOtherwise(text: string): boolean;
  doubt(): string | null;
}

/** Leading zeros, telephone numbers, and ten or more digits in a row with no fraction. */
export const LIKE_AN_IDENTIFIER = /^\D*0\d|^\+[\d ]{7,}$|^-?\d{10,}$|^\d{3} \d{3} \d{3}$/;
const NETWORK_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}$/;
/** Bare digits, and versions such as 1.2.10, are dates only if the user says so. */
export const UNLIKE_A_DATE = /^\d+$|^(?:\d[.-]\d\d?|\d\d[.-]\d)[.-]\d\d$/;
/** Two-digit years in this range are as likely to be births in the last century as deadlines in this one. */
const EITHER_CENTURY = { first: 2040, last: 2068 };
/** The years that registers have in the calendars that count from the Hijra. */
const HIJRI = { first: 1300, last: 1499 };
/** Past this many numbers with a fraction, two that would become one are no longer looked for one by one. */
const MOST_FRACTIONS_KEPT = 50_000;

export function noTraits(): ColumnTraits {
  return { scale: 0, currency: null, clock: 'none', years: [Infinity, -Infinity], shortYears: false };
}

/** Watches for sections, versions and case numbers, where 2019.1 and 2019.10 are different things. */
function createCollisionWatch(): {
  add(text: string, amount: number, fraction: string): void;
  doubt: () => string | null;
} {
  const seen = new Map<number, { text: string; digits: number }>();
  const lengths = new Set<number>();
  let padded: string | undefined;
  let found: string | null = null;
  return {
    add(text, amount, fraction) {
      if (found || Number.isInteger(amount)) return;
      lengths.add(fraction.length);
      if (fraction.endsWith('0')) padded ??= text;
      const earlier = seen.get(amount);
      if (earlier && earlier.digits !== fraction.length) found = `${earlier.text} and ${text} would become one number`;
      else if (seen.size < MOST_FRACTIONS_KEPT) seen.set(amount, { text, digits: fraction.length });
    },
    doubt() {
      const unwatched = seen.size >= MOST_FRACTIONS_KEPT && lengths.size > 1 && padded;
      return found ?? (unwatched ? `the last zero of ${padded} may tell it from another value` : null);
    },
  };
}

function numberCandidate(decimal: DecimalMark, isSet: boolean): ReadingCandidate {
  const traits = noTraits();
  const collisions = createCollisionWatch();
  let isFirst = true;
  // Few amounts in thousands of millions look like 192.168.100.200, so one of any other look settles it.
  let address: string | null | undefined;
  return {
    type: { kind: 'number', decimal },
    traits,
    read(text) {
      const found = readAmount(text, decimal);
      if (!found || (!isSet && LIKE_AN_IDENTIFIER.test(text))) return null;
      if (isFirst || isSet) traits.currency ??= found.currency;
      if (found.currency !== traits.currency && !(isSet && found.currency === null)) return null;
      if (!isSet && found.currency === null) collisions.add(text, found.amount, found.fraction);
      traits.scale = Math.max(traits.scale, found.fraction.length);
      isFirst = false;
      if (address !== null) address = !isSet && NETWORK_ADDRESS.test(text) ? (address ?? text) : null;
      return found.amount;
    },
    fitsOtherwise: (text) => !readAmount(text, decimal) && readAmount(text, decimal === '.' ? ',' : '.') !== null,
    doubt: () => (address ? `values such as ${address} may be network addresses` : collisions.doubt()),
  };
}

type DateReader = (text: string, order: DateOrder) => ColumnDate | null;

/** Reads a text that is the same in any order, as one with its year in front is, once for all the candidates. */
function createDateReader(): DateReader {
  let last: { text: string; date: ColumnDate | null } | undefined;
  return (text, order) => {
    if (last?.text === text) return last.date;
    const date = readDate(text, order);
    if (date && /^\d{4}\D|\p{L}{3}.*\d{4}/u.test(text)) last = { text, date };
    return date;
  };
}

/** Watches for a month of two meanings. Any other name of a month or weekday, or an "r.", shows that it is Polish. */
function createMonthWatch(): { add(text: string): void; doubt: () => string | null } {
  let twoWay: string | undefined;
  let isPolish = false;
  return {
    add(text) {
      if (isPolish) return;
      if (TWO_WAY_MONTH.test(text)) twoWay ??= text;
      isPolish = /\p{L}{3}|\d ?r\b/u.test(text.replace(TWO_WAY_MONTH, ''));
    },
    doubt: () => (twoWay && !isPolish ? `${twoWay} is in one month in Polish and in another in Croatian` : null),
  };
}

function dateCandidate(order: DateOrder, isSet: boolean, dateOf: DateReader): ReadingCandidate {
  const traits = noTraits();
  const months = createMonthWatch();
  let unsettled: string | undefined;
  const eras: { buddhist?: string; other?: string } = {};
  function doubtOfYears(): string | null {
    if (eras.buddhist && eras.other) return `${eras.buddhist} seems to have a Buddhist year, and ${eras.other} not`;
    if (isSet) return null;
    if (traits.years.every((year) => year >= HIJRI.first && year <= HIJRI.last))
      return `${eras.other} may be in the Persian or the Islamic calendar`;
    return unsettled ? `${unsettled} may be in either of two centuries` : null;
  }
  return {
    type: { kind: 'date', order },
    traits,
    read(text) {
      const date = isSet || !UNLIKE_A_DATE.test(text) ? dateOf(text, order) : null;
      if (!date) return null;
      const [first, last] = traits.years;
      if (first !== Infinity && (date.zone !== null) !== (traits.clock === 'utc')) return null;
      if (date.time !== null) traits.clock = date.zone === null ? 'local' : 'utc';
      traits.years = [Math.min(first, date.year), Math.max(last, date.year)];
      traits.shortYears ||= date.shortYear;
      if (date.shortYear && date.year >= EITHER_CENTURY.first && date.year <= EITHER_CENTURY.last) unsettled ??= text;
      months.add(text);
      eras[date.isBuddhist ? 'buddhist' : 'other'] ??= text;
      return instantOf(date);
    },
    fitsOtherwise: (text) => parseDate(text, order) === null && parseDate(text) !== null,
    doubt: () => doubtOfYears() ?? months.doubt(),
  };
}

export function readingsFor(set: ColumnType | undefined): ReadingCandidate[] {
  const dateOf = createDateReader();
  const all = [
    ...(['.', ','] as const).map((decimal) => numberCandidate(decimal, set !== undefined)),
    ...(['day-first', 'month-first', 'year-first'] as const).map((order) =>
      dateCandidate(order, set !== undefined, dateOf),
    ),
  ];
  return all.filter(({ type }) =>
    Object.entries(set ?? {}).every(([key, value]) => value === undefined || Reflect.get(type, key) === value),
  );
}
