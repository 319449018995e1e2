import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { exportHarvest, harvest, harvestSites } from '../../src/index.ts';
import { scratchFolder, startDredge } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';

test('a mistyped option of the library is refused before any request', async () => {
  const site = await serveRegister(5);
  await expect(harvest({ ...site.options, maxRequest: 5 })).rejects.toThrow('no option "maxRequest"');
  await expect(harvestSites([site.url], { dealy: 5 })).rejects.toThrow('no option "dealy"');
  expect(site.visits).toEqual([]);
});

test('a SQLite table has the methods note, and replaces no database with other tables', async () => {
  const site = await serveRegister(5);
  const output = join(site.folder, 'rows.db');
  await harvest({ ...site.options, output });
  await exportHarvest(site.store, { output });
  const database = new DatabaseSync(output);
  expect(database.prepare("SELECT text FROM records_notes WHERE label = 'Source'").get().text).toBe(site.url);
  database.exec('CREATE TABLE interviews (text)');
  database.close();

  const before = readFileSync(output);
  await expect(exportHarvest(site.store, { output })).rejects.toThrow('"interviews"');
  expect(readFileSync(output)).toEqual(before);
});

test('a forgotten setting is pointed out, and a forgotten -o does not make a list of the table', async () => {
  const site = await serveRegister(8);
  await harvest({ ...site.options, set: { district: 'North' } });
  const notices = [];
  await harvest({ ...site.options, refresh: true, onNotice: (notice) => notices.push(notice) });
  expect(notices.join()).toMatch(/new harvest.*with district=North/);
  await expect(exportHarvest(site.store, {})).rejects.toThrow('with district=North');
  await expect(harvestSites([site.url, site.options.output])).rejects.toThrow('put -o before');
});

test('a reader that has seen enough leaves the verdict and the status as they are', async () => {
  const site = await serveRegister(60);
  const address = site.url.replace('http://', '');
  const { child, ended } = startDredge(['harvest', address, '--delay', '0', '--max-requests', '4'], {
    cwd: site.folder,
  });
  let said = '';
  child.stderr.on('data', (piece) => (said += piece));
  child.stdout.destroy();
  ended.catch(() => {});
  expect(await new Promise((resolve) => child.on('close', resolve))).toBe(4);
  expect(said).toContain('Incomplete: ');
});

async function askWith(input: string, queries: string) {
  const form = `<form action="/search"><label>Date filed ${input}</label> <label>Court <select name="court"><option>North<option>South</select></label><button>Search</button></form>`;
  const site = await serve(({ url }) => (url.pathname === '/' ? form : `${form}<p>No results found.</p>`));
  const folder = scratchFolder();
  writeFileSync(join(folder, 'q.csv'), queries);
  await harvest({ url: site.url, store: join(folder, 'rows.dredge'), queries: join(folder, 'q.csv'), delay: 0 });
  return [...new Set(site.visits.flatMap(({ params }) => params.get('filed') || []))];
}

test('dates in a table of queries are sent as the form wants them', async () => {
  const [picker, box] = ['<input name="filed" type="date">', '<input name="filed" placeholder="mm/dd/yyyy">'];
  expect(await askWith(picker, 'filed\n05/01/2024\n25/11/2024')).toEqual(['2024-01-05', '2024-11-25']);
  expect(await askWith(box, 'filed\n2024-01-05')).toEqual(['01/05/2024']);
  await expect(askWith(picker, 'filed\n05/01/2024')).rejects.toThrow('in just one way');
  await expect(askWith(box, 'court\nNorth\nSuoth')).rejects.toThrow('query 2: "Suoth" is no option');
});
