import type { Notation, Scale } from '../../core/controls.ts';
import { type Field, realChoicesOf, type Setting } from '../../core/query.ts';
import { type DecimalMark, parseDate, parseMoney, parseNumber } from '../../core/values/index.ts';
import { DAY, dayOf, MONTHS, numberOfChoice } from '../../coverage/queries.ts';
import { holdsDates, type RangeFields } from './ranges.ts';

const ISO = 'YYYY-MM-DD';
const DATE_FORMATS = [
  ISO,
  'MM/DD/YYYY',
  'DD/MM/YYYY',
  'DD.MM.YYYY',
  'DD-MM-YYYY',
  'YYYY/MM/DD',
  'YYYYMMDD',
  'MM-DD-YYYY',
];
const WORDED_FORMATS = ['DD-MON-YYYY', 'DD MON YYYY'];
/** The years that every database can hold: SQL Server's dates start in 1753. */
const YEARS = { first: 1753, last: 2199 };
/** The largest number that a 32-bit column can be compared with. */
const LARGEST_NUMBER = 2_000_000_000;
const MOST_DECIMALS = 4;

export const NOTATIONS: Notation[] = [
  { as: 'date', order: 'month-first' },
  { as: 'date', order: 'day-first' },
  { as: 'number', mark: '.' },
  { as: 'number', mark: ',' },
];

function calendarOf(scale: Scale, position: number): { year: number; month: number; day: number } {
  if (scale.kind === 'parts' && scale.unit === 'month') {
    return { year: Math.floor(position / 12), month: (position % 12) + 1, day: 1 };
  }
  const date = new Date(position * DAY);
  return { year: date.getUTCFullYear(), month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

export function countsDays(scale: Scale): boolean {
  return scale.kind === 'date' || (scale.kind === 'parts' && scale.unit === 'day');
}

/** Whether a select lists only some of the values, as with steps of price. */
export function skipsValues(scale: Scale): boolean {
  return scale.kind === 'listed' && scale.values.some((value, index) => value - 1 > (scale.values[index - 1] ?? value));
}

/** Only a day past the twelfth shows whether the site has swapped day and month. */
export function isTelling(scale: Scale, position: number): boolean {
  return scale.kind !== 'date' || calendarOf(scale, position).day > 13;
}

/** The position of a calendar day, on a scale of dates or of years. */
export function positionOfDay(scale: Scale, year: number, month: number, day: number): number | null {
  if (countsDays(scale)) return dayOf(year, month, day);
  return scale.kind === 'parts' ? year * 12 + month - 1 : positionOfNumber(scale, year);
}

export function positionOfNumber(scale: Scale, value: number): number | null {
  if (scale.kind === 'number') return Math.round(value * 10 ** scale.decimals);
  if (scale.kind !== 'listed') return null;
  const place = scale.values.findLastIndex((listed) => listed <= value);
  return Math.max(0, place);
}

function numberIn(text: string, mark: DecimalMark): number | null {
  return parseNumber(text, mark) ?? parseMoney(text, mark)?.amount ?? null;
}

export function positionOfText(scale: Scale, notation: Notation, text: string): number | null {
  if (notation.as === 'number') {
    const value = numberIn(text, notation.mark);
    return value === null ? null : positionOfNumber(scale, value);
  }
  const date = parseDate(text, notation.order);
  return date && positionOfDay(scale, date.year, date.month, date.day);
}

/** The most decimals that any of these numbers has. */
export function decimalsOf(texts: string[], mark: DecimalMark): number {
  const counts = texts.map((text) => String(numberIn(text, mark) ?? 0).split('.')[1]?.length ?? 0);
  return Math.min(MOST_DECIMALS, Math.max(0, ...counts));
}

function writeDate(format: string, scale: Scale, position: number): string {
  const { year, month, day } = calendarOf(scale, position);
  return format
    .replace('YYYY', String(year).padStart(4, '0'))
    .replace('DD', String(day).padStart(2, '0'))
    .replace('MM', String(month).padStart(2, '0'))
    .replace('MON', MONTHS[month - 1] ?? '');
}

/** Whether a text is a value in this scale's format, and could be one in no other. */
export function isWrittenAs(scale: Scale, text: string): boolean {
  if (scale.kind !== 'date') return text !== '' && (scale.kind !== 'number' || parseNumber(text) !== null);
  const date = parseDate(text);
  return (
    date !== null && date.day > 12 && writeDate(scale.format, scale, dayOf(date.year, date.month, date.day)) === text
  );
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
      return writeDate(scale.format, scale, position);
    case 'number':
      return (position / 10 ** scale.decimals).toFixed(scale.decimals).replace('.', scale.mark);
    case 'listed':
      return choiceFor(field, scale.values[position] ?? 0);
    case 'parts':
      return choiceFor(field, calendarOf(scale, position)[field.hint as 'year' | 'month' | 'day']);
  }
}

function listedNumbers(fields: Field[]): number[] {
  const numbers = fields.flatMap(realChoicesOf).flatMap((choice) => numberOfChoice(choice) ?? []);
  return [...new Set(numbers)].sort((left, right) => left - right);
}

/** The first and last position that a range's fields can be set to. */
export function domainOf(scale: Scale, fields: Field[]): [number, number] {
  if (scale.kind === 'listed') return [0, scale.values.length - 1];
  if (scale.kind === 'number') return [-LARGEST_NUMBER, LARGEST_NUMBER];
  const years = listedNumbers(fields.filter((field) => field.hint === 'year'));
  const first = positionOfDay(scale, years[0] ?? YEARS.first, 1, 1) ?? 0;
  return [first, positionOfDay(scale, years.at(-1) ?? YEARS.last, 12, 31) ?? 0];
}

/** Whether a placeholder such as `tt.mm.jjjj`, or a date already filled in, has the shape of a format. */
function isHinted(format: string, field: Field): boolean {
  const shapeOf = (text: string): string => text.replace(/[\p{L}\d]/gu, 'x');
  return [field.accepts?.placeholder ?? '', String(field.initial), field.label].some((text) => {
    const hint = /[\p{L}\d]{2,4}([-/.])[\p{L}\d]{2,3}\1[\p{L}\d]{2,4}/u.exec(text)?.[0] ?? '';
    const startsWithMonth = /^m/i.test(hint);
    return shapeOf(hint) === shapeOf(format) && (/^\d/.test(hint) || startsWithMonth === format.startsWith('M'));
  });
}

function dateScalesOf(field: Field): Scale[] {
  if (field.accepts?.type === 'date') return [{ kind: 'date', format: ISO }];
  if (field.accepts?.type === 'datetime-local') return [{ kind: 'date', format: `${ISO}T00:00` }];
  const formats = [...DATE_FORMATS, ...WORDED_FORMATS];
  const hintedFirst = new Set([...formats.filter((format) => isHinted(format, field)), ...formats]);
  return [...hintedFirst].map((format) => ({ kind: 'date', format }));
}

/** Writes a day, given in milliseconds since 1970, as a field wants it. Null unless the markup leaves only one way. */
export function dateWriterOf(field: Field): ((time: number) => Setting) | null {
  const scales = holdsDates(field) && !field.choices ? dateScalesOf(field) : [];
  const [scale, another] = scales.filter(
    (one) => scales.length === 1 || ('format' in one && isHinted(one.format, field)),
  );
  return scale && !another ? (time) => settingAt(scale, field, Math.floor(time / DAY)) : null;
}

/** The scales that a range may have, the likeliest first. */
export function scalesOf({ from, to }: RangeFields): Scale[] {
  const end = from.length > 0 ? from : to;
  const [field] = end as [Field];
  if (end.length > 1) return [{ kind: 'parts', unit: end.some((part) => part.hint === 'day') ? 'day' : 'month' }];
  if (field.choices) return [{ kind: 'listed', values: listedNumbers([...from, ...to]) }];
  const numbers: Scale[] = [{ kind: 'number', decimals: 0, mark: '.' }];
  if (holdsDates(field)) return dateScalesOf(field);
  return field.hint || field.accepts?.type === 'number' ? numbers : [...numbers, ...dateScalesOf(field)];
}
