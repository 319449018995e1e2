import { createReadStream } from 'node:fs';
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
