import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { serveCouncil } from '../support/council.ts';
import { permit, serveRegister } from '../support/register.ts';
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
