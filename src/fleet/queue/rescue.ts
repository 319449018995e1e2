import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Sql, Worker } from './connection.ts';
import { hasBrokenOffWork } from './queued-jobs.ts';
import type { SiteJob } from './job.ts';

const LOOK_EVERY_MS = 1000;
/** A harvest that an outage broke off is free again once its lease has run out and BullMQ has noticed. */
const LEASES_TO_RECOVER = 1.5;

export interface RescueContext {
  sql: Sql;
  leaseSeconds: number;
  signal: AbortSignal;
  /** How many sites the worker is running. */
  running: () => number;
  onError: (error: Error) => void;
}

/**
 * Makes a worker take on the harvests that a dead worker or an outage of the server has broken off, even when it is
 * full: BullMQ would leave them until some harvest ends, which may take days. It runs at most twice its limit, and
 * starts no other site until it is back under that. Resolves once the signal has ended them all.
 */
export async function rescueJobs(
  worker: InstanceType<typeof Worker<SiteJob>>,
  { sql, leaseSeconds, signal, running, onError }: RescueContext,
): Promise<void> {
  const limit = worker.concurrency;
  const rescues = new Set<Promise<unknown>>();
  let recoveredAt = 0;
  const leaveRoom = (): void => {
    worker.concurrency = performance.now() < recoveredAt ? 1 : Math.max(1, limit - rescues.size);
  };
  // An outage empties all the worker's places. New sites must not fill them before the broken-off ones are back.
  const noteOutage = (): void => {
    recoveredAt = performance.now() + LEASES_TO_RECOVER * leaseSeconds * 1000;
    leaveRoom();
  };
  worker.on('error', noteOutage);

  async function takeWhatIsDue(): Promise<void> {
    leaveRoom();
    while (!signal.aborted && running() < 2 * limit && (await hasBrokenOffWork(sql))) {
      const token = randomUUID();
      // In the queue, a job that was begun comes first.
      const job = await worker.getNextJob(token, { block: false });
      if (!job) return;
      const rescue: Promise<unknown> = worker
        .processJob(job, token, () => false)
        .catch(onError)
        .finally(() => rescues.delete(rescue));
      rescues.add(rescue);
      leaveRoom();
    }
  }

  while (await sleep(LOOK_EVERY_MS, true, { signal }).catch(() => false)) {
    await takeWhatIsDue().catch((error: Error) => {
      noteOutage();
      onError(error);
    });
  }
  await Promise.all(rescues);
}
