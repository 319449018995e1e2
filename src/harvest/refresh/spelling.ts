import { best, countsOf, own, remember } from '../../core/collections.ts';
import { type Row, textsOf, type Value } from '../../core/row.ts';
import { sumOf } from '../../core/statistics.ts';
import { type DateOrder, type DecimalMark, isPlaceholder, parseDate, readAmount } from '../../core/values/index.ts';

// A date or number that is only spelled otherwise is no change. Whether 03/04 was March or April, and 1,200 more than
// 2, no single text says: each column is read in the way that leaves most of its records as they were.

/** How a column spells its dates and numbers. */
interface Style {
  order?: DateOrder;
  decimal: DecimalMark;
}

const STYLES: Style[] = [
  { order: 'month-first', decimal: '.' },
  { order: 'day-first', decimal: ',' },
  { order: 'day-first', decimal: '.' },
  { order: 'month-first', decimal: ',' },
  { order: 'year-first', decimal: '.' },
];

/** How a column was spelled, and how it is now. */
interface Respelling {
  before: Style;
  now: Style;
  /** Most of its values differ in capitals, punctuation, leading zeros or a time of day, so these are the site's style. */
  isRestyled: boolean;
}

const RESPELLINGS = [
  ...STYLES.map((style) => ({ before: style, now: style })),
  ...STYLES.flatMap((before) => STYLES.flatMap((now) => (before === now ? [] : { before, now }))),
].map((styles): Respelling => ({ ...styles, isRestyled: false }));

/** Enough of a column's texts, of those that differ and of those that do not, to tell how it is spelled. */
const TEXTS_SAMPLED = 60;
/** Fewer texts than this may all be edited in the same way by chance. */
const FEWEST_RESTYLED = 3;

function signOf(currency: string): string {
  if (!/^[A-Z]{3}$/.test(currency)) return currency.replace(/^[A-Z]+ ?(?=\p{Sc})/u, '');
  const format = new Intl.NumberFormat('en', { style: 'currency', currency, currencyDisplay: 'narrowSymbol' });
  return format.formatToParts(0).find(({ type }) => type === 'currency')?.value ?? currency;
}

/** `$` may be `USD`, but `USD` is not `CAD`. */
function isSameCurrency(one: string | null, other: string | null): boolean {
  return one === null || other === null || one === other || signOf(one) === other || signOf(other) === one;
}

/** Null where either text is no date or number. */
function isSameValue(old: string, text: string, { before, now, isRestyled }: Respelling): boolean | null {
  const [oldDate, date] = [parseDate(old, before.order), parseDate(text, now.order)];
  if (oldDate && date) {
    const isTimeLeftOut = isRestyled && (oldDate.time === null || date.time === null);
    const isSameZone = oldDate.zone === null || date.zone === null || oldDate.zone === date.zone;
    return oldDate.iso === date.iso && (isTimeLeftOut || ((oldDate.time ?? 0) === (date.time ?? 0) && isSameZone));
  }
  const [oldAmount, amount] = [readAmount(old, before.decimal), readAmount(text, now.decimal)];
  if (!oldAmount || !amount) return null;
  const isPadded = /^0\d/.test(old) || /^0\d/.test(text);
  return (
    oldAmount.amount === amount.amount &&
    isSameCurrency(oldAmount.currency, amount.currency) &&
    (isRestyled || !isPadded)
  );
}

/** Two texts without the words before and after their figures that both have, as in `Issued … by post`. */
function withoutSharedWords(old: string, text: string): [string, string] {
  const [one, other] = [old.split(' '), text.split(' ')];
  const isShared = (at: number): boolean => one.at(at) === other.at(at) && !/\d/.test(one.at(at) ?? '0');
  while (isShared(0)) for (const words of [one, other]) words.shift();
  while (isShared(-1)) for (const words of [one, other]) words.pop();
  return [one.join(' '), other.join(' ')];
}

/** A text's letters and digits, with the marks that are a number's sign or stand inside one. */
function plainly(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{N}\p{S}]|(?<=\d)[.,](?=\d)|^[-−](?=\d)/gu) ?? []).join('');
}

function isSameText(old: string, text: string, respelling: Respelling): boolean {
  const asValues = isSameValue(old, text, respelling) ?? isSameValue(...withoutSharedWords(old, text), respelling);
  if (asValues !== null || old === text) return asValues ?? true;
  return respelling.isRestyled && (plainly(old) === plainly(text) || (isPlaceholder(old) && isPlaceholder(text)));
}

/** Whether two texts are the same by any reading, for finding columns whose spelling is not known yet. */
export function mayBeSame(old: string, text: string): boolean {
  if (old === text) return true;
  const readings = /\d/.test(old) && /\d/.test(text) ? RESPELLINGS : RESPELLINGS.slice(0, 1);
  return readings.some((respelling) => isSameText(old, text, { ...respelling, isRestyled: true }));
}

type TextPair = [old: string, text: string];

/** Some of a column's pairs of texts, and how many there are. */
interface Sample {
  pairs: TextPair[];
  count: number;
}

function respellingOf(equal: Sample, differing: Sample): Respelling | undefined {
  const explained = ({ pairs, count }: Sample, respelling: Respelling): number =>
    (count * sumOf(pairs, (pair) => Number(isSameText(...pair, respelling)))) / Math.max(1, pairs.length);
  const fittest = (isRestyled: boolean): Respelling | undefined =>
    best(
      RESPELLINGS.map((respelling) => ({ ...respelling, isRestyled })),
      (respelling) => explained(equal, respelling) + explained(differing, respelling),
    );
  const isWidespread = differing.count >= Math.max(FEWEST_RESTYLED, equal.count);
  const restyled = isWidespread ? fittest(true) : undefined;
  return restyled && 2 * explained(differing, restyled) > differing.count ? restyled : fittest(false);
}

/** Is shown the cells that records had and have, and then tells which earlier texts are only spelled otherwise now. */
export interface Spellings {
  add(column: string, old: Value | undefined, value: Value | undefined): void;
  /** An earlier cell, in which each text that one of `texts` respells is replaced by that. */
  respell(column: string, old: Value, texts: string[]): Value;
}

export function createSpellings(): Spellings {
  const samples = new Map<string, { equal: Sample; differing: Sample }>();
  const respellings = new Map<string, Respelling | undefined>();
  const sampleOf = (column: string) =>
    remember(samples, column, () => ({ equal: { pairs: [], count: 0 }, differing: { pairs: [], count: 0 } }));
  return {
    add(column, oldValue, value) {
      const [[old], [text]] = [textsOf(oldValue), textsOf(value)];
      if (old === undefined || text === undefined) return;
      const sample: Sample = sampleOf(column)[old === text ? 'equal' : 'differing'];
      if (sample.count++ < TEXTS_SAMPLED) sample.pairs.push([old, text]);
    },
    respell(column, value, texts) {
      const respellText = (old: string): string => {
        if (texts.includes(old)) return old;
        const { equal, differing } = sampleOf(column);
        const respelling = remember(respellings, column, () => respellingOf(equal, differing));
        return (respelling && texts.find((text) => isSameText(old, text, respelling))) ?? old;
      };
      return Array.isArray(value) ? value.map(respellText) : value && respellText(value);
    },
  };
}

/** A row in which each text that the earlier row spells otherwise, in any column, is spelled as there. */
export function inEarlierSpelling(earlier: Row, row: Row): Row {
  const olds = countsOf(Object.values(earlier).flatMap((value) => textsOf(value).slice(0, TEXTS_SAMPLED)));
  const spell = (text: string): string =>
    olds.has(text) ? text : ([...olds.keys()].find((old) => mayBeSame(old, text)) ?? text);
  return Object.fromEntries(Object.keys(row).map((column) => [column, textsOf(own(row, column)).map(spell)]));
}
