import { seededRandom } from '../../src/core/random.ts';
import { type Design, oneOf } from './design.ts';
import type { Verdict } from './judge.ts';
import { isAskable, isReachable } from './reach.ts';
import { itemsOf } from './records.ts';
import { runPlanner, runToTheEnd } from './run.ts';
import { createSite, type Site } from './site.ts';

/** When the data changes: while the harvest is stopped, or between two of its requests. */
export type Moment = 'in a pause' | 'between requests';

/** Whether a change between two requests leaves a trace: only a total that moves with it does. */
export function showsChanges({ totals, capKind }: Design): boolean {
  return totals === 'exact' && capKind !== 'silent';
}

/** Harvests a database that loses and gains records on the way. Those that are there throughout must be found. */
export function judgeMoving(design: Design, moment: Moment): Verdict {
  const random = seededRandom(design.seed + 3_000_000);
  const deleted = oneOf(random, [0, 1, 1, 3, 20]);
  const added = oneOf(
    random,
    [0, 1, 3, 20, deleted].filter((count) => moment === 'in a pause' || count !== deleted),
  );
  const all = itemsOf({ ...design, size: design.size + added });
  const first = all.slice(0, design.size);
  const kept = first.filter(() => random() * design.size >= deleted);
  // Chance may have made the two equal after all, which no total shows.
  const isUnseen = moment === 'between requests' && first.length - kept.length === added;
  const [before, after] = [
    createSite(design, first),
    createSite(design, isUnseen ? kept : [...kept, ...all.slice(design.size)]),
  ];
  const budget = 2 + Math.floor(random() * 2 * (design.size / design.pageSize + 5));

  let requests = 0;
  const changing: Site = {
    outline: before.outline,
    read: (query, cursor) => (requests++ < budget ? before : after).read(query, cursor),
  };
  const stopped = moment === 'in a pause' ? runPlanner(changing, { budget }) : undefined;
  const { found, coverage } = runToTheEnd(changing, { after: stopped });
  const missing = kept.filter((item) => isAskable(design, item) && !found.has(item.id));
  return {
    coverage,
    isWhole: missing.length === 0,
    isFalselyComplete:
      coverage.complete && missing.some((item) => isReachable(before, item) && isReachable(after, item)),
  };
}
