import { expect, test } from 'vitest';
import { verifyHarvest } from '../../src/index.ts';
import { serve } from '../support/server.ts';
import { changesIn, expectAll, expectComplete, harvestSite, numbersIn } from './support/harvesting.ts';
import { nextLink, page, table } from './support/markup.ts';
import { makeCases, matching } from './support/records.ts';
import { sayNothing, serveSearch, showing, slice } from './support/sites.ts';

const byName = (left, right) => left.party.localeCompare(right.party) || left.number.localeCompare(right.number);
const further = (count, start) =>
  makeCases(count, (index) => ({
    number: `CV-${70000 + index}`,
    party: `${start}${'abcdefghijklmnopqrstuvwxyz'[index]}`,
  }));

/** A register in name order. `onPage` is called before each page of the whole list is served. */
async function serveNames(count, parts = {}) {
  const site = { cases: makeCases(count).sort(byName), onPage: (_number) => {} };
  const find = (params) => {
    if (!params.get('q') && !params.get('court')) site.onPage(Number(params.get('page') ?? 1));
    return matching(site.cases, params);
  };
  return Object.assign(site, await serveSearch([], { size: 5, find, ...parts }));
}

test.each([
  ['a total', showing],
  ['no total', sayNothing],
])('with %s, rows that slid while the harvest was stopped are recovered', async (_name, count) => {
  const site = await serveNames(173, { count });
  const [before, late] = [[...site.cases], further(20, 'Zz')];
  const stop = new AbortController();
  site.onPage = (number) => number === 30 && stop.abort();
  const { store } = await harvestSite(site, { signal: stop.signal });
  site.cases = [...before.slice(20), ...late];

  const resumed = await harvestSite(site, { store });
  expectComplete(resumed, [...before, ...late]);
  expect(resumed.report.coverage.basis).toMatch(/changed while it was read/);
  expect(await verifyHarvest(store)).toMatchObject({ proof: 'holds' });
});

test('a list that has not moved costs one request to join', async () => {
  const site = await serveNames(43);
  const whole = await harvestSite(site);
  const stop = new AbortController();
  site.onPage = (number) => number === 5 && stop.abort();
  const stopped = await harvestSite(site, { signal: stop.signal });
  const asked = [];
  site.onPage = (number) => asked.push(number);
  const resumed = await harvestSite(site, { store: stopped.store });
  expect(resumed.report.coverage).toEqual(whole.report.coverage);
  expect(resumed.report.pages).toBe(whole.report.pages + 1);
});

test('rows that were added at the top in a pause are found too', async () => {
  const site = await serveNames(63);
  const stop = new AbortController();
  site.onPage = (number) => number === 9 && stop.abort();
  const { store } = await harvestSite(site, { signal: stop.signal });
  site.cases.unshift(...further(23, 'Aa'));
  expectComplete(await harvestSite(site, { store }), site.cases);
});

test('one deletion and one insertion during a refresh report no live record as removed', async () => {
  const site = await serveNames(43);
  const { store } = await harvestSite(site);
  const [late] = further(1, 'Zz');
  site.onPage = (number) => {
    if (number !== 5) return;
    site.cases = [...site.cases.slice(1), late];
    site.onPage = () => {};
  };
  const before = [...site.cases];
  const refreshed = await harvestSite(site, { store, refresh: true });
  expectComplete(refreshed, [...before, late]);
  expect(refreshed.report.changes).toMatchObject({ added: 1, removed: 0, unconfirmed: 0 });
  expect(await verifyHarvest(store)).toMatchObject({ proof: 'holds' });
});

test('a removal costs two requests to confirm at a page’s edge, and none within a page', async () => {
  const site = await serveNames(43);
  const { store, report } = await harvestSite(site);
  const gone = [site.cases[15], site.cases[28]];
  site.cases = site.cases.filter((item) => !gone.includes(item));
  const refreshed = await harvestSite(site, { store, refresh: true });
  expect(numbersIn(await changesIn(store))).toEqual(numbersIn(gone));
  expect(refreshed.report).toMatchObject({ stopped: null, changes: { removed: 2, unconfirmed: 0 } });
  expect(refreshed.report.pages).toBeLessThanOrEqual(report.pages + 2);
});

test.each([63, 101])('one deletion from a list of %i with no total starts no keyword crawl', async (size) => {
  const site = await serveNames(size, { size: 10, count: sayNothing, fields: ['q'] });
  const before = [...site.cases];
  site.onPage = (number) => {
    if (number === 4 && site.cases.length === size) site.cases.shift();
  };
  const phases = new Set();
  const onProgress = ({ phase }) => phases.add(phase);
  const first = await harvestSite(site, { onProgress });
  expectAll(first, before);
  const { report } = await harvestSite(site, { store: first.store, refresh: true, onProgress });
  expect(report.records - report.changes.unconfirmed).toBe(size - 1);
  expect(phases).not.toContain('keywords');
});

test.each([
  [43, 5, 0],
  [43, 8, 34],
  [143, 20, 3],
])('of %i rows with no total and no field, one that slides before page %i is found', async (size, when, gone) => {
  const before = makeCases(size);
  let cases = before;
  const site = await serve((visit) => {
    const number = Number(visit.params.get('page') ?? 1);
    if (number === when) cases = before.toSpliced(gone, 1);
    const view = slice(cases, number, { size: 5 });
    return page(table(view.shown) + nextLink({ ...view, address: (other) => `/?page=${other}` }));
  });
  expectAll(await harvestSite(site), before);
});

test('a deletion that an insertion hides from the total is among what the verdict takes for granted', async () => {
  const site = await serveNames(43);
  site.onPage = (number) => {
    if (number === 5) site.cases = [...site.cases.slice(1), ...further(1, 'Zz')];
  };
  expect((await harvestSite(site)).report.coverage.basis).toMatch(/total stays the same .* taken not to have changed/);
});
