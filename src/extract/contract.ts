import type { Json, Sighting } from '../core/row.ts';
import type { Page } from '../html/page.ts';

/** What is known about a page besides its markup. */
export interface Evidence {
  /** The words that were searched for. */
  terms?: string[];
  /** Pages of the same site that are known to hold no results, such as its no-result page. */
  background?: Page[];
  /** Take this candidate, counted from 1 in the order of `findCandidates`, instead of the best. */
  list?: number;
}

/** The records of one list on one page. Every sighting has every column, with null where it has no value. */
export interface RecordList {
  columns: string[];
  sightings: Sighting[];
}

/** A list that a page holds, whether or not it is the list of results. */
export interface ListCandidate extends RecordList {
  /** Its place among the candidates, from 1: the number that `Evidence.list` takes. */
  list: number;
  /** Where it is, in the manner of a CSS selector: `table#results > tbody > tr`. */
  place: string;
  /** From 0 to 1: how likely it is to be the page's list of results. */
  confidence: number;
  /** Whether `findRecords` takes it. On a page with no results, no candidate is chosen. */
  chosen: boolean;
}

/**
 * How a page agrees with the layout: it `fits`, it was read after the layout was `repaired`, it has `none` of the
 * list, or it is a `misfit`, with another list in that one's place. A misfit has no sightings.
 */
export type Fit = 'fits' | 'repaired' | 'none' | 'misfit';

/** What a reader made of a page. */
export interface PageRows {
  sightings: Sighting[];
  fit: Fit;
  /** For a repair or a misfit: what changed, as a sentence. */
  notice?: string;
}

/** Reads the many result pages of one site into the same columns. */
export interface RowReader {
  /** The records on a page, in the site's columns. Learns nothing, so it is safe on error pages. */
  read(page: Page, terms: string[]): PageRows;
  /** The caller judged this page to hold results: fix or widen the layout, and give its final sightings. */
  learn(page: Page, terms: string[]): Sighting[];
  /** The caller knows this page to hold no results (the no-result page, a bare search form). */
  learnBackground(page: Page): void;
  /** Rises whenever pages learned earlier would now be read differently, so that they can be read again. */
  readonly revision: number;
  columns(): string[];
  /** What was learned, small enough to store with every page. */
  save(): Json;
}
