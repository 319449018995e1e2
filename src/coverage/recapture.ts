import type { Size } from './estimate.ts';

/** The latest searches are pooled until they hold this many known and new records, or reach back over this share of those held. */
const POOL = { known: 60, fresh: 25, share: 0.15 };
/** A list counts for at most this many rows. Long lists are those of common words, which say least of what is missing. */
const MOST_ROWS = 8;
/** The requests by which a crawl's present pace is judged, as a share of all of its requests. */
const LATEST_SHARE = 0.1;
/** No sign means anything before this many requests, and this many whole lists or else records. */
const LEAST = { requests: 10, recaptures: 8, records: 200 };
/**
 * Each sign of what is missing is biased in its own way, since results are ranked and capped and records that share
 * words with known ones are the easier to find. They are multiplied, each to its power. The powers and the factors for
 * the likely, lowest and highest figure are a least-squares fit over simulated engines; the benchmark checks them.
 */
const POWERS = { recapture: 0.29, caughtOnce: 0.4, pace: 0.43 };
const FACTORS = { likely: 2.1, low: 0.6, high: 7.5 };
/** Added to every share, so that one sign at zero does not silence the others. */
const FLOOR = 0.005;
/** However dry the searches run, this share may have no word in common with any other record. */
const LEAST_DOUBT = 0.02;

const METHOD =
  'The share is estimated by capture and recapture: from how many matches of the latest searches were already held, ' +
  'how many records only one search has caught, and how fast new ones still come. That overlooks records that rank ' +
  'low or share few words with others, so the estimate and its interval are set lower to allow for them.';

/** What one search showed of how much is missing. */
export interface Recapture {
  /** Its matches that were held before, apart from the ones that its terms were taken from. */
  known: number;
  fresh: number;
  /** The records held after it. */
  held: number;
}

/** What searches by keyword have shown. */
export interface KeywordCounts {
  /** The records held, and those of them that are in the slices being searched. */
  held: number;
  searched: number;
  /** The records held after each request. */
  growth: number[];
  recaptures: Recapture[];
  /** The share of the searched records that at most one search has caught. About as many were never caught. */
  caughtOnce: number;
  /** The site's totals show that there are at least this many. */
  fewest: number;
}

/** The missing records, by the ratio of new to known matches in the latest searches. */
function missingByRecapture({ recaptures, held, searched }: KeywordCounts): number {
  let [known, fresh, oldest] = [0, 0, held];
  for (const recapture of recaptures.toReversed()) {
    if (known >= POOL.known && (fresh >= POOL.fresh || held - oldest > searched * POOL.share)) break;
    const weight = Math.min(1, MOST_ROWS / (recapture.known + recapture.fresh));
    known += recapture.known * weight;
    fresh += recapture.fresh * weight;
    oldest = recapture.held - recapture.fresh;
  }
  // The pooled searches speak of the time halfway through them, and some of what was missing then has been found.
  const since = (held - oldest) / 2;
  const missingThen = (Math.max(1, searched - since) * (fresh + 0.5)) / (known + 0.5);
  return missingThen * Math.exp(-since / missingThen);
}

/** The size of the database, from how searches meet known and new records. Null until there have been enough. */
export function sizeByRecapture(counts: KeywordCounts): Size | null {
  const { held, searched, growth, recaptures, caughtOnce, fewest } = counts;
  const isBegun = recaptures.length >= LEAST.recaptures || searched >= LEAST.records;
  if (growth.length <= LEAST.requests || searched === 0 || !isBegun) return null;
  const latest = held - (growth[Math.floor(growth.length * (1 - LATEST_SHARE))] ?? held);
  const blend =
    (missingByRecapture(counts) / searched + FLOOR) ** POWERS.recapture *
    (caughtOnce + FLOOR) ** POWERS.caughtOnce *
    (latest / searched + FLOOR) ** POWERS.pace;
  const sizeWith = (factor: number): number => Math.max(fewest, held + searched * Math.max(0, blend * factor - FLOOR));
  return {
    likely: sizeWith(FACTORS.likely),
    low: Math.max(held, sizeWith(FACTORS.low) - searched * FLOOR),
    high: sizeWith(FACTORS.high) + held * LEAST_DOUBT,
    method: METHOD,
  };
}
