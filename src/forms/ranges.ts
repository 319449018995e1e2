import type { Field } from '../core/query.ts';

/** What stands between the two ends of a range when no word does. */
const RANGE_MARK = /^[-–—~〜～]$/;

function areEnds(low: Field, high: Field): boolean {
  if ((low.choices === null) !== (high.choices === null) || low.bound === 'to' || high.bound === 'from') return false;
  if (low.hint === 'keywords' || (low.hint && high.hint && low.hint !== high.hint)) return false;
  const areNumbered = low.hint !== null && low.name.endsWith('1') && high.name === low.name.replace(/1$/, '2');
  return high.bound === 'to' || RANGE_MARK.test(high.label) || areNumbered;
}

/** Completes the ranges of which only one end is worded, as in "Filed [ ] to [ ]". */
export function pairRanges(fields: Field[]): void {
  for (const [index, high] of fields.entries()) {
    const low = fields[index - 1];
    if (!low || !areEnds(low, high)) continue;
    low.bound = 'from';
    high.bound = 'to';
    low.hint = high.hint = low.hint ?? high.hint;
  }
}
