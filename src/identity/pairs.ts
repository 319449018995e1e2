import { isDeepStrictEqual } from 'node:util';
import { groupBy } from '../core/collections.ts';
import { memoize } from '../core/memoize.ts';
import { shareOf } from '../core/statistics.ts';
import { isDistance } from './distance.ts';
import { type Cause, causeOfDifference, numberIn, standingCause } from './explain.ts';
import { type EvidencePage, type Feature, type Place, runsOf, uniqueness, valueAt } from './features.ts';

/** A feature that is this unique on a page says something about which record a row is. */
const DISTINCTIVE = 0.8;
/** More pairs than this, from one feature, teach nothing further. */
const MOST_PAIRS = 2000;

/** Two rows that share a distinctive value, and so may be one record. */
export interface Pair {
  /** Both come from one reading of one query. */
  sameReading: boolean;
  sameSlice: boolean;
  /** No option, year or date differs between their queries. */
  sameOptions: boolean;
  places: [Place, Place];
  /** The distinctive features on which they agree. */
  agreements: Feature[];
  differences: { feature: Feature; cause: Cause | null; oneSided: boolean }[];
}

function placesSharingAValue(feature: Feature): [Place, Place][] {
  const latest = new Map<string, Place>();
  const pairs: [Place, Place][] = [];
  for (const [page, values] of feature.values.entries()) {
    for (const [row, value] of values.entries()) {
      if (value === undefined) continue;
      const earlier = latest.get(value);
      if (earlier) pairs.push([earlier, { page, row }]);
      latest.set(value, { page, row });
    }
  }
  // The latest pages are the ones that were added for being puzzling.
  return pairs.slice(-MOST_PAIRS);
}

/** Gives its cause to a distance, and to whatever mostly changes with it, such as a bearing or a travel time. */
function explainByDistance(pairs: Pair[], distinctive: Feature[], pages: EvidencePage[]): void {
  const isFigure = memoize((feature: Feature): boolean => {
    const values = feature.part === null ? feature.values.flat().filter((value) => value !== undefined) : [];
    return values.length > 0 && shareOf(values, (value) => numberIn(value) >= 0) >= DISTINCTIVE;
  });
  const unexplained = (pair: Pair): Pair['differences'] => pair.differences.filter(({ cause }) => cause === null);
  const alike = pairs.filter((pair) => {
    const others = unexplained(pair).filter(({ feature }) => distinctive.includes(feature));
    const isNamed = pair.agreements.length > 1 || pair.agreements.some((feature) => !isFigure(feature));
    return !pair.sameReading && (isNamed || others.length === 1) && others.every(({ feature }) => isFigure(feature));
  });
  const changing = new Set(alike.flatMap(unexplained).map(({ feature }) => feature));
  const placesBut = (feature: Feature): Pair['places'][] =>
    alike.flatMap(({ places, agreements }) => (agreements.some((other) => other !== feature) ? [places] : []));
  const distances = [...changing].filter(
    (feature) => isFigure(feature) && isDistance(feature, pages, placesBut(feature)),
  );
  const moved = alike.filter((pair) => unexplained(pair).some(({ feature }) => distances.includes(feature)));
  for (const differences of groupBy(moved.flatMap(unexplained), ({ feature }) => feature).values())
    if (2 * differences.length >= moved.length) for (const difference of differences) difference.cause = 'distance';
}

/** Every pair of rows that share a distinctive value, with how they differ and what could explain it. */
export function findPairs(features: Feature[], pages: EvidencePage[]): Pair[] {
  const causes = new Map(features.map((feature) => [feature, standingCause(feature, pages)]));
  const distinctive = features.filter(
    (feature) => causes.get(feature) !== 'rank' && uniqueness(runsOf(feature)) >= DISTINCTIVE,
  );
  const places = new Map(distinctive.flatMap(placesSharingAValue).map((pair) => [JSON.stringify(pair), pair]));

  const pairs = [...places.values()].map((pair) => {
    const [left, right] = pair.map((place) => pages[place.page]);
    const bothHave = (column: string): boolean => pair.every(({ page, row }) => pages[page]?.rows[row]?.[column]);
    const result: Pair = {
      sameReading: left?.reading === right?.reading,
      sameSlice: left?.slice === right?.slice,
      sameOptions: left?.period === right?.period && isDeepStrictEqual(left?.chosen, right?.chosen),
      places: pair,
      agreements: [],
      differences: [],
    };
    for (const feature of features) {
      const [one, other] = pair.map((place) => valueAt(feature, place));
      if (one === other) {
        if (one !== undefined && distinctive.includes(feature)) result.agreements.push(feature);
        continue;
      }
      const cause = causes.get(feature) ?? causeOfDifference(feature, pages, pair);
      result.differences.push({ feature, cause, oneSided: !bothHave(feature.column) });
    }
    return result;
  });
  explainByDistance(pairs, distinctive, pages);
  return pairs;
}
