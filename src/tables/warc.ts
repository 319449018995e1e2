import type { HttpResponse } from '../core/http.ts';
import { writeAtomically } from './atomic.ts';

/** A page as it was fetched. */
export interface ArchivedPage {
  response: HttpResponse;
  /** When, in ISO 8601. */
  fetchedAt: string;
}

const WARC_VERSION = 'WARC/1.1';
/** They describe the transfer, and would mislead a reader now that the body is whole and decompressed. */
const TRANSFER_HEADERS = /^(?:content-encoding|transfer-encoding|content-length)$/i;
const SECRET_HEADERS = /cookie|authorization|authentication|token/i;

function headersToKeep({ headers, body }: HttpResponse): Record<string, string> {
  const kept = Object.entries(headers).filter(([name]) => !TRANSFER_HEADERS.test(name) && !SECRET_HEADERS.test(name));
  return { ...Object.fromEntries(kept), 'content-length': String(body.length) };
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
    for await (const { response, fetchedAt } of pages) {
      const description = {
        type: 'response',
        warcVersion: WARC_VERSION,
        url: response.url,
        date: new Date(fetchedAt).toISOString(),
        statusline: `HTTP/1.1 ${response.status} ${STATUS_CODES[response.status] ?? 'Unknown'}`,
        httpHeaders: headersToKeep(response),
      } as const;
      yield WARCSerializer.serialize(WARCRecord.create(description, [response.body]), options);
      count++;
    }
  }
  await writeAtomically(path, records());
  return { pages: count };
}
