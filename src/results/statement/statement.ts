import type { Sighting } from '../../core/row.ts';
import type { StatedTotal, Statement } from '../../core/source.ts';
import { shareOf } from '../../core/statistics.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { closest, type Element, findAll } from '../../html/tree.ts';
import { isAside, isNamed } from '../markup.ts';
import { type Pager, readPager } from '../pager/pager.ts';
import { type TextBlock, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { isStanding } from '../standing.ts';
import { type Count, countsInPassing, Strength } from './claims.ts';
import { type Said, saidAround, totalByArithmetic, totalInTab } from './said.ts';

type Range = NonNullable<Statement['range']>;

interface Candidate extends Count {
  line: TextBlock;
  isCaption: boolean;
}

const COUNTER_NAMES =
  /pagina|pager|paging|(?:result|search|record|hit)s?[-_]*(?:count|total|info|stat|summ|num|found)|total[-_]*(?:count|res|rec|hit)/i;

/** "87 books" in a longer line is part of a sentence about the site. */
const MAX_BARE_COUNT = 80;

/** Page sizes are multiples of this, which tells a range that is off by one from a record that was missed. */
const PAGE_SIZE_STEP = 5;

/** The ranks from 1, where the site counts from 0 or names the first of the next page as its last. */
function ranksOf({ first, last }: Range, rows: number, total: number | undefined): Range {
  const size = last - first + 1;
  const overshoots = size === rows + 1 && rows % PAGE_SIZE_STEP === 0;
  if (overshoots && first % rows === 0) return { first: first + 1, last };
  if (overshoots && first % rows === 1) return { first, last: last - 1 };
  const startsAtStep = first % PAGE_SIZE_STEP === 0 && last !== total && (first % size === 0 || last + 1 === total);
  return first === 0 || (startsAtStep && size > 1) ? { first: first + 1, last: last + 1 } : { first, last };
}

/** The line whose range is this list's: the one of the right size, or else the nearest that names a whole. */
function chooseRange(said: Said[], rows: number): Said | undefined {
  const ranged = said.filter(({ claims }) => claims.range && claims.range.last >= Math.max(1, claims.range.first));
  const fits = ({ claims: { range } }: Said): boolean => !!range && Math.abs(range.last - range.first + 1 - rows) <= 1;
  const namesWhole = ({ claims }: Said): boolean => claims.counts.some(({ strength }) => strength === Strength.ranged);
  const fitting = ranged.filter(fits);
  return fitting.find(namesWhole) ?? fitting[0] ?? ranged.find(namesWhole);
}

function isSmallPrint({ element, text }: TextBlock): boolean {
  const isSmall = ({ tagName }: Element): boolean => tagName === 'small';
  return closest(element, isSmall) !== null || findAll(element, isSmall).some((part) => visibleText(part) === text);
}

/** The vaguer the words of a count, the more its besides must say that it is the list's. */
function isSetAsTotal({ count, strength, line }: Candidate, surroundings: Surroundings): boolean {
  if (strength === Strength.ranged) return true;
  if (isAside(line.element, surroundings)) return false;
  if (strength === Strength.results || isNamed(line.element, COUNTER_NAMES, 2)) return true;
  // Such a number becomes the total once a list is seen to have that many rows.
  if (countsInPassing(line.text) && isSmallPrint(line)) return false;
  const mayBePageSize = count === surroundings.rows && count % PAGE_SIZE_STEP === 0;
  return strength === Strength.things && line.text.length <= MAX_BARE_COUNT && count > 0 && !mayBePageSize;
}

/** Whether a heading's number is the year that most of the records name, as in "2025 layoff notices". */
function isYearOfRecords({ count, line }: Candidate, sightings: readonly Sighting[]): boolean {
  if (!/^(?:19|20)\d\d$/.test(String(count)) || !closest(line.element, ({ tagName }) => /^h\d$/.test(tagName)))
    return false;
  const year = new RegExp(`(?<!\\d)${count}(?!\\d)`);
  return year.test(line.text) && shareOf(sightings, ({ text }) => year.test(text)) > 0.5;
}

function candidatesOf(
  said: Said[],
  rangeLine: Said | undefined,
  surroundings: Surroundings,
  pager: Pager,
): Candidate[] {
  const all = said.flatMap(({ line, claims, isCaption }) => {
    const isOtherRange = claims.range && claims !== rangeLine?.claims && surroundings.rows > 0;
    return isOtherRange ? [] : claims.counts.map((count) => ({ ...count, line, isCaption }));
  });
  const wellSet = all.filter((candidate) => !candidate.isCaption && isSetAsTotal(candidate, surroundings));
  const [only, another] = all;
  return wellSet.length === 0 && only && !another && fillsPages(only, surroundings.rows, pager) ? all : wellSet;
}

/** Whether a count of results, wherever it stands, needs just the pages that the pager shows: "☐ All 87 rows". */
function fillsPages({ count, strength }: Count, rows: number, pager: Pager): boolean {
  if (strength < Strength.results || !pager.next) return false;
  return Math.ceil(count / rows) === (pager.last ?? Math.max(...pager.pages().keys()));
}

function strongestOf(candidates: Candidate[]): number {
  return candidates.reduce((most, { strength }) => Math.max(most, strength), 0);
}

/** The plainest count. It is exact only if nothing as plain gives another number, or gives this one as rough. */
function chooseTotal(
  candidates: Candidate[],
  isCorroborated: (candidate: Candidate) => boolean,
): StatedTotal | undefined {
  const strongest = strongestOf(candidates);
  const plainest = candidates.filter(({ strength }) => strength === strongest);
  const rivals = plainest.some(isCorroborated) ? plainest.filter(isCorroborated) : plainest;
  const [nearest] = rivals;
  if (!nearest) return undefined;
  const { count } = nearest;
  const rough = candidates.find(
    (other) => other.precision !== 'exact' && other.count >= count && other.strength >= Strength.results,
  );
  if (rough) return { count: rough.count, precision: rough.precision };
  if (rivals.every((rival) => rival.count === count)) return { count, precision: nearest.precision };
  // A row of facets or sections counts many things, and none of them need be this list.
  const largest = rivals.reduce((most, rival) => Math.max(most, rival.count), 0);
  return strongest >= Strength.results ? { count: largest, precision: 'about' } : undefined;
}

/** What the rest of the page shows, which a count or a cap must agree with. */
interface Besides {
  rows: number;
  /** The fewest matches that the rows and the pager allow. */
  least: number;
  isPaged: boolean;
  isTemplate: (text: string) => boolean;
}

/** A count that the template holds is the size of the index, unless a form that lists everything is the template. */
function withoutTemplate(candidates: Candidate[], { rows, isPaged, isTemplate }: Besides): Candidate[] {
  const own = candidates.filter(
    ({ line, count, strength }) =>
      !isTemplate(line.text) || count === rows || (strength === Strength.ranged && rows > 0),
  );
  return isPaged && strongestOf(own) < strongestOf(candidates) ? candidates : own;
}

/** The cap that may bite on this result. Help text names one on every page, and "the first 10" may be just this page. */
function chooseCap(said: Said[], total: StatedTotal | undefined, besides: Besides): Statement['cap'] {
  const { rows, least, isPaged, isTemplate } = besides;
  const caps = said.flatMap(({ line, claims: { cap }, isCaption }) => {
    if (isCaption) return [];
    if (!cap || cap.shown === null) return cap ?? [];
    const isFarBelow =
      total?.precision === 'exact'
        ? total.count < cap.shown
        : isTemplate(line.text) && !isPaged && rows < cap.shown / 2;
    return cap.shown >= least && !isFarBelow ? cap : [];
  });
  return caps.find(({ shown }) => shown !== null) ?? caps[0];
}

/** What is known of a page besides its records. */
export interface StatementEvidence {
  /** What was searched for, so that the echo of a number is not taken for a count. */
  terms?: readonly string[];
  /** The search page's `standingLinesOf`, which may count the whole index on every page. */
  standing?: string;
  /** The site counts something else beside its lists, so only words that name the results give a total. */
  countsOther?: boolean;
}

/** What a page says of the size of its result. Text inside the records is never read. */
export function readStatement(page: Page, sightings: readonly Sighting[], evidence: StatementEvidence = {}): Statement {
  const { terms = [], standing, countsOther } = evidence;
  const weakest = countsOther ? Strength.results : Strength.bare;
  const surroundings = surroundingsOf(page, sightings);
  const { rows } = surroundings;
  const pager = readPager(page, { sightings });
  const goesOn = pager.next !== null || pager.needsScripts;
  const besides: Besides = {
    rows,
    least: goesOn ? rows + 1 : rows,
    isPaged: goesOn || (pager.current ?? 1) > 1,
    isTemplate: (text) => isStanding(text, standing),
  };

  const said = saidAround(surroundings);
  const rangeLine = chooseRange(said, rows);
  const statedPages = said.find(({ claims }) => claims.pages && !(goesOn && claims.pages === claims.page));
  const pages = statedPages?.claims.pages ?? pager.last;
  const isPossible = (candidate: Candidate): boolean => {
    const { count, precision, strength } = candidate;
    if (strength === Strength.ranged) return true;
    const isEcho = terms.includes(String(count)) || isYearOfRecords(candidate, sightings);
    return strength >= weakest && (count >= besides.least || precision === 'over') && !isEcho;
  };
  const worded = chooseTotal(
    withoutTemplate(candidatesOf(said, rangeLine, surroundings, pager).filter(isPossible), besides),
    ({ line, count }) => line === rangeLine?.line || Math.ceil(count / rows) === pages,
  );
  const unworded = (): StatedTotal | undefined =>
    (countsOther ? undefined : totalInTab(surroundings, pages, pager.next?.request.url)) ??
    totalByArithmetic(surroundings);
  const total = worded ?? (goesOn ? unworded() : undefined);
  const range = rangeLine?.claims.range && ranksOf(rangeLine.claims.range, rows, total?.count);
  const cap = chooseCap(said, total, besides);

  if (total?.precision === 'exact' && total.count > 0) {
    const isCapped = cap !== undefined && (cap.shown === null || cap.shown === total.count);
    // Some engines count only as far as they have read, and so offer a page after "21–30 of 30".
    const isOutrun = pager.next !== null && range?.last === total.count;
    if (isCapped || isOutrun) total.precision = 'over';
  }
  return { ...(total && { total }), ...(range && { range }), ...(pages && { pages }), ...(cap && { cap }) };
}
