import { counted, describeShare } from '../core/describe.ts';
import type { Coverage } from '../index.ts';

/** A verdict in a word or two, for a table of sites. */
export function briefVerdict({ verdict, estimate }: Coverage): string {
  return verdict === 'complete' || estimate === null ? verdict : `${verdict} (${describeShare(estimate)})`;
}

/** Such as `12 sites: 9 done, 2 incomplete, 1 failed.` */
export function describeStates(sites: { state: string }[]): string {
  const counts = new Map<string, number>();
  for (const { state } of sites) counts.set(state, (counts.get(state) ?? 0) + 1);
  const parts = [...counts].map(([state, count]) => `${count.toLocaleString('en')} ${state}`);
  return `${counted(sites.length, 'site')}${parts.length > 0 ? `: ${parts.join(', ')}` : ''}.`;
}
