import { best } from '../../core/collections.ts';
import { greatest, least, shareOf } from '../../core/statistics.ts';
import { ancestorsOf, type Outline, type Part, type Siblings, type LeafRange, textLength } from '../outline/part.ts';
import { type Mark, ownMarks } from './marks.ts';

/** The records that show what a stray must look like, and the share of them that a mark must be in. */
const SAMPLE = 6;
const CORE_SHARE = 0.8;
/** A stray has this share of the marks that the records have in common, of which there must be this many. */
const LEAST_LIKENESS = 0.85;
const FEWEST_MARKS = 10;

function marksWithin(part: Part, marks = new Set<Mark>()): Set<Mark> {
  for (const mark of ownMarks(part)) marks.add(mark);
  for (const child of part.children) marksWithin(child, marks);
  return marks;
}

/** The blocks that hold a leaf, lie within a gap, and are as long as a record may be. */
function blocksAt(outline: Outline, at: number, gap: LeafRange, [shortest, longest]: [number, number]): Part[] {
  const leaf = at >= gap.from && at < gap.to ? outline.leaves[at] : undefined;
  return (leaf ? ancestorsOf(leaf) : []).filter((part) => {
    const length = textLength(outline, part);
    return part.block && part.from >= gap.from && part.to <= gap.to && length >= shortest && length <= longest;
  });
}

/** Gives the share that a part has of the marks that the records have in common. */
function createComparer(records: Siblings[]): (part: Part) => number {
  let core: Mark[] | undefined;
  return (part) => {
    if (!core) {
      const samples = records.slice(0, SAMPLE).map(([opener]) => marksWithin(opener));
      core = [...(samples[0] ?? [])].filter((mark) => shareOf(samples, (marks) => marks.has(mark)) >= CORE_SHARE);
    }
    if (core.length < FEWEST_MARKS) return 0;
    const marks = marksWithin(part);
    return shareOf(core, (mark) => marks.has(mark));
  };
}

/**
 * The list with the records beside its own that the page wraps differently: one that is indented, or a first or last
 * one where paragraph tags stand between records and not around them. A sibling of the same tag is no stray: it was
 * seen and left out.
 */
export function withStrays(outline: Outline, records: Siblings[]): Siblings[] {
  const [first] = records[0] ?? [];
  if (!first || records.length < 3 || records.some(({ length }) => length > 1)) return records;
  const lengths = records.map(([part]) => textLength(outline, part));
  const allowed: [number, number] = [least(lengths) / 2, greatest(lengths) * 1.5];
  const likeness = createComparer(records);
  const wasSeen = (part: Part): boolean =>
    part.path === first.path && part.parent?.classes[0] === first.parent?.classes[0];
  const strayAt = (at: number, gap: LeafRange): Part | undefined => {
    const blocks = blocksAt(outline, at, gap, allowed);
    const stray = blocks.some(wasSeen) ? undefined : best(blocks, likeness);
    return stray && likeness(stray) >= LEAST_LIKENESS ? stray : undefined;
  };
  const leading = strayAt(first.from - 1, { from: 0, to: first.from });
  const all: Siblings[] = leading ? [[leading]] : [];
  records.forEach((record, index) => {
    const to = records[index + 1]?.[0].from ?? outline.leaves.length;
    all.push(record);
    for (let part: Part | undefined = record[0]; (part = strayAt(part.to, { from: part.to, to })); ) all.push([part]);
  });
  return all;
}
