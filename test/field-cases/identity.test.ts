import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.ts';
import { readHarvests, readLatestRuns } from '../../src/harvest/stored/runs.ts';
import { verifyHarvest } from '../../src/index.ts';
import { openStore } from '../../src/store/open.ts';
import { updateRun } from '../../src/store/runs.ts';
import { changesIn, expectComplete, harvestSite } from './support/harvesting.ts';
import { box, controls, each, select, table } from './support/markup.ts';
import { COURTS, makeCases } from './support/records.ts';
import { sayNothing, serveSearch } from './support/sites.ts';

const cells = (values) => each(values, (value) => `<td>${value}</td>`);
const grid = (headings, rows) =>
  `<table><tr>${each(headings, (name) => `<th>${name}</th>`)}</tr>${rows.join('')}</table>`;
const HEADINGS = ['Akte', 'Partei', 'Sache'];
const shownOf = ({ number, party, matter }) => cells([number, party, matter]);

/** Cases of which some look like their neighbour across a page's edge, and one like a case far away. */
function withLookAlikes() {
  const cases = makeCases(47, (index) => ({ id: 7000 + ((index * 37) % 101) }));
  for (const [copy, of] of [
    [10, 9],
    [30, 29],
    [41, 3],
  ])
    cases[copy] = { ...cases[of], id: cases[copy].id };
  return cases;
}

test.each([
  ['an input', (item) => `<tr>${shownOf(item)}<input type="hidden" name="wahl[]" value="${item.id}"></tr>`],
  ['an attribute', (item, place) => `<tr id="zeile${place}" data-satz="${item.id}">${shownOf(item)}</tr>`],
  ['a handler', (item, place) => `<tr onclick="zeige(${place}, '${item.id}')">${shownOf(item)}</tr>`],
])('look-alikes with different ids in %s are different records', async (_name, row) => {
  const cases = withLookAlikes();
  const site = await serveSearch(cases, { list: (shown) => grid(HEADINGS, shown.map(row)) });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(Object.keys(result.rows[0])).toEqual(['akte', 'partei', 'sache']);
});

test('a row’s place and a token in its markup are no id', async () => {
  const [cases, random] = [makeCases(47), seededRandom(1)];
  const row = (item, place) => `<tr id="r${place}" data-k="${random().toString(16).slice(2)}7">${shownOf(item)}</tr>`;
  const site = await serveSearch(cases, { cap: 20, list: (shown) => grid(HEADINGS, shown.map(row)) });
  expectComplete(await harvestSite(site), cases);
});

const numbered = (shown, { first }) =>
  grid(
    ['Lfd.', ...HEADINGS],
    shown.map((item, place) => `<tr><td>${first + place}</td>${shownOf(item)}</tr>`),
  );

test('look-alikes with different row numbers are different records', async () => {
  const cases = withLookAlikes();
  const result = await harvestSite(await serveSearch(cases, { list: numbered }));
  expectComplete(result, cases);
  expect(await verifyHarvest(result.store)).toMatchObject({ proof: 'holds' });
});

test('a record that an unstable order shows under two row numbers is one', async () => {
  const cases = makeCases(47);
  let served = 0;
  const find = (params) =>
    params.get('page') === '2' && served++ === 0 ? cases.with(9, cases[10]).with(10, cases[9]) : cases;
  expectComplete(
    await harvestSite(await serveSearch(cases, { fields: [], form: () => box('q', 'Wort'), find, list: numbered })),
    cases,
  );
});

test('a record that an unstable order shows under two worded row numbers is one', async () => {
  const cases = makeCases(27);
  let served = 0;
  const find = (params) =>
    params.get('page') === '2' && served++ === 0 ? cases.with(9, cases[10]).with(10, cases[9]) : cases;
  const list = (shown, { first }) =>
    grid(
      ['Liste', ...HEADINGS],
      shown.map((item, place) => `<tr><td>Treffer ${first + place}</td>${shownOf(item)}</tr>`),
    );
  expectComplete(await harvestSite(await serveSearch(cases, { form: () => box('q', 'Wort'), find, list })), cases);
});

test.each([
  ['words and a total', 'Precinct ', {}],
  ['words and no total', 'Precinct ', { count: sayNothing }],
  ['a bare number', '', { count: sayNothing }],
])(
  'rows that head two pages and differ only in a name that counts up, with %s, are two',
  async (_name, word, parts) => {
    const places = Array.from({ length: 17 }, (_, index) => ({
      place: `${word}${index + 1}`,
      town: 'Ayr',
      venue: `Hall ${((index % 10 ? index : 0) * 37) % 101}`,
    }));
    const site = await serveSearch(places, {
      form: () => select('town', 'Town', ['Ayr', 'Bude'], { any: 'All' }),
      find: (params) => (params.get('town') === 'Bude' ? [] : places),
      list: (shown) =>
        grid(
          ['Place', 'Town', 'Venue'],
          shown.map((item) => `<tr>${cells(Object.values(item))}</tr>`),
        ),
      ...parts,
    });
    const { rows, report } = await harvestSite(site);
    expect(rows).toHaveLength(places.length);
    expect(rows).toEqual(expect.arrayContaining(places.map((place) => expect.objectContaining(place))));
    expect(report.status, report.coverage.basis).toBe(0);
  },
);

const YEARS = ['2021', '2022', '2023'];

/** A register by year, in which every third case reads the same in all years. */
function serveYears(years, any) {
  const cases = makeCases(24);
  const of = (year) =>
    cases.map((item, index) => ({ ...item, matter: index % 3 ? `${item.matter} ${year % 7}x` : item.matter }));
  return serveSearch([], {
    form: (params) => select('jahr', 'Jahrgang', years, { any, chosen: params.get('jahr') ?? '' }),
    find: (params) => (params.get('jahr') ? of(params.get('jahr')) : (any ? years : [years[0]]).flatMap(of)),
    list: (shown) =>
      grid(
        HEADINGS,
        shown.map((item) => `<tr>${shownOf(item)}</tr>`),
      ),
  });
}

test('an option that the rows do not show is a column, with all the choices that a row came under', async () => {
  const years = [...YEARS];
  const site = await serveYears(years, '');
  const { rows, report, store } = await harvestSite(site, { form: 0 });
  expect(report, report.coverage.basis).toMatchObject({ records: 8 + 3 * 16, coverage: { complete: true } });
  expect(rows.slice(0, 2).map(({ jahrgang }) => jahrgang)).toEqual([YEARS, '2021']);

  years.push('2024');
  const refreshed = await harvestSite(site, { form: 0, store, refresh: true });
  expect(refreshed.report.changes).toMatchObject({ added: 16, changed: 8, removed: 0 });
  expect((await changesIn(store)).find(({ _change }) => _change === 'changed')).toMatchObject({ _old_jahrgang: YEARS });
});

test('look-alikes are different records under choices whose counts add up to the whole', async () => {
  const site = await serveYears(YEARS, 'Alle');
  const { rows, report, store } = await harvestSite(site, { form: 0 });
  expect(report).toMatchObject({ records: 72, coverage: { complete: true } });
  for (const year of YEARS) expect(rows.filter(({ jahrgang }) => jahrgang === year)).toHaveLength(24);
  const { changes } = (await harvestSite(site, { form: 0, store, refresh: true })).report;
  expect(changes).toMatchObject({ added: 0, changed: 0, removed: 0 });
});

test('an option that the rows show, in whatever spelling, is no second column', async () => {
  const cases = makeCases(60);
  const list = (shown) => table(shown.map((item) => ({ ...item, court: `G${COURTS.indexOf(item.court)}` })));
  const { report } = await harvestSite(await serveSearch(cases, { cap: 20, list }));
  expect(report.columns).toEqual(['number', 'party', 'court', 'status', 'filed', 'matter', 'url']);
});

const TOWNS = ['Arles', 'Blois', 'Caen', 'Dijon'];

/** A finder by town, which shows a figure beside each case. */
function serveFinder(figure, { isSorted = true } = {}) {
  const random = seededRandom(5);
  const cases = makeCases(60, () => ({ x: random() * 40, y: random() * 40, size: 1 + random() * 30 }));
  const find = (params) => {
    const town = Math.max(0, TOWNS.indexOf(params.get('ville')));
    const [x, y] = [10 + 20 * (town % 2), 10 + 20 * (town >> 1)];
    const placed = cases.map((item) => ({ ...item, town, far: Math.hypot(item.x - x, item.y - y) }));
    const near = placed.filter(({ far }) => far < 22);
    return isSorted ? near.sort((left, right) => parseFloat(figure(left)) - parseFloat(figure(right))) : near;
  };
  const list = (shown) =>
    grid(
      [...HEADINGS, 'Valeur'],
      shown.map((item) => `<tr>${shownOf(item)}<td>${figure(item)}</td></tr>`),
    );
  const form = (params) => select('ville', 'Ville', TOWNS, { any: '', chosen: params.get('ville') ?? '' });
  return serveSearch([], { form, find, list, size: 50 }).then((site) => ({ site, cases }));
}

test.each([
  ['with no unit, nearest first', ({ far }) => far.toFixed(1), true],
  ['in another script, in no order', ({ far }) => `${far.toFixed(1).replace('.', ',')} км`, false],
])('a distance %s is no part of a record', async (_name, figure, isSorted) => {
  const { site, cases } = await serveFinder(figure, { isSorted });
  const result = await harvestSite(site, { form: 0 });
  expectComplete(result, cases);
  expect(result.report.droppedColumns).toEqual(['valeur']);
});

test('a figure of the record’s own that differs by town is kept for each', async () => {
  const { site } = await serveFinder(({ size, town }) => (size * (1 + town / 10)).toFixed(2));
  const { report } = await harvestSite(site, { form: 0 });
  expect(report.droppedColumns).toEqual([]);
  expect(report.records).toBeGreaterThan(90);
});

const notices = makeCases(2, (index) => ({ number: `CV-${900 + index}` }));

test.each([
  ['above the list', { list: (shown) => table([...notices, ...shown]) }],
  ['below the list', { list: (shown) => table([...shown, ...notices]) }],
  ['above a list with no total', { list: (shown) => table([...notices, ...shown]), count: sayNothing }],
  ['above a list that is cut off', { list: (shown) => table([...notices, ...shown]), cap: 20 }],
  [
    'above numbered rows with no links',
    {
      list: (shown, { first }) =>
        grid(
          ['Lfd.', ...HEADINGS],
          [...notices, ...shown].map(
            (item, place) => `<tr><td>${place < 2 ? 'Neu' : first + place - 2}</td>${shownOf(item)}</tr>`,
          ),
        ),
    },
  ],
  ['above rows with no links', { list: (shown) => table([...notices, ...shown], { link: null }) }],
  [
    'to first pages only',
    { list: (shown, { number }) => table([...(number === 1 ? notices : []), ...shown]), cap: 20 },
  ],
  [
    'and counted',
    { list: (shown) => table([...notices, ...shown]), count: ({ total }) => `<p>${total + 2} results</p>` },
  ],
])('rows pinned %s are counted once', async (_name, parts) => {
  const cases = makeCases(43);
  const result = await harvestSite(await serveSearch(cases, parts));
  expectComplete(result, [...notices, ...cases]);
  expect(result.report.requests).toBeLessThan(30);
});

test('look-alikes with no link at one place on two pages are not taken for a pinned row', async () => {
  const cases = makeCases(17);
  cases[10] = cases[0];
  const parts = { list: (shown) => table(shown, { link: null }), count: () => '', form: () => '' };
  const twice = await serveSearch(cases, parts);
  const { coverage } = (await harvestSite({ url: `${twice.url}search` })).report;
  expect(coverage.gaps).toMatchObject([{ reason: expect.stringMatching(/repeat some records/) }]);

  const list = (shown) => table([...notices, ...shown], { link: null });
  const pinned = await serveSearch(makeCases(17), { ...parts, list });
  const { rows, report } = await harvestSite({ url: `${pinned.url}search` });
  expect([rows.length, report.coverage.gaps]).toEqual([19, []]);
});

test('a pinned row that also stands in the list, there with a number that counts down, is one record', async () => {
  const cases = makeCases(43);
  const row = (item, number) =>
    `<tr><td>${number}</td><td><a href="/case/${item.number}">${item.number}</a></td>${cells([item.party, item.matter])}</tr>`;
  const list = (shown, { total, first }) =>
    grid(
      ['序号', '案号', '当事人', '案由'],
      [row(cases[24], '置顶'), ...shown.map((item, place) => row(item, total - first - place + 1))],
    );
  const result = await harvestSite(await serveSearch(cases, { form: (params) => controls(['court'], params), list }));
  expectComplete(result, cases);
  expect(await verifyHarvest(result.store)).toMatchObject({ proof: 'holds' });
});

test('with the user’s key, an edit to a row with no link is one change, and a repeated key loses no row', async () => {
  const cases = makeCases(30, (index) => ({
    number: `CV-${100 + (index >> 1)}`,
    party: `Firm ${index % 4}`,
    matter: 'rent',
    court: COURTS[index % 2],
  }));
  const site = await serveSearch(cases, { list: (shown) => table(shown, { link: null }) });
  const { store } = await harvestSite(site);
  await setKey(store, ['number', 'court']);
  cases[7] = { ...cases[7], party: 'Firm 9', filed: '2024-01-01', matter: 'tax', status: 'Void' };
  const refreshed = await harvestSite(site, { store, refresh: true });
  expect(refreshed.report.changes).toMatchObject({ added: 0, changed: 1, removed: 0 });
  expect(refreshed.notices.join()).not.toMatch(/not unique/);

  await setKey(store, ['number']);
  const again = await harvestSite(site, { store, refresh: true });
  expectComplete(again, cases);
  expect(again.report.changes).toMatchObject({ added: 0, changed: 0, removed: 0 });
  expect(again.notices.join()).toMatch(/key number is not unique: it repeats in 15 rows/);
});

async function setKey(location, key) {
  const store = await openStore(location, 'write');
  const [{ id }] = await readHarvests(store.database);
  const [{ run, state }] = await readLatestRuns(store.database, id);
  state.recipe.identity.user = { key };
  await updateRun({ database: store.database, harvest: id, run }, { state });
  await store.close();
}
