import { expect, test } from 'vitest';
import { expectAll, expectComplete, expectIncomplete, harvestSite } from './support/harvesting.ts';
import { box, cards, controls, definitions, numbers, select, table } from './support/markup.ts';
import { makeCases, matching, STATUSES } from './support/records.ts';
import { addressWith, sayNothing, serveSearch } from './support/sites.ts';

test('a site that states many matches and pages through few is split', async () => {
  const cases = makeCases(160);
  const site = await serveSearch(cases, {
    fields: ['court', 'status'],
    size: 12,
    cap: 24,
    list: cards,
    pager: numbers,
  });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(result.report.requests).toBeLessThan(80);
});

test('a cap that the site does not mention is inferred', async () => {
  const cases = makeCases(260);
  const site = await serveSearch(cases, { fields: ['court', 'status'], size: 25, cap: 50, count: sayNothing });
  expectComplete(await harvestSite(site), cases);
});

test.each([
  [
    'in so many words',
    '<div class="error">Ihre Suche ergab zu viele Treffer. Bitte schränken Sie die Suche ein.</div>',
  ],
  ['in its words for nothing found', '<p>Keine Treffer gefunden.</p>'],
])('a wide query that is refused %s is narrowed', async (_name, refusal) => {
  const cases = makeCases(200);
  const site = await serveSearch(cases, {
    fields: ['court', 'status'],
    button: 'Suchen',
    size: 30,
    list: definitions,
    count: ({ total }) => `<p>${total} Treffer</p>`,
    nothing: '<p>Keine Treffer gefunden.</p>',
    intercept: ({ url, params }, { framed }) =>
      url.pathname === '/search' && matching(cases, params).length > 30 ? framed(refusal) : undefined,
  });
  expectAll(await harvestSite(site), cases);
});

test('a single day that overflows is split on another field', async () => {
  const cases = makeCases(200, (index) => (index < 90 ? { filed: '2020-06-15' } : {}));
  const site = await serveSearch(cases, { fields: ['from', 'to', 'party'], size: 40, cap: 40 });
  expectComplete(await harvestSite(site), cases);
});

test('records filed under 1900 are found', async () => {
  const cases = makeCases(150, (index) => (index > 140 ? { filed: '1900-01-01' } : {}));
  const site = await serveSearch(cases, { fields: ['from', 'to'], size: 30, cap: 30, list: cards });
  expectComplete(await harvestSite(site), cases);
});

test('records in no category are found by another field', async () => {
  const cases = makeCases(150, (index) => (index > 140 ? { court: '' } : {}));
  const site = await serveSearch(cases, { fields: ['court', 'from', 'to'], size: 50, cap: 50 });
  expectComplete(await harvestSite(site), cases);
});

test('records in no category are a gap when no other field reaches them', async () => {
  const cases = makeCases(150, (index) => (index > 140 ? { court: '' } : {}));
  const result = await harvestSite(await serveSearch(cases, { size: 50, cap: 50 }));
  expectAll(result, cases.slice(0, 141));
  expectIncomplete(result);
});

test('a filter that the site ignores is not relied on', async () => {
  const cases = makeCases(150);
  const find = (params) => matching(cases, new URLSearchParams([...params].filter(([name]) => name !== 'status')));
  const site = await serveSearch(cases, { fields: ['status', 'court'], find, size: 50, cap: 50, count: sayNothing });
  expectAll(await harvestSite(site), cases);
});

test('dates are sent in the format that takes effect', async () => {
  const cases = makeCases(140);
  const iso = (typed) => (/^\d\d\.\d\d\.\d{4}$/.test(typed ?? '') ? typed.split('.').reverse().join('-') : '');
  const site = await serveSearch(cases, {
    form: (params) => box('von', 'Datum von', params.get('von')) + box('bis', 'Datum bis', params.get('bis')),
    find: (params) =>
      matching(cases, new URLSearchParams({ from: iso(params.get('von')), to: iso(params.get('bis')) })),
    size: 40,
    cap: 40,
  });
  expectComplete(await harvestSite(site), cases);
});

function serveSortable(cases) {
  const heading = (visit, name) => {
    const isAscending = visit.params.get('sort') === name && visit.params.get('dir') === 'asc';
    return `<a href="${addressWith(visit, { sort: name, dir: isAscending ? 'desc' : 'asc', page: 1 })}">${name}</a>`;
  };
  const find = (params) => {
    const column = params.get('sort') ?? 'number';
    const sorted = matching(cases, params).toSorted((left, right) => left[column].localeCompare(right[column]));
    return params.get('dir') === 'desc' ? sorted.reverse() : sorted;
  };
  const list = (shown, _view, visit) =>
    table(shown, { headings: [heading(visit, 'number'), 'Party', 'Court', 'Status', 'Filed', 'Matter'] });
  return serveSearch(cases, { find, list, size: 20, cap: 40 });
}

test('records that no field tells apart are reached by sorting the other way', async () => {
  const cases = makeCases(110, (index) => (index < 60 ? { court: 'North' } : {}));
  expectComplete(await harvestSite(await serveSortable(cases)), cases);
});

test('a slice that no order empties is named as a gap', async () => {
  const result = await harvestSite(
    await serveSortable(makeCases(150, (index) => (index < 120 ? { court: 'North' } : {}))),
  );
  expectIncomplete(result);
  expect(result.report.coverage.gaps).toMatchObject([{ query: { court: 'North' } }]);
});

test('the total of a preselected option is not taken for the whole', async () => {
  const cases = makeCases(90);
  const form = (params) => select('status', 'Status', STATUSES, { any: '', chosen: params.get('status') ?? 'Open' });
  expectComplete(await harvestSite(await serveSearch(cases, { form, size: 20, list: cards })), cases);
});

/** Refuses a search that leaves a box empty. */
const requiring =
  (name, message) =>
  ({ url, params }, { framed }) =>
    url.pathname === '/search' && !params.get(name) ? framed(message) : undefined;

test('a required name is walked by its first letters', async () => {
  const cases = makeCases(150);
  const intercept = requiring('party', '<p class="error">Please enter at least one letter of the name.</p>');
  expectAll(await harvestSite(await serveSearch(cases, { fields: ['party'], size: 25, intercept })), cases);
});

test('a required keyword is met with a wildcard where the site takes one', async () => {
  const cases = makeCases(120);
  const site = await serveSearch(cases, {
    fields: ['q'],
    size: 40,
    find: (params) => (params.get('q') === '%' ? cases : matching(cases, params)),
    intercept: requiring('q', '<p>Veuillez saisir un terme de recherche.</p>'),
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  expect(result.report.requests).toBeLessThan(60);
});

test('a required keyword is taken from the page and then from the records', async () => {
  const cases = makeCases(120);
  const site = await serveSearch(cases, {
    form: (params) => `${controls(['q'], params)}<p>For example: timber</p>`,
    size: 25,
    list: cards,
    intercept: requiring('q', ''),
  });
  const result = await harvestSite(site, { dryUp: { requests: 30 } });
  expectAll(result, cases);
  expect(result.report.coverage.verdict).toBe('estimated');
});

test.each([
  ['its fixed part', (index) => `${4100 + index * 7}/A.z/${2019 + (index % 4)}`],
  ['the years next to one that the page names', (index) => `${4100 + index * 7}/${2019 + (index % 4)}`],
])('a box that wants four signs of a reference is emptied by %s', async (_name, referenceOf) => {
  const files = makeCases(48, (index) => ({ number: referenceOf(index) }));
  const site = await serveSearch(files, {
    form: (params) => `<p>Files since 2019</p>${box('q', 'Reference', params)}`,
    find: (params) =>
      files.filter(
        ({ number }) => params.get('q').length > 3 && number.toLowerCase().includes(params.get('q').toLowerCase()),
      ),
  });
  expect((await harvestSite(site)).rows).toHaveLength(48);
});
