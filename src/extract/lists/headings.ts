import { groupBy } from '../../core/collections.ts';
import { remembering } from '../../core/memoize.ts';
import { shareOf } from '../../core/statistics.ts';
import { containing } from '../../core/words/match.ts';
import { PAGE_DATE } from '../../core/words/records.ts';
import { attribute } from '../../html/tree.ts';
import { type PageView, textOf } from '../../html/view.ts';
import { isControl } from '../outline/controls.ts';
import { DATE_SHAPE, hasYear, isOnlyDate, type Period, periodIn } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import { openersOf } from '../outline/folded.ts';
import { hashText } from '../outline/hash.ts';
import {
  ancestorsOf,
  attributeOf,
  isBold,
  isCell,
  isEmpty,
  isHeading,
  joinText,
  type LeafRange,
  LINE,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  TEXT,
  textIn,
  textLength,
} from '../outline/part.ts';
import { mentionsResults } from './counts.ts';

/** A line over some records that says something of them all. */
export interface Heading {
  text: string;
  /** A hash of its markup, which is the same on every page. */
  style: number;
  /** Headings of one level take each other's place. It is the time that they name or, if they name none, their style. */
  level: Period | number;
}

/** A line outside the records that may be a heading. */
interface Line extends Heading {
  part: Part;
  /** Its markup sets it off as a heading. */
  isMarked: boolean;
  /** It is nothing but a link to another page. */
  leadsAway: boolean;
}

const LONGEST_HEADING = 140;
/** The headings of the first records are sought in this much text above them. */
const LEAD_IN = 2000;
/** A line with no markup of a heading stands nearer than that. */
const PLAIN_LEAD_IN = 500;
const HEADING_TAGS = new Set(['caption', 'summary', 'legend', 'th', 'dt', 'button']);
const APART_TAGS = new Set(['nav', 'aside', 'li']);
const HEADING_CLASS = /head|title|group|caption|toggle|trigger/i;
const TRAILING_COUNT = / ?[([]\d{1,3}(?: \p{L}+)?[)\]]$/u;
const SAMPLE = 20;
const TAB_STYLE = hashText('tab');

const datesThePage = containing(PAGE_DATE);

function leadsAway({ link }: Part): boolean {
  return link?.tagName === 'a' && !/^(?:#|javascript:|$)/.test(attribute(link, 'href') ?? '');
}

const bareText = remembering((text) =>
  text.replace(TRAILING_COUNT, '').replace(/^[^\p{L}\p{N}("“]+|[\s:：|([–—+▼▲►-]+$/gu, ''),
);

const namesHeading = remembering((name) => HEADING_CLASS.test(name));

function hasHeadingTag(part: Part): boolean {
  return isHeading(part) || HEADING_TAGS.has(part.tag);
}

/** Whether a tag or class marks a line as a heading: one around its first text, or the tag of what holds the line. */
function isSetAsHeading(line: Part, first: Part): boolean {
  for (let part = first.parent; part && part.from >= line.from && part.to <= line.to; part = part.parent)
    if (hasHeadingTag(part) || part.classes.some(namesHeading)) return true;
  return hasHeadingTag(line.parent ?? line);
}

function styleOf({ parent, tag, classes }: Part, isStressed: boolean): number {
  return hashText(`${/^h\d/.test(tag) ? '' : `${parent?.tag} `}${tag} ${classes[0]} ${isStressed}`);
}

function lineOf(outline: Outline, part: Part): Line | null {
  if (textLength(outline, part) > LONGEST_HEADING) return null;
  const all = leavesIn(outline, part).map((leaf) =>
    leaf.tag === 'input' && attributeOf(leaf, 'type') === 'button'
      ? { ...leaf, tag: TEXT, text: attributeOf(leaf, 'value') ?? '' }
      : leaf,
  );
  if (all.some(({ tag }) => isControl(tag))) return null;
  // A heading may have a link beside it, to a summary or to the top of the page.
  const own = all.filter((leaf) => !leadsAway(leaf) && leaf.text);
  const leaves = own.some(({ text }) => /[\p{L}\p{N}]{2}/u.test(text)) ? own : all;
  const text = bareText(joinText(leaves));
  const first = leaves.find((leaf) => leaf.text);
  if (!first || !text) return null;
  const isStressed = isBold(leaves);
  const style = styleOf(part, isStressed);
  return {
    part,
    text,
    style,
    level: periodIn(text)?.period ?? style,
    isMarked: isStressed || isSetAsHeading(part, first),
    leadsAway: leaves === all && own.length < all.length && all.some(leadsAway),
  };
}

/** Whether a line is more of the heading above it, as "Final: 9 May 2021" is under "Filed: 2 May 2021". */
function goesOn(above: Line, line: Line): boolean {
  const labelOf = ({ text }: Line): string | undefined => /^\D+:/.exec(text)?.[0];
  const areDates = above.level === 'date' && line.level === 'date' && above.part.to === line.part.from;
  return areDates && line.part.tag === LINE && labelOf(line) !== undefined && labelOf(line) !== labelOf(above);
}

/** The short lines in a stretch of the page. The cells of a row count only where they are all that it holds, or hold a date. */
function linesIn(outline: Outline, { from, to }: LeafRange): Line[] {
  const lines: Line[] = [];
  for (let at = from; at < to; ) {
    let part = outline.leaves[at++];
    while (part && !part.block) part = part.parent ?? undefined;
    // Where the records are links within a line, its first words may head them.
    if (part && part.to > to && outline.leaves[to]?.link && !part.children[0]?.block) part = { ...part, to };
    if (!part || part.from < from || part.to > to) continue;
    at = Math.max(at, part.to);
    const row = [part, part.parent].find((some) => some && isCell(some))?.parent;
    const isAmongCells = row && row.to <= to && row.children.filter((cell) => !isEmpty(cell)).length > 1;
    const line = lineOf(outline, part);
    if (!line || (isAmongCells && (line.level !== 'date' || row.children.length > 3))) continue;
    const above = lines.at(-1);
    if (above && goesOn(above, line)) above.text += ` ${line.text}`;
    else lines.push(line);
  }
  return lines;
}

/** Whether a record is only a heading: a line with no link that names a time, or is marked as headings are. */
export function isHeadingLine(outline: Outline, part: Part): boolean {
  const lines = textLength(outline, part) <= LONGEST_HEADING ? linesIn(outline, part) : [];
  const [line] = lines;
  if (!line || lines.length > 1 || line.leadsAway || textLength(outline, line.part) < textLength(outline, part))
    return false;
  return (
    isOnlyDate(line.text) ||
    (line.isMarked &&
      !leavesIn(outline, part).some(({ link }) => isDocument(link)) &&
      (line.level === 'date' || !leavesIn(outline, part).some(leadsAway)))
  );
}

/** Whether a stretch of the page has nothing but lines that may be headings, or links beside them. */
export function holdsOnlyHeadings(outline: Outline, range: LeafRange): boolean {
  const lines = linesIn(outline, range).filter(
    (line) => line.isMarked || typeof line.level === 'string' || line.leadsAway,
  );
  const isInLine = (leaf: Part): boolean => lines.some(({ part }) => part.from <= leaf.from && leaf.to <= part.to);
  return leavesIn(outline, range).every((leaf) => !leaf.text || leadsAway(leaf) || isInLine(leaf));
}

/** Gives a heading such as "Earlier" the level of the dated ones in its style, unless it stands right under one of those. */
function settleLevels(gaps: Line[][]): void {
  const isStacked = new Set(
    gaps.flatMap((lines) =>
      [...groupBy(lines, ({ style }) => style)].flatMap(([style, own]) =>
        new Set(own.map(({ level }) => level)).size > 1 ? style : [],
      ),
    ),
  );
  for (const [style, lines] of groupBy(gaps.flat(), (line) => line.style)) {
    if (isStacked.has(style)) continue;
    const levels = [...groupBy(lines, ({ level }) => level)].sort(([, left], [, right]) => right.length - left.length);
    for (const line of lines) line.level = levels[0]?.[0] ?? style;
  }
}

/** Whether a date that stands once, above all the records, is theirs and not the page's. */
function datesAll(outline: Outline, line: Line, records: Siblings[], finer: Line[]): boolean {
  const { text, level, isMarked } = line;
  if (typeof level === 'number' || line.leadsAway || datesThePage.test(text) || text.includes('©')) return false;
  // A word alone may be a month in one language and anything in another.
  if (!/\d/.test(text)) return false;
  const [opener = line.part] = records[0] ?? [];
  if (!isMarked && textLength(outline, { from: line.part.to, to: opener.from }) > PLAIN_LEAD_IN) return false;
  // A line in a list or a column of its own dates what is there.
  const apart = ancestorsOf(line.part).filter(({ to }) => to <= opener.from);
  if (apart.some((part) => APART_TAGS.has(part.tag) || textLength(outline, part) > PLAIN_LEAD_IN)) return false;
  if (DATE_SHAPE.test(text.replace(DATE_SHAPE, '')) || finer.some((other) => hasYear(other.text))) return false;
  const sample = records.slice(0, SAMPLE).map(rangeOf);
  const areDocuments = shareOf(sample, (range) => leavesIn(outline, range).some(({ link }) => isDocument(link))) > 0.5;
  const areDated = shareOf(sample, (range) => DATE_SHAPE.test(textIn(outline, range))) > 0.5;
  if (areDocuments) return level === 'date' ? isMarked || !areDated : isMarked && !areDated;
  return isMarked && !areDated && !mentionsResults.test(text) && (isOnlyDate(text) || level === 'date');
}

/** The levels that head these records. `known` are those that headed the records of other pages. */
function levelsOf(
  outline: Outline,
  records: Siblings[],
  [above = [], ...later]: Line[][],
  known: Heading[],
): Set<Line> {
  const between = groupBy(later.flat(), ({ level }) => level);
  const chosen = new Set<Line>();
  const finer: Line[] = [];
  const firsts = [...groupBy(above, ({ level }) => level).values()].flatMap((lines) => {
    const isLike = (line: Line): boolean =>
      [...(between.get(line.level) ?? []), ...known].some(({ style }) => style === line.style);
    return lines.findLast(isLike) ?? lines.findLast((line) => line.isMarked && !line.leadsAway) ?? lines.slice(-1);
  });
  for (const [level, all] of between) {
    const first = firsts.find((line) => line.level === level);
    const isDated = typeof level === 'string';
    const lines = all.filter(
      (line) =>
        line.isMarked ||
        (isDated && (isOnlyDate(line.text) || line.style === first?.style)) ||
        (!isDated && first !== undefined && first === above.at(-1)),
    );
    const isKnown = known.some((heading) => heading.level === level);
    const own = [...(first && (!first.leadsAway || lines.some((line) => line.leadsAway)) ? [first] : []), ...lines];
    const varies = new Set(own.map(({ text }) => text)).size > 1;
    // "More results" tells of the search, and not of the records.
    const isPlausible =
      isDated ||
      (first !== undefined &&
        !own.every(({ text }) => mentionsResults.test(text)) &&
        shareOf(own, (line) => line.leadsAway) < 1);
    if (lines.length === 0 || !(isKnown || (varies && isPlausible))) continue;
    for (const line of own) chosen.add(line);
    if (isDated) finer.push(...own);
  }
  for (const line of firsts.sort((left, right) => right.part.from - left.part.from)) {
    if (chosen.has(line)) continue;
    if (
      !known.some(({ style, level }) => style === line.style && (level === line.level || level === style)) &&
      !datesAll(outline, line, records, finer)
    )
      continue;
    chosen.add(line);
    if (typeof line.level === 'string') finer.push(line);
  }
  return chosen;
}

/** The caption of the tab that each record is in, where they are in several. */
function tabsOf(view: PageView, records: Siblings[]): (string | undefined)[] {
  const captions = new Map<Part | null, string | undefined>();
  const captionOf = (part: Part | null): string | undefined => {
    if (!part || captions.has(part)) return captions.get(part);
    const opener = openersOf(view).get(attributeOf(part, 'id') ?? '');
    const caption = (opener && textOf(view, opener).replace(TRAILING_COUNT, '')) || captionOf(part.parent);
    captions.set(part, caption);
    return caption;
  };
  if (records[0]?.[0].parent === records.at(-1)?.[0].parent) return [];
  const tabs = records.map(([opener]) => captionOf(opener.parent));
  return new Set(tabs).size > 1 && tabs.every(Boolean) ? tabs : [];
}

/** The headings that each record stands under, outermost first. */
export function headingsOf(view: PageView, outline: Outline, records: Siblings[], known: Heading[]): Heading[][] {
  const start = records[0]?.[0].from ?? 0;
  let end = start;
  while (end > 0 && textLength(outline, { from: end - 1, to: start }) <= LEAD_IN) end--;
  const gaps = records.map((record) => {
    const gap = { from: end, to: record[0].from };
    end = rangeOf(record).to;
    return linesIn(outline, gap);
  });
  settleLevels([
    gaps[0]
      ?.filter(({ style }) => gaps.some((lines, at) => at > 0 && lines.some((line) => line.style === style)))
      .slice(-2) ?? [],
    ...gaps.slice(1),
  ]);
  const chosen = levelsOf(outline, records, gaps, known);
  const tabs = tabsOf(view, records);
  let open: { line: Line; until: number }[] = [];
  return records.map(([opener], index) => {
    open = open.filter(({ until }) => opener.from < until);
    for (const line of gaps[index] ?? []) {
      if (!chosen.has(line)) continue;
      const replaced = open.findIndex((other) => other.line.level === line.level);
      // A heading reaches no further than the box that it shares with its first record.
      const until = ancestorsOf(line.part).find(({ to }) => to > opener.from)?.to ?? 0;
      open = [...(replaced < 0 ? open : open.slice(0, replaced)), { line, until }];
    }
    const headings: Heading[] = open.map(({ line }) => line);
    const tab = tabs[index];
    if (!tab || headings.some(({ text }) => text.includes(tab) || tab.includes(text))) return headings;
    const period = periodIn(tab)?.period;
    const level = period && headings.every((other) => other.level !== period) ? period : TAB_STYLE;
    return [{ text: tab, style: TAB_STYLE, level }, ...headings];
  });
}
