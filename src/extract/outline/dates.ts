import { remembering } from '../../core/memoize.ts';
import { parseDate } from '../../core/values/index.ts';

/** How fine a time a text names. */
export type Period = 'date' | 'month' | 'year';

const DAY = String.raw`\d\d?(?:\.|\p{L}{1,2})?`;
const MONTH = String.raw`\p{L}{3,12}\.?`;
const YEAR = String.raw`(?:1[6-9]|20)\d\d(?!\d)`;
const FILLER = '(?:del? |of )?';

/** The shapes of a whole date within a text, in any language. A word in the month's place is taken on trust. */
export const DATE_SHAPE = new RegExp(
  [
    String.raw`(?<![\d/.-])(?:\d\d?([/.-]) ?\d\d?\1 ?(?:${YEAR}|\d\d)|${YEAR}([/.-]) ?\d\d?\2 ?\d\d?)(?![\d/-])`,
    String.raw`(?<!\d)${DAY}[ -]${FILLER}${MONTH},?[ -]${FILLER}${YEAR}`,
    String.raw`(?<!\p{L})${MONTH} ${DAY}(?:, ?| )${YEAR}`,
    String.raw`\d+ ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]`,
  ].join('|'),
  'u',
);
const ANY_YEAR = new RegExp(String.raw`(?<![\d/.:#-])${YEAR}(?![.:]\d|-\d{3}(?<!(?:19|20)\d))|\d+ ?[年년]`, 'u');
const MONTH_OF_YEAR = new RegExp(`(?<!\\p{L})(${MONTH}),? ${FILLER}${YEAR}`, 'u');

export function hasYear(text: string): boolean {
  return ANY_YEAR.test(text) || DATE_SHAPE.test(text);
}

/** The time that a short text names, and how many of its characters do so. A day or month may leave its year unsaid. */
export const periodIn = remembering((text): { period: Period; length: number } | null => {
  const date = DATE_SHAPE.exec(text);
  if (date) return { period: 'date', length: date[0].length };
  if (/^\D*\d\d?\D*$/.test(text) && parseDate(`${text} 2000`)) return { period: 'date', length: text.length };
  if (/^(?:\d+ ?[年년] ?)?\d\d? ?[月월]/.test(text))
    return { period: /[日일]/.test(text) ? 'date' : 'month', length: text.length };
  const month = MONTH_OF_YEAR.exec(text) ?? /^(\p{L}{3,12})$/u.exec(text);
  if (month && parseDate(`1 ${month[1]} 2000`)) return { period: 'month', length: month[0].length };
  const year = ANY_YEAR.exec(text);
  return year && { period: 'year', length: year[0].length };
});

/** Whether a text is a day, month or year, with at most a weekday or a label. */
export function isOnlyDate(text: string): boolean {
  return (periodIn(text)?.length ?? 0) * 2 > text.length;
}
