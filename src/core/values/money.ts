import { CURRENCY_WORDS } from '../words/currencies.ts';
import { anyOf } from '../words/match.ts';
import { type DecimalMark, parseNumber } from './number.ts';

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
