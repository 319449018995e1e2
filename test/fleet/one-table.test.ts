import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest, harvestRows, harvestSites, readTable } from '../../src/index.ts';
import { dredge, scratchFolder } from '../support/command.ts';
import { serve } from '../support/server.ts';

const PEOPLE = ['Ada Holt', 'Bruno Holt', 'Ada Kerr', 'Dai Lund', 'Elif Imai', 'Finn Holt'];
const KENT = { label: 'Licence holder', head: ['Licence No.', 'Holder', 'Granted', 'Area'], date: '1#/03/2024' };
const ULM = { label: 'Name', head: ['Aktenzeichen', 'Inhaber', 'Erteilt am', 'Gebiet'], date: '1#.04.2023' };

function serveCounty({ label, head, date }: typeof KENT) {
  const form = `<form action=/s><label>${label} <input name=f1></label><label>Case number <input name=f2></label>
    <label>Area <select name=area><option value="">All<option>North<option>South</select></label><button>Search</button></form>`;
  const records = PEOPLE.map((name, at) => [
    `L-10${at}`,
    name,
    date.replace('#', `${at + 3}`),
    at % 2 ? 'South' : 'North',
  ]);
  return serve(({ url, params }) => {
    if (url.pathname === '/') return form;
    if (params.get('f1') === 'Refused') return `${form}<p class=error>Please enter at least 9 characters.</p>`;
    const holds = (text: string, name: string) => text.includes(params.get(name) ?? '');
    const found = records.filter(([key, name, , area]) => holds(key, 'f2') && holds(name, 'f1') && holds(area, 'area'));
    if (found.length === 0) return `${form}<p>No results found.</p>`;
    const rows = found.map((cells) => `<tr><td>${cells.join('<td>')}`).join('');
    return `${form}<p>${found.length} results</p><table><tr><th>${head.join('<th>')}${rows}</table>`;
  });
}

const rowsIn = async (path: string) => (await readTable(path)).rows.map(({ values }) => values);

test('a list gives one table, with its names, settings, recipes and own columns, and names the site that failed', async () => {
  const [kent, ulm, bad] = [await serveCounty(KENT), await serveCounty(ULM), await serve(() => '<p>Welcome</p>')];
  const folder = scratchFolder();
  const at = (name: string) => join(folder, name);
  writeFileSync(at('ulm.yaml'), `url: ${ulm.url}\nset: { area: South }\n`);
  const list = `Name;URL;Set;Recipe;code;area\nKent/East;${kent.url};area=North;;007;1,5\nUlm;;;ulm.yaml;012;\nBad;${bad.url};;;;\n`;
  writeFileSync(at('sites.csv'), list);
  const options = { output: at('all.csv'), report: at('report.json'), delay: 0, allowPrivate: true };
  const { status, merged } = await harvestSites([at('sites.csv')], options);

  expect(status).toBe(1);
  const rows = await rowsIn(at('all.csv'));
  expect(rows.map((row) => [row.source, row.licence_no, row.granted, row.code, row.area])).toEqual([
    ...[0, 2, 4].map((index) => ['Kent/East', `L-10${index}`, `2024-03-1${index + 3}`, '007', '1,5']),
    ...[1, 3, 5].map((index) => ['Ulm', `L-10${index}`, `2023-04-1${index + 3}`, '012', null]),
  ]);
  expect(JSON.parse(readFileSync(at('report.json'), 'utf8'))).toEqual(merged?.report);
  expect(merged?.report).toMatchObject({
    verdict: 'incomplete',
    sources: [{}, {}, { name: 'Bad', verdict: 'failed' }],
  });
  expect(merged?.report.sources[2]?.message).toContain('no search form');

  const before = kent.visits.length;
  writeFileSync(at('sites.csv'), list.replace('007', '008'));
  await harvestSites([at('sites.csv')], { ...options, output: at('each/'), store: at('all.dredge') });
  expect((await rowsIn(at('each/Kent-East.csv')))[0]).toMatchObject({ code: '008', area: 'North', site_area: '1,5' });
  expect(kent.visits.length).toBe(before);
  await expect(harvestSites([at('sites.csv')], { output: at('sites.csv') })).rejects.toThrow('two purposes');
});

test('one table of queries is put to every site, and a site that it does not fit is named', async () => {
  const other = await serve(() => '<form><label>Parcel <input name=p></label><button>Search</button></form>');
  const [kent, ulm, cwd] = [await serveCounty(KENT), await serveCounty(ULM), scratchFolder()];
  writeFileSync(join(cwd, 'sites.csv'), `name,url\nKent,${kent.url}\nUlm,${ulm.url}\nLand,${other.url}\n`);
  writeFileSync(join(cwd, 'names.csv'), 'ref,name\nA-1,Holt\nA-2,Ada\nA-3,Nobody\nA-4,\n');
  const command = 'harvest sites.csv --queries names.csv -o all.csv --report r.json --delay 0'.split(' ');
  const { stderr } = await dredge(command, { cwd });

  expect(stderr).toMatch(/Kent: .*"name" is sent in the field "Licence holder"[^]*carried into the rows.*"ref"/);
  expect(stderr).toMatch(/Land: Failed.*no column fits/);
  const rows = await rowsIn(join(cwd, 'all.csv'));
  for (const source of ['Kent', 'Ulm']) {
    const found = rows.filter((row) => row.source === source).map((row) => [row.licence_no, row.ref]);
    expect(Object.fromEntries(found)).toEqual({
      'L-100': ['A-1', 'A-2'],
      'L-101': 'A-1',
      'L-102': 'A-2',
      'L-105': 'A-1',
    });
  }
  expect(JSON.parse(readFileSync(join(cwd, 'r.json'), 'utf8')).sources[1]).toMatchObject({
    verdict: 'incomplete',
    queries: { count: 4, matched: 2, noMatch: [{ ref: 'A-3', name: 'Nobody' }], notAsked: [{ query: { ref: 'A-4' } }] },
  });

  const output = join(cwd, 'none.csv');
  expect((await harvestSites([other.url], { output, queries: [{ name: 'Holt' }], delay: 0 })).status).toBe(2);
  expect(existsSync(output)).toBe(false);
});

test('a query that the site refuses is not one without a match, and a row names every query that found it', async () => {
  const { url } = await serveCounty(ULM);
  const options = { url, delay: 0, store: join(scratchFolder(), 'a.dredge') };
  const { report } = await harvest({ ...options, queries: ['Holt', 'Refused', 'Nobody'].map((name) => ({ name })) });
  expect(report.queries).toMatchObject({ noMatch: [{ name: 'Nobody' }], notAsked: [{ query: { name: 'Refused' } }] });
  const found = [];
  for await (const row of harvestRows({ url, delay: 0, meta: true, queries: [{ name: 'Holt' }, { name: 'Ada' }] }))
    found.push(row._query);
  expect(found).toContainEqual(['f1=Holt', 'f1=Ada']);
});
