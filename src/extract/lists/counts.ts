import { FOUND, RESULTS } from '../../core/words/counts.ts';
import { anyOf, containing } from '../../core/words/match.ts';
import {
  ancestorsOf,
  joinText,
  leavesIn,
  linesOf,
  type Outline,
  type Siblings,
  type LeafRange,
  rangeOf,
  textLength,
} from '../outline/part.ts';

/** A longer line is content, which may mention results without being about this page's. */
export const STATEMENT_LENGTH = 160;
/** A count announces a list when no more text than a heading's stands between them. */
const MOST_BETWEEN = 30;
/** A box that counts the records under it does so in one of its first lines. */
const COUNT_LINES = 6;
const RANGE = /(\d{1,6}) ?(?:-|–|to|through|bis|à|a) ?(\d{1,6})/g;
/** As in "1-5 of 73". With no total, a range may as well be of days or years. */
const RANGE_OF_TOTAL = new RegExp(String.raw`${RANGE.source} (?:\p{L}+ ){1,2}\d`, 'u');
const COUNT = /(?<![\d,.])\d{1,4}(?![\d,]|\.\d)/g;

export const mentionsResults = containing({ results: anyOf(RESULTS), found: anyOf(FOUND) });

/** How many records a line may claim that its page shows: the lengths of its ranges, and its counts of results. */
export function countsClaimedIn(text: string): number[] {
  const lengths = [...text.matchAll(RANGE)].map(([, first, last]) => Number(last) - Number(first) + 1);
  return mentionsResults.test(text) ? [...lengths, ...(text.match(COUNT) ?? []).map(Number)] : lengths;
}

function announces(outline: Outline, line: LeafRange, count: number): boolean {
  if (textLength(outline, line) > STATEMENT_LENGTH) return false;
  const leaves = leavesIn(outline, line);
  if (leaves.some(({ link }) => link)) return false;
  const text = joinText(leaves);
  return (
    /\d/.test(text) &&
    (mentionsResults.test(text) || RANGE_OF_TOTAL.test(text)) &&
    countsClaimedIn(text).includes(count)
  );
}

/** Whether the page says how many records these are just before the first. */
export function followsItsCount(outline: Outline, records: Siblings[]): boolean {
  const start = records[0]?.[0].from ?? 0;
  for (let end = start; textLength(outline, { from: end, to: start }) <= MOST_BETWEEN; ) {
    const leaf = outline.leaves[end - 1];
    const line = leaf && ancestorsOf(leaf).find(({ block }) => block);
    if (!line) return false;
    if (line.to <= start && announces(outline, line, records.length)) return true;
    end = line.from;
  }
  return false;
}

/** A list without a first record that is the count of the others, as "5 results" over five paragraphs is. */
export function withoutCountLine(outline: Outline, records: Siblings[]): Siblings[] {
  const [first] = records;
  const lines = first?.length === 1 ? linesOf(first[0]).slice(0, COUNT_LINES) : [];
  // Over few records or none, it must open with little else than the count.
  const isBareCount = (line: LeafRange): boolean =>
    line === lines[0] && lines.length > 1 && textLength(outline, line) <= MOST_BETWEEN * 2;
  const counts = (line: LeafRange): boolean =>
    announces(outline, line, records.length - 1) &&
    (records.length > (lines.length === 1 ? 2 : COUNT_LINES) || isBareCount(line));
  const isRepeated = (): boolean =>
    records.slice(1, 3).some((record) => mentionsResults.test(joinText(leavesIn(outline, rangeOf(record)))));
  return lines.some(counts) && (lines.length === 1 || !isRepeated()) ? records.slice(1) : records;
}
