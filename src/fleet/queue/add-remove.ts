import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { DredgeError, InputError } from '../../core/errors.ts';
import { withoutPasswords } from '../../core/secrets/addresses.ts';
import { inBatches } from '../../store/connection.ts';
import { PLACES, requireOneHost, type SharedSettings, type SiteSettings, sitesOf } from '../sites.ts';
import { type QueueConnection, withQueue } from './connection.ts';
import { refuseCredentials } from './credentials.ts';
import { type QueuedJob, positionOfRun, readQueuedJobs, readLatest } from './queued-jobs.ts';
import { jobIdOf, newJob, type Order, PRIORITY } from './job.ts';
import { revokeLeases } from './leases.ts';
import { parseInterval } from './schedule.ts';

export interface QueueOptions extends SharedSettings {
  /** A `postgres://` address. */
  store: string;
  /** A file of `Name: value` lines, such as `Authorization`, that the workers read and send to the site. */
  headerFile?: string;
  /** Refreshes each site this long after its last run, such as `12h` or `7d`. */
  every?: string;
}

export interface QueueResult {
  /** The names of the harvests that were queued. */
  added: string[];
  /** Those that were waiting, running or scheduled already, with the same settings. */
  unchanged: string[];
}

/** Settings that name a file. A worker runs in a folder of its own, so a job gives them in full. */
const FILE_SETTINGS = [...PLACES, 'queries', 'cookieFile', 'wrapper', 'detailWrapper'] as const;

/** BullMQ sees a job fail only when the database is away. What a site does is dealt with in `afterEnding`. */
const JOB_OPTIONS = { attempts: 1_000_000, backoff: { type: 'fixed', delay: 1000 }, stackTraceLimit: 1 };

function orderOf(site: SiteSettings, { headerFile, every }: QueueOptions): Order {
  refuseCredentials(site);
  const settings = { ...site };
  for (const key of FILE_SETTINGS) {
    const path = site[key];
    if (typeof path === 'string') settings[key] = resolve(path);
  }
  const order = {
    settings,
    headerFile: headerFile && resolve(headerFile),
    every: every === undefined ? undefined : parseInterval(every),
  };
  // As it will come back from the database, so that the two can be compared.
  return JSON.parse(JSON.stringify(order)) as Order;
}

/** Whether a job will do what it was asked without being added again. Adding it again would put off its next refresh. */
function isPending({ place, job }: QueuedJob): boolean {
  const isScheduled = job.state === 'done' && job.dueAt !== null && !job.order.settings.refresh;
  return place === 'waiting' || place === 'active' || job.state === 'waiting' || isScheduled;
}

async function addOrders(connection: QueueConnection, orders: Order[], result: QueueResult): Promise<void> {
  const { queue, sql } = connection;
  const fresh = new Map(orders.map((order) => [order.settings.harvest, order]));
  const queued = await readQueuedJobs(sql, [...fresh.keys()].map(jobIdOf));
  for (const entry of queued) {
    const order = fresh.get(entry.harvest);
    if (entry.job.order.settings.url !== order?.settings.url) {
      throw new InputError(
        `The name ${entry.harvest} is taken by ${entry.job.order.settings.url}. Give another --harvest.`,
      );
    }
    if (isPending(entry) && isDeepStrictEqual(entry.job.order, order)) {
      fresh.delete(entry.harvest);
      result.unchanged.push(entry.harvest);
    }
  }
  const replaced = queued.filter(({ harvest }) => fresh.has(harvest));
  await Promise.all(replaced.map(({ harvest }) => withdraw(connection, harvest)));
  const latest = await readLatest(sql, [...fresh.keys()]);
  const jobs = [...fresh].map(([name, order]) => ({
    name,
    data: newJob(order, positionOfRun(latest.get(name))),
    opts: { ...JOB_OPTIONS, jobId: jobIdOf(name), priority: PRIORITY.fresh },
  }));
  await queue.addBulk(jobs);
  result.added.push(...fresh.keys());
}

export async function addSites(sources: string[], options: QueueOptions): Promise<QueueResult> {
  const sites = await sitesOf(sources, { ...options, store: undefined });
  if (options.headerFile) requireOneHost(sites, '--header-file');
  const orders = sites.map((site) => orderOf(site, options));
  return withQueue(options.store, { create: true }, async (connection) => {
    const result: QueueResult = { added: [], unchanged: [] };
    for (const batch of inBatches(orders)) await addOrders(connection, batch, result);
    return result;
  });
}

/** Longer than a dead worker keeps its jobs. */
const WITHDRAW_WITHIN_MS = 60_000;
const WITHDRAW_POLL_MS = 250;

/** Takes a site's job out of the queue, and stops the worker that has it. What is stored stays. */
async function withdraw({ queue, sql }: QueueConnection, harvest: string): Promise<void> {
  const id = jobIdOf(harvest);
  const deadline = Date.now() + WITHDRAW_WITHIN_MS;
  while (!(await queue.remove(id)) && (await queue.getJob(id))) {
    if (Date.now() > deadline) throw new DredgeError(`The worker that runs ${harvest} does not let go of it. Stop it.`);
    await revokeLeases(sql, harvest);
    await sleep(WITHDRAW_POLL_MS);
  }
}

export function removeSites(store: string, sites: string[]): Promise<string[]> {
  return withQueue(store, { create: false }, async (connection) => {
    const entries = await readQueuedJobs(connection.sql);
    const names = new Set(sites.flatMap((site) => namesOf(site, entries)));
    await Promise.all([...names].map((name) => withdraw(connection, name)));
    return [...names];
  });
}

/** The queued harvests that have a name or an address. */
function namesOf(site: string, entries: QueuedJob[]): string[] {
  const addresses = [site, `https://${site}`].map((text) => URL.parse(text)?.href);
  const found = entries.filter(({ harvest, job }) => harvest === site || addresses.includes(job.order.settings.url));
  if (found.length > 0) return found.map(({ harvest }) => harvest);
  throw new InputError(
    `The queue has no site "${withoutPasswords(site)}". \`dredge queue status\` lists those it has.`,
  );
}
