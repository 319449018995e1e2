import { expect, onTestFinished, test } from 'vitest';
import { createSession } from '../../src/net/index.ts';
import { openSite, startLearning } from '../../src/harvest/site/index.ts';
import { serve } from '../support/server.ts';
import { numbersIn } from './support/harvesting.ts';
import { box, controls, each, hidden, nextLink, numbers, page, select, table } from './support/markup.ts';
import { makeCases, matching } from './support/records.ts';
import { addressWith, redirect, serveSearch, serveWithSessions, showing, slice } from './support/sites.ts';

const cases = makeCases(400);
const inCourt = (court) => cases.filter((item) => item.court === court);

/** Opens a source. `cost` gives the requests since it was last called, without robots.txt. */
async function open(site, { path = '', known = startLearning(), ...options } = {}) {
  const url = site.url + path;
  const session = await createSession({ url, delay: 0 });
  onTestFinished(() => session.close());
  const notices = [];
  let counted = site.visits.length + 1;
  const source = await openSite({
    session,
    url,
    known,
    pinned: {},
    onNotice: (text) => notices.push(text),
    ...options,
  });
  const cost = () => {
    const requests = site.visits.length - counted;
    counted += requests;
    return requests;
  };
  const read = async (query, cursor = null) => (await source.read(query, cursor)).answer;
  return { source, known, notices, read, cost };
}

function expectCases(answer, wanted) {
  expect(numbersIn(answer.sightings.map(({ values }) => values)), answer.message).toEqual(numbersIn(wanted));
}

/** A list at `/` with a form that narrows it. */
function serveList({
  heading = '',
  form = (params) => `<form>${controls(['court'], params)}<button>Search</button></form>`,
} = {}) {
  return serve((visit) => {
    const view = slice(matching(cases, visit.params), Number(visit.params.get('page') ?? 1));
    const address = (number) => addressWith(visit, { page: number });
    return page(form(visit.params) + heading + showing(view) + table(view.shown) + numbers({ ...view, address }));
  });
}

test('a start page that lists results is the first page of the default query, once', async () => {
  const { read, cost } = await open(await serveList());
  expectCases(await read({}), cases.slice(0, 10));
  expect(cost()).toBe(1);
  await read({});
  expect(cost()).toBe(1);
});

test('a list of recent additions is not taken for it', async () => {
  const { read, cost } = await open(await serveList({ heading: '<h2>Recently added</h2>' }));
  await read({});
  expect(cost()).toBe(2);
});

test('a listing is read from its first page, and the user is told what it is about', async () => {
  const { source, read, notices } = await open(await serveList({ form: () => '' }), { path: '?court=East&page=6' });
  expectCases(await read({}), inCourt('East').slice(0, 10));
  expect(source.outline).toMatchObject({ fields: [], scope: expect.stringContaining('court=East') });
  expect(notices).toEqual([expect.stringMatching(/later page.*court=East/)]);
});

test('a filter that the form keeps hidden is named as the scope', async () => {
  const form = (params) =>
    `<form>${hidden('status', params.get('status'))}${controls(['party'])}<button>Search</button></form>`;
  const { source } = await open(await serveList({ form }), { path: '?status=Open' });
  expect(source.outline.scope).toContain('status=Open');
});

test('a cursor with a link that holds the query costs one request, also in a later run', async () => {
  const site = await serveSearch(cases);
  const earlier = await open(site);
  const { next } = await earlier.read({ court: 'West' });
  const { read, cost } = await open(site, { known: startLearning(earlier.known.site, earlier.known.template) });
  expect(cost()).toBe(1);
  expectCases(await read({ court: 'West' }, next), inCourt('West').slice(10, 20));
  expect(cost()).toBe(1);
});

test('a search held in the session is run again before it goes on after another', async () => {
  const site = await serveWithSessions(({ url, params }, session) => {
    if (url.pathname === '/')
      return page(`<form method="post" action="/list">${controls(['court'])}<button>Search</button></form>`);
    if (params.has('court')) session.found = matching(cases, params);
    const view = slice(session.found, Number(params.get('from') ?? 0) / 10 + 1);
    return page(
      showing(view) + table(view.shown) + numbers({ ...view, address: (number) => `/list?from=${number * 10 - 10}` }),
    );
  });
  const { read, cost } = await open(site);
  const { next } = await read({ court: 'West' });
  await read({ court: 'East' });
  expectCases(await read({ court: 'West' }, next), inCourt('West').slice(10, 20));
  cost();
  expectCases(await read({}, { page: 31 }), cases.slice(300, 310));
  expect(cost()).toBe(2);
});

const SIZE_OFFERS = {
  links: (visit) =>
    `<p>Per page: ${each([10, 25, 50], (size) => `<a href="${addressWith(visit, { size })}">${size}</a>`)}</p>`,
  'a select': ({ params }) => `<form action="/search">${hidden('court', params.get('court'))}
    ${select('size', 'Results per page', ['10', '25', '50'], { any: '', chosen: params.get('size') })}<button>Go</button></form>`,
  'a box that starts after this page': ({ params }) => `<form action="/search">${hidden('court', params.get('court'))}
    ${box('size', 'Rows per page', params.get('size') ?? 10)}${box('offset', 'from row', params.get('size') ?? 10)}<button>Show</button></form>`,
};

function serveSized(offer, sizeOf = (params) => Math.min(50, Number(params.get('size') ?? 10))) {
  const intercept = (visit, { framed }) => {
    const { url, params } = visit;
    const size = sizeOf(params);
    if (url.pathname !== '/search') return undefined;
    if (!size) return { status: 400, body: 'Bad request' };
    const view = slice(matching(cases, params).slice(Number(params.get('offset'))), Number(params.get('page') ?? 1), {
      size,
    });
    return framed(
      offer(visit) + table(view.shown) + nextLink({ ...view, address: (page) => addressWith(visit, { page }) }),
    );
  };
  return serveSearch(cases, { intercept });
}

test.each(Object.keys(SIZE_OFFERS))('the largest page is taken by %s, and then asked for at once', async (name) => {
  const { read, cost } = await open(await serveSized(SIZE_OFFERS[name]));
  expectCases(await read({}), cases.slice(0, 50));
  cost();
  const first = await read({ court: 'North' });
  expectCases(first, inCourt('North').slice(0, 50));
  expectCases(await read({ court: 'North' }, first.next), inCourt('North').slice(50, 100));
  expect(cost()).toBe(2);
});

test('a page size that the site refuses is given up', async () => {
  const { read, cost } = await open(await serveSized(SIZE_OFFERS.links, (params) => (params.has('size') ? 0 : 10)));
  expectCases(await read({}), cases.slice(0, 10));
  cost();
  await read({ court: 'North' });
  expect(cost()).toBe(1);
});

test('so is one typed into the search form', async () => {
  const site = await serveSearch(cases, {
    form: (params) => controls(['court'], params) + box('rows', 'Results per page', '10'),
    intercept: ({ params }, { framed }) =>
      Number(params.get('rows')) > 99 ? framed('<p class="error">Invalid value.</p>') : undefined,
  });
  expectCases(await (await open(site)).read({}), cases.slice(0, 10));
});

test.each([
  ['a good token is reused', { isSpent: false, drawsForm: false }, 1],
  ['a single-use token is taken from the last answer', { isSpent: true, drawsForm: true }, 1],
  ['a single-use token is fetched with a new form', { isSpent: true, drawsForm: false }, 2],
])('%s', async (_name, { isSpent, drawsForm }, requests) => {
  let serial = 1000;
  const tokens = new Set();
  const form = () => {
    tokens.add(String(++serial));
    return `<form method="post" action="/find">${hidden('nonce', serial)}${controls(['court'])}<button>Search</button></form>`;
  };
  const site = await serve(({ method, params }) => {
    if (method === 'GET') return page(form());
    if (!tokens.has(params.get('nonce'))) return redirect('/');
    if (isSpent) tokens.delete(params.get('nonce'));
    const view = slice(matching(cases, params), 1);
    return page((drawsForm ? form() : '') + showing(view) + table(view.shown));
  });
  const { read, cost } = await open(site);
  for (const court of ['North', 'South', 'East', 'West']) {
    cost();
    expectCases(await read({ court }), inCourt(court).slice(0, 10));
  }
  expect(cost()).toBe(requests);
});

test('a page that robots.txt forbids is lost, with the reason', async () => {
  const site = await serve(() => page(`<form action="/search">${controls(['court'])}<button>Search</button></form>`), {
    robots: 'User-agent: *\nDisallow: /search',
  });
  expect(await (await open(site)).read({})).toMatchObject({
    kind: 'lost',
    message: expect.stringContaining('robots.txt'),
  });
});

test('a firewall that refuses a wildcard does not stop the run, but a block does', async () => {
  let isBlocked = false;
  const intercept = ({ params }) =>
    isBlocked || params.get('q') === '%' ? { status: 403, body: '<h1>Request blocked</h1>' } : undefined;
  const { read } = await open(await serveSearch(cases, { fields: ['q'], intercept }));
  expect((await read({ q: '%' })).kind).toBe('error');
  isBlocked = true;
  await expect(read({ q: 'wool' })).rejects.toMatchObject({ reason: 'blocked' });
});

test('pinned settings name fields and options by label, and hidden fields too', async () => {
  const form = () =>
    `<label>Court <select name="c"><option value="">All<option value="7">Harbour</select></label>${hidden('status', 'Open')}`;
  const site = await serveSearch(cases, { form });
  const { source, read } = await open(site, { pinned: { court: 'harbour', status: 'Closed' } });
  expect(source.pinned).toEqual({ c: '7' });
  await read(source.pinned);
  expect(site.visits.at(-1).url.search).toBe('?c=7&status=Closed');
});

test.each([
  [{ pinned: { judge: 'Lee' } }, /no field "judge".*court/],
  [{ pinned: { court: 'Inland' } }, /"Inland" is no option.*North/],
  [{ pinned: { court: ['North', 'South'] } }, /takes one value/],
  [{ form: 2 }, /no form 2.*forms 0 to 1/],
  [{ form: 1 }, /does not send form 1.*password/],
])('%j gets one clear message before any search', async (options, message) => {
  const login =
    '<form method="post"><input name="user"><input type="password" name="pw"><button>Log in</button></form>';
  const site = await serve(() => page(`<form>${controls(['court'])}<button>Search</button></form>${login}`));
  await expect(open(site, options)).rejects.toMatchObject({ status: 2, message: expect.stringMatching(message) });
  expect(site.visits.map(({ url }) => url.pathname + url.search)).toEqual(['/robots.txt', '/']);
});

test('a search in a frame from another site is named, not followed', async () => {
  const site = await serve(() => page('<iframe src="https://search.example/cases"></iframe>'));
  await expect(open(site)).rejects.toThrow(/no search form.*https:\/\/search\.example\/cases/);
});

test.each([
  [
    'a table of operators is no list',
    [
      ['AND', 'finds both words', 'wool AND salt'],
      ['NOT', 'leaves a word out', 'wool NOT salt'],
      ['ORDERED', 'keeps the order', 'wool ORDERED salt'],
    ],
    0,
  ],
  ['a few records are one', cases.slice(0, 3).map(({ party, matter, filed }) => [party, matter, filed]), 3],
])('on a search page that comes back for an empty search, %s', async (_name, rows, count) => {
  const list = (shown) => `<table><tr><th>Name</th><th>Description</th><th>Details</th></tr>
    ${each(shown, (row) => `<tr>${each(row, (cell) => `<td>${cell}</td>`)}</tr>`)}</table>`;
  const site = await serve(({ params }) => {
    const found = count > 0 ? rows.filter(([party]) => party === params.get('q')) : [];
    const answer = found.length > 0 ? list(found) : '<p>No results.</p>';
    return page(
      `<form>${controls(['q'], params)}<button>Search</button></form>${params.get('q') ? answer : list(rows)}`,
    );
  });
  expect((await (await open(site)).read({})).sightings).toHaveLength(count);
});

test('a page without matches whose form is labelled like the columns is no record', async () => {
  const form = (params) => `<p>Party: <input name="party" value="${params.get('party') ?? ''}"></p>
    <p>${select('court', 'Court:', ['North'])}</p><p>${select('status', 'Status:', ['Open'])}</p><p>Filed: <input name="f"> (year)</p>`;
  const { read } = await open(await serveSearch(cases, { form, nothing: '' }));
  await read({});
  expect(await read({ party: 'Xy' })).toMatchObject({ kind: 'empty', sightings: [] });
});

test('the one match that a search jumps to is a record, whatever its values say', async () => {
  const site = await serveSearch(cases, {
    fields: ['party'],
    intercept: ({ url, params }) => {
      if (url.pathname === '/case')
        return page('<p>Party: Ida Quill</p><dl><dt>Court<dd>North</dl><table><tr><td>Status<td>Access denied</table>');
      return params.get('party') === 'Qui' ? redirect('/case?no=7') : undefined;
    },
  });
  const { read } = await open(site);
  await read({});
  expect(await read({ party: 'Qui' })).toMatchObject({
    detail: true,
    sightings: [{ values: { status: 'Access denied' } }],
  });
});

test('what Dredge makes of a silent page is not given as the site’s words', async () => {
  const { read } = await open(
    await serve(() => page(`<form action="/s">${controls(['party'])}<button>Search</button></form>`)),
  );
  const answer = await read({});
  expect(answer).toMatchObject({ kind: 'invalid', diagnosis: 'The site showed its search form again.' });
  expect(answer.message).toBeUndefined();
});

test('a "please wait" page is waited out before its address is followed', async () => {
  let readyAt = Infinity;
  const site = await serve(({ url, params }) => {
    if (url.pathname === '/') {
      readyAt = Date.now() + 900;
      return `<meta http-equiv="refresh" content="1; url=/list?for=O'Hara"><p>Einen Moment.</p>`;
    }
    return page(Date.now() >= readyAt && params.get('for') === "O'Hara" ? table(cases.slice(0, 9)) : '');
  });
  expectCases(await (await open(site)).read({}), cases.slice(0, 9));
});
