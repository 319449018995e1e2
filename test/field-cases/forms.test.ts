import { expect, test } from 'vitest';
import { serve } from '../support/server.ts';
import { expectComplete, expectIncomplete, harvestSite } from './support/harvesting.ts';
import { box, cards, controls, each, hidden, nextLink, numbers, page, select, table } from './support/markup.ts';
import { COURTS, makeCases, matching, STATUSES } from './support/records.ts';
import { redirect, serveSearch, serveWithSessions, showing, slice } from './support/sites.ts';

const postBack = (target, argument) => `javascript:__doPostBack('${target}','${argument}')`;

/** One form around the whole page, whose state comes back in a hidden field. */
function stateful(state, body) {
  const encoded = Buffer.from(JSON.stringify(state)).toString('base64');
  return page(`<form method="post" action="/" id="form1">${hidden('__VIEWSTATE', encoded)}${hidden('__EVENTTARGET', '')}
    ${hidden('__EVENTARGUMENT', '')}${body}</form>`);
}

const stateIn = (params) => JSON.parse(Buffer.from(params.get('__VIEWSTATE') ?? 'e30=', 'base64').toString());

const PAGERS = {
  'post-back links in sets of five': {
    draw({ number, last }) {
      const first = number - ((number - 1) % 5);
      const link = (other, caption = other) => `<td><a href="${postBack('grid', `Page$${other}`)}">${caption}</a></td>`;
      const set = [0, 1, 2, 3, 4].map((step) => first + step).filter((other) => other <= last);
      const cells = each(set, (other) => (other === number ? `<td><span>${other}</span></td>` : link(other)));
      return `<table><tr>${first > 1 ? link(first - 1, '...') : ''}${cells}${first + 5 <= last ? link(first + 5, '...') : ''}</tr></table>`;
    },
    wanted: (params) => Number(params.get('__EVENTARGUMENT').split('$')[1]),
  },
  'numbered buttons': {
    draw: (view) => numbers(view, (other) => `<input type="submit" name="goto" value="${other}">`),
    wanted: (params) => Number(params.get('goto')),
  },
  images: {
    draw: ({ number, last }) =>
      number < last ? '<input type="image" name="fwd" src="/arrow.gif" alt="Next page">' : '',
    wanted: (params, state) => params.has('fwd.x') && state.number + 1,
  },
};

test.each(Object.keys(PAGERS))('a form around the whole page is paged by %s', async (name) => {
  const cases = makeCases(125);
  const site = await serve(({ method, params }) => {
    const search = `${controls(['court'], params)}<input type="submit" name="find" value="Search">`;
    if (method === 'GET') return stateful({}, search);
    const state = params.has('find') ? { court: params.get('court') } : stateIn(params);
    const number = params.has('find') ? 1 : PAGERS[name].wanted(params, state);
    if (!number || state.court === undefined) return { status: 400, body: 'Invalid postback' };
    const view = slice(matching(cases, new URLSearchParams({ court: state.court })), number);
    return stateful({ ...state, number }, search + showing(view) + table(view.shown) + PAGERS[name].draw(view));
  });
  const { store } = await harvestSite(site, { maxRequests: 10 });
  const result = await harvestSite(site, { store });
  expectComplete(result, cases);
  expect(result.report.requests).toBeLessThan(25);
});

const ROOMS = {
  North: ['Quay', 'Mill'],
  South: ['Abbey'],
  East: ['Fen', 'Dyke', 'Ferry'],
  West: ['Moor'],
  Harbour: ['Pier'],
};

test('a select that is filled after another is chosen has its options discovered', async () => {
  const cases = makeCases(110).map((item, index) => ({
    ...item,
    room: ROOMS[item.court][index % ROOMS[item.court].length],
  }));
  const site = await serve(({ params }) => {
    const [court, room] = [params.get('court') ?? '', params.get('room') ?? ''];
    const more = `onchange="${postBack('court', '')}"`;
    const form = `${select('court', 'Court', COURTS, { any: '-- Select --', chosen: court, more })}
      ${select('room', 'Courthouse', ROOMS[court] ?? [], { any: '-- Select --', chosen: room })}
      <input type="submit" name="find" value="Search">`;
    if (!params.has('find')) return stateful({ court }, form);
    if (room && stateIn(params).court !== court) return { status: 400, body: 'Invalid postback or callback argument.' };
    if (!room) return stateful({ court }, `${form}<span class="error">Courthouse is required.</span>`);
    const found = cases.filter((item) => item.room === room);
    return stateful({ court }, `${form}<p>${found.length} records found</p>${table(found)}`);
  });
  expectComplete(await harvestSite(site), cases);
  const pinned = await harvestSite(site, { set: { Courthouse: 'dyke', court: 'East' } });
  expectComplete(
    pinned,
    cases.filter(({ room }) => room === 'Dyke'),
  );
});

test.each([
  ['stands at its prompt', '-- Choose --'],
  ['has an option preselected', ''],
])('a first form that %s is followed to the second', async (_name, any) => {
  const cases = makeCases(100);
  const site = await serveWithSessions(({ url, params }, session) => {
    const first = `<form method="post" action="/step2">${select('court', 'Court', COURTS, { any })}<button>Continue</button></form>`;
    if (url.pathname === '/') return page(first);
    if (url.pathname === '/step2') {
      session.court = params.get('court');
      if (!session.court) return page(`<p class="error">Please select a court.</p>${first}`);
      return page(
        `<form action="/list">${select('status', 'Status', STATUSES, { any: '' })}<button>Show cases</button></form>`,
      );
    }
    const status = params.get('status');
    const view = slice(
      matching(cases, new URLSearchParams({ court: session.court, status })),
      Number(params.get('page') ?? 1),
      { size: 5 },
    );
    const address = (number) => `/list?status=${status}&amp;page=${number}`;
    return page(showing(view) + cards(view.shown) + nextLink({ ...view, address }));
  });
  const { store } = await harvestSite(site, { maxRequests: 25 });
  expectComplete(await harvestSite(site, { store }), cases);
});

const TERMS = '<h2>Terms of use</h2><p>The register is provided without warranty, and may not be resold.</p>';
const GATES = {
  buttons:
    '<form method="post" action="/agree"><button name="no">I do not agree</button><button name="yes">I agree</button></form>',
  'a box':
    '<form action="/agree"><label><input type="checkbox" name="yes"> I accept these terms</label><button>Continue</button></form>',
  'a link': '<p><a href="/about/Home">Decline</a> <a href="/agree?yes=1">Accept</a></p>',
};

test.each(Object.keys(GATES))('terms of use with %s are shown, and passed only with consent', async (name) => {
  const cases = makeCases(35);
  const site = await serveSearch(cases, {
    intercept({ url, params, headers }) {
      if (url.pathname === '/agree' && params.has('yes'))
        return { status: 303, headers: { location: '/', 'set-cookie': 'agreed=1' } };
      return headers.cookie?.includes('agreed') ? undefined : page(TERMS + GATES[name]);
    },
  });
  const refused = await harvestSite(site).then(
    ({ report }) => report.stopped,
    (error) => error,
  );
  expect(refused).toMatchObject({
    reason: 'consent',
    message: expect.stringMatching(/may not be resold[^]*--accept-terms/),
  });
  expect(site.visits.map(({ url }) => url.pathname)).not.toContain('/agree');
  expectComplete(await harvestSite(site, { acceptTerms: true }), cases);
});

test('a notice that does not call itself terms is known by its two buttons', async () => {
  const site = await serve(() =>
    page(`<h2>Before you search</h2><p>This is not the official record.</p>${GATES.buttons}`),
  );
  const refused = await harvestSite(site).then(
    ({ report }) => report.stopped,
    (error) => error,
  );
  expect(refused.reason).toBe('consent');
});

test('a box for the terms inside the search form is ticked only with consent', async () => {
  const cases = makeCases(25);
  const form = (params) =>
    `${controls(['court'], params)}<label><input type="checkbox" name="ok"> I agree to the terms of use</label>`;
  const site = await serveSearch(cases, { form, find: (params) => (params.has('ok') ? matching(cases, params) : []) });
  const refused = await harvestSite(site).then(
    ({ report }) => report.stopped,
    (error) => error,
  );
  expect(refused.reason).toBe('consent');
  expect(site.visits.filter(({ params }) => params.has('ok'))).toEqual([]);
  expectComplete(await harvestSite(site, { acceptTerms: true }), cases);
});

test('of the buttons in one form, only those that search and page are pressed', async () => {
  const cases = makeCases(44);
  const submit = (name, caption) => `<input type="submit" name="${name}" value="${caption}">`;
  const site = await serve(({ method, params }) => {
    const banner = `<div>This site uses cookies. ${submit('cookies', 'Accept')}</div>`;
    const search = `${banner}${box('party', 'Party', params.get('party'))}${submit('clear', 'Clear')}${submit('find', 'Search')}`;
    if (method === 'GET') return stateful({}, search);
    const view = slice(matching(cases, params), params.has('next') ? stateIn(params).number + 1 : 1);
    const row = (
      item,
    ) => `<tr><td><input type="checkbox" name="pick" value="${item.number}"></td><td>${item.number}</td>
      <td><input name="party-${item.number}" value="${item.party}"></td><td>${item.court}</td><td>${submit(`drop-${item.number}`, 'Delete')}</td></tr>`;
    const rows = `<table><tr><th></th><th>Number</th><th>Party</th><th>Court</th><th></th></tr>${each(view.shown, row)}</table>`;
    const buttons = submit('purge', 'Delete selected') + (view.number < view.last ? submit('next', 'Next') : '');
    return stateful({ number: view.number }, search + showing(view) + rows + buttons);
  });
  const result = await harvestSite(site, { acceptTerms: true });
  expectComplete(result, cases);
  expect(Object.values(result.rows[0])).toContain(cases[0].party);
  const sent = site.visits.flatMap(({ params }) => [...params.keys()]);
  expect(sent.filter((name) => /^(?:cookies|clear|purge|drop|pick)/.test(name))).toEqual([]);
});

test.each([
  ['windows-1252', { Zürich: 'Z%FCrich', Genève: 'Gen%E8ve' }],
  ['EUC-JP', { 東京: '%C5%EC%B5%FE', 大阪: '%C2%E7%BA%E5' }],
])('choices are sent in %s when the page is', async (charset, sentAs) => {
  const courts = Object.keys(sentAs);
  const cases = makeCases(30, (index) => ({ court: courts[index < 13 ? 0 : 1] }));
  const bytesOf = (html) => {
    const escapedHtml = courts.reduce((text, court) => text.replaceAll(court, sentAs[court]), html);
    return Buffer.from(unescape(escapedHtml), 'latin1');
  };
  const site = await serve(({ body }) => {
    const form = `<form method="post">${select('court', 'Court', courts, { any: '' })}<button>Search</button></form>`;
    const found = cases.filter(({ court }) => body.toString() === `court=${sentAs[court]}`);
    const list = found.length > 0 ? `<p>${found.length} results</p>${table(found)}` : '<p>No results.</p>';
    return {
      headers: { 'content-type': `text/html; charset=${charset}` },
      body: bytesOf(page(form + (body.length > 0 ? list : ''))),
    };
  });
  const result = await harvestSite(site);
  expectComplete(result, cases);
  expect(result.rows.flatMap(Object.values)).toEqual(expect.arrayContaining(courts));
});

test('a form in a frameset and results in a frame behind a refresh are followed', async () => {
  const cases = makeCases(33);
  const site = await serve(({ url, params }) => {
    const view = slice(matching(cases, params), Number(params.get('page') ?? 1));
    const address = (number) => `/rows?court=${params.get('court')}&amp;page=${number}`;
    const pages = {
      '/': '<frameset rows="80,*"><frame name="banner" src="/banner"><frame src="/form"></frameset>',
      '/banner': '<h1>County courts</h1>',
      '/form': `<form action="/wait">${controls(['court'])}<input type="submit" value="Search"></form>`,
      '/wait': `<meta http-equiv="refresh" content="0; URL='/outer${url.search}'"><p>Searching, please wait…</p>`,
      '/outer': page(`<iframe src="/rows${url.search}"></iframe>`),
      '/rows': showing(view) + table(view.shown) + nextLink({ ...view, address }),
    };
    return pages[url.pathname];
  });
  expectComplete(await harvestSite(site), cases);
});

test('a login that lapses stops the run, and a new one resumes it', async () => {
  const cases = makeCases(64);
  let uses = 0;
  const login = page(
    '<form method="post"><input name="user"><input type="password" name="pw"><button>Sign in</button></form>',
  );
  const intercept = ({ url, headers }) => {
    if (url.pathname === '/login') return login;
    return headers.cookie === 'auth=second-login' || uses++ < 4 ? undefined : redirect('/login');
  };
  const site = await serveSearch(cases, { intercept });
  const stopped = await harvestSite(site, { cookies: ['auth=first-login'] });
  expectIncomplete(stopped);
  expect(stopped.report.stopped.reason).toBe('login');
  expectComplete(await harvestSite(site, { store: stopped.store, cookies: ['auth=second-login'] }), cases);
  expect(site.visits.filter(({ method }) => method === 'POST')).toEqual([]);
});
