import dns from 'node:dns';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect, createServer as createNetServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { listen, serve } from '../../test/support/server.ts';
import { formatCookieFile, readCookieFile } from './cookies.ts';
import { createSession } from './index.ts';
import { proxiesFromEnvironment } from './proxies.ts';

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

async function get(url, options = {}) {
  const session = await createSession({ url, delay: 0, ...options });
  onTestFinished(() => session.close());
  return session.send({ method: 'GET', url });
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
  const host = await listen(
    createServer((request, response) => {
      paths.add(request.url);
      response.writeHead(500).end();
    }),
  );
  await expect(get(`http://${host}/`)).rejects.toThrow(/cannot tell what the site allows/);
  expect([...paths]).toEqual(['/robots.txt']);
});

test('robots.txt is followed to any path', async () => {
  const host = await listen(
    createServer((request, response) => {
      if (request.url === '/robots.txt') response.writeHead(301, { location: '/files/crawlers' });
      response.end('User-agent: *\nDisallow: /');
    }),
  );
  await expect(get(`http://${host}/`)).rejects.toThrow(/robots\.txt forbids/);
});

test.each(['Sitemap: /map.xml', 'Crawl-delay: 0', 'Host: a\n\nNoindex: /b'])('%j splits no group', async (line) => {
  const site = await serve(() => 'ok', { robots: `User-agent: Dredge\n${line}\nUser-agent: other\nDisallow: /` });
  await expect(get(site.url)).rejects.toThrow(/robots\.txt forbids/);
});

test('the sitemaps of robots.txt are known once it has been read', async () => {
  const { url } = await serve(() => 'ok', {
    robots: 'Sitemap: https://site.test/a%2Db.xml\nUser-agent: *\nsitemap:/more.xml',
  });
  const session = await createSession({ url, delay: 0 });
  onTestFinished(() => session.close());
  expect(session.sitemaps(url)).toEqual([]);
  await session.send({ method: 'GET', url });
  expect(session.sitemaps(url)).toEqual(['https://site.test/a-b.xml', `${url}more.xml`]);
});

test('cookies in any script are sent as UTF-8, as a browser sends them', async () => {
  const site = await serve(() => 'ok');
  await get(site.url, { cookies: ['town=Łódź'], cookieFile: cookieFile('127.0.0.1\tFALSE\t/\tFALSE\t0\tname\tZoé') });
  expect(Buffer.from(site.visits.at(-1).headers.cookie, 'latin1').toString()).toBe('name=Zoé; town=Łódź');
});

test('http_proxy is used, except for the hosts in no_proxy', async () => {
  const site = await serve(() => 'direct');
  const proxy = createServer(({ url, headers }, response) => response.end(`${url} ${headers['proxy-authorization']}`));
  vi.stubEnv('http_proxy', `jo:pw@${await listen(proxy)}`);
  vi.stubEnv('no_proxy', '');
  vi.stubEnv('NO_PROXY', '');
  expect(Buffer.from((await get(site.url)).body).toString()).toBe(`${site.url} Basic ${btoa('jo:pw')}`);
  vi.stubEnv('no_proxy', '127.0.0.0/8');
  expect(Buffer.from((await get(site.url)).body).toString()).toBe('direct');
});

test('a SOCKS proxy is used', async () => {
  const site = await serve(() => 'through');
  const ports = [];
  const proxy = createNetServer((socket) => {
    socket.once('data', () => {
      socket.write(Buffer.from([5, 0]));
      socket.once('data', (request) => {
        ports.push(request.readUint16BE(request.length - 2));
        socket.write(Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
        pipeline(socket, connect(ports[0], '127.0.0.1'), socket, () => {});
      });
    });
  });
  vi.stubEnv('http_proxy', `socks5://${await listen(proxy)}`);
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  expect(Buffer.from((await get(site.url)).body).toString()).toBe('through');
  expect(ports).toEqual([Number(new URL(site.url).port)]);
});

test.each([
  ['10.0.0.0/8', 'http://10.2.3.4/', true],
  ['10.0.0.0/8', 'http://11.2.3.4/', false],
  ['a.test, fd00::/8', 'http://[fd00::1]:81/', true],
  ['::1', 'http://[::1]/', true],
  ['[::1]:81', 'http://[::1]/', false],
  ['.site.test:443', 'https://www.site.test/', true],
  ['*.Site.test', 'http://site.test/', true],
  ['site.test', 'http://mysite.test/', false],
  ['a.test,*', 'http://site.test/', true],
])('no_proxy=%s covers %s: %s', (list, url, covers) => {
  vi.stubEnv('http_proxy', 'proxy.test:3128');
  vi.stubEnv('no_proxy', list);
  expect(proxiesFromEnvironment()(new URL(url)) === null).toBe(covers);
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
