import { seamOf, steadySeamOf } from '../coverage/seams.ts';
import { rereadPage } from './ask.ts';
import type { Listing } from './evidence/listing.ts';
import { RecordSet } from './evidence/records.ts';
import { addListing } from './evidence/slice.ts';
import { keyOf, type Plan, type Task } from './state.ts';

/** Pages that overlap are given up after this many readings in a row that find nothing. */
const MOST_BARREN_ROUNDS = 3;
/** Rereading may cost this many times the list's own pages. Past that, sorting or narrowing is cheaper. */
const REREADING_ALLOWANCE = 3;

/** Two pages that showed the same records. As many records were displaced, from these pages or those between. */
interface Overlap {
  first: number;
  last: number;
  repeats: number;
}

function overlapsOf(listing: Listing): Overlap[] {
  const pageShowing = new Map<number, number>();
  const overlaps = new Map<string, Overlap>();
  listing.pages.forEach(({ end }, last) => {
    for (const number of listing.rows.slice(listing.pages[last - 1]?.end ?? 0, end)) {
      const first = pageShowing.get(number) ?? last;
      pageShowing.set(number, last);
      if (first === last) continue;
      const repeats = (overlaps.get(`${first}-${last}`)?.repeats ?? 0) + 1;
      overlaps.set(`${first}-${last}`, { first, last, repeats });
    }
  });
  return [...overlaps.values()];
}

/**
 * How far a list's pages overlap. Rereading soon mends a `few` ties, and in time those `near` a page's edge. Where
 * records come back pages `apart`, the order is as good as random.
 */
export function overlapOfPages(listing: Listing): 'few' | 'near' | 'apart' {
  const overlaps = overlapsOf(listing);
  if (overlaps.some(({ first, last }) => last > first + 1)) return 'apart';
  return overlaps.length * 4 <= listing.pages.length ? 'few' : 'near';
}

/** Takes the overlaps of a list as harmless, if they are those that the site makes between any two pages. */
export function closeSeams(plan: Plan, listing: Listing): void {
  const [{ limits, observed }, { rows, pages }] = [plan, listing];
  const seam = seamOf(pages.map(({ end }, index) => rows.slice(pages[index - 1]?.end ?? 0, end)));
  if (seam > 0) limits.seam ||= steadySeamOf(observed.get(keyOf(plan, listing.query)) ?? []);
  if (seam > 0 && seam === limits.seam) listing.seams = seam * (pages.length - 1);
}

/** Reads overlapping pages again, in the hope that ties fall otherwise, until the count agrees. */
export function* rereadOverlaps(plan: Plan, listing: Listing): Task {
  if (listing.reread) return;
  listing.reread = true;
  const seen = addListing(new RecordSet(), listing);
  const limit = plan.pages + listing.pages.length * REREADING_ALLOWANCE;
  for (const { first, last, repeats } of overlapsOf(listing)) {
    const goal = Math.min(listing.distinct + repeats, listing.rows.length - listing.twins);
    for (let barren = 0; barren < MOST_BARREN_ROUNDS && listing.distinct < goal; ) {
      const before = listing.distinct;
      for (const { cursor } of listing.pages.slice(first, last + 1)) {
        if (plan.pages >= limit) return;
        if (listing.distinct < goal) yield* rereadPage(plan, listing, cursor, seen);
      }
      barren = listing.distinct > before ? 0 : barren + 1;
    }
  }
}
