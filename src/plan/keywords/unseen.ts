import type { Plan, Size } from '../state.ts';
import type { Crawl } from './state.ts';

/** The latest searches are pooled until they hold this many known and new records, or reach back over this share of those held. */
const POOL = { known: 60, fresh: 25, share: 0.15 };
/** A list counts for at most this many rows. Long lists are those of common words, which say least of what is missing. */
const MOST_ROWS = 8;
/** The weight of recapture against the count of records caught only once. The first is noisy, the second biased. */
const RECAPTURE_WEIGHT = 0.6;
/**
 * Records that share words with known ones are the easier to find, so both methods understate what is missing. These
 * factors on the missing records give the likely, the lowest and the highest figure; the benchmark checks them.
 */
const HIDDEN = { likely: 1.15, low: 0.25, high: 3 };
/** However dry the searches run, this share may have no word in common with any other record. */
const LEAST_DOUBT = 0.03;

const METHOD =
  'The share is estimated by capture and recapture: from how many matches of the latest searches were already held, ' +
  'and how many records only one search has caught. That overlooks records that rank low or share few words with ' +
  'others, so the estimate and its interval are set lower to allow for them.';

/** The missing records, by the ratio of new to known matches in the latest searches. */
function missingByRecapture(held: number, crawl: Crawl): number | null {
  let [known, fresh, oldest] = [0, 0, held];
  for (const recapture of crawl.recaptures.toReversed()) {
    if (known >= POOL.known && (fresh >= POOL.fresh || held - oldest > held * POOL.share)) break;
    const weight = Math.min(1, MOST_ROWS / (recapture.known + recapture.fresh));
    known += recapture.known * weight;
    fresh += recapture.fresh * weight;
    oldest = recapture.held - recapture.fresh;
  }
  if (known < POOL.known / 6) return null;
  // The pooled searches speak of the time halfway through them.
  const middle = (held + oldest) / 2;
  return Math.max(0, (middle * (fresh + 0.5)) / known - (held - middle));
}

/** The missing records, by the first-order jackknife: about as many were never caught as were caught once. */
function missingByJackknife(held: number, { vocabulary: { entries } }: Crawl): number {
  let once = 0;
  for (const entry of entries.values()) once += Number(entry.catches <= 1);
  return (once * held) / Math.max(1, entries.size);
}

/** The size of the database, from how often searches meet the same records. Null until enough of them have. */
export function sizeByRecapture(plan: Plan, crawl: Crawl): Size | null {
  const { held } = plan.ledger;
  const byRecapture = missingByRecapture(held, crawl);
  if (byRecapture === null) return null;
  const byJackknife = missingByJackknife(held, crawl);
  const blended = (byRecapture + 1) ** RECAPTURE_WEIGHT * (byJackknife + 1) ** (1 - RECAPTURE_WEIGHT) - 1;
  const sizeWith = (missing: number): number => Math.max(crawl.highestTotal, held + missing);
  return {
    likely: sizeWith(blended * HIDDEN.likely),
    low: sizeWith(Math.max(0, Math.min(byRecapture, byJackknife) * HIDDEN.low - held * (LEAST_DOUBT / 10))),
    high: sizeWith(blended * HIDDEN.high) + held * LEAST_DOUBT,
    method: METHOD,
  };
}
