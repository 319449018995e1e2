import { CURRENCY_WORDS } from '../words/currencies.ts';
import { anyOf } from '../words/match.ts';

/** The mark before the fraction. The other of the two may group thousands. */
export type DecimalMark = '.' | ',';

/** No number that a person reads is longer, and the limit keeps the patterns quick on prose. */
const LONGEST_NUMBER = 40;

function numberPattern(decimal: DecimalMark): RegExp {
  const separator = String.raw`[${decimal === '.' ? ',' : '.'}'’ \u00a0\u2009\u202f]`;
  const thousands = String.raw`[1-9]\d{0,2}(?<group>${separator})\d{3}(?:\k<group>\d{3})*`;
  const lakhs = String.raw`[1-9]\d?(?:,\d{2})+,\d{3}`;
  const whole = decimal === '.' ? String.raw`\d+|${thousands}|${lakhs}` : String.raw`\d+|${thousands}`;
  return new RegExp(String.raw`^(?<sign>[-+−])?(?<whole>${whole})(?:[${decimal}](?<fraction>\d+))?$`);
}

const PATTERNS = { '.': numberPattern('.'), ',': numberPattern(',') };

/**
 * The number that a whole text spells, such as `-5`, `1,234.5`, `1.234,5` or `1 234`; otherwise null.
 * Without a `decimal` mark, a text that reads both ways (`1,234`) is read as in English.
 */
export function parseNumber(text: string, decimal?: DecimalMark): number | null {
  if (decimal === undefined) return parseNumber(text, '.') ?? parseNumber(text, ',');
  if (text.length > LONGEST_NUMBER) return null;
  const parts = PATTERNS[decimal].exec(text.trim())?.groups;
  if (!parts?.whole) return null;
  const size = Number(`${parts.whole.replace(/\D/g, '')}.${parts.fraction ?? ''}`);
  return parts.sign && parts.sign !== '+' && size !== 0 ? -size : size;
}

/** An amount of one currency. */
export interface Money {
  amount: number;
  /** As the text has it: `$`, `US$`, `EUR`, `zł`. */
  currency: string;
}

/** No price is longer, and the limit keeps the pattern quick on prose. */
const LONGEST_PRICE = 50;

const PRICE = /^(?<outerSign>[-−])?(?<before>[^\d\-−]*)(?<innerSign>[-−])?(?<figure>\d(?:.*\d)?)(?<after>\D*)$/;
const CURRENCY_SIGN = /^[A-Z]{0,3} ?\p{Sc}$/u;
const CURRENCY_WORD = new RegExp(`^${anyOf(CURRENCY_WORDS)}$`, 'iu');
let currencyCodes: Set<string> | undefined;

function isCurrency(text: string): boolean {
  if (CURRENCY_SIGN.test(text) || CURRENCY_WORD.test(text)) return true;
  return /^[A-Z]{3}$/.test(text) && (currencyCodes ??= new Set(Intl.supportedValuesOf('currency'))).has(text);
}

/**
 * The amount that a whole text spells with its currency, such as `$1,200.50`, `12,50 €`, `USD 5` or `($30.00)`;
 * otherwise null. A bare number is not money.
 */
export function parseMoney(text: string, decimal?: DecimalMark): Money | null {
  if (text.length > LONGEST_PRICE) return null;
  const bracketed = /^\((.*)\)$/.exec(text.trim())?.[1];
  const parts = PRICE.exec(bracketed ?? text.trim())?.groups;
  if (!parts?.figure) return null;

  const marks = [parts.before?.trim(), parts.after?.trim()].filter((mark): mark is string => Boolean(mark));
  const minuses = [bracketed, parts.outerSign, parts.innerSign].filter(Boolean).length;
  if (marks.length === 0 || !marks.every(isCurrency) || minuses > 1) return null;
  const size = parseNumber(parts.figure, decimal);
  return size === null ? null : { amount: minuses && size !== 0 ? -size : size, currency: marks.join(' ') };
}
