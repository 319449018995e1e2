import { best, commonest, groupBy } from '../../core/collections.ts';
import { shareOf } from '../../core/statistics.ts';
import { attribute } from '../../html/tree.ts';
import { DATE_SHAPE, periodIn } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import { hashText } from '../outline/hash.ts';
import {
  ancestorsOf,
  attributeOf,
  isCell,
  joinText,
  type LeafRange,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { linkKind, type Mark } from './marks.ts';

// The entries of a register, known by their links and reference numbers and not by their markup.

/** A number such as cases, permits and laws have: 24-1187, S25A0412, 2024 UT 7, 118/2019. */
export const REFERENCE =
  /\d[-/–]\p{L}{0,4}-?\d|\p{L}-?\d{2}|\d{2}\p{L}|\d{4} \p{Lu}{2,}[ \p{L}.]* \d|(?<![\d,.])(?!(?:19|20)\d\d\b)\d{3}/u;
/** A list goes on past this much other text, such as headings and a note. */
export const LONGEST_BREAK = 500;
/** What this share of the entries have, the register has. */
export const FILING_SHARE = 0.7;
const MOST_KINDS = 3;
const MOST_LINES = 12;
/** A text that is only a day, a month or a year is no longer. */
const SHORT_CAPTION = 30;
/** Two links side by side may be two forms of one document. */
const FEWEST_BARE = 3;
const FURNITURE = new Set(['nav', 'aside', 'footer']);
const OWN_LINK = hashText('has a link of its own');

/** The first such number in a text, with some of what follows it. A date is none. */
export function referenceIn(text: string): string | undefined {
  const undated = text.replace(DATE_SHAPE, '');
  const match = REFERENCE.exec(undated);
  return match ? undated.slice(match.index).replace(/^(.{12}\S*).*/, '$1') : undefined;
}

/** What the links to the records of one register share: they lead to files, or to numbered addresses in one folder. */
export function kindOfLink({ link }: Part): string | null {
  const href = link && attribute(link, 'href');
  if (!href) return null;
  if (isDocument(link)) return 'file';
  return /\d{3}/.test(href) && !/^(?:#|tel:|javascript:)/.test(href)
    ? href.replace(/\d.*/, '').slice(0, linkKind(href).length + 16)
    : null;
}

/** The block that a link shares with its values: its row or list item, or else its line. */
export function blockAround(link: Part): Part | undefined {
  const blocks = ancestorsOf(link).filter(({ block }) => block);
  const row = blocks.slice(0, 3).find((part) => part.tag === 'tr' && part.children.length > 1);
  // A row of many lines lays out the page.
  if (row && (row.to - row.from <= MOST_LINES || linesOf(row).length <= MOST_LINES)) return row;
  return blocks.find((part) => !isCell(part) || part === blocks[0]);
}

/** Whether a text tells its entry from others, by a number or by a time. */
export function isFiled(text: string): boolean {
  return REFERENCE.test(text) || DATE_SHAPE.test(text) || (text.length <= SHORT_CAPTION && periodIn(text) !== null);
}

/**
 * The links in a stretch that is nothing but links to files, each with a number or a time of its own, after at most a month or
 * a year: "2021: No. 1, No. 2, No. 3". They are entries, where those after a name or a day are the papers of one.
 */
function bareLinksIn(outline: Outline, range: LeafRange): Part[] {
  const leaves = leavesIn(outline, range).filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const start = leaves.findIndex(({ link }) => link);
  if (start < 0 || leaves.some(({ link }) => link && !isDocument(link))) return [];
  const lead = joinText(leaves.slice(0, start));
  if (lead && (lead.length > SHORT_CAPTION || (periodIn(lead)?.period ?? 'date') === 'date')) return [];
  // The same words may follow each link, such as "(PDF)".
  if (new Set(leaves.slice(start).flatMap(({ link, text }) => (link ? [] : text))).size > 1) return [];
  const links = [
    ...new Set(leaves.flatMap((leaf) => ancestorsOf(leaf).find(({ node }) => node && node === leaf.link) ?? [])),
  ];
  const captions = links.map((link) => textIn(outline, link));
  const kinds = captions.map((text) => periodIn(text)?.period ?? (/\d/.test(text) && /^\P{N}{0,3}/u.exec(text)?.[0]));
  const areApart = new Set(links.map((link) => attributeOf(link, 'href'))).size === links.length;
  const areAlike = kinds.every((kind) => kind !== false) && shareOf(kinds, (kind) => kind === kinds[0]) >= FILING_SHARE;
  return areApart && areAlike && new Set(captions).size === links.length ? links : [];
}

/** Records with each that is only a line of bare links taken apart, provided that they all are. */
export function withLinksApart(outline: Outline, records: Siblings[]): Siblings[] {
  const lines: Part[][] = [];
  for (const record of records) {
    const links = bareLinksIn(outline, rangeOf(record));
    if (links.length === 0) return records;
    lines.push(links);
  }
  return lines.some(({ length }) => length >= FEWEST_BARE) ? lines.flat().map((link) => [link]) : records;
}

/** Blocks without those that lie within an earlier one. */
function outermost(blocks: Part[]): Siblings[] {
  let end = 0;
  return blocks.filter((block) => block.from >= end && (end = block.to)).map((block) => [block]);
}

/** The most records that follow each other with no long text between them. */
function longestStretch(outline: Outline, records: Siblings[]): Siblings[] {
  let [stretch, end] = [0, 0];
  const stretches = groupBy(records, ([{ from, to }]) => {
    if (textLength(outline, { from: end, to: from }) > LONGEST_BREAK) stretch++;
    end = to;
    return stretch;
  });
  return best([...stretches.values()], ({ length }) => length) ?? [];
}

/**
 * Lists that are held together by their links alone. Pages written by hand nest and tag their entries as it comes, so that
 * no one container has them all.
 */
export function linkedLists(outline: Outline): { records: Siblings[]; marks: Mark[] }[] {
  const links = outline.leaves.filter((leaf) => leaf.link && kindOfLink(leaf));
  const kinds = [...groupBy(links, kindOfLink).values()].sort((left, right) => right.length - left.length);
  const lists = kinds.slice(0, MOST_KINDS).flatMap((leaves) => {
    const blocks = [...new Set(leaves.flatMap((leaf) => blockAround(leaf) ?? []))].filter(({ tag }) => tag !== 'body');
    const numbered = blocks.filter((block) => REFERENCE.test(textIn(outline, block)));
    const tag = commonest(numbered.map((block) => block.tag));
    const alike = outermost(numbered.filter((block) => block.tag === tag));
    if (!isDocument(leaves[0]?.link ?? null))
      return new Set(alike.map(([{ parent }]) => parent)).size > 1 ? [alike] : [];
    const inContent = blocks.filter((block) => !ancestorsOf(block).some((part) => FURNITURE.has(part.tag)));
    const filed = outermost(
      inContent.filter((block) => isFiled(textIn(outline, block)) || bareLinksIn(outline, block).length > 0),
    );
    return [alike, withLinksApart(outline, longestStretch(outline, filed))];
  });
  return lists.filter(({ length }) => length > 0).map((records) => ({ records, marks: [OWN_LINK] }));
}
