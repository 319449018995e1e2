import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer } from 'node:https';
import { connect, createServer as createNetServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { TLSSocket } from 'node:tls';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { certify, der } from '../../test/support/certificates.ts';
import { scratchFolder } from '../../test/support/command.ts';
import { listen, serve } from '../../test/support/server.ts';
import { openStore } from '../store/open.ts';
import { createSession } from './index.ts';
import { MAX_CERTIFICATE_BYTES } from './limits.ts';

const root = certify('Root', { isAuthority: true });
const stranger = certify('Stranger', { isAuthority: true });
const authorityUnder = (issuer, more) => certify(`Under ${issuer.name}`, { issuer, isAuthority: true, ...more });

beforeEach(() => {
  const path = join(scratchFolder(), 'root.pem');
  writeFileSync(path, root.cert);
  vi.stubEnv('NODE_EXTRA_CA_CERTS', path);
});
afterEach(() => void vi.unstubAllEnvs());

async function get(url, options = {}) {
  const session = await createSession({ url, delay: 0, ...options });
  onTestFinished(() => session.close());
  return Buffer.from((await session.send({ method: 'GET', url })).body).toString();
}

async function serveSecurely({ key, cert }, options = {}) {
  const paths = [];
  const server = createServer({ key, cert, ...options }, ({ url }, response) => {
    paths.push(url);
    response.end('rows');
  });
  return { url: `https://${await listen(server)}/`, paths };
}

/** A site that sends only its own certificate, which says where its issuer's is. */
async function serveWithoutIssuer(issuer, file = issuer.raw) {
  const repository = await serve(() => ({ body: file }));
  return { ...(await serveSecurely(certify('Site', { issuer, issuerAt: `${repository.url}ca` }))), repository };
}

test.each([
  ['DER', ({ raw }) => raw],
  ['PEM', ({ cert }) => cert],
  ['a bundle', ({ raw }) => der(0x30, der(0x06, Buffer.from([42])), der(0xa0, stranger.raw, raw))],
])('a missing intermediate is fetched as %s, once, with no credentials', async (_name, fileOf) => {
  const issuer = authorityUnder(root);
  const { url, repository } = await serveWithoutIssuer(issuer, fileOf(issuer));
  const sent = [];
  const given = { cookies: ['sid=hunter2'], headers: ['X-Key: hunter2'], onRequest: (one) => sent.push(one.url) };
  expect(await get(url, given)).toBe('rows');
  expect(sent).toEqual([`${url}robots.txt`, `${repository.url}ca`, `${url}robots.txt`, url]);
  expect(JSON.stringify(repository.visits)).not.toContain('hunter2');
});

test('two missing intermediates are fetched', async () => {
  const upper = authorityUnder(root);
  const repository = await serve(() => ({ body: upper.raw }));
  const { url } = await serveWithoutIssuer(authorityUnder(upper, { issuerAt: repository.url }));
  expect(await get(url)).toBe('rows');
});

test.each([
  ['an authority that signed itself', () => serveWithoutIssuer(stranger)],
  [
    'one that spells its own name in two ways',
    () => serveWithoutIssuer(certify('A', { isAuthority: true, issuer: { ...stranger, name: 'a' } })),
  ],
  ['an intermediate of an unknown authority', () => serveWithoutIssuer(authorityUnder(stranger))],
  ['a forged intermediate', () => serveWithoutIssuer(authorityUnder({ ...stranger, name: 'Root' }))],
  ['a certificate that is no authority', () => serveWithoutIssuer(certify('Other site', { issuer: root }))],
  ['an expired intermediate', () => serveWithoutIssuer(authorityUnder(root, { days: [-2, -1] }))],
  ['a file past the limit', (issuer) => serveWithoutIssuer(issuer, issuer.cert.padEnd(MAX_CERTIFICATE_BYTES + 1))],
])('fetching %s earns no trust', async (_name, start) => {
  const { url, paths } = await start(authorityUnder(root));
  await expect(get(url)).rejects.toThrow(/^Cannot reach .*certificate/);
  expect(paths).toEqual([]);
});

test('an issuer at a private address that is not the site’s is not asked', async () => {
  const issuer = authorityUnder(root);
  const repository = await serve(() => ({ body: issuer.raw }));
  const { url } = await serveSecurely(
    certify('Site', { issuer, issuerAt: repository.url.replace('127.0.0.1', 'localhost') }),
  );
  await expect(get(url)).rejects.toThrow(/issuer of its certificate is unknown/);
  expect(repository.visits).toEqual([]);
});

test.each([
  [/has expired/, certify('Site', { issuer: root, days: [-2, -1] }), {}],
  [/not valid yet/, certify('Site', { issuer: root, days: [1, 2] }), {}],
  [/for another name/, certify('Site', { issuer: root, address: '192.0.2.1' }), {}],
  [/self-signed.*NODE_EXTRA_CA_CERTS/, certify('Site'), {}],
  [/authority that is not trusted.*NODE_EXTRA_CA_CERTS/, certify('Site', { issuer: stranger }), { ca: stranger.cert }],
  [/TLS from before 1\.2/, certify('Site', { issuer: root }), { minVersion: 'TLSv1', maxVersion: 'TLSv1.1' }],
  [/client certificate/, certify('Site', { issuer: root }), { requestCert: true }],
])('a failure of TLS is told as %s', async (cause, certified, options) => {
  const { url, paths } = await serveSecurely(certified, options);
  await expect(get(url)).rejects.toThrow(cause);
  expect(paths).toEqual([]);
});

test('a server of plain HTTP is told from one whose TLS fails', async () => {
  const { url } = await serve(() => 'rows');
  await expect(get(url.replace('http', 'https'))).rejects.toThrow(/does not speak HTTPS on that port/);
});

test('HTTPS goes through a tunnel of https_proxy, and is verified there too', async () => {
  const tunnels = [];
  const proxy = createHttpServer().on('connect', ({ url }, socket) => {
    tunnels.push(`https://${url}/`);
    socket.write('HTTP/1.1 200 Established\r\n\r\n');
    pipeline(socket, connect(Number(url.split(':')[1]), '127.0.0.1'), socket, () => {});
  });
  vi.stubEnv('https_proxy', await listen(proxy));
  for (const name of ['no_proxy', 'NO_PROXY']) vi.stubEnv(name, '');
  const [good, bad] = [await serveSecurely(certify('Site', { issuer: root })), await serveSecurely(certify('Site'))];
  expect(await get(good.url)).toBe('rows');
  await expect(get(bad.url)).rejects.toThrow(/self-signed/);
  expect(tunnels).toEqual([good.url, bad.url]);
});

test.each([0, 20])('a reset after %i ms is no end of a body under TLS either', async (wait) => {
  const { key, cert } = certify('Site', { issuer: root });
  let count = 0;
  const server = createNetServer((plain) => {
    const socket = new TLSSocket(plain, { isServer: true, key, cert }).on('error', () => {});
    const reset = () => plain.resetAndDestroy();
    socket.once('data', () => {
      if (++count === 2) socket.write('HTTP/1.0 200 OK\r\n\r\nro', () => (wait ? setTimeout(reset, wait) : reset()));
      else socket.end('HTTP/1.0 200 OK\r\n\r\nrows');
    });
  });
  expect(await get(`https://${await listen(server)}/`)).toBe('rows');
});

test('a PostgreSQL server whose certificate is not trusted is told from one that is down', async () => {
  const { key, cert } = certify('Database');
  const server = createNetServer((socket) => {
    socket.once('data', () => {
      socket.write('S');
      new TLSSocket(socket, { isServer: true, key, cert }).on('error', () => {});
    });
  });
  const opening = openStore(`postgres://jo@${await listen(server)}/db?sslmode=verify-full`, 'write');
  await expect(opening).rejects.toThrow(/certificate is not trusted.*sslrootcert=FILE/);
});
