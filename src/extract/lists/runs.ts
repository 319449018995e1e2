import { best, countsOf } from '../../core/collections.ts';
import { median } from '../../core/statistics.ts';
import { isElement } from '../../html/tree.ts';
import {
  Spacing,
  isHeaderRow,
  isHeading,
  leavesIn,
  linesOf,
  type Outline,
  type Part,
  type Siblings,
} from '../outline/part.ts';
import { headerOf, isLone, stackedHeader } from './grid.ts';

/** A sibling that follows a gap or is a heading interrupts the list, unless this share of records has its like. */
const USUAL_SHARE = 0.3;
/** Records are compared in this many siblings at most: a longer run is a section of the page. */
export const LONGEST_RUN = 40;

const SAMPLE = 20;

function kindOf(sibling: Part): string {
  const gap = sibling.gap >= Spacing.blank ? sibling.gap : Spacing.none;
  return `${gap}${isHeaderRow(sibling) ? 'header' : sibling.tag}`;
}

/** Whether a sibling may start something else than a record. After a mere gap, a record that is still short goes on. */
function interrupts(sibling: Part, isShort: boolean): boolean {
  return isHeading(sibling) || isHeaderRow(sibling) || sibling.gap >= (isShort ? Spacing.rule : Spacing.blank);
}

function upTo(run: Siblings, stops: (sibling: Part, index: number) => boolean): Siblings {
  const end = run.findIndex((sibling, index) => index > 0 && stops(sibling, index));
  return end < 0 ? run : (run.slice(0, end) as Siblings);
}

/** Whether a rule follows a sibling. After the last one, only the page's own tree shows it. */
export function isRuledOff(sibling: Part): boolean {
  const siblings = sibling.parent?.children ?? [];
  const next = siblings[siblings.indexOf(sibling) + 1];
  if (next) return next.gap === Spacing.rule;
  const box = sibling.parent?.node;
  return !!box && isElement(box) && box.childNodes.findLast(isElement)?.tagName === 'hr';
}

/** How many runs have each kind of sibling after their first. */
function countKinds(runs: Siblings[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const run of runs) {
    for (const kind of new Set(run.slice(1).map(kindOf))) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  }
  return counts;
}

/** What the runs of a list are like after their first sibling. */
export interface SiblingsShape {
  kinds: string[];
  longest: number;
}

export function shapeOfRuns(runs: Siblings[]): SiblingsShape {
  return { kinds: [...countKinds(runs).keys()], longest: runs.reduce((most, run) => Math.max(most, run.length), 1) };
}

/**
 * Cuts siblings into records, each from one opener to the next. Headings between records are left out. Unless
 * a rule closes the last record as it does the others, it goes on only while it is like the others, or like those of `known`.
 */
export function cutRuns(siblings: Part[], openers: number[], known?: SiblingsShape): Siblings[] {
  const whole = openers.map((start, index) => {
    const end = Math.min(openers[index + 1] ?? siblings.length, start + LONGEST_RUN);
    return siblings.slice(start, end) as Siblings;
  });
  const last = whole.pop();
  if (!last) return [];
  const counts = countKinds(whole);
  const isUsual = (kind: string): boolean =>
    (counts.get(kind) ?? 0) >= USUAL_SHARE * whole.length || (known?.kinds.includes(kind) ?? false);
  const half = median(whole.map(({ length }) => length)) / 2;
  const runs = whole.map((run) =>
    upTo(run, (sibling, index) => interrupts(sibling, index <= half) && !isUsual(kindOf(sibling))),
  );
  const seen = shapeOfRuns(runs);
  const kinds = new Set([...seen.kinds, ...(known?.kinds ?? [])]);
  const longest = Math.max(seen.longest, known?.longest ?? 1);
  // Where the list has its container to itself, the last record may be the longest.
  const limit = openers[0] === 0 && last.length <= 2 * longest ? last.length : longest;
  const sample = runs.slice(0, SAMPLE);
  const make = makeOf(last[0]);
  const opensAlike = (sibling: Part): boolean => sibling.tag === 'p' && makeOf(sibling) === make;
  const isTitled = runs.length > 1 && !sample.some((run) => run.slice(1).some(opensAlike));
  const opensAnother = (sibling: Part): boolean => isTitled && opensAlike(sibling);
  const ruled = upTo(last, (sibling) => interrupts(sibling, false) || opensAnother(sibling));
  const endsAtRule = (run: Siblings): boolean => run.slice(-1).some(isRuledOff);
  const isRuled = runs.length > 0 && [...sample, ruled].every(endsAtRule) && ruled.length <= longest + 1;
  const like = upTo(last, (sibling, index) => index >= limit || !kinds.has(kindOf(sibling)) || opensAnother(sibling));
  runs.push(isRuled && ruled.length > like.length ? ruled : like);
  return runs;
}

/** The number of lines in the usual record that starts at one of these openers. */
export function usualLines(siblings: Part[], openers: number[]): number {
  const counts = openers
    .slice(1, SAMPLE)
    .map((end, index) => siblings.slice(openers[index], end).flatMap((part) => linesOf(part)).length);
  return median(counts);
}

/** How a sibling starts: its tag and class, the type of its first words, and whether they are a link, a label or a sentence. */
export function makeOf(part: Part): string {
  let leaf = part;
  while (leaf.children[0]) leaf = leaf.children[0];
  const wording = /[:：]/.test(leaf.text) ? ':' : /\p{Ll}{4}[.!?]$|。$/u.test(leaf.text) && !leaf.look ? '.' : '';
  const isTitle = isHeading(part) || leaf.link !== null;
  return [
    part.tag,
    part.classes[0],
    part.children[0]?.block,
    leaf.look,
    leaf.link !== null,
    isTitle ? '' : wording,
  ].join();
}

/** Gives a test of whether a sibling starts as most of those at some places do. */
function createOpenerTest(siblings: Part[], places: number[]): (part: Part | undefined) => boolean {
  const sample = places.slice(0, SAMPLE).flatMap((at) => siblings[at] ?? []);
  const [make, count = 0] = best([...countsOf(sample.map(makeOf))], ([, some]) => some) ?? [];
  return (part) => part !== undefined && count * 2 >= sample.length && makeOf(part) === make;
}

/** The places where records start, given those after the separators: a group's heading may stand in between. */
export function belowHeadings(siblings: Part[], separated: number[]): number[] {
  const isHeadingAt = (at: number): boolean => isHeading(siblings[at] as Part);
  if (!separated.some(isHeadingAt)) return separated;
  const opens = createOpenerTest(siblings, separated);
  return separated.map((at, index) => {
    const headsGroup = isHeadingAt(at) && !opens(siblings[at]) && opens(siblings[at + 1]);
    return headsGroup && separated[index + 1] !== at + 1 ? at + 1 : at;
  });
}

/** The openers with one more in front, for a list whose separators stand only between or after its records. */
export function withLeadingOpener(siblings: Part[], separated: number[], lines: number): number[] {
  const openers = belowHeadings(siblings, separated);
  const opens = createOpenerTest(siblings, openers);
  const first = separated[0] ?? siblings.length;
  const starts: { at: number; found: number }[] = [];
  for (let at = first - 1, found = 0; at >= 0 && found < 2 * lines; at--) {
    const sibling = siblings[at] as Part;
    found += linesOf(sibling).length;
    starts.push({ at, found });
    if (sibling.gap === Spacing.rule) break;
  }
  // The first record may have more or fewer lines than is usual, and starts as the others do all the same.
  const alike = starts.filter(({ at }) => opens(siblings[at]));
  const isOncePerRecord = siblings.slice(openers[0], openers[1]).filter(opens).length === 1;
  const start =
    best(isOncePerRecord ? alike.slice(0, 1) : alike, ({ found }) => -Math.abs(found - lines - 0.25)) ??
    starts.find(({ found }) => found >= lines) ??
    starts.at(-1);
  return start ? [start.at, ...openers] : openers;
}

/** The markup of a part's leaves. The classes of a table's rows and cells are left out, as they often only stripe it. */
function shapeOf(outline: Outline, part: Part): string {
  const classOf = (some: Part | null): string => (part.tag === 'tr' ? '' : (some?.classes[0] ?? ''));
  const leaves = leavesIn(outline, part).map(
    ({ path, look, parent }) => `${path}${look.replace(/ font\S*/g, '')}${classOf(parent)}`,
  );
  return `${part.children.length} ${classOf(part)} ${leaves.join()}`;
}

/** Under a header, any cell but the first may be empty or marked up as its value requires. */
function shapeUnderHeader(outline: Outline, { children }: Part): string {
  return `${children.length} ${children[0] ? shapeOf(outline, children[0]) : ''}`;
}

/** Whether a run under a header takes in a record that has no second line, where the usual run is a row and its note. */
export function swallowsRow(outline: Outline, runs: Siblings[]): boolean {
  const opener = runs[0]?.[0];
  if (opener?.tag !== 'tr') return false;
  const isFull = ({ children }: Part): boolean => children.length === opener.children.length;
  const [long, noted] = [runs.filter((run) => run.slice(2).some(isFull)), runs.filter(({ length }) => length === 2)];
  return (
    long.length > 0 &&
    noted.length > 0 &&
    [...long, ...noted].every(([, note]) => note && !isFull(note)) &&
    headerOf(outline, opener)?.length === opener.children.length
  );
}

/**
 * Whether runs only join rows that are all made alike, because a value such as a weekday comes round every few rows.
 * Rows that start with labels in turn, and rows under as many rows of headers, do belong together.
 */
export function joinsLikeRows(outline: Outline, runs: Siblings[]): boolean {
  // A row of one cell above several rows of values heads them.
  const isGroup = ([row, next]: Siblings): boolean =>
    row.tag === 'tr' && isLone(row) && (next?.children.length ?? 0) > 2;
  const [first, second] = runs.slice(0, 2).map((run) => (isGroup(run) ? (run.slice(1) as Siblings) : run));
  if (!first || !second || first.length < 2 || first[0].children.length < 2) return false;
  const [opener] = first;
  const rows = [...first, ...second];
  if (rows.some(({ tag, children }) => tag !== opener.tag || children.length !== opener.children.length)) return false;
  const isHeaded = opener.tag === 'tr' && headerOf(outline, opener) !== null;
  if (new Set(rows.map((row) => (isHeaded ? shapeUnderHeader : shapeOf)(outline, row))).size > 1) return false;
  if (isHeaded) return stackedHeader(outline, first) === null;
  const startOf = (row: Part | undefined): string | undefined => row && outline.leaves[row.from]?.text;
  return first.every((row, index) => startOf(row) !== startOf(second[index]));
}
