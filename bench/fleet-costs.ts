// Measures what a site and a request cost a worker and PostgreSQL, and what a queue of 100,000 sites costs to fill
// and to list. It reads /proc, so it runs on Linux.  Usage: node build/bench/fleet-costs.js
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { queueSites, queueStatus } from '../src/index.ts';
import { type Postgres, runSql, startPostgres } from './fleet/postgres.ts';
import { serveWatchedSite } from './fleet/sites.ts';
import { startWorker } from './fleet/trial.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const SITES = 40;
const [FEW_RECORDS, MANY_RECORDS] = [100, 2000];
const MENU_LINKS = 450;
const QUEUED_SITES = 100_000;
const MS_IN_TICK = 10;

type Costs = Record<
  'requests' | 'workerMs' | 'workerKb' | 'serverMs' | 'storedBytes' | 'logBytes' | 'pageBytes',
  number
>;

/** The CPU time of a process, and of those of its children that have ended. */
function cpuOf(pid: number | string): { own: number; children: number } {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  const [user = 0, system = 0, childUser = 0, childSystem = 0] = fields.slice(11, 15).map(Number);
  return { own: (user + system) * MS_IN_TICK, children: (childUser + childSystem) * MS_IN_TICK };
}

function serverCpu(postgres: Postgres): number {
  const pid = postgres.pid();
  const living = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
  return [pid, ...living].map(cpuOf).reduce((sum, { own, children }) => sum + own + children, 0);
}

async function sizesOf(store: string): Promise<{ stored: number; log: number }> {
  const [sizes = { stored: 0, log: 0 }] = await runSql<{ stored: number; log: number }>(
    store,
    `select pg_database_size(current_database())::float as stored, (pg_current_wal_lsn() - '0/0')::float as log`,
  );
  return sizes;
}

/** One worker harvests some sites all at once, with no delay. */
async function measure(postgres: Postgres, count: number, records: number): Promise<Costs> {
  const store = await postgres.createDatabase();
  const shape = { records, answerMs: 0, menuLinks: MENU_LINKS };
  const sites = await Promise.all(Array.from({ length: count }, (_, index) => serveWatchedSite(index, shape)));
  const addresses = sites.map(({ url }) => url);
  await queueSites(addresses, { store, delay: 0, yes: true });
  const before = { ...(await sizesOf(store)), worker: cpuOf('self').children, server: serverCpu(postgres) };

  const { child, ended } = startWorker(CLI, store, ['--concurrency', `${count}`, '--lease', '120']);
  let workerKb = 0;
  const watch = setInterval(() => {
    workerKb = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))?.[1] ?? workerKb);
  }, 200);
  child.once('exit', () => clearInterval(watch));
  await ended;
  for (const site of sites) site.close();

  if ((await queueStatus(store)).sites.some((site) => site.records !== records)) throw new Error('A table is short.');
  const after = await sizesOf(store);
  return {
    requests: sites.reduce((sum, site) => sum + site.arrivals.length, 0),
    workerMs: cpuOf('self').children - before.worker,
    workerKb,
    serverMs: serverCpu(postgres) - before.server,
    storedBytes: after.stored - before.stored,
    logBytes: after.log - before.log,
    pageBytes: sites[0]?.pageBytes ?? 0,
  };
}

async function printHarvestCosts(postgres: Postgres): Promise<void> {
  const one = await measure(postgres, 1, FEW_RECORDS);
  const small = await measure(postgres, SITES, FEW_RECORDS);
  const large = await measure(postgres, SITES, MANY_RECORDS);
  const perRequest = (key: keyof Costs): number => (large[key] - small[key]) / (large.requests - small.requests);
  const perSite = (costs: Costs, key: keyof Costs): number => (costs[key] - one[key]) / (SITES - 1);
  console.log(
    `pages of ${Math.round(large.pageBytes / 1000)} kB and 20 records; ${large.requests} requests in the long run`,
  );
  console.table(
    Object.fromEntries(
      (['requests', 'workerMs', 'serverMs', 'storedBytes', 'logBytes'] as const).map((key) => [
        key,
        { 'a small site': Math.round(perSite(small, key)), 'each further request': Number(perRequest(key).toFixed(2)) },
      ]),
    ),
  );
  const megabytes = [one.workerKb, perSite(large, 'workerKb')].map((kilobytes) => (kilobytes / 1024).toFixed(1));
  console.log(`a worker's peak memory: ${megabytes[0]} MB with one site, and ${megabytes[1]} MB for each other`);
}

async function printQueueCosts(postgres: Postgres): Promise<void> {
  const store = await postgres.createDatabase();
  // No worker runs this queue, so nothing is sent to these addresses.
  const addresses = Array.from({ length: QUEUED_SITES }, (_, index) => `https://site${index}.example/search`);
  const steps = { 'queue add': () => queueSites(addresses, { store }), 'queue status': () => queueStatus(store) };
  for (const [name, step] of Object.entries(steps)) {
    const [own, server] = [cpuOf('self').own, serverCpu(postgres)];
    await step();
    const seconds = [cpuOf('self').own - own, serverCpu(postgres) - server].map((ms) => (ms / 1000).toFixed(1));
    console.log(`${name}, ${QUEUED_SITES} sites: ${seconds[0]} s of CPU, and ${seconds[1]} s in the server`);
  }
  console.log(`the database is then ${Math.round((await sizesOf(store)).stored / 1e6)} MB`);
}

const postgres = await startPostgres({ durable: true });
try {
  await printHarvestCosts(postgres);
  await printQueueCosts(postgres);
} finally {
  await postgres.close();
}
