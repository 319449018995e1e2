import { brotliDecompressSync, gunzipSync, inflateRawSync, unzipSync, type ZlibOptions } from 'node:zlib';
import { LimitError } from '../core/errors.ts';
import { gzipOfBody } from '../core/http.ts';
import { MAX_RESPONSE_BYTES } from './limits.ts';
import { describeAddress } from './site.ts';

/** `deflate` is not offered, because servers disagree on what it means. */
export const ACCEPT_ENCODING = 'gzip, br';

/** Most pages then come out in one piece. */
const CHUNK_BYTES = 64 * 1024;

/** The start of a gzip stream that has no name, comment or other field. */
const PLAIN_GZIP = 0x1f8b0800;
/** The parts of a gzip member around its data, and the flags of its optional fields (RFC 1952). */
const GZIP = { headerBytes: 10, trailerBytes: 8, checksum: 2, extra: 4, name: 8, comment: 16 };

const DECODERS = new Map<string, (bytes: Buffer, options: ZlibOptions) => Buffer>([
  ['gzip', inflate],
  ['x-gzip', inflate],
  ['deflate', inflate],
  ['br', brotliDecompressSync],
]);

export function tooLarge(url: URL, maxBytes: number): LimitError {
  const limit = maxBytes < 2 ** 20 ? `${maxBytes / 2 ** 10} kB` : `${maxBytes / 2 ** 20} MB`;
  return new LimitError(`The answer from ${describeAddress(url)} is over the limit of ${limit}.`);
}

function isTooLarge(error: unknown): boolean {
  return (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
}

function isGzip(bytes: Buffer): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** Reads gzip and zlib, and what servers send in their place: bare deflate data, and gzip with something after it. */
function inflate(bytes: Buffer, options: ZlibOptions): Buffer {
  try {
    return unzipSync(bytes, options);
  } catch (error) {
    if (isTooLarge(error)) throw error;
    return isGzip(bytes)
      ? gunzipSync(bytes.subarray(0, gzipLength(bytes, options)), options)
      : inflateRawSync(bytes, options);
  }
}

/** Where the gzip members at the start of some bytes end. Only inflating them tells. */
function gzipLength(bytes: Buffer, { maxOutputLength = MAX_RESPONSE_BYTES }: ZlibOptions): number {
  let at = 0;
  for (let room = maxOutputLength; room > 0 && isGzip(bytes.subarray(at)); ) {
    const flags = bytes[at + 3] ?? 0;
    at += GZIP.headerBytes;
    if (flags & GZIP.extra) at += 2 + (bytes[at] ?? 0) + 256 * (bytes[at + 1] ?? 0);
    for (const text of [GZIP.name, GZIP.comment]) if (flags & text) at = bytes.indexOf(0, at) + 1 || bytes.length;
    if (flags & GZIP.checksum) at += 2;
    // With `info`, it also gives the engine that counted the bytes, which Node's types leave out.
    const inflated: unknown = inflateRawSync(bytes.subarray(at), { maxOutputLength: room, info: true });
    const { buffer, engine } = inflated as { buffer: Buffer; engine: { bytesWritten: number } };
    at += engine.bytesWritten + GZIP.trailerBytes;
    room -= buffer.length;
    if (room === 0) return bytes.length;
  }
  return at;
}

/** Whether bytes are a gzip of a text of this length, with nothing before or after it. */
function isPlainGzip(bytes: Buffer, textLength: number): boolean {
  return (
    bytes.length >= 4 && bytes.readUint32BE(0) === PLAIN_GZIP && bytes.readUint32LE(bytes.length - 4) === textLength
  );
}

/** Undoes a `Content-Encoding`. Names that are no compression, such as `identity`, are passed over as browsers do. */
export function decompress(body: Buffer, encodings: string, url: URL, maxBytes = MAX_RESPONSE_BYTES): Uint8Array {
  let bytes = body;
  try {
    for (const name of encodings.toLowerCase().split(',').reverse()) {
      const decode = DECODERS.get(name.trim());
      if (decode && bytes.length > 0) bytes = decode(bytes, { maxOutputLength: maxBytes, chunkSize: CHUNK_BYTES });
    }
  } catch (error) {
    throw isTooLarge(error) ? tooLarge(url, maxBytes) : error;
  }
  if (encodings === 'gzip' && isPlainGzip(body, bytes.length)) gzipOfBody.set(bytes, body);
  return bytes;
}
