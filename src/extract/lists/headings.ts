import { groupBy } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { containing } from '../../core/words/match.ts';
import { PAGE_DATE } from '../../core/words/records.ts';
import { type PageView, textOf } from '../../html/view.ts';
import { DATE_SHAPE, hasYear, isOnlyDate, periodIn } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import { openersOf } from '../outline/folded.ts';
import { hashText } from '../outline/hash.ts';
import {
  ancestorsOf,
  attributeOf,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { mentionsResults } from './counts.ts';
import { type Heading, type HeadingLine, linesIn, TRAILING_COUNT } from './heading-lines.ts';

/** The headings of the first records are sought in this much text above them. */
const LEAD_IN = 2000;
/** A line with no markup of a heading stands nearer than that. */
const PLAIN_LEAD_IN = 500;
const APART_TAGS = new Set(['nav', 'aside', 'li']);
const SAMPLE = 20;
const TAB_STYLE = hashText('tab');

const datesThePage = containing(PAGE_DATE);

/** Gives a heading such as "Earlier" the level of the dated ones in its style, unless it stands right under one of those. */
function settleLevels(gaps: HeadingLine[][]): void {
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
function datesAll(outline: Outline, line: HeadingLine, records: Siblings[], finer: HeadingLine[]): boolean {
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
  [above = [], ...later]: HeadingLine[][],
  known: Heading[],
): Set<HeadingLine> {
  const between = groupBy(later.flat(), ({ level }) => level);
  const chosen = new Set<HeadingLine>();
  const finer: HeadingLine[] = [];
  const firsts = [...groupBy(above, ({ level }) => level).values()].flatMap((lines) => {
    const isLike = (line: HeadingLine): boolean =>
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
  let open: { line: HeadingLine; until: number }[] = [];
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
