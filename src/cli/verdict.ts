import { counted, describeChanges, describeGap, describeVerdict } from '../core/describe.ts';
import type { Report } from '../index.ts';
import { say } from './terminal.ts';

const GAPS_SHOWN = 5;

/** The closing lines: whether the table is complete, estimated or incomplete, and why. */
export function sayVerdict({ coverage, records, stopped, changes }: Report): void {
  if (changes) say(`Since the run before: ${describeChanges(changes)}`);
  say(describeVerdict(coverage, records));
  say(coverage.basis);
  for (const gap of coverage.gaps.slice(0, GAPS_SHOWN)) say(`  Gap: ${describeGap(gap)}`);
  const more = coverage.gaps.length - GAPS_SHOWN;
  if (more > 0) say(`  And ${counted(more, 'more gap')}, which --report lists.`);
  if (stopped) say(stopped.message);
}
