import { CalendarDate, createCalendar, toCalendar } from '@internationalized/date';
import { withAsciiDigits } from '../folding.ts';
import { CALENDAR_SIGNS, CALENDARS, ERAS } from '../words/calendar.ts';
import { type DateOrder, parseDate } from './date.ts';

// Days are counted from 1970-01-01, whatever the calendar that they are written in.

export type Calendar = (typeof CALENDARS)[number];

/** A day as a calendar numbers it. Japanese years are counted on through the eras, as Gregorian ones. */
export interface CalendarDay {
  year: number;
  month: number;
  day: number;
}

export const DAY = 86_400_000;
const JULIAN_DAY_OF_1970 = 2_440_588;
const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** The years that databases hold and date pickers allow. SQL Server's start in 1753, and .NET's Umm al-Qura in 1318. */
export const YEARS: Record<Calendar, [first: number, last: number]> = {
  gregory: [1753, 2199],
  persian: [1300, 1499],
  'islamic-umalqura': [1318, 1499],
  buddhist: [2400, 2699],
  roc: [1, 199],
  japanese: [1873, 2117],
};
/** The Persian calendar reaches this year in 2041, and the Islamic one passed it in 1999. */
const FIRST_ISLAMIC_YEAR = 1420;
/** So many of a column's values show its calendar. */
const SAMPLE = 10;
const MONTH_LANGUAGES: Partial<Record<Calendar, string>> = { persian: 'fa', 'islamic-umalqura': 'ar', buddhist: 'th' };

const systems = new Map(CALENDARS.map((name) => [name, createCalendar(name === 'japanese' ? 'gregory' : name)]));
const systemOf = (calendar: Calendar) => systems.get(calendar) ?? createCalendar('gregory');

/** The number of a day. One past the end of its month is taken for the month's last. */
export function dayOf({ year, month, day }: CalendarDay, calendar: Calendar = 'gregory'): number {
  const system = systemOf(calendar);
  return system.toJulianDay(new CalendarDate(system, year, month, day)) - JULIAN_DAY_OF_1970;
}

export function dateOf(day: number, calendar: Calendar = 'gregory'): CalendarDay {
  return systemOf(calendar).fromJulianDay(day + JULIAN_DAY_OF_1970);
}

/** The Japanese era of a day, and its year in that era. */
export function eraOf(day: number): { name: string; letter: string; year: number } {
  const date = toCalendar(systemOf('gregory').fromJulianDay(day + JULIAN_DAY_OF_1970), createCalendar('japanese'));
  const [name = '', letter = ''] = ERAS[date.era] ?? [];
  return { name, letter, year: date.year };
}

/** The Gregorian year of a Japanese one, such as `令和6年`, `平成元年` or `R06`. An era alone stands for its first year. */
export function yearOfEra(text: string): number | null {
  const [, sign, year] =
    /^(\p{L}\p{sc=Han}??)\.? ?(\d\d?|元|)年?度?(?: ?\(.*\))?$/u.exec(text.normalize('NFKC').trim()) ?? [];
  const era = Object.keys(ERAS).find((id) => ERAS[id]?.[0] === sign || (year && ERAS[id]?.[1] === sign));
  if (!era) return null;
  return (
    toCalendar(new CalendarDate(createCalendar('japanese'), era, 1, 12, 31), systemOf('gregory')).year +
    (Number(year) || 1) -
    1
  );
}

const monthNames = new Map<Calendar, string[][]>();

function monthNamedIn(text: string, calendar: Calendar): number {
  const language = MONTH_LANGUAGES[calendar];
  if (!language || !/[\p{sc=Arabic}\p{sc=Thai}]/u.test(text)) return 0;
  const spell = (length: 'long' | 'short'): string[] => {
    const format = new Intl.DateTimeFormat(language, { calendar, month: length, timeZone: 'UTC' });
    return MONTHS.map((_, index) =>
      format.format(dayOf({ year: YEARS[calendar][0] + 100, month: index + 1, day: 15 }, calendar) * DAY),
    );
  };
  const names = monthNames.get(calendar) ?? [spell('long'), spell('short')];
  monthNames.set(calendar, names);
  return Math.max(...names.map((all) => all.findIndex((name) => ` ${text} `.includes(` ${name} `)) + 1));
}

function numbersOf(text: string, calendar: Calendar, order: DateOrder): number[] {
  if (calendar === 'japanese') {
    const [, year = '', month, day] = /^(\D+?(?:\d\d?|元))\D+(\d\d?)\D+(\d\d?)\D?$/.exec(text) ?? [];
    return [yearOfEra(year) ?? 0, Number(month), Number(day)];
  }
  const groups = /^(\d{3,4})(\d\d)(\d\d)$/.exec(text)?.slice(1) ?? text.match(/\d+/g) ?? [];
  const [first = 0, second = 0, third = 0] = groups.map(Number);
  if (groups.length === 2) return [second, monthNamedIn(text, calendar), first];
  if (groups.length !== 3 || /[a-z]{3}/i.test(text) || parseDay(text, 'japanese') !== null) return [];
  if (calendar === 'roc' || first > 31) return [first, second, third];
  return order === 'month-first' ? [third, first, second] : [third, second, first];
}

/** The day that a whole text spells in a calendar, in digits of any script. Null if it is no likely date there. */
export function parseDay(written: string, calendar: Calendar = 'gregory', order?: DateOrder): number | null {
  if (!/\p{Nd}/u.test(written)) return null;
  const text = withAsciiDigits(written.normalize('NFKC').replace(/\p{Cf}/gu, '')).trim();
  if (calendar === 'gregory') {
    const date = parseDate(text, order);
    return date && date.year > YEARS.persian[1] && date.year < YEARS.buddhist[0] ? dayOf(date) : null;
  }
  const [year = 0, month = 0, day = 0] = numbersOf(
    text.replace(/[ T]\d\d?:\d\d.*$/, ''),
    calendar,
    order ?? 'day-first',
  );
  const [first, last] = YEARS[calendar];
  const isDate = year >= first && year <= last && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return isDate ? dayOf({ year, month, day }, calendar) : null;
}

/** The calendars other than the Gregorian that some dates are written in, the likeliest first. */
export function calendarsOfDates(all: string[]): Calendar[] {
  const sample = all.slice(0, SAMPLE);
  const texts = sample.filter((text) => parseDay(text) === null);
  const found = CALENDARS.slice(1).filter(
    (calendar) => texts.filter((text) => parseDay(text, calendar) !== null).length > sample.length / 2,
  );
  const isLate = (text: string): boolean =>
    dateOf(parseDay(text, 'persian') ?? 0, 'persian').year >= FIRST_ISLAMIC_YEAR;
  const isIslamic =
    found.includes('persian') && (texts.some(isLate) || calendarsOfWords(texts.join(' '))[0] === 'islamic-umalqura');
  return isIslamic ? found.filter((calendar) => calendar !== 'persian') : found;
}

/** The calendars other than the Gregorian that are used where some words are written. */
export function calendarsOfWords(text: string): Calendar[] {
  return CALENDARS.filter((calendar) => CALENDAR_SIGNS[calendar]?.test(text));
}

const TOKENS = /YYYY?|MON|MM|DD|GGYY|GYY/g;

/** Writes a day by a format of `YYYY`, `YYY`, `MM`, `MON` and `DD`. `GGYY` is a year with its era's name, `GYY` with its letter. */
export function formatDay(number: number, format: string, calendar: Calendar = 'gregory'): string {
  const { year, month, day } = dateOf(number, calendar);
  const two = (value: number): string => String(value).padStart(2, '0');
  return format.replace(TOKENS, (token) => {
    if (token.startsWith('Y')) return String(year).padStart(token.length, '0');
    if (token === 'MON') return MONTHS[month - 1] ?? '';
    if (!token.startsWith('G')) return two(token === 'MM' ? month : day);
    const era = eraOf(number);
    return (token === 'GYY' ? era.letter : era.name) + two(era.year);
  });
}

/** The day that `formatDay` writes as this very text, or null. */
export function readDay(text: string, format: string, calendar: Calendar = 'gregory'): number | null {
  const part = (...tokens: string[]): string => {
    const token = tokens.find((each) => format.includes(each)) ?? '';
    return text.slice(format.indexOf(token)).slice(0, token.length);
  };
  const year = calendar === 'japanese' ? (yearOfEra(part('GGYY', 'GYY')) ?? 0) : Number(part('YYYY', 'YYY'));
  const month = MONTHS.indexOf(part('MON')) + 1 || Number(part('MM'));
  if (!(year > 0 && month > 0 && Number(part('DD')) > 0)) return null;
  const day = dayOf({ year, month, day: Number(part('DD')) }, calendar);
  return formatDay(day, format, calendar) === text ? day : null;
}
