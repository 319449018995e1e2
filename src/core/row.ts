/** A cell: the text that the page shows, several such texts, or null where the record has none. */
export type Value = string | string[] | null;

/** A flat record. Its main link is the column `url`; keys that start with `_` are Dredge's own. */
export type Row = Record<string, Value>;

/** A row as written out: with provenance, some of Dredge's own keys hold numbers. */
export type OutputRow = Record<string, Value | number>;

/** A row's values at a place on a page. */
export interface Sighting {
  /** The columns, `url` among them where the record has a main link. */
  values: Row;
  /** The columns that a user's wrapper gives. They are shown in place of `values`, which tell records apart. */
  taught?: Row;
  /** Values in its markup that no other row of the page has, by where they stand. One may be its record's id. */
  hidden?: Record<string, string>;
  /** Columns that it leaves to the page before: it stands above the first heading, or its ditto marks reach the top. */
  unheaded?: string[];
  /** The stretches of the source that belong to the page's other lists, and say nothing of this row's. Never stored. */
  apart?: { start: number; end: number }[];
  /** The record's main link, absolute. */
  url: string | null;
  /** The record's visible text. */
  text: string;
  /** Where the record starts in the decoded source. */
  start: number;
  /** Where it ends, exclusive. */
  end: number;
}

/** Anything that survives `JSON.stringify` and `JSON.parse`. */
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** The texts in a cell: none, one or several. */
export function textsOf(value: Value | undefined): string[] {
  if (value === null || value === undefined) return [];
  return typeof value === 'string' ? [value] : value;
}
