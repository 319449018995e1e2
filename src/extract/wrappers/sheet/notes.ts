import { remember } from '../../../core/collections.ts';
import type { Sheet } from './types.ts';

/**
 * A function that works out its result once for each sheet. The result is kept in the sheet: a `WeakMap` would hold the
 * whole page until the next full garbage collection, which costs as much as parsing it.
 */
export function perSheet<Result>(compute: (sheet: Sheet) => Result): (sheet: Sheet) => Result {
  const make = (sheet: Sheet): Result => remember(sheet.notes, make, () => compute(sheet)) as Result;
  return make;
}
