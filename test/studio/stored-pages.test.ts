import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { permit } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { downloadBy, expectAccessible, serveStudio, useStudio } from '../support/studio.ts';

const { openTab } = useStudio();
const PAGE_SIZE = 6;

/** Harvests a listing whose pages are drawn by `draw`, and opens its table. */
async function openListing(count: number, draw: (permits: ReturnType<typeof permit>[]) => string) {
  const permits = Array.from({ length: count }, (_, index) => permit(index));
  const site = await serve(({ params }) => {
    const page = Number(params.get('page') ?? 1);
    const next = page * PAGE_SIZE < count ? `<a href="/?page=${page + 1}">Next</a>` : '';
    return `<h1>Permits</h1><p>${count} results</p>${draw(permits.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}${next}`;
  });
  const folder = scratchFolder();
  await harvest({ url: site.url, store: join(folder, 'permits.dredge'), delay: 0 });
  const tab = await openTab((await serveStudio(folder)).url);
  await tab.page.getByRole('link', { name: /records/ }).click();
  return { ...tab, site, permits, frame: tab.page.frameLocator('iframe') };
}

test('a stored page runs nothing and loads nothing, and its text stays text', async () => {
  const elsewhere = await serve(() => '');
  const to = elsewhere.url;
  const { page, frame, requests, site } = await openListing(6, (permits) => {
    const rows = permits.map(
      ({ permit: number, holder }) => `<tr onclick="top.ran = 'handler'"><td><a href="${to}link">${number}</a></td>
        <td>${holder} &lt;img src=${to}text&gt;</td><td><img src="${to}image" onerror="top.ran = 'error'"></td></tr>`,
    );
    return `<script>top.ran = 'script'</script><script src="${to}script"></script><link rel="stylesheet" href="${to}sheet">
      <style>@import "${to}import"; body { background: url(${to}background) }</style><iframe src="${to}frame"></iframe>
      <table><tr><th>Permit<th>Holder<th></tr>${rows.join('')}</table>`;
  });
  const visits = site.visits.length;
  await page.getByRole('gridcell', { name: `${permit(2).holder} <img src=${to}text>` }).click();
  await frame.locator('[data-record]').waitFor();
  await frame.getByText(permit(2).permit).click();
  // The page is as harmless in a tab of its own, outside the app's frame.
  const { page: alone } = await openTab(requests.findLast((url) => url.endsWith('/view')) ?? '');
  await alone.getByText(permit(2).permit).click();

  expect([await page.evaluate('globalThis.ran'), await alone.evaluate('globalThis.ran')]).toEqual([
    undefined,
    undefined,
  ]);
  expect(await frame.locator('[data-record]').count()).toBe(1);
  expect(requests.filter((url) => url.startsWith(to))).toEqual([]);
  expect([elsewhere.visits.length, site.visits.length]).toEqual([0, visits]);
});

test('a wrapper is taught by clicks, corrected, applied with no request, saved and undone', async () => {
  const { page, button, frame, site, permits, errors } = await openListing(18, (shown) => {
    const items = shown.map(
      ({ permit: number, holder, district, fee }) =>
        `<li><h3><a href="/permits/${number}">${holder}</a></h3><p>Pays ${fee} crowns a year</p><i>${district}</i> <b>${number}</b></li>`,
    );
    return `<ul>${items.join('')}</ul>`;
  });
  // The grid draws only the rows in view, so the whole table is taken from a download.
  const wholeTable = async () => {
    await button('Download').click();
    return parseLines((await downloadBy(page, () => button(/^JSON Lines/).click())).text);
  };
  const discovered = await wholeTable();
  expect(discovered).toHaveLength(18);
  const visits = site.visits.length;
  const findings = page.getByRole('region', { name: 'What Dredge finds' });
  await page.getByRole('link', { name: 'Teach' }).click();

  await frame.locator('.teaching').getByText(permit(0).holder).click();
  await page.getByLabel('Name of column 1').fill('holder');
  // Only the amount is selected, not the sentence around it.
  const sentence = frame.getByText('Pays 20 crowns');
  await sentence.evaluate((piece) =>
    piece.ownerDocument.getSelection()?.setBaseAndExtent(piece.firstChild!, 5, piece.firstChild!, 7),
  );
  await sentence.dispatchEvent('mouseup');
  await page.getByLabel('Name of column 3').fill('fee');
  await frame.getByText(permit(0).district).first().click();
  await page.getByLabel('Name of column 4').fill('permit');
  await findings.getByText('18 records on 3 pages').waitFor();
  await findings.getByRole('columnheader', { name: 'permit' }).waitFor();
  await expectAccessible(page);

  // The last click was on the wrong value. It is put right from the findings, with the keyboard.
  await findings.getByRole('button', { name: 'North' }).first().click();
  for (let step = 0; step < 6; step++) await frame.locator('body').press('ArrowDown');
  await frame.locator('body').press('Enter');
  await findings.getByRole('button', { name: permit(13).permit, exact: true }).waitFor();

  const wrapper = await downloadBy(page, () => button('Save the wrapper').click());
  expect(JSON.parse(wrapper.text).columns).toEqual(['holder', 'url', 'fee', 'permit']);
  await button('Apply to the whole harvest').click();
  expect(await wholeTable()).toEqual(
    permits.map(({ permit: number, holder, fee }) => ({
      holder,
      url: `${site.url}permits/${number}`,
      fee,
      permit: number,
    })),
  );
  await page.getByRole('heading', { name: 'Complete: all 18 records' }).waitFor();

  await page.getByRole('link', { name: 'Teach' }).click();
  await button('Undo the teaching').click();
  expect(await wholeTable()).toEqual(discovered);
  expect(site.visits.length).toBe(visits);
  expect(errors).toEqual([]);
});
