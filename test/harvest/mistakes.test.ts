import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from '@photostructure/sqlite';
import { expect, test } from 'vitest';
import { exportHarvest, harvest, harvestSites } from '../../src/index.ts';
import { startDredge } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';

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
