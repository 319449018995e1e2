import { randomUUID } from 'node:crypto';
import type { WARCRecord } from 'warcio';
import type { HttpResponse } from '../core/http.ts';
import { writeAtomically } from './atomic.ts';

/** A page or document as it was fetched, or a snapshot of what a browser showed. */
export interface ArchivedPage {
  response: HttpResponse;
  /** When, in ISO 8601. */
  fetchedAt: string;
}

const WARC_VERSION = 'WARC/1.1';
/** They describe the transfer, and would mislead a reader now that the body is whole and decompressed. */
const TRANSFER_HEADERS = /^(?:content-encoding|transfer-encoding|content-length)$/i;
const SECRET_HEADERS = /cookie|authorization|authentication|token/i;

function headersToKeep(headers: Record<string, string>, body: Uint8Array | undefined): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.test(name) && !SECRET_HEADERS.test(name));
  return Object.fromEntries(body ? [...kept, ['content-length', String(body.length)]] : kept);
}

type RecordParts = Parameters<typeof WARCRecord.create>;

/** The records of one page. `statusText` is the standard phrase, since the server's own is not kept. */
function recordsOf({ response, fetchedAt }: ArchivedPage, statusText: string): RecordParts[] {
  const { url, status, headers, body, request } = response;
  const capture = { warcVersion: WARC_VERSION, url, date: new Date(fetchedAt).toISOString() } as const;
  const mark = response.blanked && { 'WARC-Dredge-Blanked': 'dropped columns' };
  // A resource is content with no protocol around it (WARC 1.1, section 6.4). No server sent these bytes.
  if (response.snapshot) {
    return [
      [
        {
          ...capture,
          type: 'resource',
          warcHeaders: { 'Content-Type': headers['content-type'] ?? 'text/html', ...mark },
        },
        [body],
      ],
    ];
  }
  const id = `<urn:uuid:${randomUUID()}>`;
  const answer = { statusline: `HTTP/1.1 ${status} ${statusText}`, httpHeaders: headersToKeep(headers, body) };
  const records: RecordParts[] = [
    [{ ...capture, ...answer, type: 'response', warcHeaders: { 'WARC-Record-ID': id, ...mark } }, [body]],
  ];
  if (!request) return records;
  const { host, pathname, search } = new URL(request.url);
  const sent = request.body === undefined ? undefined : Buffer.from(request.body, 'latin1');
  const question = {
    statusline: `${request.method} ${pathname}${search} HTTP/1.1`,
    httpHeaders: headersToKeep({ host, ...request.headers }, sent),
  };
  return [
    ...records,
    [{ ...capture, ...question, type: 'request', warcHeaders: { 'WARC-Concurrent-To': id } }, sent ? [sent] : []],
  ];
}

/** Writes pages as a web archive, whole or not at all. If the name ends in `.gz`, each record is compressed. */
export async function writeWarc(
  path: string,
  pages: AsyncIterable<ArchivedPage> | Iterable<ArchivedPage>,
): Promise<{ pages: number }> {
  const [{ WARCRecord, WARCSerializer }, { STATUS_CODES }] = await Promise.all([import('warcio'), import('node:http')]);
  const options = { gzip: /\.gz$/i.test(path) };
  let count = 0;
  async function* records(): AsyncGenerator<Uint8Array> {
    const about = { software: 'Dredge', format: 'WARC File Format 1.1' };
    yield WARCSerializer.serialize(WARCRecord.createWARCInfo({ warcVersion: WARC_VERSION }, about), options);
    for await (const page of pages) {
      for (const parts of recordsOf(page, STATUS_CODES[page.response.status] ?? 'Unknown')) {
        yield WARCSerializer.serialize(WARCRecord.create(...parts), options);
      }
      count++;
    }
  }
  await writeAtomically(path, records());
  return { pages: count };
}
