import { type DateOrder, type ParsedDate, parseDate } from './date.ts';
import { parseMoney } from './money.ts';
import { type DecimalMark, parseNumber } from './number.ts';

/** Every value is a number, or an amount of one currency. */
export interface NumberColumn {
  kind: 'number';
  decimal: DecimalMark;
  /** The most digits that any value has after its decimal mark. */
  scale: number;
  currency: string | null;
}

/** Every value is a date. */
export interface DateColumn {
  kind: 'date';
  order: DateOrder;
  /** Whether there are times of day, and whether they say that they are in UTC. */
  clock: 'none' | 'local' | 'utc';
  firstYear: number;
}

/** The values stay as they are. */
export interface TextColumn {
  kind: 'text';
  /** A value that shows the doubt, where the whole column reads in two ways, such as `03/04/2024`. */
  doubtful?: string;
}

export type ColumnType = NumberColumn | DateColumn | TextColumn;

/** Is shown every value of a column, keeps none of them, and then says how the whole column reads. */
export interface ColumnReader {
  add(text: string): void;
  type(): ColumnType;
}

/** One way to read a column. `read` gives null for a text that rules it out, and updates `type` otherwise. */
interface Reading {
  type: NumberColumn | DateColumn;
  read(text: string): number | null;
}

/** A double, and so a spreadsheet, holds this many digits exactly. */
const EXACT_DIGITS = 15;
/** Leading zeros, telephone numbers, and ten or more digits in a row with no fraction. */
const IDENTIFIER = /^\D*0\d|^\+[\d ]{7,}$|^-?\d{10,}$|^\d{3} \d{3} \d{3}$/;
/** Numbers that may be sections or versions, where 1.1 and 1.10 are different things. */
const SECTION = /^\d{1,3}\.\d0?$/;
const FINER_THAN_MILLISECONDS = /:\d\d\.\d{4}/;
/** Where these are the currency, nobody writes a comma before three digits of a fraction. */
const COMMA_GROUPING_CURRENCY = /^(?:\$|£|¥|円|US\$|USD|GBP)$/;
const FRACTION = { '.': /\d\.(\d+)/, ',': /\d,(\d+)/ };

function numberReading(decimal: DecimalMark): Reading {
  const type: NumberColumn = { kind: 'number', decimal, scale: 0, currency: null };
  const sections = new Map<number, string>();
  let isFirst = true;
  const read = (text: string): number | null => {
    const plain = parseNumber(text, decimal);
    const found = plain === null ? parseMoney(text, decimal) : { amount: plain, currency: null };
    if (!found || IDENTIFIER.test(text) || text.replace(/\D/g, '').length > EXACT_DIGITS) return null;
    if (!isFirst && found.currency !== type.currency) return null;
    if (SECTION.test(text)) {
      if ((sections.get(found.amount) ?? text) !== text) return null;
      sections.set(found.amount, text);
    }
    type.currency = found.currency;
    type.scale = Math.max(type.scale, FRACTION[decimal].exec(text)?.[1]?.length ?? 0);
    isFirst = false;
    return found.amount;
  };
  return { type, read };
}

function instantOf(date: ParsedDate): number {
  return Date.UTC(date.year, date.month - 1, date.day) + (date.time ?? 0);
}

function dateReading(order: DateOrder): Reading {
  const type: DateColumn = { kind: 'date', order, clock: 'none', firstYear: Infinity };
  const read = (text: string): number | null => {
    const date = parseDate(text, order);
    if (!date || date.shortYear || FINER_THAN_MILLISECONDS.test(text)) return null;
    // A typed column has no place for each value's own time zone.
    const utc = date.zone !== null;
    if (utc && !/^(?:z|utc|gmt)$/i.test(date.zone ?? '')) return null;
    if (type.firstYear !== Infinity && utc !== (type.clock === 'utc')) return null;
    if (date.time !== null) type.clock = utc ? 'utc' : 'local';
    type.firstYear = Math.min(type.firstYear, date.year);
    return instantOf(date);
  };
  return { type, read };
}

function groupsWithCommas(type: NumberColumn | DateColumn): boolean {
  return type.kind === 'number' && type.scale === 0 && COMMA_GROUPING_CURRENCY.test(type.currency ?? '');
}

/** Tries every reading side by side, and drops each at the first value that does not fit it. */
export function createColumnReader(): ColumnReader {
  let readings = [numberReading('.'), numberReading(','), dateReading('day-first'), dateReading('month-first')];
  let hasValues = false;
  let doubtful: string | undefined;
  return {
    add(text) {
      if (readings.length === 0 || text === '') return;
      hasValues = true;
      const values = readings.map((reading) => reading.read(text.trim()));
      readings = readings.filter((_, index) => values[index] !== null);
      // No text is both a number and a date, so at most two readings are left.
      const [first, second = first] = values.filter((value) => value !== null);
      if (first !== second) doubtful ??= text;
    },
    type() {
      const [first, second] = readings;
      if (!first || !hasValues) return { kind: 'text' };
      return second && doubtful && !groupsWithCommas(first.type) ? { kind: 'text', doubtful } : first.type;
    },
  };
}

/** A text in a column of this type as a number, or as milliseconds since 1970; null if it is not of the type. */
export function convert(text: string, type: NumberColumn | DateColumn): number | null {
  if (type.kind === 'number') {
    return type.currency === null ? parseNumber(text, type.decimal) : (parseMoney(text, type.decimal)?.amount ?? null);
  }
  const date = parseDate(text, type.order);
  return date && instantOf(date);
}
