import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../core/errors.ts';
import { QUEUE_NAME, type QueueConnection, withQueue, Worker } from './connection.ts';
import { hasWork } from './queued-jobs.ts';
import type { SiteJob } from './job.ts';
import { createRenewer, Postponement } from './leases.ts';
import { processJob } from './process.ts';
import { rescueJobs } from './rescue.ts';

/** With the five connections of its own that a worker takes, three workers fit PostgreSQL's default of 100. */
const DEFAULT_CONCURRENCY = 20;
/** Long enough to outlast a restart of the server, and short enough for a take-over within a minute. */
const DEFAULT_LEASE_SECONDS = 20;
/** BullMQ needs two looks to find a dead worker's job. */
const STALL_CHECKS_IN_A_LEASE = 4;
/** Twice as often as BullMQ would, so that a busy worker may be late with most of them. */
const LOCK_RENEWALS_IN_A_LEASE = 4;
const POLL_MS = 1000;
/** While the server is away, every statement fails alike. */
const REPEAT_TROUBLE_AFTER_MS = 30_000;

export interface WorkerOptions {
  /** A `postgres://` address. */
  store: string;
  /** How many sites are harvested at once. */
  concurrency?: number;
  /** The seconds that a worker may be silent before others take over its sites. */
  lease?: number;
  /** Ends once no site is running or waiting. Retries and refreshes that are not yet due stay in the queue. */
  untilDone?: boolean;
  /** Stops the worker. Its sites go back into the queue, to be resumed at once by another. */
  signal?: AbortSignal;
  /** Told what happens to a site, or with null, to the worker. */
  onNotice?: (site: string | null, message: string) => void;
}

function startWorker({ sql, config, label }: QueueConnection, options: WorkerOptions): { stop(): Promise<void> } {
  const { store, concurrency = DEFAULT_CONCURRENCY, lease = DEFAULT_LEASE_SECONDS, onNotice = () => {} } = options;
  const stopping = new AbortController();
  const renew = createRenewer(sql);
  let running = 0;
  const worker = new Worker<SiteJob>(
    QUEUE_NAME,
    async (job, token, cancelled) => {
      const turn = new AbortController();
      const onLoss = (): void => turn.abort(new Postponement('Another worker has taken it over.', 0));
      cancelled?.addEventListener('abort', onLoss);
      running++;
      await processJob(job, token ?? '', {
        store,
        sql,
        renew,
        leaseSeconds: lease,
        signal: AbortSignal.any([turn.signal, stopping.signal]),
        onNotice: (message) => onNotice(job.name, message),
      }).finally(() => running--);
    },
    {
      connection: config,
      concurrency,
      lockDuration: lease * 1000,
      lockRenewTime: (lease * 1000) / LOCK_RENEWALS_IN_A_LEASE,
      stalledInterval: Math.ceil((lease * 1000) / STALL_CHECKS_IN_A_LEASE),
      // A job lives through many take-overs. `processJob` counts only those that come to nothing.
      maxStalledCount: 1_000_000,
      runRetryDelay: POLL_MS,
    },
  );

  let toldAt = -Infinity;
  const onTrouble = (error: Error): void => {
    if (performance.now() - toldAt < REPEAT_TROUBLE_AFTER_MS) return;
    toldAt = performance.now();
    onNotice(null, `Trouble with the queue at ${label} (${messageOf(error)}). The worker keeps trying.`);
  };
  worker.on('error', onTrouble).on('failed', (_job, error) => onTrouble(error));
  worker.on('lockRenewalFailed', (jobIds) => {
    for (const jobId of jobIds) worker.cancelJob(jobId);
  });
  const rescues = rescueJobs(worker, {
    sql,
    leaseSeconds: lease,
    signal: stopping.signal,
    running: () => running,
    onError: onTrouble,
  });
  onNotice(null, `Working on the queue at ${label}, up to ${concurrency} at once.`);
  return {
    async stop() {
      await worker.pause(true);
      stopping.abort(new Postponement('Its worker was stopped. The next one goes on from here.', 0));
      await rescues;
      await worker.close();
    },
  };
}

export function work(options: WorkerOptions): Promise<void> {
  const { store, untilDone, signal } = options;
  return withQueue(store, { create: true }, async (connection) => {
    const worker = startWorker(connection, options);
    // While the server is away, nothing says that the work is done.
    const isWanted = async (): Promise<boolean> => !untilDone || hasWork(connection.sql).catch(() => true);
    do await sleep(POLL_MS, undefined, { signal }).catch(() => {});
    while (!signal?.aborted && (await isWanted()));
    await worker.stop();
  });
}
