import { leavesIn, type Outline, rangeOf, type Siblings, textIn } from '../outline/part.ts';
import { quoted } from '../wording.ts';
import type { Aligned } from './align.ts';

/** Fewer texts between records are headings or advertisements. */
const FEWEST = 3;

/**
 * A sentence about text that stands between most of the records, differs each time, and is in none of their rows. It
 * belongs to them, but nothing tells whether to the one before it or the one after.
 */
export function unplacedText(outline: Outline, runs: Siblings[], records: Aligned[]): string | null {
  const texts = new Set<string>();
  for (let at = 1; at < runs.length; at++) {
    const [before, after] = [runs[at - 1], runs[at]];
    const gap = before && after && { from: rangeOf(before).to, to: after[0].from };
    if (!gap || gap.from >= gap.to) continue;
    const fields = records.slice(at - 1, at + 1).flatMap((record) => [...record.values()]);
    const placed = fields.flatMap((field) => field.texts).join(' ');
    const isLeft = leavesIn(outline, gap).some(({ text }) => /[\p{L}\p{N}]{3}/u.test(text) && !placed.includes(text));
    if (isLeft) texts.add(textIn(outline, gap));
  }
  const [first = ''] = texts;
  if (texts.size < Math.max(FEWEST, runs.length / 2)) return null;
  return `Text between the records, such as ${quoted(first)}, is in no row. A wrapper can be taught to take it.`;
}
