import { groupBy } from '../core/collections.ts';
import type { PageFacts } from './proof.ts';

// Some sites start each page with the last rows of the one before. Unlike ties that fall anew, that displaces no record.

/** The seams that show it: this many alone, or fewer between pages that came the same when asked for again. */
const TELLING_SEAMS = { once: 4, twice: 2 };
const WIDEST_SEAM = 5;

/** The rows that every page of a list repeats from the end of the one before, or 0. */
export function seamOf(pages: number[][]): number {
  const fits = (width: number): boolean =>
    pages.slice(1).every((page, index) => String(page.slice(0, width)) === String(pages[index]?.slice(-width)));
  for (let width = 1; width <= WIDEST_SEAM && pages.length > 1; width++) if (fits(width)) return width;
  return 0;
}

/** The seam that all the stored pages of one search show to be the site's habit, or 0. */
export function steadySeamOf(search: PageFacts[]): number {
  const byNumber = groupBy(
    search.filter(({ numbers }) => numbers.length > 0),
    (page) => page.pageNumber,
  );
  const readings = Array.from(byNumber.values(), (_, index) => byNumber.get(index + 1) ?? []);
  const isSteady = (pages: PageFacts[]): boolean =>
    pages.length > 1 && pages.every(({ numbers }) => String(numbers) === String(pages[0]?.numbers));
  const isTelling = readings.length > TELLING_SEAMS[readings.every(isSteady) ? 'twice' : 'once'];
  return isTelling ? seamOf(readings.map(([page]) => page?.numbers ?? [])) : 0;
}
