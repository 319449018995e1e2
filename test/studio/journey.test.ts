import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, cpSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import Papa from 'papaparse';
import { expect, onTestFinished, test } from 'vitest';
import { listHarvests } from '../../src/index.ts';
import { scratchFolder } from '../support/command.ts';
import { asLines, permit, serveRegister } from '../support/register.ts';
import { downloadBy, expectAccessible, serveStudio, useStudio } from '../support/studio.ts';

const { open, openTab } = useStudio();
const NEVER = new Promise<void>(() => {});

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

test('goes from an address to a CSV of every record, as installed, and loads nothing from elsewhere', async () => {
  const register = await serveRegister(76, { cap: 30 });
  const studio = await startInstalledStudio();
  const { page, button, requests, errors } = await openTab(studio.url);
  await page.getByLabel('Address of the search form').fill(register.url);
  await page.keyboard.press('Enter');
  await page.getByLabel('District').waitFor();
  await page.getByLabel('Seconds between requests').fill('0');
  await page.keyboard.press('Enter');
  await button('Harvest it all').click();
  await page.getByRole('heading', { name: 'Complete: all 76 records' }).waitFor();
  await page.locator('.tile.split').waitFor();
  expect(await page.locator('.overview').textContent()).toMatch(/took 4 searches.*Done 4/);
  const heading = await page.getByRole('columnheader', { name: 'district' }).boundingBox();
  expect(await page.getByRole('gridcell', { name: 'North' }).first().boundingBox()).toMatchObject({ x: heading?.x });

  await button('Download').click();
  const { name, text } = await downloadBy(page, () => button(/^CSV/).click());
  expect(name).not.toMatch('partial');
  expect(asLines(Papa.parse<string[]>(text, { skipEmptyLines: true }).data.slice(1))).toEqual(
    asLines(register.records),
  );
  expect(requests.filter((url) => !url.startsWith(studio.url))).toEqual([]);
  expect(errors).toEqual([]);

  studio.child.kill('SIGINT');
  expect(await once(studio.child, 'exit')).toEqual([0, null]);
  await page.getByRole('link', { name: 'All harvests' }).click();
  await page.getByText('The studio is not running').waitFor();
});

test('keeps to the budget beside the estimate, fills live, pauses, stops, and notices another process', async () => {
  // The site holds back its later answers, so that the harvest is caught in the middle whatever the machine's speed.
  let answers = 4;
  const register = await serveRegister(75, {
    intercept: () => (answers-- > 0 ? undefined : NEVER),
  });
  const { page, button, studio, show } = await open();
  const path = await studio.start({ url: register.url });
  await studio.ended(path);
  const budget = page.getByLabel('Most requests in one go');
  // The same search is set up once more, with a budget.
  await page.goto(`${studio.url}#/setup?draft=${JSON.stringify({ url: register.url, manners: { delay: 0 } })}`);
  await budget.fill('1');
  await button('Fetch a sample').click();
  await page.getByText('Records in all').waitFor();
  expect(await budget.inputValue()).toBe('1');
  await page.getByLabel('Seconds between requests').fill('3600');
  await page.getByText(/≈ [\d.]+ (hours|days)/).waitFor();
  await expectAccessible(page);
  await page.getByLabel('Seconds between requests').fill('0');
  await button('Harvest it all').click();
  await page.getByText('A limit of 1 request brought no new record').waitFor();

  await button('Go on').click();
  await budget.fill('1e20');
  await button('Resume').click();
  await page.getByRole('alert').getByText('must be a whole number').waitFor();
  await button('Go on').click();
  await budget.fill('');
  await button('Resume').click();
  await page.getByRole('region', { name: 'Newest records' }).getByText(/^P-/).first().waitFor();
  await expectAccessible(page, 'dark');
  await page.getByRole('link', { name: 'All harvests' }).click();
  await page.getByRole('link', { name: /Running/ }).click();
  await button('Stop').click();
  await page.getByRole('heading', { name: /^Incomplete: about/ }).waitFor();
  await studio.call(`${path}/run`, { delay: 0 });
  await page.reload();
  await button('Pause').click();
  await button('Resume').click();
  await button('Pause').click();
  await page.getByRole('heading', { name: 'Paused' }).waitFor();

  answers = Infinity;
  const [, file] = path.split('/');
  await studio.harvested({ url: register.url }, file);
  await page.getByRole('link', { name: 'All harvests' }).click();
  await page.getByRole('link', { name: /75 records.*Complete/ }).waitFor();
  await show(path);
  await page.getByRole('heading', { name: 'Complete: all 75 records' }).waitFor();
  rmSync(join(studio.folder, file ?? ''));
  await page.getByRole('heading', { name: 'Complete: all 75 records' }).waitFor({ state: 'detached' });
  await page.getByText('There is no such harvest').waitFor();
});

test('a refresh that fails is tried again as a refresh, and one that is stopped or killed says what the table is', async () => {
  let trouble: (page: number) => Promise<void> | undefined = () => undefined;
  const register = await serveRegister(55, { intercept: ({ params }) => trouble(Number(params.get('page') ?? 1)) });
  const { page, button, studio, show } = await open();
  const summary = () => page.locator('.summary').textContent();
  const store = join(studio.folder, 'rows.dredge');
  /** What a kill would leave of the store, as a run reaches a page. */
  const killedAt = async (last: number, file: string, refresh = false) => {
    const stopping = new AbortController();
    trouble = (number) => {
      if (number < last) return undefined;
      for (const suffix of ['', '-wal']) copyFileSync(store + suffix, join(studio.folder, file + suffix));
      stopping.abort();
      return NEVER;
    };
    const path = await studio.harvested({ url: register.url, refresh, signal: stopping.signal });
    trouble = () => undefined;
    return path.replace('rows.dredge', file);
  };
  await studio.harvested({ url: register.url, maxRequests: 5 });
  await show(await killedAt(5, 'killed.dredge'));
  await page.getByRole('heading', { name: 'Incomplete: about 72.7% of the records' }).waitFor();
  expect(await page.getByLabel('Gaps').textContent()).toMatch(/15 records$/);
  await page.getByText('40 rows').waitFor();

  const path = await studio.harvested({ url: register.url });
  await show(await killedAt(3, 'killed-refresh.dredge', true));
  await page.getByText('The table and its verdict are from before it').waitFor();
  expect(await summary()).toMatch('Complete: all 55 records');
  await show(path);
  await page.getByRole('heading', { name: 'Refresh unfinished: 20 of 55 rows checked' }).waitFor();
  expect(await summary()).not.toMatch('%');
  await expectAccessible(page);

  await studio.harvested({ url: register.url });
  await page.reload();
  register.records.push(permit(77));
  register.setDown(true);
  await button('Refresh').click();
  await page.getByLabel('Seconds between requests').fill('0');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('The refresh failed').waitFor();
  register.setDown(false);
  await button('Try again').click();
  await page.getByText('1 added, 0 changed, 0 removed').waitFor();
});

test('tells harvests apart, shows a gap in the form’s words, renames, and deletes only when told twice', async () => {
  const [capped, single] = [await serveRegister(48, { cap: 10 }), await serveRegister(1)];
  const { page, button, studio } = await open();
  await studio.harvested({ url: capped.url });
  await studio.harvested({ url: single.url, expect: 1 });
  await studio.harvested({ url: single.url, expect: 1 }, 'copy.dredge');
  await studio.harvested({ url: single.url, expect: 1, form: 0 }, 'copy.dredge');
  await page.reload();
  const entries = page.getByRole('link', { name: /1 record/ });
  await entries.nth(2).waitFor();
  expect(new Set(await entries.allTextContents()).size).toBe(3);
  await expectAccessible(page, 'dark');

  await page.getByRole('link', { name: /Incomplete/ }).click();
  await page.locator('.tile.gap').first().waitFor();
  await page.getByText(/What is missing: \d+ gap/).click();
  await page.getByLabel('Gaps').getByText('District: North').waitFor();
  expect(await page.locator('main').textContent()).not.toMatch(/ --\w|command|district=/);
  await button('Rename or delete').click();
  await page.getByLabel('Name of this harvest').fill('Capped permits');
  await expectAccessible(page, 'dark');
  await page.keyboard.press('Enter');
  await page.getByRole('heading', { name: 'Capped permits' }).waitFor();

  const names = async () =>
    (await listHarvests(join(studio.folder, 'rows.dredge'))).map(({ definition }) => definition.url);
  const askToDelete = async () => {
    await button('Rename or delete').click();
    await button('Delete this harvest…').click();
  };
  await askToDelete();
  await button('Cancel').click();
  expect(await names()).toEqual([capped.url, single.url]);
  await askToDelete();
  await button('Delete it').click();
  await entries.filter({ hasText: 'rows.dredge' }).click();
  expect(await names()).toEqual([single.url]);
  await page.getByRole('heading', { name: 'Complete: the only record' }).waitFor();
  await askToDelete();
  await button('Delete it').click();
  await entries.first().waitFor();
  expect(readdirSync(studio.folder)).toEqual(['copy.dredge']);
});

test('after a restart, changing the search deletes the demo’s sample and shows its form again', async () => {
  const { page, button, studio } = await open();
  const before = await serveStudio(studio.folder);
  const path = await before.start({ ...(await before.call('demo', {})), set: { type: 'Yacht' } });
  expect((await before.ended(path)).report.stopped.reason).toBe('approval');
  await before.close();
  await page.goto(studio.linkTo(path));
  await button('Change the search').click();
  await page.getByLabel('Home port').waitFor();
  expect(readdirSync(studio.folder)).toEqual([]);
});
