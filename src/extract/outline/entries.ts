import { wholly } from '../../core/words/match.ts';
import { BARE_MORE } from '../../core/words/scripted.ts';
import { isEmpty, type LeafRange, leavesIn, type Outline, type Part, rangeOf, type Siblings, textIn } from './part.ts';

// What a cell of a grid holds under its heading: no entry, one, or several like ones.

export const HEADING_LENGTH = 32;
const SAMPLE = 30;

interface Heading extends LeafRange {
  /** What it is, as a class would say. */
  name: string;
}

export interface Cell {
  part: Part;
  headings: Heading[];
  entries: Siblings[];
}

/** A grid's cells in the order of reading, and the rows that they and their titles take up. */
export interface Grid {
  cells: Cell[];
  rows: Part[];
  /** Those of the cells that belong to another page. */
  foreign?: Cell[];
}

const saysMore = wholly(BARE_MORE);

/** The outermost parts within a part that start at a leaf or after it. */
function partsFrom(part: Part, start: number): Part[] {
  return part.children.flatMap((child) =>
    child.to <= start || isEmpty(child) ? [] : child.from >= start ? child : partsFrom(child, start),
  );
}

/** Whether a part only tells of the entries that a cell has no room for: "+2 more". */
export function leadsToMore(outline: Outline, part: Part): boolean {
  const text = textIn(outline, part);
  const isWorded = /^\+ ?\d{1,2}(?: \p{L}+){0,2}$/u.test(text) || saysMore.test(text);
  return isWorded && /\d/.test(text) && !isEmpty(part);
}

function hasLink(outline: Outline, range: LeafRange): boolean {
  return leavesIn(outline, range).some(({ link }) => link);
}

/** Whether two parts could each start an entry of one list. Entries may have a class for their colour or kind. */
export function areAlike(outline: Outline, one: Part, other: Part): boolean {
  if (one.tag !== other.tag) return false;
  if (one.tag === 'li' || one.classes.some((name) => other.classes.includes(name))) return true;
  if (hasLink(outline, one) !== hasLink(outline, other)) return false;
  const stemOf = ({ classes: [name = ''] }: Part): string => name.split(/[-_]/)[0] ?? '';
  if (hasLink(outline, one)) return stemOf(one) === stemOf(other);
  const startsWithFigure = (part: Part): boolean => /^\d/.test(textIn(outline, part));
  return one.classes.length + other.classes.length === 0 && startsWithFigure(one) === startsWithFigure(other);
}

/** The entries of each cell, given the parts that it has under its heading. */
function entriesOf(outline: Outline, cells: Part[][]): Siblings[][] {
  const firsts = cells.flatMap((parts) => parts.slice(0, 1)).slice(0, SAMPLE);
  const isAmong = (part: Part, others: Part[]): boolean => others.some((other) => areAlike(outline, part, other));
  const isWhole = ({ classes, from, to }: Part): boolean => classes.length > 0 && to - from > 1;
  const cut = (parts: Part[]): Siblings[] => {
    const runs: Siblings[] = [];
    for (const part of parts.filter((some) => !isEmpty(some) && !leadsToMore(outline, some))) {
      const opens = !runs[0] || areAlike(outline, part, runs[0][0]) || (isWhole(part) && isAmong(part, firsts));
      if (opens) runs.push([part]);
      else runs.at(-1)?.push(part);
    }
    return runs;
  };
  const outer = cells.map(cut);
  const repeated = outer.flatMap((runs) => runs.slice(1, 2).map(([opener]) => opener)).slice(0, SAMPLE);
  const isEntry = (run: Siblings): boolean =>
    run[0].tag === 'li' ||
    isWhole(run[0]) ||
    ((run[0].block || run[0].classes.length > 0) && hasLink(outline, rangeOf(run)));
  // A cell's one part is an entry, or else a box around its entries.
  const unboxed = (runs: Siblings[]): Siblings[] => {
    const [box, more] = runs.flat();
    if (!box || more || box.tag === 'li' || isAmong(box, repeated)) return runs;
    const inner = unboxed(cut(box.children));
    return inner.length > 1 && inner.every(isEntry) ? inner : runs;
  };
  return outer.map(unboxed);
}

/** Cells with the entries that they have from a leaf on. */
export function cellsOf(outline: Outline, places: { part: Part; start: number; headings: Heading[] }[]): Cell[] {
  const entries = entriesOf(
    outline,
    places.map(({ part, start }) => partsFrom(part, start)),
  );
  return places.map(({ part, headings }, at) => ({ part, headings, entries: entries[at] ?? [] }));
}
