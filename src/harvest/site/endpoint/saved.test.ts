import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../../../test/support/server.ts';
import { pageFromText } from '../../../html/page.ts';
import { createSession } from '../../../net/index.ts';
import { siteSchema } from '../../../recipe/site.ts';
import { fetchPage } from '../../../sources/http.ts';
import { openSite, startLearning } from '../index.ts';
import { learnEndpoint } from './learn.ts';
import { noteEndpoint } from './open.ts';

const ROWS = Array.from({ length: 45 }, (_, index) => ({ code: `K${1000 + index}`, name: `Mill number${index}` }));
const NEEDS_BROWSER = /needs scripts, and no browser was found/;

afterEach(() => void vi.unstubAllEnvs());

/**
 * Learns the endpoint of a site that gives each visitor a token, and gives the recipe as a store would. `send` says
 * how the page's script asks, and `site` can be changed before a later run.
 */
async function learn(send) {
  vi.stubEnv('DREDGE_BROWSER', '/none');
  const site = { visitors: 0, token: '', largest: 20, script: 'app.js', path: '/api', hidesToken: false };
  const server = await serve(({ url, params, headers }) => {
    if (url.pathname === '/') {
      site.token = `a8Kq3ZpX7mR2vT9w${++site.visitors}`;
      const meta = site.hidesToken ? '' : `<meta name="csrf" content="${site.token}">`;
      const body = `${meta}<div id="app"></div><script>seed = "${site.token}"</script><script src="${site.script}"></script>`;
      return { body, headers: send.byCookie ? { 'set-cookie': `guard=${site.token}` } : {} };
    }
    if (url.pathname !== site.path) return { status: 404 };
    if (send.isGuarded && ![headers['x-guard'], params.get('t')].includes(site.token)) return { status: 403 };
    const rows = ROWS.slice(Number(params.get('offset'))).slice(0, Math.min(site.largest, params.get('limit')));
    return { body: JSON.stringify({ rows }) };
  });
  site.hidesToken = Boolean(send.byCookie ?? send.byScript);
  async function connect(known, isResumed) {
    const session = await createSession({ url: server.url, delay: 0 });
    onTestFinished(() => session.close());
    return { session, url: server.url, known, isResumed, pinned: {}, onNotice: () => {} };
  }

  const first = await connect(startLearning(), false);
  const { session, known } = first;
  const start = await fetchPage(session, { method: 'GET', url: server.url });
  async function show(offset) {
    const { query = '', headers } = send.ask?.(site.token) ?? {};
    const request = { method: 'GET', url: `${server.url}api?offset=${offset}&limit=10${query}`, headers };
    const cells = ROWS.slice(offset, offset + 10).map(({ code, name }) => `<tr><td>${code}<td>${name}`);
    const page = pageFromText(`<table>${cells.join('')}</table>`, server.url);
    return { page, exchanges: [{ request, response: await session.send(request) }] };
  }
  const demonstrator = { fields: [], search: () => show(0), advance: () => show(10) };
  noteEndpoint(first, await learnEndpoint({ session, demonstrator }, {}, await show(0)), start.page);
  const stored = JSON.stringify({ learned: known.site });
  expect(stored).not.toContain(site.token);

  async function codesInLaterRun({ isResumed = false } = {}) {
    const opened = await openSite(
      await connect(startLearning(siteSchema.parse(JSON.parse(stored)).learned, known.template), isResumed),
    );
    const codes = [];
    for (let cursor = { page: 1 }; cursor; ) {
      const { answer } = await opened.read({}, cursor);
      codes.push(...answer.sightings.map(({ values }) => values.code));
      cursor = answer.next;
    }
    return codes;
  }
  return { site, server, codesInLaterRun };
}

const inHeader = (token) => ({ headers: { 'x-guard': token } });

test.each([
  ['no token', {}],
  ['a token from a cookie', { isGuarded: true, byCookie: true, ask: inHeader }],
  ['a token from the page', { isGuarded: true, ask: (token) => ({ query: `&t=${token}` }) }],
])('a later run uses a saved endpoint with %s, and needs no browser', async (_name, send) => {
  const { server, codesInLaterRun } = await learn(send);
  const before = server.visits.length;
  expect(await codesInLaterRun()).toEqual(ROWS.map(({ code }) => code));
  expect(server.visits.slice(before).map(({ url }) => url.pathname)).toEqual([
    '/robots.txt',
    '/',
    '/api',
    '/api',
    '/api',
  ]);
});

test.each([
  ['it has moved', {}, { path: '/v2' }],
  ['its pages are now cut shorter', {}, { largest: 15 }],
  ['the page has other scripts', {}, { script: 'app2.js' }],
  ['only a script knows its token', { byScript: true, ask: inHeader }, {}],
])('it is learned anew where %s', async (_name, send, change) => {
  const { site, codesInLaterRun } = await learn(send);
  Object.assign(site, change);
  await expect(codesInLaterRun()).rejects.toThrow(NEEDS_BROWSER);
});

test('a request that holds a date serves its own run, and no refresh', async () => {
  const { codesInLaterRun } = await learn({ ask: () => ({ query: '&until=2025-03-04' }) });
  expect(await codesInLaterRun({ isResumed: true })).toHaveLength(ROWS.length);
  await expect(codesInLaterRun()).rejects.toThrow(NEEDS_BROWSER);
});
