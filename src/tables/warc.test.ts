import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { WARCParser } from 'warcio';
import { scratchFolder } from '../../test/support/command.ts';
import { writeWarc } from './index.ts';

test.each(['pages.warc', 'pages.warc.gz'])('%s holds each page byte for byte, and no cookie', async (name) => {
  const path = join(scratchFolder(), name);
  const body = Uint8Array.from([0xe9, 0, 13, 10, 13, 10, 0xff]);
  const headers = { 'content-type': 'text/html', 'content-encoding': 'gzip', 'set-cookie': 'id=secret' };
  const response = { url: 'https://example.org/?q=1', redirected: false, status: 404, headers, body };
  const fetchedAt = '2024-03-04T10:00:00.000Z';
  expect(await writeWarc(path, [{ response, fetchedAt }])).toEqual({ pages: 1 });

  const records = [];
  for await (const record of new WARCParser(createReadStream(path))) {
    if (record.warcType !== 'response') continue;
    const { statusCode, headers: kept } = record.httpHeaders;
    records.push([
      record.warcTargetURI,
      record.warcDate,
      statusCode,
      [...kept.keys()],
      [...(await record.readFully())],
    ]);
  }
  expect(records).toEqual([[response.url, fetchedAt, 404, ['content-length', 'content-type'], [...body]]]);
});

test('a request follows its response, and a snapshot is a resource with no status', async () => {
  const path = join(scratchFolder(), 'pages.warc');
  const url = 'https://example.org/find?page=2';
  const page = {
    url,
    redirected: false,
    status: 200,
    headers: { 'content-type': 'text/html' },
    body: Buffer.from('<p>'),
  };
  const request = { method: 'POST', url, headers: { cookie: 'id=secret', accept: '*/*' }, body: 'q=é' };
  const responses = [
    { ...page, request },
    { ...page, snapshot: true },
  ];
  await writeWarc(
    path,
    responses.map((response) => ({ response, fetchedAt: '2024-03-04T10:00:00.000Z' })),
  );

  const [, response, asked, snapshot] = readFileSync(path, 'latin1').split('WARC/1.1\r\n').slice(1);
  expect(asked).toContain(`WARC-Concurrent-To: ${/WARC-Record-ID: (\S+)/.exec(response)[1]}`);
  expect(asked).toContain(
    'POST /find?page=2 HTTP/1.1\r\nhost: example.org\r\naccept: */*\r\ncontent-length: 3\r\n\r\nq=é\r\n',
  );
  expect(snapshot).toMatch(/Content-Type: text\/html[^]*WARC-Type: resource[^]*\r\n\r\n<p>\r\n\r\n$/);
  expect(snapshot).not.toContain('HTTP/');
});
