import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { runSql } from '../../bench/fleet/postgres.ts';
import { isExact, startWorker } from '../../bench/fleet/trial.ts';
import { merge, queueSites, queueStatus, runWorker, unqueueSites } from '../../src/index.ts';
import { CLI, dredge, parseLines, scratchFolder } from '../support/command.ts';
import { requirePostgres, usePostgres } from '../support/postgres.ts';
import { asLines, permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { watchedSite } from '../support/watched.ts';

const server = usePostgres();
let store;
beforeEach(async (context) => {
  requirePostgres(context);
  store = await (await server()).createDatabase();
});

const eventually = (check) => vi.waitFor(check, { timeout: 90_000, interval: 50 });
const sitesInQueue = async () => (await queueStatus(store)).sites;

/** Runs a worker in this process until the test ends, or until the function that comes back is called. */
function keepWorking(options = {}) {
  const stopping = new AbortController();
  const running = runWorker({ store, signal: stopping.signal, ...options });
  const stop = () => (stopping.abort(), running);
  onTestFinished(stop);
  return stop;
}

test('the commands queue sites, run them and report on each, and a bad site holds up no other', async () => {
  const [good, bad] = [await serveRegister(25), await serve(() => '<p>Welcome</p>')];
  const added = await dredge(['queue', 'add', bad.url, good.url, '--store', store, '--delay', '0']);
  const [, name] = added.stdout.split('\n');
  await runWorker({ store, concurrency: 1, untilDone: true });

  const { report } = await merge([store], { output: join(good.folder, 'all.csv') });
  expect(report).toMatchObject({ status: 4, records: 25, sources: [{ name }, { verdict: 'failed' }] });

  const status = await dredge(['queue', 'status', '--store', store, '--format', 'jsonl']);
  const byAddress = Object.fromEntries(parseLines(status.stdout).map((site) => [site.url, site]));
  expect(byAddress).toMatchObject({
    [bad.url]: { state: 'failed', message: expect.stringMatching(/search form/), coverage: { complete: false } },
    [good.url]: {
      state: 'done',
      harvest: name,
      records: 25,
      requests: good.visits.length,
      coverage: { complete: true },
    },
  });
  expect(status.stderr).toMatch(/^2 sites: .*No worker is connected/);
});

test('jobs on one host make one polite stream, across workers and from one job to the next', async () => {
  const site = await watchedSite(15);
  await queueSites([site.url, `${site.url}?again`], { store, delay: 0.05 });
  await Promise.all([1, 2].map(() => runWorker({ store, concurrency: 1, untilDone: true })));
  expect((await sitesInQueue()).map(({ state }) => state)).toEqual(['done', 'done']);
  expect(site.overlaps).toBe(0);
  expect(site.shortestRestMs).toBeGreaterThanOrEqual(50);
});

test('a pause that a host asks of one job binds the next', async () => {
  const site = await serve(() => ({ status: 429, headers: { 'retry-after': '3600' } }));
  await queueSites([site.url, `${site.url}?again`], { store, delay: 0 });
  keepWorking({ concurrency: 1 });
  await eventually(async () => {
    const messages = (await sitesInQueue()).map(({ message }) => String(message));
    expect(messages.sort().join()).toMatch(/pause of 60 minutes.*Waiting for its turn/);
  });
  expect(site.visits.filter(({ url }) => url.pathname === '/')).toHaveLength(1);
});

test('a worker that hangs loses its site to a full one, and sends nothing when it wakes', async () => {
  const [site, silent] = [await watchedSite(200), await serve(() => {})];
  await queueSites([site.url], { store, delay: 0.05 });
  const hanging = startWorker(CLI, store, ['--lease', '2', '--concurrency', '1']);
  onTestFinished(() => void hanging.child.kill('SIGKILL'));
  await eventually(() => expect(site.pagesAsked).toContain(3));
  hanging.child.kill('SIGSTOP');

  await queueSites([silent.url], { store, delay: 0 });
  keepWorking({ lease: 2, concurrency: 1 });
  await eventually(() => expect(site.pagesAsked).toContain(7));
  hanging.child.kill('SIGCONT');
  const statusOfSite = async () => (await sitesInQueue()).find(({ url }) => url === site.url);
  await eventually(async () => expect(await isExact(store, site, await statusOfSite())).toBe(true));
  expect(site.overlaps).toBe(0);
  expect(site.shortestRestMs).toBeGreaterThanOrEqual(50);
  expect(site.pagesAsked.filter((page) => page > 7)).toEqual([8, 9, 10]);
});

test('a schedule refreshes a site until it is removed', async () => {
  const site = await serveRegister(15);
  await queueSites([site.url], { store, delay: 0, every: '1s', output: join(site.folder, '{site}.jsonl') });
  keepWorking({ lease: 3 });
  await eventually(async () =>
    expect(await sitesInQueue()).toMatchObject([{ state: 'done', nextRunAt: expect.any(String) }]),
  );
  site.records.push(permit(99));
  await eventually(async () => expect(await sitesInQueue()).toMatchObject([{ state: 'done', changes: { added: 1 } }]));
  const [name] = await unqueueSites(store, [site.url]);
  expect(await sitesInQueue()).toEqual([]);
  expect(asLines(site.written(join(site.folder, `${name}.jsonl`)))).toEqual(asLines(site.records));
});

test('adding a site again changes nothing while it waits, and goes on with it once it has stopped', async () => {
  const site = await serveRegister(45);
  const options = { store, delay: 0, maxRequests: 4 };
  await queueSites([site.url], options);
  expect((await queueSites([site.url], options)).added).toEqual([]);
  await runWorker({ store, untilDone: true });
  expect(await sitesInQueue()).toMatchObject([{ state: 'incomplete', requests: 4, nextRunAt: null }]);
  await queueSites([site.url], { store, delay: 0 });
  await runWorker({ store, untilDone: true });
  expect(await sitesInQueue()).toMatchObject([{ state: 'done', run: 1, records: 45 }]);
});

test('a site that is running can be removed, and one outside its hours takes up no place', async () => {
  const [asleep, silent] = [await serveRegister(5), await serve(() => {})];
  const later = (hours) => (new Date().getHours() + hours) % 24;
  await queueSites([asleep.url], { store, hours: `${later(3)}-${later(4)}` });
  await queueSites([silent.url], { store, delay: 0 });
  keepWorking({ concurrency: 1, lease: 3 });
  await eventually(() => expect(silent.visits).toHaveLength(2));
  await unqueueSites(store, [silent.url]);
  expect(await sitesInQueue()).toMatchObject([{ state: 'waiting', message: expect.stringMatching(/its hours/) }]);
  expect(asleep.visits).toEqual([]);
});

test('a job names files of credentials, and never holds any', async () => {
  const site = await serveRegister(5);
  for (const given of [{ cookies: ['login=hunter2'] }, { headers: ['X-Key: hunter2'] }]) {
    await expect(queueSites([site.url], { store, ...given })).rejects.toThrow(/never holds credentials/);
  }
  for (const url of [site.url.replace('//', '//jo:hunter2@'), `${site.url}?api_key=hunter2`]) {
    await expect(queueSites([url], { store })).rejects.toThrow(/^A job never holds credentials(?!.*hunter2)/);
  }

  const [cookieFile, headerFile] = [join(site.folder, 'cookies.txt'), join(site.folder, 'headers.txt')];
  writeFileSync(cookieFile, '127.0.0.1\tFALSE\t/\tFALSE\t0\tlogin\thunter2-cookie\n');
  writeFileSync(headerFile, '# The register\r\nX-Key: hunter2-key\r\n?api_key=hunter2-api\r\n');
  await queueSites([site.url], { store, delay: 0, cookieFile, headerFile });
  await runWorker({ store, untilDone: true });
  expect(site.visits.at(-1).headers).toMatchObject({ cookie: 'login=hunter2-cookie', 'x-key': 'hunter2-key' });
  expect(site.visits.map(({ params }) => params.get('api_key'))).toContain('hunter2-api');
  const jobs = JSON.stringify(await runSql(store, 'select * from dredge_queue.job'));
  expect(jobs).toContain('headers.txt');
  expect(jobs).not.toMatch(new RegExp(`hunter2|${(await server()).password}`));
});

test('a store that is a file, or has no queue, gets a message that says what to do', async () => {
  await expect(queueStatus('rows.dredge')).rejects.toThrow(/needs PostgreSQL/);
  await expect(queueStatus(store)).rejects.toThrow(/no queue at postgres:\/\/127.0.0.1:\d+\/store\d+\. /);
});

test('a worker’s log and the queue hold no key, whatever goes wrong with a site', async () => {
  const key = 'Zk39fQ81xLm2';
  const elsewhere = await serve(() => '');
  const sites = [
    await serve(() => '<p>Welcome</p>'),
    await serve(() => ({ status: 404, body: `No page for the key ${key}` })),
    await serve(() => '', { robots: 'User-agent: *\nDisallow: /' }),
    await serve(() => ({ status: 302, headers: { location: `${elsewhere.url}${key}/?api_key=${key}` } })),
  ];
  const headerFile = join(scratchFolder(), 'headers.txt');
  writeFileSync(headerFile, `?api_key=${key}\n`);
  for (const { url } of sites) await queueSites([url], { store, delay: 0, headerFile });
  const { stderr } = await dredge(['worker', '--store', store, '--until-done']);
  expect(sites[0]?.visits.map(({ params }) => params.get('api_key'))).toContain(key);
  expect(stderr.match(/: Failed\./g)).toHaveLength(sites.length);
  expect(stderr).not.toContain(key);
  expect(JSON.stringify(await runSql(store, 'select * from dredge_queue.job'))).not.toContain(key);
});
