/**
 * Measures the studio on a large table: the server's CPU time to open, sort and search it, and the browser's for each
 * frame of scrolling. Run it from the project's root, after `npm run build`: node build/bench/studio.js [ROWS]
 */
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type Page } from 'playwright-core';
import { serveOnLoopback } from '../src/demo/loopback.ts';
import { findChromium } from '../src/sources/browser/chromium.ts';

const ROWS = Number(process.argv[2] ?? 100_000);
const PAGE_SIZE = 250;
const FRAMES = 300;
/** A fast flick of a wheel. */
const PIXELS_A_FRAME = 150;
const TOWNS = ['Ashby', 'Brill', 'Corve', 'Denholm', 'Eyam', 'Frome', 'Gower'];

function listing(request: Request): Response {
  const page = Number(new URL(request.url).searchParams.get('page') ?? 1);
  const rows: string[] = [];
  for (let index = (page - 1) * PAGE_SIZE; index < Math.min(ROWS, page * PAGE_SIZE); index++) {
    const holder = `Holder ${((index * 7919) % ROWS).toString(36)}`;
    rows.push(
      `<tr><td><a href="/permits/${index}">P-${index}</a><td>${holder}<td>${TOWNS[index % TOWNS.length]}<td>$${(index * 37) % 900}`,
    );
  }
  const next = page * PAGE_SIZE < ROWS ? `<a href="/?page=${page + 1}">Next</a>` : '';
  const table = `<table><tr><th>Permit<th>Holder<th>Town<th>Fee${rows.join('')}</table>`;
  return new Response(`<p>${ROWS} results</p>${table}${next}`, { headers: { 'content-type': 'text/html' } });
}

async function timeServer(page: Page, label: string, action: () => Promise<void>): Promise<void> {
  const before = process.cpuUsage();
  await Promise.all([page.waitForResponse(/\/rows\?/), action()]);
  const { user, system } = process.cpuUsage(before);
  console.log(`${label}: ${Math.round((user + system) / 1000)} ms of the server's CPU`);
}

async function timeScrolling(page: Page): Promise<void> {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send('Performance.enable', { timeDomain: 'threadTicks' });
  await page.evaluate(`(async () => {
    for (let frame = 0; frame < ${FRAMES}; frame++) {
      document.querySelector('[role=grid]').scrollTop += ${PIXELS_A_FRAME};
      await new Promise(requestAnimationFrame);
    }
  })()`);
  const { metrics } = await devTools.send('Performance.getMetrics');
  const seconds = metrics.find(({ name }) => name === 'TaskDuration')?.value ?? Number.NaN;
  console.log(`scroll: ${((1000 * seconds) / FRAMES).toFixed(1)} ms of the browser's main thread for each frame`);
  console.log(`drawn: ${await page.getByRole('row').count()} rows`);
}

// The built package, since the app and package.json are found from its files.
const built = (path: string): Promise<unknown> => import(pathToFileURL(join('dist', path)).href);
const { harvest } = (await built('index.js')) as typeof import('../src/index.ts');
const { startStudio } = (await built('studio/index.js')) as typeof import('../src/studio/index.ts');

const folder = await mkdtemp(join(tmpdir(), 'dredge-bench-'));
const site = await serveOnLoopback(listing, 0, 'the listing');
const { report } = await harvest({ url: site.url, store: join(folder, 'permits.dredge'), delay: 0, yes: true });
console.log(`table: ${report.records} rows`);

const studio = await startStudio({ folder });
const browser = await chromium.launch({ executablePath: findChromium() ?? undefined });
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(0);
  await page.goto(studio.url);
  await timeServer(page, 'open', () => page.getByRole('link', { name: /records/ }).click());
  await page.locator('.plot').waitFor();
  await timeScrolling(page);
  await page.getByRole('grid').press('Home');
  await page.getByRole('rowheader', { name: '1', exact: true }).waitFor();
  await timeServer(page, 'sort', () => page.getByRole('columnheader').nth(2).click());
  await timeServer(page, 'first search', () => page.getByRole('searchbox').fill('eyam'));
  await timeServer(page, 'next search', () => page.getByRole('searchbox').fill('frome'));
} finally {
  await Promise.all([browser.close(), studio.close(), site.close()]);
  await rm(folder, { recursive: true });
}
