import { countsOf, groupBy } from '../core/collections.ts';
import { withAsciiDigits } from '../core/folding.ts';
import { sumOf } from '../core/statistics.ts';
import { VISIT_COUNT_NAMES, IDENTIFIER_NAMES, SCORE_NAMES, TIME_FROM_NOW } from '../core/words/identity.ts';
import { containing } from '../core/words/match.ts';
import { type EvidencePage, type Feature, type Place, runsOf, uniqueness, valueAt } from './features.ts';
import { areExcerpts } from './merge.ts';

/** Why a feature could differ between two sightings of one record. */
export type Cause = 'rank' | 'score' | 'echo' | 'excerpt' | 'distance' | 'clock' | 'context' | 'token';

/** The share of pages on which a pattern must hold; the rest allows for a page that was read badly. */
const NEARLY_ALL = 0.9;

const LONGEST_NUMBER = 60;
const TELLING_STEPS = 5;

const IDENTIFIER_NAME = containing(IDENTIFIER_NAMES);
const SCORE_NAME = containing(SCORE_NAMES);
const COUNTER_NAME = containing(VISIT_COUNT_NAMES);
const FROM_NOW = containing(TIME_FROM_NOW);
const RANK_PARAMETER = /^\?(?:\w*rank|pos|position|hit|offset|result_?(?:no|num|index))$/i;
const TOKEN_PARAMETER = /^\?(?:\w*(?:token|sess|nonce|track|sig)\w*|sid|ts|t|_|ref|utm_\w+)$/i;
const RANDOM_TEXT = /^(?=.*\d)[\w%+/=.-]{8,}$/;

/** The one number in a short text, or NaN. */
export function numberIn(text: string): number {
  if (text.length > LONGEST_NUMBER) return Number.NaN;
  return Number(/^\D{0,20}?(\d+(?:[.,٫]\d+)?)\D{0,20}$/.exec(withAsciiDigits(text))?.[1]?.replace(/[,٫]/, '.'));
}

function nearlyAll<T>(items: T[], test: (item: T) => boolean): boolean {
  return items.length > 0 && items.filter(test).length >= NEARLY_ALL * items.length;
}

/** The letters beside a number. A few straight after it are the ending of an ordinal, and are left out. */
const wordingOf = (value: string): string => value.replaceAll(/(?<=\d)[a-z]{1,3}\b|\P{L}/giu, '');

/** The wording that most values have, if there is one. "Alder Mill 1" and "Birch Yard 2" are names. */
function commonWording(values: string[]): string | undefined {
  return [...countsOf(values.map(wordingOf))].find(([, count]) => 2 * count >= values.length)?.[0];
}

function counts(numbers: number[], step: number): boolean {
  return numbers.every((number, row) => number === (numbers[0] ?? 0) + step * row);
}

/** Whether a feature is a bare number that goes up or down by one from row to row on some page, whatever it is called. */
export function countsRows(feature: Feature): boolean {
  const runs = runsOf(feature).filter(
    ({ values }) => values.length > 2 && values.every((value) => !/\p{L}/u.test(value)),
  );
  // Each group under a heading may start again.
  const goesOn = (number: number, row: number, all: number[]): boolean =>
    row === 0 || number === 1 || Math.abs(number - (all[row - 1] ?? 0)) === 1;
  return runs.some(({ values }) => new Set(values).size > 2 && values.map(numberIn).every(goesOn));
}

/**
 * Whether a feature counts the rows of a result. A record's own number does too, in a list that is sorted by it, and
 * so does "Precinct 1". Only a bare number, under no name of an id, is taken for a rank before any search renumbers it.
 */
export function isRank(feature: Feature, pages: EvidencePage[]): boolean {
  // A pinned row has a badge where the others have their number.
  const runs = runsOf(feature).map(({ page, values }) => ({
    page,
    numbers: values.map(numberIn).filter((number) => !Number.isNaN(number)),
    hasBadge: /^\P{N}+$/u.test(values[0] ?? ''),
  }));
  const numbered = runs.filter(({ numbers }) => numbers.length > 1);
  if (2 * numbered.length < runs.length) return false;
  const wording = feature.part === null ? commonWording(runsOf(feature).flatMap(({ values }) => values)) : '';
  if (wording === undefined) return false;
  const countsUp = ({ page, numbers }: (typeof runs)[number]): boolean =>
    ((numbers[0] ?? 0) <= 1 || !pages[page]?.first) && counts(numbers, 1);
  if (nearlyAll(numbered, countsUp)) {
    const named = feature.part === null ? !IDENTIFIER_NAME.test(feature.column) : RANK_PARAMETER.test(feature.part);
    return (named && (wording === '' || hasUntestedRepeat(feature, pages))) || isRenumbered(feature, pages);
  }
  // Counting down is also what the newest ids do, so no name is evidence of it.
  if (feature.part !== null || !nearlyAll(numbered, ({ numbers }) => counts(numbers, -1))) return false;
  return numbered.some(({ hasBadge }) => hasBadge) || isRenumbered(feature, pages);
}

/** A row of the evidence, as its number and all else that it shows. */
interface NumberedRow {
  reading: string;
  page: number;
  number: string;
  rest: string;
}

function numberedRows({ column, values }: Feature, pages: EvidencePage[]): NumberedRow[] {
  return pages.flatMap(({ rows, reading }, page) =>
    rows.flatMap((row, place) => {
      const number = values[page]?.[place];
      return number === undefined ? [] : { reading, page, number, rest: JSON.stringify({ ...row, [column]: null }) };
    }),
  );
}

/** The rows that differ in nothing but their number, each such set by reading. */
function lookAlikesIn(rows: NumberedRow[]): NumberedRow[][][] {
  return [...groupBy(rows, ({ rest }) => rest).values()].map((alike) => [
    ...groupBy(alike, ({ reading }) => reading).values(),
  ]);
}

/** Whether two searches give one number to different rows, or different numbers to one row. */
function isRenumbered(feature: Feature, pages: EvidencePage[]): boolean {
  const rows = numberedRows(feature, pages);
  const isReused = [...groupBy(rows, ({ number }) => number).values()].some(([first, ...more]) =>
    more.some(({ reading, rest }) => reading !== first?.reading && rest !== first?.rest),
  );
  if (isReused || feature.part !== null || IDENTIFIER_NAME.test(feature.column)) return isReused;
  // Look-alikes that each keep their own number have not been renumbered.
  return lookAlikesIn(rows).some((readings) => {
    const numbers = new Set(readings.flat().map(({ number }) => number));
    return numbers.size > 1 && readings.every((alike) => alike.length === 1);
  });
}

/**
 * Whether a list with no look-alikes on any one page has some on two, which no second reading has shown. An unstable
 * order does that, and loses a row for each. They count as an overlap, so that their pages are asked for again.
 */
function hasUntestedRepeat(feature: Feature, pages: EvidencePage[]): boolean {
  const repeats = lookAlikesIn(numberedRows(feature, pages)).map((readings) =>
    readings.filter((alike) => alike.length > 1),
  );
  const areOnOwnPages = (alike: NumberedRow[]): boolean => new Set(alike.map(({ page }) => page)).size === alike.length;
  return repeats.flat().every(areOnOwnPages) && repeats.some((readings) => readings.length === 1);
}

function isScore(feature: Feature, pages: EvidencePage[]): boolean {
  const runs = runsOf(feature).filter(({ page }) => pages[page]?.terms.length);
  if (!nearlyAll(runs, ({ values }) => values.every((value) => !Number.isNaN(numberIn(value))))) return false;
  const falls = (values: string[]): boolean =>
    values.every((value, row) => row === 0 || numberIn(value) <= numberIn(values[row - 1] ?? ''));
  if (SCORE_NAME.test(feature.column)) return true;
  // A few short lists may fall by chance, and a figure of the record's own does not fall where nothing was typed.
  const steps = sumOf(runs, ({ values }) => values.length - 1);
  return (
    steps >= TELLING_STEPS && [runs, runsOf(feature)].every((some) => nearlyAll(some, ({ values }) => falls(values)))
  );
}

/** Whether a part of a link is minted anew for each response: it looks random or is named so, and never comes again. */
function isToken(feature: Feature): boolean {
  const values = feature.values.flat().filter((value) => value !== undefined);
  const looksMinted = TOKEN_PARAMETER.test(feature.part ?? '') || nearlyAll(values, (value) => RANDOM_TEXT.test(value));
  return looksMinted && new Set(values).size === values.length;
}

/** The cause that holds for every difference in a feature, if the pages show one. */
export function standingCause(feature: Feature, pages: EvidencePage[]): Cause | null {
  if (isRank(feature, pages)) return 'rank';
  // The same in every link of a page: the session, the query, the page's number or its size, carried along.
  if (feature.part !== null && uniqueness(runsOf(feature)) === 0) return 'context';
  if (isScore(feature, pages)) return 'score';
  if (feature.part === null) return COUNTER_NAME.test(feature.column) ? 'clock' : null;
  return isToken(feature) ? 'token' : null;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** Whether a text is little more than the typed words, as in "matching: harbour and dock". */
function echoes(text: string, terms: string[]): boolean {
  const typed = terms.flatMap(wordsOf);
  const words = wordsOf(text.replaceAll(/%[0-9a-f]{2}/gi, ' '));
  const others = words.filter((word) => !typed.some((term) => word.startsWith(term) || term.startsWith(word)));
  return others.length < words.length && new Set(others).size <= 2;
}

/** The cause of one difference between two rows, going by the values themselves. */
export function causeOfDifference(feature: Feature, pages: EvidencePage[], pair: [Place, Place]): Cause | null {
  const sides = pair.map((place) => ({ text: valueAt(feature, place) ?? '', terms: pages[place.page]?.terms ?? [] }));
  const [one = '', other = ''] = sides.map(({ text }) => text);
  if (sides.some(({ terms }) => terms.length > 0)) {
    if (sides.every(({ text, terms }) => text === '' || echoes(text, terms))) return 'echo';
    if (feature.part === null && (one === '' || other === '' || areExcerpts(one, other))) return 'excerpt';
  }
  return feature.part === null && FROM_NOW.test(one) && FROM_NOW.test(other) ? 'clock' : null;
}
