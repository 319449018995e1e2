import { queryKey } from '../core/query.ts';
import type { ListedPage, Searches } from './searches.ts';

// Look-alikes with different row numbers are different records. But a list that moves, or orders its ties anew, also
// shows one record under two numbers. Asking again tells the two apart: only twins keep both their places.

type Place = Pick<ListedPage, 'query' | 'pageNumber'>;

/** Where records stand in a search's list, and whether they stay there. */
export interface Positions {
  /** Takes note of what a page shows, as a hash, before its rows are sorted into records. */
  note(page: Place, content: number): void;
  /** The other pages of a page's search that show a record. */
  elsewhere(page: Place, record: number): number[];
  /** Whether these pages of a search have each come the same when asked for again, as has every other of the site's. */
  areSteady(page: Place, others: number[]): boolean;
}

export function createPositions(searches: Searches): Positions {
  const seen = new Map<string, { content: number; isRepeated: boolean }>();
  const keyOf = ({ query }: Place, pageNumber: number): string => `${pageNumber} ${queryKey(query)}`;
  let hasMoved = false;

  return {
    note(page, content) {
      const key = keyOf(page, page.pageNumber);
      const before = seen.get(key);
      hasMoved ||= before !== undefined && before.content !== content;
      seen.set(key, { content, isRepeated: before !== undefined });
    },
    elsewhere({ query, pageNumber }, record) {
      const pages = [...(searches.get(queryKey(query))?.pages.values() ?? [])];
      return pages.flatMap((page) =>
        page.pageNumber !== pageNumber && page.numbers.includes(record) ? page.pageNumber : [],
      );
    },
    areSteady: (page, others) =>
      !hasMoved && [page.pageNumber, ...others].every((pageNumber) => seen.get(keyOf(page, pageNumber))?.isRepeated),
  };
}
