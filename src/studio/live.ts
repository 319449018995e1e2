import { type History, type Progress, thinCurve } from '../index.ts';
import type { Live } from './contract.ts';

/** Enough to fill the tallest screen. */
const NEWEST_ROWS_KEPT = 60;

/** Follows a run's progress. */
export interface Watcher {
  onProgress: (progress: Progress) => void;
  /** The run as it stands. The slices are worked out only now, since a run has many more pages than it has lookers. */
  snapshot(): Live;
}

/** `before` is what the store held of this run when it was taken up. */
export function createWatcher(before: History): Watcher {
  const [earlierRequests, earlierRecords] = before.curve.at(-1) ?? [0, 0];
  let { curve } = before;
  let newest: Live['newest'] = [];
  let latest: Progress | undefined;
  return {
    onProgress(progress) {
      latest = progress;
      curve = thinCurve([...curve, [earlierRequests + progress.requests, progress.records]]);
      newest = [...progress.added.toReversed(), ...newest].slice(0, NEWEST_ROWS_KEPT);
    },
    snapshot: () => ({
      phase: latest?.phase ?? 'sampling',
      records: latest?.records ?? earlierRecords,
      requests: earlierRequests + (latest?.requests ?? 0),
      remaining: latest?.remaining ?? null,
      query: latest?.query ?? null,
      slices: latest?.slices() ?? before.slices,
      curve,
      newest,
    }),
  };
}
