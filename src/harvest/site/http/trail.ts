import { fingerprintOf } from '../answer.ts';
import { withoutEchoes } from './addresses.ts';
import type { Leaf } from './visitor.ts';

/** The planner goes back and forth between a few queries. Older trails are forgotten, which only loses a check. */
const MAX_TRAILS = 128;

/** What the pages of one query have shown so far. */
export interface Trail {
  /** The number of each page, by the fingerprint of its records. */
  numbers: Map<string, number>;
  /** The furthest page that was read. */
  furthest: { page: number; rows: number };
  /** The rows that each page showed, by its number. */
  lengths: Map<number, number>;
}

/** Why a page is not the one that was asked for: it has no records, is an earlier one again, or says it is another. */
export type Fault = { kind: 'missing' } | { kind: 'repeat'; of: number } | { kind: 'wrong' };

/** Gives each query its trail. */
export function createTrails(): (key: string) => Trail {
  const trails = new Map<string, Trail>();
  return (key) => {
    const trail = trails.get(key) ?? {
      numbers: new Map(),
      furthest: { page: 0, rows: 0 },
      lengths: new Map(),
    };
    trails.delete(key);
    trails.set(key, trail);
    if (trails.size > MAX_TRAILS) trails.delete(trails.keys().next().value ?? '');
    return trail;
  };
}

function saysAnother({ answer: { range }, pager: { current }, context: { page } }: Leaf): boolean {
  if (page === 1) return false;
  if (range && range.first <= 1) return true;
  return current !== null && current !== page;
}

/** The fingerprint of a page's first rows. Their links may repeat the page's own number or size. */
function printOf({ answer: { sightings }, page }: Leaf, rows = sightings.length): string {
  const strip = withoutEchoes(page.url);
  return fingerprintOf(sightings.slice(0, rows).map((row) => ({ ...row, url: row.url && strip(row.url) })));
}

/** A page less the rows of the page before, where "More" gives the same list again with further rows at its end. */
export function withoutEarlierRows({ numbers, lengths }: Trail, leaf: Leaf): Leaf {
  const { answer, context } = leaf;
  const earlier = lengths.get(context.page - 1) ?? Infinity;
  if (answer.sightings.length <= earlier || numbers.get(printOf(leaf, earlier)) !== context.page - 1) return leaf;
  const { range: _range, ...rest } = answer;
  return { ...leaf, isPartial: true, answer: { ...rest, sightings: answer.sightings.slice(earlier) } };
}

/** Adds a page to the trail if it is the one that was asked for, and otherwise says why not. */
export function extend(trail: Trail, leaf: Leaf): Fault | null {
  const { page } = leaf.context;
  const { kind, sightings } = leaf.answer;
  if (kind !== 'results') return { kind: 'missing' };
  const print = printOf(leaf);
  const earlier = trail.numbers.get(print);
  if (earlier !== undefined && earlier < page) return { kind: 'repeat', of: earlier };
  if (saysAnother(withoutEarlierRows(trail, leaf))) return { kind: 'wrong' };
  trail.numbers.set(print, page);
  trail.lengths.set(page, sightings.length);
  if (page >= trail.furthest.page) trail.furthest = { page, rows: sightings.length };
  return null;
}
