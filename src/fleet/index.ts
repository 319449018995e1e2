import type { MergeOptions, MergeResult } from '../harvest/merge/merge.ts';
import type { MergeInput } from '../harvest/merge/sources.ts';
import { isPostgres } from '../store/open.ts';
import type { QueueOptions, QueueResult } from './queue/add-remove.ts';
import type { QueueStatus } from './queue/status.ts';
import type { WorkerOptions } from './queue/worker.ts';
import type { HarvestSitesOptions, SitesResult } from './side-by-side.ts';

export type { QueueOptions, QueueResult } from './queue/add-remove.ts';
export type { QueueStatus, SiteStatus } from './queue/status.ts';
export type { WorkerOptions } from './queue/worker.ts';
export type { HarvestSitesOptions, SiteResult, SitesResult } from './side-by-side.ts';

// Each part is loaded on first use: the queue's packages take a quarter of a second.

/** Whether a word that a user gave names a file of addresses, and not an address. */
export async function isAddressList(argument: string): Promise<boolean> {
  return (await import('./list.ts')).isList(argument);
}

/**
 * Harvests several sites side by side in this process, into one table, or one for each if `output` is a folder
 * or has `{site}` in it. `sources` are addresses, and files of them.
 * A site that fails is no error and holds up no other: see `status`, and each site's `state`.
 */
export async function harvestSites(sources: string[], options: HarvestSitesOptions = {}): Promise<SitesResult> {
  return (await import('./side-by-side.ts')).harvestSideBySide(sources, options);
}

/**
 * Writes one table of several stores or table files, with their columns matched and the column `source`.
 * A harvest that failed or has gaps is no error: see `report.status` and `report.sources`.
 */
export async function merge(inputs: MergeInput[], options: MergeOptions): Promise<MergeResult> {
  const all: MergeInput[] = [];
  for (const input of inputs) {
    const mayBeQueue = typeof input === 'string' && isPostgres(input);
    all.push(...(mayBeQueue ? await (await import('./queue/status.ts')).mergeInputsOf(input) : [input]));
  }
  return (await import('../harvest/merge/merge.ts')).mergeSources(all, options);
}

/** Queues addresses, and files of them, for workers. A site that is queued already gets the new settings. */
export async function queueSites(sources: string[], options: QueueOptions): Promise<QueueResult> {
  return (await import('./queue/add-remove.ts')).addSites(sources, options);
}

/** Takes sites out of the queue, by name or address, and gives their names. What they have stored stays. */
export async function unqueueSites(store: string, sites: string[]): Promise<string[]> {
  return (await import('./queue/add-remove.ts')).removeSites(store, sites);
}

export async function queueStatus(store: string): Promise<QueueStatus> {
  return (await import('./queue/status.ts')).readStatus(store);
}

/** Harvests queued sites until it is stopped. Any number of workers may share a queue. */
export async function runWorker(options: WorkerOptions): Promise<void> {
  return (await import('./queue/worker.ts')).work(options);
}
