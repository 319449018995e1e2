import { expect, test } from 'vitest';
import { createSiteReader } from '../extract/wrappers/index.ts';
import { createBothWays } from './fixtures/both-ways.ts';
import { createListing, DESIGNS, PAGERS } from './fixtures/listings.ts';

const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const plainListing = (design = 'table', pager = 'links') =>
  createListing({ design, pager, seed: 1, oddness: 0, damage: 0 });

/** Two readers that have read on until the fast path has just begun to serve, and the number of the next page. */
function warmedUp(listing, rows) {
  const readers = createBothWays(rows);
  const warm = numbers(1, 60).find((number) => readers.read(listing(number), number).isSkimmed);
  expect(warm).toBeDefined();
  return { ...readers, next: (warm ?? 0) + 1 };
}

const SITES = Object.keys(DESIGNS).map((design, seed) => ({ design, pager: Object.keys(PAGERS)[seed % 3], seed }));

test.each(SITES)('odd and damaged pages of $design read the same with the fast path', (site) => {
  const listing = createListing({ ...site, oddness: 0.004, damage: 0.12 });
  const { read } = createBothWays();
  let skimmed = 0;
  for (const number of numbers(1, 90)) {
    const { slow, fast, isSkimmed } = read(listing(number), number);
    expect(fast, `page ${number}`).toEqual(slow);
    skimmed += Number(isSkimmed);
  }
  // Where only the texts themselves tell which value a record lacks, the fast path must leave the page alone.
  expect(skimmed > 0 || /one line|unnamed/.test(site.design)).toBe(true);
});

test('a page with anything new on it is read in full', () => {
  const listing = plainListing();
  const changes = [
    ['</table>', '<tr class="odd"><td>One</td><td>more</td><td>row</td><td>here</td></tr></table>'],
    ['<table>', '<table hidden>'],
    ['<th>Place</th><th>Date</th>', '<th>Date</th><th>Place</th>'],
    ['<div id="main">', '<div id="main"><!--'],
    ['<title>', '<base href="http://other.test/"><title>'],
    ['All about elm', 'Only the first 200 results are shown'],
    ['of 3000', 'of 3001'],
    [/Upper \w+/, 'Upper elm | Lower ash'],
    [/\/tree\/\d+/, '/tree/7/delete'],
    [/<div class="pager">[^]*?<\/div>/, ''],
    [/<\/table>[^]*/, ''],
  ];
  for (const [from, to] of changes) {
    const { read, next } = warmedUp(listing);
    const source = listing(next);
    expect(read(source, next).isSkimmed).toBe(true);
    const { slow, fast, isSkimmed } = read(source.replace(from, to), next);
    expect([isSkimmed, fast], String(from)).toEqual([false, slow]);
  }
});

test('a sample of ordinary pages is still read in full, and so is every first page', () => {
  const listing = plainListing();
  const { read, next, counts } = warmedUp(listing);
  const inFull = numbers(next, next + 100).filter((number) => !read(listing(number), number).isSkimmed);
  expect(inFull.length).toBeGreaterThanOrEqual(3);
  expect(inFull.length).toBeLessThan(20);
  expect(read(listing(1), 1).isSkimmed).toBe(false);
  expect(counts.misreads).toBe(0);
});

test('if the sample shows a difference, the fast path is given up and its pages are to be read again', () => {
  const rows = createSiteReader();
  let isChanged = false;
  const learn = (page, terms) =>
    rows.learn(page, terms).map((seen) => (isChanged ? { ...seen, values: { ...seen.values, place: null } } : seen));
  const listing = plainListing();
  const { read, next, counts } = warmedUp(listing, Object.create(rows, { learn: { value: learn } }));
  isChanged = true;
  const skimmed = numbers(next, next + 30).map((number) => read(listing(number), number).isSkimmed);
  expect(counts.misreads).toBe(1);
  expect(skimmed.lastIndexOf(true)).toBeLessThan(10);
});
