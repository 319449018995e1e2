import { expect, test } from 'vitest';
import { parseLines } from '../support/command.ts';
import { asLines, permit, serveRegister } from '../support/register.ts';
import { serve } from '../support/server.ts';
import { downloadBy, expectAccessible, useStudio } from '../support/studio.ts';

const { open, openTab } = useStudio();
const PAGE_SIZE = 6;

/** Harvests a listing whose pages are drawn by `draw`, and opens its table. */
async function openListing(count: number, draw: (permits: ReturnType<typeof permit>[]) => string) {
  const permits = Array.from({ length: count }, (_, index) => permit(index));
  const site = await serve(({ params }) => {
    const page = Number(params.get('page') ?? 1);
    const next = page * PAGE_SIZE < count ? `<a href="/?page=${page + 1}">Next</a>` : '';
    return `<h1>Permits</h1><p>${count} results</p>${draw(permits.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE))}${next}`;
  });
  const tab = await open();
  const path = await tab.studio.harvested({ url: site.url });
  await tab.show(path);
  return { ...tab, path, site, permits, frame: tab.page.frameLocator('iframe') };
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
  const { page, button, frame, site, permits, studio, path } = await openListing(17, (shown) => {
    const items = shown.map(
      ({ permit: number, holder, district, fee }) =>
        `<li><h3><a href="/permits/${number}">${holder}</a></h3><p>Pays <span>about ${fee} crowns</span></p><i>${district}</i> <b>${number}</b></li>`,
    );
    return `<ul>${items.join('')}</ul>`;
  });
  const wholeTable = async () => {
    await page.getByRole('heading', { name: 'Complete: all 17 records' }).waitFor();
    return parseLines(await (await studio.send(`${path}/download?format=jsonl`)).text());
  };
  const [first, second, ...others] = (await studio.call(path)).columns;
  await studio.call(`${path}/columns`, [{ ...first, title: 'Who' }, { ...second, hidden: true }, ...others]);
  const discovered = await wholeTable();
  expect(discovered[16]).toHaveProperty('Who');
  const visits = site.visits.length;
  const findings = page.getByRole('region', { name: 'What Dredge finds' });
  await page.getByRole('link', { name: 'Teach' }).click();

  await frame.locator('.teaching').getByText(permit(0).holder).click();
  await page.getByLabel('Name of column 1').fill('holder');
  // A double click takes the amount alone, and not the words around it.
  await frame.getByText('about 20 crowns').dblclick({ position: { x: 46, y: 8 } });
  await page.getByLabel('Name of column 3').fill('fee');
  expect(await page.getByLabel('Value of fee').inputValue()).toBe('20');
  await frame.getByText(permit(0).district).first().click();
  await page.getByLabel('Name of column 4').fill('permit');
  await page.reload();
  await findings.getByText('17 records on 3 pages').waitFor();
  await findings.getByRole('columnheader', { name: 'permit' }).waitFor();
  await expectAccessible(page);

  // The last click was on the wrong value. It is put right from the findings, with the keyboard.
  await findings.getByRole('button', { name: 'North' }).first().click();
  await frame.locator('body').press('ArrowDown');
  for (let step = 0; step < 6; step++) await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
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

  await page.getByRole('link', { name: 'Teach' }).click();
  await button('Undo the teaching').click();
  await button('Undo it').click();
  expect(await wholeTable()).toEqual(discovered);
  expect(site.visits.length).toBe(visits);
});

test('teaching columns that are not unique changes neither rows, verdict nor changes, and warns of empty cells', async () => {
  const register = await serveRegister(38, { cap: 20 });
  for (const [index, record] of register.records.entries())
    Object.assign(record, {
      filed: index === 2 ? '' : `${1 + (index % 28)} ${['March', 'May', 'July'][index % 3]} ${1990 + (index % 5)}`,
    });
  const { page, button, studio, show } = await open();
  await studio.harvested({ url: register.url });
  Object.assign(register.records[5] ?? {}, { fee: '999' });
  register.records.splice(6, 1);
  const path = await studio.harvested({ url: register.url, refresh: true });
  const expectAsItWas = async (column: string) => {
    await page.getByRole('columnheader', { name: column }).waitFor();
    expect(await page.locator('.summary').textContent()).toMatch(
      /^Complete: all 37 records.*0 added, 1 changed, 1 removed\.Records/,
    );
    expect(await page.getByRole('grid').textContent()).toMatch(/changed.*999.*removed.*South/);
  };
  const visits = register.visits.length;

  await show(path, 'teach');
  const frame = page.frameLocator('iframe');
  await frame.locator('.teaching td').getByText('North').first().click();
  const date = frame.getByText('1 March 1990');
  await date.evaluate((piece) =>
    piece.ownerDocument.getSelection()?.setBaseAndExtent(piece.firstChild!, 8, piece.firstChild!, 12),
  );
  await date.dispatchEvent('mouseup');
  await page.getByLabel('Name of column 2').fill('year');
  await page.getByText(/“year” is empty in \d of/).waitFor();
  await button('Apply to the whole harvest').click();
  await expectAsItWas('year');
  const download = await studio.send(`${path}/download?format=jsonl`);
  expect(download.headers.get('dredge-download')).not.toMatch('partial');
  expect(asLines(parseLines(await download.text()))).toEqual(
    asLines(register.records.map((record) => [record.district, Object.values(record).at(-1)?.slice(-4)])),
  );

  await show(path, 'teach');
  await button('Undo the teaching').click();
  await button('Undo it').click();
  await expectAsItWas('holder');
  expect(register.visits.length).toBe(visits);
});

test('searches, sorts, renames, widens and traces rows by keyboard, and shows a change in full', async () => {
  const register = await serveRegister(25);
  const story = 'Licensed to bake bread, cakes and pies on the quay, on weekdays and on market days, until ';
  const edits = [
    { holder: 'Tromsø O’Brien', fee: '1,003' },
    { holder: 'Łódź Dairy', fee: '991' },
    { fee: 'n/a' },
    { holder: `${story}noon` },
  ];
  for (const [index, edit] of edits.entries()) Object.assign(register.records[index] ?? {}, edit);
  const { page, button, studio, show } = await open();
  const path = await studio.harvested({ url: register.url });
  await show(path);
  const search = page.getByRole('searchbox');
  const expectFirstRow = (text: string) => page.locator('#row-0').getByText(text).waitFor();

  await button('fee').press('Enter');
  await button('fee').press('Enter');
  await expectFirstRow('1,003');
  await search.fill('dairy');
  await expectFirstRow('991');
  await page.reload();
  await page.getByText('4 matching rows').waitFor();
  await expectFirstRow('991');
  await button('Columns').press('Enter');
  await page.getByLabel('Show fee').press('Space');
  await page.getByLabel('Name of holder').fill('Business');
  await page.keyboard.press('Enter');
  await button('Business').waitFor();
  await search.fill('991');
  await page.getByText('No row holds “991”').waitFor();
  await search.fill("tromso o'brien");
  await page.getByText('1 matching row').waitFor();
  await search.fill('');
  // The hidden column no longer decides the order, in which the third row would be last.
  await page.locator('#row-2').getByText(permit(2).permit).waitFor();

  for (const key of ['End', 'ArrowUp', 'Enter']) await page.getByRole('grid').press(key);
  const marked = page.frameLocator('iframe').locator('[data-record]');
  const lastButOne = await page.locator('#row-23 [role=gridcell]').first().textContent();
  const record = register.records.find((each) => each.permit === lastButOne);
  expect(await marked.textContent()).toBe(Object.values(record ?? {}).join(''));
  await expectAccessible(page);
  await marked.click();
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  Object.assign(register.records[3] ?? {}, { holder: `${story}dusk` });
  register.records.push(permit(77));
  await studio.harvested({ url: register.url, refresh: true });
  await page.reload();
  await search.fill('noon');
  await page.getByText('1 matching row').waitFor();
  expect(await page.locator('del, ins').allTextContents()).toEqual(['…until noon', '…until dusk']);
  const widthOf = async () => (await button('Business').boundingBox())?.width ?? 0;
  const width = await widthOf();
  await button('Business').press('ArrowRight');
  await expect.poll(widthOf).toBeCloseTo(width + 60, -1);
  await page.locator('.resizer').nth(1).hover();
  await page.mouse.down();
  await page.mouse.move(400, 0);
  await page.mouse.up();
  expect(await widthOf()).toBeLessThan(width);
  await page.locator('ins').click();
  await page.getByRole('dialog').getByText(`${story}dusk`).waitFor();
  await expectAccessible(page, 'dark');
});
