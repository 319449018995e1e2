import {
  type ColumnTraits,
  LIKE_AN_IDENTIFIER,
  noTraits,
  type ReadingCandidate,
  readingsFor,
  UNLIKE_A_DATE,
} from './column-readings.ts';
import {
  type ColumnType,
  instantOf,
  isPlaceholder,
  readAmount,
  readDate,
  spellAmount,
  spellDate,
} from './column-type.ts';

/** How a whole column reads. */
export interface ColumnReading extends ColumnTraits {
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

/** Where these are the currency, nobody writes a comma before three digits of a fraction. */
const COMMA_GROUPING_CURRENCY = /^(?:\$|£|¥|円|US\$|USD|GBP)$/;
/** A candidate is dropped once it has this many more misfits than fits, or than the best candidate has misfits. */
const HOPELESS = 500;
const EXAMPLES = 3;

/** A candidate, with how it has fared. */
interface Trial extends ReadingCandidate {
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
  const spread = ({ years }: ColumnTraits): number => years[1] - years[0];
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
  let trials = readingsFor(set).map(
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
  if (!isSet && (type.kind === 'number' ? LIKE_AN_IDENTIFIER : UNLIKE_A_DATE).test(text.trim())) return null;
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
