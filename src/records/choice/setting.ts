import { anyOf, containing } from '../../core/words/match.ts';
import { FOUND, RESULTS } from '../../core/words/counts.ts';
import { NOTHING_FOUND } from '../../core/words/messages.ts';
import { encodeLeaves, type LeafCodes } from '../lists/likeness.ts';
import { isHeading, joinText, linesOf, type Outline, type Span } from '../outline/part.ts';

/** What can be counted on a leaf. Running totals make each count over a record one subtraction. */
const TALLIES = [
  'linkText',
  'digits',
  'queryHits',
  'images',
  'controls',
  'headings',
  'prose',
  'lines',
  'figures',
] as const;
export type Tally = (typeof TALLIES)[number];

/** What a page as a whole says about the lists on it. */
export interface Setting {
  outline: Outline;
  codes: LeafCodes;
  totals: Record<Tally, Int32Array>;
  /** The leaves at which the page says that it lists nothing, and at which it counts or heads its results. */
  saysNothing: number[];
  saysResults: number[];
  /** How many records the page may claim to show: the lengths of ranges such as "11-20", and counts of results. */
  statedCounts: Set<number>;
}

/** A text of this length is a sentence, not a label or a menu entry. */
const PROSE_LENGTH = 60;
/** A longer line is content, which may mention results without being about this page's. */
const STATEMENT_LENGTH = 160;
/** The statements about a list stand near the top or bottom of a page, so the middle of a huge one is skipped. */
const STATEMENT_LINES = 600;
const FIGURE = /[$€£¥₹]\s?\d|\b(?:19|20)\d\d\b|\d[/.-]\d\d?[/.-]\d|\d ?(?:[kKM][bB]?\b|%|€)/;
const RANGE = /(\d{1,6}) ?(?:-|–|to|through|bis|à|a) ?(\d{1,6})/g;
export const saysNothingListed = containing({ ...NOTHING_FOUND, zero: String.raw`(?<![\d,.])0 ${anyOf(RESULTS)}` });
const mentionsResults = containing({ results: anyOf(RESULTS), found: anyOf(FOUND) });

function countDigits(text: string): number {
  let digits = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 48 && code <= 57) digits++;
  }
  return digits;
}

function readStatement(setting: Setting, line: Span): void {
  const { leaves, textBefore } = setting.outline;
  const length = (textBefore[line.to] ?? 0) - (textBefore[line.from] ?? 0);
  if (length < 5 || length > STATEMENT_LENGTH || leaves[line.from]?.link) return;
  const text = joinText(leaves.slice(line.from, line.to));
  if (saysNothingListed.test(text)) {
    setting.saysNothing.push(line.from);
    return;
  }
  for (const [, first, last] of text.matchAll(RANGE)) setting.statedCounts.add(Number(last) - Number(first) + 1);
  if (!mentionsResults.test(text)) return;
  setting.saysResults.push(line.from);
  for (const count of text.match(/(?<![\d,.])\d{1,4}(?![\d,]|\.\d)/g) ?? []) setting.statedCounts.add(Number(count));
}

export function settingOf(outline: Outline, words: string[]): Setting {
  const size = outline.leaves.length + 1;
  const totals = Object.fromEntries(TALLIES.map((name) => [name, new Int32Array(size)])) as Setting['totals'];
  const setting: Setting = {
    outline,
    codes: encodeLeaves(outline),
    totals,
    saysNothing: [],
    saysResults: [],
    statedCounts: new Set(),
  };
  const query = words.length > 0 ? new RegExp(words.join('|'), 'i') : null;
  outline.leaves.forEach((leaf, index) => {
    const { text, link, tag } = leaf;
    const digits = countDigits(text);
    const after = index + 1;
    totals.digits[after] = digits;
    if (link) totals.linkText[after] = text.length;
    else if (text.length >= PROSE_LENGTH) totals.prose[after] = text.length;
    if (digits > 0 && FIGURE.test(text)) totals.figures[after] = 1;
    if (query?.test(text)) totals.queryHits[after] = 1;
    if (tag === 'img') totals.images[after] = 1;
    else if (tag[0] !== '#') totals.controls[after] = 1;
  });
  const lines = linesOf(outline.root);
  lines.forEach((line, index) => {
    totals.lines[line.from + 1] = 1;
    if (isHeading(line) || (line.parent && isHeading(line.parent))) totals.headings[line.from + 1] = 1;
    if (index < STATEMENT_LINES || index >= lines.length - STATEMENT_LINES) readStatement(setting, line);
  });
  for (const running of Object.values(totals)) {
    for (let index = 1; index < size; index++) running[index] = (running[index] ?? 0) + (running[index - 1] ?? 0);
  }
  return setting;
}

/** How much of something a stretch of the page holds. */
export function tally({ totals }: Setting, name: Tally, { from, to }: Span): number {
  const running = totals[name];
  return (running[to] ?? 0) - (running[from] ?? 0);
}
