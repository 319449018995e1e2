import { describeCost } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Cost } from '../../plan/index.ts';
import type { HarvestOptions, HarvestSettings } from '../options.ts';
import type { CostEstimate } from '../report.ts';
import type { Tally } from './journal.ts';

const DEFAULT_MINUTES_WITHOUT_ASKING = 10;
/** An estimate may well be out by this factor, so only a harvest that has outlasted it is asked about again. */
const OVERRUN = 2;

/** The planner's count of requests as time and data, at the pace and page size so far, with the links to follow. */
export function estimateCost(
  cost: Cost,
  pace: number,
  tally: Tally,
  { details, files }: HarvestSettings,
): CostEstimate {
  const linksPerRecord = Number(details ?? false) + Number(files !== undefined);
  const requests = cost.requests + linksPerRecord * (cost.records ?? 0);
  return {
    requests: Math.round(requests),
    seconds: Math.round(requests * pace),
    bytes: Math.round(tally.requests > 0 ? (requests * tally.bytes) / tally.requests : 0),
    records: cost.records === null ? null : Math.round(cost.records),
    atLeast: cost.atLeast || (linksPerRecord > 0 && cost.records === null),
  };
}

function secondsWithoutAsking({ askOver = DEFAULT_MINUTES_WITHOUT_ASKING }: HarvestSettings): number {
  return 60 * askOver;
}

async function askUser(options: HarvestOptions, estimate: CostEstimate, situation: string): Promise<null> {
  if (options.yes || (await options.approve?.(estimate))) return null;
  throw new Interruption('approval', `${situation} Add --yes to fetch it.`);
}

/**
 * Returns if the harvest may go on, and otherwise stops it. Gives the seconds within which it was let through unasked,
 * or null if the user approved it.
 */
export async function requireApproval(
  estimate: CostEstimate,
  pace: number,
  options: HarvestOptions,
): Promise<number | null> {
  const allowed = secondsWithoutAsking(options);
  if (Math.min(estimate.requests, options.maxRequests ?? Infinity) * pace <= allowed) return allowed;
  return askUser(options, estimate, `Only a sample was read. The rest takes ${describeCost(estimate)}.`);
}

/** Like `requireApproval`, for a harvest that was let through because it looked short, and may since have proved long. */
export async function reviewApproval(
  estimate: CostEstimate,
  seconds: { spent: number; allowed: number },
  options: HarvestOptions,
): Promise<number | null> {
  const allowed = Math.max(seconds.allowed, secondsWithoutAsking(options));
  const hasOverrun = options.maxRequests === undefined && seconds.spent > allowed * OVERRUN;
  if (!hasOverrun || (estimate.seconds <= allowed && !estimate.atLeast)) return allowed;
  const rest = estimate.atLeast ? 'has no end in sight' : `takes ${describeCost(estimate)}`;
  return askUser(options, estimate, `The harvest has gone on for far longer than estimated, and the rest ${rest}.`);
}
