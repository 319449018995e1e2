import dns from 'node:dns';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { serve } from '../../test/support/server.ts';
import { formatCookieFile, readCookieFile } from './cookie-file.ts';
import { createSession } from './index.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function get(url, options = {}) {
  const session = await createSession({ url, delay: 0, ...options });
  onTestFinished(() => session.close());
  return session.send({ method: 'GET', url });
}

async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  return `127.0.0.1:${server.address().port}`;
}

function cookieFile(text) {
  const path = join(scratchFolder(), 'cookies.txt');
  writeFileSync(path, text);
  return path;
}

test('an unknown host gets one clear message', async () => {
  const missing = Object.assign(new Error('getaddrinfo'), { code: 'ENOTFOUND' });
  vi.spyOn(dns, 'lookup').mockImplementation((_host, _options, callback) => callback(missing));
  await expect(get('http://site.test/')).rejects.toMatchObject({
    status: 1,
    message: 'Cannot reach site.test: there is no host of that name. Check the address and your connection.',
  });
});

test('a robots.txt that the server fails to give allows nothing', async () => {
  const paths = new Set();
  const host = await listen((request, response) => {
    paths.add(request.url);
    response.writeHead(500).end();
  });
  await expect(get(`http://${host}/`)).rejects.toThrow(/cannot tell what the site allows/);
  expect([...paths]).toEqual(['/robots.txt']);
});

test('http_proxy is used, except for the hosts in no_proxy', async () => {
  const site = await serve(() => 'direct');
  vi.stubEnv('http_proxy', await listen((request, response) => response.end(`proxied ${request.url}`)));
  vi.stubEnv('no_proxy', '');
  expect(Buffer.from((await get(site.url)).body).toString()).toBe(`proxied ${site.url}`);
  vi.stubEnv('no_proxy', '127.0.0.1');
  expect(Buffer.from((await get(site.url)).body).toString()).toBe('direct');
});

test('a cookie file gives the live cookies of this site, however it was saved', async () => {
  const site = await serve(() => 'ok');
  const lines = [
    '\ufeff# Netscape HTTP Cookie File',
    '',
    '#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tsid\tone',
    '127.0.0.1  true  /  false  99999999999  spaced  two',
    '127.0.0.1\tFALSE\t/\tFALSE\t1000\texpired\tthree',
    '.example.org\tTRUE\t/\tFALSE\t0\tforeign\tfour',
  ];
  await get(site.url, { cookieFile: cookieFile(lines.join('\r\n')) });
  expect(site.visits.at(-1).headers.cookie).toBe('sid=one; spaced=two');
});

test.each([
  ['[{"name": "sid"}]', /Line 1 .* not in the cookies.txt format/],
  ['.example.org\tTRUE\t/\tFALSE\t0\ta\tb', /no cookies for site.test/],
  ['site.test\tFALSE\t/\tFALSE\t1000\ta\tb', /only expired cookies/],
])('the cookie file %j is refused', async (text, message) => {
  await expect(createSession({ url: 'http://site.test/', cookieFile: cookieFile(text) })).rejects.toThrow(message);
});

test('a cookie file reads back as it was written', async () => {
  const cookies = [
    { name: 'a', value: 'b c', domain: '.site.test', path: '/x', expires: 2e9, secure: true, httpOnly: true },
    { name: 'empty', value: '', domain: 'site.test', path: '/', expires: -1, secure: false, httpOnly: false },
  ];
  expect(await readCookieFile(cookieFile(formatCookieFile(cookies)))).toEqual(cookies);
});
