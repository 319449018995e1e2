import { ancestorsOf, type Outline, type Part, type Run, spanOf, textLength } from '../outline/part.ts';
import { best, greatest, least, shareOf } from '../statistics.ts';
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

/**
 * The list with a first or last record that its page wraps differently from the rest, as when paragraph tags stand
 * between records and not around them. A sibling of the same tag is no stray: it was seen and left out.
 */
export function withStrays(outline: Outline, records: Run[]): Run[] {
  const [first] = records[0] ?? [];
  const [last] = records.at(-1) ?? [];
  if (!first || !last || records.length < 3 || records.some(({ length }) => length > 1)) return records;
  const lengths = records.map((record) => textLength(outline, spanOf(record)));
  const mayStray = (part: Part): boolean => {
    const length = textLength(outline, part);
    const isBeside = part.to === first.from || part.from === last.to;
    const wasSeen =
      part.tag === first.tag && part.path === first.path && part.parent?.classes[0] === first.parent?.classes[0];
    return isBeside && part.block && !wasSeen && length >= least(lengths) / 2 && length <= greatest(lengths) * 1.5;
  };
  const [before = [], after = []] = [outline.leaves[first.from - 1], outline.leaves[last.to]].map((leaf) =>
    leaf ? ancestorsOf(leaf).filter(mayStray) : [],
  );
  if (before.length + after.length === 0) return records;
  const samples = records.slice(0, SAMPLE).map(([part]) => marksWithin(part));
  const core = [...(samples[0] ?? [])].filter((mark) => shareOf(samples, (marks) => marks.has(mark)) >= CORE_SHARE);
  const likeness = (part: Part): number => {
    const marks = marksWithin(part);
    return shareOf(core, (mark) => marks.has(mark));
  };
  const strayAmong = (parts: Part[]): Run[] => {
    const stray = best(parts, likeness);
    return stray && core.length >= FEWEST_MARKS && likeness(stray) >= LEAST_LIKENESS ? [[stray]] : [];
  };
  return [...strayAmong(before), ...records, ...strayAmong(after)];
}
