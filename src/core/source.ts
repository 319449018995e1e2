import type { HttpResponse } from './http.ts';
import type { Choice, Field, Query } from './query.ts';
import type { Sighting } from './row.ts';

/** A place in a query's results. It holds no session state, so it still works in a later run. */
export interface Cursor {
  /** Counted from 1. */
  page: number;
  /** The source's own short cut to the page: its address where the site pages by plain links, or else a bookmark. */
  link?: string;
  /** It goes on from a record, or gives the earlier rows again, so no deletion makes a row slide past it. */
  isSteady?: boolean;
}

/** A number of matches that a page states. */
export interface StatedTotal {
  count: number;
  /** "1,234", "about 1,200", or "more than 50" and "500+". */
  precision: 'exact' | 'about' | 'over';
}

/** What a page says of the size of its result. */
export interface Statement {
  total?: StatedTotal;
  /** The ranks on this page, counted from 1: "26–50 of 1,234". */
  range?: { first: number; last: number };
  /** The number of pages, where the page states it or its pager plainly shows the last. */
  pages?: number;
  /** The page says that it holds results back: "Only the first 200 are shown". */
  cap?: { shown: number | null };
}

/** The counts that a page gives for the choices of one field, among the records that its query matches. */
export interface Facet {
  field: string;
  label: string;
  choices: Choice[];
  /** The page says or shows that the field has further choices. */
  hasMore: boolean;
}

export type AnswerKind =
  | 'results'
  | 'empty' // the site says, or shows, that nothing matches
  | 'too-many' // it refuses the query as too wide
  | 'invalid' // it refuses the query for another reason: a required field, a short word, a bad date
  | 'error' // an error page, whatever its status
  | 'lost'; // no usable answer, even after retries; asking later may work

/** A link or control that was not followed. */
export interface WayLeft {
  label: string;
  /** An `unfollowable` one goes on with this list, and an `other list` is one of the same kind that no field reaches. */
  reason: 'untried' | 'unfollowable' | 'other list';
}

/** What a source saw on one page. It infers nothing: that is the planner's job. */
export interface Answer extends Statement {
  kind: AnswerKind;
  /** The site's own words for a refusal or an error, which may be quoted. Those for a loss may be ours. */
  message?: string;
  /**
   * What Dredge makes of a refusal or an error for which the site has no words. It is never quoted. A lost page that has
   * one came whole, and may be understood once the site's layout is known.
   */
  diagnosis?: string;
  sightings: Sighting[];
  next: Cursor | null;
  /** The site skipped the list and showed its one match, so the sighting has few of the list's columns. */
  detail?: boolean;
  /** The page was lost because the wrapper does not fit it. */
  misfit?: boolean;
  /** The page before it in its list, or for a first page the run's last, came in an earlier command or long ago. */
  isAfterPause?: boolean;
  /** It was asked for again outside the plan: to confirm a removal, or to join the page after it. */
  isRecheck?: boolean;
  facets?: Facet[];
  /** Links and controls around the list, by their wording, that may lead to more records and were not followed. */
  waysLeft?: WayLeft[];
  /** Constraints, by their labels, that held for this answer and that no field of the query lifts. */
  inForce?: string[];
}

/** An answer, with the response that it was read from. */
export interface Reading {
  answer: Answer;
  response: HttpResponse | null;
}

/** What a source knows before any query. */
export interface SourceOutline {
  fields: Field[];
  /** Text that the search page shows, help included, as a source of first keywords. */
  text: string;
  /** What the harvest is about, where the start address narrows it. */
  scope?: string;
}

/**
 * A site as something to query, one page a call. A method throws `Interruption` when the run must stop;
 * any other trouble with one page comes back as an answer.
 */
export interface Source {
  readonly outline: SourceOutline;
  /** The fields that are open once the given ones are chosen. */
  fields(partial: Query): Promise<Field[]>;
  /** The first page of a query, or the page at a cursor. Always asks the site, so a repeat is a second opinion. */
  read(query: Query, cursor: Cursor | null): Promise<Reading>;
  close(): Promise<void>;
}
