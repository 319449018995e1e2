import type { StatedTotal } from '../../core/source.ts';
import * as counts from '../../core/words/counts.ts';
import { pattern, withoutQuotes, word } from '../wording.ts';

/** A whole number in a line, with the words between it and its neighbours. */
export interface Figure extends StatedTotal {
  /** Without the "about" or "more than" that its precision came from. */
  before: string;
  after: string;
}

const DATE_OR_TIME = /\d{1,4}([-/.])\d{1,2}\1\d{2,4}(?!\d)|\d{1,2}:\d\d(?::\d\d)?/g;

/** Groups of three under one separator, India's groups of two, or bare digits with any decimals. */
const NUMBER = /[1-9]\d{0,2}([,. '٬])\d{3}(?:\1\d{3})*(?!\d)|[1-9]\d?(?:,\d\d)+,\d{3}(?!\d)|(\d+(?:[.,]\d+)?)/g;

/** More digits than this make an identifier. */
const MAX_COUNT = 1e12;

const endsWithAbout = pattern(`${word(counts.ABOUT)} ?$`);
const endsWithOver = pattern(`${word(counts.OVER)} ?$`);
const startsWithOrMore = pattern(`^ ?${word(counts.OR_MORE)}`);
const saysEstimated = pattern(`^[^|]{0,20}\\(${word(counts.ABOUT)}\\)|^ ?(?:件程度|[条个]?左右)`);
const scales = counts.SCALES.map(([words, factor]) => ({ starts: pattern(`^ ?${word(words)}`), factor }));

function figureOf(match: RegExpExecArray, before: string, after: string): Figure {
  const ungrouped = match[2];
  const value = Number(ungrouped?.replace(',', '.') ?? match[0].replace(/\D/g, ''));
  const figure: Figure = { count: value, precision: 'exact', before, after };
  const scale = scales.find(({ starts }) => starts.test(after));
  if (scale) {
    figure.count = Math.round(value * scale.factor);
    figure.precision = 'about';
    figure.after = after.slice(scale.starts.exec(after)?.[0].length);
  } else if (/[.,]/.test(ungrouped ?? '')) {
    figure.count = Number.NaN;
  }
  const over = endsWithOver.exec(before);
  const qualifier = over ?? endsWithAbout.exec(before);
  if (qualifier) {
    figure.precision = over ? 'over' : 'about';
    figure.before = before.slice(0, qualifier.index);
  }
  if (saysEstimated.test(figure.after)) figure.precision = 'about';
  if (startsWithOrMore.test(figure.after)) {
    figure.precision = 'over';
    figure.after = figure.after.replace(/^ ?(?:\+|or more|[多余餘])/, '');
  }
  return figure;
}

/** The whole numbers in a plain text. Dates, times, decimals and quoted text are passed over. */
export function figuresIn(plain: string): Figure[] {
  const text = withoutQuotes(plain).replace(DATE_OR_TIME, '|');
  const matches = [...text.matchAll(NUMBER)];
  const endOf = (match?: RegExpExecArray): number => (match ? match.index + match[0].length : 0);
  return matches
    .map((match, index) => {
      const before = text.slice(endOf(matches[index - 1]), match.index);
      return figureOf(match, before, text.slice(endOf(match), matches[index + 1]?.index));
    })
    .filter(({ count }) => count < MAX_COUNT);
}
