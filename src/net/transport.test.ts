import { createServer } from 'node:net';
import { deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../test/support/server.ts';
import { createSession } from './index.ts';
import { createResponseParser } from './response-parser.ts';

const OK = 'HTTP/1.1 200 OK\r\n';
const CHUNKED = `${OK}Transfer-Encoding: chunked\r\n\r\n`;
const packed = (encoding, ...parts) =>
  `${OK}Content-Encoding: ${encoding}\r\n\r\n${parts.map((part) => part.toString('latin1')).join('')}`;

/** Gets the start page of a server that answers with bytes, or does with the socket as it likes. */
async function getFrom(answer) {
  let connections = 0;
  const server = createServer((socket) => {
    connections++;
    socket.on('data', (request) => {
      if (request.includes('/robots.txt')) return void socket.end('HTTP/1.0 404 Not Found\n\n');
      const given = typeof answer === 'string' ? answer : answer(socket, request.toString('latin1'));
      if (given) socket.end(given, 'latin1');
    });
  });
  const url = `http://${await listen(server)}/`;
  const session = await createSession({ url, delay: 0 });
  onTestFinished(() => session.close());
  const get = async () => Buffer.from((await session.send({ method: 'GET', url })).body).toString();
  return { text: await get(), get, connections: () => connections };
}

const FRAMED = [
  ['bare line feeds', 'HTTP/1.0 200 OK\nContent-Length: 4\n\nrows'],
  ['a folded header', `${OK}Content-Length:\r\n\t4\r\n\r\nrows`],
  ['an unasked 100 Continue', `HTTP/1.1 100 Continue\r\n\r\n${OK}Content-Length: 4\r\n\r\nrows`],
  ['a space before the colon', `${OK}Content-Length : 4\r\n\r\nrows`],
  ['a control character in a cookie', `${OK}Set-Cookie: a=b\x01c\x7f\r\nContent-Length: 4\r\n\r\nrows`],
  ['the same length twice', `${OK}Content-Length: 4\r\nContent-Length: 4, 4\r\n\r\nrows`],
  ['lines that are no headers', `${OK}Warning from script\r\nBad Name: 1\r\nContent-Length: 4\r\n\r\nrows`],
  ['an odd status line', '\r\nhttp/1.1  200\r\nContent-Length: 4\r\n\r\nrows'],
  ['padded chunks with bare line feeds', `${CHUNKED}1  \nr\n3;a=b\r\nows\r\n0\r\nExpires: 0\r\n\r\n`],
  ['no status', 'HTTP/1.1 OK\r\nContent-Length: 4\r\n\r\nrows'],
  ['chunks and lengths', `${OK}Content-Length: 1, 2\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nrows\r\n0\r\n\r\n`],
];

test.each([
  ...FRAMED,
  ['a length that is no number', `${OK}Content-Length: -1\r\n\r\nrows`],
  ['gzip with bytes after it', packed('gzip', gzipSync('rows'), '\n<!-- 3 ms -->')],
  ['two gzip members with bytes after them', packed('gzip', gzipSync('ro'), gzipSync('ws'), '\r\n')],
  ['raw deflate', packed('deflate', deflateRawSync('rows'))],
  ['zlib', packed('deflate', deflateSync('rows'))],
])('reads an answer with %s', async (_name, answer) => {
  expect((await getFrom(answer)).text).toBe('rows');
});

test.each(FRAMED)('reads an answer with %s a byte at a time', (_name, answer) => {
  const parser = createResponseParser();
  const ends = [...Buffer.from(answer, 'latin1')].map((byte) => parser.push(Buffer.from([byte])));
  expect([ends.indexOf(true), Buffer.concat(parser.pieces).toString()]).toEqual([answer.length - 1, 'rows']);
});

test('follows the same Location given twice', async () => {
  const moved = 'HTTP/1.1 302 Found\r\nLocation: /list\r\nLocation: /list\r\n\r\n';
  const { text } = await getFrom((_socket, request) => (request.startsWith('GET /list ') ? `${OK}\r\nrows` : moved));
  expect(text).toBe('rows');
});

test.each([
  [`${OK}Content-Length: 4\r\nContent-Length: 2\r\n\r\nrows`, /two different content-length/],
  [`${OK}Content-Length: 4, 2\r\n\r\nrows`, /two different content-length/],
  ['HTTP/1.1 302 Found\r\nLocation: /a\r\nLocation: /b\r\n\r\n', /two different location/],
  [`${OK}Content-Disposition: inline\r\nContent-Disposition: attachment\r\n\r\n`, /two different content-disp/],
  [`${OK}A: b\0c\r\n\r\n`, /NUL/],
  [`${CHUNKED}0x4\r\nrows\r\n0\r\n\r\n`, /chunks/],
  [`${CHUNKED}2\r\nrows\r\n0\r\n\r\n`, /chunks/],
  ['SSH-2.0-server\r\n', /not HTTP/],
])('refuses %j, as browsers do', async (answer, cause) => {
  await expect(getFrom(answer)).rejects.toThrow(cause);
});

test('a second answer after the first is never taken for that of the next request', async () => {
  const whole = (text) => `${OK}Content-Length: ${text.length}\r\n\r\n${text}`;
  let count = 0;
  const site = await getFrom(
    (socket) => void socket.write(whole(`page ${++count}`) + (count === 2 ? whole('forged') : '')),
  );
  expect([await site.get(), site.connections()]).toEqual(['page 2', 2]);
  expect([await site.get(), site.connections()]).toEqual(['page 3', 3]);
});

const resetAfter = (text, wait) => (socket) => {
  socket.write(text);
  if (wait) setTimeout(() => socket.resetAndDestroy(), wait);
  else socket.resetAndDestroy();
};

test.each([
  ['a reset in a body that ends by closing', resetAfter(`${OK}\r\n<html>ro`, 20)],
  ['a reset that arrives with the data', resetAfter(`${OK}\r\n<html>ro`, 0)],
  ['a reset after a page within the page', resetAfter(`${OK}\r\n<html><html></html>`, 0)],
  ['a close between chunks', () => `${CHUNKED}2\r\nro\r\n`],
  ['a close within the headers', () => OK],
  ['gzip with a wrong checksum', () => packed('gzip', gzipSync('ro').subarray(0, -8), '123456789')],
])('%s is no end, and the page is asked for again', async (_name, fault) => {
  let count = 0;
  expect((await getFrom((socket) => (count++ === 0 ? fault(socket) : `${OK}\r\nrows`))).text).toBe('rows');
});

test('a page that is reset after its last tag is whole', async () => {
  expect((await getFrom(resetAfter(`${OK}\r\n<html>rows</HTML>\n`, 20))).text).toBe('<html>rows</HTML>\n');
});
