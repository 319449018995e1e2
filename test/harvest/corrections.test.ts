import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { explainHarvest, exportHarvest, harvest, openHarvest, readLog, verifyHarvest } from '../../src/index.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';
import { serveLicences } from '../support/licences.ts';
import { permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';

async function all(items) {
  const list = [];
  for await (const item of items) list.push(item);
  return list.flat();
}

async function changesIn(store) {
  const stored = await openHarvest(store);
  const changes = await all((await stored.changes()).rows());
  await stored.close();
  return changes;
}

test('names and types reach child tables, later exports and changes, and are remembered', async () => {
  const site = await serveLicences(12);
  const rename = { holder: 'firm', Officer: 'inspector' };
  await harvest({ ...site.options, details: true, rename, type: { issued: 'date:DD/MM/YYYY', fee: 'number:,' } });
  expect(site.written()[1]).toMatchObject({ firm: 'Brewery No 14', issued: '2019-06-02', fee: 1201 });
  expect(Object.keys(site.written('rows.inspections.jsonl')[0])).toEqual(['_id', 'day', 'inspector']);

  const requests = site.visits.length;
  for (const _time of [1, 2]) await harvest({ ...site.options, rename: { firm: 'company' } });
  expect([site.visits.length, site.written()[1].company]).toEqual([requests, 'Brewery No 14']);

  site.records[1].holder = 'Brewery Two';
  await harvest({ ...site.options, refresh: true });
  expect(await changesIn(site.store)).toMatchObject([
    { _changed: ['company'], company: 'Brewery Two', _old_company: 'Brewery No 14' },
  ]);
  await exportHarvest(site.store, { run: 1, output: join(site.folder, 'first.csv') });
  expect(readFileSync(join(site.folder, 'first.csv'), 'utf8')).toContain('number,company,phone');
});

test('a name that is no column is refused with the columns, and is not remembered', async () => {
  const site = await serveRegister(12);
  await expect(harvest({ ...site.options, rename: { holdr: 'firm' } })).rejects.toThrow(
    /"holdr".*Did you mean "holder"\? The columns are: permit, holder, district, fee/,
  );
  const requests = site.visits.length;
  await expect(harvest({ ...site.options, type: { cost: 'number' } })).rejects.toThrow(/--type names "cost"/);
  await expect(harvest({ ...site.options, key: ['id'] })).rejects.toThrow(/--key names "id"/);
  await expect(harvest({ ...site.options, rename: { holder: 'fee' } })).rejects.toThrow(/two columns/);
  await expect(harvest({ ...site.options, store: ':memory:' })).rejects.toThrow(/cannot be :memory:/);
  const { report } = await harvest(site.options);
  expect([report.columns, site.visits.length]).toEqual([['permit', 'holder', 'district', 'fee'], requests]);
});

test('with a key, an edit to a row with no link is one change', async () => {
  const site = await serveRegister(12);
  await harvest({ ...site.options, key: ['Permit'] });
  Object.assign(site.records[3], { holder: 'Another Name', district: 'North', fee: '999' });
  await harvest({ ...site.options, refresh: true });
  expect(await changesIn(site.store)).toMatchObject([{ _change: 'changed', permit: permit(3).permit }]);
});

const rowsOf = (records) =>
  `<table><tr><th>Permit</th><th>Holder</th><th>Fee</th></tr>${records.map((each) => `<tr><td>${each.permit}</td><td>${each.holder}</td><td>${each.fee}</td></tr>`).join('')}</table>`;
const permits = (from, count) => Array.from({ length: count }, (_, index) => permit(from + index));
const APPEALS = ['Heron', 'Osprey', 'Plover', 'Curlew', 'Dunlin'].map(
  (name, at) => `<li><a href="/appeal/${at}">${name} Holdings against the council</a> <i>0${at + 4}/03/2024</i></li>`,
);
const PLANNING = `<h1>Permits</h1><div class="results">${rowsOf(permits(0, 23))}</div><h2>Appeals</h2><ul id="appeals">${APPEALS.join('')}</ul>`;

test('explain names the rival list, and its number or a selector reads the stored page again', async () => {
  const site = await serve(() => PLANNING);
  const output = join(scratchFolder(), 'rows.jsonl');
  const options = { url: site.url, output, delay: 0 };
  const { store } = await harvest(options);
  const { decisions } = await explainHarvest(store);
  expect(decisions.map(({ about }) => about)).toEqual(['route', 'form', 'list', 'pager', 'total', 'key', 'split']);
  const rival = decisions.find(({ about }) => about === 'list').rivals.find(({ what }) => what.includes('Heron'));
  const [requests, number] = [site.visits.length, Number(rival.option.replace('--list ', ''))];
  for (const [list, count] of [
    [number, 5],
    ['table', 23],
    ['#appeals li', 5],
    ['auto', 23],
    ['#appeals', 5],
  ]) {
    const { report } = await harvest({ ...options, list });
    expect([list, report.records, report.requests], String(list)).toEqual([list, count, 0]);
  }
  await expect(harvest({ ...options, list: 9 })).rejects.toThrow(/No stored page has the list/);
  await expect(harvest({ ...options, list: 'li[' })).rejects.toThrow(/is neither/);
  await harvest(options);
  expect(parseLines(readFileSync(output, 'utf8')).map((row) => Object.values(row).join())[0]).toContain('Heron');
  expect(site.visits.length).toBe(requests);

  const told = [];
  const fresh = {
    ...options,
    output: join(scratchFolder(), 'rows.jsonl'),
    list: number,
    onDecision: ({ about }) => told.push(about),
  };
  expect((await harvest(fresh)).report.records).toBe(5);
  expect(told).toEqual(expect.arrayContaining(['form', 'list', 'key', 'split']));
});

test('the manual’s way from a wrong table to a right one', async () => {
  const site = await serve(() => PLANNING);
  const [cwd, manual] = [scratchFolder(), readFileSync(new URL('../../docs/correcting.md', import.meta.url), 'utf8')];
  const tables = [];
  for (const [, line] of manual.matchAll(/^dredge (.+)$/gm)) {
    const args = line.replace('https://example.org/planning', site.url).split(' ');
    const { status, stdout } = await dredge(args[0] === 'harvest' ? [...args, '--delay', '0'] : args, { cwd });
    expect(status).toBe(0);
    tables.push(stdout || readFileSync(join(cwd, 'rows.csv'), 'utf8'));
  }
  expect(tables[0]).toContain('P-0003');
  expect(tables[1]).toMatch(/Not taken: .*Heron.*\(--list 2\)/);
  expect(tables.at(-1)).toMatch(/appeal,date,url\r?\nHeron Holdings against the council,2024-03-04,/);
});

test.each(['list?year={2020..2024}', '{2020..2024}/list'])(
  'a range in the address %s is every one of its lists',
  async (path) => {
    const site = await serve(({ url, params }) => {
      const [year, page] = [Number(/20\d\d/.exec(url.pathname + url.search)[0]), Number(params.get('page') ?? 1)];
      if (year === 2020 || year === 2022) return '<h1>Permits</h1><p>No permits found.</p>';
      const next =
        page === 1 ? `<a href="${url.pathname}?${params.has('year') ? `year=${year}&` : ''}page=2">Next</a>` : '';
      return `<h1>Permits</h1><p>13 results</p>${rowsOf(permits((year - 2020) * 20 + (page - 1) * 10, page === 1 ? 10 : 3))}${next}`;
    });
    const { report, store } = await harvest({
      url: site.url + path,
      output: join(scratchFolder(), 'rows.csv'),
      delay: 0,
    });
    expect([report.records, report.coverage.verdict]).toEqual([39, 'complete']);
    expect((await verifyHarvest(store)).proof).toBe('holds');
  },
);

test('the log has each request that the server saw, and the note says how they were sent', async () => {
  const site = await serveLicences(12, { robots: 'User-agent: *\nDisallow: /staff\n\nUser-agent: other\nDisallow: /' });
  const options = { ...site.options, details: true, contact: 'desk@example.org', note: join(site.folder, 'note.html') };
  await harvest({ ...options, maxRequests: 8 });
  const { report } = await harvest(options);
  const log = await all(readLog(site.store));
  expect(log.map(({ method, url }) => `${method} ${url}`)).toEqual(
    site.visits.map(({ method, url }) => `${method} ${url}`),
  );
  expect([log.at(-1).url.includes('/licence/'), report.endedAt >= log.at(-1).time]).toEqual([true, true]);
  const note = readFileSync(options.note, 'utf8');
  for (const text of [
    site.visits[0].headers['user-agent'],
    'desk@example.org',
    'forbids /staff to Dredge',
    'One request at a time',
  ])
    expect(note).toContain(text);
});
