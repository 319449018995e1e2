import { remember } from '../core/collections.ts';
import { type Query, queryKey } from '../core/query.ts';
import { sumOf } from '../core/statistics.ts';

/** A page of some search's results, once its rows are known as records. */
export interface ListedPage {
  id: number;
  query: Query;
  /** Counted from 1. */
  pageNumber: number;
  /** The record that each row is. */
  numbers: number[];
  /** The exact number of matches that it states. */
  total: number | null;
  /** It has no way on. */
  isLast: boolean;
  /** The places of the rows that may be pinned, where row numbers show that the others belong to the list. */
  pinnable?: number[];
  /** The places of the rows in a box of featured records, which are pinned even if no other page has them. */
  featured?: number[];
}

/** The pages of one search. */
export interface Search {
  query: Query;
  /** In the order that they were fetched. */
  readings: ListedPage[];
  /** The latest reading with rows of each page, by its number. */
  pages: Map<number, ListedPage>;
}

/** Which records each search of a run has shown, by the key of its query. */
export type Searches = Map<string, Search>;

export function enterPage(searches: Searches, page: ListedPage): Search {
  const { query, numbers, pageNumber } = page;
  const search = remember(searches, queryKey(query), (): Search => ({ query, readings: [], pages: new Map() }));
  search.readings.push(page);
  if (numbers.length > 0) search.pages.set(pageNumber, page);
  return search;
}

export function recordsIn({ readings }: Search): number[] {
  return readings.flatMap(({ numbers }) => numbers);
}

/** The rows that the site has for a search: the total that it states, or else the length of its list, if that is known. */
export function sizeOfSearch({ readings, pages }: Search): number | null {
  const stated = readings.findLast(({ total }) => total !== null)?.total;
  if (stated !== undefined) return stated;
  const hasEnded = readings.some(({ isLast, pageNumber }) => isLast && pageNumber <= pages.size + 1);
  return hasEnded ? sumOf([...pages.values()], ({ numbers }) => numbers.length) : null;
}
