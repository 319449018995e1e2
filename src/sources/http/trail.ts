import { fingerprintOf } from '../answer.ts';
import type { Leaf } from './visitor.ts';

/** The planner goes back and forth between a few queries. Older trails are forgotten, which only loses a check. */
const MAX_TRAILS = 128;

/** What the pages of one query have shown so far. */
export interface Trail {
  /** The number of each page, by the fingerprint of its records. */
  numbers: Map<string, number>;
  /** The furthest page that was read. */
  furthest: { page: number; rows: number; promisesMore: boolean };
  /** The rows on its fullest page. */
  widest: number;
}

/** Why a page is not the one that was asked for: it is another one again, or it says that it is another. */
export type Fault = { kind: 'repeat'; of: number } | { kind: 'wrong' };

/** Gives each query its trail. */
export function createTrails(): (key: string) => Trail {
  const trails = new Map<string, Trail>();
  return (key) => {
    const trail = trails.get(key) ?? {
      numbers: new Map(),
      furthest: { page: 0, rows: 0, promisesMore: false },
      widest: 0,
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

/** Adds a page of results to the trail if it is the one that was asked for, and otherwise says why not. */
export function extend(trail: Trail, leaf: Leaf): Fault | null {
  const { page } = leaf.context;
  const { sightings, pages } = leaf.answer;
  const print = fingerprintOf(sightings);
  const earlier = trail.numbers.get(print);
  if (page > 1 && earlier !== undefined && earlier < page) return { kind: 'repeat', of: earlier };
  if (saysAnother(leaf)) return { kind: 'wrong' };
  trail.numbers.set(print, page);
  trail.widest = Math.max(trail.widest, sightings.length);
  if (page >= trail.furthest.page) {
    const promisesMore = (pages ?? 0) > page || [...leaf.pager.pages.keys()].some((number) => number > page + 1);
    trail.furthest = { page, rows: sightings.length, promisesMore };
  }
  return null;
}

/** Whether the page before this one looked like the last: it was not full, and its pager showed no further ones. */
export function endsBefore({ furthest, widest }: Trail, page: number, fullPage: number): boolean {
  return furthest.page === page - 1 && !furthest.promisesMore && furthest.rows < Math.max(widest, fullPage);
}
