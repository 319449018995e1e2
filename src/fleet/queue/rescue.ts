import { randomUUID } from 'node:crypto';
import type { Worker } from './connection.ts';
import type { SiteJob } from './job.ts';

/**
 * Makes a worker take on the jobs that it finds a dead worker to have left, even when it is full: BullMQ would leave
 * them until some harvest ends, which may take days. It takes at most as many again as its limit, and starts no other
 * site until it is back under that.
 */
export function rescueStalledJobs(
  worker: InstanceType<typeof Worker<SiteJob>>,
  onError: (error: Error) => void,
): { finished(): Promise<unknown> } {
  const limit = worker.concurrency;
  const rescues = new Set<Promise<void>>();
  const leaveRoom = (): void => {
    worker.concurrency = Math.max(1, limit - rescues.size);
  };

  async function rescue(): Promise<void> {
    const token = randomUUID();
    // The job has just gone back into the queue, where one that was begun comes first.
    const job = await worker.getNextJob(token, { block: false });
    if (job) await worker.processJob(job, token, () => false);
  }

  worker.on('stalled', () => {
    if (rescues.size >= limit) return;
    const running = rescue()
      .catch(onError)
      .finally(() => {
        rescues.delete(running);
        leaveRoom();
      });
    rescues.add(running);
    leaveRoom();
  });
  return { finished: () => Promise.all(rescues) };
}
