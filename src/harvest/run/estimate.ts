import { describeCost } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Cost } from '../../plan/index.ts';
import type { Tally } from './journal.ts';
import type { HarvestOptions, HarvestSettings } from '../options.ts';
import type { CostEstimate } from '../report.ts';

const DEFAULT_MINUTES_WITHOUT_ASKING = 10;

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

/** Returns if the harvest may go on, and otherwise stops it. */
export async function requireApproval(estimate: CostEstimate, pace: number, options: HarvestOptions): Promise<void> {
  const seconds = Math.min(estimate.requests, options.maxRequests ?? Infinity) * pace;
  if (options.yes || seconds <= 60 * (options.askOver ?? DEFAULT_MINUTES_WITHOUT_ASKING)) return;
  if (await options.approve?.(estimate)) return;
  throw new Interruption(
    'approval',
    `Only a sample was read. The rest takes ${describeCost(estimate)}. Add --yes to fetch it.`,
  );
}
