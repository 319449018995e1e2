import { TWO_WAY_MONTH } from '../words/calendar.ts';
import {
  type ColumnDate,
  type ColumnType,
  instantOf,
  isPlaceholder,
  readAmount,
  readDate,
  spellAmount,
  spellDate,
} from './column-type.ts';
import { type DateOrder, parseDate } from './date.ts';
import type { DecimalMark } from './number.ts';

/** What the values that fit a type have in common. */
interface Traits {
  /** The most digits that any number has after its decimal mark. */
  scale: number;
  currency: string | null;
  /** Whether there are times of day, and whether they say that they are in UTC. */
  clock: 'none' | 'local' | 'utc';
  years: [first: number, last: number];
  /** Some years have two digits. */
  shortYears: boolean;
}

/** How a whole column reads. */
export interface ColumnReading extends Traits {
  /** The type that was set, or that at least half of the values have. Text where there is a `doubt`. */
  type: ColumnType;
  /** The user set the type, so what looks like an identifier is converted too. */
  isSet: boolean;
  /** How many values are not of that type, and the first few of them. */
  misfits: { count: number; examples: string[] };
  /** How often each text such as `N/A` stands in place of a value. */
  placeholders: Map<string, number>;
  /** Why numbers or dates must stay text, as a clause. */
  doubt: string | null;
}

/** Is shown every value of a column, in bounded memory, and then says how the whole column reads. */
export interface ColumnReader {
  add(text: string): void;
  reading(): ColumnReading;
  /** The type that every value has, placeholders apart. */
  type(): ColumnType;
}

/** One way to read a column. `read` gives null for a text that does not fit, and updates the traits otherwise. */
interface Candidate {
  type: ColumnType;
  traits: Traits;
  read(text: string): number | null;
  /** Whether a text that does not fit would fit with another decimal mark or order. */
  fitsOtherwise(text: string): boolean;
  doubt(): string | null;
}

/** Leading zeros, telephone numbers, and ten or more digits in a row with no fraction. */
const IDENTIFIER = /^\D*0\d|^\+[\d ]{7,}$|^-?\d{10,}$|^\d{3} \d{3} \d{3}$/;
const NETWORK_ADDRESS = /^(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}$/;
/** Bare digits, and versions such as 1.2.10, are dates only if the user says so. */
const UNLIKE_A_DATE = /^\d+$|^(?:\d[.-]\d\d?|\d\d[.-]\d)[.-]\d\d$/;
/** Where these are the currency, nobody writes a comma before three digits of a fraction. */
const COMMA_GROUPING_CURRENCY = /^(?:\$|£|¥|円|US\$|USD|GBP)$/;
/** Two-digit years in this range are as likely to be births in the last century as deadlines in this one. */
const EITHER_CENTURY = { first: 2040, last: 2068 };
/** The years that registers have in the calendars that count from the Hijra. */
const HIJRI = { first: 1300, last: 1499 };
/** Past this many numbers with a fraction, two that would become one are no longer looked for one by one. */
const MOST_FRACTIONS_KEPT = 50_000;
/** A candidate is dropped once it has this many more misfits than fits, or than the best candidate has misfits. */
const HOPELESS = 500;
const EXAMPLES = 3;

function noTraits(): Traits {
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

function numberCandidate(decimal: DecimalMark, isSet: boolean): Candidate {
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
      if (!found || (!isSet && IDENTIFIER.test(text))) return null;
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

function dateCandidate(order: DateOrder, isSet: boolean, dateOf: DateReader): Candidate {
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

function candidatesFor(set: ColumnType | undefined): Candidate[] {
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

/** A candidate, with how it has fared. */
interface Trial extends Candidate {
  fits: number;
  misfits: ColumnReading['misfits'];
  /** A misfit that shows another decimal mark or order in the same column. */
  contradiction?: string;
  /** For each later candidate, the first text that both read, as different values. */
  disagreements: Map<Trial, string>;
}

/** Whether the first of two readings that fit equally well is the one meant. */
function prevails({ traits }: Trial, rival: Trial): boolean {
  if (rival.type.kind === 'number') return traits.scale === 0 && COMMA_GROUPING_CURRENCY.test(traits.currency ?? '');
  // Days run all through the month, so a reading that takes them for years spreads the column over more of those.
  const spread = ({ years }: Traits): number => years[1] - years[0];
  return rival.type.kind === 'date' && rival.type.order === 'year-first' && spread(traits) < spread(rival.traits);
}

function doubtAbout(best: Trial, isSettled: boolean): string | null {
  if (isSettled) return best.doubt();
  const [, twoWays] =
    [...best.disagreements].find(([rival]) => rival.fits === best.fits && !prevails(best, rival)) ?? [];
  if (twoWays) return `values such as ${twoWays} can be read in two ways`;
  return best.contradiction ? `${best.contradiction} is written in another way than the other values` : best.doubt();
}

/** Tries every reading side by side, or those that fit a type that the user has `set`. */
export function createColumnReader(set?: ColumnType): ColumnReader {
  let trials = candidatesFor(set).map(
    (candidate): Trial => ({ ...candidate, fits: 0, misfits: { count: 0, examples: [] }, disagreements: new Map() }),
  );
  const isSet = set !== undefined;
  const isSettled = trials.length === 1;
  const placeholders = new Map<string, number>();

  function noteMisfit(trial: Trial, text: string): void {
    const { misfits } = trial;
    misfits.count++;
    if (misfits.examples.length < EXAMPLES && !misfits.examples.includes(text)) misfits.examples.push(text);
    const isProse = trials.every(({ fits }) => fits === 0);
    if (!isProse && !trial.contradiction && trial.fitsOtherwise(text)) trial.contradiction = text;
    const fewest = Math.min(set ? Infinity : trial.fits, ...trials.map((other) => other.misfits.count));
    if (misfits.count > fewest + HOPELESS) trials = trials.filter((other) => other !== trial);
  }

  function add(text: string): void {
    if (isPlaceholder(text)) return void placeholders.set(text, (placeholders.get(text) ?? 0) + 1);
    const earlier: [Trial, number][] = [];
    for (const trial of trials) {
      const value = trial.read(text);
      if (value === null) continue;
      trial.fits++;
      for (const [other, itsValue] of earlier) {
        if (itsValue !== value && !other.disagreements.has(trial)) other.disagreements.set(trial, text);
      }
      earlier.push([trial, value]);
    }
    for (const trial of trials) if (!earlier.some(([fitting]) => fitting === trial)) noteMisfit(trial, text);
  }

  function reading(): ColumnReading {
    const [best] = trials.toSorted((left, right) => right.fits - left.fits);
    const asText = {
      ...noTraits(),
      type: { kind: 'text' },
      isSet,
      misfits: { count: 0, examples: [] },
      placeholders: new Map(),
    } satisfies Omit<ColumnReading, 'doubt'>;
    if (!best || (!set && (best.fits === 0 || best.fits < best.misfits.count))) return { ...asText, doubt: null };
    const doubt = doubtAbout(best, isSettled);
    // Dates such as 2024-03-04 read the same in all three orders, so they show none.
    const showsNoOrder = trials.filter(({ fits }) => fits === best.fits).length === 3 && best.disagreements.size === 0;
    const type: ColumnType = showsNoOrder && best.type.kind === 'date' ? { kind: 'date' } : best.type;
    return doubt ? { ...asText, doubt } : { ...best.traits, type, isSet, misfits: best.misfits, placeholders, doubt };
  }

  return {
    add(text) {
      const trimmed = trials.length > 0 ? text.trim() : '';
      if (trimmed !== '') add(trimmed);
    },
    reading,
    type() {
      const { type, misfits } = reading();
      return misfits.count === 0 ? type : { kind: 'text' };
    },
  };
}

/** A text of a column as its number or its instant, with its plain spelling. Null for a misfit or a placeholder. */
export function readValue(
  text: string,
  { type, isSet, currency, clock }: ColumnReading,
): { value: number; spelling: string } | null {
  if (!isSet && (type.kind === 'number' ? IDENTIFIER : UNLIKE_A_DATE).test(text.trim())) return null;
  if (type.kind === 'number') {
    const found = readAmount(text.trim(), type.decimal);
    return found && (found.currency ?? currency) === currency
      ? { value: found.amount, spelling: spellAmount(found) }
      : null;
  }
  const date = type.kind === 'date' ? readDate(text.trim(), type.order) : null;
  return date && (date.zone !== null) === (clock === 'utc')
    ? { value: instantOf(date), spelling: spellDate(date) }
    : null;
}
