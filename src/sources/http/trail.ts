import { fingerprintOf } from '../answer.ts';
import type { Leaf } from './visitor.ts';

/** The planner goes back and forth between a few queries. Older trails are forgotten, which only loses a check. */
const MAX_TRAILS = 128;

/** What the pages of one query have shown so far. */
export interface Trail {
  /** The number of each page, by the fingerprint of its records. */
  numbers: Map<string, number>;
  /** The furthest page that was read. */
  furthest: { page: number; rows: number };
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

/** Adds a page to the trail if it is the one that was asked for, and otherwise says why not. */
export function extend(trail: Trail, leaf: Leaf): Fault | null {
  const { page } = leaf.context;
  const { kind, sightings } = leaf.answer;
  if (kind !== 'results') return { kind: 'missing' };
  const print = fingerprintOf(sightings);
  const earlier = trail.numbers.get(print);
  if (earlier !== undefined && earlier < page) return { kind: 'repeat', of: earlier };
  if (saysAnother(leaf)) return { kind: 'wrong' };
  trail.numbers.set(print, page);
  if (page >= trail.furthest.page) trail.furthest = { page, rows: sightings.length };
  return null;
}
