import { best } from '../../core/collections.ts';
import { greatest, median, shareOf, sum } from '../../core/statistics.ts';
import type { Ranked } from '../choice/choose.ts';
import { withoutCountLine } from '../lists/counts.ts';
import { headerLineOf, headerOf, headsRow, isLone } from '../lists/grid.ts';
import { completed, intrudersAmong } from '../lists/complete.ts';
import { leftAtEdges, withoutEdges } from '../lists/edges.ts';
import { createMarker, isSeparator, type Mark, type Marker, ownMarks } from '../lists/marks.ts';
import { belowHeadings, cutRuns, type SiblingsShape, shapeOfRuns, withLeadingOpener } from '../lists/runs.ts';
import { sharedTitles } from '../lists/same-title.ts';
import { withStrays } from '../lists/strays.ts';
import { hashText } from '../outline/hash.ts';
import {
  isEmpty,
  isHeaderRow,
  linesOf,
  type Outline,
  type Part,
  type Siblings,
  rangeOf,
  rowsOf,
  textIn,
  textLength,
} from '../outline/part.ts';
import { commonPath, containersAt, containersLike, type PathStep } from './path.ts';
import { dataRows, hasLikeValues, isSheet, repeatsHeader, withNotes } from './rows.ts';
import { sectionsInLine } from './sibling-tables.ts';
import { linesDiffer, stacksIn } from './stacks.ts';

/** Where a site keeps its records and what they look like: enough to find them again without a search. */
export interface ListRule {
  path: PathStep[];
  /** The titles of the columns, where the records are the rows of a table with a header. */
  header: string[] | null;
  /** The tags that records start with, and a class that all of them have. */
  tags: string[];
  className: string | null;
  /** Where a record is a run of siblings: the marks of its first, and what follows it. */
  runs: (SiblingsShape & { openers: Mark[]; lines: number }) | null;
  /** The marks that most records have. */
  core: Mark[];
  /** The marks of things that stand where records do and are none: a heading row, a pager, an advertisement. */
  foreign: Mark[][];
  /** Hashes of the texts that stood among the records in their markup and were none. A short page cannot show that again. */
  intruders: number[];
}

/** A mark is of the core when this share of the records has it. */
const CORE_SHARE = 0.6;
/** The share of the core that a record must have, and the shares that will do among other records and with their class. */
const LEAST_LIKENESS = 0.6;
const LEAST_LIKENESS_AT_HOME = 0.3;
const LEAST_TWIN_LIKENESS = 0.15;
/** A rule is learned from this many records, and keeps this many foreign things. */
const SAMPLE = 50;
const MOST_FOREIGN = 8;
const MOST_MARKS = 200;
const MOST_OPENERS = 12;

function marksOf(record: Siblings, marker: Marker): Set<Mark> {
  const marks = new Set<Mark>();
  for (const part of record) marker(part, (mark) => marks.add(mark));
  return marks;
}

function hashOf(outline: Outline, record: Siblings): number {
  return hashText(textIn(outline, rangeOf(record)));
}

function isIntruder(outline: Outline, { intruders }: ListRule, record: Siblings): boolean {
  return intruders.length > 0 && intruders.includes(hashOf(outline, record));
}

/** A list whose last record ends before the closing words of other pages. */
function withoutKnownClosing(outline: Outline, rule: ListRule, records: Siblings[]): Siblings[] {
  const last = records.at(-1) ?? [];
  const end = last.findIndex((_part, at) => at > 0 && isIntruder(outline, rule, last.slice(at) as Siblings));
  return end < 0 ? records : records.with(-1, last.slice(0, end) as Siblings);
}

function held(marks: Set<Mark>, wanted: Mark[]): number {
  let count = 0;
  for (const mark of wanted) if (marks.has(mark)) count++;
  return count;
}

interface Judged {
  record: Siblings;
  /** The share of the core that it has; 0 if it is more like something foreign. */
  likeness: number;
  /** It has the records' class. Losing a record is worse than keeping an advertisement, so that is enough. */
  isTwin: boolean;
}

/** Whether something lacks part of the core, and is more like one of the foreign things. */
function isForeign(marks: Set<Mark>, core: Mark[], foreign: Mark[][]): boolean {
  const overlap = (other: Mark[]): number => held(marks, other) / (marks.size + other.length);
  return foreign.length > 0 && held(marks, core) < core.length && greatest(foreign.map(overlap)) > overlap(core);
}

function judge(rule: ListRule, record: Siblings, marker: Marker): Judged {
  const marks = marksOf(record, marker);
  const likeness = held(marks, rule.core) / (rule.core.length || 1);
  const isTwin =
    rule.className !== null && record[0].classes.includes(rule.className) && likeness >= LEAST_TWIN_LIKENESS;
  // A typed record that lacks a line is still told from an introduction by the labels that it has.
  const isToldFrom = (other: Mark[]): boolean => {
    const telling = rule.core.filter((mark) => !other.includes(mark));
    return held(marks, telling) * 2 > telling.length;
  };
  const foreign =
    rule.runs && record[0].tag !== 'tr' ? rule.foreign.filter((other) => !isToldFrom(other)) : rule.foreign;
  return { record, likeness: isForeign(marks, rule.core, foreign) ? 0 : likeness, isTwin };
}

/** The ways to cut a container into runs: by each mark that opened the records before. */
function cuttings({ runs }: ListRule, siblings: Part[], marker: Marker): Siblings[][] {
  if (!runs) return [];
  const marks = siblings.map((sibling) => marksOf([sibling], marker));
  const ways = runs.openers.flatMap((mark) => {
    const openers = [...marks.keys()].filter((index) => marks[index]?.has(mark));
    return isSeparator(mark)
      ? [belowHeadings(siblings, openers), withLeadingOpener(siblings, openers, runs.lines)]
      : [openers];
  });
  return [...new Map(ways.map((openers) => [openers.join(), openers])).values()].map((openers) =>
    cutRuns(siblings, openers, runs),
  );
}

/** Everything in a container that stands as a record would. Single parts that are `known` to be records are spared. */
function proposalsIn(outline: Outline, rule: ListRule, container: Part, marker: Marker, known?: Set<Part>): Judged[] {
  const judgeAll = (records: Siblings[]): Judged[] =>
    records.filter((record) => rangeOf(record).to > record[0].from).map((record) => judge(rule, record, marker));
  if (!rule.runs)
    return judgeAll(
      container.children.filter((part) => rule.tags.includes(part.tag) && !known?.has(part)).map((part) => [part]),
    );
  const worth = (judged: Judged[]): number =>
    sum(judged.map(({ likeness }) => Math.max(0, likeness - LEAST_LIKENESS_AT_HOME)));
  const ways = cuttings(rule, container.children, marker).map(judgeAll);
  return (
    best(
      ways,
      (judged) => worth(judged) + sum(judged.map(({ record }) => textLength(outline, rangeOf(record)))) / 1e6,
    ) ?? []
  );
}

function recordsIn(outline: Outline, rule: ListRule, containers: Part[], known?: Set<Part>): Siblings[] {
  const marker = createMarker(outline);
  return containers.flatMap((container) => {
    const judged = proposalsIn(outline, rule, container, marker, known);
    const isHome = judged.some(({ likeness, isTwin }) => isTwin || likeness >= LEAST_LIKENESS);
    const kept = isHome ? judged.filter(({ likeness, isTwin }) => isTwin || likeness >= LEAST_LIKENESS_AT_HOME) : [];
    return kept.map(({ record }) => record);
  });
}

/** Whether most records have had a row like this under them: with its class, or with its label before a value. */
function isUsualNote(outline: Outline, row: Part, core: Mark[]): boolean {
  const marks = marksOf([row], createMarker(outline));
  const values = row.to - row.from - (row.classes.length > 0 ? 0 : 1);
  return values > 0 && held(marks, core) >= marks.size - values && ownMarks(row).every((mark) => core.includes(mark));
}

/** The rows of the table sections that have the rule's header, or one that has changed only in part. */
function rowsIn(outline: Outline, known: string[], sections: Part[], core: Mark[] = []): Siblings[] {
  return sections.flatMap((section) => {
    const rows = section.children;
    const mayBeStacked = rows.slice(0, 3).some(({ children }) => children.length * 2 <= known.length);
    const stacks = mayBeStacked ? stacksIn(outline, section) : null;
    if (stacks?.titles.length === known.length) return stacks.records;
    const sheet = section.parent && rows.length < known.length + 1 ? rowsOf(section.parent) : [];
    if (isSheet(outline, sheet, known)) return sheet.at(-1) === rows.at(-1) ? [sheet] : [];
    const heads = (row: Part, index: number): boolean =>
      rows.slice(index + 1, index + 3).some((below) => headsRow(outline, row, below)) ||
      isHeaderRow(row) ||
      (index === 0 && repeatsHeader(outline, row, known));
    const first = rows.find((row, index) => row.children.length > 1 && !heads(row, index));
    const header = first && headerOf(outline, first);
    const titles = header?.filter(Boolean) ?? [];
    const isSame =
      (titles.length > 0 && sharedTitles(titles, known) * 2 >= titles.length) ||
      (sections.length === 1 && header?.length === known.length);
    if (!header || !isSame) return [];
    return withNotes(
      outline,
      dataRows(outline, section, header).filter(({ from }) => from >= first.from),
      (row) => isUsualNote(outline, row, core),
    );
  });
}

/** The same with the rows of the tables that go on with those. */
function rowsInLine(outline: Outline, known: string[], sections: Part[], core: Mark[]): Siblings[] {
  const rows = rowsIn(outline, known, sections, core);
  const further = rowsIn(outline, known, sectionsInLine(outline, rows, known));
  return [...rows, ...further].sort(([left], [right]) => left.from - right.from);
}

/** The records that a rule finds on a page. */
export function applyListRule(outline: Outline, rule: ListRule): Siblings[] {
  const find = (containers: Part[]): Siblings[] =>
    rule.header
      ? rowsInLine(outline, rule.header, containers, rule.core)
      : withoutCountLine(outline, withStrays(outline, recordsIn(outline, rule, containers)));
  const records = find(containersAt(outline, rule.path));
  const found = records.length > 0 ? records : find(containersLike(outline, rule.path));
  const listed = found.filter((record) => !isIntruder(outline, rule, record));
  // What this page itself shows to be no record is left to `completed`, so that it is named.
  const edges = listed.length < found.length ? leftAtEdges(withoutEdges(outline, found)) : [];
  const own = edges.length > 0 ? found.filter((record) => edges.includes(record) || listed.includes(record)) : listed;
  return withoutKnownClosing(outline, rule, completed(outline, own));
}

/** The records that a rule finds besides the known ones: their twins among them, and those of further sections. */
export function recordsBesides(outline: Outline, rule: ListRule, known: Siblings[]): Siblings[] {
  const members = new Set(known.flat());
  const found = recordsIn(outline, rule, containersAt(outline, rule.path), members);
  return found.filter((record) => !record.some((part) => members.has(part)) && !isIntruder(outline, rule, record));
}

function coreOf(samples: Set<Mark>[]): Mark[] {
  const counts = new Map<Mark, number>();
  for (const marks of samples) for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  return [...counts]
    .filter(([, count]) => count >= CORE_SHARE * samples.length)
    .map(([mark]) => mark)
    .slice(0, MOST_MARKS);
}

/** The blocks of a record and where it has links, without its words and their formatting. */
function frameOf(parts: Part[]): string {
  const steps = (part: Part): string[] => {
    if (part.children.length === 0) return part.to > part.from ? [part.link ? 'link' : 'text'] : [];
    const inner = part.children.flatMap(steps);
    return part.block ? [ownMarks(part).join(), ...inner, 'end'] : inner;
  };
  return parts
    .flatMap(steps)
    .filter((step, at, all) => step !== all[at - 1])
    .join(' ');
}

/** The rule of a list that was discovered on a page. */
export function learnListRule(outline: Outline, { records, marks }: Pick<Ranked, 'records' | 'marks'>): ListRule {
  const marker = createMarker(outline);
  const openers = records.map(([opener]) => opener);
  const [top = outline.root, second] = openers;
  // A header in plain cells is so like the records that it may have been taken for the first.
  const first = top.tag === 'tr' && second && headsRow(outline, top, second) ? second : top;
  const isRuns = records.some(({ length }) => length > 1);
  const lines = median(records.slice(0, SAMPLE).map((record) => record.flatMap((part) => linesOf(part)).length));
  // Rows that differ in markup now and then may have been joined, each odd one with those after it.
  const isOwnRow = (row: Part): boolean => isEmpty(row) || hasLikeValues(outline, row, first);
  const further = records.flatMap((record) => record.slice(1)).filter((row) => !isLone(row));
  const areRows =
    first.tag === 'tr' && (further.length === 0 || shareOf(further.slice(0, SAMPLE), isOwnRow) >= CORE_SHARE);
  const topRow =
    further.length > 0 && areRows ? first.parent?.children.find((row) => hasLikeValues(outline, row, first)) : first;
  const stacks = first.tag === 'tr' && first.parent ? stacksIn(outline, first.parent) : null;
  const header =
    stacks && linesDiffer(outline, stacks.records)
      ? stacks.titles
      : areRows
        ? headerOf(outline, topRow ?? first)
        : null;
  const headerLine = headerLineOf(outline, top);
  const samples = records.slice(0, SAMPLE).map((record) => marksOf(record, marker));
  const rule: ListRule = {
    path: commonPath([...new Set(openers.map(({ parent }) => parent ?? outline.root))].slice(0, SAMPLE)),
    header,
    tags: [...new Set(openers.map(({ tag }) => tag))],
    className: first.classes.find((name) => openers.every(({ classes }) => classes.includes(name))) ?? null,
    runs: isRuns ? { ...shapeOfRuns(records), openers: marks.slice(0, MOST_OPENERS), lines } : null,
    core: coreOf(samples),
    foreign: [],
    intruders: [
      ...(headerLine ? [[headerLine] satisfies Siblings] : []),
      ...intrudersAmong(outline, records),
      ...leftAtEdges(withoutEdges(outline, records)),
    ]
      .slice(0, MOST_FOREIGN)
      .map((record) => hashOf(outline, record)),
  };
  if (header && rowsIn(outline, header, containersAt(outline, rule.path)).flat().length >= records.length / 2)
    return rule;
  rule.header = null;
  const members = new Set(records.flat());
  const proposals = containersAt(outline, rule.path).flatMap((container) =>
    proposalsIn(outline, rule, container, marker, members),
  );
  const others = proposals.filter(({ record }) => !record.some((part) => members.has(part)));
  // A list may have been picked out by formatting that some of its records lack, such as the query's highlight.
  const frames = new Set(others.length > 0 ? records.slice(0, SAMPLE).map(frameOf) : []);
  const parents = new Set(openers.map(({ parent }) => parent));
  const isPlainRecord = ({ record, likeness }: Judged): boolean =>
    likeness >= LEAST_LIKENESS_AT_HOME && parents.has(record[0].parent) && frames.has(frameOf(record));
  const foreign = others.filter((other) => !isPlainRecord(other));
  foreign.sort((left, right) => right.likeness - left.likeness);
  // A class that the page gives to much else, such as the `row` of a grid system, says nothing.
  if (foreign.some(({ isTwin, likeness }) => isTwin && likeness < LEAST_LIKENESS_AT_HOME)) rule.className = null;
  // What cannot be told from some of the records is no guide: it would turn others like them away.
  rule.foreign = foreign
    .slice(0, MOST_FOREIGN)
    .map(({ record }) => [...marksOf(record, marker)].slice(0, MOST_MARKS))
    .filter((other) => !samples.some((own) => isForeign(own, rule.core, [other])));
  return rule;
}
