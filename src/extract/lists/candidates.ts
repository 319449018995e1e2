import { groupBy } from '../../core/collections.ts';
import { median, sum } from '../../core/statistics.ts';
import { isDocument } from '../outline/documents.ts';
import { hashText, mix } from '../outline/hash.ts';
import {
  isHeaderRow,
  LINE,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  rangeOf,
  type Siblings,
  TEXT,
  textLength,
} from '../outline/part.ts';
import { withoutCountLine } from './counts.ts';
import { headerOf, withoutHeader } from './grid.ts';
import { linkedLists } from './linked.ts';
import { encodeLeaves, type LeafCodes, type Likeness, likenessOf } from './likeness.ts';
import { createMarker, isSeparator, type Mark, type Marker } from './marks.ts';
import { titleRank } from './phase.ts';
import {
  belowHeadings,
  cutRuns,
  joinsLikeRows,
  LONGEST_RUN,
  swallowsRow,
  usualLines,
  withLeadingOpener,
} from './runs.ts';

/** One way to read a part of a page as a list. */
export interface Candidate {
  records: Siblings[];
  /** The marks that each led to these records. */
  marks: Mark[];
  /** The length of its records' text. */
  text: number;
  /** Whether records that a mark gave were left out for being unlike the rest. */
  sifted: boolean;
  likeness: Likeness;
}

type Proposal = Omit<Candidate, 'likeness'>;

/** Siblings with one parent, and for each mark the places of those that have it. */
interface Family {
  siblings: Part[];
  places: Map<Mark, number[]>;
}

/** Containers at one place in the template are tried together, and this many of the largest also alone. */
const TRIED_ALONE = 3;
/** A container with less text holds no list worth the name. */
const LEAST_TEXT = 8;
/** So many ways to cut one container are kept, and so many candidates on a page. */
const MOST_PER_CONTAINER = 14;
const MOST_PER_PAGE = 90;
/** Among this many siblings the true openers stand out, and each further way to cut them costs much. */
const LONG_LIST = 500;
const MOST_FOR_LONG_LIST = 6;
/** A record is an outlier when it is less like the others than this share of the median. */
const OUTLIER = 0.7;
/** A box with so many records in it is none itself. */
const FEWEST_HELD = 4;

const LONE_RECORD_TAGS = new Set(['tr', 'li', 'article', 'dt']);
const LONE_RECORD_CLASS = /result|item|hit|record|row|card|entry|product|listing/i;

/** The parts that may hold a list, grouped by their place in the template: the rows of a grid share one. */
function containersOf(outline: Outline): Part[][] {
  const found: { part: Part; place: number }[] = [];
  const visit = (part: Part, above: number): void => {
    if (textLength(outline, part) < LEAST_TEXT) return;
    const place = hashText(part.classes[0] ?? '', hashText(part.tag, above));
    const elements = part.children.filter((child) => child.tag !== TEXT);
    const isProse = !elements[0]?.block && elements.length * 3 < part.children.length * 2;
    if (elements.length > 0 && !isProse) found.push({ part, place });
    for (const child of elements) visit(child, place);
  };
  visit(outline.root, 0);
  return [...groupBy(found, ({ place }) => place).values()].map((group) => group.map(({ part }) => part));
}

/** Whether these are the rows of a long table with a header. Their cells are fields, and costly to try as records. */
function areDataRows(outline: Outline, containers: Part[]): boolean {
  const row = containers.find((part) => !isHeaderRow(part));
  return containers.length > LONG_LIST && row?.tag === 'tr' && headerOf(outline, row) !== null;
}

function mayStandAlone(sibling: Part): boolean {
  if (sibling.to - sibling.from < 2 || sibling.tag === LINE || isHeaderRow(sibling)) return false;
  if (LONE_RECORD_TAGS.has(sibling.tag)) return true;
  return [...sibling.classes, ...(sibling.parent?.classes ?? [])].some((name) => LONE_RECORD_CLASS.test(name));
}

/** Whether these are a row of values and, under it, one with fewer cells. */
function isRowWithNote([row, note, ...rest]: Siblings): boolean {
  return row.tag === 'tr' && note !== undefined && rest.length === 0 && note.children.length < row.children.length;
}

function familyOf(container: Part, markSibling: Marker): Family {
  const places = new Map<Mark, number[]>();
  container.children.forEach((sibling, index) => {
    if (sibling.to === sibling.from) return;
    markSibling(sibling, (mark) => {
      const marked = places.get(mark);
      if (!marked) places.set(mark, [index]);
      else if (marked[marked.length - 1] !== index) marked.push(index);
    });
  });
  return { siblings: container.children, places };
}

/** The siblings that some marks pick out, family by family. */
interface Selection {
  marks: Mark[];
  count: number;
  picks: { siblings: Part[]; places: number[] }[];
}

function selectionsOf(families: Family[]): Selection[] {
  const byMark = new Map<Mark, Selection & { key: number }>();
  families.forEach(({ siblings, places: byPlace }, family) => {
    for (const [mark, places] of byPlace) {
      let selection = byMark.get(mark);
      if (!selection) byMark.set(mark, (selection = { marks: [mark], count: 0, picks: [], key: +isSeparator(mark) }));
      selection.picks.push({ siblings, places });
      selection.count += places.length;
      selection.key = places.reduce(mix, mix(selection.key, -family - 1));
    }
  });
  const distinct = new Map<number, Selection>();
  for (const [mark, selection] of byMark) {
    const same = distinct.get(selection.key);
    if (same) same.marks.push(mark);
    else distinct.set(selection.key, selection);
  }
  return [...distinct.values()];
}

/** The lists that a selection may stand for: its siblings alone, or each with those that follow it. */
function readingsOf({ marks, count, picks }: Selection): Siblings[][] {
  const alone: Part[] = [];
  const steps: number[] = [];
  for (const { siblings, places } of picks) {
    places.forEach((place, index) => {
      alone.push(siblings[place] as Part);
      if (index > 0) steps.push(place - (places[index - 1] ?? 0));
    });
  }
  const singles = alone.map((sibling): Siblings => [sibling]);
  const [only] = picks;
  if (count === 1 && only && alone[0]) {
    if (!mayStandAlone(alone[0]) || only.siblings.length > 4 + (alone[0].tag === 'dt' ? 4 : 0)) return [];
    const onwards = only.siblings.slice(only.places[0]) as Siblings;
    if (alone[0].tag === 'dt') return [[onwards]];
    return isRowWithNote(onwards) ? [singles, [onwards]] : [singles];
  }
  const step = median(steps);
  if (!steps.some((length) => length > 1) || step > LONGEST_RUN || !alone[0]?.block) return [singles];
  const isSeparated = marks.some(isSeparator);
  const readings = [
    singles,
    picks.flatMap(({ siblings, places }) => cutRuns(siblings, isSeparated ? belowHeadings(siblings, places) : places)),
  ];
  if (isSeparated) {
    readings.push(
      picks.flatMap(({ siblings, places }) =>
        cutRuns(siblings, withLeadingOpener(siblings, places, usualLines(siblings, places))),
      ),
    );
  }
  return readings;
}

function keyOf(records: Siblings[]): number {
  return records.reduce((key, record) => mix(mix(key, record[0].from), rangeOf(record).to), records.length);
}

function textOf(outline: Outline, records: Siblings[]): number {
  return records.reduce((length, record) => length + textLength(outline, rangeOf(record)), 0);
}

/** A first guess at a list's worth, which decides only whether it is looked at closely. */
function promise({ records, marks, text }: Proposal): number {
  return text * Math.log(1 + Math.min(records.length, 20)) * Math.log(2 + Math.min(marks.length, 8));
}

function mostPromising(proposals: Iterable<Proposal>, count: number): Proposal[] {
  return [...proposals].sort((left, right) => promise(right) - promise(left)).slice(0, count);
}

function propose(outline: Outline, families: Family[]): Proposal[] {
  const proposals = new Map<number, Proposal>();
  const isLong = sum(families.map(({ siblings }) => siblings.length)) > LONG_LIST;
  const selections = selectionsOf(families)
    .sort((left, right) => right.count * Math.sqrt(right.marks.length) - left.count * Math.sqrt(left.marks.length))
    .slice(0, isLong ? MOST_FOR_LONG_LIST : 2 * MOST_PER_CONTAINER);
  for (const selection of selections) {
    for (const reading of readingsOf(selection)) {
      if (joinsLikeRows(outline, reading) || swallowsRow(outline, reading)) continue;
      const records = withoutHeader(outline, withoutCountLine(outline, reading));
      if (records.length === 0) continue;
      const key = keyOf(records);
      const marks = [...(proposals.get(key)?.marks ?? []), ...selection.marks];
      proposals.set(key, { records, marks, text: textOf(outline, records), sifted: false });
    }
  }
  return mostPromising(proposals.values(), MOST_PER_CONTAINER);
}

/** The list without what only looks like a record: a header, a pager or an advertisement among them. */
function sift(outline: Outline, { records, marks, likeness }: Candidate): Proposal | null {
  const floor = OUTLIER * median(likeness.each);
  const kept = records.filter((_record, index) => (likeness.each[index] ?? 0) >= floor);
  if (kept.length === records.length || kept.length < 2) return null;
  return { records: kept, marks, text: textOf(outline, kept), sifted: true };
}

/** The proposals without those of one record that is a box filled with titled records of several lines each. */
function withoutHolders(outline: Outline, proposals: Proposal[]): Proposal[] {
  const isRecord = (run: Siblings): boolean =>
    run.length > 1 && titleRank(outline, run[0]) > 0 && run.flatMap((part) => linesOf(part)).length > 2;
  const fills = (box: Part, { records, text }: Proposal): boolean =>
    records[0]?.[0].parent === box &&
    text * 2 > textLength(outline, box) &&
    records.filter(isRecord).length >= FEWEST_HELD;
  return proposals.filter(
    ({ records: [only, other] }) => !only || other || !proposals.some((inner) => fills(only[0], inner)),
  );
}

/** Every list that the page may be said to hold, in no order. */
export function possibleLists(outline: Outline, codes: LeafCodes = encodeLeaves(outline)): Candidate[] {
  const markSibling = createMarker(outline);
  const proposals = new Map<number, Proposal>();
  for (const containers of containersOf(outline)) {
    if (areDataRows(outline, containers)) continue;
    const families = containers
      .filter(({ children }) => children.length > 1 || children.every(mayStandAlone))
      .map((container) => ({ ...familyOf(container, markSibling), size: textLength(outline, container) }));
    const largest = families.length > 1 ? families.toSorted((left, right) => right.size - left.size) : [];
    for (const tried of [families, ...largest.slice(0, TRIED_ALONE).map((family) => [family])]) {
      for (const proposal of propose(outline, tried)) {
        // Outer containers come first, so of two lists with the same text the one with the wider extent stays.
        const key = keyOf(proposal.records);
        if (!proposals.has(key)) proposals.set(key, proposal);
      }
    }
  }
  for (const { records, marks } of linkedLists(outline)) {
    if (!proposals.has(keyOf(records)))
      proposals.set(keyOf(records), { records, marks, text: textOf(outline, records), sifted: false });
  }
  const complete = (proposal: Proposal): Candidate => ({ ...proposal, likeness: likenessOf(codes, proposal.records) });
  // A few documents amid long menus have little text, and are looked at all the same.
  const areDocuments = ({ records }: Proposal): boolean =>
    records.slice(0, 3).every((record) => leavesIn(outline, rangeOf(record)).some(({ link }) => isDocument(link)));
  const ranked = mostPromising(withoutHolders(outline, [...proposals.values()]), proposals.size);
  const spared = ranked.slice(MOST_PER_PAGE).filter(areDocuments).slice(0, MOST_PER_CONTAINER);
  const candidates = [...ranked.slice(0, MOST_PER_PAGE), ...spared].map(complete);
  const keys = new Set(candidates.map(({ records }) => keyOf(records)));
  for (const proposal of candidates.flatMap((candidate) => sift(outline, candidate) ?? [])) {
    if (keys.has(keyOf(proposal.records))) continue;
    keys.add(keyOf(proposal.records));
    candidates.push(complete(proposal));
  }
  return candidates;
}
