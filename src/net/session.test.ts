import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { serve } from '../../test/support/server.ts';
import { ForbiddenError, LimitError, LostError } from '../core/errors.ts';
import { createSession } from './index.ts';
import { DRIP_SECONDS, MAX_RESPONSE_BYTES } from './limits.ts';

async function visit(handler, { robots, ...options } = {}) {
  const site = await serve(handler, { robots });
  const session = await createSession({ url: site.url, delay: 0, ...options });
  onTestFinished(() => session.close());
  const get = (path = '', how = {}) => session.send({ method: 'GET', url: new URL(path, site.url).href }, how);
  const paths = () => site.visits.map(({ url }) => url.pathname);
  return { ...site, session, get, paths };
}

const textOf = (response) => Buffer.from(response.body).toString();
const redirect = (location, status = 302, headers = {}) => ({ status, headers: { location, ...headers } });

describe('redirects', () => {
  test.each([
    [302, 'GET', ''],
    [303, 'GET', ''],
    [307, 'POST', 'q=a'],
  ])('after a POST, %i leads to a %s that carries the new cookie', async (status, method, body) => {
    const { session, url, visits } = await visit((seen) =>
      seen.url.pathname === '/' ? redirect('/list', status, { 'set-cookie': 'step=1' }) : 'rows',
    );
    const response = await session.send({ method: 'POST', url, body: Buffer.from('q=a') });
    expect(response).toMatchObject({ url: `${url}list`, redirected: true, status: 200 });
    expect(visits.at(-1)).toMatchObject({ method, body: Buffer.from(body), headers: { cookie: 'step=1' } });
    expect(session.requests).toBe(3);
  });

  test('a target in raw UTF-8 is asked for as it was sent', async () => {
    const location = Buffer.from('/café').toString('latin1');
    const { get, paths } = await visit(({ url }) => (url.pathname === '/' ? redirect(location) : 'here'));
    await get();
    expect(paths().at(-1)).toBe('/caf%C3%A9');
  });

  test.each(['/account/log-out', '/index.php?action=logout', 'file:///nothing'])('%s is not followed', async (to) => {
    const { get, visits } = await visit(() => redirect(to));
    await expect(get()).rejects.toThrow(ForbiddenError);
    expect(visits).toHaveLength(2);
  });

  test('another site is neither asked nor redirected to, and its login page stops the run', async () => {
    const other = await serve(() => 'other');
    const { get } = await visit(({ url }) => redirect(other.url + url.pathname.slice(1)));
    await expect(get(other.url)).rejects.toThrow(/stays on the site/);
    await expect(get('moved')).rejects.toThrow(/another site/);
    await expect(get('sso/login')).rejects.toMatchObject({ reason: 'login' });
    expect(other.visits).toEqual([]);
  });

  test('a loop ends at the limit', async () => {
    const { get } = await visit(() => redirect('/'));
    await expect(get()).rejects.toThrow(LimitError);
  });
});

describe('robots.txt', () => {
  const robots = 'User-agent: *\nDisallow: /\n\nUser-agent: dredge\nDisallow: /~private\nDisallow: /*?f[0]=';

  test.each(['~private/a', '%7Eprivate', 'list?f[0]=a', 'list?f%5B0%5D=a', 'hop'])('forbids %s', async (path) => {
    const { get, paths } = await visit(({ url }) => (url.pathname === '/hop' ? redirect('/~private') : 'ok'), {
      robots,
    });
    await expect(get(path)).rejects.toThrow(/robots\.txt forbids/);
    expect(paths().filter((seen) => seen !== '/hop')).toEqual(['/robots.txt']);
    expect(textOf(await get('public'))).toBe('ok');
  });

  test('its Crawl-delay outweighs a shorter delay', async () => {
    const onNotice = vi.fn();
    const { get, session } = await visit(() => 'ok', { robots: 'User-agent: *\nCrawl-delay: 0.05', onNotice });
    await get();
    expect(session.pace).toBeGreaterThanOrEqual(0.05);
    expect(onNotice).toHaveBeenCalledWith(expect.stringContaining('0.05 s between requests'));
  });
});

describe('failures', () => {
  const faults = {
    '429': () => ({ status: 429, headers: { 'retry-after': '0' } }),
    '503': () => ({ status: 503 }),
    'a reset': (response) => void response.socket.resetAndDestroy(),
    'a cut-off body': (response) =>
      void response.writeHead(200, { 'content-length': 99 }).write('par', () => response.destroy()),
    'cut-off gzip': () => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync('partial').subarray(0, 14) }),
  };

  test.each(Object.entries(faults))('%s is retried', async (_name, fault) => {
    let left = 2;
    const { get, session } = await visit((_seen, response) => (left-- > 0 ? fault(response) : 'whole'));
    expect(textOf(await get())).toBe('whole');
    expect(session.requests).toBe(4);
  });

  test('Retry-After is waited for, and a signal ends the wait', async () => {
    const stop = new AbortController();
    const onNotice = vi.fn(() => void setTimeout(() => stop.abort(), 100));
    const busy = () => ({ status: 503, headers: { 'retry-after': '600' } });
    const { get, session } = await visit(busy, { signal: stop.signal, onNotice });
    await expect(get()).rejects.toMatchObject({ reason: 'signal' });
    expect(onNotice).toHaveBeenCalledWith(expect.stringContaining('Waiting 600 s'));
    expect(session.requests).toBe(2);
  });

  test('a signal ends a request that is under way', async () => {
    const stop = new AbortController();
    const { get } = await visit(() => stop.abort(), { signal: stop.signal });
    await expect(get()).rejects.toMatchObject({ reason: 'signal' });
  });

  test('a pause of hours stops the run', async () => {
    const { get } = await visit(() => ({ status: 429, headers: { 'retry-after': '7200' } }));
    await expect(get()).rejects.toMatchObject({ reason: 'blocked', message: expect.stringContaining('120 minutes') });
  });

  test('one page is lost, but a site that keeps failing stops the run', async () => {
    const { get } = await visit((_seen, response) => faults['a reset'](response));
    for (const path of ['a', 'b', 'c']) await expect(get(path)).rejects.toThrow(LostError);
    await expect(get('d')).rejects.toMatchObject({ reason: 'blocked' });
  });

  test('a 500 that stays comes back as a response', async () => {
    const { get } = await visit(() => ({ status: 500, body: 'syntax error' }));
    expect(textOf(await get())).toBe('syntax error');
  });

  test('the budget counts robots.txt and retries', async () => {
    const { get, visits } = await visit(faults['503'], { maxRequests: 3 });
    await expect(get()).rejects.toMatchObject({ reason: 'budget' });
    expect(visits).toHaveLength(3);
  });

  test('a gate is entered and left once for each attempt, and is told how long the site wants to rest', async () => {
    const gate = { enter: vi.fn(), leave: vi.fn() };
    const { get } = await visit(() => ({ status: 429, headers: { 'retry-after': '7200' } }), { gate });
    await expect(get()).rejects.toThrow(/pause/);
    expect(gate.enter).toHaveBeenCalledTimes(2);
    expect(gate.leave.mock.calls.map(([, seconds]) => seconds)).toEqual([0, 7200]);
  });

  test('each request that is sent is reported, without its secrets', async () => {
    const sent = [];
    let left = 1;
    const handler = ({ url }, response) => {
      if (url.pathname === '/') return redirect('/list?sid=abc123def456');
      return left-- > 0 ? faults['a reset'](response) : 'rows';
    };
    const { session, url } = await visit(handler, {
      cookies: ['sid=abc123def456'],
      onRequest: (one) => sent.push(one),
    });
    await session.send({ method: 'POST', url, body: Buffer.from('q=a&t=abc123def456') });
    expect(sent).toMatchObject([
      { method: 'GET', url: `${url}robots.txt`, body: null, status: 404 },
      { method: 'POST', url, body: Buffer.from('q=a&t=xxxxxxxxxxxx'), status: 302 },
      { url: `${url}list?sid=xxxxxxxxxxxx`, status: null, failure: 'the connection was cut' },
      { status: 200, failure: null, bytes: 4 },
    ]);
    expect(session.requests).toBe(sent.length);
  });

  test('requests go one at a time', async () => {
    const events = [];
    const { get } = await visit(async () => {
      events.push('in');
      await new Promise((resolve) => setTimeout(resolve, 10));
      events.push('out');
      return 'ok';
    });
    await Promise.all([get('a'), get('b')]);
    expect(events).toEqual(['in', 'out', 'in', 'out']);
  });
});

describe('limits', () => {
  const huge = Buffer.alloc(MAX_RESPONSE_BYTES + 1);

  test.each([
    ['as sent', () => ({ body: huge })],
    ['once decompressed', () => ({ headers: { 'content-encoding': 'gzip' }, body: gzipSync(huge, { level: 1 }) })],
  ])('a response too large %s is refused without a retry', async (_name, handler) => {
    const { get, session } = await visit(handler);
    await expect(get()).rejects.toThrow(/over the limit of 32 MB/);
    expect(session.requests).toBe(2);
  });

  test.each([
    ['drips is given up', 8, /too slowly/],
    ['pauses after its first lines is waited for', 1, /^\.end$/],
  ])('a body that %s', async (_name, pieces, expected) => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
    onTestFinished(() => void vi.useRealTimers());
    const { get } = await visit(async (_seen, response) => {
      for (let piece = 0; piece < pieces; piece++) response.write('.');
      await new Promise((resolve) => setTimeout(resolve, 100));
      vi.advanceTimersByTime(3 * DRIP_SECONDS * 1000);
      response.end('end');
    });
    expect(await get().then(textOf, String)).toMatch(expected);
  });
});

describe('credentials', () => {
  test('go to their own site, and not with the data that a page needs from another', async () => {
    const other = await serve(() => 'data');
    const given = {
      cookies: ['Cookie: sid=abc123def456; lang=en'],
      headers: ['X-Api-Key: k-123456789'],
      contact: 'me@example.org',
    };
    const { get, visits } = await visit(() => redirect(other.url), given);
    expect(textOf(await get('', { need: 'data' }))).toBe('data');
    expect(visits.at(-1).headers).toMatchObject({ cookie: 'sid=abc123def456; lang=en', 'x-api-key': 'k-123456789' });
    expect(visits.at(-1).headers['user-agent']).toMatch(/^Dredge\/.*me@example\.org/);
    expect(JSON.stringify(other.visits)).not.toMatch(/abc123|k-123/);
  });

  test('are left out of the request that a response names', async () => {
    const { session, url } = await visit(() => 'ok', {
      cookies: ['sid=abc123def456'],
      headers: ['X-Key: k-123456789'],
    });
    const headers = { authorization: 'Bearer page', referer: `${url}?s=abc123def456` };
    const { request } = await session.send({ method: 'POST', url, headers, body: Buffer.from('s=abc123def456') });
    expect(request).toMatchObject({
      method: 'POST',
      url,
      headers: { referer: `${url}?s=xxxxxxxxxxxx` },
      body: 's=xxxxxxxxxxxx',
    });
    expect(JSON.stringify(request)).not.toMatch(/abc123|k-123|Bearer/);
  });

  test('a script cannot pass one on to another site', async () => {
    const other = await serve(() => 'data');
    const { get } = await visit(() => 'ok', { cookies: ['sid=abc123def456'] });
    await expect(get(`${other.url}?c=abc123def456`, { need: 'data' })).rejects.toThrow(/tried to send a cookie/);
    expect(other.visits).toEqual([]);
  });

  test('a login in the address is sent as a header, and is in no response', async () => {
    const site = await serve(() => ({ headers: { 'set-cookie': 'sid=abc123def456' } }));
    const url = site.url.replace('//', '//ann:p%40ss@');
    const session = await createSession({ url, delay: 0 });
    const response = await session.send({ method: 'GET', url });
    await session.close();
    expect(site.visits.at(-1).headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
    expect(JSON.stringify(response)).not.toMatch(/ann|abc123/);
    expect(session.redact('?sid=abc123def456')).toBe('?sid=xxxxxxxxxxxx');
  });

  test.each([
    { cookies: ['hunter2'] },
    { headers: ['A: hunter2\r\nB: c'] },
    { headers: ['hunter2'] },
    { contact: 'hunter2\n' },
  ])('%j is refused without being repeated', async (options) => {
    const error = await createSession({ url: 'http://site.test/', ...options }).catch((thrown) => thrown);
    expect(error).toMatchObject({ status: 2, message: expect.not.stringContaining('hunter2') });
  });
});
