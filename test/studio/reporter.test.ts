import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { listRuns } from '../../src/index.ts';
import { bornOf, serveCouncil } from '../support/council.ts';
import { permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { downloadBy, expectAccessible, useStudio } from '../support/studio.ts';

// What a reporter can do in the studio besides a plain harvest.

const { open } = useStudio();

const link = (page: Page, name: string | RegExp) => page.getByRole('link', { name, exact: true });
const heading = (page: Page, name: string | RegExp) => page.getByRole('heading', { name }).waitFor();
const cell = (page: Page, name: string) => page.getByRole('gridcell', { name, exact: true }).first().waitFor();
const rowsIn = (text: string) => Papa.parse<Record<string, string>>(text, { header: true, skipEmptyLines: true }).data;

async function download(page: Page, offer: RegExp) {
  await page.getByRole('button', { name: 'Download', exact: true }).click();
  return downloadBy(page, () => page.getByRole('button', { name: offer }).click());
}

test('finds the databases behind a home page, and sets one up', async () => {
  const site = await serveCouncil(8);
  const { page, button } = await open();
  await page.getByLabel(/^Address/).fill(site.home);
  await page.keyboard.press('Enter');
  await page.getByLabel('What are you looking for?').fill('permits');
  await page.getByText('How to visit').click();
  await page.getByLabel('Seconds between requests').fill('0');
  await button('Look for databases').click();
  await page.getByText('No link is left to follow').waitFor();
  await expectAccessible(page);
  expect(await link(page, /^Get the file/).getAttribute('href')).toBe(`${site.home}fees.csv`);
  expect(await page.getByRole('listitem').first().textContent()).toMatch(
    /Register of permits.*8 records.*Holder, District/,
  );
  await link(page, /^Choose/)
    .first()
    .click();
  await page.getByLabel('District').waitFor();
  expect(await page.getByLabel('Seconds between requests').inputValue()).toBe('0');
});

test('marks the list, pager and form beside the sample, and takes others', async () => {
  const site = await serveCouncil(400);
  const { page, button, studio, show } = await open();
  const path = await studio.start({ url: site.url });
  await studio.ended(path);
  await show(path);
  const marked = (mark: string, text: string) =>
    page.frameLocator('iframe').locator(`[data-${mark}]`, { hasText: text }).waitFor();
  await marked('taken', permit(0).permit);
  expect(await button(/^Take this.*(?:Permit|P-0003)$/).count()).toBe(0);
  await button(/^Take this.*Heron/).focus();
  await marked('offered', 'Otter and Sons');
  await expectAccessible(page);
  const asked = site.visits.length;
  await page.keyboard.press('Enter');
  await page
    .getByRole('gridcell', { name: /^Otter and Sons/ })
    .first()
    .waitFor();
  await marked('taken', 'Otter and Sons');
  expect(site.visits).toHaveLength(asked);
  await button('Let Dredge choose').click();
  await cell(page, permit(0).permit);

  await button('Next page').click();
  await marked('taken', 'Next');
  await expectAccessible(page, 'dark');
  await button(/^Take this.*Turn over/).click();
  await page.getByRole('heading', { name: /^A sample of/ }).waitFor();
  await expect.poll(async () => (await studio.ended(path)).notices.join()).toMatch('another way');
  await marked('taken', 'Turn over');
  expect((await studio.call(path)).report).toMatchObject({ run: 1, changes: null });

  await link(page, 'Form and list').click();
  await page.getByRole('grid').waitFor({ state: 'detached' });
  await button('Form').click();
  await marked('taken', 'District');
  await expectAccessible(page);
  await button(/^Take this.*Year/).click();
  await cell(page, permit(90).permit);
  expect((await studio.call('harvests')).harvests).toMatchObject([{ definition: { form: 1 } }]);
});

test('adds detail pages and documents, types a column and erases one', async () => {
  const site = await serveCouncil(8);
  const { page, button, studio, show } = await open();
  await show(await studio.start({ url: site.url, approved: true }));
  await heading(page, /^Complete/);
  await button('Details and documents').click();
  await page.getByLabel('Read each record’s own page').check();
  await page.getByLabel('Download the documents').check();
  await page.getByText('about 16 more requests').waitFor();
  await expectAccessible(page);
  await button('Fetch them').click();
  await button('inspections').click();
  await cell(page, 'Inspector 3');
  const inspections = await download(page, /^CSV/);
  expect(inspections.name).toMatch(/\.inspections\.csv$/);
  expect(rowsIn(inspections.text)).toHaveLength(24);

  await link(page, 'Types and personal data').click();
  const asked = site.visits.length;
  await page.getByText(/^It stays text, because/).waitFor();
  await page.getByLabel('Type of granted').selectOption('Date, month first');
  await button('Erase born').click();
  await expectAccessible(page, 'dark');
  await button('Erase the column').click();
  await page.getByText('Erased, and never stored again: born').waitFor();
  await expectAccessible(page);

  await link(page, 'Table').click();
  await heading(page, /^Complete/);
  await button('Records').click();
  const records = await download(page, /^CSV/);
  expect(rowsIn(records.text)[1]).toMatchObject({
    granted: '2024-02-02',
    street: '5 Quay Lane',
    _id: rowsIn(inspections.text)[3]?._id,
  });
  expect(rowsIn(records.text)[4]?.granted).toBe('2024-05-01');
  expect(records.text).not.toMatch(bornOf(1));
  expect(site.visits).toHaveLength(asked);
  const [{ file, name }] = (await studio.call('harvests')).harvests;
  const zipped = await studio.send(`harvests/${file}/${name}/download?format=documents.zip`);
  const documents = readdirSync(join(studio.folder, `${name}-documents`));
  expect(documents).toHaveLength(8);
  expect(Object.keys(unzipSync(new Uint8Array(await zipped.arrayBuffer()))).sort()).toEqual(documents.sort());
});

test('saves a recipe, refuses a bold one, and runs an opened one in a store of its own', async () => {
  const site = await serveRegister(8);
  const { page, button, studio, show } = await open();
  await show(await studio.harvested({ url: site.url, rename: { holder: '<b>firm</b>' }, drop: ['fee'] }));
  const saved = await download(page, /^Recipe/);
  const before = readFileSync(join(studio.folder, 'rows.dredge'));
  const openRecipe = (text: string) =>
    page
      .locator('input[type=file]')
      .setInputFiles({ name: 'permits.yaml', mimeType: 'text/yaml', buffer: Buffer.from(text) });
  await link(page, 'All harvests').click();
  await openRecipe(`url: ${site.url}\naccept-terms: true`);
  await page.getByText('permits.yaml, line 2: a recipe cannot set "accept-terms".', { exact: true }).waitFor();
  await expectAccessible(page);

  const asked = site.visits.length;
  await openRecipe(`${saved.text}\noutput: stray.csv`);
  await page.getByText('holder to <b>firm</b>').waitFor();
  await expectAccessible(page, 'dark');
  expect(site.visits).toHaveLength(asked);
  await page.getByLabel('Seconds between requests').fill('0');
  await button('Fetch a sample').click();
  await button('<b>firm</b>').waitFor();
  expect(await button('fee').count()).toBe(0);
  expect(readdirSync(studio.folder).filter((file) => !/\.dredge/.test(file))).toEqual([]);
  expect(readFileSync(join(studio.folder, 'rows.dredge')).equals(before)).toBe(true);
});

test('adds up the proof, lists the runs, and discards or accepts a held refresh', async () => {
  const site = await serveRegister(30, { cap: 10 });
  const { page, button, studio, show } = await open();
  const path = await studio.harvested({ url: site.url });
  const refresh = async () => {
    await studio.call(`${path}/run`, { refresh: true, approved: true, delay: 0 });
    await studio.ended(path);
  };
  await show(path);
  await link(page, 'Proof').click();
  await heading(page, 'The proof holds');
  const added = await page.locator('.sums tbody td:nth-child(5)').allTextContents();
  expect(added.length).toBeGreaterThan(3);
  expect(added.reduce((sum, text) => sum + Number(text.slice(1)), 0)).toBe(30);
  await page.getByRole('row', { name: 'District: North 8 1 8 + 8' }).waitFor();
  await page.getByRole('row', { name: 'Rows in the table 30' }).waitFor();
  await expectAccessible(page);

  site.records.splice(8);
  await link(page, 'All harvests').click();
  await refresh();
  await show(path);
  await button('Held changes (22)').waitFor();
  await heading(page, 'Held back: the table keeps its 30 records');
  await page.getByText('22 rows', { exact: true }).waitFor();
  await expectAccessible(page, 'dark');
  await button('Discard the refresh…').click();
  await button('Discard it').click();
  await heading(page, 'Complete: all 30 records');
  expect(await listRuns(join(studio.folder, 'rows.dredge'))).toHaveLength(1);

  await link(page, 'All harvests').click();
  await refresh();
  await link(page, /Held back/).click();
  await button('Accept the changes').click();
  await heading(page, 'Complete: all 8 records');
  await link(page, 'History').click();
  await page.getByRole('row', { name: /^Run 2.*Complete 8 0 0 22/ }).waitFor();
  await button('Run 1').click();
  await page.getByText('30 rows', { exact: true }).waitFor();
  await expectAccessible(page);
  const first = await download(page, /^CSV/);
  expect([first.name, rowsIn(first.text).length]).toEqual(['rows.run-1.csv', 30]);
});

test('combines harvests into one table, with a match corrected', async () => {
  const rows = [20, 21, 22, 23, 24].map((index) => {
    const { permit: number, holder, district, fee } = permit(index);
    return `<tr><td>${number}<td>${district}<td>${holder}<td>${fee}`;
  });
  const [kent, ulm] = [
    await serveRegister(8),
    await serve(
      () => `<p>5 results</p><table><tr><th>Aktenzeichen<th>Bezirk<th>Inhaber<th>Punkte${rows.join('')}</table>`,
    ),
  ];
  const { page, button, studio } = await open();
  for (const [title, { url }] of Object.entries({ Kent: kent, Ulm: ulm }))
    await studio.call(`${await studio.harvested({ url }, `${title}.dredge`)}/title`, { title });
  await page.goto(`${studio.url}#/pick`);
  await link(page, 'All harvests').click();
  await link(page, /^Combine harvests/).click();
  for (const name of [/^Ulm/, /^Kent/]) await page.getByRole('checkbox', { name }).check();
  await page.getByText('2 harvests chosen.').waitFor();
  expect(page.url()).toMatch(/Kent\.dredge/);
  await expectAccessible(page, 'dark');
  await button('Match the columns').click();
  await page.getByText('13 rows').waitFor();
  await expectAccessible(page);
  const names = page.getByLabel(/^Name of column/);
  await page.getByLabel('Column of Ulm for fee').selectOption('punkte');
  await page.getByLabel(/^Column of Kent for (?:bezirk|district)/).selectOption('None');
  await names.first().fill('source');
  await page.getByText('says which harvest a row is from. Choose another name').waitFor();
  await names.first().fill('Reference');
  const { name, text } = await download(page, /^CSV/);
  const merged = rowsIn(text);
  expect([name, merged.length]).toEqual(['combined.csv', 13]);
  const [ofKent, ofUlm] = ['Kent', 'Ulm'].map((title) => merged.find(({ source }) => source === title) ?? {});
  expect([ofKent?.Reference, ofUlm?.Reference]).toEqual([permit(0).permit, permit(20).permit]);
  const columnOf = (row: object | undefined, value: string) =>
    Object.entries(row ?? {}).find(([, held]) => held === value)?.[0];
  expect(columnOf(ofUlm, permit(20).holder)).toBe(columnOf(ofKent, permit(0).holder));
  expect([ofKent?.fee, ofUlm?.fee]).toEqual([permit(0).fee, permit(20).fee]);
  expect(columnOf(ofUlm, 'North')).not.toBe(columnOf(ofKent, 'North'));
});
