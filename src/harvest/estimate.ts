import { describeCost } from '../core/describe.ts';
import { Interruption } from '../core/errors.ts';
import type { Cost } from '../plan/index.ts';
import type { Tally } from './journal.ts';
import type { HarvestOptions } from './options.ts';
import type { CostEstimate } from './report.ts';

const DEFAULT_MINUTES_WITHOUT_ASKING = 10;

/** The planner's count of requests as time and data, at the pace and page size so far. */
export function estimateCost(cost: Cost, pace: number, { bytes, requests }: Tally): CostEstimate {
  return {
    requests: Math.round(cost.requests),
    seconds: Math.round(cost.requests * pace),
    bytes: Math.round(requests > 0 ? (cost.requests * bytes) / requests : 0),
    records: cost.records === null ? null : Math.round(cost.records),
    atLeast: cost.atLeast,
  };
}

/** Returns if the harvest may go on, and otherwise stops it. */
export async function requireApproval(estimate: CostEstimate, pace: number, options: HarvestOptions): Promise<void> {
  const seconds = Math.min(estimate.requests * pace, (options.maxRequests ?? Infinity) * pace);
  if (options.yes || seconds <= 60 * (options.askOver ?? DEFAULT_MINUTES_WITHOUT_ASKING)) return;
  if (await options.approve?.(estimate)) return;
  throw new Interruption(
    'approval',
    `Only a sample was read. The rest takes ${describeCost(estimate)}. Add --yes to fetch it.`,
  );
}
