import { best, remember } from '../../core/collections.ts';
import { queryKey } from '../../core/query.ts';
import { enterPage, type ListedPage, type Search, type Searches } from '../../identity/searches.ts';
import type { Scope } from '../../store/connection.ts';
import { readPageHeads } from '../../store/pages.ts';
import { placeInList } from '../run/collector.ts';
import { inList } from '../run/journal.ts';

// A record that a refresh did not see may have slid over a page's edge between two requests. If one page shows the rows
// that stood before and after it, it is gone. If they are on two pages, those are asked for again.

/** A page of a search. */
export type PagePlace = Pick<ListedPage, 'query' | 'pageNumber'>;

/** The rows that are still there around a missing one, as the later run numbers them. */
interface Neighbours {
  search: Search;
  before: number | undefined;
  after: number | undefined;
}

async function searchesOf(scope: Scope): Promise<{ searches: Searches; rechecked: Set<string> }> {
  const [searches, rechecked]: [Searches, Set<string>] = [new Map(), new Set()];
  for await (const head of readPageHeads(scope)) {
    const { kind, isRecheck } = head.answer;
    if (!isRecheck) enterPage(searches, { ...placeInList(head), numbers: inList(head.answer, head.numbers) });
    else if (kind === 'results' || kind === 'empty') rechecked.add(keyOfPlace(head));
  }
  return { searches, rechecked };
}

export function keyOfPlace({ query, pageNumber }: PagePlace): string {
  return `${pageNumber} ${queryKey(query)}`;
}

function hasEnded({ readings }: Search): boolean {
  return readings.some(({ isLast, numbers }) => isLast && numbers.length > 0) || readings.at(-1)?.isLast === true;
}

/** Where each earlier record with no successor stood, in each search that showed it. */
function neighboursIn(earlier: Searches, successors: Map<number, number>): Map<number, Neighbours[]> {
  const found = new Map<number, Neighbours[]>();
  for (const search of earlier.values()) {
    let gap: Neighbours = { search, before: undefined, after: undefined };
    for (const row of [...search.pages.values()].flatMap(({ numbers }) => numbers)) {
      gap.after = successors.get(row);
      if (gap.after === undefined) remember(found, row, () => []).push(gap);
      else gap = { search, before: gap.after, after: undefined };
    }
  }
  return found;
}

/** The pages of a list between which a row with these neighbours could have been missed. */
function edgesAround(list: Search, pageOf: Map<number, number>, { search, before, after }: Neighbours): PagePlace[] {
  const last = list.pages.size;
  const [one, other] = [before, after].map((row) => (row === undefined ? undefined : pageOf.get(row)));
  const from = before === undefined ? 1 : (one ?? (other ?? 2) - 1);
  const to = after === undefined && hasEnded(search) ? last : (other ?? from + 1);
  const numbers = [...new Set([from, to - 1, to])].filter(
    (number) => number >= Math.min(from, to) && list.pages.has(number),
  );
  return numbers.length > 1 ? numbers.map((pageNumber) => ({ query: list.query, pageNumber })) : [];
}

/**
 * Gives, for an earlier record that a refresh has not seen, the pages to ask for again before it is called removed.
 * `successors` has the later number of each earlier record that is still there.
 */
export async function startConfirming(
  scope: Scope,
  successors: Map<number, number>,
): Promise<(earlierRecord: number) => PagePlace[]> {
  const [earlier, now] = [await searchesOf({ ...scope, run: scope.run - 1 }), await searchesOf(scope)];
  const neighbours = neighboursIn(earlier.searches, successors);
  const lists = [...now.searches.values()].filter(hasEnded);
  const pagesByRecord = new Map<Search, Map<number, number>>();
  const pagesIn = (list: Search): Map<number, number> =>
    remember(pagesByRecord, list, () => {
      return new Map(
        [...list.pages.values()].flatMap(({ numbers, pageNumber }) => numbers.map((row) => [row, pageNumber])),
      );
    });

  const wantedFor = (gap: Neighbours): PagePlace[][] => {
    const same = now.searches.get(queryKey(gap.search.query));
    if (same && hasEnded(same)) return [edgesAround(same, pagesIn(same), gap)];
    // The refresh divided the site otherwise, so the record would be in a list with one of its neighbours.
    const around = lists.filter((list) =>
      [gap.before, gap.after].some((row) => row !== undefined && pagesIn(list).has(row)),
    );
    return around.length > 0 ? [around.flatMap((list) => edgesAround(list, pagesIn(list), gap))] : [];
  };
  const byGap = new Map<Neighbours, PagePlace[][]>();
  return (record) => {
    const ways = (neighbours.get(record) ?? []).flatMap((gap) => remember(byGap, gap, wantedFor));
    const open = ways.map((pages) => pages.filter((page) => !now.rechecked.has(keyOfPlace(page))));
    return best(open, (pages) => -pages.length) ?? [];
  };
}
