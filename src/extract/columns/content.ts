import { withAsciiDigits } from '../../core/folding.ts';
import { parseDate, parseMoney } from '../../core/values/index.ts';

/** What a text looks like. Most of these are also the name of a column that has no better one. */
export type ContentKind =
  'rank' | 'number' | 'price' | 'percent' | 'size' | 'date' | 'address' | 'email' | 'phone' | 'code' | 'words';

/** Only a text as short as this can be a figure or a date. */
const FIGURE_LENGTH = 48;
const ADDRESS = /^(?:https?:\/\/|www\.|\/\w|[\w-]{1,40}(?:\.[\w-]{1,40}){1,4}\/)/;

/** Looser than the parsers of values: "from $5" is a price here, and "3 days ago" a date. */
const SHAPES: [ContentKind, RegExp][] = [
  ['rank', /^(?:\d{1,6}[.):]|#\d{1,6})$/],
  [
    'date',
    /\d[/.-]\d\d?[/.-]\d|\d,? \p{L}{3,10}\.?,? \d{4}|\p{L}{3}\.? \d\d?(?:st|nd|rd|th)?, \d{4}|\d \w+ ago$|^\S{0,4}\d[年년] ?\d\d?[月월]/u,
  ],
  ['number', /^[-+(]?\d[\d,. ]*\)?$/],
  ['price', /^(?:\p{L}+ )?(?:\p{Lu}{0,3} ?\p{Sc} ?\d|\d[\d,. ]*(?:\p{Sc}|EUR|USD|GBP|CHF))/u],
  ['percent', /^[\d.,]+ ?%$/],
  ['size', /^[\d.,]+ ?(?:[kmg]i?b?|bytes)(?: \(.*)?$/i],
  ['phone', /^\+?\(?\d{2,4}\)?[ .-]\d{2,4}[ .-]\d{3,5}$/],
];

export function contentOf(written: string): ContentKind {
  if (ADDRESS.test(written)) return 'address';
  if (written.length > FIGURE_LENGTH) return 'words';
  // The shapes are those of figures in any script.
  const text = withAsciiDigits(written).replace(/[٬٫]/g, ',');
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return 'email';
  if (!/\d/.test(text)) return 'words';
  const shape = SHAPES.find(([, pattern]) => pattern.test(text));
  if (shape) return shape[0];
  if (/^\d[\d ,.–-]*\p{L}{1,4}\.?$|^\p{L}{1,3}\.? \d[\d ,.–-]*$/u.test(text) && parseMoney(text)) return 'price';
  if (/^\d.* \d{4}\b/.test(text) && parseDate(text, 'day-first')) return 'date';
  return text.length < FIGURE_LENGTH / 2 && !/(?:^| )\p{L}\p{Ll}{3,}(?:[ ,]|$)/u.test(text) ? 'code' : 'words';
}
