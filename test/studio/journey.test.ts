import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { expect, onTestFinished, test } from 'vitest';
import { generateVessels } from '../../src/demo/vessels.ts';
import { harvest, startDemo } from '../../src/index.ts';
import { scratchFolder } from '../support/command.ts';
import { permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { downloadBy, expectAccessible, serveStudio, useStudio } from '../support/studio.ts';

const { openTab } = useStudio();

/** Runs `dredge studio` from a copy of just what the package ships. */
async function startInstalledStudio() {
  const installed = scratchFolder();
  const own = (name: string) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
  for (const name of ['dist', 'package.json']) cpSync(own(name), join(installed, name), { recursive: true });
  symlinkSync(own('node_modules'), join(installed, 'node_modules'), 'junction');
  const child = spawn(process.execPath, [join(installed, 'dist/cli.js'), 'studio', scratchFolder()]);
  onTestFinished(() => void child.kill('SIGKILL'));
  return { child, url: String(await once(child.stdout, 'data')).trim() };
}

test('goes from the demo’s address to a CSV of every record, and loads nothing from elsewhere', async () => {
  const demo = await startDemo();
  onTestFinished(() => demo.close());
  const studio = await startInstalledStudio();
  const { page, button, requests, errors } = await openTab(studio.url);
  await page.getByText('Nothing yet').waitFor();
  await expectAccessible(page);

  await page.getByLabel('Address of the search form').fill(demo.url);
  await page.keyboard.press('Enter');
  await page.getByLabel('Home port').waitFor();
  await expectAccessible(page, 'dark');
  await page.getByLabel('Seconds between requests').fill('0');
  await page.keyboard.press('Enter');

  await page.getByText('Records in all').waitFor();
  await page.getByRole('gridcell').first().waitFor();
  await expectAccessible(page);
  await button('Harvest it all').click();
  await page.getByRole('heading', { name: `Complete: all ${demo.records.toLocaleString('en')} records` }).waitFor();
  await page.locator('.tile.split').first().waitFor();
  const heading = await page.getByRole('columnheader', { name: 'status' }).boundingBox();
  const cell = await page.getByRole('gridcell', { name: 'Expired' }).first().boundingBox();
  expect(heading?.x).toBe(cell?.x);

  await button('Download').click();
  await expectAccessible(page, 'dark');
  const { name, text } = await downloadBy(page, () => button(/^CSV/).click());
  const rows = Papa.parse<string[]>(text, { skipEmptyLines: true }).data.slice(1);
  expect(name).not.toMatch('partial');
  expect(rows.map(([vessel, number]) => `${number} ${vessel}`).sort()).toEqual(
    generateVessels()
      .map((vessel) => `${vessel.number} ${vessel.name}`)
      .sort(),
  );
  expect(requests.filter((url) => !url.startsWith(studio.url))).toEqual([]);
  expect(errors).toEqual([]);

  studio.child.kill('SIGINT');
  expect(await once(studio.child, 'exit')).toEqual([0, null]);
  await page.getByText('The studio is not running').waitFor();
});

test('pins a field, fills live, outlasts its tab, and pauses, resumes and stops', async () => {
  // The site holds back its later pages, so that the harvest is caught in the middle whatever the machine's speed.
  let heldFrom = 5;
  const register = await serveRegister(588, {
    intercept: ({ params }) =>
      Number(params.get('page')) >= heldFrom && Number(params.get('page')) < 15 ? new Promise(() => {}) : undefined,
  });
  const studio = await serveStudio();
  const first = await openTab(studio.url);
  await first.page.getByLabel('Address of the search form').fill(register.url);
  await first.button('Read the form').click();
  await first.page.getByLabel('District').selectOption('East');
  await first.page.getByLabel('Seconds between requests').fill('0');
  await first.button('Fetch a sample').click();
  await first.button('Harvest it all').click();
  await first.page.getByRole('gridcell', { name: permit(157).permit }).waitFor();
  await expectAccessible(first.page);
  await first.page.close();

  const { page, button } = await openTab(studio.url);
  await page.getByRole('link', { name: /district=East.*Running/ }).click();
  await button('Pause').click();
  await page.getByRole('heading', { name: 'Paused' }).waitFor();
  heldFrom = 7;
  await button('Resume').click();
  await page.getByRole('gridcell', { name: permit(237).permit }).waitFor();
  await button('Stop').click();
  await page.getByRole('heading', { name: /^Incomplete/ }).waitFor();
  await button('Go on').click();
  await expectAccessible(page);
  heldFrom = Infinity;
  await button('Resume').click();
  await page.getByRole('heading', { name: 'Complete: all 147 records' }).waitFor();
  await page.getByText('This is only about').waitFor();
});

test('searches, sorts, renames and traces a row by keyboard, and shows the changes after a refresh', async () => {
  const register = await serveRegister(45);
  await harvest(register.options);
  const { page, button } = await openTab((await serveStudio(register.folder)).url);
  const firstCell = page.getByRole('gridcell').first();
  await page.getByRole('link', { name: /45 records/ }).press('Enter');

  await page.getByRole('searchbox').fill('dairy');
  await page.getByText('6 matching rows').waitFor();
  await button('permit').press('Enter');
  await button('permit').press('Enter');
  await expect.poll(() => firstCell.textContent(), { timeout: 60_000 }).toBe(permit(38).permit);

  await button('Columns').press('Enter');
  for (const key of ['Tab', 'Space', 'Tab', 'Tab', 'Tab']) await page.keyboard.press(key);
  await page.keyboard.type('Business\n');
  await button('Business').waitFor();
  expect(await firstCell.textContent()).toBe(permit(38).holder);

  for (const key of ['End', 'ArrowUp', 'Enter']) await page.getByRole('grid').press(key);
  const marked = page.frameLocator('iframe').locator('[data-record]');
  expect(await marked.textContent()).toBe(Object.values(permit(10)).join(''));
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  register.records.splice(0, 2, { ...permit(0), fee: '999' }, permit(77));
  await button('Refresh').click();
  await page.getByLabel('Seconds between requests').fill('0');
  await page.keyboard.press('Enter');
  await page.getByText('1 added, 1 changed, 1 removed').waitFor();
  await page.getByRole('searchbox').fill('');
  await button('Changes (3)').click();
  expect([await page.locator('del').textContent(), await page.locator('ins').textContent()]).toEqual(['20', '999']);
  await expectAccessible(page);
});

test('shows a gap in plain words and on the map', async () => {
  const register = await serveRegister(130, { cap: 20 });
  await harvest(register.options);
  const { page } = await openTab((await serveStudio(register.folder)).url);
  await page.getByRole('link', { name: /Incomplete/ }).click();
  await page.locator('.tile.gap').first().waitFor();
  await page.getByText(/What is missing: \d+ gap/).click();
  expect(await page.getByLabel('Gaps').textContent()).toMatch('district=');
  await expectAccessible(page, 'dark');
});

test('leaves terms of use to the user', async () => {
  const site = await serve(({ url, headers }) => {
    if (url.pathname === '/agree') return { status: 302, headers: { location: '/', 'set-cookie': 'agreed=yes' } };
    if (!headers.cookie) {
      return `<h1>Terms of use</h1><p>You must accept these terms before you search. The data is given as it is.</p>
        <form method="post" action="/agree"><button>I accept</button></form>`;
    }
    const rows = [1, 2, 3, 4, 5].map((index) => `<tr><td>${Object.values(permit(index)).join('<td>')}`);
    return `<p>5 results</p><table><tr><th>Permit<th>Holder<th>District<th>Fee${rows.join('')}</table>`;
  });
  const studio = await serveStudio();
  await studio.ended(await studio.start({ url: site.url }));
  const { page, button } = await openTab(studio.url);
  await page.getByRole('link', { name: /Needs consent/ }).click();
  await page.getByText('The data is given as it is').waitFor();
  expect(site.visits.filter(({ method }) => method === 'POST')).toEqual([]);
  await button(/^I accept them/).click();
  await page.getByRole('gridcell', { name: permit(5).permit }).waitFor();
});
