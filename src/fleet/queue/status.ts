import type { Coverage } from '../../core/coverage.ts';
import { DredgeError } from '../../core/errors.ts';
import { withoutCredentials } from '../../harvest/definition.ts';
import { listHarvests } from '../../harvest/library.ts';
import type { MergeInput } from '../../harvest/merge/sources.ts';
import type { Report } from '../../harvest/report.ts';
import { withQueue } from './connection.ts';
import { type QueuedJob, readQueuedJobs, readLatest } from './queued-jobs.ts';
import type { SiteJob } from './job.ts';

/** A queued site, with the report of its latest run. Before there is one, only the keys that every site has are set. */
export interface SiteStatus extends Partial<Report> {
  harvest: string;
  url: string;
  state: SiteJob['state'] | 'running';
  /** What it waits for, or why it is not done. */
  message: string | null;
  /** When it is tried again or refreshed. */
  nextRunAt: string | null;
  records: number;
  requests: number;
  coverage: Coverage;
}

export interface QueueStatus {
  /** The store's address, without its password. */
  store: string;
  /** The workers that are connected. */
  workers: number;
  sites: SiteStatus[];
}

const NOT_BEGUN: Coverage = {
  verdict: 'incomplete',
  complete: false,
  estimate: null,
  interval: null,
  basis: 'No page is stored yet.',
  scope: null,
  gaps: [],
};

function statusOf({ harvest, place, job }: QueuedJob, report: Report | null | undefined, now: number): SiteStatus {
  const url = withoutCredentials(job.order.settings.url);
  const figures = report ?? { records: 0, requests: 0, coverage: NOT_BEGUN };
  const status = { harvest, url, state: job.state, message: job.message, nextRunAt: null, ...figures };
  if (place === 'active') return { ...status, state: 'running', message: null };
  if (job.state === 'waiting' || job.dueAt === null) return status;
  if (job.dueAt <= now) return { ...status, state: 'waiting' };
  return { ...status, nextRunAt: new Date(job.dueAt).toISOString() };
}

export function readStatus(store: string): Promise<QueueStatus> {
  return withQueue(store, { create: false }, async ({ label, queue, sql }) => {
    const entries = await readQueuedJobs(sql);
    const names = entries.map(({ harvest }) => harvest);
    const latest = await readLatest(sql, names);
    const sites = entries.map((entry) => statusOf(entry, latest.get(entry.harvest)?.report, Date.now()));
    return { store: label, workers: await queue.getWorkersCount(), sites };
  });
}

/** What to merge of a store. A queued site that failed or has not begun has no harvest there, and must not go unnoticed. */
export async function mergeInputsOf(store: string): Promise<MergeInput[]> {
  const { sites = [] } = await readStatus(store).catch((error: unknown): Partial<QueueStatus> => {
    // The store has no queue, or cannot be read, which the merge will say.
    if (error instanceof DredgeError) return {};
    throw error;
  });
  if (sites.length === 0) return [store];
  const queued = new Map(sites.map((site) => [site.harvest, site]));
  const names = new Set([...(await listHarvests(store)).map(({ name }) => name), ...queued.keys()]);
  return [...names].map((harvest) => {
    const site = queued.get(harvest);
    const hasFailed = site && (site.state === 'failed' || site.run === undefined);
    return {
      store,
      harvest,
      failure: hasFailed ? (site.message ?? 'It is in the queue, and has no page yet.') : undefined,
    };
  });
}
