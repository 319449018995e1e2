import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectAll, expectComplete, harvestSite } from './support/harvesting.ts';
import { controls, each, linkTo, numbers, page, table } from './support/markup.ts';
import { makeCases, matching } from './support/records.ts';
import { addressWith, serveSearch, slice } from './support/sites.ts';

const cases = makeCases(93);

test('a list whose "more" gives it again at twice the length is read once, and to its end', async () => {
  const site = await serve((visit) => {
    const count = Number(visit.params.get('upto') ?? 10);
    const link = (item) => linkTo(item) + (visit.params.has('upto') ? `?upto=${count}` : '');
    const more = `<a href="${addressWith(visit, { upto: 2 * count })}">More results</a>`;
    return page(table(cases.slice(0, count), { link }) + more);
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  expect(result.report.status).toBe(0);
  expect(site.visits.length).toBeLessThan(20);
});

test('a site that answers no match with a bare 404 and its form has no gap there', async () => {
  const intercept = ({ url, params }, { framed }) =>
    url.pathname === '/search' && matching(found, params).length === 0 ? { status: 404, body: framed('') } : undefined;
  const found = cases.filter(({ court }) => court !== 'East');
  const form = (params) => controls(['court'], params).replace('<option value="">All</option>', '');
  const result = await harvestSite(await serveSearch(found, { form, intercept }));
  expectAll(result, found);
  expect(result.report.coverage).toMatchObject({ complete: true, gaps: [] });
});

test.each([
  ['nothing', null],
  ['the first of them', 'A'],
])('a directory whose start page lists %s is read by its initials', async (_name, shownFirst) => {
  const site = await serve((visit) => {
    const initial = visit.params.get('with') ?? shownFirst;
    const link = (letter) => (letter === initial ? `<b>${letter}</b> |` : `<a href="/?with=${letter}">${letter}</a> |`);
    const row = `<p>${each([...'ABCDEFGHIJKLMNOPQR'.split(''), 'Muut'], link)}</p>`;
    const found = cases.filter(({ party }) => (party[0] > 'R' ? 'Muut' : party[0]) === initial);
    const view = slice(found, Number(visit.params.get('page') ?? 1), { size: 4 });
    const address = (number) => addressWith(visit, { page: number });
    return page(row + (found.length > 0 ? numbers({ ...view, address }) + table(view.shown) : ''));
  });
  const result = await harvestSite(site);
  expectAll(result, cases);
  // It states no total, and nothing can test whether its longest list is cut off.
  expect(result.report).toMatchObject({ status: 0, coverage: { verdict: 'estimated', gaps: [] } });
});

test.each([
  ['gives JSON', () => true],
  ['prints JSON unless it is asked for', ({ headers }) => headers.accept === 'application/json'],
])('an address that %s is paged as a list, under its own names', async (_name, sendsJson) => {
  const site = await serve((visit) => {
    const { shown, number, last, total } = slice(cases, Number(visit.params.get('page') ?? 1));
    const answer = { count: total, next: number < last ? `/?page=${number + 1}` : null, results: shown };
    const body = JSON.stringify(answer, null, 2);
    return sendsJson(visit) ? { headers: { 'content-type': 'application/json' }, body } : page(`<pre>${body}</pre>`);
  });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(result.rows[0]).toMatchObject(cases[0]);
});

test.each([
  ['the empty search', (params) => !params.get('court'), 'Valitse ensin tuomioistuin alla olevasta luettelosta.'],
  [
    'the first choice',
    (params) => params.get('court') === 'Nowhere',
    'Tältä tuomioistuimelta ei ole julkaistu mitään.',
  ],
])(
  'an unknown sentence in answer to %s, before any list is known, leaves no gap',
  async (_name, isSilent, sentence) => {
    const form = (params) =>
      controls(['court'], params).replace('All</option>', '...</option><option>Nowhere</option>');
    const intercept = ({ url, params }, { framed }) => {
      if (url.pathname !== '/search') return undefined;
      if (isSilent(params)) return framed(`<p>${sentence}</p>`);
      return params.get('court') ? undefined : framed('<p class="error">Please choose a court.</p>');
    };
    const result = await harvestSite(await serveSearch(cases, { form, intercept }));
    expectAll(result, cases);
    expect(result.report.coverage.gaps).toEqual([]);
  },
);

test('a login page’s link for guests is followed, unless the user gave a login', async () => {
  const door = `<h1>Anmeldung</h1><form method="post"><input name="benutzer"><input type="password" name="kennwort">
    <button>Anmelden</button></form><a href="/frei">Weiter als Gast</a>`;
  const intercept = ({ url, headers }) => {
    if (url.pathname === '/frei') return { status: 302, headers: { location: '/', 'set-cookie': 'rolle=gast' } };
    return headers.cookie?.includes('rolle=gast') ? undefined : page(door);
  };
  const site = await serveSearch(cases, { intercept });
  expectComplete(await harvestSite(site), cases);
  expect((await harvestSite(site, { cookies: ['sid=lapsed'] })).report.stopped.reason).toBe('login');
  expect(site.visits.filter(({ method }) => method !== 'GET')).toEqual([]);
});
