import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportHarvest, extract, harvest, learn, openHarvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { asLines, permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';

/** Teaches a wrapper two of the register's columns, under other names. */
async function teach(site, columns = ({ permit: code, fee }) => ({ code, cost: fee })) {
  const [page, examples, wrapper] = ['page.html', 'examples.jsonl', 'wrapper.json'].map((name) =>
    join(site.folder, name),
  );
  writeFileSync(page, await (await fetch(`${site.url}search`)).text());
  writeFileSync(
    examples,
    site.records
      .slice(0, 2)
      .map((record) => JSON.stringify(columns(record)))
      .join('\n'),
  );
  await learn([page], { examples, output: wrapper });
  return { page, wrapper, expected: site.records.map(columns) };
}

test('export extracts again with a wrapper, with no request and no change to the store', async () => {
  const site = await serveRegister(45);
  await harvest(site.options);
  const { wrapper, expected } = await teach(site);
  const [visits, stored] = [site.visits.length, readFileSync(site.store)];
  const { report } = await exportHarvest(site.store, { output: site.options.output, wrapper });
  expect(report).toMatchObject({ status: 0, columns: ['code', 'cost'], coverage: { complete: true } });
  expect(site.written()).toEqual(expected);
  expect(site.visits).toHaveLength(visits);
  expect(readFileSync(site.store).equals(stored)).toBe(true);
});

test('columns that cannot tell records apart change neither the records nor the verdict', async () => {
  const site = await serveRegister(45);
  site.records[44].holder = site.records[0].holder;
  await harvest(site.options);
  const { wrapper, expected } = await teach(site, ({ holder, district }) => ({ holder, district }));
  const { report } = await exportHarvest(site.store, { output: site.options.output, wrapper });
  expect(report).toMatchObject({ status: 0, records: 45, coverage: { complete: true } });
  expect(site.written()).toEqual(expected);
  const visits = site.visits.length;
  expect((await harvest({ ...site.options, wrapper })).report).toMatchObject({ status: 0, records: 45 });
  expect([site.written(), site.visits.length]).toEqual([expected, visits]);
});

test('a refresh has the same changes whichever columns are taught, before it or after', async () => {
  let visits = 0;
  // The district is a counter, which is new at every visit.
  const site = await serveRegister(25, {
    intercept: () => site.records.forEach((record) => void (record.district = `seen ${1000 + visits++} times`)),
  });
  const { wrapper } = await teach(site);
  await harvest({ ...site.options, wrapper });
  site.records[3].fee = '999';
  site.records[4].holder = 'Somebody Else';
  const [gone] = site.records.splice(7, 1);
  const changesBy = async (options: object) => {
    const { changes } = (await harvest({ ...site.options, ...options })).report;
    expect(changes).toMatchObject({
      added: 0,
      changed: 2,
      removed: 1,
      unconfirmed: 0,
      columns: { added: [], removed: [] },
    });
    const stored = await openHarvest(site.store);
    const rows = [];
    for await (const batch of (await stored.changes()).rows()) rows.push(...batch);
    await stored.close();
    return rows;
  };
  const renamed = { holder: 'Somebody Else', _old_holder: permit(4).holder };
  const taught = await changesBy({ refresh: true });
  expect(taught).toMatchObject([{ _changed: ['cost'] }, renamed, { code: gone.permit }]);
  const signal = AbortSignal.abort();
  expect(await changesBy({ wrapper: null, signal })).toMatchObject([
    { _changed: ['fee'] },
    renamed,
    { permit: gone.permit },
  ]);
  expect(await changesBy({ wrapper, signal })).toEqual(taught);
});

test('a harvest takes a wrapper, keeps it, and gives it up, all from its stored pages', async () => {
  const site = await serveRegister(45);
  const { wrapper, expected } = await teach(site);
  await harvest({ ...site.options, wrapper });
  const visits = site.visits.length;
  await harvest(site.options);
  expect(site.written()).toEqual(expected);
  await harvest({ ...site.options, wrapper: null });
  expect(asLines(site.written())).toEqual(asLines(site.records));
  expect(site.visits).toHaveLength(visits);
});

test('what a harvest discovered is saved as a wrapper that reads its pages alike', async () => {
  const site = await serveRegister(45);
  const { page, wrapper } = await teach(site);
  await harvest({ ...site.options, saveWrapper: wrapper });
  expect((await extract([page], { wrapper })).rows).toEqual(site.written().slice(0, 10));
});

test('a refresh after a redesign keeps the columns and finds no change', async () => {
  let redesigned = false;
  const site = await serveRegister(9, {
    intercept() {
      const cards = site.records.map(
        ({ permit: code, holder, district, fee }) =>
          `<article><h3>${holder}</h3><p><i>${code}</i></p><div><span class="d">${district}</span> <b>${fee}</b></div></article>`,
      );
      return redesigned ? `<main><p>9 results</p><section>${cards.join('')}</section></main>` : undefined;
    },
  });
  await harvest(site.options);
  const before = site.written();
  redesigned = true;
  const { report } = await harvest({ ...site.options, refresh: true });
  expect(report).toMatchObject({ status: 0, changes: { added: 0, changed: 0, removed: 0 } });
  expect(site.written()).toEqual(before);
});

test('a harvest of JSON is saved as a wrapper, taught anew and read again, from its stored answers', async () => {
  const records = Array.from({ length: 23 }, (_, index) => permit(index));
  const site = await serve(({ params }) => {
    const page = Number(params.get('page') ?? 1);
    const body = JSON.stringify({ total: records.length, items: records.slice(page * 10 - 10, page * 10) });
    return { headers: { 'content-type': 'application/json' }, body };
  });
  const folder = scratchFolder();
  const [output, answer, examples, wrapper] = ['rows.jsonl', 'answer.json', 'rows.csv', 'wrapper.json'].map((name) =>
    join(folder, name),
  );
  const options = { url: `${site.url}api?page=1`, output, delay: 0 };
  await harvest({ ...options, saveWrapper: wrapper });
  writeFileSync(answer, JSON.stringify({ items: records.slice(0, 4) }));
  expect((await extract([answer], { wrapper })).rows).toEqual(records.slice(0, 4));

  writeFileSync(examples, `ward,number\nNorth,0003\nEast,0010\n`);
  await learn([answer], { examples, output: wrapper });
  const visits = site.visits.length;
  const wanted = records.map(({ district, permit: code }) => ({ ward: district, number: code.slice(2) }));
  for (const run of [
    () => exportHarvest(output.replace('.jsonl', '.dredge'), { output, wrapper }),
    () => harvest({ ...options, wrapper }),
  ]) {
    expect((await run()).report).toMatchObject({ status: 0, coverage: { complete: true } });
    expect(parseLines(readFileSync(output, 'utf8'))).toEqual(wanted);
  }
  expect(site.visits).toHaveLength(visits);
});

test('a record that comes on its own page has the taught columns too', async () => {
  const site = await serveRegister(13, {
    cap: 10,
    intercept({ params }) {
      if (params.get('district') !== 'West') return undefined;
      const cells = Object.entries(site.records[12]).map(([label, value]) => `<dt>${label}</dt><dd>${value}</dd>`);
      return `<h1>Permit</h1><dl>${cells.join('')}</dl>`;
    },
  });
  for (const [index, record] of site.records.entries())
    record.district = index === 12 ? 'West' : ['North', 'East', 'South'][index % 3];
  const { wrapper, expected } = await teach(site);
  await harvest(site.options);
  await exportHarvest(site.store, { output: site.options.output, wrapper });
  expect(asLines(site.written())).toEqual(asLines(expected));
  await harvest({ ...site.options, wrapper });
  expect(asLines(site.written())).toEqual(asLines(expected));
});
