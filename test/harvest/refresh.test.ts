import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exportHarvest, harvest } from '../../src/index.ts';
import { changesIn } from '../field-cases/support/harvesting.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';
import { permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';

const idsOf = (rows) => Object.fromEntries(rows.map((row) => [Object.values(row)[0], row._id]));

test('an unchanged site gives no changes and the same ids, in no more requests', async () => {
  const site = await serveRegister(150, { cap: 40 });
  const options = { ...site.options, meta: true, refresh: true };
  const first = await harvest(options);
  const ids = idsOf(site.written());
  site.records.reverse();

  const { report } = await harvest(options);
  expect(report).toMatchObject({ run: 2, status: 0, changes: { added: 0, changed: 0, removed: 0, unconfirmed: 0 } });
  expect(report.requests).toBeLessThanOrEqual(first.report.requests);
  expect(idsOf(site.written())).toEqual(ids);
});

test('changes lists what was added, changed and removed, with old and new values', async () => {
  const site = await serveRegister(60);
  await harvest({ ...site.options, meta: true });
  const ids = idsOf(site.written());
  const [removed] = site.records.splice(7, 1);
  const changed = site.records[20];
  const oldFee = changed.fee;
  changed.fee = '999';
  site.records.unshift(permit(500));

  await harvest({ ...site.options, refresh: true });
  const { stdout, stderr } = await dredge(['changes', site.store, '--format', 'jsonl']);
  expect(parseLines(stdout)).toMatchObject([
    { _change: 'added', ...permit(500) },
    { _change: 'changed', _id: ids[changed.permit], ...changed, _changed: ['fee'], _old_fee: oldFee },
    { _change: 'removed', _id: ids[removed.permit], ...removed },
  ]);
  expect(stderr).toContain('1 added, 1 changed, 1 removed');

  await harvest({ ...site.options, refresh: true });
  const earlier = await dredge(['changes', site.options.output, '--run', '2']);
  expect(earlier.stdout).toContain(`fee: ${oldFee} → 999`);
  const first = join(site.folder, 'first.jsonl');
  await exportHarvest(site.store, { output: first, run: 1 });
  expect(site.written(first)).toContainEqual(removed);
  await expect(exportHarvest(site.store, { output: first, run: 9 })).rejects.toThrow('latest is run 3');
});

test('no row is removed from a slice that was not read completely, and its id outlives that run', async () => {
  let westIsDown = false;
  const site = await serveRegister(120, {
    cap: 40,
    intercept: ({ params }, response) => {
      if (westIsDown && params.get('district') === 'West') response.destroy();
    },
  });
  const options = { ...site.options, meta: true, refresh: true };
  await harvest(options);
  const ids = idsOf(site.written());
  const [north, west] = [site.records.shift(), site.records.pop()];
  expect([north.district, west.district]).toEqual(['North', 'West']);

  westIsDown = true;
  const { report, output } = await harvest(options);
  expect(report.status).toBe(4);
  expect(await changesIn(site.store)).toMatchObject([{ _change: 'removed', ...north }]);
  expect(site.written(output)).toHaveLength(119);
  expect(site.written()).toHaveLength(120);

  westIsDown = false;
  await harvest(options);
  expect((await changesIn(site.store)).map((row) => row.permit)).toContain(west.permit);
  expect(ids).toMatchObject(idsOf(site.written()));
  expect(site.written()).toHaveLength(118);
});

test('a token that lasts one visit is no change', async () => {
  let token = 'aa11';
  const items = () => Array.from({ length: 12 }, (_, index) => permit(index));
  const site = await serve(
    () =>
      `<form><input name="q"><button>Search</button></form><p>12 results</p><ul>${items()
        .map(
          ({ permit: id, holder }) => `<li><a href="/permit?id=${id}&v=${token}">${holder}</a> <span>${id}</span></li>`,
        )
        .join('')}</ul>`,
  );
  const store = join(scratchFolder(), 'rows.dredge');
  await harvest({ url: site.url, store, delay: 0 });
  token = 'bb22';
  const { report } = await harvest({ url: site.url, store, delay: 0, refresh: true });
  expect(report).toMatchObject({ records: 12, changes: { added: 0, changed: 0, removed: 0 } });
});

test('a column that the site adds, drops or lets age is told once, and changes no row', async () => {
  const site = await serveRegister(30);
  const options = { ...site.options, refresh: true };
  await harvest(options);
  for (const [index, record] of site.records.entries()) record.filed = `${index + 2} days ago`;
  site.records[3].fee = '1';
  expect((await harvest(options)).report.changes).toMatchObject({ changed: 1, columns: { added: ['filed'] } });
  for (const [index, record] of site.records.entries()) record.filed = `${index + 9} days ago`;
  expect((await harvest(options)).report.changes).toMatchObject({ changed: 0, columns: { restless: ['filed'] } });
  for (const record of site.records) delete record.filed;
  expect((await harvest(options)).report.changes).toMatchObject({ changed: 0, columns: { removed: ['filed'] } });
});
