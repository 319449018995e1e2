import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test, vi } from 'vitest';
import { serveCouncil } from '../support/council.ts';
import { permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { serveStudio } from '../support/studio.ts';

// The server's side of recipes, links, erasing and merging, where they meet each other.

type Studio = Awaited<ReturnType<typeof serveStudio>>;

const bytesOf = async (answer: Promise<Response>) => new Uint8Array(await (await answer).arrayBuffer());

async function upload({ url }: Studio, files: Record<string, string | Uint8Array>) {
  const body = new FormData();
  for (const [name, content] of Object.entries(files)) body.append('file', new Blob([content]), name);
  return (await fetch(`${url}api/recipes`, { method: 'POST', body })).json();
}

test('a sample keeps its named pager, erased column and wish for details when it is approved', async () => {
  const [site, studio] = [await serveCouncil(26), await serveStudio()];
  const path = await studio.start({ url: site.url });
  const after = async (action: string, body: object) => {
    expect(await studio.call(`${path}/${action}`, body)).not.toHaveProperty('message');
    return (await studio.ended(path)).report;
  };
  await studio.ended(path);
  expect(await after('drop', { column: 'holder' })).toMatchObject({ stopped: { reason: 'approval' } });
  const plain = await after('reading', { next: 'Turn over' });
  const linked = await after('run', { delay: 0, details: true, documents: true });
  expect(linked.remaining.requests).toBe(plain.remaining.requests + 2 * 26);
  const report = await after('run', { delay: 0, approved: true });
  expect(report).toMatchObject({
    run: 1,
    records: 26,
    status: 0,
    columns: expect.arrayContaining(['street', 'files']),
  });
  expect(report.columns).not.toContain('holder');
  expect(site.visits.some(({ params }) => params.has('plain'))).toBe(true);

  const sheets = unzipSync(await bytesOf(studio.send(`${path}/download?format=xlsx&search=${permit(3).permit}`)));
  const text = Object.values(sheets)
    .map((part) => Buffer.from(part).toString())
    .join();
  expect(new Set(text.match(/Inspector \d+/g))).toEqual(new Set(['Inspector 4', 'Inspector 5', 'Inspector 6']));
});

test('a taught harvest’s recipe opens with its wrapper, and holds nothing of an erased column', async () => {
  const [site, studio] = [await serveRegister(8), await serveStudio()];
  const path = await studio.harvested({ url: site.url });
  const [page] = (await studio.call(`${path}/teaching`)).pages;
  const cells = [permit(0).permit, permit(0).holder, permit(0).district].map((text) => [{ text }]);
  await studio.call(`${path}/teaching/apply`, { columns: ['Number', 'Firm name', 'Area'], records: [{ page, cells }] });
  const { columns } = (await studio.call(path)).report;
  expect(await studio.call(`${path}/drop`, { column: columns[1] })).toEqual([]);
  expect(readFileSync(join(studio.folder, 'rows.dredge-studio.json'), 'utf8')).not.toMatch('Bakery');

  const saved = await bytesOf(studio.send(`${path}/recipe`));
  const { 'rows.yaml': alone = '', ...others } = unzipSync(saved);
  expect(Object.keys(others)).toEqual(['rows.wrapper.json']);
  expect((await upload(studio, { 'rows.yaml': alone })).message).toMatch('needs the file rows.wrapper.json.');
  const { id } = await upload(studio, { 'rows.recipe.zip': saved });
  const { file, name } = await studio.call(`recipes/${id}`, { delay: 0, approved: true });
  expect((await studio.ended(`harvests/${file}/${name}`)).report).toMatchObject({
    records: 8,
    columns: [columns[0], columns[2]],
  });
});

test('refuses what is no recipe, and keeps an archive’s files to themselves', async () => {
  const studio = await serveStudio();
  const recipe = 'url: http://127.0.0.1:9/search';
  const refusals: [Record<string, string | Uint8Array>, string][] = [
    [{ 'rows.csv': 'a,b' }, 'That is no recipe'],
    [{ 'a.yaml': recipe, 'b.yaml': recipe }, 'one recipe at a time'],
    [{ 'a.zip': 'not an archive' }, 'a.zip is damaged'],
    [
      { 'a.zip': zipSync(Object.fromEntries([...Array(30).keys()].map((at) => [`${at}.txt`, strToU8('')]))) },
      'too large',
    ],
    [{ 'a.yaml': `${recipe}\nwrapper: ../w.json` }, 'a.yaml, line 2'],
  ];
  for (const [files, message] of refusals) expect((await upload(studio, files)).message).toMatch(message);
  expect(await upload(studio, { 'a.zip': zipSync({ '../../up.yaml': strToU8(recipe) }) })).toMatchObject({
    file: 'up.yaml',
  });
  expect(readdirSync(studio.folder)).toEqual([]);
});

test('merges the columns that are shown, under their names and by their types, and marks a partial table', async () => {
  const [site, studio] = [await serveCouncil(14), await serveStudio()];
  const north = await studio.harvested({ url: site.url, set: { district: 'North' } }, 'north.dredge');
  const rest = await studio.harvested({ url: site.url, expect: 99 }, 'rest.dredge');
  await studio.call(`${north}/types`, { column: 'granted', type: 'date:DD/MM/YYYY' });
  await studio.call(`${north}/columns`, [
    { column: 'holder', title: 'holder', hidden: true },
    { column: 'permit', title: 'Number', hidden: false },
  ]);
  const harvests = [north, rest].map((path) => ({ file: path.split('/')[1], name: path.split('/')[2] }));
  const { report } = await studio.call('merge', { harvests });
  expect(report.mapping).toContainEqual(expect.objectContaining({ column: 'Number' }));
  const answer = await studio.send('merge/download', { harvests, format: 'json', map: [] });
  expect(decodeURIComponent(answer.headers.get('dredge-download') ?? '')).toMatch('combined.partial.json');
  const [, second] = await answer.json();
  expect(second).toMatchObject({
    source: expect.stringContaining('District: North'),
    granted: '2024-01-05',
    holder: null,
  });
});

/** Opens a harvest's saved recipe, and gives the view of the harvest that it makes. */
async function repeated(studio: Studio, path: string) {
  const { id } = await upload(studio, { 'rows.yaml': await bytesOf(studio.send(`${path}/recipe`)) });
  const { file, name } = await studio.call(`recipes/${id}`, { delay: 0, approved: true });
  return studio.ended(`harvests/${file}/${name}`);
}

test('another form’s harvest leaves out what was erased, whether or not it has such a column', async () => {
  const [site, studio] = [await serveCouncil(4), await serveStudio()];
  const path = await studio.harvested({ url: site.url, details: true, drop: ['born'] });
  await studio.call(`${path}/drop`, { column: 'holder' });
  const { file, name } = await studio.call(`${path}/reading`, { form: 1 });
  const other = `harvests/${file}/${name}`;
  await studio.ended(other);
  await studio.call(`${other}/run`, { delay: 0, approved: true });
  expect(await studio.ended(other)).toMatchObject({ failure: null, records: 5, erased: ['born', 'holder'] });
  expect(await (await studio.send(`${other}/download?format=csv`)).text()).not.toMatch(permit(90).holder);
});

test('a taught column is erased from the run before the teaching too, and stays out once that is undone', async () => {
  const [site, studio] = [await serveRegister(8), await serveStudio()];
  const path = await studio.harvested({ url: site.url });
  const refresh = () =>
    studio.call(`${path}/run`, { delay: 0, refresh: true, approved: true }).then(() => studio.ended(path));
  const csv = async (query = '') => (await studio.send(`${path}/download?format=csv${query}`)).text();
  await refresh();
  const [page] = (await studio.call(`${path}/teaching`)).pages;
  const cells = [permit(0).permit, permit(0).holder].map((text) => [{ text }]);
  await studio.call(`${path}/teaching/apply`, { columns: ['Number', 'Firm'], records: [{ page, cells }] });
  await studio.call(`${path}/drop`, { column: 'Firm' });
  expect(await csv('&run=1')).toMatch(/^\W*permit,district,fee\s/);
  await studio.call(`${path}/teaching/apply`, null);
  expect((await refresh()).report).toMatchObject({ run: 3, changes: { changed: 0 } });
  expect(await csv()).not.toMatch('Bakery');
  expect(await repeated(studio, path)).toMatchObject({
    failure: null,
    report: { columns: ['permit', 'district', 'fee'] },
  });
});

test('a recipe has the names and hidden columns of the table, and no choice for a column that has gone', async () => {
  const [site, studio] = [await serveRegister(8), await serveStudio()];
  const path = await studio.harvested({ url: site.url, rename: { holder: 'firm' }, type: { fee: 'text' } });
  const [page] = (await studio.call(`${path}/teaching`)).pages;
  const cells = [permit(0).permit, permit(0).district].map((text) => [{ text }]);
  await studio.call(`${path}/teaching/apply`, { columns: ['Number', 'Area'], records: [{ page, cells }] });
  await studio.call(`${path}/types`, { column: 'Area', type: 'text' });
  await studio.call(`${path}/teaching/apply`, null);
  await studio.call(`${path}/columns`, [
    { column: 'firm', title: 'Company', hidden: false },
    { column: 'district', title: 'district', hidden: true },
  ]);
  const { failure, report } = await repeated(studio, path);
  expect([failure, report.columns]).toEqual([null, ['permit', 'Company', 'fee']]);
});

test('a held refresh leaves the card with the table’s count, and is settled before anything is taught', async () => {
  const [site, studio] = [await serveRegister(20), await serveStudio()];
  const path = await studio.harvested({ url: site.url });
  site.records.splice(5);
  await studio.harvested({ url: site.url, refresh: true });
  expect((await studio.call('harvests')).harvests).toMatchObject([
    { records: 20, report: { held: expect.any(String) } },
  ]);
  expect((await studio.call(`${path}/teaching/apply`, null)).message).toMatch('accept or discard it first');
});

test('offers no menu, form or logo as a rival list or way on', async () => {
  const menu = ['about', 'news', 'help'].map((name) => `<li><a href="/${name}">The ${name} page</a>`).join('');
  const form = `<a href="/"><img alt="Logo"></a><nav><ul>${menu}</ul></nav><form action="/search">
    ${['Holder', 'Number', 'Street'].map((name) => `<p><label>${name} <input name="${name}"></label>`).join('')}<p><button>Search</button></form>`;
  const rows = [0, 1, 2, 3, 4].map((index) => `<tr><td>${Object.values(permit(index)).join('<td>')}`).join('');
  const site = await serve(({ url }) =>
    url.pathname === '/search'
      ? `${form}<p>5 results</p><table><tr><th>Permit<th>Holder<th>District<th>Fee${rows}</table><a href="/search?from=6">Onward</a>`
      : form,
  );
  const studio = await serveStudio();
  const { list, pager } = await studio.call(`${await studio.harvested({ url: `${site.url}find` })}/reading`);
  expect(list.options).toMatchObject([{ isTaken: true }]);
  expect(pager.options).toMatchObject([{ name: '“Onward”' }]);
});

test('a look through a site that is stopped midway asks no more, and says what it has not seen', async () => {
  const studio = await serveStudio();
  let stopping: Promise<unknown> | undefined;
  const site = await serve(({ url }) => {
    if (url.pathname === '/')
      return [...Array(9).keys()].map((at) => `<a href="/${'abcdefghi'[at]}">Register</a>`).join(' ');
    if (url.pathname.length === 2) stopping = studio.call('find/stop', {});
    else return { status: 404 };
  });
  await studio.call('find', { url: site.url, delay: 0 });
  await vi.waitUntil(() => stopping !== undefined, 30_000);
  await stopping;
  const look = await studio.call(`find?${new URLSearchParams({ url: site.url })}`);
  expect(look).toMatchObject({ isRunning: false, failure: null, result: { stopped: 'signal', pages: 1 } });
  expect(look.result.unvisited).toBeGreaterThanOrEqual(8);
  expect(site.visits.filter(({ url }) => url.pathname.length === 2)).toHaveLength(1);
});
