import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { freePort, runSql } from '../bench/fleet/postgres.ts';
import { exportHarvest, harvest, listHarvests, openHarvest } from '../src/index.ts';
import { inTransaction } from '../src/store/connection.ts';
import { openStore } from '../src/store/open.ts';
import { countRecords, putRecords, readRecords } from '../src/store/records.ts';
import { dredge, parseLines, scratchFolder } from './support/command.ts';
import { requirePostgres, usePostgres } from './support/postgres.ts';
import { asLines, permit, serveRegister } from './support/register.ts';

const server = usePostgres();
let store;

async function newPostgresStore(context) {
  requirePostgres(context);
  store = await (await server()).createDatabase();
}

function newSqliteStore() {
  store = join(scratchFolder(), 'all.dredge');
}

describe.each([
  ['SQLite', newSqliteStore],
  ['PostgreSQL', newPostgresStore],
])('a store in %s', (_kind, newStore) => {
  beforeEach(newStore);

  test('gives back any text exactly and in order, and keeps nothing of a transaction that fails', async () => {
    const values = { "na'me; --": 'NUL \0, half \ud83d, 😀 and \\u0000', zeros: '007', tags: ['a', ''], none: null };
    const records = Array.from({ length: 2100 }, (_, number) => ({ number, page: 1, place: 0, values, detail: false }));
    const connection = await openStore(store, 'write');
    const scope = { database: connection.database, harvest: 1, run: 1 };
    const failing = inTransaction(scope, async (transaction) => {
      await putRecords(transaction, records.slice(0, 5));
      throw new Error('half-way');
    });
    await expect(failing).rejects.toThrow('half-way');
    expect(await countRecords(scope)).toBe(0);

    await putRecords(scope, records.toReversed());
    const read = [];
    for await (const batch of readRecords(scope)) read.push(...batch);
    await connection.close();
    expect(read).toMatchObject(records);
  });

  test('resumes a harvest, keeps its pages, and holds a second one apart', async () => {
    const [site, other] = [await serveRegister(45), await serveRegister(5)];
    expect((await harvest({ ...site.options, store, maxRequests: 5 })).report.status).toBe(4);
    await harvest({ ...other.options, store });
    const { report } = await harvest({ ...site.options, store });
    expect(asLines(site.written())).toEqual(asLines(site.records));
    expect(site.visits.filter(({ params }) => params.get('page') === '2')).toHaveLength(1);
    expect((await listHarvests(store)).map((entry) => entry.report.records)).toEqual([45, 5]);

    await expect(openHarvest(store)).rejects.toThrow(/holds 2 harvests/);
    const stored = await openHarvest(store, report.harvest);
    const {
      value: [record],
    } = await stored.records().next();
    const { response } = await stored.page(record.page);
    await stored.close();
    expect(Buffer.from(response.body).toString()).toContain(Object.values(record.values)[0]);
  });

  test('serves export and changes after a refresh', async () => {
    const site = await serveRegister(25);
    await harvest({ ...site.options, store });
    site.records.splice(3, 1, permit(99));
    site.records[7].fee = '1';
    await harvest({ ...site.options, store, refresh: true });
    const output = join(site.folder, 'exported.jsonl');
    await exportHarvest(store, { output });
    expect(asLines(site.written(output))).toEqual(asLines(site.records));
    const { stdout } = await dredge(['changes', store, '--format', 'jsonl']);
    expect(
      parseLines(stdout)
        .map((row) => `${row._change}`)
        .sort(),
    ).toEqual(['added', 'changed', 'removed']);
  });

  test('refuses a second writer, and shows a reader the moment that it began', async () => {
    let second, reader;
    const site = await serveRegister(45, {
      intercept: async ({ params }) => {
        if (params.get('page') !== '3' || reader) return;
        second = await harvest({ ...site.options, store }).catch((error) => error.message);
        reader = await openHarvest(store);
      },
    });
    await harvest({ ...site.options, store });
    const { value: rows } = await reader.table().rows().next();
    await reader.close();
    expect(second).toMatch(/^Another Dredge is/);
    expect(rows).toHaveLength(reader.report.records);
    expect(rows.length).toBeLessThan(45);
  });

  test('says so where there is none, or where it is of a newer format', async () => {
    await expect(listHarvests(store)).rejects.toThrow(/There is no store/);
    await harvest({ ...(await serveRegister(5)).options, store });
    const connection = await openStore(store, 'write');
    await connection.database.updateTable('format').set({ version: 999 }).execute();
    await connection.close();
    await expect(openStore(store, 'write')).rejects.toThrow(/newer Dredge/);
  });
});

describe('PostgreSQL', () => {
  beforeEach(newPostgresStore);

  test('a connection lost in mid-harvest is explained, stops the fetching, and loses nothing', async () => {
    let visitsAtLoss;
    const site = await serveRegister(45, {
      intercept: async ({ params }) => {
        if (params.get('page') !== '3' || visitsAtLoss) return;
        visitsAtLoss = site.visits.length;
        await runSql(
          store,
          `select pg_terminate_backend(pid, 5000) from pg_stat_activity where application_name = 'dredge'`,
        );
      },
    });
    await expect(harvest({ ...site.options, store })).rejects.toThrow(
      /^Lost the store postgres:\/\/127.0.0.1:\d+\/store\d+: terminating connection.* What was stored is safe/,
    );
    expect(site.visits).toHaveLength(visitsAtLoss);
    await harvest({ ...site.options, store });
    expect(asLines(site.written())).toEqual(asLines(site.records));
  });

  test('several processes may make the store at once', async () => {
    const opened = await Promise.all([1, 2, 3, 4].map(() => openStore(store, 'write')));
    await Promise.all(opened.map((connection) => connection.close()));
    expect(await listHarvests(store)).toEqual([]);
  });

  test.each([
    ['a wrong password', /PGPASSWORD/, (address) => address.replace('@', 'x@')],
    ['a password with a slash', /%2F/, (address) => address.replace('dredge:', 'dredge:12/')],
    ['a mistyped scheme', /starts with postgres:/, (address) => address.replace('postgres', 'postgers')],
    ['a database that does not exist', /createdb/, (address) => `${address}x`],
    [
      'a server that is down',
      /server is running/,
      async (address) => address.replace(/\d+(?=\/store)/, await freePort()),
    ],
  ])('%s gets advice, in a message without the password', async (_fault, advice, spoil) => {
    const { message } = await openStore(await spoil(store), 'write').catch((error) => error);
    expect(message).toMatch(advice);
    expect(message).not.toContain((await server()).password);
  });
});
