import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { openHarvest, queueSites, queueStatus, type SiteStatus } from '../../src/index.ts';
import type { Postgres } from './postgres.ts';
import { type SiteShape, serveWatchedSite, type WatchedSite } from './sites.ts';

const WORKERS = 3;
/** The shares of all the pages after which a worker is killed, and the server restarted. */
const KILL_AT = 0.15;
const RESTART_AT = 0.3;
const POLL_MS = 50;

export interface TrialPlan {
  /** The built command line. */
  cli: string;
  postgres: Postgres;
  sites: number;
  shape: SiteShape;
  /** The seconds between a site's requests. */
  delay: number;
  /** How long the server stays down. */
  outageMs: number;
  workerFlags: string[];
  /** The trial is given up after this long. */
  limitMs: number;
}

export interface TrialResult {
  /** Sites reported complete whose table is exactly their records, each once. */
  exact: number;
  /** Requests that came while the site was answering another. */
  overlaps: number;
  shortestRestMs: number;
  /** For each site that the killed worker was running, the seconds until it was next asked. */
  takeOvers: number[];
  /** Sites that were part-way when the server was stopped. */
  interrupted: number;
  /** The most pages of results that any site was asked for beyond those it has. */
  mostPagesRepeated: number;
  requests: number;
  /** The exit statuses of the workers that were not killed. */
  statuses: (number | null)[];
  /** All that the workers printed. */
  log: string;
}

interface WorkerProcess {
  child: ChildProcess;
  log: string;
  ended: Promise<number | null>;
}

export function startWorker(cli: string, store: string, flags: string[]): WorkerProcess {
  const args = [cli, 'worker', '--store', store, '--until-done', ...flags];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe'] });
  const worker = { child, log: '', ended: once(child, 'close').then(([status]) => status as number | null) };
  child.stderr.on('data', (chunk) => (worker.log += chunk));
  return worker;
}

/** Whether the last that a worker said of a harvest is that it has begun it. */
function isRunning({ log }: WorkerProcess, harvest: string | undefined): boolean {
  const last = log.split('\n').findLast((line) => line.includes(` ${harvest}: `));
  return /: (?:Started|Resuming|Taking form)/.test(last ?? '');
}

/** Whether a site is reported complete, and its stored table is exactly its records. */
export async function isExact(store: string, site: WatchedSite, status: SiteStatus | undefined): Promise<boolean> {
  if (status?.state !== 'done' || !status.coverage.complete) return false;
  const stored = await openHarvest(store, status.harvest);
  const lines: string[] = [];
  for await (const rows of stored.table().rows()) lines.push(...rows.map((row) => Object.values(row).join('|')));
  await stored.close();
  return isDeepStrictEqual(lines.sort(), site.lines.toSorted());
}

/** Three workers harvest some sites. One is killed, and PostgreSQL is restarted, on the way. */
export async function runFleetTrial(plan: TrialPlan): Promise<TrialResult> {
  const { cli, postgres, shape, delay } = plan;
  const deadline = AbortSignal.timeout(plan.limitMs);
  const store = await postgres.createDatabase();
  const sites = await Promise.all(Array.from({ length: plan.sites }, (_, index) => serveWatchedSite(index, shape)));
  const addresses = sites.map(({ url }) => url);
  const { added: names } = await queueSites(addresses, { store, delay, yes: true });
  const workers = Array.from({ length: WORKERS }, () => startWorker(cli, store, plan.workerFlags));
  const killAll = (): void => workers.forEach(({ child }) => child.kill('SIGKILL'));
  deadline.addEventListener('abort', killAll);

  const pagesRead = (site: WatchedSite): number => new Set(site.pagesAsked).size;
  const isPartWay = (site: WatchedSite): boolean => pagesRead(site) > 0 && pagesRead(site) < site.pages;
  const share = (): number => sites.reduce((sum, site) => sum + pagesRead(site) / site.pages, 0) / sites.length;
  const sitesOf = (worker: WorkerProcess): WatchedSite[] =>
    sites.filter((site, index) => isPartWay(site) && isRunning(worker, names[index]));
  const until = async (condition: () => boolean): Promise<void> => {
    while (!condition()) await sleep(POLL_MS, undefined, { signal: deadline });
  };

  try {
    await until(() => share() >= KILL_AT && workers.some((worker) => sitesOf(worker).length > 0));
    const [victim, ...survivors] = workers.toSorted((a, b) => sitesOf(b).length - sitesOf(a).length);
    victim?.child.kill('SIGKILL');
    await victim?.ended;
    // A request that was on its way is still the killed worker's.
    await sleep(POLL_MS);
    const [killedAt, orphans] = [performance.now(), victim ? sitesOf(victim) : []];

    await until(() => share() >= RESTART_AT);
    const interrupted = sites.filter((site) => isPartWay(site) && !orphans.includes(site)).length;
    await postgres.stop();
    await sleep(plan.outageMs);
    await postgres.start();

    const statuses = await Promise.all(survivors.map(({ ended }) => ended));
    const queued = new Map((await queueStatus(store)).sites.map((status) => [status.url, status]));
    let exact = 0;
    for (const site of sites) exact += Number(await isExact(store, site, queued.get(site.url)));
    const nextAsked = ({ arrivals }: WatchedSite): number => arrivals.find((time) => time > killedAt) ?? Infinity;
    return {
      exact,
      overlaps: sites.reduce((sum, site) => sum + site.overlaps, 0),
      shortestRestMs: Math.min(...sites.map((site) => site.shortestRestMs)),
      takeOvers: orphans.map((site) => (nextAsked(site) - killedAt) / 1000),
      interrupted,
      mostPagesRepeated: Math.max(...sites.map((site) => site.pagesAsked.length - site.pages)),
      requests: sites.reduce((sum, site) => sum + site.arrivals.length, 0),
      statuses,
      log: workers.map(({ log }) => log).join(''),
    };
  } finally {
    killAll();
    for (const site of sites) site.close();
  }
}
