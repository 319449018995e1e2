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

/** For each page of a search, the rows of every reading that had some. */
function readingsOf(search: PageFacts[]): number[][][] {
  const pages = search.filter(({ numbers }) => numbers.length > 0);
  return Array.from(groupBy(pages, (page) => page.pageNumber).values(), (each) => each.map(({ numbers }) => numbers));
}

function differInTotals(search: PageFacts[]): boolean {
  const totals = search.flatMap(({ total, numbers }) =>
    total?.precision === 'exact' && numbers.length > 0 ? total.count : [],
  );
  return new Set(totals).size > 1;
}

/** Whether the pages of one search differ in their totals, or in what a page showed when it was asked for again. */
export function hasMoved(search: PageFacts[]): boolean {
  return differInTotals(search) || readingsOf(search).some((readings) => new Set(readings.map(String)).size > 1);
}

/** Whether ties fall anew at each request: a page showed the same records in another order, as no deletion makes it do. */
export function isShuffled(search: PageFacts[]): boolean {
  const sharedWith = (rows: number[], other: number[]): string => {
    const shown = new Set(other);
    return String(rows.filter((number) => shown.has(number)));
  };
  return readingsOf(search).some(([first = [], ...later]) =>
    later.some((rows) => sharedWith(rows, first) !== sharedWith(first, rows)),
  );
}

/** Only a count can show that a shuffled list is whole, and records that came or went would make up that count. */
export function checkShuffled(audit: Audit, { query }: ProofNode): void {
  const search = audit.searches.get(sentKeyOf(audit.form, query)) ?? [];
  insist(
    !(differInTotals(search) && isShuffled(search)),
    query,
    'the total changed while ties fell in another order at each request, so a row may have stayed out of sight',
  );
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
