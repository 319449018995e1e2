import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { describe, expect, test } from 'vitest';
import { runSql } from '../../bench/fleet/postgres.ts';
import { contentsOf, identified } from '../../bench/upgrade/stores.ts';
import * as dredge from '../../src/index.ts';
import { scratchFolder } from '../support/command.ts';
import { requirePostgres, usePostgres } from '../support/postgres.ts';
import { releasedStore } from '../support/released-store.ts';

const server = usePostgres();

async function run(store: string, sql: string) {
  if (store.startsWith('postgres')) return runSql(store, sql.replaceAll(/(from|update) /g, '$1 dredge.'));
  const database = new DatabaseSync(store);
  const rows = database.prepare(sql).all();
  database.close();
  return rows;
}

async function expectAsReleased({ store, contents: { first, ...byName } }) {
  expect(await contentsOf(dredge, store, 'refreshed', 1)).toEqual(first);
  for (const name in byName) expect(await contentsOf(dredge, store, name)).toEqual(byName[name]);
}

describe.each(['SQLite', 'PostgreSQL'])('a store of format 1 in %s', (kind) => {
  async function open(context) {
    if (kind === 'SQLite') return releasedStore();
    requirePostgres(context);
    return releasedStore({ postgres: await (await server()).createDatabase() });
  }

  test('is read, migrated, rerun, finished and refreshed with nothing lost', async (context) => {
    const old = await open(context);
    const { store, contents, optionsOf } = old;
    await expectAsReleased(old);
    expect(await run(store, 'select version from format')).toEqual([{ version: 1 }]);

    for (const name of ['finished', 'refreshed']) {
      const { report } = await dredge.harvest(optionsOf(name));
      expect(report).toMatchObject({ status: 0, requests: 0, coverage: { complete: true, earlierRelease: true } });
      expect(report.coverage.basis).toContain('from an earlier release');
    }
    expect([...old.capped.seen, ...old.small.seen]).toEqual([]);
    expect(await run(store, 'select version from format')).toEqual([{ version: 2 }]);
    await expectAsReleased(old);

    const { report } = await dredge.harvest(optionsOf('stopped'));
    expect(report).toMatchObject({ records: 100, coverage: { complete: true } });
    // That release neither joined a list that it took up again, nor asked for the total once more.
    expect(report.requests).toBeLessThanOrEqual(old.toFinish + 5 + 2);
    expect(await dredge.verifyHarvest(store, { harvest: 'stopped' })).toMatchObject({ status: 0 });
    const finished = identified(await contentsOf(dredge, store, 'stopped'), contents.stopped);
    expect(finished).toEqual(expect.arrayContaining(identified(contents.stopped, contents.stopped)));

    for (const name of ['finished', 'refreshed']) {
      const { coverage } = (await dredge.harvest({ ...optionsOf(name), refresh: true })).report;
      expect([coverage.complete, coverage.earlierRelease]).toEqual([true, undefined]);
      const now = await contentsOf(dredge, store, name);
      expect(identified(now, contents[name])).toEqual(identified(contents[name], contents[name]));
      expect(now.changes).toEqual([]);
      // A refresh puts the records in the order that they were first seen.
      const byRecord = ({ children }) =>
        Object.entries<{ _id: string }[]>(children).map(([list, rows]) => [
          list,
          rows.toSorted((one, other) => one._id.localeCompare(other._id)),
        ]);
      expect(byRecord(now)).toEqual(byRecord(contents[name]));
    }
    expect(await contentsOf(dredge, store, 'refreshed', 1)).toEqual(contents.first);
    expect(await contentsOf(dredge, store, 'refreshed', 2)).toEqual(contents.refreshed);
  });

  test('loses a dropped column from every run', async (context) => {
    const { store, optionsOf } = await open(context);
    const { report } = await dredge.harvest({ ...optionsOf('refreshed'), drop: ['street'], purge: true });
    expect(report).toMatchObject({ requests: 0, records: 14, columns: expect.not.arrayContaining(['street']) });
    for (const run of [1, 2]) {
      const output = join(scratchFolder(), 'pages.warc');
      await dredge.exportHarvest(store, { harvest: 'refreshed', run, output });
      expect(readFileSync(output, 'utf8').match(/<dt>Street| Road/g)).toEqual(Array(14).fill('<dt>Street'));
    }
  });

  test('stays in format 1, whole, if the migration fails half-way', async (context) => {
    const old = await open(context);
    await run(
      old.store,
      "update linked set body = cast('spoilt' as BYTES) where run = 2".replace(
        'BYTES',
        kind === 'SQLite' ? 'blob' : 'bytea',
      ),
    );
    await expect(dredge.harvest(old.optionsOf('finished'))).rejects.toThrow(/damaged/);
    expect(await run(old.store, 'select version from format')).toEqual([{ version: 1 }]);
    await expect(run(old.store, 'select 1 from blobs')).rejects.toThrow(/blobs/);
    await expectAsReleased(old);
  });
});

test('a read-only file of format 1 is exported, pages and wrapper too, and not changed', async () => {
  const { store } = await releasedStore();
  chmodSync(store, 0o444);
  const [before, folder] = [readFileSync(store), scratchFolder()];
  const [output, saveWrapper] = [join(folder, 'pages.warc'), join(folder, 'wrapper.json')];
  await dredge.exportHarvest(store, { harvest: 'refreshed', output, saveWrapper });
  expect(readFileSync(output, 'utf8')).toMatch(/14 results[^]*<dt>Street/);
  expect((await dredge.readWrapperFile(saveWrapper)).columns).toEqual(expect.arrayContaining(['holder', 'fee']));
  expect(await dredge.verifyHarvest(store, { harvest: 'finished' })).toMatchObject({
    status: 4,
    proof: 'earlier release',
  });
  expect(readFileSync(store).equals(before)).toBe(true);
});

/** As if the release had read by other rules: other names, a column too few, other spellings, and a field misjudged. */
function byOtherRules(text: string) {
  return text
    .replaceAll(/"holder"/g, '"text_1"')
    .replaceAll(/"number"(?=:"L-|,"text_1")/g, '"title"')
    .replaceAll(/"hint":null/g, '"hint":"sort"')
    .replaceAll(/"street"/g, '"address"')
    .replaceAll(/"inspector"/g, '"by"')
    .replaceAll(/"ward":"\w+",(?="fee")|"ward",(?="fee")/g, '')
    .replaceAll(/"fee":"(\d+)"/g, '"fee":"$1.00"')
    .replaceAll(/"day":"(\d+) May/g, '"day":"$1 may');
}

test('where the rules for reading have changed, names and ids stay, and only the site’s changes are listed', async () => {
  const { store, contents, optionsOf, small } = await releasedStore({ edit: byOtherRules });
  expect(contents.refreshed.rows[0]).toMatchObject({ title: 'L-701007', fee: expect.stringMatching(/\.00$/) });
  small.records[3].holder = 'Ropery No 1';
  small.records[5].street = '9 Rope Walk';
  const before = await contentsOf(dredge, store, 'refreshed');
  const { report } = await dredge.harvest({ ...optionsOf('refreshed'), refresh: true });
  expect(report.columns).toEqual(['title', 'text_1', 'fee', 'url', 'ward', 'address']);
  expect(report.childTables).toEqual([{ name: 'visits', columns: ['day', 'by'] }]);
  expect(report.changes.columns).toEqual({ added: [], removed: [], restless: [] });
  const now = await contentsOf(dredge, store, 'refreshed');
  const idsOf = ({ rows }) => Object.fromEntries(rows.map(({ title, _id }) => [title, _id]));
  expect(idsOf(now)).toEqual(idsOf(contents.refreshed));
  expect(now.changes.map(({ title, _changed }) => [title, _changed])).toEqual([
    [small.records[3].number, ['text_1']],
    [small.records[5].number, ['address']],
  ]);
  expect(await contentsOf(dredge, store, 'refreshed', 2)).toEqual(before);
  expect((await dredge.harvest({ ...optionsOf('refreshed'), refresh: true })).report).toMatchObject({
    columns: report.columns,
    changes: { added: 0, changed: 0, removed: 0 },
  });

  const resumed = (await dredge.harvest(optionsOf('stopped'))).report;
  expect(resumed).toMatchObject({ records: 100, columns: ['title', 'text_1', 'ward', 'fee', 'url'] });
});

test('a template of this release that no longer reads as it did is learned again too', async () => {
  const { store, optionsOf } = await releasedStore();
  const options = { ...optionsOf('finished'), harvest: 'new' };
  const { columns } = (await dredge.harvest(options)).report;
  await run(
    store,
    `update runs set state = replace(state, '["holder","holder"]', '["holder","firm"]') where harvest = 4`,
  );
  expect(await run(store, `select run from runs where state like '%"firm"%'`)).toHaveLength(1);
  expect((await dredge.harvest({ ...options, refresh: true })).report).toMatchObject({
    columns,
    changes: { added: 0, changed: 0, removed: 0 },
  });
});
