import { getHeapStatistics } from 'node:v8';
import { LimitError } from '../core/errors.ts';

/** What a page takes at its peak, from parsing to finding its records, as measured, and half as much again. */
const BYTES = { perCharacter: 60, perElement: 3000 };

const HEAP_BYTES = getHeapStatistics().heap_size_limit;

/** Refuses a page that would exhaust the heap, which would end the process with no report. */
export function requireRoom(characters: number, elements: number): void {
  if (characters * BYTES.perCharacter + elements * BYTES.perElement <= HEAP_BYTES) return;
  throw new LimitError(
    `The page is too large to read in ${Math.round(HEAP_BYTES / 2 ** 20)} MB of memory. ` +
      'To give Dredge more, set NODE_OPTIONS=--max-old-space-size=MEGABYTES.',
  );
}
