import { type Cause, causeOfDifference, standingCause } from './explain.ts';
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

/** Every pair of rows that share a distinctive value, with how they differ and what could explain it. */
export function findPairs(features: Feature[], pages: EvidencePage[]): Pair[] {
  const causes = new Map(features.map((feature) => [feature, standingCause(feature, pages)]));
  const distinctive = features.filter(
    (feature) => causes.get(feature) !== 'rank' && uniqueness(runsOf(feature)) >= DISTINCTIVE,
  );
  const places = new Map(distinctive.flatMap(placesSharingAValue).map((pair) => [JSON.stringify(pair), pair]));

  return [...places.values()].map((pair) => {
    const [left, right] = pair.map((place) => pages[place.page]);
    const bothHave = (column: string): boolean => pair.every(({ page, row }) => pages[page]?.rows[row]?.[column]);
    const result: Pair = {
      sameReading: left?.reading === right?.reading,
      sameSlice: left?.slice === right?.slice,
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
}
