import { groupBy } from '../core/collections.ts';
import { queryKey } from '../core/query.ts';
import { assume, type Audit, insist } from './audit.ts';
import type { PageFacts, ProofNode } from './proof.ts';
import { sentKeyOf } from './queries.ts';

// A site's data may change while a list is read. When rows before the reader's place are deleted, as many slide back over
// the page's edge unseen, and rows that are added elsewhere make up the total.

function isAnswer({ kind }: PageFacts): boolean {
  return kind === 'results' || kind === 'empty';
}

/** Whether the pages of one search differ in their totals, or in what a page showed when it was asked for again. */
export function hasMoved(search: PageFacts[]): boolean {
  const pages = search.filter(({ numbers }) => numbers.length > 0);
  const totals = new Set(pages.flatMap(({ total }) => (total?.precision === 'exact' ? total.count : [])));
  const differ = (readings: PageFacts[]): boolean => new Set(readings.map(({ numbers }) => String(numbers))).size > 1;
  return totals.size > 1 || [...groupBy(pages, (page) => page.pageNumber).values()].some(differ);
}

/** Whether a page, or the pages before it as they were read again with it, begin among the rows that came before it. */
function isJoined(page: PageFacts, search: PageFacts[]): boolean {
  const isFresh = ({ id, isRecheck }: PageFacts): boolean => id >= page.id - (isRecheck ? 1 : 0);
  const before = search.filter((each) => !isFresh(each) && each.pageNumber < page.pageNumber);
  const known = new Set(before.flatMap(({ numbers }) => numbers));
  const since = groupBy(
    search.filter((each) => isFresh(each) && isAnswer(each)),
    (each) => each.pageNumber,
  );
  for (let number = page.pageNumber; number >= 1; number--) {
    const readings = since.get(number) ?? [];
    if (readings.length === 0) return false;
    if (readings.some(({ numbers }) => known.has(numbers[0] ?? -1))) return true;
  }
  return true;
}

/** Each list among a node's pages that was taken up again after a pause must have been joined to what was read before. */
export function checkJoins(audit: Audit, node: ProofNode, pages: PageFacts[]): void {
  for (const page of pages.filter((each) => each.isAfterPause && each.pageNumber > 1 && each.numbers.length > 0)) {
    const search = audit.searches.get(sentKeyOf(audit.form, page.query)) ?? [];
    const isFirstReading =
      search.find((each) => each.pageNumber === page.pageNumber && each.numbers.length > 0) === page;
    insist(
      !isFirstReading || isJoined(page, search),
      node.query,
      `rows may have slid out of sight in the pause before page ${page.pageNumber}`,
    );
  }
}

/** What no page of a node can show, where some list went on by count from a page that was read only once. */
export function assumeStill(audit: Audit, node: ProofNode, pages: PageFacts[]): void {
  const readings = groupBy(pages, (page) => `${page.pageNumber} ${queryKey(page.query)}`);
  if (![...readings.values()].some(([page, again]) => page?.next && !page.next.isSteady && !again)) return;
  audit.assumptions.add(
    node.kind === 'total'
      ? 'A list whose total stays the same from page to page is taken not to have changed.'
      : 'A list with no total is taken to have lost no row between two requests, where no second look shows it.',
  );
}

export function assumeMoved(audit: Audit, node: ProofNode): void {
  const sentence =
    'A list changed while it was read, and its pages were joined again. The table has every record that was there ' +
    'throughout. It may lack some that were added meanwhile, and have some that were deleted.';
  assume(audit, node, 'moved', sentence);
}
