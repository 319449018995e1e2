import type { Sighting } from '../../core/row.ts';
import type { StatedTotal, Statement } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import { isAside, isHiddenByClass, isNamed } from '../markup.ts';
import { readPager } from '../pager/pager.ts';
import { distanceFromList, type Line, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { type Count, Strength } from './claims.ts';
import { type Said, saidAround } from './said.ts';

type Range = NonNullable<Statement['range']>;

interface Candidate extends Count {
  line: Line;
}

const COUNTER_NAMES = /pagina|pager|paging|count(?!r)|total|amount|found|results?[-_]?(?:info|stat|summ|num)/i;

/** Page sizes are multiples of this, which tells a range that is off by one from a record that was missed. */
const PAGE_SIZE_STEP = 5;

/** The ranks from 1, where the site counts from 0 or names the first of the next page as its last. */
function ranksOf({ first, last }: Range, rows: number): Range {
  const size = last - first + 1;
  if (first === 0 && size === rows + 1) return { first: 1, last };
  if (first === 0 || (size === rows && size > 1 && first % size === 0)) return { first: first + 1, last: last + 1 };
  const overshoots = size === rows + 1 && rows % PAGE_SIZE_STEP === 0 && first % rows === 1;
  return { first, last: overshoots ? last - 1 : last };
}

/** The line whose range is this list's: the one of the right size, or else the nearest that names a whole. */
function chooseRange(said: Said[], rows: number): Said | undefined {
  const ranged = said.filter(({ claims }) => claims.range && claims.range.last >= Math.max(1, claims.range.first));
  const fits = ({ claims: { range } }: Said): boolean => !!range && Math.abs(range.last - range.first + 1 - rows) <= 1;
  const namesWhole = ({ claims }: Said): boolean => claims.counts.some(({ strength }) => strength === Strength.ranged);
  const fitting = ranged.filter(fits);
  return fitting.find(namesWhole) ?? fitting[0] ?? ranged.find(namesWhole);
}

function candidatesOf(said: Said[], rangeLine: Said | undefined, { list }: Surroundings): Candidate[] {
  return said.flatMap(({ line, claims }) => {
    const isOtherRange = claims.range && rangeLine && claims !== rangeLine.claims;
    return claims.counts
      .filter(({ strength }) => !(isOtherRange && strength === Strength.ranged))
      .filter(({ strength }) => strength > Strength.bare || isNamed(line.element, COUNTER_NAMES, 2))
      .filter(({ strength }) => strength === Strength.ranged || !isAside(line.element, list?.start ?? null))
      .map((count) => ({ ...count, line }));
  });
}

/** The plainest count. It is exact only if nothing as plain gives another number, or gives this one as rough. */
function chooseTotal(candidates: Candidate[]): StatedTotal | undefined {
  const strongest = candidates.reduce((most, { strength }) => Math.max(most, strength), 0);
  const rivals = candidates.filter(({ strength }) => strength === strongest);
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

/** What a page says of the size of its result. Text inside the records is never read. */
export function readStatement(page: Page, sightings: readonly Sighting[]): Statement {
  const surroundings = surroundingsOf(page, sightings);
  const { rows } = surroundings;
  const distance = ({ line }: Said): number => distanceFromList(surroundings, line.start);
  const said = saidAround(surroundings)
    .filter(({ line }) => !isHiddenByClass(line.element))
    .sort((left, right) => distance(left) - distance(right));
  const rangeLine = chooseRange(said, rows);
  const range = rangeLine?.claims.range && ranksOf(rangeLine.claims.range, rows);
  const pager = readPager(page, { sightings });
  const goesOn = pager.next !== null || pager.needsScripts;

  // A count that this page alone exceeds, or uses up although there is a next, is of something else.
  const least = goesOn ? rows + 1 : rows;
  const candidates = candidatesOf(said, rangeLine, surroundings).filter(
    ({ count, strength, precision }) => count >= least || strength === Strength.ranged || precision === 'over',
  );
  const total = chooseTotal(candidates);
  const caps = said.flatMap(({ claims }) => claims.cap ?? []);
  const cap = caps.find(({ shown }) => shown !== null && shown >= least) ?? caps.find(({ shown }) => shown === null);
  if (total?.precision === 'exact' && cap && (cap.shown === null || cap.shown === total.count))
    total.precision = 'over';

  const pages = said.find(({ claims }) => claims.pages)?.claims.pages ?? pager.last;
  return { ...(total && { total }), ...(range && { range }), ...(pages && { pages }), ...(cap && { cap }) };
}
