import { describeCost } from '../../core/describe.ts';
import { Interruption } from '../../core/errors.ts';
import type { Session } from '../../net/contract.ts';
import type { Cost } from '../../plan/index.ts';
import type { Tally } from './journal.ts';
import type { HarvestOptions, HarvestSettings } from '../options.ts';
import type { CostEstimate } from '../report.ts';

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

async function askUser(estimate: CostEstimate, options: HarvestOptions, situation: string): Promise<void> {
  if (options.yes || (await options.approve?.(estimate))) return;
  throw new Interruption('approval', `${situation} Add --yes to fetch it.`);
}

/** Returns if the harvest may go on, and otherwise stops it. True if that took the user's word. */
export async function requireApproval(estimate: CostEstimate, pace: number, options: HarvestOptions): Promise<boolean> {
  const seconds = Math.min(estimate.requests, options.maxRequests ?? Infinity) * pace;
  if (seconds <= secondsWithoutAsking(options)) return false;
  await askUser(estimate, options, `Only a sample was read. The rest takes ${describeCost(estimate)}.`);
  return true;
}

/** Like `requireApproval`, for a harvest that went on unasked because it looked short, and may since have proved long. */
export async function reviewApproval(
  estimate: CostEstimate,
  { requests, pace }: Pick<Session, 'requests' | 'pace'>,
  options: HarvestOptions,
): Promise<boolean> {
  const allowed = secondsWithoutAsking(options);
  const hasOverrun = options.maxRequests === undefined && requests * pace > allowed * OVERRUN;
  if (!hasOverrun || (estimate.seconds <= allowed && !estimate.atLeast)) return false;
  const rest = estimate.atLeast ? 'has no end in sight' : `takes ${describeCost(estimate)}`;
  await askUser(estimate, options, `The harvest has gone on for far longer than estimated, and the rest ${rest}.`);
  return true;
}
