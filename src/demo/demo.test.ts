import { afterAll, expect, test } from 'vitest';
import { startDemo } from './index.ts';
import { generateVessels, TYPES } from './vessels.ts';

const demo = await startDemo();
afterAll(() => demo.close());

const get = async (path) => (await fetch(new URL(path, demo.url))).text();
const totalOf = (page) => Number(/of <strong>([\d,]+)/.exec(page)[1].replace(',', ''));
const numbersOn = (page) => [...page.matchAll(/href="\/vessels\/(\d+)"/g)].map((match) => match[1]);

test('a wide search states its whole total, but its pager ends at the cap', async () => {
  const seen = new Set();
  let path = '/search?size=100';
  while (path) {
    const page = await get(path);
    expect(totalOf(page)).toBe(demo.records);
    for (const number of numbersOn(page)) seen.add(number);
    path = /href="([^"]+)">Next/.exec(page)?.[1].replaceAll('&amp;', '&');
  }
  expect(seen.size).toBe(500);
  expect(numbersOn(await get('/search?size=100&page=6'))).toEqual([]);
});

test('types and date ranges each divide the register without loss', async () => {
  const totalsOf = (queries) => Promise.all(queries.map(async (query) => totalOf(await get(`/search?${query}`))));
  const sum = (totals) => totals.reduce((left, right) => left + right);
  expect(sum(await totalsOf(TYPES.map((type) => `type=${type}`)))).toBe(demo.records);
  expect(sum(await totalsOf(['to=2009-12-31', 'from=2010-01-01']))).toBe(demo.records);
});

test('a vessel has a page with its inspections', async () => {
  const vessel = generateVessels().find(({ inspections }) => inspections.length === 3);
  const page = await get(`/vessels/${vessel.number}`);
  expect(page).toContain(`<h1>${vessel.name}</h1>`);
  expect(page.match(/€/g)).toHaveLength(3);
});

test('what a visitor types stays text, and a bad date is named', async () => {
  const page = await get('/search?name="><script>&from=soon');
  expect(page).not.toContain('<script>');
  expect(page).toContain('Please enter a valid date');
});

test('a port in use is refused with advice', async () => {
  await expect(startDemo({ port: Number(new URL(demo.url).port) })).rejects.toThrow(/another program.*--port/);
});
