import { remembering } from '../../core/memoize.ts';
import { attribute } from '../../html/tree.ts';
import { isControl } from '../outline/controls.ts';
import { isOnlyDate, type Period, periodIn } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import { hashText } from '../outline/hash.ts';
import {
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
  TEXT,
  textLength,
} from '../outline/part.ts';

// Which lines of a page may be headings, going by each line alone.

/** A line over some records that says something of them all. */
export interface Heading {
  text: string;
  /** A hash of its markup, which is the same on every page. */
  style: number;
  /** Headings of one level take each other's place. It is the time that they name or, if they name none, their style. */
  level: Period | number;
}

/** A line outside the records that may be a heading. */
export interface HeadingLine extends Heading {
  part: Part;
  /** Its markup sets it off as a heading. */
  isMarked: boolean;
  /** It is nothing but a link to another page. */
  leadsAway: boolean;
}

const LONGEST_HEADING = 140;
const HEADING_TAGS = new Set(['caption', 'summary', 'legend', 'th', 'dt', 'button']);
const HEADING_CLASS = /head|title|group|caption|toggle|trigger/i;
export const TRAILING_COUNT = / ?[([]\d{1,3}(?: \p{L}+)?[)\]]$/u;
/** A row with more cells than this is a record, also if one of them is a date. */
const MOST_CELLS_BESIDE_DATE = 3;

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

function lineOf(outline: Outline, part: Part): HeadingLine | null {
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
function continuesHeading(above: HeadingLine, line: HeadingLine): boolean {
  const labelOf = ({ text }: HeadingLine): string | undefined => /^\D+:/.exec(text)?.[0];
  const areDates = above.level === 'date' && line.level === 'date' && above.part.to === line.part.from;
  return areDates && line.part.tag === LINE && labelOf(line) !== undefined && labelOf(line) !== labelOf(above);
}

/** The short lines in a stretch of the page. The cells of a row count only where they are all that it holds, or hold a date. */
export function linesIn(outline: Outline, { from, to }: LeafRange): HeadingLine[] {
  const lines: HeadingLine[] = [];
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
    if (!line || (isAmongCells && (line.level !== 'date' || row.children.length > MOST_CELLS_BESIDE_DATE))) continue;
    const above = lines.at(-1);
    if (above && continuesHeading(above, line)) above.text += ` ${line.text}`;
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
