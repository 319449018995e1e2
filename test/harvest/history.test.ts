import { statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { editLicences, serveLicences } from '../../bench/upgrade/licences.ts';
import { contentsOf } from '../../bench/upgrade/stores.ts';
import * as dredge from '../../src/index.ts';
import { inTransaction, type Scope } from '../../src/store/connection.ts';
import { openStore } from '../../src/store/open.ts';
import { readRecords } from '../../src/store/records.ts';
import { readRequests } from '../../src/store/requests.ts';
import { discardRun, pruneBefore, readRunRows, updateRun } from '../../src/store/runs.ts';
import { scratchFolder } from '../support/command.ts';
import { requirePostgres, usePostgres } from '../support/postgres.ts';
import { serve } from '../support/server.ts';

const server = usePostgres();

async function inRun<T>(store: string, run: number, work: (scope: Scope) => Promise<T>) {
  const opened = await openStore(store, 'write');
  return inTransaction({ database: opened.database, harvest: 1, run }, work).finally(() => opened.close());
}

async function all<T>(items: AsyncIterable<T>) {
  const list: T[] = [];
  for await (const item of items) list.push(item);
  return list;
}

async function pagesOf(store: string, run: number) {
  const stored = await dredge.openHarvest(store, undefined, run);
  const pages = [];
  for await (const { id } of stored.pages()) pages.push(await stored.page(id));
  await stored.close();
  return pages.map(({ response, ...page }) => ({ ...page, body: response && Buffer.from(response.body).toString() }));
}

async function watched(count: number, store = join(scratchFolder(), 'rows.dredge')) {
  const site = await serveLicences(count);
  onTestFinished(() => site.close());
  const run = (options = {}) => dredge.harvest({ url: site.url, store, delay: 0, refresh: true, ...options });
  return { ...site, store, run };
}

describe.each(['SQLite', 'PostgreSQL'])('in %s', (kind) => {
  test('every run stays whole as it is archived and the older ones are pruned', async (context) => {
    if (kind === 'PostgreSQL') requirePostgres(context);
    const site = await watched(22, kind === 'SQLite' ? undefined : await (await server()).createDatabase());
    const { store } = site;
    const read = async (run: number) => ({
      ...(await contentsOf(dredge, store, undefined, run)),
      pages: await pagesOf(store, run),
      log: await inRun(store, run, (scope) => all(readRequests(scope))),
    });
    const runs: Awaited<ReturnType<typeof read>>[] = [];
    const original = structuredClone(site.records);
    for (const run of [1, 2, 3, 4]) {
      // The last run has the first one's pages again, which by then are kept as differences.
      if (run === 4) site.records.splice(0, Infinity, ...original);
      else if (run > 1) editLicences(site.records, run);
      await site.run({ details: true });
      runs.push(await read(run));
    }
    for (const run of [1, 2, 3]) expect(await read(run)).toEqual(runs[run - 1]);
    const logged = runs
      .flatMap(({ log }) => log)
      .map(({ method, url, status }) => `${method} ${url.slice(site.url.length - 1)} ${status}`);
    expect(logged).toEqual(site.seen);

    await inRun(store, 3, pruneBefore);
    expect(await inRun(store, 4, ({ database }) => readRunRows(database, 1))).toMatchObject([{ run: 4 }, { run: 3 }]);
    for (const run of [3, 4]) expect(await read(run)).toEqual(runs[run - 1]);
    const firstSeen = new Map(runs.toReversed().flatMap(({ rows }) => rows.map((row) => [row._id, row._fetched])));
    const kept = (await inRun(store, 4, (scope) => all(readRecords(scope)))).flat().filter((it) => it.inheritedId);
    expect(kept).toHaveLength(20);
    expect(kept.map((it) => it.firstSeen)).toEqual(kept.map((it) => firstSeen.get(it.inheritedId)));
  });
});

test('a held run is not read until it is accepted, and can be discarded', async () => {
  const site = await watched(12);
  await site.run();
  const first = await contentsOf(dredge, site.store);
  site.records.length = 2;
  await site.run({ maxRequests: 3 });
  await inRun(site.store, 2, (scope) => updateRun(scope, { held: 'Most rows would go.' }));
  expect(await contentsOf(dredge, site.store)).toEqual(first);
  await inRun(site.store, 2, discardRun);
  expect((await site.run()).report).toMatchObject({ run: 2, changes: { removed: 10 } });
});

test('pruning keeps the page of a record that later runs have not seen', async () => {
  const site = await watched(25);
  await site.run();
  await site.run({ maxRequests: 3 });
  const carried = await contentsOf(dredge, site.store);
  await inRun(site.store, 2, pruneBefore);
  expect(carried.rows).toHaveLength(25);
  expect(await contentsOf(dredge, site.store)).toEqual(carried);
});

test('the log has the body of a POST, and the requests that gave no page', async () => {
  const form = '<form method="post" action="/search"><input name="q" value="é"><button>Search</button></form>';
  const site = await serve(({ method }) => (method === 'GET' ? form : { status: 403, body: '<h1>Access denied</h1>' }));
  const store = join(scratchFolder(), 'rows.dredge');
  await dredge.harvest({ url: site.url, store, delay: 0 });
  const log = await inRun(store, 1, (scope) => all(readRequests(scope)));
  expect(log.map(({ method, body }) => [method, String(body ?? '')])).toEqual(
    site.visits.map(({ method, body }) => [method, String(body)]),
  );
  expect(log.at(-1)).toMatchObject({ method: 'POST', status: 403 });
});

test('an unchanged page is kept once', async () => {
  const site = await watched(60);
  await site.run({ details: true });
  await site.run();
  const [size, blobs] = [
    statSync(site.store).size,
    () => inRun(site.store, 1, ({ database }) => database.selectFrom('blobs').select('hash').execute()),
  ];
  const before = await blobs();
  await site.run();
  // Each of the five archived tables adds one.
  expect((await blobs()).length - before.length).toBeLessThanOrEqual(5);
  expect(statSync(site.store).size).toBeLessThan(size * 1.1);
});
