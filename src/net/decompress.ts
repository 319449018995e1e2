import { brotliDecompressSync, unzipSync } from 'node:zlib';
import { LimitError } from '../core/errors.ts';
import { MAX_RESPONSE_BYTES } from './limits.ts';
import { describeAddress } from './site.ts';

/** `deflate` is not offered, because servers disagree on what it means. */
export const ACCEPT_ENCODING = 'gzip, br';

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

/** Undoes a `Content-Encoding`. Names that are no compression, such as `identity`, are passed over as browsers do. */
export function decompress(body: Uint8Array, encodings: string, url: URL): Uint8Array {
  let bytes = body;
  try {
    for (const name of encodings.toLowerCase().split(',').reverse()) {
      const decode = DECODERS.get(name.trim());
      if (decode && bytes.length > 0) bytes = decode(bytes, { maxOutputLength: MAX_RESPONSE_BYTES });
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge(url) : error;
  }
  return bytes;
}
