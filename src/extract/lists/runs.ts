import { median } from '../../core/statistics.ts';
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
 * Cuts siblings into records, each from one opener to the next. Headings between records are left out. Nothing
 * closes the last record, so it goes on only while it is like the others, or like those of `known`.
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
  runs.push(upTo(last, (sibling, index) => index >= limit || !kinds.has(kindOf(sibling))));
  return runs;
}

/** The number of lines in the usual record that starts at one of these openers. */
export function usualLines(siblings: Part[], openers: number[]): number {
  const counts = openers
    .slice(1, SAMPLE)
    .map((end, index) => siblings.slice(openers[index], end).flatMap((part) => linesOf(part)).length);
  return median(counts);
}

/** The openers with one more in front, for a list whose separators stand only between or after its records. */
export function withLeadingOpener(siblings: Part[], openers: number[], lines: number): number[] {
  const first = openers[0] ?? siblings.length;
  let start = first;
  for (let found = 0; start > 0 && found < lines; ) {
    const sibling = siblings[--start];
    found += sibling ? linesOf(sibling).length : 0;
    if (sibling?.gap === Spacing.rule) break;
  }
  return start < first ? [start, ...openers] : openers;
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
