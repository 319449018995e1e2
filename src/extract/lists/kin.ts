import { greatest, median, shareOf } from '../../core/statistics.ts';
import { DATE_SHAPE } from '../outline/dates.ts';
import {
  ancestorsOf,
  isHeaderRow,
  type LeafRange,
  leavesIn,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  textIn,
  textLength,
} from '../outline/part.ts';
import { headerOf } from './grid.ts';
import { blockAround, FILING_SHARE, isFiled, kindOfLink, LONGEST_BREAK, REFERENCE, referenceIn } from './linked.ts';
import { sharedTitles } from './same-title.ts';

const SAMPLE = 30;
/** Entries are worded alike if so many characters at their starts differ only in figures. */
const OPENING = 8;
/** An entry of one line is no longer than this, and its date stands no more leaves above it. */
const SHORT_ENTRY = 200;
const DATE_DISTANCE = 3;
/** A row may have so many cells more or fewer than the list's. */
const WIDTH_SLACK = 2;
/** An entry is at most twice as long as the longest record, and has a quarter of the usual length or of this. */
const AMPLE_LENGTH = 80;
/** Two tables have one header if they share so many titles, and one of them has no other. */
const FEWEST_SHARED_TITLES = 3;
const LIST_TAGS = new Set(['table', 'tbody', 'ul', 'ol', 'dl', 'p']);

/** The kind of link that most of the records have, where they have reference numbers too. For files and rows, a time will do. */
function filingKind(outline: Outline, records: Siblings[]): string | undefined {
  const isTable = records[0]?.[0].tag === 'tr';
  const kinds = records
    .slice(0, SAMPLE)
    .map(rangeOf)
    .map((range) => {
      const text = textIn(outline, range);
      const own = leavesIn(outline, range).flatMap((leaf) => kindOfLink(leaf) ?? []);
      return new Set(referenceIn(text) ? own : own.filter((kind) => (kind === 'file' || isTable) && isFiled(text)));
    });
  return ['file', ...(kinds[0] ?? [])].find((kind) => shareOf(kinds, (own) => own.has(kind)) >= FILING_SHARE);
}

/** Whether a link outside the records leads to a file, or is of a kind that the first record has. */
function hasLikeLinkOutside(outline: Outline, ranges: { from: number; to: number }[]): boolean {
  const kinds = new Set([
    'file',
    ...(ranges[0] ? leavesIn(outline, ranges[0]) : []).flatMap((leaf) => kindOfLink(leaf) ?? []),
  ]);
  return [...ranges, { from: outline.leaves.length }].some((next, at) =>
    leavesIn(outline, { from: ranges[at - 1]?.to ?? 0, to: next.from }).some((leaf) =>
      kinds.has(kindOfLink(leaf) ?? ''),
    ),
  );
}

/** Whether a row is in another table than the records, under the same header. The rows of their own were judged with them. */
function isUnderLikeHeader(outline: Outline, records: Siblings[], row: Part | undefined): boolean {
  const first = row?.tag === 'tr' ? row.parent?.children.find((other) => !isHeaderRow(other)) : undefined;
  if (!first || records.some(([{ parent }]) => parent === first.parent)) return false;
  const titlesOver = (some: Part): string[] => headerOf(outline, some)?.filter(Boolean) ?? [];
  const [own, known] = [titlesOver(first), titlesOver(records[0]?.[0] ?? first)];
  const shared = sharedTitles(own, known);
  return shared >= FEWEST_SHARED_TITLES && shared === Math.min(own.length, known.length);
}

/** Gives the blocks in a stretch of the page that are further entries of a list. `isInside` says that it lies between two records. */
type KinFinder = (stretch: LeafRange, isInside: boolean) => Part[];

function createKinFinder(outline: Outline, records: Siblings[], kind: string): KinFinder {
  const ranges = records.map(rangeOf);
  const tags = new Set(records.map(([{ tag }]) => tag));
  const lengths = ranges.map((range) => textLength(outline, range));
  const [usual, longest] = [median(lengths), greatest(lengths)];
  const width = records[0]?.[0].tag === 'tr' ? records[0][0].children.length : 0;
  const wordingOf = (range: LeafRange): string =>
    textIn(outline, range).replace(DATE_SHAPE, '@').replace(/\d+/g, '9').slice(0, OPENING);
  const wordings = new Set(ranges.slice(0, SAMPLE).map(wordingOf));

  function hasSizeOfRecord(block: Part): boolean {
    if (width > 0 && (block.tag !== 'tr' || Math.abs(block.children.length - width) > WIDTH_SLACK)) return false;
    const length = textLength(outline, block);
    return length <= 2 * longest && length * 4 >= Math.min(usual, AMPLE_LENGTH);
  }

  return ({ from, to }, isInside) => {
    const found: Part[] = [];

    /** The block that would be the entry of the link at a place. */
    function blockOf(leaf: Part, at: number): Part | undefined {
      const free = ancestorsOf(leaf).filter(
        (part) => part.block && part.from >= (found.at(-1)?.to ?? from) && part.to <= to,
      );
      const twin = free.find((part) => tags.has(part.tag) && part.classes[0] === records[0]?.[0].classes[0]);
      // What a page has under a date is an entry in any markup. Links to pages are too common to go by alone.
      const isDated = (): boolean =>
        DATE_SHAPE.test(textIn(outline, { from: Math.max(from, at - DATE_DISTANCE), to: at }));
      const isNumberedEntry = (): boolean =>
        usual <= SHORT_ENTRY && REFERENCE.test(leaf.text) && (twin !== undefined || isDated());
      if (kind !== 'file' && !isUnderLikeHeader(outline, records, twin) && !isNumberedEntry()) return undefined;
      if (twin) return twin;
      const around = blockAround(leaf);
      const own = around && free.includes(around) ? around : free[0];
      if (!own || isInside) return own;
      return usual < SHORT_ENTRY && (found.length > 0 || isDated() || wordings.has(wordingOf(own))) ? own : undefined;
    }

    for (let at = from; at < to; at++) {
      const leaf = outline.leaves[at];
      const block = leaf && kindOfLink(leaf) === kind ? blockOf(leaf, at) : undefined;
      if (!block || !hasSizeOfRecord(block) || !isFiled(textIn(outline, block))) continue;
      found.push(block);
      at = block.to - 1;
    }
    return found;
  };
}

/** Whether a list may go on across a stretch of the page: it is short, and has no form. */
function isShortBreak(outline: Outline, between: LeafRange): boolean {
  return (
    textLength(outline, between) <= LONGEST_BREAK &&
    !leavesIn(outline, between).some(({ tag }) => tag === 'select' || tag === 'input')
  );
}

/** A list of documents with the further ones that stand among or beside it, however they are wrapped. */
export function withKin(outline: Outline, records: Siblings[]): Siblings[] {
  const ranges = records.map(rangeOf);
  const kind = hasLikeLinkOutside(outline, ranges) && filingKind(outline, records);
  if (!kind) return records;
  const kinIn = createKinFinder(outline, records, kind);
  const all = records.flatMap((record, at) => [
    record,
    ...kinIn({ from: ranges[at]?.to ?? 0, to: ranges[at + 1]?.from ?? 0 }, true).map((part): Siblings => [part]),
  ]);
  let [start, end] = [ranges[0]?.from ?? 0, ranges.at(-1)?.to ?? 0];
  // Above a list that lies deep in the page, what has only the body in common with it is a banner or the like.
  const boxes = ancestorsOf(records[0]?.[0] ?? outline.root)
    .slice(0, -3)
    .filter(({ tag }) => !LIST_TAGS.has(tag));
  const top = boxes.length > 1 ? (boxes.at(-1)?.from ?? 0) : 0;
  for (const part of kinIn({ from: top, to: start }, false).reverse()) {
    if (!isShortBreak(outline, { from: part.to, to: start })) continue;
    all.unshift([part]);
    start = part.from;
  }
  for (const part of kinIn({ from: end, to: outline.leaves.length }, false)) {
    if (!isShortBreak(outline, { from: end, to: part.from })) continue;
    all.push([part]);
    end = part.to;
  }
  return all;
}
