import type { Plan, Size } from '../state.ts';
import type { Crawl } from './state.ts';

/** The latest searches are pooled until they hold this many new records, or reach back over this share of those held. */
const POOL = { fresh: 30, share: 0.15, leastKnown: 30 };
/**
 * Records that share words with known ones are the easier to find, so recapture understates what is missing. These
 * factors on the missing records give the likely, the lowest and the highest figure; the benchmark checks them.
 */
const HIDDEN = { likely: 1.8, low: 0.4, high: 5 };
/** However dry the searches run, this share may share no word with any other record. */
const LEAST_DOUBT = 0.02;

/** The size of the database, from how many of the latest searches' matches were already held. */
export function sizeByRecapture(plan: Plan, crawl: Crawl): Size | null {
  const { held } = plan.ledger;
  let [known, fresh, oldest] = [0, 0, held];
  for (const recapture of crawl.recaptures.toReversed()) {
    if (known >= POOL.leastKnown && (fresh >= POOL.fresh || held - oldest > held * POOL.share)) break;
    known += recapture.known;
    fresh += recapture.fresh;
    oldest = recapture.held - recapture.fresh;
  }
  if (known < POOL.leastKnown / 3) return null;
  // The pooled searches speak of the time halfway through them.
  const middle = (held + oldest) / 2;
  const missingAt = (factor: number, noise: number): number =>
    Math.max(0, crawl.highestTotal - held, (middle * factor * Math.max(0, fresh + noise)) / known - (held - middle));
  const noise = Math.sqrt(fresh + 1);
  return {
    likely: held + missingAt(HIDDEN.likely, 0.5),
    low: held + missingAt(HIDDEN.low, -noise),
    high: held * (1 + LEAST_DOUBT) + missingAt(HIDDEN.high, noise),
    method:
      'The share is estimated by capture and recapture: from how many matches of the latest searches were already held. ' +
      'That method overlooks records that rank low or share few words with others, so the estimate and its interval are set lower to allow for them.',
  };
}
