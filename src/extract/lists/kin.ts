import { commonest, groupBy } from '../../core/collections.ts';
import { greatest, median, shareOf } from '../../core/statistics.ts';
import { attribute } from '../../html/tree.ts';
import { DATE } from '../outline/dates.ts';
import { isDocument } from '../outline/documents.ts';
import { hashText } from '../outline/hash.ts';
import {
  ancestorsOf,
  isCell,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { linkKind, type Mark } from './marks.ts';

/** A number such as cases, permits and laws have: 24-1187, S25A0412, 2024 UT 7, 118/2019. */
export const REFERENCE =
  /\d[-/–]\p{L}{0,4}-?\d|\p{L}-?\d{2}|\d{2}\p{L}|\d{4} \p{Lu}{2,}[ \p{L}.]* \d|(?<![\d,.])(?!(?:19|20)\d\d\b)\d{3}/u;
const SAMPLE = 30;
/** A list goes on past this much other text, such as headings and a note. */
const LONGEST_BREAK = 500;
const FILING_SHARE = 0.7;
/** An entry of one line is no longer than this, and its date stands no more leaves above it. */
const SHORT_ENTRY = 200;
const DATE_DISTANCE = 3;
const MOST_KINDS = 3;
const OWN_LINK = hashText('has a link of its own');

/** The first such number in a text, with some of what follows it. A date is none. */
export function referenceIn(text: string): string | undefined {
  const undated = text.replace(DATE, '');
  const match = REFERENCE.exec(undated);
  return match ? undated.slice(match.index).replace(/^(.{12}\S*).*/, '$1') : undefined;
}

/** What the links to the records of one register share: they lead to files, or to numbered addresses in one folder. */
export function kindOf({ link }: Part): string | null {
  const href = link && attribute(link, 'href');
  if (!href) return null;
  if (isDocument(link)) return 'file';
  return /\d{3}/.test(href) && !/^(?:#|tel:|javascript:)/.test(href)
    ? href.replace(/\d.*/, '').slice(0, linkKind(href).length + 16)
    : null;
}

/** The block that a link shares with its values: its row or list item, or else its line. */
function blockAround(link: Part): Part | undefined {
  const blocks = ancestorsOf(link).filter(({ block }) => block);
  const row = blocks.slice(0, 3).find((part) => part.tag === 'tr' && part.children.length > 1);
  return row ?? blocks.find((part) => !isCell(part) || part === blocks[0]);
}

/**
 * Lists that are held together by their links alone, each in a block of its own. Pages written by hand nest their entries
 * as it comes, so that no one container has them all.
 */
export function linkedLists(outline: Outline): { records: Siblings[]; marks: Mark[] }[] {
  const links = outline.leaves.filter((leaf) => leaf.link && kindOf(leaf));
  const kinds = [...groupBy(links, kindOf).values()].sort((left, right) => right.length - left.length);
  return kinds.slice(0, MOST_KINDS).flatMap((leaves) => {
    const blocks = [...new Set(leaves.flatMap((leaf) => blockAround(leaf) ?? []))].filter(
      (block) => block.tag !== 'body' && REFERENCE.test(textIn(outline, block)),
    );
    const tag = commonest(blocks.map((block) => block.tag));
    let end = 0;
    const records = blocks
      .filter((block) => block.tag === tag && block.from >= end && (end = block.to))
      .map((block): Siblings => [block]);
    const isScattered = new Set(records.map(([{ parent }]) => parent)).size > 1;
    return isScattered || (records.length > 0 && isDocument(leaves[0]?.link ?? null))
      ? [{ records, marks: [OWN_LINK] }]
      : [];
  });
}

/** The kind of link that most of the records have, where they have reference numbers too. */
function filingKind(outline: Outline, records: Siblings[]): string | undefined {
  const kinds = records
    .slice(0, SAMPLE)
    .map(rangeOf)
    .map((range) =>
      referenceIn(textIn(outline, range))
        ? new Set(leavesIn(outline, range).flatMap((leaf) => kindOf(leaf) ?? []))
        : new Set<string>(),
    );
  return ['file', ...(kinds[0] ?? [])].find((kind) => shareOf(kinds, (own) => own.has(kind)) >= FILING_SHARE);
}

/** Whether a link outside the records leads to a file, or is of a kind that the first record has. */
function hasLikeLinkOutside(outline: Outline, ranges: { from: number; to: number }[]): boolean {
  const kinds = new Set([
    'file',
    ...(ranges[0] ? leavesIn(outline, ranges[0]) : []).flatMap((leaf) => kindOf(leaf) ?? []),
  ]);
  return [...ranges, { from: outline.leaves.length }].some((next, at) =>
    leavesIn(outline, { from: ranges[at - 1]?.to ?? 0, to: next.from }).some((leaf) => kinds.has(kindOf(leaf) ?? '')),
  );
}

/** A list of documents with the further ones that stand among or beside it, however they are wrapped. */
export function withKin(outline: Outline, records: Siblings[]): Siblings[] {
  const ranges = records.map(rangeOf);
  const kind = hasLikeLinkOutside(outline, ranges) && filingKind(outline, records);
  if (!kind) return records;
  const tags = new Set(records.map(([{ tag }]) => tag));
  const lengths = ranges.map((range) => textLength(outline, range));
  const [usual, longest] = [median(lengths), greatest(lengths)];
  const width = records[0]?.[0].tag === 'tr' ? records[0][0].children.length : 0;
  const kinIn = (from: number, to: number, isInside: boolean): Part[] => {
    const found: Part[] = [];
    for (let at = from; at < to; at++) {
      const leaf = outline.leaves[at];
      if (!leaf || kindOf(leaf) !== kind) continue;
      const free = ancestorsOf(leaf).filter(
        (part) => part.block && part.from >= (found.at(-1)?.to ?? from) && part.to <= to,
      );
      const twin = free.find((part) => tags.has(part.tag) && part.classes[0] === records[0]?.[0].classes[0]);
      // What a page has under a date is an entry in any markup. Links to pages are too common to go by alone.
      const isDated = (): boolean => DATE.test(textIn(outline, { from: Math.max(from, at - DATE_DISTANCE), to: at }));
      if (kind !== 'file' && (usual > SHORT_ENTRY || !REFERENCE.test(leaf.text) || !(twin || isDated()))) continue;
      const block =
        twin ??
        (isInside || (found.length > 0 && usual < SHORT_ENTRY) || (usual < SHORT_ENTRY && isDated())
          ? blockAround(leaf)
          : undefined);
      if (
        !block ||
        !free.includes(block) ||
        (width > 0 && (block.tag !== 'tr' || Math.abs(block.children.length - width) > 2))
      )
        continue;
      const length = textLength(outline, block);
      if (length > 2 * longest || length * 4 < Math.min(usual, 80) || !REFERENCE.test(textIn(outline, block))) continue;
      found.push(block);
      at = block.to - 1;
    }
    return found;
  };
  const isNear = (left: number, right: number): boolean => {
    const between = { from: left, to: right };
    return (
      textLength(outline, between) <= LONGEST_BREAK &&
      !leavesIn(outline, between).some(({ tag }) => tag === 'select' || tag === 'input')
    );
  };
  const all = records.flatMap((record, at) => [
    record,
    ...kinIn(ranges[at]?.to ?? 0, ranges[at + 1]?.from ?? 0, true).map((part): Siblings => [part]),
  ]);
  let [start, end] = [ranges[0]?.from ?? 0, ranges.at(-1)?.to ?? 0];
  const before = kinIn(0, start, false)
    .reverse()
    .filter((part) => isNear(part.to, start) && (start = part.from) >= 0);
  const after = kinIn(end, outline.leaves.length, false).filter(
    (part) => isNear(end, part.from) && (end = part.to) >= 0,
  );
  return [...before.reverse().map((part): Siblings => [part]), ...all, ...after.map((part): Siblings => [part])];
}
