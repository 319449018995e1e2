import type { Query } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';

/** A value that the user pointed at, or typed. */
export interface PointedValue {
  text: string;
  /** A place in the page's source. The value is its first occurrence from there on. */
  at?: number;
}

/** An example on a stored page. */
export interface PointedRecord {
  /** The page's id in its store. */
  page: number;
  /** For each column, its values: none, one or several. */
  cells: PointedValue[][];
}

/** What a user has pointed out on a harvest's stored pages. */
export interface Teaching {
  columns: string[];
  records: PointedRecord[];
}

/** What a wrapper finds on one stored page. */
export interface TriedPage {
  id: number;
  query: Query;
  pageNumber: number;
  records: Pick<Sighting, 'values' | 'start' | 'end'>[];
  /** How many records the harvest now has from this page. */
  before: number;
  /** Why the wrapper does not fit, or what had to be repaired. */
  notice?: string;
}

/** A wrapper, tried on some of a harvest's pages. */
export interface Trial {
  columns: string[];
  pages: TriedPage[];
}
