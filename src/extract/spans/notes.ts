import { remember } from '../../core/collections.ts';
import type { PageView } from './types.ts';

/**
 * A function that works out its result once for each view. The result is kept in the view: a `WeakMap` would hold the
 * whole page until the next full garbage collection, which costs as much as parsing it.
 */
export function perView<Result>(compute: (view: PageView) => Result): (view: PageView) => Result {
  const make = (view: PageView): Result => remember(view.notes, make, () => compute(view)) as Result;
  return make;
}
