import { BEFORE_TIME, CALENDAR_LANGUAGES, DATE_FILLERS } from '../words/calendar.ts';
import { anyOf } from '../words/match.ts';

/** Which comes first in a date such as 03/04/2024. */
export type DateOrder = 'day-first' | 'month-first' | 'year-first';

/** A day of the calendar, with the time of day where the text gives one. */
export interface ParsedDate {
  year: number;
  /** From 1 to 12. */
  month: number;
  day: number;
  /** The day as `2024-03-04`. */
  iso: string;
  /** Milliseconds since midnight, or null where no time is given. */
  time: number | null;
  /** The time zone as written (`Z`, `+02:00`, `EST`), or null. */
  zone: string | null;
  /** The year has two digits, so its century is a guess. */
  shortYear: boolean;
}

/** No date is longer, and the limit keeps the patterns quick on prose. */
const LONGEST_DATE = 60;
/** Two-digit years from here on are taken for the 1900s, as in POSIX. */
const CENTURY_PIVOT = 69;
/** Four digits outside these years are more likely part of a reference number. */
const YEARS = { first: 1000, last: 2999 };

const CLOCK = String.raw`(?<hour>\d{1,2}):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d(?:\.\d+)?))?`;
const ZONE = String.raw`(?<zone>z|(?:utc|gmt)?[-+]\d\d:?\d\d|utc|[a-z]{2,3}t)`;
const TIME = new RegExp(
  String.raw`(?:t|,? (?:${anyOf(BEFORE_TIME)} )?)${CLOCK}(?: ?(?<half>[ap])\.?m\.?)?(?: ?${ZONE})?$`,
  'iu',
);
const NUMERIC = /^(\d{1,4})([-/.]) ?(\d{1,2})\2 ?(\d{1,4})\.?$/;
const WORDED = /^[\p{L}\d ,./-]+$/u;
const FILLER = new RegExp(`^${anyOf(DATE_FILLERS)}$`, 'u');

interface Names {
  months: Map<string, number>;
  weekdays: Set<string>;
}

/** Loading a language costs milliseconds, so each is loaded only once the ones before it have failed. */
const namesByLanguage = new Map<string, Names>();

function spell(language: string, options: Intl.DateTimeFormatOptions, part: string, dates: Date[]): string[] {
  const format = new Intl.DateTimeFormat(language, { ...options, timeZone: 'UTC' });
  return dates.map((date) => {
    const name = format.formatToParts(date).find(({ type }) => type === part)?.value ?? '';
    return name.toLowerCase().replace(/\P{L}.*/u, '');
  });
}

function loadNames(language: string): Names {
  const eachMonth = Array.from({ length: 12 }, (_, month) => new Date(Date.UTC(2001, month, 1)));
  const eachWeekday = Array.from({ length: 7 }, (_, day) => new Date(Date.UTC(2001, 0, day + 1)));
  const names: Names = { months: new Map(language === 'en' ? [['sept', 9]] : []), weekdays: new Set() };
  for (const length of ['long', 'short'] as const) {
    // With a day beside it, a month takes the case that dates use: "3 marca", not "marzec".
    const months = spell(language, { month: length, day: 'numeric' }, 'month', eachMonth);
    months.forEach((name, index) => names.months.set(name, index + 1));
    for (const name of spell(language, { weekday: length }, 'weekday', eachWeekday)) names.weekdays.add(name);
  }
  return names;
}

/** The month (1 to 12) that lower-case words name, where they are a month, or a weekday and then a month. */
function monthNamed(words: string[]): number | null {
  const [month, weekday, ...others] = words.toReversed();
  if (month === undefined || others.length > 0) return null;
  for (const language of CALENDAR_LANGUAGES) {
    const names = namesByLanguage.get(language) ?? loadNames(language);
    namesByLanguage.set(language, names);
    const number = names.months.get(month);
    if (number && (weekday === undefined || names.weekdays.has(weekday))) return number;
  }
  return null;
}

/** Whether the calendar has such a day. */
function isRealDay(year: number, month: number, day: number): boolean {
  return month >= 1 && month <= 12 && day >= 1 && day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** The year as written, the month and the day. */
type Parts = [year: string, month: number, day: number];

function numericReadings(text: string, order: DateOrder | undefined): Parts[] | null {
  const [, first = '', separator, second, third = ''] = NUMERIC.exec(text) ?? [];
  if (!separator) return null;
  if (first.length > 2) return third.length > 2 ? [] : [[first, Number(second), Number(third)]];
  if (order === 'year-first') return third.length > 2 ? [] : [[first, Number(second), Number(third)]];
  const dayFirst: Parts = [third, Number(second), Number(first)];
  const monthFirst: Parts = [third, Number(first), Number(second)];
  if (order) return [order === 'day-first' ? dayFirst : monthFirst];
  return separator === '/' ? [monthFirst, dayFirst] : [dayFirst, monthFirst];
}

function wordedReadings(text: string, order: DateOrder | undefined): Parts[] {
  if (!WORDED.test(text)) return [];
  const numbers = text.match(/\d+/g) ?? [];
  const words = (text.toLowerCase().match(/\p{L}+/gu) ?? []).filter((word) => !FILLER.test(word));
  const [first = '', second = '', third] = numbers;
  if (numbers.length === 3 && words.length === 0 && /^\d{4} ?[年년]/.test(text)) {
    return [[first, Number(second), Number(third)]];
  }
  if (numbers.length !== 2) return [];
  const leadsWithYear = first.length === 4 || (order === 'year-first' && second.length < 4 && /^\d/.test(text));
  const [year, day] = leadsWithYear ? [first, second] : [second, first];
  const month = day.length <= 2 && isYear(year) ? monthNamed(words) : null;
  return month === null ? [] : [[year, month, Number(day)]];
}

function isYear(digits: string): boolean {
  return digits.length === 2 || (Number(digits) >= YEARS.first && Number(digits) <= YEARS.last);
}

function fullYear(digits: string): number {
  const year = Number(digits);
  if (digits.length > 2) return year;
  return year + (year < CENTURY_PIVOT ? 2000 : 1900);
}

function millisecondsOf(clock: Record<string, string | undefined>): number | null {
  const written = Number(clock.hour);
  if (written > (clock.half ? 12 : 23)) return null;
  const hour = clock.half ? (written % 12) + (clock.half.toLowerCase() === 'p' ? 12 : 0) : written;
  return Math.round(((hour * 60 + Number(clock.minute)) * 60 + Number(clock.second ?? 0)) * 1000);
}

/**
 * The date that a whole text spells with year, month and day, such as `2024-03-04`, `4 March 2024`, `4. März 2024`
 * or `3/4/2024 5:30 PM`; otherwise null. Without an `order`, a text that reads both ways is read month first if it
 * has slashes and day first if not. To learn whether it does, ask with each order.
 */
export function parseDate(text: string, order?: DateOrder): ParsedDate | null {
  if (text.length > LONGEST_DATE || !/\d/.test(text)) return null;
  const tidy = text.trim().replace(/\s+/g, ' ');
  const clock = tidy.includes(':') ? TIME.exec(tidy) : null;
  const time = clock?.groups ? millisecondsOf(clock.groups) : null;
  if (clock && time === null) return null;

  const dayText = tidy.slice(0, clock?.index);
  for (const [digits, month, day] of numericReadings(dayText, order) ?? wordedReadings(dayText, order)) {
    const year = fullYear(digits);
    if (!isYear(digits) || !isRealDay(year, month, day)) continue;
    const iso = `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}`;
    return { year, month, day, iso, time, zone: clock?.groups?.zone ?? null, shortYear: digits.length === 2 };
  }
  return null;
}
