import { groupBy } from '../../core/collections.ts';
import { RESULTS } from '../../core/words/counts.ts';
import { anyOf, containing, wholly } from '../../core/words/match.ts';
import { NOTHING_FOUND } from '../../core/words/messages.ts';
import { NEXT } from '../../core/words/paging.ts';
import { ADVERTISEMENT } from '../../core/words/records.ts';
import { countsClaimedIn, mentionsResults, STATEMENT_LENGTH } from '../lists/counts.ts';
import { REFERENCE } from '../lists/linked.ts';
import { encodeLeaves, type LeafCodes } from '../lists/likeness.ts';
import { DATE_SHAPE } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import {
  isCell,
  isHeading,
  joinText,
  textIn,
  textLength,
  linesOf,
  type Outline,
  type Part,
  type LeafRange,
} from '../outline/part.ts';
import { isInSight } from './roles.ts';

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
  'advertMarks',
  'documents',
  'references',
  'dates',
  'dateLines',
] as const;
export type PageCount = (typeof TALLIES)[number];

/** What a page as a whole says about the lists on it. */
export interface PageSetting {
  outline: Outline;
  codes: LeafCodes;
  totals: Record<PageCount, Int32Array>;
  /** The leaves at which the page says that it lists nothing, and at which it counts or heads its results. */
  saysNothing: number[];
  saysResults: number[];
  /** How many records the page may claim to show: the lengths of ranges such as "11-20", and counts of results. */
  statedCounts: Set<number>;
  /** The leaves of links to other pages of a list: "Next", and numbers that count up. */
  pagerLinks: number[];
  /** The leaves that say "Sponsored" or the like. */
  advertMarks: number[];
  /** The leaves at which the page's own headings start: those of the first rank, and those that its title repeats. */
  mainHeadings: number[];
  /** The page's blocks that have a class, by `kindOfBlock`. */
  kinds: Map<string, Part[]>;
}

/** A text of this length is a sentence, not a label or a menu entry. */
const PROSE_LENGTH = 60;
/** The statements about a list stand near the top or bottom of a page, so the middle of a huge one is skipped. */
const STATEMENT_LINES = 600;
const FIGURE = /[$€£¥₹]\s?\d|\b(?:19|20)\d\d\b|\d[/.-]\d\d?[/.-]\d|\d ?(?:[kKM][bB]?\b|%|€)/;
export const saysNothingListed = containing({ ...NOTHING_FOUND, zero: String.raw`(?<![\d,.])0 ${anyOf(RESULTS)}` });

const saysNext = wholly({ next: `${anyOf(NEXT)}(?: \\S+){0,2}` });
const saysAdvert = wholly(ADVERTISEMENT);
/** Neither a pager's link nor an advertisement's mark is longer. */
const CAPTION_LENGTH = 24;

function isPagerLink({ text, link }: Part, index: number, leaves: Part[]): boolean {
  if (!link || text.length > CAPTION_LENGTH) return false;
  if (!/^\d{1,3}$/.test(text)) return saysNext.test(text);
  // A separator may stand between two numbers.
  const before = leaves.slice(Math.max(0, index - 2), index).findLast((leaf) => /[\p{L}\p{N}]/u.test(leaf.text));
  return before?.text === String(Number(text) - 1);
}

/** What the blocks that a template makes from one piece of markup have in common. */
export function kindOfBlock({ tag, classes }: Part): string {
  return `${tag}.${classes[0]}`;
}

function classedBlocks(part: Part, found: Part[] = []): Part[] {
  if (part.classes.length > 0) found.push(part);
  for (const child of part.children) if (child.block) classedBlocks(child, found);
  return found;
}

function countDigits(text: string): number {
  let digits = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code >= 48 && code <= 57) digits++;
  }
  return digits;
}

function readStatement(setting: PageSetting, line: Part): void {
  const { leaves, textBefore } = setting.outline;
  const length = (textBefore[line.to] ?? 0) - (textBefore[line.from] ?? 0);
  if (length < 5 || length > STATEMENT_LENGTH || leaves[line.from]?.link) return;
  const text = joinText(leaves.slice(line.from, line.to));
  if (saysNothingListed.test(text)) {
    if (isInSight(line)) setting.saysNothing.push(line.from);
    return;
  }
  if (mentionsResults.test(text)) setting.saysResults.push(line.from);
  for (const count of countsClaimedIn(text)) setting.statedCounts.add(count);
}

/** Whether a line is short and ends with a year or starts with one, as the heading of a day, month or year does. */
function isDateLine({ leaves }: Outline, line: Part): boolean {
  const text = line.to - line.from === 1 ? (leaves[line.from]?.text ?? '') : '';
  const isAlone = !isCell(line) || line.parent?.children.length === 1;
  return (
    isAlone && text.length <= PROSE_LENGTH && /(?:^|[ /.])(?:19|20)\d\d:?$|^(?:19|20)\d\d(?:-\d\d-\d\d$|年)/.test(text)
  );
}

/** Whether a line that is no link says what the page's title does. */
function repeatsTitle(outline: Outline, line: Part, title: string): boolean {
  const length = textLength(outline, line);
  if (length < 4 || length > title.length || outline.leaves[line.from]?.link) return false;
  return title.includes(textIn(outline, line).toLowerCase());
}

export function settingOfPage(outline: Outline, words: string[], title = ''): PageSetting {
  const size = outline.leaves.length + 1;
  const totals = Object.fromEntries(TALLIES.map((name) => [name, new Int32Array(size)])) as PageSetting['totals'];
  const setting: PageSetting = {
    outline,
    codes: encodeLeaves(outline),
    totals,
    saysNothing: [],
    saysResults: [],
    statedCounts: new Set(),
    pagerLinks: [],
    advertMarks: [],
    mainHeadings: [],
    kinds: groupBy(classedBlocks(outline.root), kindOfBlock),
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
    if (link && link !== outline.leaves[index - 1]?.link && isDocument(link)) totals.documents[after] = 1;
    if (digits > 2 && text.length <= STATEMENT_LENGTH) {
      const undated = text.replace(DATE_SHAPE, '');
      totals.dates[after] = Number(undated !== text);
      totals.references[after] = Number(REFERENCE.test(undated));
    }
    if (query?.test(text)) totals.queryHits[after] = 1;
    if (isPagerLink(leaf, index, outline.leaves)) setting.pagerLinks.push(index);
    if (text.length <= CAPTION_LENGTH && saysAdvert.test(text)) {
      totals.advertMarks[after] = 1;
      setting.advertMarks.push(index);
    }
    if (tag === 'img') totals.images[after] = 1;
    else if (tag[0] !== '#') totals.controls[after] = 1;
  });
  const lines = linesOf(outline.root);
  lines.forEach((line, index) => {
    totals.lines[line.from + 1] = 1;
    if (isHeading(line) || (line.parent && isHeading(line.parent))) totals.headings[line.from + 1] = 1;
    if (line.tag === 'h1' || repeatsTitle(outline, line, title)) setting.mainHeadings.push(line.from);
    if (isDateLine(outline, line)) totals.dateLines[line.from + 1] = 1;
    if (index < STATEMENT_LINES || index >= lines.length - STATEMENT_LINES) readStatement(setting, line);
  });
  for (const running of Object.values(totals)) {
    for (let index = 1; index < size; index++) running[index] = (running[index] ?? 0) + (running[index - 1] ?? 0);
  }
  return setting;
}

/** How much of something a stretch of the page holds. */
export function tally({ totals }: PageSetting, name: PageCount, { from, to }: LeafRange): number {
  const running = totals[name];
  return (running[to] ?? 0) - (running[from] ?? 0);
}
