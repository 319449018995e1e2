import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { LimitError } from '../core/errors.ts';
import { gzipOfBody } from '../core/http.ts';
import { MAX_RESPONSE_BYTES } from './limits.ts';
import { describeAddress } from './site.ts';

/** `deflate` is not offered, because servers disagree on what it means. */
export const ACCEPT_ENCODING = 'gzip, br';

/** Most pages then come out in one piece. */
const CHUNK_BYTES = 64 * 1024;

const DECODERS = new Map([
  ['gzip', unzipSync],
  ['x-gzip', unzipSync],
  ['deflate', unzipSync],
  ['br', brotliDecompressSync],
]);

export function tooLarge(url: URL): LimitError {
  return new LimitError(
    `The answer from ${describeAddress(url)} is over the limit of ${MAX_RESPONSE_BYTES / 2 ** 20} MB.`,
  );
}

/** The start of a gzip stream that has no name, comment or other field. */
const PLAIN_GZIP = 0x1f8b0800;

/** Whether bytes are a gzip of a text of this length, with nothing before or after it. */
function isPlainGzip({ buffer, byteOffset, length }: Uint8Array, textLength: number): boolean {
  const view = new DataView(buffer, byteOffset, length);
  return length >= 4 && view.getUint32(0) === PLAIN_GZIP && view.getUint32(length - 4, true) === textLength;
}

/** Undoes a `Content-Encoding`. Names that are no compression, such as `identity`, are passed over as browsers do. */
export function decompress(body: Uint8Array, encodings: string, url: URL): Uint8Array {
  let bytes = body;
  try {
    for (const name of encodings.toLowerCase().split(',').reverse()) {
      const decode = DECODERS.get(name.trim());
      if (decode && bytes.length > 0)
        bytes = decode(bytes, { maxOutputLength: MAX_RESPONSE_BYTES, chunkSize: CHUNK_BYTES });
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(url) : error;
  }
  if (encodings === 'gzip' && isPlainGzip(body, bytes.length)) gzipOfBody.set(bytes, body);
  return bytes;
}
