import { expect, test } from 'vitest';
import { seededRandom } from '../../src/core/random.ts';
import { expectAll, expectComplete, expectIncomplete, harvestSite } from './support/harvesting.ts';
import {
  cards,
  controls,
  definitions,
  each,
  hidden,
  linkTo,
  nextLink,
  numbers,
  page,
  table,
} from './support/markup.ts';
import { makeCases, matching } from './support/records.ts';
import { redirect, sayNothing, serveSearch, serveWithSessions, showing, slice } from './support/sites.ts';

/** Answers the first few requests for a page in the site's place. */
function failing(number, times, answer) {
  let failures = 0;
  return ({ params }, tools) =>
    params.get('page') === String(number) && failures++ < times ? answer(tools) : undefined;
}

test.each([
  ['a total', showing],
  ['only the pager', sayNothing],
])('an empty page in mid-list is asked for again when %s contradicts it', async (_name, count) => {
  const cases = makeCases(57);
  const intercept = failing(3, 1, ({ framed }) => framed('<p>No cases were found.</p>'));
  expectComplete(await harvestSite(await serveSearch(cases, { count, intercept, pager: numbers })), cases);
});

test('pages that overlap because ties are shuffled do not pass for all the records', async () => {
  const cases = makeCases(80);
  const random = seededRandom(3);
  const find = (params) =>
    matching(cases, params)
      .map((item) => ({ item, place: item.status.charCodeAt(0) + random() }))
      .toSorted((left, right) => left.place - right.place)
      .map(({ item }) => item);
  expectComplete(
    await harvestSite(await serveSearch(cases, { fields: ['court', 'status'], find, list: cards })),
    cases,
  );
});

test.each([
  ['a CAPTCHA', '<h1>One more step</h1><form method="post"><div class="g-recaptcha" data-sitekey="k"></div></form>'],
  ['a block page', '<h1>Access denied</h1><p>We have detected unusual traffic from your network.</p>'],
])('%s with status 200 stops the run, which resumes later', async (_name, barrier) => {
  const cases = makeCases(95);
  let allowed = 5;
  const site = await serveSearch(cases, { list: definitions, intercept: () => (allowed-- > 0 ? undefined : barrier) });
  const stopped = await harvestSite(site);
  expectIncomplete(stopped);
  expect(stopped.report.stopped.reason).toBe('blocked');
  expect(stopped.rows.length).toBeGreaterThan(9);
  expect(allowed).toBeGreaterThan(-3);

  allowed = Infinity;
  expectComplete(await harvestSite(site, { store: stopped.store }), cases);
});

/** A site that holds the search in its session, and pages through whatever search that is. */
function serveHeldSearch(cases, { pager = numbers, expired = redirect('/'), lifetime, cap, fields = ['court'] }) {
  const handler = ({ method, url, params }, session) => {
    const form = `<form method="post" action="/find">${hidden('token', session.id)}${controls(fields)}<button>Find</button></form>`;
    if (url.pathname === '/') return page(form);
    if (method === 'POST' && params.has('court')) {
      if (params.get('token') !== session.id) return expired;
      session.found = matching(cases, params);
      session.at = 1;
    } else if (!session.found) return expired;
    else session.at = params.has('forward') ? session.at + 1 : Number(params.get('p'));
    const view = slice(session.found, session.at, { cap });
    if (view.shown.length === 0) return page('<p>Your search returned no results.</p>');
    return page(showing(view) + table(view.shown) + pager({ ...view, address: (number) => `/found?p=${number}` }));
  };
  return serveWithSessions(handler, { lifetime });
}

const nextButton = ({ number, last }) =>
  number < last ? '<form method="post" action="/found"><button name="forward">Next</button></form>' : '';

test.each([
  ['says so', page('<p>Your session has expired. Please start a new search.</p>')],
  ['silently shows the form', redirect('/')],
  ['answers with status 419', { status: 419, body: 'Page Expired' }],
])('an expired session that %s is renewed at the saved page', async (_name, expired) => {
  const cases = makeCases(195);
  const result = await harvestSite(await serveHeldSearch(cases, { expired, lifetime: 9 }));
  expectComplete(result, cases);
  expect(result.report.requests).toBeLessThan(70);
});

test('a list that cannot be jumped through is narrowed to fit one session', async () => {
  const cases = makeCases(140);
  expectComplete(await harvestSite(await serveHeldSearch(cases, { pager: nextButton, lifetime: 9 })), cases);
});

test.each([
  ['links', nextLink],
  ['a button', nextButton],
])('searches held in the session and paged by %s are not mixed, also across runs', async (_name, pager) => {
  const cases = makeCases(170);
  const site = await serveHeldSearch(cases, { pager, cap: 50, fields: ['court', 'status'] });
  const { store } = await harvestSite(site, { maxRequests: 14 });
  expectComplete(await harvestSite(site, { store }), cases);
});

test.each([
  ['429', () => ({ status: 429, headers: { 'retry-after': '0' }, body: 'Slow down' })],
  ['503', () => ({ status: 503, headers: { 'retry-after': '0' }, body: 'Back soon' })],
  ['a reset', ({ response }) => response.destroy() && null],
])('a page that meets %s is tried again', async (_name, answer) => {
  const cases = makeCases(45);
  expectComplete(await harvestSite(await serveSearch(cases, { intercept: failing(2, 2, answer) })), cases);
});

test('a page that stays lost is a gap', async () => {
  const cases = makeCases(45);
  const broken = ({ params }) =>
    slice(matching(cases, params), Number(params.get('page') ?? 1)).shown.includes(cases[25]) && params.has('court')
      ? { status: 500, body: 'Internal Server Error' }
      : undefined;
  const result = await harvestSite(await serveSearch(cases, { intercept: broken }));
  expectIncomplete(result);
  expect(result.report.coverage.gaps).not.toEqual([]);
  expect(result.rows.length).toBeGreaterThan(19);
});

test('a pager that always gives the first page is a gap, not the end', async () => {
  const cases = makeCases(200);
  const list = (_shown, _view, { params }) => table(matching(cases, params).slice(0, 10));
  expectIncomplete(await harvestSite(await serveSearch(cases, { list, count: sayNothing })));
});

test.each([47, 50])('a Next link that repeats the last page of %i records ends the list', async (size) => {
  const cases = makeCases(size);
  const intercept = ({ params }) =>
    void params.set(
      'page',
      String(Math.min(Number(params.get('page') ?? 1), Math.ceil(matching(cases, params).length / 10))),
    );
  const pager = (view) => nextLink({ ...view, last: Infinity });
  const result = await harvestSite(await serveSearch(cases, { intercept, pager, count: sayNothing }));
  expectAll(result, cases);
  expect(result.report.status).toBe(0);
});

test.each([
  ['redirects to', (item) => redirect(linkTo(item))],
  ['shows', (item) => detailPage(item)],
])('the one match that a site %s its own page counts once', async (_name, jump) => {
  const cases = makeCases(61, (index) => ({ court: index === 60 ? 'Harbour' : ['North', 'South', 'East'][index % 3] }));
  const intercept = ({ url, params }) => {
    const found = matching(cases, params);
    if (url.pathname.startsWith('/case/')) return detailPage(cases.find((item) => linkTo(item) === url.pathname));
    return url.pathname === '/search' && found.length === 1 ? jump(found[0]) : undefined;
  };
  const site = await serveSearch(cases, { cap: 30, intercept });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  const only = result.rows.find((row) => Object.values(row).includes('Harbour'));
  expect(Object.keys(only)).toEqual(Object.keys(result.rows[0]));
  expect(Object.values(only)).toEqual(expect.arrayContaining(Object.values(cases[60])));
});

test('a page that repeats the search and counts nothing is no record', async () => {
  const cases = makeCases(23);
  const intercept = ({ url, params }) => {
    if (url.pathname === '/none') return page('<p>Court: <b>All</b></p><p>Total: 0</p>');
    return url.pathname === '/search' && !params.get('court') ? redirect('/none') : undefined;
  };
  expectAll(await harvestSite(await serveSearch(cases, { intercept })), cases);
});

function detailPage({ number, ...others }) {
  const rows = each(
    Object.entries({ ...others, judge: 'Not assigned' }),
    ([name, value]) => `<tr><th>${name}:</th><td>${value}</td></tr>`,
  );
  return page(`<table>${rows}</table>`, { title: number });
}
