import { deflateSync, unzipSync } from 'node:zlib';
import { InputError } from '../core/errors.ts';
import { gzipOfBody } from '../core/http.ts';

/** The quickest level: every page is compressed, and few are ever read again. */
const LEVEL = 1;

function damage(cause: unknown): InputError {
  return new InputError('The store is damaged: part of it cannot be read. Restore a copy, or name a new --store.', {
    cause,
  });
}

export function pack(data: string | Uint8Array): Uint8Array {
  return (typeof data !== 'string' && gzipOfBody.get(data)) || deflateSync(data, { level: LEVEL });
}

/** The bytes that were packed. The checksum finds any damage. */
export function unpack(bytes: Uint8Array): Buffer {
  try {
    return unzipSync(bytes);
  } catch (error) {
    throw damage(error);
  }
}

/** A value that was stored as JSON. */
export function parseStored<T>(text: string): T {
  try {
    return JSON.parse(text) as T;
  } catch (error) {
    throw damage(error);
  }
}

/** Lists short enough for the parameters of one statement. */
export function* inBatches<T>(items: T[]): Generator<T[]> {
  const size = 1000;
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
