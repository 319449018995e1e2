import { interleaved } from '../../core/collections.ts';
import type { Notation, Scale, Interval } from '../../core/controls.ts';
import { withAsciiDigits } from '../../core/folding.ts';
import { type Field, realChoicesOf, type Setting } from '../../core/query.ts';
import {
  type Calendar,
  type CalendarDay,
  calendarsOfDates,
  calendarsOfWords,
  DAY,
  dateOf,
  dayOf,
  eraOf,
  formatDay,
  parseDay,
  readDay,
  YEARS,
} from '../../core/values/calendar.ts';
import { type DecimalMark, parseMoney, parseNumber } from '../../core/values/index.ts';
import { numberOfChoice } from '../../coverage/queries.ts';
import { holdsDates, type RangeFields } from './ranges.ts';

const ISO = 'YYYY-MM-DD';
const HIJRI_FORMATS = ['YYYY/MM/DD', 'DD/MM/YYYY', ISO, 'DD-MM-YYYY', 'YYYYMMDD'];
const DATE_FORMATS: Record<Calendar, string[]> = {
  gregory:
    `${ISO},MM/DD/YYYY,DD/MM/YYYY,DD.MM.YYYY,DD-MM-YYYY,YYYY/MM/DD,YYYYMMDD,MM-DD-YYYY,DD-MON-YYYY,DD MON YYYY`.split(
      ',',
    ),
  persian: HIJRI_FORMATS,
  'islamic-umalqura': HIJRI_FORMATS,
  buddhist: ['DD/MM/YYYY', ISO, 'DD-MM-YYYY', 'YYYY/MM/DD', 'YYYYMMDD'],
  roc: ['YYY/MM/DD', 'YYYMMDD', 'YYY.MM.DD', 'YYY-MM-DD'],
  japanese: ['GGYY年MM月DD日', 'GYY.MM.DD', 'GYY/MM/DD', 'GYYMMDD'],
};
/** The largest number that a 32-bit column can be compared with. */
const LARGEST_NUMBER = 2_000_000_000;
const MOST_DECIMALS = 4;

/** The ways to read a column whose dates, if it has any, are in one of some calendars. */
export function notationsOf(calendars: (Calendar | undefined)[]): Notation[] {
  const dates = calendars.flatMap((calendar) =>
    (['month-first', 'day-first'] as const).map(
      (order): Notation => ({ as: 'date', order, ...(calendar && { calendar }) }),
    ),
  );
  return [...dates, { as: 'number', mark: '.' }, { as: 'number', mark: ',' }];
}

function calendarDayAt(scale: Scale, position: number): CalendarDay {
  if (countsDays(scale)) return dateOf(position, scale.calendar);
  return { year: Math.floor(position / 12), month: (position % 12) + 1, day: 1 };
}

export function countsDays(scale: Scale): boolean {
  return scale.kind === 'date' || (scale.kind === 'parts' && scale.unit === 'day');
}

/** Whether values may lie between two positions: a select lists only some prices, and sites differ on Islamic months. */
export function skipsValues(scale: Scale): boolean {
  if (scale.calendar === 'islamic-umalqura') return countsDays(scale);
  return scale.kind === 'listed' && scale.values.some((value, index) => value - 1 > (scale.values[index - 1] ?? value));
}

/** Only a day past the twelfth shows whether the site has swapped day and month. */
export function isTelling(scale: Scale, position: number): boolean {
  return scale.kind !== 'date' || calendarDayAt(scale, position).day > 13;
}

/** The position of a day, on a scale of dates or of years. */
function positionOfDay(scale: Scale, day: number): number | null {
  if (countsDays(scale)) return day;
  const { year, month } = dateOf(day, scale.calendar);
  return scale.kind === 'parts' ? year * 12 + month - 1 : positionOfNumber(scale, year);
}

/** The position of a Gregorian year's first day, or of some later day in it. */
export function positionOfYear(scale: Scale, year: number, month = 1, day = 1): number | null {
  return positionOfDay(scale, dayOf({ year, month, day }));
}

export function positionOfNumber(scale: Scale, value: number): number | null {
  if (scale.kind === 'number') return Math.round(value * 10 ** scale.decimals);
  if (scale.kind !== 'listed') return null;
  const place = scale.values.findLastIndex((listed) => listed <= value);
  return Math.max(0, place);
}

function numberIn(written: string, mark: DecimalMark): number | null {
  const text = withAsciiDigits(written);
  return parseNumber(text, mark) ?? parseMoney(text, mark)?.amount ?? null;
}

export function positionOfText(scale: Scale, notation: Notation, text: string): number | null {
  if (notation.as === 'number') {
    const value = numberIn(text, notation.mark);
    return value === null ? null : positionOfNumber(scale, value);
  }
  const day = parseDay(text, notation.calendar, notation.order);
  return day === null ? null : positionOfDay(scale, day);
}

/** The most decimals that any of these numbers has. */
export function decimalsOf(texts: string[], mark: DecimalMark): number {
  const counts = texts.map((text) => String(numberIn(text, mark) ?? 0).split('.')[1]?.length ?? 0);
  return Math.min(MOST_DECIMALS, Math.max(0, ...counts));
}

/** Whether a text is a value in this scale's format, and could be one in no other. */
export function isWrittenAs(scale: Scale, text: string): boolean {
  if (scale.kind !== 'date') return text !== '' && (scale.kind !== 'number' || parseNumber(text) !== null);
  const day = readDay(text, scale.format, scale.calendar);
  return day !== null && dateOf(day, scale.calendar).day > 12;
}

function choiceFor(field: Field, value: number): Setting {
  const choices = realChoicesOf(field);
  // Months may be named, or counted from 0.
  const byPlace = field.hint === 'month' && choices.length === 12 ? choices[value - 1] : undefined;
  return (byPlace ?? choices.find((choice) => numberOfChoice(choice) === value))?.setting ?? String(value);
}

/** What to set one field of an end to. */
export function settingAt(scale: Scale, field: Field, position: number): Setting {
  switch (scale.kind) {
    case 'date':
      return formatDay(position, scale.format, scale.calendar);
    case 'number':
      return (position / 10 ** scale.decimals).toFixed(scale.decimals).replace('.', scale.mark);
    case 'listed':
      return choiceFor(field, scale.values[position] ?? 0);
    case 'parts': {
      const date = calendarDayAt(scale, position);
      if (field.hint === 'month' || field.hint === 'day') return choiceFor(field, date[field.hint]);
      const inEra = scale.calendar === 'japanese' ? eraOf(dayOf(date)).year : date.year;
      return choiceFor(field, field.hint === 'era' ? date.year - inEra + 1 : inEra);
    }
  }
}

function listedNumbers(fields: Field[]): number[] {
  const numbers = fields.flatMap(realChoicesOf).flatMap((choice) => numberOfChoice(choice) ?? []);
  return [...new Set(numbers)].sort((left, right) => left - right);
}

/** The first and last position that a range's fields can be set to. */
export function domainOf(scale: Scale, fields: Field[]): Interval {
  if (scale.kind === 'listed') return [0, scale.values.length - 1];
  if (scale.kind === 'number') return [-LARGEST_NUMBER, LARGEST_NUMBER];
  const { calendar = 'gregory' } = scale;
  const years = listedNumbers(fields.filter((field) => field.hint === (calendar === 'japanese' ? 'era' : 'year')));
  // An era's first year starts in the era before it, which the form does not offer.
  const [first = YEARS[calendar][0], last = YEARS[calendar][1]] =
    calendar === 'japanese' ? [years[0]] : [years[0], years.at(-1)];
  let start = dayOf({ year: first, month: 1, day: 1 }, calendar);
  while (calendar === 'japanese' && years.length > 0 && eraOf(start).year > 1) start++;
  const days = [start, dayOf({ year: last, month: 12, day: 31 }, calendar)];
  const [low = 0, high = 0] = days.map((day) => positionOfDay(scale, day) ?? 0);
  return [low, high];
}

/** The dates that a field shows as examples, or comes filled in with. */
function examplesOf(field: Field): string[] {
  const texts = [field.accepts?.placeholder ?? '', String(field.initial), field.label].map(withAsciiDigits);
  return texts.flatMap((text) => /[\p{L}\d]{2,4}([-/.])[\p{L}\d]{2,3}\1[\p{L}\d]{2,4}|\d{7,8}/u.exec(text)?.[0] ?? []);
}

/** Whether a placeholder such as `tt.mm.jjjj`, or a date already filled in, has the shape of a format. */
function isHinted(format: string, field: Field): boolean {
  const shapeOf = (text: string): string => text.replace(/[\p{L}\d]/gu, 'x');
  return examplesOf(field).some(
    (hint) => shapeOf(hint) === shapeOf(format) && (/^\d/.test(hint) || /^m/i.test(hint) === format.startsWith('M')),
  );
}

/** The calendars that an end of a range may take, the likeliest first. The Gregorian is `undefined`. */
function calendarsOf(end: Field[], shown: Calendar[]): (Calendar | undefined)[] {
  if (end.some(({ hint }) => hint === 'era')) return ['japanese'];
  const year = end.find(({ hint }) => hint === 'year');
  const years = year
    ? [
        ...listedNumbers([year]),
        ...[year.initial, year.accepts?.placeholder].flatMap((text) => numberIn(String(text), '.') ?? []),
      ]
    : [];
  const examples = [
    ...end.flatMap(examplesOf).filter((text) => /\d/.test(text)),
    ...years.map((each) => `${each}/1/1`),
  ];
  const written = calendarsOfDates(examples);
  if (written.length > 0 || examples.length > 0) return written.length > 0 ? written : [undefined];
  const worded = calendarsOfWords(
    end.map(({ label, name, accepts }) => `${label} ${name} ${accepts?.placeholder}`).join(' '),
  );
  const isShort = year?.accepts?.maxLength === 3;
  const all = new Set<Calendar | undefined>([...shown, ...(isShort ? ['roc' as const] : []), undefined, ...worded]);
  return [...all].filter((calendar) => !year || calendar !== 'japanese');
}

function dateScalesOf(field: Field, calendars = calendarsOf([field], [])): Scale[] {
  if (field.accepts?.type === 'date') return [{ kind: 'date', format: ISO }];
  if (field.accepts?.type === 'datetime-local') return [{ kind: 'date', format: `${ISO}T00:00` }];
  return interleaved(
    calendars.map((calendar) => {
      const formats = DATE_FORMATS[calendar ?? 'gregory'];
      const hintedFirst = new Set([...formats.filter((format) => isHinted(format, field)), ...formats]);
      return [...hintedFirst].map((format): Scale => ({ kind: 'date', format, ...(calendar && { calendar }) }));
    }),
  );
}

/** Writes a day, given in milliseconds since 1970, as a field wants it. Null unless the markup leaves only one way. */
export function dateWriterOf(field: Field): ((time: number) => Setting) | null {
  const scales = holdsDates(field) && !field.choices ? dateScalesOf(field) : [];
  const [scale, another] = scales.filter(
    (one) =>
      scales.length === 1 || ('format' in one && one.calendar === scales[0]?.calendar && isHinted(one.format, field)),
  );
  return scale && !another ? (time) => settingAt(scale, field, Math.floor(time / DAY)) : null;
}

/** The scales that a range may have, the likeliest first. `shown` has the calendars that the rows' dates are in. */
export function scalesOf({ from, to }: RangeFields, shown: Calendar[] = []): Scale[] {
  const end = from.length > 0 ? from : to;
  const [field] = end as [Field];
  const calendars = calendarsOf(end, shown);
  const inEach = (scale: Scale): Scale[] =>
    end.some(({ hint }) => hint === 'year')
      ? calendars.map((calendar) => ({ ...scale, ...(calendar && { calendar }) }))
      : [scale];
  if (end.length > 1) return inEach({ kind: 'parts', unit: end.some((part) => part.hint === 'day') ? 'day' : 'month' });
  if (field.choices) return inEach({ kind: 'listed', values: listedNumbers([...from, ...to]) });
  const numbers = inEach({ kind: 'number', decimals: 0, mark: '.' });
  if (holdsDates(field)) return dateScalesOf(field, calendars);
  return field.hint || field.accepts?.type === 'number' ? numbers : [...numbers, ...dateScalesOf(field, calendars)];
}
